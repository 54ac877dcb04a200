// Ambient occlusion: each hit shows the share of its hemisphere that is open, weighted by the cosine.
// Zhukov, Iones and Kronin, "An Ambient Light Illumination Model" (1998).
#pragma once

#include "src/render/integrators/packet_tracer.h"
#include "src/render/materials/lambert.h"

namespace rt::RT_ISA {

class AoIntegrator {
public:
    AoIntegrator(const RenderContext& context, PacketTracer& tracer)
        : tracer_(tracer), rays_per_hit_(context.world.settings.integrator.light_samples.value_or(16)) {}

    RT_OUT_OF_LINE void radiance(Wavefront& rays) {
        if (!tracer_.find_nearest_hits(rays)) return;  // The others see the background.

        // Directions are drawn with the cosine as their density, so every open ray counts the same.
        const auto cosine_direction = [](const SurfaceInteraction& hit, const UnitSquare& random) {
            const FloatVec normal = facing(hit.normal, facing(hit.outward, hit.to_viewer));
            return sample(LambertBrdf{}, {normal, hit.to_viewer}, random);
        };
        PerPart<Colors> open;
        for (Colors& count : open) count = gray(0);
        for (int ray = 0; ray < rays_per_hit_; ++ray) {
            const RayMask blocked = tracer_.occluded(rays, ray, rays_per_hit_, cosine_direction);
            for (const auto [part, lanes] : parts_of(rays.hit & ~blocked))
                open[part] = open[part] + select(lanes, gray(1), gray(0));
        }
        for (Colors& count : open) count = gray(count.x / static_cast<float>(rays_per_hit_));
        tracer_.add_at_hits(rays, open);
    }

private:
    PacketTracer& tracer_;
    int rays_per_hit_;
};

}  // namespace rt::RT_ISA
