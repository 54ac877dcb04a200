// Chapter 7: Phong's model, "Illumination for Computer Generated Pictures" (1975). A surface's colour is
//
//     ka C ambient + the sum over lights of  visibility * intensity * (kd C (N.L) + ks S (R.V)^ksp)
//
// A material holds the products ka C, kd C and ks S as its `ambient`, `diffuse` and `specular`.
#include <algorithm>
#include <cmath>

#include "src/reference/steps.h"

namespace rt::reference {

/// Ambient light stands in for all that has bounced around the scene. It has no direction, and no shadow hides it.
Rgb ambient(const Tracer& tracer, const Surface& at) { return rgb(at.material->ambient) * ambient_light(tracer.world); }

/// A light behind the surface adds nothing, not even a highlight.
bool faces_light(const Surface& at, const Vector3& to_light) { return at.normal.dot(to_light) > 0; }

/// Lambert's law: light that arrives at a slant is spread over more of the surface.
Rgb diffuse(const Surface& at, const Vector3& to_light) {
    return rgb(at.material->diffuse) * std::max(0.0, at.normal.dot(to_light));
}

/// Phong's highlight is brightest where R, the mirror image of L, points at the viewer. Blinn's is brightest where H,
/// which lies halfway between L and V, is the normal.
Rgb highlight(const Surface& at, const Vector3& to_light) {
    const Material& material = *at.material;
    if (const auto* blinn = std::get_if<BlinnBrdf>(&material.brdf)) {
        const Vector3 halfway = (to_light + at.to_viewer).normalized();
        return rgb(material.specular) * std::pow(std::max(0.0, at.normal.dot(halfway)), blinn->exponent);
    }
    const auto* phong = std::get_if<PhongBrdf>(&material.brdf);
    if (!phong) return Rgb::Zero();
    const Vector3 mirrored = reflect(to_light, at.normal);
    return rgb(material.specular) * std::pow(std::max(0.0, mirrored.dot(at.to_viewer)), phong->exponent);
}

/// The share of the light from one direction that the surface sends to its viewer. Chapter 10 has the materials that
/// are normalised.
Rgb reflected(const Tracer& tracer, const Surface& at, const Vector3& to_light) {
    if (is_normalized(at.material->brdf)) return tracer.steps.brdf(at, to_light).sum() * at.normal.dot(to_light);
    return tracer.steps.diffuse(at, to_light) + tracer.steps.highlight(at, to_light);
}

/// What one light adds to the colour of a surface.
Rgb lit_by(const Tracer& tracer, const Light& light, const Surface& at) {
    const Steps& steps = tracer.steps;
    const Vector3 to_light = steps.to_light(light, at.point);
    if (!steps.faces_light(at, to_light)) return Rgb::Zero();
    const Rgb visible = steps.visibility(tracer, steps.shadow_ray(tracer, light, at));
    if (visible.isZero(0)) return Rgb::Zero();
    const Rgb intensity = rgb(light.color) * steps.falloff(light, at.point);
    return visible * intensity * reflected(tracer, at, to_light);
}

/// The sum over the point, spot and directional lights.
Rgb direct_light(const Tracer& tracer, const Surface& at) {
    Rgb sum = Rgb::Zero();
    for (const Light& light : tracer.world.lights) {
        if (light.point() || light.axis()) sum += tracer.steps.lit_by(tracer, light, at);
    }
    return sum;
}

}  // namespace rt::reference
