#include "scd/read/migration.h"

#include "framework/io/text.h"

namespace rt {

Compatibility implied_compatibility(const Syntax& syntax) {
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
    return {.folds_bounces = !has_ray_offset,
            .mirrors_from_behind = !has_ray_offset,
            .nests_media = !has_ray_offset,
            .smooths_shadows = !has_ray_offset,
            .texel_origin = TexelOrigin::corner,
            .simple_glass = true,
            .simple_lamps = true,
            .two_sided_ke = true,
            .plain_images = true};
}

}  // namespace rt
