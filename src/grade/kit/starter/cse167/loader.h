// Reads a .test file. It is complete, but it leaves the matrices and their stack to your functions in tracer.cpp.
#pragma once

#include <iostream>

#include "../support/image.h"
#include "../support/words.h"
#include "tracer.h"

namespace cse167 {

/// One line of the file: a keyword, and then its values.
struct Command {
    std::vector<Word> words;

    const std::string& keyword() const { return words.front().text; }

    const Word& word(std::size_t i) const {
        if (i >= words.size()) words.front().fail("'" + keyword() + "' needs more values");
        return words[i];
    }
    double number(std::size_t i) const { return word(i).number(); }
    Vec3 vector(std::size_t i) const { return {number(i), number(i + 1), number(i + 2)}; }
    Color color(std::size_t i) const { return {number(i), number(i + 1), number(i + 2)}; }
};

/// Keeps what one command leaves for later ones: the material, the attenuation, the matrices and the vertices.
class Loader {
public:
    Scene scene;

    void read(const Command& command) {
        if (read_setting(command) || read_material(command) || read_transform(command) || read_shape(command) ||
            read_light(command))
            return;
        std::cerr << command.word(0).place << ": warning: '" << command.keyword() << "' is not known, and is skipped\n";
    }

private:
    // Each of these returns whether it knew the command.

    bool read_setting(const Command& command) {
        if (command.keyword() == "size") {
            scene.width = command.word(1).whole_number(1, Image::longest_side);
            scene.height = command.word(2).whole_number(1, Image::longest_side);
        } else if (command.keyword() == "output") {
            scene.output = command.word(1).text;
        } else if (command.keyword() == "maxdepth") {
            scene.max_depth = command.word(1).whole_number(0, 1000);
        } else if (command.keyword() == "camera") {
            scene.camera = {command.vector(1), command.vector(4), command.vector(7), command.number(10)};
        } else {
            return command.keyword() == "maxverts" || command.keyword() == "maxvertnorms";  // A vector grows by itself.
        }
        return true;
    }

    bool read_material(const Command& command) {
        if (command.keyword() == "ambient") {
            material_.ambient = command.color(1);
        } else if (command.keyword() == "emission") {
            material_.emission = command.color(1);
        } else if (command.keyword() == "diffuse") {
            material_.diffuse = command.color(1);
        } else if (command.keyword() == "specular") {
            material_.specular = command.color(1);
        } else if (command.keyword() == "shininess") {
            material_.shininess = command.number(1);
        } else {
            return false;
        }
        return true;
    }

    bool read_transform(const Command& command) {
        if (command.keyword() == "translate") {
            stack_.apply(translation(command.vector(1)));
        } else if (command.keyword() == "scale") {
            stack_.apply(scaling(command.vector(1)));
        } else if (command.keyword() == "rotate") {
            stack_.apply(rotation(command.vector(1), command.number(4)));
        } else if (command.keyword() == "pushTransform") {
            ++open_pushes_;
            stack_.push();
        } else if (command.keyword() == "popTransform") {
            if (open_pushes_-- == 0) command.word(0).fail("this popTransform has no pushTransform");
            stack_.pop();
        } else {
            return false;
        }
        return true;
    }

    bool read_shape(const Command& command) {
        const auto corner = [&](std::size_t i) {
            if (vertices_.empty()) command.word(0).fail("vertices must come before their triangle");
            return vertices_[command.word(i).whole_number(0, static_cast<int>(vertices_.size()) - 1)];
        };
        const auto placement = [&] { return Placement{stack_.top(), inverse(stack_.top())}; };
        if (command.keyword() == "sphere") {
            scene.spheres.push_back({command.vector(1), command.number(4), placement(), material_});
        } else if (command.keyword() == "vertex") {
            vertices_.push_back(command.vector(1));
        } else if (command.keyword() == "tri") {
            scene.triangles.push_back({corner(1), corner(2), corner(3), placement(), material_});
        } else {
            return false;
        }
        return true;
    }

    bool read_light(const Command& command) {
        if (command.keyword() == "attenuation") {
            attenuation_ = {command.number(1), command.number(2), command.number(3)};
        } else if (command.keyword() == "point") {
            const Vec3 position = transform_point(stack_.top(), command.vector(1));
            scene.lights.push_back({Light::Type::point, position, command.color(4), attenuation_});
        } else if (command.keyword() == "directional") {
            const Vec3 direction = transform_direction(stack_.top(), command.vector(1));
            scene.lights.push_back({Light::Type::directional, direction, command.color(4), attenuation_});
        } else {
            return false;
        }
        return true;
    }

    Material material_;
    Attenuation attenuation_;
    MatrixStack stack_;
    int open_pushes_ = 0;
    std::vector<Vec3> vertices_;
};

/// Throws, with the line, if the file is wrong.
inline Scene load_scene(std::istream& text, const std::string& file_name) {
    Loader loader;
    for (const std::vector<Word>& line : split_lines(text, file_name)) loader.read({line});
    return loader.scene;
}

}  // namespace cse167
