// Mistakes in mirror rays, and in the depth of the recursion.
#pragma once

#include <map>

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
        "<=. If the extra bounce is on purpose, compare with that --depth.",
    .forms = {{.part = "bounces",
               .can_show = has_bounces,
               .sought_in = SoughtIn::both,
               .edit_world = [](World& world) { world.settings.depth = std::max(world.settings.depth - 1, 0); }},
              {.part = "bounces",
               .can_show = [](const SceneTraits& scene) { return scene.settings.depth < limits::depth; },
               .sought_in = SoughtIn::both,
               .edit_world = [](World& world) { ++world.settings.depth; }}},
};

inline MistakeForm stop_at_depth(int depth) {
    return {.part = "bounces",
            .can_show = [depth](const SceneTraits& scene) { return scene.settings.depth > depth + 1; },
            .edit_world = [depth](World& world) { world.settings.depth = depth; }};
}

inline const Mistake depth_too_low{
    .id = "depth-too-low",
    .stage = Stage::bounce,
    .summary = "Rays stop after fewer bounces than the scene asks for.",
    .advice = "Take the limit from the scene and count one for each bounce. A .test scene with no maxdepth has 5.",
    .forms = {stop_at_depth(1), stop_at_depth(2), stop_at_depth(3)},
};

/// The mirror ray is added once for each light that is not blocked.
inline Rgb bounce_for_each_light(Tracer& tracer, const Surface& at) {
    const Steps& steps = tracer.steps;
    const auto reaches = [&](const Light& light) {
        return (light.point() || light.axis()) &&
               !steps.visibility(tracer, steps.shadow_ray(tracer, light, at)).isZero(0);
    };
    const std::vector<Light>& lights = tracer.world.lights;
    const auto count = is_specular(*at.material) ? std::count_if(lights.begin(), lights.end(), reaches) : 0;
    return count == 0 ? Rgb(Rgb::Zero()) : Rgb(static_cast<double>(count) * bounce(tracer, at));
}

