// Chapter 8: recursion. Whitted, "An Improved Illumination Model for Shaded Display" (1980).
// A mirror shows what one more ray sees, and glass what another sees.
#include <cmath>

#include "src/reference/steps.h"

namespace rt::reference {
namespace {

/// The unit shading normal, on the side from which the ray came.
Vector3 near_side(const Surface& at) { return facing(at.normal.normalized(), facing(at.outward, -at.ray.direction)); }

/// A smooth mesh's normal can send a ray to the wrong side of its flat triangle. Such a ray is mirrored back.
Ray bounce_from(const Tracer& tracer, const Surface& at, const Vector3& side, Vector3 direction) {
    const Vector3 up = facing(at.outward, side);
    if (tracer.world.settings.compatibility.folds_bounces && direction.dot(up) < 0) direction = -reflect(direction, up);
    return ray_from(tracer, at, side, direction);
}

/// Whether the ray is on its way into the glass. The glass of a hollow lies outside it.
bool enters_glass(const Tracer& tracer, const Surface& at) {
    return (at.ray.direction.dot(at.outward) < 0) != tracer.world.shapes[at.shape->id].is_hollow;
}

/// The index of the glass over that of what lies outside it. That is air, unless other glass lies against this face.
double relative_index(const Tracer& tracer, const Surface& at) {
    const double index = at.material->glass.value_or(Glass{}).refraction_index;
    if (tracer.world.settings.compatibility.simple_glass) return index;
    const double reach = 1e-9 * (1 + at.point.cwiseAbs().maxCoeff());
    const Ray across{.origin = at.point, .direction = at.outward, .t_min = -reach, .t_max = reach};
    double outer_index = 1;
    for_each_hit(tracer, across, [&](const Hit& hit) {
        const std::optional<Glass>& glass = tracer.scene.material_at(hit).glass;
        const Surface other{.ray = at.ray, .shape = hit.shape, .outward = world_normal(*hit.shape, hit.normal)};
        const bool is_parallel = std::abs(other.outward.dot(at.outward)) > 0.999;
        if (glass && is_parallel && enters_glass(tracer, other) != enters_glass(tracer, at))
            outer_index = glass->refraction_index;
    });
    return index / outer_index;
}

}  // namespace

/// Whether a material has a mirror or glass.
bool is_specular(const Material& material) { return material.glass || !rgb(material.mirror).isZero(0); }

Ray mirror_ray(const Tracer& tracer, const Surface& at) {
    const Vector3 normal = near_side(at);
    return bounce_from(tracer, at, normal, reflect(-at.ray.direction.normalized(), normal));
}

/// Snell's law: the part of the direction that runs along the surface is scaled by the ratio of the two indices.
/// If that part would be longer than 1, there is no such ray, which is total internal reflection.
std::optional<Ray> refracted_ray(const Tracer& tracer, const Surface& at) {
    const Vector3 direction = at.ray.direction.normalized(), onward = -near_side(at);
    const double index = relative_index(tracer, at);
    const bool enters = enters_glass(tracer, at);
    const Vector3 along_surface = (direction - direction.dot(onward) * onward) * (enters ? 1 / index : index);
    if (along_surface.squaredNorm() > 1) return std::nullopt;
    Ray ray = bounce_from(tracer, at, onward, along_surface + std::sqrt(1 - along_surface.squaredNorm()) * onward);
    // A ray in air can get behind an open surface without entering it, and is still in air when it leaves.
    if (enters || ray.index != 1) ray.index *= enters ? index : 1 / index;
    if (std::abs(ray.index - 1) < 1e-9) ray.index = 1;
    return ray;
}

/// The mirror ray and the refracted ray. The share of either may be zero.
std::array<SpecularRay, 2> specular_rays(const Tracer& tracer, const Surface& at) {
    Ray mirrored = tracer.steps.mirror_ray(tracer, at);
    const Rgb mirror = rgb(at.material->mirror);
    const std::optional<Glass>& glass = at.material->glass;
    if (!glass) return {{{mirrored, mirror}, {mirrored, Rgb::Zero()}}};
    if (mirrored.index == 1 && !enters_glass(tracer, at)) mirrored.index = glass->refraction_index;
    const Ray refracted = tracer.steps.refracted_ray(tracer, at).value_or(mirrored);
    return {{{mirrored, mirror}, {refracted, rgb(glass->transmission)}}};
}

/// What a surface shows of the rest of the scene. Glass doubles the rays at each hit, so those that are too faint to
/// change a pixel are left out.
Rgb bounce(Tracer& tracer, const Surface& at) {
    constexpr double faintest = 1.0 / 4096;
    Rgb sum = Rgb::Zero();
    if (!is_specular(*at.material)) return sum;
    for (auto [ray, share] : specular_rays(tracer, at)) {
        ray.weight = at.ray.weight * share.abs().maxCoeff();
        if (ray.weight > faintest) sum += share * trace_whitted(tracer, ray);
    }
    return sum;
}

/// The colour that `ray` sees.
Rgb trace_whitted(Tracer& tracer, const Ray& ray) {
    const Steps& steps = tracer.steps;
    const RenderSettings& settings = tracer.world.settings;
    const std::optional<Hit> hit = steps.nearest_hit(tracer, ray);
    if (!hit) {
        const bool sees_background = ray.depth == 0 || settings.compatibility.bounces_see_background;
        return sees_background ? rgb(settings.background) : Rgb::Zero();
    }

    const Surface at = surface_at(tracer, ray, *hit);
    constexpr double no_density = 0;  // No BRDF chose this ray at random.
    Rgb color = steps.emitted(tracer, at, no_density) + steps.ambient(tracer, at) + steps.direct_light(tracer, at);
    if (settings.integrator.kind != IntegratorKind::whitted) color += direct_lamp_light(tracer, at);
    if (ray.depth < settings.depth) color += steps.bounce(tracer, at);
    return color;
}

}  // namespace rt::reference
