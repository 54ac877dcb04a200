// The mirror and the glass of each hit: their BSDFs with the material's colours, on a surface whose normal may be bent.
#pragma once

#include "src/render/interaction.h"
#include "src/render/materials/glass.h"
#include "src/render/media.h"
#include "src/render/sampler.h"

namespace rt::RT_ISA {

/// One of the two rays that leave a mirror or glass.
struct SpecularLobe {
    FloatVec direction;  ///< Unit.
    FloatVec side;       ///< The shading normal, on the side on which the ray starts.
    Colors weight;       ///< The BSDF times the cosine, over the density.
    Floats density;      ///< Per unit of solid angle. It is 0 unless the glass is rough.
    Ints medium;         ///< Through which the ray travels.
    LaneMask lanes;      ///< Those whose material has the lobe.
};

struct SpecularLobes {
    SpecularLobe mirror, refracted;
};

/// Calls `visit(bsdf, view, lanes)` for the smooth and for the rough ones of `lanes`, which are hits on `glass`. `side`
/// is their shading normal, on the viewer's side.
template <class Visit>
RT_INLINE void visit_glass(const Glass& glass, const SurfaceInteraction& surface, const FloatVec& side, LaneMask lanes,
                           Visit visit) {
    const SmoothGlassBsdf smooth{{}, surface.boundary.ratio, glass.has_fresnel};
    const LaneMask rough = lanes & surface.boundary.is_rough;
    if (rough != lanes) visit(smooth, View{side, surface.to_viewer}, lanes & ~rough);
    if (rough == 0) return;
    const FloatVec normal = visible_normal(side, facing(surface.outward, surface.to_viewer), surface.to_viewer);
    visit(RoughGlassBsdf{smooth, {glass.facet_width}}, View{normal, surface.to_viewer}, rough);
}

/// What glass does with the light from one direction.
struct GlassResponse {
    Colors share;  ///< The BSDF times the cosine.
    Floats density;
};

/// For `lanes`, which are hits on glass. A ray that is folded to the other side of the true surface stands for two
/// directions, and has the sum of their values and of their densities.
RT_OUT_OF_LINE GlassResponse evaluate_glass(const World& world, const SurfaceInteraction& surface,
                                            const FloatVec& to_light, LaneMask lanes) {
    const FloatVec true_side = facing(surface.outward, surface.to_viewer);
    const Floats height = dot(to_light, true_side);
    GlassResponse response{gray(0), 0};
    for_each_distinct(surface.material, lanes, [&](MaterialId id, LaneMask same) {
        const Glass& glass = *world.materials[id].glass;
        const auto add = [&](const auto& bsdf, const View& view, LaneMask own) {
            for (const FloatVec& direction : {to_light, fma(true_side, height * -2, to_light)}) {
                const LaneMask counts = own & (dot(direction, view.normal) * height > 0);
                if (counts == 0) continue;
                const Floats value = select(counts, evaluate(bsdf, view, direction), 0);
                response = {response.share + broadcast(glass.transmission) * value,
                            response.density + select(counts, pdf(bsdf, view, direction), 0)};
            }
        };
        visit_glass(glass, surface, facing(surface.normal, true_side), same, add);
    });
    return response;
}

/// The rays that have arrived at the hits of one part.
struct Arrivals {
    const Ints& medium;
    LaneMask are_mirrored;  ///< Those that are mirror rays.
    int depth;
};

/// Works out both lobes for the hits of one part.
class SpecularSampler {
public:
    RT_INLINE SpecularSampler(const World& world, const SurfaceInteraction& surface, const Arrivals& arrivals,
                              SpecularLobes& lobes)
        : world_(world),
          surface_(surface),
          arrivals_(arrivals),
          mirror_(lobes.mirror),
          refracted_(lobes.refracted),
          true_side_(facing(surface.outward, surface.to_viewer)),
          side_(facing(surface.normal, true_side_)) {}

