// What a ray sees when it hits nothing.
#pragma once

#include "src/render/lights/environment.h"
#include "src/render/sampler.h"
#include "src/render/textures/solid_texture.h"

namespace rt::RT_ISA {

inline Colors backdrop_color(const RenderContext& context, const Texture& texture, const SampleIds& ids) {
    const RenderSettings& settings = context.world.settings;
    const float in_pixel = texture.origin == TexelOrigin::center ? 0.5F : 0;
    const TextureCoordinates uv{(to_floats(ids.column) + in_pixel) / static_cast<float>(settings.width),
                                (to_floats(ids.row) + in_pixel) / static_cast<float>(settings.height)};
    if (texture.kind == TextureKind::image) return look_up(texture, clamp_to_edges(texture, uv)) * texture.gain;
    return SolidPattern(context, texture).color_at({to_doubles(uv.u), to_doubles(uv.v), 0}, {0, 0, 0}, all_lanes) *
           texture.gain;
}

/// A backdrop hides the environment from the camera, and the environment replaces the background colour.
RT_OUT_OF_LINE Colors background_color(const RenderContext& context, const SampleIds& ids, const Rays& rays,
                                       bool is_from_camera) {
    const World& world = context.world;
    const RenderSettings& settings = world.settings;
    if (is_from_camera && settings.backdrop) return backdrop_color(context, world.textures[*settings.backdrop], ids);
    if (context.environments.empty()) {
        return is_from_camera || settings.compatibility.bounces_see_background ? broadcast(settings.background)
                                                                               : gray(0);
    }
    const FloatVec direction = normalized(to_floats(rays.direction));
    Colors color = gray(0);
    for (const Light* light : context.environments) {
        color = color + radiance(*std::get_if<EnvironmentLight>(&light->emitter), *light, world, direction);
    }
    return color;
}

}  // namespace rt::RT_ISA
