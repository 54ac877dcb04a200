// Chapter 12: path tracing. Kajiya, "The Rendering Equation" (1986).
// The light that leaves a surface is what it emits, plus the integral over all directions of BRDF * cos * the light
// that arrives. A path estimates that integral with one random direction at each hit. Its loop is at the end.
#include <algorithm>

#include "src/reference/steps.h"

namespace rt::reference {

/// The Monte Carlo estimate of an integral is its integrand over the density of the sample.
Rgb scattering_weight(const Scattering& scattering) {
    return scattering.brdf.sum() * scattering.cosine / scattering.density;
}

/// Russian roulette ends a dim path early: it goes on with the chance of its weight. `throughput` is the largest
/// channel of the product of its bounces, and `survival` is the chance that it has come this far.
double survival_chance(double throughput, double survival) { return std::min(throughput / survival, 1.0); }

/// A path that had the chance `survival` of coming this far also stands for those that did not.
double roulette_weight(double survival) { return 1 / survival; }

/// The probability that a path leaves by the surface's BRDF, and not by its mirror or glass.
double scatter_chance(const Surface& at) {
    const Material& material = *at.material;
    if (!is_specular(material)) return 1;
    return is_normalized(material.brdf) || !rgb(material.diffuse).isZero(0) ? 0.5 : 0;
}

namespace {

Bounce scatter(Tracer& tracer, const Surface& at) {
    const Steps& steps = tracer.steps;
    const Vector3 direction = steps.sample_brdf(tracer, at);
    const Ray ray = ray_from(tracer, at, at.normal, direction);
    const double cosine = at.normal.dot(direction);
    const double density = cosine > 0 ? scatter_chance(at) * steps.brdf_density(tracer, at, direction) : 0;
    if (!(density > 0)) return {ray, Rgb::Zero()};
    return {ray, steps.scattering_weight({steps.brdf(at, direction), cosine, density}), density};
}

}  // namespace

/// A path takes just one of the ways out of a surface, and divides by the chance of that way.
Bounce choose_bounce(Tracer& tracer, const Surface& at) {
    if (tracer.random.number() < scatter_chance(at)) return scatter(tracer, at);
    const auto [mirror, refracted] = specular_rays(tracer, at);
    const double mirror_strength = mirror.share.abs().sum(), refracted_strength = refracted.share.abs().sum();
    if (mirror_strength + refracted_strength == 0) return {mirror.ray, Rgb::Zero()};
    const double mirror_chance = mirror_strength / (mirror_strength + refracted_strength);
    const double specular_chance = 1 - scatter_chance(at);
    if (tracer.random.number() < mirror_chance) return {mirror.ray, mirror.share / (specular_chance * mirror_chance)};
    return {refracted.ray, refracted.share / (specular_chance * (1 - mirror_chance))};
}

/// What a ray sees if it hits nothing. The camera sees the background, also by way of mirrors and glass. Once a BRDF
/// has scattered the path, the ambient lights are an even sky. Either stands in for the other if that is black.
Rgb sky(const World& world, const Ray& ray, bool has_scattered) {
    const RenderSettings& settings = world.settings;
    if (ray.depth == 0) return rgb(settings.background);
    const Rgb background = settings.compatibility.bounces_see_background ? rgb(settings.background) : Rgb::Zero();
    const Rgb ambient = ambient_light(world);
    return background.isZero(0) || (has_scattered && !ambient.isZero(0)) ? ambient : background;
}

/// One estimate of the radiance that arrives along `ray`.
Rgb trace_path(Tracer& tracer, Ray ray) {
    const Steps& steps = tracer.steps;
    const IntegratorSettings& integrator = tracer.world.settings.integrator;
    const bool samples_lights = integrator.light_sampling != LightSampling::off;

    Rgb radiance = Rgb::Zero();
    Rgb throughput = Rgb::Ones();  // The product of the weights of the bounces so far.
    double survival = 1;           // The chance that roulette has let the path come this far.
    double density = 0;            // The probability density of the last bounce's direction.
    bool has_scattered = false;
    while (true) {
        const Rgb weight = throughput * steps.roulette_weight(survival);
        const std::optional<Hit> hit = steps.nearest_hit(tracer, ray);
        if (!hit) return radiance + weight * steps.sky(tracer.world, ray, has_scattered);

        // Add what the surface emits. The ray after the last bounce is traced only for this.
        Surface at = surface_at(tracer, ray, *hit);
        radiance += weight * steps.emitted(tracer, at, density);
        if (ray.depth > tracer.world.settings.depth) return radiance;

        // Add what it reflects straight from the lights. A BRDF works on whichever side the ray came from.
        if (samples_lights) radiance += weight * steps.direct_light(tracer, at);
        at.normal = facing(at.normal, at.to_viewer);
        if (samples_lights) radiance += weight * energy_scale(*at.material) * lamp_light(tracer, at);

        // Go on in one random direction, to find the light that comes from everywhere else.
        const Bounce next = steps.choose_bounce(tracer, at);
        throughput *= energy_scale(*at.material) * next.weight;
        if (throughput.isZero(0)) return radiance;
        if (integrator.roulette && ray.depth >= integrator.roulette_depth) {
            const double chance = steps.survival_chance(throughput.abs().maxCoeff(), survival);
            if (tracer.random.number() >= chance) return radiance;
            survival *= chance;
        }
        ray = next.ray;
        density = next.density;
        has_scattered |= density > 0;
    }
}

}  // namespace rt::reference
