#include "scd/read/migration.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "framework/io/text.h"

namespace rt {
namespace {

/// The kinds of statement, in the order in which `convert` wrote them.  Any other keyword is a shape's.
enum class Section { settings, textures, materials, shapes, meshes, lights, cameras, groups };

Section section_of(std::string_view keyword) {
    constexpr std::pair<std::string_view, Section> sections[] = {
        {"Settings", Section::settings}, {"Texture", Section::textures}, {"Material", Section::materials},
        {"Include", Section::meshes},    {"Mesh", Section::meshes},      {"Geosphere", Section::meshes},
        {"Light", Section::lights},      {"Camera", Section::cameras},   {"G", Section::groups}};
    for (const auto& [word, section] : sections) {
        if (word == keyword) return section;
    }
    return Section::shapes;
}

/// Whether `statement` has what `convert` always wrote in one of its kind, and nothing that it never wrote.
bool is_spelled_as_converted(Item statement) {
    std::vector<Item> properties;
    for (Items rest = statement.items(); !rest.empty();) {
        if (const Item item = rest.pop(); !item.head().empty()) properties.push_back(item);
    }
    const auto has = [&](std::string_view key) {
        return std::any_of(properties.begin(), properties.end(), [&](Item property) { return property.head() == key; });
    };
    const auto has_at = [&](std::size_t index, std::string_view key) {
        return index < properties.size() && properties[index].head() == key;
    };
    if (statement.head() == "Material") return has_at(0, "color");
    if (statement.head() == "Sphere") return has_at(0, "radius");
    if (statement.head() == "Camera") return has("n") && !has("f");
    if (statement.head() != "Light") return true;
    if (!has_at(0, "type") || !has_at(1, "color")) return false;
    Items type = properties[0].items();
    type.pop();
    return !type.empty() && !parse_number(type.front().text());  // The courses give a light's type as a number.
}

/// Whether the file has the layout of `convert`: its sections in order, with an empty line before each. Only the first
/// statement of each section is looked at, so that a converted scene is still known after its owner has edited it.
bool is_laid_out_as_converted(const Syntax& syntax) {
    std::set<Section> seen;
    Offset previous = 0;
    for (Items rest = syntax.top_level(); !rest.empty();) {
        const Item statement = rest.pop();
        const std::string_view before(syntax.text + previous, statement.offset() - previous);
        previous = statement.offset();
        const Section section = section_of(statement.head());
        if (section == Section::settings || statement.head() == "Render" || !seen.insert(section).second) continue;
        const auto holds = [&](std::string_view line_ends) { return before.find(line_ends) != std::string_view::npos; };
        const bool follows_empty_line = holds("\n\n") || holds("\n\r\n") || holds("\r\r");
        if (section != *seen.rbegin() || !follows_empty_line || !is_spelled_as_converted(statement)) return false;
    }
    return true;
}

}  // namespace

std::optional<Compatibility> implied_compatibility(const Syntax& syntax) {
    const Items statements = syntax.top_level();
    if (statements.empty() || statements.front().head() != "Settings") return {};
    Items properties = statements.front().items();
    properties.pop();
    if (properties.empty() || properties.front().head() != "dialect" || !is_laid_out_as_converted(syntax)) return {};

    bool has_ray_offset = false;
    while (!properties.empty()) {
        const Item property = properties.pop();
        if (same_ignoring_case(property.head(), "version")) return {};
        has_ray_offset |= property.head() == "rayoffset";  // An offset of 0 was never written.
    }
    return Compatibility{.folds_bounces = !has_ray_offset,
                         .mirrors_from_behind = !has_ray_offset,
                         .nests_media = !has_ray_offset,
                         .smooths_shadows = !has_ray_offset,
                         .texel_origin = TexelOrigin::corner,
                         .simple_glass = true,
                         .simple_lamps = true,
                         .two_sided_ke = true,
                         .plain_images = true,
                         .plain_meshes = true};
}

void note_earlier_version(const Graph& graph, Diagnostics& diagnostics) {
    const auto is_set = [](const Value& value) { return !value.is_constant() || value.constant != 0; };
    const auto is_glass_or_lamp = [&](const MaterialNode& material) {
        return is_set(material.kt) || std::any_of(material.emission.begin(), material.emission.end(), is_set);
    };
    const auto is_sky = [](const LightNode& light) { return light.kind == LightKind::environment; };
    if (graph.textures.empty() && graph.meshes.empty() && graph.settings.compatibility.ray_offset == 0 &&
        std::none_of(graph.materials.begin(), graph.materials.end(), is_glass_or_lamp) &&
        std::none_of(graph.lights.begin(), graph.lights.end(), is_sky))
        return;
    diagnostics.report(
        Severity::note, {graph.source.get(), nowhere},
        "an earlier release's `convert` wrote this scene, so it keeps that release's glass, lamps, images "
        "and meshes; for today's, add (version 3) to its Settings");
}

}  // namespace rt