inline const Mistake mirror_per_light{
    .id = "mirror-per-light",
    .stage = Stage::bounce,
    .second_stage = Stage::shadow,
    .summary = "Reflections are missing in shadows, and count once for each light elsewhere.",
    .advice = "Trace the mirror ray once for each hit, outside the loop over lights and whatever the shadow rays say.",
    .forms = {{.part = "mirror weight",
               .can_show = has_bounces,
               .make = [](Steps& steps) { steps.bounce = bounce_for_each_light; }}},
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

inline void look_from_camera(const Tracer& tracer, const Light& /*light*/, Surface& at) {
    if (at.ray.depth > 0) at.to_viewer = (tracer.world.camera.world_from_camera.translation() - at.point).normalized();
}

inline const Mistake view_at_camera_in_mirror{
    .id = "view-at-camera-in-mirror",
    .stage = Stage::bounce,
    .second_stage = Stage::highlight,
    .summary = "Highlights inside a reflection are out of place.",
    .advice = "V points back along the ray that arrived. In a reflection that is to the mirror, and not to the camera.",
    .forms = {{.part = "viewer", .can_show = has_bounces, .make = before_lighting(look_from_camera)}},
};

/// Of the shapes that a ray meets, the program takes the one whose first hit is nearest to the camera.
inline std::optional<Hit> find_hit_nearest_to_camera(const Tracer& tracer, const Ray& ray) {
    std::map<std::pair<ShapeId, std::uint32_t>, Hit> firsts;
    for_each_hit(tracer, ray, [&](const Hit& hit) { firsts.try_emplace({hit.shape->id, hit.triangle}, hit); });
    const Vector3 eye = tracer.world.camera.world_from_camera.translation();
    std::optional<Hit> best;
    for (const auto& [shape, hit] : firsts) {
        if (!best || (ray.at(hit.t) - eye).norm() < (ray.at(best->t) - eye).norm()) best = hit;
    }
    return best;
}

inline void choose_mirror_hits_from_camera(Steps& steps) {
    steps.nearest_hit = [find = steps.nearest_hit](const Tracer& tracer, const Ray& ray) {
        return ray.depth == 0 ? find(tracer, ray) : find_hit_nearest_to_camera(tracer, ray);
    };
}

inline const Mistake mirror_hit_nearest_to_camera{
    .id = "mirror-hit-nearest-to-camera",
    .stage = Stage::bounce,
    .summary = "In a reflection, shapes that are nearer to the camera cover those that are nearer to the mirror.",
    .advice = "Compare hits by their distance from the ray's own origin. For a mirror ray that is not the eye.",
    .forms = {{.can_show = has_bounces, .make = choose_mirror_hits_from_camera}},
};

/// The surfaces from which a program sends a mirror ray. Many do not test the specular colour first.
enum class MirrorRaysFrom { mirrors, all_surfaces };

inline bool sends_mirror_ray(MirrorRaysFrom surfaces, const Surface& at) {
    return surfaces == MirrorRaysFrom::all_surfaces || !rgb(at.material->mirror).isZero(0);
}

inline MistakeForm lose_hits_whose_mirror_ray_misses(MirrorRaysFrom surfaces) {
    const auto make = [surfaces](Steps& steps) {
        steps.nearest_hit = [=, find = steps.nearest_hit](const Tracer& tracer, const Ray& ray) -> std::optional<Hit> {
            std::optional<Hit> hit = find(tracer, ray);
            if (!hit || ray.depth >= tracer.world.settings.depth) return hit;
            const Surface at = surface_at(tracer, ray, *hit);
            return !sends_mirror_ray(surfaces, at) || find(tracer, mirror_ray(tracer, at)) ? hit : std::nullopt;
        };
    };
    return {.can_show = has_bounces, .make = make};
}

inline const Mistake black_when_mirror_misses{
    .id = "black-when-mirror-misses",
    .stage = Stage::bounce,
    .summary = "A shiny surface is black wherever its mirror ray hits nothing.",
    .advice = "Add the mirror ray's colour to the surface's own. A miss adds black, and must not replace the sum.",
    .forms = {lose_hits_whose_mirror_ray_misses(MirrorRaysFrom::mirrors),
              lose_hits_whose_mirror_ray_misses(MirrorRaysFrom::all_surfaces)},
};

/// `weight` gives the share of a mirror ray's colour that counts, from the material that the ray hits.
inline MistakeForm weigh_mirror_rays(Rgb (*weight)(const Material& beyond),
                                     MirrorRaysFrom surfaces = MirrorRaysFrom::mirrors) {
    const auto wrong_bounce = [=](Tracer& tracer, const Surface& at) -> Rgb {
        if (!sends_mirror_ray(surfaces, at)) return Rgb::Zero();
        const Ray ray = tracer.steps.mirror_ray(tracer, at);
        const std::optional<Hit> hit = tracer.steps.nearest_hit(tracer, ray);
        if (!hit) return Rgb::Zero();
        return weight(tracer.scene.material_at(*hit)) * trace_whitted(tracer, ray);
    };
    return {
        .part = "mirror weight", .can_show = has_bounces, .make = [=](Steps& steps) { steps.bounce = wrong_bounce; }};
}

inline const Mistake mirror_weight_of_far_surface{
    .id = "mirror-weight-of-far-surface",
    .stage = Stage::bounce,
    .summary = "A reflection is weighted by the specular colour of what it shows.",
    .advice = "Multiply the mirror ray's colour by the mirror's own specular colour. Keep it before you trace the ray.",
    .forms = {weigh_mirror_rays([](const Material& beyond) -> Rgb { return rgb(beyond.mirror); })},
};

inline Rgb weight_of_one(const Material& /*beyond*/) { return Rgb::Ones(); }

inline const Mistake mirror_unweighted{
    .id = "mirror-unweighted",
    .stage = Stage::bounce,
    .summary = "Reflections are as bright as what they show.",
    .advice = "Multiply the mirror ray's colour by the mirror's specular colour, channel by channel.",
    .forms = {weigh_mirror_rays(weight_of_one), weigh_mirror_rays(weight_of_one, MirrorRaysFrom::all_surfaces)},
};

}  // namespace rt::mistakes
