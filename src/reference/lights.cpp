// Chapter 6: lights and shadows. Where a function takes a `light`, it is a point, spot or directional light.
#include <algorithm>
#include <cmath>

#include "src/reference/steps.h"

namespace rt::reference {

/// The sum of the ambient lights.
Rgb ambient_light(const World& world) {
    Rgb sum = Rgb::Zero();
    for (const Light& light : world.lights) {
        if (light.kind() == LightKind::ambient) sum += rgb(light.color);
    }
    return sum;
}

/// L, the unit vector from `point` towards the light.
Vector3 to_light(const Light& light, const Vector3& point) {
    if (const PointLight* bulb = light.point()) return (bulb->position - point).normalized();
    return -*light.axis();
}

/// The share of the light's colour that arrives at `point`, if nothing is in the way.
double falloff(const Light& light, const Vector3& point) {
    const PointLight* bulb = light.point();
    if (!bulb) return 1;
    const double distance = (point - bulb->position).norm();
    double share = std::pow(distance + bulb->dead_distance, -bulb->falloff_exponent);
    if (const auto& terms = bulb->attenuation) {
        share = 1 / ((*terms)[0] + (*terms)[1] * distance + (*terms)[2] * distance * distance);
    }
    if (const auto* spot = std::get_if<SpotLight>(&light.emitter)) {
        const double cosine = spot->axis.dot(point - spot->position) / distance;
        share *= std::pow(std::max(0.0, cosine), spot->angular_exponent);
    }
    return share;
}

/// The ray from a surface to the light. It ends there, since what lies beyond a light casts no shadow.
/// A light's `shadow_start` is 0 and its `shadow_reach` is 1, unless a mistake has changed them.
Ray shadow_ray(const Tracer& tracer, const Light& light, const Surface& at) {
    Ray ray = ray_from(tracer, at, at.normal.normalized(), to_light(light, at.point));
    const double distance = light.point() ? (light.point()->position - ray.origin).norm() : infinity;
    ray.t_min = light.shadow_start;
    ray.t_max = light.shadow_reach > 0 ? light.shadow_reach * distance * (1 - 1e-7) : 0;
    return ray;
}

/// The share of light that gets along a shadow ray. An opaque surface stops it, and each surface of glass dims it.
Rgb visibility(const Tracer& tracer, const Ray& ray) {
    Rgb share = Rgb::Ones();
    if (!tracer.world.settings.shadows) return share;
    Ray searched = ray;
    for_each_hit(tracer, searched, [&](const Hit& hit) {
        const std::optional<Glass>& glass = tracer.scene.material_at(hit).glass;
        share *= glass ? rgb(glass->shadow_transmission) : Rgb::Zero();
        if (share.isZero(0)) searched.t_max = -infinity;  // No other hit can matter now.
    });
    return share;
}

}  // namespace rt::reference
