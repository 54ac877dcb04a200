// Path tracing: Kajiya, "The Rendering Equation" (1986).
// Each step acts on a whole packet of paths; path_tracer.h keeps track of which path needs which.
#pragma once

#include "src/render/integrators/path_tracer.h"

namespace rt::RT_ISA {

class PathIntegrator {
public:
    PathIntegrator(const RenderContext& context, PathTracer& tracer)
        : world_(context.world), settings_(world_.settings.integrator), tracer_(tracer) {}

    /// Adds to each path the radiance that it finds at its next vertex. Those that stay active then hold their next
    /// ray.
    RT_OUT_OF_LINE void advance(PathPacket& paths) {
        if (!tracer_.find_nearest_hits(paths)) return;  // The others see the sky.
        tracer_.add_emission(paths);

        // The last hit that is shaded still needs its bounce, which is the other way of finding its direct light.
        if (paths.depth > world_.settings.depth) {
            paths.active = 0;
            return;
        }

        const bool samples_lights = settings_.light_sampling != LightSampling::off;
        // The assignment's lights shade by its formula. They come first, since a BSDF turns the normal to the viewer.
        if (samples_lights) {
            tracer_.add_course_lights(paths, [&](const SurfaceInteraction& hit, const LightSample& arriving) {
                return reflected(world_, hit, arriving, arriving.color * arriving.weight);
            });
        }
        tracer_.prepare_bsdfs(paths);
        if (samples_lights) {
            tracer_.add_course_lights_on_rough_glass(paths);
            tracer_.add_physical_lights(paths, [&](const Floats& density, const Floats& bounce_density) {
                return weight_of_light_sample(settings_, density, bounce_density);
            });
        }

        tracer_.bounce(paths);
        if (settings_.roulette && paths.depth >= settings_.roulette_depth)
            tracer_.play_roulette(paths,
                                  [](const Colors& throughput) { return min(largest_magnitude(throughput), 1); });
    }

private:
    const World& world_;
    const IntegratorSettings& settings_;
    PathTracer& tracer_;
};

}  // namespace rt::RT_ISA
