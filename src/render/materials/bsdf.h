// All that a surface does with the light of a path: its matte part, its highlight, its mirror and its glass.
#pragma once

#include "src/render/materials/specular.h"

namespace rt::RT_ISA {

/// For one direction.
struct Scattered {
    ReflectedLight share;  ///< The BSDF times the cosine.
    Floats density;        ///< With which `sample` gives it, per unit of solid angle.
};

struct Bounce {
    FloatVec direction;  ///< Unit.
    Colors weight;       ///< The BSDF times the cosine, over the density.
    Floats density;      ///< 0 for a ray of a mirror or smooth glass, which no other technique can find.
    LaneMask lanes;      ///< Those that have one.
    LaneMask is_glossy, is_mirrored, is_refracted;
};

/// The BSDFs of the hits of one part.
///
/// A shading normal tilts some directions under the true surface, where they would leave a dark rim. Those are folded
/// back above it, so a direction may stand for two, and has the sum of their values and of their densities.
class Bsdf {
public:
    /// Turns the normals of `surface` towards the viewer. The other arguments are those of `SpecularSampler`.
    template <class Draw>
    RT_OUT_OF_LINE void prepare(const World& world, SurfaceInteraction& surface, const Arrivals& arrivals,
                                LaneMask lanes, Draw draw) {
        world_ = &world;
        surface_ = &surface;
        face_viewer(surface);
        LaneMask is_normal = 0, is_faceted = 0;
        has_mirror_ = 0;
        for_each_distinct(surface.material, lanes, [&](MaterialId id, LaneMask same) {
            const Material& material = world.materials[id];
            if (material.glass) has_mirror_ |= same;
            if (!is_normalized(material.brdf)) return;
            is_normal |= same;
            if (has_facets(material.brdf)) is_faceted |= same;
        });
        has_mirror_ |= lanes & (largest_magnitude(surface.colors.mirror) > 0);
        diffuse_ = select(surface.is_unlit, gray(0), surface.colors.diffuse);
        if (has_mirror_ != 0) SpecularSampler(world, surface, arrivals, specular).sample(has_mirror_, draw);
        conserve_energy(lanes & ~is_normal);

        // Facets reflect at a grazing angle whatever their colour.
        const Floats matte = strength_of(diffuse_);
        const Floats highlight = select(is_normal & ~surface.is_unlit, strength_of(surface.colors.specular), 0);
        const Floats glossy = select(is_faceted & ~surface.is_unlit, max(highlight, max(matte / 3, 0.01F)), highlight);
        const Floats total = matte + glossy;
        has_lobe_ = lanes & (glossy > 0);
        spreads = lanes & (total > 0);
        glossy_chance_ = select(has_lobe_, glossy / total, 0);
        spread_chance_ = 1;
        if (has_mirror_ == 0) return;
        const Floats mirrored = strength_of(specular.mirror.weight);
        const Floats refracted = strength_of(specular.refracted.weight);
        spread_chance_ = select(has_mirror_, total / (total + mirrored + refracted), 1);
        mirror_chance_ = mirrored / (mirrored + refracted);
    }

    /// From now on, `sample` and the densities are those of the matte part and the highlight alone.
    RT_INLINE void leave_out_specular() {
        has_mirror_ = 0;
        spread_chance_ = 1;
    }

    /// `evaluate` and `pdf` in one, for the `lanes`, which must be among those that spread light. It leaves out rough
    /// glass, which has `evaluate_glass` and a weight of its own against a light's samples.
    RT_OUT_OF_LINE Scattered evaluate(const FloatVec& to_light, LaneMask lanes) const {
        const Floats height = dot(to_light, true_side);
        lanes &= height > 0;
        Scattered sum = evaluate_unfolded(to_light, lanes);
        if ((lanes & is_tilted_) == 0) return sum;
        const FloatVec under = fma(true_side, height * -2, to_light);
        lanes &= is_tilted_ & (dot(under, surface_->normal) > 0);
        if (lanes == 0) return sum;
        const Scattered other = evaluate_unfolded(under, lanes);
        return {{sum.share.diffuse + other.share.diffuse, sum.share.specular + other.share.specular},
                sum.density + other.density};
    }

    RT_OUT_OF_LINE Bounce sample(const UnitSquare& random) const {
        const LaneMask is_spread = spreads & (random.u < spread_chance_);
        Bounce bounce{true_side, gray(0), 0, 0, 0, 0, 0};
        if (is_spread != 0) {
            const Floats u = has_mirror_ == 0 ? random.u : rescaled(random.u, 0, spread_chance_);
            const FloatVec direction = sample_unfolded({u, random.v}, is_spread, bounce.is_glossy);
            bounce.lanes = is_spread & (dot(direction, surface_->normal) > 0);
            bounce.direction = folded(direction, true_side);
            const Scattered scattered = evaluate(bounce.direction, bounce.lanes);
            bounce.lanes &= scattered.density > 0;
            bounce.density = scattered.density;
            bounce.weight = (scattered.share.diffuse + scattered.share.specular) * (1 / scattered.density);
        }
        const LaneMask is_specular = has_mirror_ & ~is_spread;
        if (is_specular == 0) return bounce;
        const LaneMask is_mirrored = rescaled(random.u, spread_chance_, 1) < mirror_chance_;
        const auto take = [&](const SpecularLobe& lobe, LaneMask lanes, const Floats& chance) {
            lanes &= lobe.lanes & (chance > 0);
            bounce.direction = select(lanes, lobe.direction, bounce.direction);
            bounce.weight = select(lanes, lobe.weight * (1 / (chance * (1 - spread_chance_))), bounce.weight);
            bounce.density = select(lanes, lobe.density, bounce.density);
            bounce.lanes |= lanes;
            return lanes;
        };
        bounce.is_mirrored = take(specular.mirror, is_specular & is_mirrored, mirror_chance_);
        bounce.is_refracted = take(specular.refracted, is_specular & ~is_mirrored, 1 - mirror_chance_);
        return bounce;
    }

