// The GGX facets of Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007), with Schlick's
// approximation of Fresnel's equations.
#pragma once

#include "src/render/materials/brdf.h"

namespace rt::RT_ISA {

/// D. The sine comes from a cross product, since 1 - cos^2 would cancel at a smooth surface's peak.
RT_INLINE Floats facet_density(const GgxBrdf& ggx, const FloatVec& normal, const FloatVec& halfway) {
    const Floats cosine = dot(normal, halfway);
    const FloatVec sine = cross(normal, halfway);
    const Floats spread = fma(cosine * cosine, ggx.alpha, dot(sine, sine) * (1 / ggx.alpha));
    return select(cosine > 0, inverse_pi / (spread * spread), 0);
}

/// G1 / (2 cos), for a direction at that cosine to the normal.
RT_INLINE Floats unmasked_over_cosine(const GgxBrdf& ggx, const Floats& cosine) {
    const float squared = ggx.alpha * ggx.alpha;
    return 1 / (cosine + sqrt(fma(cosine * cosine, 1 - squared, squared)));
}

RT_OUT_OF_LINE Response evaluate(const GgxBrdf& ggx, const View& view, const FloatVec& to_light,
                                 const Floats& n_dot_l) {
    const FloatVec halfway = halfway_between(view, to_light);
    const Floats n_dot_v = dot(view.normal, view.to_viewer);
    const Floats unmasked = unmasked_over_cosine(ggx, n_dot_l) * unmasked_over_cosine(ggx, n_dot_v);
    const Floats lobe = select(n_dot_v > 0, facet_density(ggx, view.normal, halfway) * unmasked * n_dot_l, 0);
    const Floats grazing = power(1 - dot(to_light, halfway), 5);
    return {n_dot_l * inverse_pi, lobe * (1 - grazing), lobe * grazing};
}

/// A facet by its share of what the viewer sees. Stretched by 1 / alpha the facets form a hemisphere, which mirrors the
/// view evenly over a cap: Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
RT_INLINE FloatVec visible_facet(const GgxBrdf& ggx, const View& view, const UnitSquare& random) {
    const auto stretched = [&](const FloatVec& v) {
        return normalized(fma(view.normal, dot(view.normal, v) * (1 - ggx.alpha), v * ggx.alpha));
    };
    const FloatVec to_viewer = stretched(view.to_viewer);
    const Floats cosine = 1 - random.u * (1 + dot(view.normal, to_viewer));
    return stretched(around(view.normal, cosine, sine_of(cosine), random.v) + to_viewer);
}

RT_OUT_OF_LINE FloatVec sample(const GgxBrdf& ggx, const View& view, const UnitSquare& random) {
    return reflect(view.to_viewer, visible_facet(ggx, view, random));
}

RT_OUT_OF_LINE Floats pdf(const GgxBrdf& ggx, const View& view, const FloatVec& to_light) {
    return facet_density(ggx, view.normal, halfway_between(view, to_light)) *
           unmasked_over_cosine(ggx, dot(view.normal, view.to_viewer)) * 0.5F;
}

}  // namespace rt::RT_ISA
