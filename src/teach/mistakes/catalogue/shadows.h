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

/// The comparison of the distances is the wrong way round.
inline void test_only_beyond_light(const Light& light, Ray& ray) {
    if (!light.point() || ray.t_max == 0) return;
    ray.t_min = ray.t_max;
    ray.t_max = infinity;
}

inline const Mistake shadow_past_light{
    .id = "shadow-past-light",
    .stage = Stage::shadow,
    .summary = "Shapes beyond a point light cast shadows.",
    .advice =
        "A shadow ray ends at the light. Count a hit only if it is nearer than the light, with both measured in the "
        "same unit.",
    .forms = {{.part = "shadow end", .edit_world = end_shadow_rays_at(infinity)},
              {.part = "shadow end", .sought_in = SoughtIn::neither, .make = in_shadow_rays(test_only_beyond_light)}},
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

/// The program's shadow rays run from the hit to a point light as t goes from 0 to 1, and it ignores a t under `share`.
inline MistakeForm skip_share_of_way(double share) {
    return {.part = "shadow start", .make = in_shadow_rays([share](const Light& light, Ray& ray) {
                                        ray.t_min =
                                            share * (light.point() ? (light.point()->position - ray.origin).norm() : 1);
                                    })};
}

inline const Mistake shadow_offset_large{
    .id = "shadow-offset-large",
    .stage = Stage::shadow,
    .summary = "Shadows are missing close to the shapes that cast them.",
    .advice =
        "Shadow rays start too far from the surface and jump over what is near. In doubles, an offset of 1e-6 is "
        "enough to keep a surface from shadowing itself.",
    .forms = {offset_along_ray(0.04, 0.1), offset_along_ray(0.1, 0.25), offset_along_ray(0.25, 0.5),
              offset_along_ray(0.5, 1), offset_along_normal(0.05, 0.1), offset_along_normal(0.1, 0.3),
              skip_share_of_way(0.1), skip_share_of_way(0.05)},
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

inline MistakeForm cast_no_shadows_from(LightKind kind) {
    return {.edit_world = [kind](World& world) {
        for (Light& light : world.lights) {
            if (light.kind() == kind) light.shadow_reach = 0;
        }
    }};
}

inline const Mistake shadows_of_one_kind{
    .id = "shadows-of-one-kind",
    .stage = Stage::shadow,
    .summary = "Point lights cast shadows and directional lights do not, or the other way round.",
    .advice =
        "Both kinds need a shadow ray along L. That of a point light ends at the light, and that of a directional "
        "light has no end.",
    .forms = {cast_no_shadows_from(LightKind::directional), cast_no_shadows_from(LightKind::point)},
};

/// A point light's shadow ray ends at its distance raised to `power`.
inline MistakeForm end_shadow_rays_at_power(double power) {
    return {.part = "shadow end", .make = in_shadow_rays([power](const Light& light, Ray& ray) {
                                      if (light.point() && ray.t_max > 0) ray.t_max = std::pow(ray.t_max, power);
                                  })};
}

inline const Mistake shadow_distance_units{
    .id = "shadow-distance-units",
    .stage = Stage::shadow,
    .summary = "Shadow rays end at the wrong place, since a hit and the light are measured in different units.",
    .advice =
        "Along a unit direction the light is at t = its distance, and along light minus hit it is at t = 1. Do not "
        "compare a distance with a squared one, or with one in a shape's own space.",
    .forms = {end_shadow_rays_at_power(0), end_shadow_rays_at_power(0.5), end_shadow_rays_at_power(2)},
};

/// A light that is behind the surface may count as blocked too.
inline MistakeForm lose_ambient_in_shadow(bool also_if_behind) {
    const auto make = [also_if_behind](Steps& steps) {
        steps.ambient = [also_if_behind, whole = steps.ambient](const Tracer& tracer, const Surface& at) -> Rgb {
            const Steps& own = tracer.steps;
            for (const Light& light : tracer.world.lights) {
                if (!light.point() && !light.axis()) continue;
                const bool is_dark = faces_light(at, to_light(light, at.point))
                                         ? own.visibility(tracer, own.shadow_ray(tracer, light, at)).isZero(0)
                                         : also_if_behind;
                if (is_dark) return Rgb::Zero();
            }
            return whole(tracer, at);
        };
    };
    return {.make = make};
}

inline const Mistake shadow_darkens_ambient{
    .id = "shadow-darkens-ambient",
    .stage = Stage::shadow,
    .second_stage = Stage::ambient,
    .summary = "Shadows are black: they take away the ambient term too.",
    .advice = "A blocked shadow ray leaves out only its own light. Add the ambient term whatever the shadow rays say.",
    .forms = {lose_ambient_in_shadow(true), lose_ambient_in_shadow(false)},
};

/// Other shapes block a light even if they lie on the far side of the hit. In one form the test is missing only for
/// triangles and directional lights, and a triangle then blocks its own light too.
inline MistakeForm accept_blockers_behind(bool only_triangles) {
    const auto make = [only_triangles](Steps& steps) {
        steps.lit_by = [=, lit = steps.lit_by](const Tracer& tracer, const Light& light, const Surface& at) -> Rgb {
            if (only_triangles && light.point()) return lit(tracer, light, at);
            bool is_blocked = only_triangles && at.shape->model;
            for_each_hit(tracer, {at.point, -to_light(light, at.point)}, [&](const Hit& hit) {
                is_blocked |= hit.shape != at.shape && (!only_triangles || hit.shape->model);
            });
            return is_blocked ? Rgb(Rgb::Zero()) : lit(tracer, light, at);
        };
    };
    return {.make = make};
}

inline const Mistake shadow_negative_t{
    .id = "shadow-negative-t",
    .stage = Stage::shadow,
    .summary = "Shapes behind a surface put it in shadow.",
    .advice = "A shadow ray's hit counts only if its t is above a small positive number, and less than the light's.",
    .forms = {accept_blockers_behind(false), accept_blockers_behind(true)},
};

inline const Mistake shadow_ray_reversed{
    .id = "shadow-ray-reversed",
    .stage = Stage::shadow,
    .summary = "The shadow rays of a directional light go away from it.",
    .advice = "A shadow ray goes from the hit along L, the same vector towards the light that N.L uses.",
    .forms = {{.make = in_shadow_rays([](const Light& light, Ray& ray) {
                   if (!light.point()) ray.direction = -ray.direction;
               })}},
};

/// The program makes a shadow ray from two points, and gives it a direction for the second.
inline MistakeForm aim_shadow_rays_at_direction(bool also_for_point_lights, bool ends_there) {
    const auto edit = [=](const Light& light, Ray& ray) {
        if (light.point() && !also_for_point_lights) return;
        const Vector3 way = ray.direction - ray.origin;
        ray.direction = way.normalized();
        if (ray.t_max > 0) ray.t_max = ends_there ? way.norm() : infinity;
    };
    return {.part = "shadow end", .make = in_shadow_rays(edit)};
}

inline const Mistake shadow_ray_at_direction{
    .id = "shadow-ray-at-direction",
    .stage = Stage::shadow,
    .summary = "Shadow rays aim at a point near the origin, since the direction L is taken for a place.",
    .advice = "A shadow ray's direction is L itself. If you make a ray from two points, the second is the hit plus L.",
    .forms = {aim_shadow_rays_at_direction(false, false), aim_shadow_rays_at_direction(false, true),
              aim_shadow_rays_at_direction(true, false)},
};

/// After a blocked shadow ray, the later lights shade the blocker in place of the surface that the camera sees.
inline Rgb direct_light_at_last_hit(const Tracer& tracer, Surface at) {
    Rgb sum = Rgb::Zero();
    for (const Light& light : tracer.world.lights) {
        if (!light.point() && !light.axis()) continue;
        sum += tracer.steps.lit_by(tracer, light, at);
        const Ray ray = tracer.steps.shadow_ray(tracer, light, at);
        if (const std::optional<Hit> blocker = nearest_hit(tracer, ray)) at = surface_at(tracer, ray, *blocker);
    }
    return sum;
}

inline const Mistake shadow_overwrites_hit{
    .id = "shadow-overwrites-hit",
    .stage = Stage::shadow,
    .second_stage = Stage::diffuse,
    .summary = "In one light's shadow, the other lights shade the wrong surface.",
    .advice = "Give each shadow ray a hit record of its own, so that it cannot change the point that is being shaded.",
    .forms = {{.part = "loop", .make = [](Steps& steps) { steps.direct_light = direct_light_at_last_hit; }}},
};

}  // namespace rt::mistakes
