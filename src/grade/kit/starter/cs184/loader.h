// Reads an SCD file. It is complete: change it only to add something of your own to the format.
#pragma once

#include <iostream>
#include <map>

#include "../support/words.h"
#include "scene.h"

namespace cs184 {

/// What stands between two parentheses. In (Sphere ball (radius 2)), the words are Sphere and ball, and there is one
/// inner list.
struct List {
    std::vector<Word> words;
    std::vector<List> lists;

    const std::string& keyword() const { return words.front().text; }

    const Word& word(std::size_t i) const {
        if (i >= words.size()) words.front().fail("'" + keyword() + "' needs more values");
        return words[i];
    }
    double number(std::size_t i = 1) const { return word(i).number(); }
    Vec3 vector(std::size_t i = 1) const { return {number(i), number(i + 1), number(i + 2)}; }
    Color color() const { return {number(1), number(2), number(3)}; }
};

/// Returns the outermost lists of a file.
inline std::vector<List> read_lists(std::istream& text, const std::string& file_name) {
    std::vector<List> open(1);  // The file itself, and then each list that is not closed yet.
    std::vector<Word> openings;
    for (const std::vector<Word>& line : split_lines(text, file_name)) {
        for (const Word& word : line) {
            if (word.text == "(") {
                open.emplace_back();
                openings.push_back(word);
            } else if (openings.empty()) {
                word.fail("'" + word.text + "' stands outside any list");
            } else if (word.text == ")") {
                if (open.back().words.empty()) word.fail("a list must start with a keyword");
                open[open.size() - 2].lists.push_back(std::move(open.back()));
                open.pop_back();
                openings.pop_back();
            } else {
                open.back().words.push_back(word);
            }
        }
    }
    if (!openings.empty()) openings.back().fail("this '(' is never closed");
    return open.front().lists;
}

inline void skip_unknown(const List& list) {
    std::cerr << list.words.front().place << ": warning: '" << list.keyword() << "' is not known, and is skipped\n";
}

/// Returns what `name` was defined as.
template <class Definition>
const Definition& look_up(const std::map<std::string, Definition>& definitions, const Word& name) {
    const auto found = definitions.find(name.text);
    if (found == definitions.end()) name.fail("'" + name.text + "' must be defined before it is used");
    return found->second;
}

/// Stores the number of `property` in the variable that its keyword names.
inline void read_number(const List& property, const std::map<std::string, double*>& variables) {
    const auto found = variables.find(property.keyword());
    if (found == variables.end()) return skip_unknown(property);
    *found->second = property.number();
}

inline Material read_material(const List& statement) {
    Material material;
    for (const List& property : statement.lists) {
        if (property.keyword() == "color") {
            material.color = property.color();
        } else {
            read_number(property, {{"ka", &material.ka},
                                   {"kd", &material.kd},
                                   {"ks", &material.ks},
                                   {"ksp", &material.ksp},
                                   {"ksm", &material.ksm},
                                   {"kt", &material.kt},
                                   {"ktn", &material.ktn}});
        }
    }
    return material;
}

inline Sphere read_sphere(const List& statement, const std::map<std::string, Material>& materials) {
    Sphere sphere;
    for (const List& property : statement.lists) {
        if (property.keyword() == "material") {
            sphere.material = look_up(materials, property.word(1));
        } else {
            read_number(property, {{"radius", &sphere.radius}});
        }
    }
    return sphere;
}

inline Light read_light(const List& statement) {
    Light light;
    for (const List& property : statement.lists) {
        if (property.keyword() == "type") {
            light.type = static_cast<Light::Type>(property.word(1).whole_number(0, 3));
        } else if (property.keyword() == "color") {
            light.color = property.color();
        } else {
            read_number(property, {{"falloff", &light.falloff},
                                   {"deaddistance", &light.dead_distance},
                                   {"angularfalloff", &light.angular_falloff}});
        }
    }
    return light;
}

inline Camera read_camera(const List& statement) {
    Camera camera;
    double perspective = 1, unused_far_plane = 0;
    for (const List& property : statement.lists) {
        read_number(property, {{"l", &camera.left},
                               {"r", &camera.right},
                               {"b", &camera.bottom},
                               {"t", &camera.top},
                               {"n", &camera.distance},
                               {"f", &unused_far_plane},
                               {"perspective", &perspective}});
    }
    if (perspective == 0) statement.word(0).fail("only perspective cameras are supported");
    if (camera.left == camera.right || camera.bottom == camera.top) statement.word(0).fail("the window is empty");
    return camera;
}

inline Instance read_instance(const List& list, const std::map<std::string, std::shared_ptr<const Node>>& nodes) {
    if (list.keyword() != "I") list.word(0).fail("a group holds only instances, such as (I label target)");
    Instance instance{look_up(nodes, list.word(2)), {}};
    for (const List& each : list.lists) {
        if (each.keyword() == "T") {
            instance.transforms.push_back({Transform::Kind::translate, each.vector(), 0, {}});
        } else if (each.keyword() == "S") {
            instance.transforms.push_back({Transform::Kind::scale, each.vector(), 0, {}});
        } else if (each.keyword() == "R") {
            instance.transforms.push_back({Transform::Kind::rotate, each.vector(2), each.number(), {}});
        } else if (each.keyword() == "Xform") {
            Mat4 matrix;  // Its bottom row stays 0 0 0 1.
            for (int i = 0; i < 12; ++i) matrix.m[i / 4][i % 4] = each.number(1 + i);
            instance.transforms.push_back({Transform::Kind::matrix, {}, 0, matrix});
        } else {
            skip_unknown(each);
        }
    }
    return instance;
}

/// Returns the root of the graph, which the file names in (Render ...). Throws, with the line, if the file is wrong.
inline Node load_scene(std::istream& text, const std::string& file_name) {
    std::map<std::string, Material> materials;
    std::map<std::string, std::shared_ptr<const Node>> nodes;
    std::shared_ptr<const Node> root;
    const auto add_node = [&](const List& statement, Node::Kind kind) {
        Node node;
        node.kind = kind;
        node.name = statement.word(1).text;
        if (kind == Node::Kind::sphere) node.sphere = read_sphere(statement, materials);
        if (kind == Node::Kind::light) node.light = read_light(statement);
        if (kind == Node::Kind::camera) node.camera = read_camera(statement);
        if (kind == Node::Kind::group) {
            for (const List& list : statement.lists) node.instances.push_back(read_instance(list, nodes));
        }
        nodes.emplace(node.name, std::make_shared<Node>(node));
    };
    const std::map<std::string, Node::Kind> kinds{{"Sphere", Node::Kind::sphere},
                                                  {"Light", Node::Kind::light},
                                                  {"Camera", Node::Kind::camera},
                                                  {"G", Node::Kind::group}};
    for (const List& statement : read_lists(text, file_name)) {
        if (statement.keyword() == "Material") {
            materials.emplace(statement.word(1).text, read_material(statement));
        } else if (statement.keyword() == "Render") {
            root = look_up(nodes, statement.word(1));
        } else if (kinds.count(statement.keyword())) {
            add_node(statement, kinds.at(statement.keyword()));
        } else {
            skip_unknown(statement);
        }
    }
    if (!root) throw std::runtime_error(file_name + ": there is no (Render ...)");
    return *root;
}

}  // namespace cs184
