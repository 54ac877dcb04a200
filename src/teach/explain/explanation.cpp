#include "src/teach/explain/explanation.h"

#include "scd/vocabulary/keywords.h"
#include "src/reference/ray.h"
#include "src/teach/passes/passes.h"

namespace rt {

Explanation explain_pixel(const Graph& graph, const SceneAccel& accel, RenderOptions options, int x, int y) {
    const World& world = accel.world;
    options.crop = {x, y, 1, 1};
    const Bitmap pixel = render_pass(accel, options, {.bitmap = true}).bitmap;
    return {world, Labeler(graph, world.frame),       x,
            y,     trace_pixel(accel, options, x, y), {pixel.channels[0], pixel.channels[1], pixel.channels[2]}};
}

LightVerdict verdict_on(const LightTrace& light, const World& world) {
    if (!(light.cosine > 0)) return LightVerdict::behind;
    if (!(light.falloff > 0)) return LightVerdict::unreached;
    if (!world.settings.shadows) return LightVerdict::untested;
    if (light.blocker == no_shape) return LightVerdict::clear;
    return light.visibility > 0 ? LightVerdict::dimmed : LightVerdict::blocked;
}

Vector3 to_viewer_of(const RayTrace& ray) { return (Vector3::Zero() - ray.direction).normalized(); }

HighlightDirection highlight_direction(const RayTrace& ray, const HitTrace& hit, const LightTrace& light,
                                       const World& world) {
    if (std::holds_alternative<PhongBrdf>(world.materials[hit.material].brdf)) {
        const Vector3 mirrored = reference::reflect(light.to_light, hit.normal);
        return {false, mirrored, mirrored.dot(to_viewer_of(ray))};
    }
    const Vector3 halfway = (light.to_light + to_viewer_of(ray)).normalized();
    return {true, halfway, hit.normal.dot(halfway)};
}

std::string_view name_of(RayTrace::Kind kind) {
    return keywords::spelled("camera", "mirror", "refracted", "diffuse", "glossy")[static_cast<std::size_t>(kind)];
}

Color contribution_of(const RayTrace& ray) {
    if (!ray.hit) return ray.weight * ray.background;
    Color sum = ray.hit->ambient + ray.hit->emission;
    for (const LightTrace& light : ray.hit->lights) sum += light.diffuse + light.specular;
    return ray.weight * sum;
}

}  // namespace rt
