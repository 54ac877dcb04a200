// Mistakes in shadow rays.
#pragma once

#include <array>

#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

/// Has each shadow ray test only that `share` of the way to its light.
inline auto end_shadow_rays_at(double share) {
    return [share](World& world) {
        for (Light& light : world.lights) light.shadow_reach = share;
    };
}

inline const Mistake no_shadows{
    .id = "no-shadows",
    .stage = Stage::shadow,
    .summary = "Nothing casts a shadow.",
    .advice =
        "Before adding a light, trace a ray from the hit towards it, and leave the light out if that ray hits "
        "anything. If you do, check that the ray's direction has w = 0 and that its result is used.",
    .forms = {{.part = "shadow end",
               .can_show = [](const SceneTraits& scene) { return scene.settings.shadows; },
               .sought_in = SoughtIn::both,
               .changes_paths = true,
               .edit_world = end_shadow_rays_at(0)}},
};

inline const Mistake shadow_past_light{
    .id = "shadow-past-light",
    .stage = Stage::shadow,
    .summary = "Shapes beyond a point light cast shadows.",
    .advice =
        "A shadow ray ends at the light. Count a hit only if it is nearer than the light, with both measured in the "
        "same unit.",
    .forms = {{.part = "shadow end", .edit_world = end_shadow_rays_at(infinity)}},
};

inline const Mistake shadow_stops_short{
    .id = "shadow-stops-short",
    .stage = Stage::shadow,
    .summary = "Only shapes in the first half of the way to a point light cast shadows.",
    .advice =
        "Look at the upper bound on a shadow ray's t. It is 1 if the direction is light minus hit, and the distance to "
        "the light if the direction is a unit vector.",
    .forms = {{.part = "shadow end", .edit_world = end_shadow_rays_at(0.5)}},
};

inline const Mistake always_shadowed{
    .id = "always-shadowed",
    .stage = Stage::shadow,
    .summary = "No light reaches any surface.",
    .advice =
        "Every shadow ray may be blocked. Check that it points towards the light and starts outside the surface, and "
        "that its result is not inverted.",
    .forms = {{.part = "loop", .edit_world = remove_direct_light}},
};

inline MistakeForm offset_along_ray(double least, double most) {
    const auto edit = [most](World& world) {
        for (Light& light : world.lights) light.shadow_start = most;
    };
    return {.part = "shadow start", .edit_world = edit, .range = {least, most}};
}

inline MistakeForm offset_along_normal(double least, double most) {
    return {.part = "shadow start",
            .edit_world = [most](World& world) { world.settings.compatibility.ray_offset = most; },
            .range = {.least_shadow_offset = least, .most_shadow_offset = most, .offsets_along_normal = true}};
}

inline const Mistake shadow_offset_large{
    .id = "shadow-offset-large",
    .stage = Stage::shadow,
    .summary = "Shadows are missing close to the shapes that cast them.",
    .advice =
        "Shadow rays start too far from the surface and jump over what is near. In doubles, an offset of 1e-6 is "
        "enough to keep a surface from shadowing itself.",
    .forms = {offset_along_ray(0.04, 0.1), offset_along_ray(0.1, 0.25), offset_along_ray(0.25, 0.5),
              offset_along_ray(0.5, 1), offset_along_normal(0.05, 0.1), offset_along_normal(0.1, 0.3)},
};

/// Shadow rays start exactly at the hit, so that rounding decides whether they meet the same surface again.
inline void start_shadow_rays_on_surface(Steps& steps) {
    steps.shadow_ray = [](const Tracer& tracer, const Light& light, const Surface& at) {
        Ray ray = shadow_ray(tracer, light, at);
        ray.origin = at.point;
        return ray;
    };
}

/// A program that has acne in its shadows may have it in its mirrors too.
inline const Mistake shadow_acne{
    .id = "shadow-acne",
    .stage = Stage::shadow,
    .summary = "Lit surfaces are speckled with their own shadow.",
    .advice =
        "A shadow ray that starts on the surface hits it again at once, by rounding. Ignore hits nearer than about "
        "1e-6 in doubles or 1e-4 in floats, or start the ray that far along N. Mirror and refracted rays need the "
        "same.",
    .forms = {{.part = "shadow start",
               .can_show = [](const SceneTraits& scene) { return scene.is_speckled; },
               .make = start_shadow_rays_on_surface,
               .range = {.has_shadow_acne = true}},
              {.part = "shadow start",
               .can_show = is_speckled_with_bounces,
               .is_rare = true,
               .make =
                   [](Steps& steps) {
                       start_shadow_rays_on_surface(steps);
                       start_mirror_rays_on_surface(steps);
                   },
               .range = {.has_shadow_acne = true, .has_mirror_acne = true}}},
};

/// The program has a loop for each type of light, and leaves it at the first light that is in shadow. A light that is
/// behind the surface may count as one.
inline MistakeForm leave_loop_at_first_shadow(bool also_if_behind) {
    const auto direct_light_until_shadow = [also_if_behind](const Tracer& tracer, const Surface& at) -> Rgb {
        const Steps& steps = tracer.steps;
        std::array<bool, std::variant_size_v<Emitter>> has_left{};
        Rgb sum = Rgb::Zero();
        for (const Light& light : tracer.world.lights) {
            if ((!light.point() && !light.axis()) || has_left[light.emitter.index()]) continue;
            const Rgb color = steps.lit_by(tracer, light, at);
            sum += color;
            if (!color.isZero(0)) continue;
            const bool is_behind = !steps.faces_light(at, steps.to_light(light, at.point));
            has_left[light.emitter.index()] =
                is_behind ? also_if_behind : steps.visibility(tracer, steps.shadow_ray(tracer, light, at)).isZero(0);
        }
        return sum;
    };
    return {.part = "loop", .make = [=](Steps& steps) { steps.direct_light = direct_light_until_shadow; }};
}

inline const Mistake shadow_skips_lights{
    .id = "shadow-skips-lights",
    .stage = Stage::shadow,
    .summary = "Where one light is shadowed, the later lights of its type are missing too.",
    .advice =
        "Look for a 'break' or 'return' in the loop over lights where 'continue' belongs, or for an in-shadow flag "
        "that is not reset for each light.",
    .forms = {leave_loop_at_first_shadow(/*also_if_behind=*/false),
              leave_loop_at_first_shadow(/*also_if_behind=*/true)},
};

}  // namespace rt::mistakes
