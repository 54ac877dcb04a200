#include "src/teach/diagnose/suspects/wording.h"

#include <fmt/format.h>

#include <cmath>

namespace rt {

std::string in_a_list(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        text += (i == 0 ? "" : i + 1 < items.size() ? ", " : " and ") + items[i];
    }
    return text;
}

std::string brightness_in_words(double ratio) {
    const auto is_about = [&](double round) { return std::abs(ratio / round - 1) < 0.05; };
    if (ratio < -0.05) return "subtracted, not added";
    if (ratio < 0.03) return "missing";
    if (is_about(0.5)) return "about half as bright as is right";
    if (is_about(2)) return "about twice too bright";
    if (ratio < 0.4) return fmt::format("about {:.2g} times too dark", 1 / ratio);
    if (ratio > 2) return fmt::format("about {:.{}f} times too bright", ratio, ratio < 10 ? 1 : 0);
    return fmt::format("about {:.0f}% too {}", 100 * std::abs(ratio - 1), ratio > 1 ? "bright" : "dark");
}

std::string stretch_in_words(double wide, double tall) {
    std::vector<std::string> changes;
    const auto add = [&](double factor, const char* word) {
        if (std::abs(factor - 1) > 0.005)
            changes.push_back(fmt::format("{:.2f} times as {} as is right", factor, word));
    };
    const bool is_even = std::abs(wide / tall - 1) < 0.005;
    add(wide, is_even ? "large" : "wide");
    if (!is_even) add(tall, "tall");
    if (changes.empty()) changes.emplace_back("slightly out of place");
    return fmt::format("Everything is {}: look at how a pixel becomes a camera ray.", in_a_list(changes));
}

std::string PartNames::light(std::size_t index) const {
    const Light& light = world_.lights[index];
    if (light.source == no_instance) return "a light";
    return fmt::format("the {} `{}`", light.point() ? "lamp" : "light", labeler_.label(light.source).name);
}

std::string PartNames::shape(ShapeId shape) const {
    const Label label = labeler_.label(world_.shapes[shape].source);
    return fmt::format("the {} `{}`", label.kind, label.path);
}

std::string PartNames::material(MaterialId material) const {
    const std::optional<std::string> name = labeler_.material_name(material);
    return name ? fmt::format("the material `{}`", *name) : "one material";
}

}  // namespace rt
