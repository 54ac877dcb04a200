// Chapter 10: physical materials. A BRDF says how much of the light from one direction leaves in another. A path picks
// its next direction at random, best where the BRDF is large, and must know the density with which it did so.
#include <algorithm>
#include <cmath>

#include "src/reference/steps.h"

namespace rt::reference {
namespace {

/// A unit vector whose angle to the unit `axis` has that `cosine`. `turn` runs from 0 to 1 around the axis.
Vector3 around(const Vector3& axis, double cosine, double turn) {
    const Vector3 x = axis.unitOrthogonal(), y = axis.cross(x);
    const double sine = std::sqrt(std::max(0.0, 1 - cosine * cosine));
    return cosine * axis + sine * (std::cos(2 * pi * turn) * x + std::sin(2 * pi * turn) * y);
}

/// (R.V)^exponent.
double phong_lobe(const Surface& at, const Vector3& to_light, double exponent) {
    const double cosine = reflect(at.to_viewer, at.normal).dot(to_light);
    return cosine > 0 ? std::pow(cosine, exponent) : 0;
}

// GGX takes a surface to be made of tiny mirrors, whose normals spread by about `alpha`: Walter et al., "Microfacet
// Models for Refraction through Rough Surfaces" (2007). Each `cosine` is that of an angle to the surface's normal.

/// D, the density of the facets that face one way.
double ggx_distribution(double alpha, double cosine) {
    const double spread = 1 + (alpha * alpha - 1) * cosine * cosine;
    return cosine > 0 ? alpha * alpha / (pi * spread * spread) : 0;
}

/// G1, the share of the facets that others do not hide from one direction.
double ggx_masking(double alpha, double cosine) {
    return 2 / (1 + std::sqrt(1 + alpha * alpha * (1 / (cosine * cosine) - 1)));
}

/// F D G / (4 N.L N.V), with Schlick's approximation of Fresnel's equations for F.
Rgb ggx_brdf(const Surface& at, const Vector3& to_light, double alpha) {
    const double n_dot_l = at.normal.dot(to_light), n_dot_v = at.normal.dot(at.to_viewer);
    if (n_dot_l <= 0 || n_dot_v <= 0) return Rgb::Zero();
    const Vector3 halfway = (to_light + at.to_viewer).normalized();
    const Rgb head_on = rgb(at.material->specular);
    const Rgb fresnel = head_on + (1 - head_on) * std::pow(1 - to_light.dot(halfway), 5);
    const double masking = ggx_masking(alpha, n_dot_l) * ggx_masking(alpha, n_dot_v);
    return fresnel * ggx_distribution(alpha, at.normal.dot(halfway)) * masking / (4 * n_dot_l * n_dot_v);
}

/// The probability that a bounce samples the specular lobe, and not the diffuse one.
double specular_chance(const Tracer& tracer, const Material& material) {
    if (tracer.world.settings.integrator.bounces != BounceSampling::brdf || !is_normalized(material.brdf)) return 0;
    const double specular = rgb(material.specular).abs().sum(), matte = rgb(material.diffuse).abs().sum();
    const double chance = specular > 0 ? specular / (specular + matte) : 0;
    // Facets reflect at a grazing angle, however dark they are.
    return has_facets(material.brdf) ? std::max(chance, 0.25) : chance;
}

}  // namespace

/// A matte surface sends albedo / pi in every direction, which adds up to its albedo over the hemisphere. The
/// assignment's highlight does not conserve energy, so only a normalised material has a specular part here.
BrdfValue brdf(const Surface& at, const Vector3& to_light) {
    const Material& material = *at.material;
    BrdfValue value{.diffuse = rgb(material.diffuse) / pi, .specular = Rgb::Zero()};
    if (!is_normalized(material.brdf)) return value;
    if (const auto* phong = std::get_if<PhongBrdf>(&material.brdf)) {
        const double normalisation = (phong->exponent + 2) / (2 * pi);
        value.specular = rgb(material.specular) * normalisation * phong_lobe(at, to_light, phong->exponent);
    }
    if (const auto* ggx = std::get_if<GgxBrdf>(&material.brdf)) value.specular = ggx_brdf(at, to_light, ggx->alpha);
    return value;
}

/// A random direction, by the method that the scene asks for. One from a specular lobe may point into the surface.
Vector3 sample_brdf(Tracer& tracer, const Surface& at) {
    const Vector2 random = tracer.random.point();
    const double u = 1 - random.x(), turn = random.y();
    if (tracer.world.settings.integrator.bounces == BounceSampling::uniform) return around(at.normal, u, turn);

    if (tracer.random.number() < specular_chance(tracer, *at.material)) {
        if (const auto* phong = std::get_if<PhongBrdf>(&at.material->brdf)) {
            return around(reflect(at.to_viewer, at.normal), std::pow(u, 1.0 / (phong->exponent + 1)), turn);
        }
        if (const auto* ggx = std::get_if<GgxBrdf>(&at.material->brdf)) {
            const double alpha = ggx->alpha;
            const Vector3 facet = around(at.normal, std::sqrt(u / (u + alpha * alpha * (1 - u))), turn);
            return reflect(at.to_viewer, facet);
        }
    }
    return around(at.normal, std::sqrt(u), turn);
}

/// The density per steradian with which `sample_brdf` gives `direction`. Either lobe could have given it, so this is
/// the density of their mixture.
double brdf_density(const Tracer& tracer, const Surface& at, const Vector3& direction) {
    if (tracer.world.settings.integrator.bounces == BounceSampling::uniform) return 1 / (2 * pi);
    double specular = 0;
    if (const auto* phong = std::get_if<PhongBrdf>(&at.material->brdf)) {
        specular = (phong->exponent + 1) / (2 * pi) * phong_lobe(at, direction, phong->exponent);
    }
    if (const auto* ggx = std::get_if<GgxBrdf>(&at.material->brdf)) {
        const Vector3 halfway = (direction + at.to_viewer).normalized();
        const double cosine = at.normal.dot(halfway);
        specular = ggx_distribution(ggx->alpha, cosine) * cosine / (4 * halfway.dot(direction));
    }
    return std::lerp(at.normal.dot(direction) / pi, specular, specular_chance(tracer, *at.material));
}

/// The assignment's materials may reflect more than they receive, which would flood a room. This scales them down.
double energy_scale(const Material& material) {
    if (is_normalized(material.brdf)) return 1;
    const Rgb through = material.glass ? rgb(material.glass->transmission) : Rgb::Zero();
    return 1 / std::max(1.0, (rgb(material.diffuse) + rgb(material.mirror) + through).abs().maxCoeff());
}

}  // namespace rt::reference
