// The light of a point, spot or directional light at a packet's hits, and where it is blocked.
#pragma once

#include <utility>

#include "src/render/integrators/shadow_beams.h"

namespace rt::RT_ISA {

/// What the shadow rays to `light` have in common.
RT_INLINE Apex apex_of(const Light& light) {
    if (const auto* sun = std::get_if<DirectionalLight>(&light.emitter))
        return {Apex::Kind::direction, -to_scalars(sun->axis)};
    const PointLight* bulb = light.point();
    if (!bulb || bulb->edges || light.shadow_reach > 1) return {};
    return {Apex::Kind::target, to_scalars(bulb->position)};
}

/// Gives the results of `sample_light` and `trace_shadows`, but makes only the shadow rays that beams leave in doubt.
class HardShadows {
public:
    HardShadows(const RenderContext& context, LightRays& to_light)
        : context_(context), to_light_(to_light), beams_(context) {}

    /// The next calls of `cast` are for other hits.
    RT_INLINE void forget_hits() { are_hits_grouped_ = false; }

    /// For a light whose shadow rays have an `apex`. Returns how many of them count as cast.
    RT_OUT_OF_LINE int cast(Wavefront& rays, RayMask lit, const Light& light, const Apex& apex) {
        visit_hard_light(light, [&](const auto& kind) { sample_at_hits(rays, lit, light, kind); });
        RayMask facing = 0, leaving = 0;
        for (const auto [part, lanes] : parts_of(lit)) {
            const SurfaceInteraction& surface = rays.surfaces[part];
            LightSample& arriving = to_light_.samples[part];
            arriving.cosine = dot(surface.normal, arriving.to_light);
            facing |= rays_of(lanes & (arriving.cosine > 0) & (arriving.weight > 0), part);
            leaving |= rays_of(leaves_shape(surface, arriving.to_light), part);
        }
        to_light_.facing = facing;
        if (facing == 0 || light.shadow_reach <= 0 || !context_.world.settings.shadows) return 0;

        if (!std::exchange(are_hits_grouped_, true)) beams_.group(rays, lit);
        ShadowFinder finder(context_, to_light_.packet, to_light_.shadows, {ShadowsPass::all_glass});
        RayMask made = 0;
        const auto trace = [&](RayMask in_doubt, const Coherence& known) {
            visit_hard_light(light, [&](const auto& kind) { made |= make_rays(rays, in_doubt & ~made, light, kind); });
            return finder.find(in_doubt, known);
        };
        to_light_.blocked = beams_.find_blocked(light, apex, facing, leaving, to_light_.shadows, trace);
        dim_samples(to_light_, finder.dimmed());
        return std::popcount(facing);
    }

private:
    template <class Visit>
    RT_INLINE static void visit_hard_light(const Light& light, Visit visit) {
        if (const auto* sun = std::get_if<DirectionalLight>(&light.emitter)) return visit(*sun);
        if (const auto* spot = std::get_if<SpotLight>(&light.emitter)) return visit(*spot);
        visit(*light.point());
    }

    /// In a loop of their own, the square roots and divisions of several parts overlap.
    template <class Kind>
    RT_OUT_OF_LINE void sample_at_hits(const Wavefront& rays, RayMask lit, const Light& light, const Kind& kind) {
        const UnitSquare no_random{0, 0};
        // The compiler can keep the numbers of a copy in registers.
        const Kind copy = kind;  // NOLINT(performance-unnecessary-copy-initialization)
        for (const auto [part, lanes] : parts_of(lit)) {
            Rays unused;
            to_light_.samples[part] = sample(copy, {context_, light, rays.surfaces[part], no_random, lanes}, unused);
        }
    }

    /// Makes the shadow rays of each part that has any of the `wanted`, and returns them.
    template <class Kind>
    RT_OUT_OF_LINE RayMask make_rays(Wavefront& rays, RayMask wanted, const Light& light, const Kind& kind) {
        const UnitSquare no_random{0, 0};
        find_light_origins(rays.surfaces, wanted, context_.world.settings.compatibility);
        RayMask made = 0;
        for (const auto [part, lanes] : parts_of(wanted)) {
            const LightQuery query{context_, light, rays.surfaces[part], no_random, all_lanes};
            Rays& shadow = to_light_.packet[part];
            shadow.time = rays.packet[part].time;
            sample(kind, query, shadow);
            start_shadow_ray(query, to_light_.samples[part], shadow);
            made |= rays_of(all_lanes, part);
        }
        return made;
    }

    const RenderContext& context_;
    LightRays& to_light_;
    ShadowBeams beams_;
    bool are_hits_grouped_ = false;
};

}  // namespace rt::RT_ISA
