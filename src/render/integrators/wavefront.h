// A packet of rays at one depth of their paths, and the two steps that every integrator takes with it.
#pragma once

#include "src/render/accel/nearest_hit.h"
#include "src/render/accel/occlusion.h"
#include "src/render/integrators/boundaries.h"
#include "src/render/interaction_builder.h"
#include "src/render/lights/lights.h"
#include "src/render/media.h"
#include "src/render/pixel_trace.h"
#include "src/render/sampler.h"

namespace rt::RT_ISA {

/// What a ray inherits from the rays that led to it.
struct PathState {
    Colors throughput;    ///< Multiplies its colour on the way to the sample.
    Ints medium;          ///< The glass through which it travels, as `Media` numbers it.
    Floats travelled;     ///< The length of the path up to its origin.
    Floats camera_index;  ///< The index of refraction in which the path started.
};

struct Wavefront {
    Packet packet;
    PerPart<PathState> paths;
    PerPart<Hits> hits;
    Surfaces surfaces;
    const PerPart<SampleIds>* ids;
    Coherence coherence;
    RayMask active, in_glass, hit;
    int depth;
};

/// Beer's law: the share of light that is left after `distance` in each lane's medium.
RT_INLINE Colors absorb(const Media& media, const Ints& medium, LaneMask lanes, const Floats& distance) {
    Colors left = gray(1);
    for_each_distinct(medium, lanes, [&](std::uint32_t number, LaneMask same) {
        const Colors absorption = broadcast(media.glass_of(static_cast<std::int32_t>(number)).absorption);
        left = select(same, exp2(absorption * (min(distance, 1e30F) * -std::numbers::log2e_v<float>)), left);
    });
    return left;
}

/// Glass squeezes light into a narrower cone, so that radiance over the square of the index stays the same along a
/// path. This multiplies the radiance that is found in `medium` on its way to the camera. The sky is in air.
RT_OUT_OF_LINE Floats radiance_scale(const Media& media, const PathState& path, const Ints& medium, LaneMask lanes) {
    Floats ratio = path.camera_index;
    for_each_distinct(medium, lanes & ~equal(medium, Media::air), [&](std::uint32_t number, LaneMask same) {
        ratio = select(same, ratio / media.index_from_air(static_cast<std::int32_t>(number)), ratio);
    });
    return ratio * ratio;
}

/// The radiance of the sky as the camera counts it.
RT_INLINE Colors seen_sky(const RenderContext& context, const PathState& path, const Colors& radiance) {
    const bool is_scaled = context.scales_radiance && !context.glass_at_camera.empty();
    return is_scaled ? radiance * (path.camera_index * path.camera_index) : radiance;
}

/// Those of `hits` that are on rough glass and take light there.
RT_INLINE RayMask rough_glass_among(const Wavefront& rays, RayMask hits) {
    RayMask rough = 0;
    for (const auto [part, lanes] : parts_of(hits))
        rough |= rays_of(lanes & rays.surfaces[part].boundary.is_rough & ~rays.surfaces[part].is_final, part);
    return rough;
}

RT_OUT_OF_LINE void describe_hits(const RenderContext& context, Wavefront& rays) {
    // Each step waits for a square root or a division. In short loops, the processor overlaps the waits of several
    // parts.
    for (const auto [part, lanes] : parts_of(rays.hit))
        start_interaction(rays.packet[part], rays.paths[part].travelled, rays.surfaces[part]);
    InteractionBuilder(context, rays.packet, rays.hits, rays.hit, rays.surfaces).describe();
}

RT_OUT_OF_LINE void find_boundaries(const RenderContext& context, Media& media, const HitFinder& finder,
                                    Wavefront& rays) {
    for (const auto [part, lanes] : parts_of(rays.hit)) {
        SurfaceInteraction& surface = rays.surfaces[part];
        BoundaryFinder boundaries(context, media, rays.paths[part].medium, surface);
        boundaries.cross_own_faces(lanes);
        if (const LaneMask touching = lanes & lanes_of(finder.touching, part); touching != 0)
            boundaries.cross_touching_faces(rays.packet[part], rays.hits[part], finder.contacts[part], touching);
        boundaries.finish();
    }
}

/// Fills in what the active rays hit, and takes from their throughput what their media absorb on the way.
RT_OUT_OF_LINE void intersect(const RenderContext& context, Media& media, Wavefront& rays) {
    HitFinder finder(context, rays.packet, rays.in_glass, rays.hits);
    rays.hit = finder.find(rays.active, rays.coherence);
    for (const auto [part, lanes] : parts_of(rays.in_glass)) {
        PathState& path = rays.paths[part];
        Floats distance = to_floats(rays.packet[part].end);
        if (rays.depth == 0) distance = distance * length(to_floats(rays.packet[part].direction));
        path.throughput = path.throughput * absorb(media, path.medium, lanes, distance);
    }
    if (rays.hit == 0) return;
    describe_hits(context, rays);
    if (context.has_glass) find_boundaries(context, media, finder, rays);
}

/// From each hit of a wavefront towards a light.
struct LightRays {
    PerPart<LightSample> samples;
    Packet packet;
    PerPart<Shadows> shadows;
    RayMask facing;  ///< Those to which the light could add something.
    RayMask blocked, dimmed;
};

RT_INLINE void dim_samples(LightRays& rays, RayMask dimmed) {
    rays.dimmed = dimmed;
    for (const auto [part, lanes] : parts_of(dimmed))
        rays.samples[part].color = rays.samples[part].color * exp2(rays.shadows[part].exponent);
}

/// Traces the rays of `cast`, and dims their samples by the glass that they pass. Returns how many there were.
RT_INLINE int trace_shadows(const RenderContext& context, LightRays& rays, RayMask cast, ShadowRules rules) {
    rays.blocked = rays.dimmed = 0;
    if (cast == 0 || !context.world.settings.shadows) return 0;
    ShadowFinder finder(context, rays.packet, rays.shadows, rules);
    rays.blocked = finder.find(cast, {});
    dim_samples(rays, finder.dimmed());
    return std::popcount(cast);
}

/// Does to the light samples that have arrived what glass would do to a bounce in their direction: the medium absorbs
/// them, and their radiance is scaled. `cast` are those that had a shadow ray. Nothing is absorbed of one that crossed
/// glass, since it is not known how far it went in which medium.
RT_OUT_OF_LINE void pass_through_media(const RenderContext& context, const Media& media, const Wavefront& wave,
                                       RayMask cast, LightRays& rays) {
    if (wave.in_glass == 0 && !context.has_rough_glass && context.glass_at_camera.empty()) return;
    const RayMask unbroken = context.world.settings.shadows ? cast & ~rays.dimmed : 0;
    for (const auto [part, lanes] : parts_of(rays.facing & ~rays.blocked)) {
        const SurfaceInteraction& surface = wave.surfaces[part];
        const PathState& path = wave.paths[part];
        LightSample& sample = rays.samples[part];
        Ints medium = path.medium;
        if (const Boundary& boundary = surface.boundary; boundary.is_rough != 0) {
            const LaneMask is_behind = dot(facing(surface.outward, surface.to_viewer), sample.to_light) < 0;
            medium = select(boundary.is_rough, select(is_behind, boundary.far_medium, boundary.near_medium), medium);
        }
        const LaneMask in_glass = lanes & ~equal(medium, Media::air);
        if (in_glass == 0 && context.glass_at_camera.empty()) continue;
        const LaneMask stays = in_glass & lanes_of(unbroken, part);
        const LaneMask sees_sky = stays & (sample.distance >= infinitely_far);
        sample.color = sample.color * absorb(media, medium, stays, sample.distance) *
                       radiance_scale(media, path, medium, in_glass & ~sees_sky);
    }
}

/// The share of each facing ray of `part` that got through.
RT_OUT_OF_LINE Colors visibility_of(const LightRays& rays, int part) {
    const Colors passed = lanes_of(rays.dimmed, part) != 0 ? exp2(rays.shadows[part].exponent) : gray(1);
    return select(lanes_of(rays.blocked, part), gray(0), passed);
}

}  // namespace rt::RT_ISA
