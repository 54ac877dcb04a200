// The assignment: Whitted's recursive ray tracer, "An Improved Illumination Model for Shaded Display" (1980).
// Each step acts on a whole packet of rays; packet_tracer.h keeps track of which ray needs which.
#pragma once

#include "src/render/integrators/packet_tracer.h"

namespace rt::RT_ISA {

class WhittedIntegrator {
public:
    WhittedIntegrator(const RenderContext& context, PacketTracer& tracer)
        : context_(context), world_(context.world), tracer_(tracer) {}

    /// Adds what `rays` see to their samples. They are the camera's, or bounces of those.
    RT_OUT_OF_LINE void radiance(Wavefront& rays) {
        if (!tracer_.find_nearest_hits(rays)) return;  // The others see the background.

        tracer_.add_ambient(
            rays, [&](const SurfaceInteraction& hit) { return hit.colors.ambient * broadcast(context_.ambient); });

        for (const Light* light : context_.formula_lights) {
            for (int sample = 0; sample < samples_of(context_, *light); ++sample) {
                tracer_.cast_shadow_rays(rays, *light, sample);
                tracer_.add_where_lit(
                    rays, [](const auto& brdf, const SurfaceInteraction& hit, const LightSample& arriving) {
                        const Response response =
                            evaluate(brdf, {hit.normal, hit.to_viewer}, arriving.to_light, arriving.cosine);
                        return reflected(response, hit.colors, arriving.color * arriving.weight);
                    });
            }
        }
        tracer_.add_physical_lights(rays);  // Lamps and skies, which the assignment does not have.

        if (rays.depth == world_.settings.depth) return;
        tracer_.add_lights_on_rough_glass(rays);
        tracer_.make_bounces(rays);
        radiance(tracer_.mirror_rays(rays));
        radiance(tracer_.refracted_rays(rays));
    }

private:
    const RenderContext& context_;
    const World& world_;
    PacketTracer& tracer_;
};

}  // namespace rt::RT_ISA
