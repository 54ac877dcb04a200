#include "scd/import/xml/xml_textures.h"

#include <cmath>

#include "scd/assets/asset_files.h"

namespace rt {
namespace {

/// The value that a white texel has in the format's formulas. In SCD's it is 1.
double stored_white(const AssetPath& image) {
    const std::string extension = extension_of(image.written);
    return extension == ".exr" || extension == ".hdr" ? 1 : 255;
}

void read_xml_noise(const Field& element, TextureNode& node) {
    node.scale = element["NoiseScale"].number(1);
    node.style = element["NoiseConversion"].choice<NoiseStyle>(
        {{"linear", NoiseStyle::patchy}, {"absval", NoiseStyle::veiny}}, NoiseStyle::patchy);
    if (const Field octaves = element["NumOctaves"]; octaves.number(1).constant != 1) {
        octaves.warning(octaves.offset(), "'NumOctaves' is not supported; the noise has one octave");
    }
    node.permutation = {4, 10, 11, 15, 14, 5, 13, 1, 6, 9, 3, 7, 8, 2, 0, 12};
}

void read_xml_checkerboard(const Field& element, TextureNode& node) {
    node.scale = element["Scale"].number(1);
    node.shift = element["Offset"].number();
    node.dark = element["BlackColor"].triple(0);
    node.light = element["WhiteColor"].triple(1);
}

}  // namespace

XmlTextures::XmlTextures(const Field& section, FlatScene& scene) : scene_(scene) {
    for (const Field& image : section["Images"].all({"Image"})) {
        images_.add(image, {std::string(image.text().text), image.text().offset});
        list_as_input(image.text().text, scene.graph);
    }
    for (const Field& element : section.all({"TextureMap"})) {
        Entry entry = read_map(element);
        if (!entry.mode) scene.graph.settings.backdrop = use(entry, TextureSpace::object);
        entries_.add(element, std::move(entry));
    }
}

XmlTextures::Entry XmlTextures::read_map(const Field& element) {
    using enum MapMode;
    Entry entry;
    entry.mode = element.required("DecalMode")
                     .choice<std::optional<MapMode>>({{"replace_kd", diffuse},
                                                      {"blend_kd", blend},
                                                      {"replace_ks", specular},
                                                      {"replace_all", all},
                                                      {"replace_normal", normal},
                                                      {"bump_normal", bump},
                                                      {"replace_background", std::nullopt}},
                                                     diffuse);
    TextureNode& node = entry.node;
    node.name = fmt::format("texture{}", id_of(element, entries_.size()));
    node.offset = element.offset();
    node.kind = element["type"].choice<TextureKind>(
        {{"image", TextureKind::image}, {"perlin", TextureKind::perlin}, {"checkerboard", TextureKind::checker}},
        TextureKind::image);
    node.bump = element["BumpFactor"].number(1);
    if (node.kind == TextureKind::image) read_image_map(element, !entry.mode, node);
    if (node.kind == TextureKind::perlin) read_xml_noise(element, node);
    if (node.kind == TextureKind::checker) read_xml_checkerboard(element, node);

    if (!entry.mode || entry.mode == all) node.gain.constant /= 255;  // It is light, not a reflectance.
    if (entry.mode != bump) node.bump = 1;
    return entry;
}

void XmlTextures::read_image_map(const Field& element, bool is_background, TextureNode& node) {
    if (const AssetPath* image = images_.find(element.required("ImageId"))) node.file = *image;
    node.filter = element["Interpolation"].choice<Filter>(
        {{"nearest", Filter::nearest}, {"bilinear", Filter::bilinear}}, Filter::nearest);
    const Value normalizer = element["Normalizer"].number(255);
    node.gain = {stored_white(node.file) / (is_background ? 1 : normalizer.constant), normalizer.offset};
    if (!std::isfinite(node.gain.constant)) element.error(normalizer.offset, "'Normalizer' cannot be 0");
    node.bump.constant *= stored_white(node.file);
}

TextureId XmlTextures::use(Entry& entry, TextureSpace space) {
    if (entry.node.kind != TextureKind::image) entry.node.space = space;
    std::optional<TextureId>& id = entry.by_space[static_cast<std::size_t>(entry.node.space)];
    if (!id) id = scene_.define(scene_.graph.textures, entry.node, entry.node.name, entry.node.offset);
    return *id;
}

std::vector<TextureMap> XmlTextures::maps(const Field& ids, NodeId::Kind shape) {
    const TextureSpace space = shape == NodeId::Kind::shape ? TextureSpace::world : TextureSpace::object;
    std::vector<TextureMap> maps;
    for (const Value& id : ids.numbers()) {
        Entry* const entry = entries_.find(ids, id);
        if (!entry) continue;
        if (!entry->mode) {
            ids.warning(id.offset, "this texture is the background, and does nothing on an object");
            continue;
        }
        if (std::erase_if(maps, [&](const TextureMap& map) { return map.mode == entry->mode; }) > 0) {
            ids.warning(id.offset, "this texture replaces an earlier one with the same 'DecalMode'");
        }
        maps.push_back({use(*entry, space), *entry->mode});
    }
    return maps;
}

void XmlTextures::attach_image(const Field& image_id, LightNode& light) {
    const AssetPath* const image = images_.find(image_id);
    if (!image) return;
    light.color.fill(stored_white(*image) / 255);
    light.environment = static_cast<TextureId>(scene_.graph.textures.size());
    scene_.graph.textures.emplace_back().file = *image;
}

}  // namespace rt
