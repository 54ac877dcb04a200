// What a mirror or glass offers, and the mirror. These are the BSDFs that a ray of Whitted's tracer follows too.
//
//   sample(bsdf, view, random)      its reflected and its refracted ray. Whitted follows both, and a path picks one
//   evaluate(bsdf, view, to_light)  the BSDF times |N.L|, for a direction on either side of the surface
//   pdf(bsdf, view, to_light)       the density of that direction, if `reflectance` picks between the two rays
//
// The view's normal is on the viewer's side. The material's colours multiply all of it.
#pragma once

#include "src/render/materials/brdf.h"
#include "src/render/materials/fresnel.h"

namespace rt::RT_ISA {

struct BsdfRay {
    FloatVec direction;  ///< Unit.
    Floats weight;       ///< The share of what the ray sees that reaches the viewer.
};

struct BsdfRays {
    BsdfRay reflected, refracted;
    Floats reflectance;  ///< Of the surface, or of the facet that was hit.
};

/// A smooth surface sends all light into single directions. No other way of choosing a direction ever finds those.
struct SmoothBsdf {};

RT_INLINE Floats evaluate(const SmoothBsdf&, const View&, const FloatVec& /*to_light*/) { return 0; }
RT_INLINE Floats pdf(const SmoothBsdf&, const View&, const FloatVec& /*to_light*/) { return 0; }

struct MirrorBsdf : SmoothBsdf {
    const ComplexIndex* metal = nullptr;  ///< Without one, it reflects everything.
};

RT_INLINE BsdfRays sample(const MirrorBsdf& mirror, const View& view, const UnitSquare& /*random*/) {
    const Floats share = mirror.metal ? conductor_reflectance(*mirror.metal, abs(dot(view.normal, view.to_viewer))) : 1;
    return {{reflect(view.to_viewer, view.normal), share}, {-view.to_viewer, 0}, 1};
}

}  // namespace rt::RT_ISA
