#include "src/teach/diagnose/imitation/variants.h"

#include <algorithm>

#include "src/teach/mistakes/edits.h"

namespace rt {

double find_small_offset(const SceneAccel& accel, const RenderOptions& options) {
    constexpr int probes = 8;
    constexpr double largest = 0.02, share_of_distance = 0.02;
    const RenderSettings& settings = accel.world.settings;
    std::vector<double> distances;
    for (int i = 0; i < probes * probes; ++i) {
        const int x = (2 * (i % probes) + 1) * settings.width / (2 * probes);
        const int y = (2 * (i / probes) + 1) * settings.height / (2 * probes);
        const RayTrace ray = trace_pixel(accel, options, x, y).samples.front().rays.front();
        if (ray.hit) distances.push_back(ray.hit->t * ray.direction.norm());
    }
    if (distances.empty()) return largest;
    std::sort(distances.begin(), distances.end());
    return std::min(largest, share_of_distance * distances[distances.size() / 2]);
}

void break_ties(reference::Steps& steps, bool takes_last) {
    steps.nearest_hit = [takes_last, find = steps.nearest_hit](const reference::Tracer& tracer, reference::Ray ray) {
        constexpr double rounding = 1e-7;
        std::optional<reference::Hit> chosen = find(tracer, ray);
        if (!chosen) return chosen;
        ray.t_min = chosen->t * (1 - rounding);
        ray.t_max = chosen->t * (1 + rounding);
        reference::for_each_hit(tracer, ray, [&](const reference::Hit& hit) {
            if (hit.shape != chosen->shape && (hit.shape->id > chosen->shape->id) == takes_last) chosen = hit;
        });
        return chosen;
    };
}

std::vector<Variant> variants_of(const ProgramRange& range, double small_offset, bool suits_textbook) {
    const double least = range.least_shadow_offset, most = range.most_shadow_offset;
    std::vector<Variant> variants{{},
                                  {.along_ray = small_offset, .leaks_highlights = true},
                                  {.along_normal = small_offset / 2, .sees_before_window = true}};
    if (most > 0) {
        variants = {{.along_ray = most},
                    {.along_ray = most, .leaks_highlights = true},
                    {.along_ray = least, .sees_before_window = true}};
    }
    if (range.offsets_along_normal) variants = {{.along_normal = most}, {.along_normal = least}};

    std::vector<Variant> extremes;
    if (range.has_shadow_acne) extremes.push_back({.is_all_shadow = true});
    if (range.has_mirror_acne) extremes.push_back({.is_all_shadow = range.has_shadow_acne, .loses_bounces = true});
    for (int depth = 0; range.has_mirror_acne && suits_textbook && depth < 2; ++depth) {
        extremes.push_back({.mirror_sticks_from = depth});
    }
    variants.insert(variants.begin() + 1, extremes.begin(), extremes.end());
    return variants;
}

void edit_world(const Variant& variant, World& world) {
    Camera& camera = world.camera;
    if (variant.loses_bounces) world.settings.depth = 0;
    if (variant.sees_before_window && camera.perspective && camera.near_depth == camera.distance) camera.near_depth = 0;
    double& ray_offset = world.settings.compatibility.ray_offset;
    ray_offset = std::max(ray_offset, variant.along_normal);
    for (Light& light : world.lights) {
        light.shadow_start = variant.along_ray;
        if (variant.is_all_shadow && (light.point() || light.axis())) light.color = Color::Zero();
    }
}

void replace_steps(const Variant& variant, reference::Steps& steps) {
    if (variant.shows_last_of_tie) break_ties(steps, true);
    if (variant.mirror_sticks_from) mistakes::make_mirror_rays_stick(steps, *variant.mirror_sticks_from);
    if (variant.is_all_shadow) {
        steps.visibility = [](const reference::Tracer&, const reference::Ray&) -> reference::Rgb {
            return reference::Rgb::Zero();
        };
    }
    if (!variant.leaks_highlights) return;
    steps.faces_light = [](const reference::Surface& at, const Vector3& to_light) {
        return !is_normalized(at.material->brdf) || reference::faces_light(at, to_light);
    };
}

}  // namespace rt
