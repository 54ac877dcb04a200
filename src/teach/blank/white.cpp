// Finds out why the shapes that are seen are overexposed.
#include <fmt/format.h>

#include <algorithm>

#include "framework/io/text.h"
#include "src/teach/blank/blank_picture.h"
#include "src/teach/labels.h"

namespace rt {
namespace {

constexpr std::string_view is_white = "the shapes are blown out to white";

/// No colour or coefficient that was meant to lie between 0 and 1 is this large.
constexpr float far_above_one = 4;

std::string hint_for(const Color& color) {
    if (color.maxCoeff() > 255) return "colours run from 0 to 1";
    return fmt::format("colours run from 0 to 1, not to 255: write {:.3g} {:.3g} {:.3g}", color[0] / 255,
                       color[1] / 255, color[2] / 255);
}

void note_bright_material(BlankPicture& blank, const Frame& frame, const MaterialNode& node) {
    const std::string subject = mention_of(node);
    const auto check_color = [&](const Triple& values) {
        const Color color = frame.color(values);
        if (color.maxCoeff() < far_above_one) return;
        blank.note(values[0].offset == nowhere ? node.offset : values[0].offset,
                   fmt::format("{}: {} has the colour {}", is_white, subject, to_text(color)), hint_for(color));
    };
    check_color(node.color);
    if (node.ambient_color) check_color(*node.ambient_color);
    if (node.specular_color) check_color(*node.specular_color);
    const auto check_share = [&](std::string_view key, const Value& value) {
        if (frame.number(value) < far_above_one) return;
        blank.note(value.offset,
                   fmt::format("{}: {} has a '{}' of {}", is_white, subject, key, to_text(frame.number(value))),
                   "it is a share of the light, from 0 to 1");
    };
    check_share("ka", node.ka);
    check_share("kd", node.kd);
    check_share("ks", node.ks);
}

/// Returns each light's strength where it arrives at `pixel`. A lamp that falls off needs a large colour.
std::vector<float> strengths_at(const BlankPicture& blank, const ShapePixel& pixel) {
    const std::vector<Light>& lights = blank.world.lights;
    std::vector<float> strengths;
    strengths.reserve(lights.size());
    for (const Light& light : lights) strengths.push_back(light.color.maxCoeff());
    const PixelTrace trace = trace_pixel(blank.accel, blank.options, pixel.x, pixel.y);
    if (const std::optional<HitTrace>& hit = trace.samples.front().rays.front().hit) {
        for (const LightTrace& arriving : hit->lights) {
            strengths[arriving.light] = lights[arriving.light].color.maxCoeff() * static_cast<float>(arriving.falloff);
        }
    }
    return strengths;
}

}  // namespace

void note_why_white(BlankPicture& blank) {
    Diagnostics already_reported;
    const Frame frame(blank.graph, blank.world.frame, already_reported);
    for (const MaterialId id : blank.materials_seen()) {
        if (id < blank.graph.materials.size()) note_bright_material(blank, frame, blank.graph.materials[id]);
    }
    const auto is_dimmer = [](const ShapePixel& a, const ShapePixel& b) {
        return a.color.maxCoeff() < b.color.maxCoeff();
    };
    const std::vector<float> strengths =
        strengths_at(blank, *std::max_element(blank.shape_pixels.begin(), blank.shape_pixels.end(), is_dimmer));
    for (std::size_t i = 0; i < strengths.size(); ++i) {
        const Light& light = blank.world.lights[i];
        if (strengths[i] < far_above_one || light.kind() > LightKind::environment) continue;
        const LightNode& node = blank.node_of(light);
        const bool falls_off = strengths[i] < light.color.maxCoeff() / 2;
        blank.note(
            node.color[0].offset == nowhere ? node.offset : node.color[0].offset,
            fmt::format("{}: the light {} has the colour {}", is_white, in_quotes(node.name), to_text(light.color)),
            falls_off || light.color.maxCoeff() < 32
                ? fmt::format("it arrives {:.3g} times as bright as white", strengths[i])
                : hint_for(light.color));
    }
}

}  // namespace rt
