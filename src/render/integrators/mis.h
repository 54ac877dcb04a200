// Multiple importance sampling: Veach and Guibas, "Optimally Combining Sampling Techniques for Monte Carlo Rendering"
// (1995). Light can be found by sampling it or by a bounce, and the two weights of a direction add up to 1.
#pragma once

#include "src/render/lights/lights.h"

namespace rt::RT_ISA {

/// For a direction that its own technique gives with the density `own`, and the other one with `other`.
RT_INLINE Floats heuristic(LightSampling sampling, const Floats& own, const Floats& other) {
    const Floats ratio = clamp(other / own, 0, 1e18F);
    return 1 / (1 + (sampling == LightSampling::balance ? ratio : ratio * ratio));
}

RT_INLINE Floats weight_of_light_sample(const IntegratorSettings& integrator, const Floats& density,
                                        const Floats& bounce_density) {
    if (integrator.light_sampling == LightSampling::on) return 1;
    if (integrator.light_sampling == LightSampling::off) return 0;
    return heuristic(integrator.light_sampling, density, bounce_density);
}

/// The weights of bounces that have found the physical light `index`. Their `density` is positive.
/// `light_density()` is that with which a sample of that light would have had their direction.
template <class LightDensity>
RT_INLINE Floats weight_of_bounce(const RenderContext& context, const Rays& rays, const Floats& density,
                                  std::int32_t index, LightDensity light_density) {
    const IntegratorSettings& integrator = context.world.settings.integrator;
    const std::int32_t place = index < 0 ? -1 : context.path_lights.place_of_light[std::size_t(index)];
    if (place < 0 || integrator.light_sampling == LightSampling::off) return 1;
    if (integrator.light_sampling == LightSampling::on) return 0;
    const bool takes_all = integrator.light_samples || !context.traces_paths;
    const Floats samples = takes_all ? static_cast<float>(integrator.light_samples ? *integrator.light_samples : 1)
                                     : probability_of(context.path_lights.physical, rays.origin, place);
    return heuristic(integrator.light_sampling, density, light_density() * samples);
}

}  // namespace rt::RT_ISA
