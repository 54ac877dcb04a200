// Material and Texture statements.
#include <fmt/format.h>

#include <algorithm>

#include "scd/read/statements.h"
#include "scd/vocabulary/keywords.h"

namespace rt {
namespace {

void read_image_source(Form& form, TextureNode& texture) {
    texture.kind = TextureKind::image;
    texture.file = form.input_path().value_or(AssetPath{});
    Properties properties(form);
    properties.read_choice("filter", texture.filter, keywords::filters);
    properties.read("tile", texture.tiles);
    properties.read_choice("colorspace", texture.color_space, keywords::color_spaces);
    properties.read("alpha", texture.uses_alpha);
    properties.finish();
}

void read_pattern(Form& form, TextureKind kind, TextureNode& texture) {
    texture.kind = kind;
    texture.file = {};
    Properties properties(form);
    properties.read("scale", texture.scale);
    properties.read("offset", texture.shift);
    properties.read_choice("space", texture.space, keywords::texture_spaces);
    properties.read("dark", texture.dark);
    properties.read("light", texture.light);
    if (kind == TextureKind::perlin) {
        properties.read_choice("style", texture.style, keywords::noise_styles);
        properties.last("permutation", [&](Form& table) {
            texture.permutation.clear();
            while (const auto entry = table.whole_number(0, 255)) {
                texture.permutation.push_back(*entry);
                if (table.rest().empty()) break;
            }
        });
    }
    properties.finish();
}

void set_map(MaterialNode& material, TextureMap map) {
    std::erase_if(material.maps, [&](const TextureMap& earlier) { return earlier.mode == map.mode; });
    material.maps.push_back(map);
}

void read_maps(Properties& properties, MaterialNode& material) {
    properties.last("texture", [&](Form& form) {
        if (const auto texture = read_implied_image(form)) set_map(material, {*texture, MapMode::color});
    });
    // A map replaces an earlier one of the same mode, which is its second word.
    std::vector<std::pair<std::string_view, Form>> maps;
    properties.each("map", [&](Form& form) {
        const Form whole = form;
        std::string_view mode;
        for (int i = 0; !form.rest().empty(); ++i) {
            if (const Item word = form.rest().pop(); i == 1) mode = word.text();
        }
        maps.emplace_back(mode, whole);
    });
    for (auto map = maps.begin(); map != maps.end(); ++map) {
        const auto replaces = [&](const auto& later) { return same_ignoring_case(later.first, map->first); };
        if (std::any_of(map + 1, maps.end(), replaces)) continue;
        const auto texture = read_texture_name(map->second);
        const auto mode = map->second.choice(keywords::map_modes);
        if (texture && mode) set_map(material, {*texture, static_cast<MapMode>(*mode)});
        map->second.finish();
    }
}

void read_optics(Properties& properties, MaterialNode& material) {
    properties.read("kr", material.kr);
    properties.read("mirrorcolor", material.mirror_color);
    properties.read("transmitcolor", material.transmit_color);
    properties.read("roughness", material.roughness);
    properties.read("absorption", material.absorption);
    properties.read("opaqueshadow", material.compatibility.opaque_shadow);
    properties.read("litinside", material.compatibility.lit_inside);
    properties.read("conductor", material.conductor);
    properties.last("fresnel", [&](Form& form) {
        material.fresnel = static_cast<Fresnel>(form.choice(keywords::fresnels).value_or(0));
        if (material.fresnel == Fresnel::conductor) form.numbers(material.conductor);
    });
}

}  // namespace

TextureNode read_texture(Form& statement) {
    TextureNode texture;
    Properties properties(statement);
    int sources = 0;
    sources += properties.last("image", [&](Form& form) { read_image_source(form, texture); });
    sources += properties.last("perlin", [&](Form& form) { read_pattern(form, TextureKind::perlin, texture); });
    sources += properties.last("checker", [&](Form& form) { read_pattern(form, TextureKind::checker, texture); });
    properties.read("gain", texture.gain);
    properties.read("bump", texture.bump);
    properties.finish();
    if (sources != 1) {
        statement.context().error(statement.keyword(),
                                  "a texture needs one of (image \"file\"), (perlin) and (checker)");
    }
    return texture;
}

std::optional<TextureId> read_texture_name(Form& form) {
    const ReadContext& context = form.context();
    const auto name = form.name("a texture's name");
    if (!name) return std::nullopt;
    if (const auto found = context.textures.find(name->text()); found != context.textures.end()) return found->second;
    context.error(*name, fmt::format("no texture named {}", in_quotes(name->text())),
                  context.suggest_name(*name, context.textures));
    return std::nullopt;
}

std::optional<TextureId> read_implied_image(Form& form) {
    TextureNode texture;
    texture.offset = form.keyword().offset();
    read_image_source(form, texture);
    if (texture.file.written.empty()) return std::nullopt;
    std::vector<TextureNode>& textures = form.context().graph.textures;
    textures.push_back(std::move(texture));
    return static_cast<TextureId>(textures.size() - 1);
}

MaterialNode read_material(Form& statement) {
    MaterialNode material;
    Properties properties(statement);
    read_maps(properties, material);
    for (const TextureMap& map : material.maps) {
        if (map.mode == MapMode::color) material.color = {1, 1, 1};
        if (map.mode == MapMode::emission) material.emission = {1, 1, 1};
    }
    properties.read("color", material.color);
    properties.read({"ka", "ma"}, material.ka);
    properties.read({"kd", "ml"}, material.kd);
    properties.read({"ks", "ms"}, material.ks);
    properties.read({"ksp", "msp"}, material.ksp);
    properties.read({"ksm", "msm"}, material.ksm);
    properties.read({"kt", "mt"}, material.kt);
    properties.read({"ktn", "mtn"}, material.ktn);

    properties.read("ambientcolor", material.ambient_color);
    properties.read("specularcolor", material.specular_color);
    properties.read_choice("highlight", material.brdf, std::span(keywords::brdfs).first(2));
    properties.read_choice("brdf", material.brdf, keywords::brdfs);
    properties.read("normalized", material.normalized);
    properties.read("kdfresnel", material.kd_fresnel);
    properties.read("emission", material.emission);
    properties.read("twosided", material.two_sided);
    read_optics(properties, material);
    properties.finish();
    return material;
}

}  // namespace rt
