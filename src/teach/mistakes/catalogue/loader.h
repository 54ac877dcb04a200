// Mistakes in reading the scene.
#pragma once

#include <cmath>
#include <string>

#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "src/teach/mistakes/catalogue/shading.h"

namespace rt::mistakes {

inline void give_all_shapes_last_material(World& world) {
    if (world.shapes.empty()) return;
    const Material last = world.materials[world.shapes.back().material];
    std::fill(world.materials.begin(), world.materials.end(), last);
}

inline void give_all_shapes_last_ambient(World& world) {
    if (world.shapes.empty()) return;
    const Reflectance last = world.materials[world.shapes.back().material].ambient;
    for (Material& material : world.materials) material.ambient = last;
}

inline void give_all_shapes_last_shininess(World& world) {
    if (world.shapes.empty()) return;
    const Brdf last = world.materials[world.shapes.back().material].brdf;
    for (Material& material : world.materials) material.brdf = last;
}

/// Each shape keeps its own ambient colour, and perhaps its emission.
inline MistakeForm share_all_but_ambient(bool keeps_emission) {
    const auto edit = [keeps_emission](World& world) {
        const std::vector<Material> own = world.materials;
        give_all_shapes_last_material(world);
        for (std::size_t i = 0; i < own.size(); ++i) {
            world.materials[i].ambient = own[i].ambient;
            if (keeps_emission) world.materials[i].emission = own[i].emission;
        }
    };
    return {.sought_in = SoughtIn::neither, .edit_world = edit};
}

/// The last three forms spoil other stages than the ambient term, so one picture would give a false lead.
inline const Mistake last_material{
    .id = "last-material",
    .stage = Stage::ambient,
    .second_stage = Stage::diffuse,
    .summary = "Every shape has the scene's last material, or a part of it.",
    .advice = "Give each shape a copy of the material that is current at its line, and not a pointer to a shared one.",
    .forms = {{.edit_world = give_all_shapes_last_material},
              {.can_show = is_test_scene, .edit_world = give_all_shapes_last_ambient},
              {.sought_in = SoughtIn::neither, .edit_world = give_all_shapes_last_shininess},
              share_all_but_ambient(false),
              share_all_but_ambient(true)},
};

/// Its picture is that of `no_falloff`.
inline const Mistake attenuation_reset{
    .id = "attenuation-reset",
    .stage = Stage::falloff,
    .summary = "The attenuation is forgotten before the next line is read.",
    .advice = "Declare the current attenuation outside the loop over lines, so that it lasts until the lights.",
    .forms = {{.part = "falloff",
               .can_show = is_test_scene,
               .is_rare = true,
               .edit_world = no_falloff.forms.front().edit_world}},
};

/// The program cuts the numbers of those `commands` of a `.test` scene to integers.
inline MistakeForm cut_numbers_of(const std::vector<std::string_view>& commands) {
    const auto edit = [commands](const Source& scene) {
        std::string text;
        for (LineReader line(scene); line.next(); text += '\n') {
            const bool is_cut = std::find(commands.begin(), commands.end(), line[0]) != commands.end();
            for (std::size_t i = 0; i < line.size(); ++i) {
                const std::optional<double> number = is_cut ? parse_number(line[i]) : std::nullopt;
                text += number ? std::to_string(std::trunc(*number)) : std::string(line[i]);
                text += ' ';
            }
        }
        return text;
    };
    return {.can_show = is_test_scene, .edit_text = edit};
}

inline const Mistake numbers_cut_to_integers{
    .id = "numbers-cut-to-integers",
    .stage = Stage::outline,
    .summary = "Some of the scene's numbers lose their fractions.",
    .advice =
        "Read coordinates and angles as floats, and keep them so. Look for atoi, stoi, and variables of type int.",
    .forms = {cut_numbers_of({"vertex"}), cut_numbers_of({"sphere"}), cut_numbers_of({"camera"}),
              cut_numbers_of({"translate", "scale", "rotate"}), cut_numbers_of({"sphere", "vertex"})},
};

}  // namespace rt::mistakes
