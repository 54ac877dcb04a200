// Smooth and rough glass. mirror.h says what they offer.
//
// Neither scales radiance by the ratio of the indices. That factor depends only on the media at the two ends of a path,
// so `radiance_scale` applies it once, where the path finds light.
#pragma once

#include "src/render/materials/ggx.h"
#include "src/render/materials/mirror.h"

namespace rt::RT_ISA {

struct SmoothGlassBsdf : SmoothBsdf {
    Floats ratio;      ///< The index of refraction on the viewer's side, over the index on the other side.
    bool has_fresnel;  ///< If not, it reflects only what cannot be refracted.
};

/// The cosine of the refracted ray by Snell's law, and the share that is reflected in its place.
struct Refraction {
    Floats cosine, reflectance;
};

RT_INLINE Refraction refraction_at(const SmoothGlassBsdf& glass, const Floats& cos_before) {
    const Floats cos_after_squared = 1 - glass.ratio * glass.ratio * (1 - cos_before * cos_before);
    const Floats cos_after = sqrt(max(cos_after_squared, 0));
    const Floats fresnel = glass.has_fresnel ? dielectric_reflectance(glass.ratio, cos_before, cos_after) : 0;
    return {cos_after, select(cos_after_squared > 0, fresnel, 1)};
}

RT_INLINE BsdfRays sample(const SmoothGlassBsdf& glass, const View& view, const UnitSquare& /*random*/) {
    const Floats cosine = dot(view.normal, view.to_viewer);
    const auto [cos_after, reflectance] = refraction_at(glass, abs(cosine));
    return {{reflect(view.to_viewer, view.normal), reflectance},
            {fma(view.normal, glass.ratio * cosine - cos_after, view.to_viewer * -glass.ratio), 1 - reflectance},
            reflectance};
}

/// Facets that are each smooth glass: Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
/// Light that meets a second facet is lost. The ratio of the indices is not 1, and the viewer is above the surface.
struct RoughGlassBsdf {
    SmoothGlassBsdf glass;
    GgxBrdf facets;
};

/// G1: the share of the facets that others do not hide from a direction at that `cosine` to the normal. It is 0 for a
/// negative one.
RT_INLINE Floats unmasked_share(const GgxBrdf& facets, const Floats& cosine) {
    return select(cosine > 0, 2 * cosine * unmasked_over_cosine(facets, cosine), 0);
}

RT_OUT_OF_LINE BsdfRays sample(const RoughGlassBsdf& rough, const View& view, const UnitSquare& random) {
    const FloatVec facet = visible_facet(rough.facets, view, random);
    BsdfRays rays = sample(rough.glass, {facet, view.to_viewer}, random);
    BsdfRay &reflected = rays.reflected, &refracted = rays.refracted;
    reflected.weight = reflected.weight * unmasked_share(rough.facets, dot(view.normal, reflected.direction));
    refracted.weight = refracted.weight * unmasked_share(rough.facets, -dot(view.normal, refracted.direction));
    return rays;
}

RT_OUT_OF_LINE Floats pdf(const RoughGlassBsdf& rough, const View& view, const FloatVec& to_light) {
    // Just one facet sends the view to the light. Its normal lies along their sum, each times its index.
    const LaneMask is_reflected = dot(view.normal, to_light) > 0;
    const FloatVec sum = fma(view.to_viewer, select(is_reflected, 1, rough.glass.ratio), to_light);
    const FloatVec facet = facing(normalized_or(sum, view.normal), view.normal);
    const Floats cos_viewer = dot(facet, view.to_viewer), cos_light = dot(facet, to_light);
    const LaneMask is_possible = (cos_viewer > 0) & (is_reflected | (cos_light < 0));

    const Floats of_facet = facet_density(rough.facets, view.normal, facet) * 2 * cos_viewer *
                            unmasked_over_cosine(rough.facets, dot(view.normal, view.to_viewer));
    const Floats reflectance = refraction_at(rough.glass, cos_viewer).reflectance;
    // The solid angle of facets that sends light into a unit of solid angle: Walter's equations 14 and 17.
    const Floats spread = abs(cos_light) / max(dot(sum, sum), 1e-12F);
    return select(is_possible, of_facet * select(is_reflected, reflectance, 1 - reflectance) * spread, 0);
}

/// The density has every factor of the BSDF but the masking of the light.
RT_INLINE Floats evaluate(const RoughGlassBsdf& rough, const View& view, const FloatVec& to_light) {
    return pdf(rough, view, to_light) * unmasked_share(rough.facets, abs(dot(view.normal, to_light)));
}

}  // namespace rt::RT_ISA
