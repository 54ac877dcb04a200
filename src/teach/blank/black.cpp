// Finds out why every shape that is seen is black.
#include <fmt/format.h>

#include <algorithm>

#include "framework/io/text.h"
#include "src/teach/blank/blank_picture.h"
#include "src/teach/labels.h"

namespace rt {
namespace {

constexpr std::string_view is_black = "the picture is black";

bool reflects(const Reflectance& reflectance) { return (reflectance.untextured() > 0).any(); }
bool reflects_lamps(const Material& material) { return reflects(material.diffuse) || reflects(material.specular); }
bool is_lamp(const Light& light) { return light.kind() != LightKind::ambient; }
bool shines(const Light& light) { return (light.color > 0).any(); }
bool is_zero(const Value& value) { return value.is_constant() && value.constant == 0; }

void note_black_material(BlankPicture& blank, MaterialId id) {
    const auto has_it = [&](const ShapePixel& pixel) { return pixel.material == id; };
    const ShapeInstance& shape =
        blank.world.shapes[std::find_if(blank.shape_pixels.begin(), blank.shape_pixels.end(), has_it)->shape];
    const Offset shape_offset = definition_of(blank.graph, blank.paths.find(shape.source).node).offset;
    if (id >= blank.graph.materials.size()) {
        return blank.note(shape_offset, fmt::format("{}: {} has no material", is_black, blank.name_of(shape.source)),
                          "name one with (material NAME)");
    }
    const MaterialNode& node = blank.graph.materials[id];
    const std::string subject = mention_of(node);
    if (node.is_undefined) {
        blank.note(node.offset, fmt::format("{}: {} is not defined", is_black, subject), "");
    } else if (node.offset == nowhere && shape.has_file_materials) {
        blank.note(shape_offset,
                   fmt::format("{}: the file of {} gives it a black material", is_black, blank.name_of(shape.source)));
    } else if (std::all_of(node.color.begin(), node.color.end(), is_zero)) {
        blank.note(node.offset, fmt::format("{}: {} has no colour", is_black, subject),
                   is_zero(node.kd) ? "it needs both, as in (color 1 0 0) (kd 1)" : "");
    } else {
        blank.note(node.offset, fmt::format("{}: {} has a colour but no 'kd'", is_black, subject),
                   "'kd' is the share of light that it scatters, and is 0 unless given; add (kd 1)");
    }
}

/// Adds notes on the materials and lights that could give no light, wherever they stood.
void note_missing_values(BlankPicture& blank) {
    const World& world = blank.world;
    const std::vector<Light>& lights = world.lights;
    const std::vector<MaterialId> seen = blank.materials_seen();
    const auto any_seen = [&](auto test) {
        return std::any_of(seen.begin(), seen.end(), [&](MaterialId id) { return test(world.materials[id]); });
    };
    const bool has_lamps = std::any_of(lights.begin(), lights.end(), is_lamp);
    const bool lamps_shine =
        std::any_of(lights.begin(), lights.end(), [](const Light& light) { return is_lamp(light) && shines(light); });
    const bool takes_ambient = any_seen([](const Material& material) { return reflects(material.ambient); });

    for (const Light& light : lights) {
        if (lamps_shine || shines(light) || light.kind() > LightKind::environment) continue;
        const LightNode& node = blank.node_of(light);
        const bool is_given = node.color[0].offset != nowhere;
        blank.note(node.offset,
                   fmt::format("{}: the light {} {}", is_black, in_quotes(node.name),
                               is_given ? "has a black colour" : "has no 'color'"),
                   is_given ? "" : "a light is black unless it has one; add (color 1 1 1)");
    }
    if (!any_seen([](const Material& material) { return reflects(material.diffuse); }) &&
        (has_lamps || !takes_ambient)) {
        for (const MaterialId id : seen) {
            if (!world.materials[id].emission && !world.materials[id].glass) note_black_material(blank, id);
        }
    }
    if (blank.notes > 0 || has_lamps || takes_ambient || !any_seen(reflects_lamps)) return;
    const LightNode& node = blank.node_of(lights.front());
    blank.note(
        node.offset,
        fmt::format("{}: the light {} is ambient, and no material in view has a 'ka'", is_black, in_quotes(node.name)),
        "for a lamp, give it (type point) or (type directional)");
}

/// Adds a note and returns true if a shape has the camera on one side of it and `light` on the other.
bool note_wall_between(BlankPicture& blank, const Light& light, const std::vector<ShapeId>& around_camera) {
    const std::vector<ShapeId> around_light =
        light.point() ? blank.shapes_around(light.point()->position) : std::vector<ShapeId>();
    const auto only_in = [](const std::vector<ShapeId>& these, const std::vector<ShapeId>& others) {
        std::vector<ShapeId> rest;
        std::set_difference(these.begin(), these.end(), others.begin(), others.end(), std::back_inserter(rest));
        return rest;
    };
    if (const std::vector<ShapeId> walls = only_in(around_camera, around_light); !walls.empty()) {
        blank.note_camera_inside(walls.front(), is_black);
    } else if (const std::vector<ShapeId> shades = only_in(around_light, around_camera); !shades.empty()) {
        blank.note(
            blank.instance_offset(light.source),
            fmt::format("{}: the light {}, at {}, is inside {}", is_black, blank.name_of(light.source),
                        to_text(light.point()->position), blank.name_of(blank.world.shapes[shades.front()].source)),
            "move it out of the shape");
    } else if (!around_camera.empty() && blank.world.shapes[around_camera.front()].kind != ShapeKind::mesh &&
               blank.shape_pixels.front().shape == around_camera.front()) {
        blank.note_camera_inside(around_camera.front(), is_black);
    } else {
        return false;
    }
    return true;
}

/// Returns words that complete "the light ...".
std::string why_unlit(const BlankPicture& blank, const LightTrace& light) {
    if (light.cosine <= 0) return "falls only on the sides that the camera does not see";
    if (light.falloff == 0) return "points away from the shapes in view";
    if (light.blocker != no_shape) return "is blocked by " + blank.name_of(blank.world.shapes[light.blocker].source);
    if (light.falloff > 0.1) return "is too faint for these materials";
    return fmt::format("is too faint: {:.2g} of its colour is left after a distance of {:.3g}", light.falloff,
                       light.distance);
}

}  // namespace

void note_why_black(BlankPicture& blank) {
    if (blank.world.lights.empty()) return;  // Flattening has warned of that.
    note_missing_values(blank);
    if (blank.notes > 0) return;

    const std::vector<ShapeId> around_camera = blank.shapes_around(blank.world.camera.world_from_camera.translation());
    const ShapePixel& middle = blank.shape_pixels[blank.shape_pixels.size() / 2];
    const PixelTrace trace = trace_pixel(blank.accel, blank.options, middle.x, middle.y);
    const std::optional<HitTrace>& hit = trace.samples.front().rays.front().hit;
    if (!hit) return;
    for (const LightTrace& arriving : hit->lights) {
        const Light& light = blank.world.lights[arriving.light];
        if (blank.has_enough_notes()) break;
        if (!shines(light) || note_wall_between(blank, light, around_camera)) continue;
        blank.note(
            blank.instance_offset(light.source),
            fmt::format("{}: the light {} {}", is_black, blank.name_of(light.source), why_unlit(blank, arriving)));
    }
}

}  // namespace rt
