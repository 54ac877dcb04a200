#include "scd/read/migration.h"

#include <algorithm>

#include "framework/io/text.h"

namespace rt {

std::optional<Compatibility> implied_compatibility(const Syntax& syntax) {
    const Items statements = syntax.top_level();
    if (statements.empty() || statements.front().head() != "Settings") return {};
    Items properties = statements.front().items();
    properties.pop();
    if (properties.empty() || properties.front().head() != "dialect") return {};

    bool has_ray_offset = false;
    while (!properties.empty()) {
        const Item property = properties.pop();
        if (same_ignoring_case(property.head(), "version")) return {};
        has_ray_offset |= property.head() == "rayoffset";  // An offset of 0 was never written.
    }
    return Compatibility{.folds_bounces = !has_ray_offset,
                         .mirrors_from_behind = !has_ray_offset,
                         .nests_media = !has_ray_offset,
                         .smooths_shadows = !has_ray_offset,
                         .texel_origin = TexelOrigin::corner,
                         .simple_glass = true,
                         .simple_lamps = true,
                         .two_sided_ke = true,
                         .plain_images = true};
}

void note_earlier_version(const Graph& graph, Diagnostics& diagnostics) {
    const auto is_set = [](const Value& value) { return !value.is_constant() || value.constant != 0; };
    const auto is_glass_or_lamp = [&](const MaterialNode& material) {
        return is_set(material.kt) || std::any_of(material.emission.begin(), material.emission.end(), is_set);
    };
    const auto is_sky = [](const LightNode& light) { return light.kind == LightKind::environment; };
    if (graph.textures.empty() && graph.meshes.empty() && graph.settings.compatibility.ray_offset == 0 &&
        std::none_of(graph.materials.begin(), graph.materials.end(), is_glass_or_lamp) &&
        std::none_of(graph.lights.begin(), graph.lights.end(), is_sky))
        return;
    diagnostics.report(Severity::note, {graph.source.get(), nowhere},
                       "this starts as a converted scene of SCD version 2, so it keeps that version's glass, lamps and "
                       "images; for today's, add (version 3) to its Settings");
}

}  // namespace rt
