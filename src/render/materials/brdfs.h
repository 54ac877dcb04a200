// A material at each hit, and the list of BRDFs.
#pragma once

#include "src/render/materials/blinn.h"
#include "src/render/materials/ggx.h"
#include "src/render/materials/lambert.h"
#include "src/render/materials/phong.h"
#include "src/render/materials/torrance_sparrow.h"

namespace rt::RT_ISA {

/// A material's colours at each hit, after its textures.
struct SurfaceColors {
    Colors ambient, diffuse, specular, mirror;
};

RT_INLINE Colors tinted(const Reflectance& term, const Colors& tint) {
    return broadcast(term.fixed) + broadcast(term.tinted) * tint;
}

RT_INLINE SurfaceColors colors_of(const Material& material, const Colors& tint) {
    return {tinted(material.ambient, tint), tinted(material.diffuse, tint), tinted(material.specular, tint),
            tinted(material.mirror, tint)};
}

/// What a surface sends to the viewer of one light.
struct ReflectedLight {
    Colors diffuse, specular;
};

/// The part of `intensity` that a surface with these `colors` reflects.
RT_INLINE ReflectedLight reflected(const Response& response, const SurfaceColors& colors, const Colors& intensity) {
    ReflectedLight terms{intensity * colors.diffuse * response.diffuse,
                         intensity * colors.specular * response.specular};
    const LaneMask has_untinted = response.untinted > 0;
    if (has_untinted != 0)
        terms.specular = select(has_untinted, fma(intensity, response.untinted, terms.specular), terms.specular);
    return terms;
}

/// The part of `intensity` from `to_light` that is reflected, for `lanes`, in all of which N.L must be positive.
RT_INLINE ReflectedLight evaluate(const World& world, const Ints& materials, const SurfaceColors& colors,
                                  const View& view, const FloatVec& to_light, const Floats& n_dot_l,
                                  const Colors& intensity, LaneMask lanes) {
    Response response{0, 0};
    for_each_distinct(materials, lanes, [&](MaterialId id, LaneMask same) {
        const Brdf& brdf = world.materials[id].brdf;
        const Response own =
            visit_kind(brdf, [&](const auto& kind) { return evaluate(kind, view, to_light, n_dot_l); });
        response = same == lanes ? own
                                 : Response{select(same, own.diffuse, response.diffuse),
                                            select(same, own.specular, response.specular),
                                            select(same, own.untinted, response.untinted)};
    });
    return reflected(response, colors, intensity);
}

}  // namespace rt::RT_ISA
