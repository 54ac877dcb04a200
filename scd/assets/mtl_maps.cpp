#include "scd/assets/mtl_maps.h"

#include <fmt/format.h>

#include <cmath>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "scd/assets/mtl_surface.h"

namespace rt {
namespace {

/// MTL gives heights no unit. This is the slope of a step from black to white between two texels.
constexpr double bump_slope = 4;

bool is_same_image(const std::optional<MtlMap>& a, const std::optional<MtlMap>& b) {
    return a && b && a->file.text == b->file.text;
}

/// Blender and others list normal maps as `map_Bump`. Those are light blue on average, where heights are grey.
bool looks_like_normals(const Raster& raster) {
    const Vector3 normal = 2 * mean_texel(raster) - Vector3::Ones();
    return normal.norm() > 0.6 && normal.norm() < 1.1 && normal.z() > 0.7 * normal.norm();
}

}  // namespace

std::optional<TextureNode> MtlMaps::load(const std::optional<MtlMap>& map, const Source& source) {
    if (!map) return std::nullopt;
    try {
        TextureNode texture;
        texture.file = {map->file.text, nowhere, files_.find_for_model(map->file.text, source.path, model_path_)};
        const Compatibility& rules = graph_.settings.compatibility;
        files_.load_image(texture, rules, {&source, map->file.offset}, diagnostics_);
        texture.tiles = {map->tiles[0], map->tiles[1]};
        texture.filter = Filter::trilinear;
        if (rules.plain_images) return texture;
        // MTL scales and moves an image from its bottom left corner, and our v runs down from the top.
        texture.uv_shift = {map->origin[0], 1 - map->tiles[1] - map->origin[1]};
        for (double& shift : texture.uv_shift) shift -= std::floor(shift);
        if (map->is_srgb) texture.color_space = *map->is_srgb ? ColorSpace::srgb : ColorSpace::linear;
        return texture;
    } catch (const Error& error) {
        diagnostics_.warning({&source, map->file.offset}, fmt::format("{}; this image is left out", error.what()));
        return std::nullopt;
    }
}

void MtlMaps::attach(std::optional<TextureNode> texture, MapMode mode, MaterialNode& material) {
    if (!texture) return;
    material.maps.push_back({static_cast<TextureId>(graph_.textures.size()), mode});
    graph_.textures.push_back(std::move(*texture));
}

std::optional<TextureNode> MtlMaps::load_opacity(const MtlMaterial& entry, const Source& source) {
    std::optional<TextureNode> texture = load(entry.opacity_map, source);
    if (!texture) return std::nullopt;
    texture->filter = Filter::bilinear;
    if (texture->alpha) {
        texture->raster = texture->alpha;  // Even under `plain_images`.
    } else if (is_same_image(entry.opacity_map, entry.diffuse_map)) {
        return std::nullopt;  // Its alpha was meant, and that is opaque.
    }
    return texture;
}

double MtlMaps::uv_length(std::size_t slot) {
    const CornerValues<Vector2f>& uvs = mesh_.uvs;
    if (areas_.empty() && !uvs.values.empty()) {
        for (std::size_t i = 0; i < mesh_.triangles.size(); ++i) {
            const Triangle& corners = mesh_.triangles[i];
            const Triangle& uv = uvs.indices.empty() ? corners : uvs.indices[i];
            const auto edge = [&](std::size_t to) {
                return mesh_.positions[corners[to]] - mesh_.positions[corners[0]];
            };
            Eigen::Matrix2d uv_edges;
            uv_edges << (uvs.values[uv[1]] - uvs.values[uv[0]]).cast<double>(),
                (uvs.values[uv[2]] - uvs.values[uv[0]]).cast<double>();
            std::array<double, 2>& areas = areas_[mesh_.material_slots[i]];
            areas[0] += edge(1).cross(edge(2)).norm();
            areas[1] += std::abs(uv_edges.determinant());
        }
    }
    const auto found = areas_.find(slot);
    return found != areas_.end() && found->second[1] > 0 ? std::sqrt(found->second[0] / found->second[1]) : 0;
}

bool MtlMaps::holds_normals(const Raster& raster) {
    const auto [entry, is_new] = holds_normals_.try_emplace(&raster);
    if (is_new) entry->second = looks_like_normals(raster);
    return entry->second;
}

void MtlMaps::attach_bump_or_normals(const MtlMaterial& entry, const Source& source, std::size_t slot,
                                     MaterialNode& material) {
    const std::optional<MtlMap>& map = entry.normal_map ? entry.normal_map : entry.bump_map;
    std::optional<TextureNode> texture = load(map, source);
    if (!map || !texture || map->strength == 0) return;
    if (entry.normal_map && entry.bump_map && !is_same_image(entry.normal_map, entry.bump_map))
        warn_of_skipped({"bump", entry.bump_map->file.offset}, source, " beside a normal map");
    if (entry.normal_map || holds_normals(*texture->raster)) {
        if (map->strength != 1) warn_of_skipped({"-bm", map->file.offset}, source, " on a normal map");
        texture->raster = files_.with_flipped_green(texture->raster);
        return attach(std::move(texture), MapMode::normal, material);
    }
    texture->bump = std::clamp(map->strength * bump_slope * uv_length(slot), -1e17, 1e17);
    attach(std::move(texture), MapMode::bump, material);
}

void MtlMaps::warn_of_skipped(const Mention& word, const Source& source, std::string_view where) {
    if (!warned_of_.insert(lower_case(word.text)).second) return;
    diagnostics_.warning({&source, word.offset},
                         fmt::format("{} is not supported{}, and is skipped here and in the model's other materials",
                                     in_quotes(word.text), where));
}

MaterialNode MtlMaps::material(const MtlMaterial& entry, const Source& source, std::size_t slot) {
    std::optional<TextureNode> diffuse = load(entry.diffuse_map, source);
    std::optional<TextureNode> specular = load(entry.specular_map, source);
    const bool skips_emission = entry.emission_map && graph_.settings.compatibility.plain_images;
    if (skips_emission) warn_of_skipped({"map_Ke", entry.emission_map->file.offset}, source, " with (plainimages 1)");
    std::optional<TextureNode> emission = skips_emission ? std::nullopt : load(entry.emission_map, source);
    const MtlImages images{diffuse.has_value(), specular.has_value(), emission.has_value(),
                           is_same_image(entry.ambient_map, entry.diffuse_map)};
    MaterialNode material = surface_of(entry, images, mesh_.colors.values.empty() ? model_grey : 1);
    material.two_sided = graph_.settings.compatibility.two_sided_ke;
    attach(std::move(diffuse), MapMode::color, material);
    attach(std::move(specular), MapMode::highlight, material);
    attach(std::move(emission), MapMode::emission, material);
    attach(load_opacity(entry, source), MapMode::opacity, material);
    attach_bump_or_normals(entry, source, slot, material);

    for (const Mention& word : entry.skipped) warn_of_skipped(word, source);
    if (entry.ambient_map && !images.tints_ambient) warn_of_skipped({"map_Ka", entry.ambient_map->file.offset}, source);
    if (material.kt.constant == 1 && material.fresnel == Fresnel::none) {
        diagnostics_.warning({&source, entry.offset}, "this material has 'd 0', so it cannot be seen",
                             "'d 1' is opaque");
    }
    return material;
}

MaterialNode MtlMaps::plain_material(const MtlMaterial& entry, const Source& source) {
    MaterialNode plain = material(entry, source, 0);
    plain.ambient_color.reset();
    return plain;
}

}  // namespace rt
