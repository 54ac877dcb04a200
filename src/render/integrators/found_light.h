// The light that a ray finds when it meets a lamp or leaves the scene, and the share of it that counts.
#pragma once

#include "src/render/integrators/mis.h"
#include "src/render/integrators/wavefront.h"

namespace rt::RT_ISA {

RT_OUT_OF_LINE Colors mapped_emission(const RenderContext& context, const Wavefront& wave, int part, LaneMask lanes,
                                      Colors radiance) {
    const Rays& rays = wave.packet[part];
    const Hits& hits = wave.hits[part];
    for_each_distinct(wave.surfaces[part].material, lanes, [&](MaterialId id, LaneMask of_material) {
        const std::optional<Emission>& emission = context.world.materials[id].emission;
        if (!emission || !emission->map) return;
        for_each_distinct(hits.shape, of_material, [&](ShapeId shape, LaneMask same) {
            TexturedPatch patch(context, shape, hits, same, rays, select(same, rays.end, 0));
            radiance = select(same, radiance * patch.color_of(*emission->map), radiance);
        });
    });
    return radiance;
}

/// What the hits of `lanes` emit towards their viewer.
RT_INLINE Colors emitted(const RenderContext& context, const Wavefront& wave, int part, LaneMask lanes) {
    const SurfaceInteraction& surface = wave.surfaces[part];
    Colors radiance = gray(0);
    for_each_distinct(surface.material, lanes, [&](MaterialId id, LaneMask same) {
        const std::optional<Emission>& emission = context.world.materials[id].emission;
        if (!emission) return;
        if (!emission->two_sided) same &= dot(surface.outward, surface.to_viewer) > 0;
        radiance = select(same, broadcast(emission->radiance), radiance);
    });
    return context.has_emission_maps ? mapped_emission(context, wave, part, lanes, radiance) : radiance;
}

/// The same, as the camera counts it.
RT_INLINE Colors seen_emission(const RenderContext& context, const Media& media, const Wavefront& wave, int part,
                               LaneMask lanes) {
    Colors radiance = emitted(context, wave, part, lanes);
    if (!context.scales_radiance) return radiance;
    const PathState& path = wave.paths[part];
    return radiance * radiance_scale(media, path, path.medium, lanes & (largest_magnitude(radiance) > 0));
}

/// The weights of rays that have hit a lamp. A BSDF chose them with `density`, which is 0 for a smooth one.
RT_OUT_OF_LINE Floats weigh_emission(const RenderContext& context, const Wavefront& wave, int part, LaneMask lanes,
                                     const Floats& density) {
    const std::vector<std::int32_t>& light_of_shape = context.path_lights.light_of_shape;
    const Rays& rays = wave.packet[part];
    Floats weight = 1;
    lanes &= light_of_shape.empty() ? 0 : density > 0;
    for_each_distinct(wave.hits[part].shape, lanes, [&](ShapeId shape, LaneMask same) {
        const std::int32_t light = light_of_shape[shape];
        if (light < 0) return;  // It only glows, so no light sample shares it.
        const auto light_density = [&] {
            return pdf(ShapeLight{shape}, context.light_tables[std::size_t(light)], context, rays, wave.hits[part],
                       wave.surfaces[part].material, same);
        };
        weight = select(same, weight_of_bounce(context, rays, density, light, light_density), weight);
    });
    return weight;
}

/// Adds to `color` what the bounces `rays` see of the environments, by their weights. `density` is as above.
RT_OUT_OF_LINE Colors add_environments(const RenderContext& context, const Rays& rays, const Floats& density,
                                       Colors color) {
    const FloatVec direction = to_floats(rays.direction);
    for (const Light* light : context.environments) {
        const EnvironmentLight& environment = *std::get_if<EnvironmentLight>(&light->emitter);
        const Floats weight =
            weight_of_bounce(context, rays, density, static_cast<std::int32_t>(light - context.world.lights.data()),
                             [&] { return pdf(environment, *context.table_of(*light).cells, direction); });
        color = fma(radiance(environment, *light, context.world, direction), select(density > 0, weight, 1), color);
    }
    return color;
}

}  // namespace rt::RT_ISA