    /// `draw(use)` gives the random point with which a rough surface scatters one of the two rays.
    template <class Draw>
    RT_INLINE void sample(LaneMask lanes, Draw draw) {
        const Compatibility& compatibility = world_.settings.compatibility;
        const View view{side_, surface_.to_viewer};
        mirror_.direction = RT_ISA::sample(MirrorBsdf{}, view, {0, 0}).reflected.direction;
        mirror_.side = compatibility.mirrors_from_behind ? side_ : surface_.normal;
        mirror_.weight = surface_.colors.mirror;
        mirror_.density = 0;
        mirror_.medium = arrivals_.medium;
        mirror_.lanes = lanes;
        refracted_.lanes = 0;
        for_each_distinct(surface_.material, lanes, [&](MaterialId id, LaneMask same) {
            const Material& material = world_.materials[id];
            if (material.metal) {
                const Floats share = RT_ISA::sample(MirrorBsdf{{}, &*material.metal}, view, {0, 0}).reflected.weight;
                mirror_.weight = mirror_.weight * select(same, share, 1);
            }
            const bool has_facets = material.glass && material.glass->facet_width > 0;
            if (material.glass) add_glass(*material.glass, same, has_facets ? draw(Use::refraction) : UnitSquare{0, 0});
            if (material.roughness == 0 || has_facets) return;
            scatter(mirror_, material.roughness, same, draw(Use::mirror));
            if (material.glass)
                scatter(refracted_, material.roughness, same & ~surface_.boundary.is_seam, draw(Use::refraction));
        });
        if (compatibility.folds_bounces) mirror_.direction = folded(mirror_.direction, true_side_);
        if (refracted_.lanes == 0) return;
        refracted_.side = -side_;
        refracted_.medium = surface_.boundary.far_medium;
        refracted_.density = 0;
        if (compatibility.folds_bounces) refracted_.direction = folded(refracted_.direction, -true_side_);
        if (const LaneMask rough = lanes & surface_.boundary.is_rough; rough != 0) {
            for (SpecularLobe* lobe : {&mirror_, &refracted_})
                lobe->density = evaluate_glass(world_, surface_, lobe->direction, rough).density;
        }
    }

private:
    /// What the glass reflects joins the mirror ray.
    RT_INLINE void add_glass(const Glass& glass, LaneMask lanes, const UnitSquare& random) {
        Colors kt = broadcast(glass.transmission);
        if (surface_.boundary.is_seam != 0) kt = select(surface_.boundary.is_seam, gray(1), kt);
        visit_glass(glass, surface_, side_, lanes, [&](const auto& bsdf, const View& view, LaneMask own) {
            BsdfRays rays = RT_ISA::sample(bsdf, view, random);
            const LaneMask trapped =
                own & ~surface_.boundary.is_rough & arrivals_.are_mirrored & (rays.reflectance >= 1);
            if (trapped != 0) release(glass, trapped, rays);
            if (glass.facet_width > 0) mirror_.direction = select(own, rays.reflected.direction, mirror_.direction);
            mirror_.weight = select(own, fma(kt, rays.reflected.weight, mirror_.weight), mirror_.weight);
            refracted_.direction = select(own, rays.refracted.direction, refracted_.direction);
            refracted_.weight = select(own, kt * rays.refracted.weight, refracted_.weight);
        });
        refracted_.lanes |= lanes;
        mirror_.side = select(lanes, side_, mirror_.side);
        mirror_.medium = select(lanes, surface_.boundary.near_medium, mirror_.medium);
    }

    /// Shading normals can bend a ray into an orbit of total internal reflections that no real ray could enter, and
    /// that it would never leave. Each bounce adds an error about as large as the normal's tilt from the true one. So a
    /// mirror ray that would be totally reflected gets that much leeway for every third bounce behind it. The normal
    /// turns only in the plane of its tilt, so that a light guide, whose normals never lean along its axis, does not
    /// leak. In the last eighth of its depth a ray is about to be lost, and the normal may turn any way.
    /// Whitted's rays in the assignment's glass stay as the assignment has them.
    RT_OUT_OF_LINE void release(const Glass& glass, LaneMask trapped, BsdfRays& rays) const {
        const RenderSettings& settings = world_.settings;
        if (settings.compatibility.simple_glass) return;
        if (!is_body(glass) && settings.integrator.kind != IntegratorKind::path) return;
        const Floats leeway = length(side_ - true_side_) * (static_cast<float>(arrivals_.depth) / 3);
        trapped &= leeway > 0;
        if (trapped == 0) return;
        FloatVec toward = surface_.to_viewer;
        if (arrivals_.depth < settings.depth - settings.depth / 8) {
            const FloatVec axis = normalized_or(cross(side_, true_side_), FloatVec{0, 0, 0});
            toward = toward - axis * dot(axis, toward);
        }
        const FloatVec normal = normalized(fma(toward, leeway, side_));
        const SmoothGlassBsdf smooth{{}, surface_.boundary.ratio, glass.has_fresnel};
        const BsdfRays freed = RT_ISA::sample(smooth, {normal, surface_.to_viewer}, {0, 0});
        rays.reflected.weight = select(trapped, freed.reflected.weight, rays.reflected.weight);
        rays.refracted = {select(trapped, freed.refracted.direction, rays.refracted.direction),
                          select(trapped, freed.refracted.weight, rays.refracted.weight)};
    }

    RT_OUT_OF_LINE static void scatter(SpecularLobe& lobe, float roughness, LaneMask lanes, const UnitSquare& random) {
        const FloatVec across = normalized(any_perpendicular(lobe.direction));
        const FloatVec shift = across * (random.u - 0.5F) + cross(lobe.direction, across) * (random.v - 0.5F);
        lobe.direction = select(lanes, normalized(fma(shift, roughness, lobe.direction)), lobe.direction);
    }

    const World& world_;
    const SurfaceInteraction& surface_;
    const Arrivals& arrivals_;
    SpecularLobe &mirror_, &refracted_;
    FloatVec true_side_, side_;  ///< The true and the shading normal, on the side from which the ray came.
};

}  // namespace rt::RT_ISA
