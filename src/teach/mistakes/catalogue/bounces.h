// Mistakes in mirror rays, and in the depth of the recursion.
#pragma once

#include "framework/io/limits.h"
#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

inline const Mistake no_bounces{
    .id = "no-bounces",
    .stage = Stage::bounce,
    .summary = "Mirrors and glass show nothing of the scene.",
    .advice =
        "While depth remains, trace the mirror and refracted rays and add their weighted colours. If your assignment "
        "has no bounces, compare with --depth 0.",
    .forms = {{.part = "bounces",
               .can_show = has_bounces,
               .edit_world = [](World& world) { world.settings.depth = 0; }}},
};

inline const Mistake depth_off_by_one{
    .id = "depth-off-by-one",
    .stage = Stage::bounce,
    .summary = "Rays bounce once too often or too seldom.",
    .advice =
        "A depth of n allows n bounces after the camera ray. Look at the number from which you count, and at < against "
        "<=.",
    .forms = {{.part = "bounces",
               .can_show = has_bounces,
               .sought_in = SoughtIn::both,
               .edit_world = [](World& world) { world.settings.depth = std::max(world.settings.depth - 1, 0); }},
              {.part = "bounces",
               .can_show = [](const SceneTraits& scene) { return scene.settings.depth < limits::depth; },
               .sought_in = SoughtIn::both,
               .edit_world = [](World& world) { ++world.settings.depth; }}},
};

/// Rounding decides which mirror rays hit their own surface. In a program that accepts t = 0, they all may.
inline const Mistake mirror_acne{
    .id = "mirror-acne",
    .stage = Stage::bounce,
    .summary = "Mirrors show their own surface, often in speckles.",
    .advice =
        "A mirror ray that starts on the surface hits it again at once. Give it the same small offset as a shadow ray.",
    .forms = {{.can_show = is_speckled_with_bounces,
               .make = start_mirror_rays_on_surface,
               .range = {.has_mirror_acne = true}},
              {.can_show = has_bounces, .make = [](Steps& steps) { make_mirror_rays_stick(steps, 0); }}},
};

}  // namespace rt::mistakes