    FloatVec true_side;      ///< The true surface's normal, on the viewer's side.
    LaneMask spreads;        ///< The lanes that have more than a mirror and glass.
    SpecularLobes specular;  ///< Set for the lanes that have either.

private:
    RT_INLINE static Floats strength_of(const Colors& color) { return abs(color.x) + abs(color.y) + abs(color.z); }

    /// What is left of a random number that fell between `low` and `high`.
    RT_INLINE static Floats rescaled(const Floats& random, const Floats& low, const Floats& high) {
        return clamp((random - low) / (high - low), 0, 1 - 0x1p-24F);
    }

    RT_INLINE void face_viewer(SurfaceInteraction& surface) {
        true_side = facing(surface.outward, surface.to_viewer);
        surface.normal = facing(surface.normal, true_side);
        is_tilted_ = largest_magnitude(surface.normal - true_side) > 0;
        if (is_tilted_ != 0) surface.normal = visible_normal(surface.normal, true_side, surface.to_viewer);
    }

    /// The assignment's materials may reflect more than they receive, which bounce after bounce would flood a room.
    RT_INLINE void conserve_energy(LaneMask lanes) {
        Colors sum = diffuse_;
        if (has_mirror_ != 0) {
            specular.mirror.weight = select(has_mirror_, specular.mirror.weight, gray(0));
            specular.refracted.weight = select(specular.refracted.lanes, specular.refracted.weight, gray(0));
            sum = sum + specular.mirror.weight + specular.refracted.weight;
        }
        const Floats gain = largest_magnitude(sum);
        lanes &= gain > 1;
        if (lanes == 0) return;
        const Floats scale = select(lanes, 1 / gain, 1);
        diffuse_ = diffuse_ * scale;
        specular.mirror.weight = specular.mirror.weight * scale;
        specular.refracted.weight = specular.refracted.weight * scale;
    }

    RT_INLINE BounceSampling technique() const { return world_->settings.integrator.bounces; }

    /// Calls `visit(brdf, lanes)` for each material that has a lobe among `lanes`.
    template <class Visit>
    RT_INLINE void for_each_lobe(LaneMask lanes, Visit visit) const {
        for_each_distinct(surface_->material, lanes & has_lobe_, [&](MaterialId id, LaneMask same) {
            visit_kind(world_->materials[id].brdf, [&](const auto& brdf) { visit(brdf, same); });
        });
    }

    RT_OUT_OF_LINE Scattered evaluate_unfolded(const FloatVec& to_light, LaneMask lanes) const {
        const View view{surface_->normal, surface_->to_viewer};
        const Floats cosine = dot(view.normal, to_light);
        lanes &= cosine > 0;
        const Floats matte = select(lanes, RT_ISA::evaluate(LambertBrdf(), view, to_light, cosine).diffuse, 0);
        Scattered result{{diffuse_ * matte, gray(0)},
                         technique() == BounceSampling::uniform ? inverse_pi / 2 : pdf(LambertBrdf(), view, to_light)};
        for_each_lobe(lanes, [&](const auto& brdf, LaneMask same) {
            const Response response = RT_ISA::evaluate(brdf, view, to_light, cosine);
            result.share = {select(same, diffuse_ * response.diffuse, result.share.diffuse),
                            select(same, fma(surface_->colors.specular, response.specular, gray(response.untinted)),
                                   result.share.specular)};
            if (technique() != BounceSampling::brdf) return;
            const Floats mixed = fma(pdf(brdf, view, to_light), glossy_chance_, result.density * (1 - glossy_chance_));
            result.density = select(same, mixed, result.density);
        });
        result.density = select(lanes, result.density * spread_chance_, 0);
        return result;
    }

    RT_INLINE FloatVec sample_unfolded(const UnitSquare& random, LaneMask lanes, LaneMask& is_glossy) const {
        const View view{surface_->normal, surface_->to_viewer};
        if (technique() == BounceSampling::uniform) return hemisphere_direction(view.normal, random);
        UnitSquare rest = random;
        if (technique() == BounceSampling::brdf && (lanes & has_lobe_) != 0) {
            is_glossy = lanes & has_lobe_ & (random.u < glossy_chance_);
            rest.u = rescaled(random.u, select(is_glossy, 0, glossy_chance_), select(is_glossy, glossy_chance_, 1));
        }
        FloatVec direction = RT_ISA::sample(LambertBrdf(), view, rest);
        for_each_lobe(is_glossy, [&](const auto& brdf, LaneMask same) {
            direction = select(same, RT_ISA::sample(brdf, view, rest), direction);
        });
        return direction;
    }

    const World* world_;
    const SurfaceInteraction* surface_;
    Colors diffuse_;
    Floats spread_chance_;  ///< That a bounce takes neither the mirror nor the glass.
    Floats glossy_chance_;  ///< That one of those takes the highlight's lobe.
    Floats mirror_chance_;  ///< That one of the others takes the mirror.
    LaneMask has_lobe_, has_mirror_, is_tilted_;
};

}  // namespace rt::RT_ISA
