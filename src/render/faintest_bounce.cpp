#include "src/render/faintest_bounce.h"

#include <algorithm>
#include <cmath>

namespace rt {
namespace {

/// Stands in for a brightness that has no bound.
constexpr float unbounded = 1e18F;

/// The most that a light can multiply its colour by on any surface.
float strongest_falloff(const Light& light, const SceneAccel& accel) {
    if (light.kind() == LightKind::ambient || light.kind() == LightKind::directional) return 1;
    const auto* environment = std::get_if<EnvironmentLight>(&light.emitter);
    if (environment && !environment->image) {
        const auto& ends = environment->gradient;
        return static_cast<float>(2 * pi) * (ends ? ends->front().abs().max(ends->back().abs()).maxCoeff() : 1);
    }
    const PointLight* point = light.point();
    const auto* spot = std::get_if<SpotLight>(&light.emitter);
    if (!point || point->falloff_exponent < 0 || (spot && spot->angular_exponent < 0)) return unbounded;
    const double radius = point->edges ? ((*point->edges)[0].norm() + (*point->edges)[1].norm()) / 2 : 0;
    double nearest = accel.unbounded.empty() ? infinity : 0;
    for (const Bvh& bvh : accel.shape_bvhs)
        nearest = std::min(nearest, std::max(distance_to_nearest_leaf(bvh, point->position) - radius, 0.0));
    const auto& terms = point->attenuation;
    const double falloff = terms ? 1 / ((*terms)[0] + ((*terms)[1] + (*terms)[2] * nearest) * nearest)
                                 : std::pow(nearest + point->dead_distance, -double{point->falloff_exponent});
    return static_cast<float>(std::min(falloff, 1e30));
}

/// The most that a bounce could see.
float brightest_radiance(const SceneAccel& accel) {
    const World& world = accel.world;
    float strongest_material = 1;
    float strongest_emission = 0;
    for (const Material& material : world.materials) {
        const Color sum = material.ambient.untextured().abs() + material.diffuse.untextured().abs() +
                          material.specular.untextured().abs();
        strongest_material = std::max(strongest_material, is_normalized(material.brdf) ? unbounded : sum.maxCoeff());
        if (material.emission)
            strongest_emission = std::max(strongest_emission, material.emission->radiance.maxCoeff());
    }
    float strongest_texture = 1;
    for (const Texture& texture : world.textures) {
        const bool is_unbounded = texture.raster && std::holds_alternative<Image>(*texture.raster);
        const float peak = is_unbounded ? unbounded : texture.dark.abs().max(texture.light.abs()).maxCoeff();
        strongest_texture = std::max(strongest_texture, std::abs(texture.gain) * peak);
    }
    float all_light = world.settings.background.abs().maxCoeff() + strongest_emission;
    for (const Light& light : world.lights) all_light += light.color.abs().maxCoeff() * strongest_falloff(light, accel);
    return std::max(all_light * strongest_material, 1.0F) * strongest_texture;
}

/// The least light that shows: half a level, in the darkest part of the curve. A float has no least step, and tone
/// mapping and normalising can magnify by any amount.
double finest_step(const FilmSettings& film, bool keeps_floats) {
    constexpr double half_level = 1.0 / 512, srgb_slope = 12.92;
    if (keeps_floats || film.needs_whole_image()) return 0;
    const double exposed = film.gamma == srgb_curve
                               ? half_level / srgb_slope
                               : std::min(std::pow(half_level, film.gamma), half_level * film.gamma);
    return exposed / film.exposure;
}

}  // namespace

float find_faintest_weight(const SceneAccel& accel, bool keeps_floats) {
    constexpr double least = 0x1p-60;  // Products of smaller weights would be denormal numbers, which are slow.
    const RenderSettings& settings = accel.world.settings;
    if (settings.depth == 0) return 1;
    return static_cast<float>(std::max(least, finest_step(settings.film, keeps_floats) / brightest_radiance(accel)));
}

}  // namespace rt
