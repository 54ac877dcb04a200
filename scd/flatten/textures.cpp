// Textures, and what an image's values mean in each of its uses.
//
// A photograph is stored with the sRGB curve. Where the picture gets a curve of its own, that one is first undone, or
// the photograph would get both and look washed out. Normals, heights and opacities are not light, and have no curve.
#include <fmt/format.h>

#include <algorithm>

#include "framework/io/text.h"
#include "scd/flatten/definitions.h"

namespace rt {
namespace {

bool holds_color(MapMode mode) { return mode != MapMode::normal && mode != MapMode::bump && mode != MapMode::opacity; }

/// Whether a map gives the surface its look, so that the surface is missing where the image is clear.
bool covers_surface(const TextureMap& map) {
    return map.mode == MapMode::color || map.mode == MapMode::diffuse || map.mode == MapMode::all;
}

/// Gives `texture` the texels of `node`, and says whether they are to be decoded from sRGB.
void choose_texels(Texture& texture, const TextureNode& node, bool as_color, const RenderSettings& settings) {
    const bool follows_file = node.color_space == ColorSpace::automatic;
    texture.raster = follows_file && as_color && node.srgb_raster ? node.srgb_raster : node.raster;
    texture.is_srgb = follows_file ? as_color && node.is_stored_in_srgb && decodes_srgb(settings)
                                   : node.color_space == ColorSpace::srgb;
}

bool has_alpha_to_use(const TextureNode& node, const RenderSettings& settings) {
    return node.alpha && node.uses_alpha && !settings.compatibility.plain_images;
}

Texture make_texture(const TextureNode& node, const Frame& frame) {
    return {.kind = node.kind,
            .gain = frame.single(node.gain),
            .bump = frame.single(node.bump),
            .filter = node.filter,
            .origin = frame.graph().settings.compatibility.texel_origin,
            .tiles_u = frame.single(node.tiles[0]),
            .tiles_v = frame.single(node.tiles[1]),
            .shift_u = static_cast<float>(node.uv_shift[0]),
            .shift_v = static_cast<float>(node.uv_shift[1]),
            .space = node.space,
            .scale = frame.number(node.scale),
            .shift = frame.number(node.shift),
            .dark = frame.color(node.dark),
            .light = frame.color(node.light),
            .style = node.style,
            .permutation = node.permutation};
}

TextureId add_texture(Texture texture, World& world) {
    world.textures.push_back(std::move(texture));
    return static_cast<TextureId>(world.textures.size() - 1);
}

/// Returns the texture `id` as `mode` needs it. If one image serves as a colour and as heights, say, this adds a copy.
TextureId texture_for(MapMode mode, TextureId id, World& world, const Frame& frame) {
    const Texture& original = world.textures[id];
    Texture wanted = original;
    choose_texels(wanted, frame.graph().textures[id], holds_color(mode), world.settings);
    const bool is_same = wanted.raster == original.raster && wanted.is_srgb == original.is_srgb;
    return is_same ? id : add_texture(std::move(wanted), world);
}

/// Adds the alpha of the texture `id` as a grey texture.
TextureId add_alpha(TextureId id, float gain, World& world, const Frame& frame) {
    const TextureNode& node = frame.graph().textures[id];
    if (node.is_translucent) {
        frame.warning(node.file.offset, fmt::format("the alpha of {} is mostly partial, but a surface can only be cut "
                                                    "out where it is under 1/2",
                                                    in_quotes(node.file.written)));
    }
    Texture alpha = world.textures[id];
    alpha.raster = node.alpha;
    alpha.gain = gain;
    alpha.is_srgb = false;
    if (alpha.filter == Filter::trilinear) alpha.filter = Filter::bilinear;  // A cut-out is never averaged.
    return add_texture(std::move(alpha), world);
}

std::optional<TextureId> cutout_of(const MaterialNode& node, World& world, const Frame& frame) {
    const auto has_alpha = [&](const TextureMap& map) {
        return has_alpha_to_use(frame.graph().textures[map.texture], world.settings);
    };
    for (const TextureMap& map : node.maps) {
        if (map.mode != MapMode::opacity) continue;
        return has_alpha(map) ? add_alpha(map.texture, world.textures[map.texture].gain, world, frame)
                              : texture_for(map.mode, map.texture, world, frame);
    }
    for (const TextureMap& map : node.maps) {
        if (covers_surface(map) && has_alpha(map)) return add_alpha(map.texture, 1, world, frame);
    }
    return std::nullopt;
}

}  // namespace

bool decodes_srgb(const RenderSettings& settings) {
    return settings.film.has_curve() && !settings.compatibility.plain_images;
}

void add_textures(World& world, const Frame& frame) {
    const Graph& graph = frame.graph();
    std::vector<bool> is_color(graph.textures.size());
    const auto use_without_alpha = [&](std::optional<TextureId> id) {
        if (!id) return;
        is_color[*id] = true;
        if (!has_alpha_to_use(graph.textures[*id], world.settings)) return;
        frame.warning(graph.textures[*id].file.offset,
                      "this image's alpha is not used in a backdrop, an environment or a 'blend' map",
                      "(alpha 0) after the file's name says that this is meant");
    };
    use_without_alpha(graph.settings.backdrop);
    for (const LightNode& light : graph.lights) use_without_alpha(light.environment);
    for (const MaterialNode& material : graph.materials) {
        for (const TextureMap& map : material.maps) {
            if (holds_color(map.mode)) is_color[map.texture] = true;
            if (map.mode == MapMode::blend) use_without_alpha(map.texture);
        }
    }
    for (std::size_t id = 0; id < graph.textures.size(); ++id) {
        world.textures.push_back(make_texture(graph.textures[id], frame));
        choose_texels(world.textures.back(), graph.textures[id], is_color[id], world.settings);
    }
}

void attach_maps(const MaterialNode& node, Material& material, World& world, const Frame& frame) {
    for (const auto [texture, mode] : node.maps) {
        const TextureKind kind = world.textures[texture].kind;
        if (mode == MapMode::normal && kind != TextureKind::image) {
            frame.error(node.offset, "a normal map must be an image", "noise can be a 'bump' map");
        } else if (mode == MapMode::bump && kind == TextureKind::checker) {
            frame.error(node.offset, "a bump map must be an image or noise, since a checker has no slope");
        }
        if (mode == MapMode::emission) {
            if (material.emission) material.emission->map = texture_for(mode, texture, world, frame);
        } else if (mode != MapMode::opacity) {
            material.maps.push_back({texture_for(mode, texture, world, frame), mode});
        }
    }
    material.cutout = cutout_of(node, world, frame);
}

}  // namespace rt
