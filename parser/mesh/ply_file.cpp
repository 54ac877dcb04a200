// The records of a Stanford PLY file.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/io/text.h"
#include "parser/mesh/mesh_builder.h"
#include "parser/mesh/mesh_formats.h"
#include "parser/mesh/ply_values.h"

namespace rt {
namespace {

/// Where each group of a vertex's numbers starts.
enum VertexField : std::size_t {
    position_field = 0,
    color_field = 3,
    normal_field = 6,
    uv_field = 9,
    alpha_field = 11,
    field_count = 12
};

std::optional<std::size_t> vertex_field(const PlyProperty& property) {
    static constexpr std::array<std::array<std::string_view, 3>, field_count> spellings{{
        {"x"},
        {"y"},
        {"z"},
        {"red", "r", "diffuse_red"},
        {"green", "g", "diffuse_green"},
        {"blue", "b", "diffuse_blue"},
        {"nx"},
        {"ny"},
        {"nz"},
        {"u", "s", "texture_u"},
        {"v", "t", "texture_v"},
        {"alpha", "diffuse_alpha"},
    }};
    for (std::size_t field = 0; field < field_count && !property.count_type; ++field) {
        if (std::count(spellings[field].begin(), spellings[field].end(), property.name) > 0) return field;
    }
    return std::nullopt;
}

/// The channel of a colour that `property` holds, from 0 to 2. Faces name theirs as vertices do.
std::optional<std::size_t> color_channel(const PlyProperty& property) {
    const std::size_t field = vertex_field(property).value_or(position_field);
    return field >= color_field && field < normal_field ? std::optional(field - color_field) : std::nullopt;
}

bool has_colors(const PlyElement& element) {
    return std::count_if(element.properties.begin(), element.properties.end(), color_channel) >= 3;
}

double read_vertex_field(std::size_t field, PlyType type, PlyValues& values) {
    if (field < color_field) return values.read(type);
    const double value = values.read_derived(type);
    if ((field >= normal_field && field != alpha_field) || type.kind == PlyType::Kind::real) return value;
    return value / (type.bytes == 2 ? 65535 : 255);
}

void read_ply_vertices(const PlyElement& element, PlyValues& values, MeshBuilder& builder, MeshFile& file) {
    std::vector<std::optional<std::size_t>> fields;
    std::array<bool, field_count> is_given{};
    for (const PlyProperty& property : element.properties) {
        if (const auto field = fields.emplace_back(vertex_field(property))) is_given[*field] = true;
    }
    const auto has_three = [&](std::size_t first) {
        return is_given[first] && is_given[first + 1] && is_given[first + 2];
    };
    if (!has_three(position_field)) throw Malformed{element.offset, "vertices need the properties x, y and z"};
    if (!builder.positions.empty()) throw Malformed{element.offset, "the element 'vertex' is declared twice"};

    builder.positions.reserve(element.count);
    std::array<double, field_count> vertex{};
    bool is_see_through = false;
    for (std::uint64_t index = 0; index < element.count; ++index) {
        values.begin_record(element, index);
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (const std::optional<std::size_t> field = fields[i]) {
                vertex[*field] = read_vertex_field(*field, element.properties[i].type, values);
            } else {
                values.skip(element.properties[i]);
            }
        }
        values.end_record();
        builder.positions.emplace_back(&vertex[position_field]);
        if (has_three(color_field)) builder.set_color(Vector3(&vertex[color_field]));
        if (has_three(normal_field)) builder.add_normal(Vector3(&vertex[normal_field]));
        if (is_given[uv_field] && is_given[uv_field + 1]) {
            builder.uvs.emplace_back(static_cast<float>(vertex[uv_field]), static_cast<float>(vertex[uv_field + 1]));
        }
        // Some programs leave every alpha at 0.
        is_see_through |= vertex[alpha_field] > 0 && vertex[alpha_field] < 1;
    }
    if (is_see_through) file.unread_colors.push_back({"the alpha of vertices is not used", element.offset});
}

const PlyProperty* list_named(const PlyElement& element, std::string_view name) {
    for (const PlyProperty& property : element.properties) {
        if (property.name == name && property.count_type) return &property;
    }
    return nullptr;
}

/// `uvs` holds two numbers for each corner, or else is not used.
void add_ply_face(const std::vector<std::int64_t>& corners, const std::vector<float>& uvs, Offset offset,
                  MeshBuilder& builder) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        builder.add_corner(corners[i]);
        if (uvs.size() != 2 * corners.size()) continue;
        builder.set_uv(static_cast<std::int64_t>(builder.uvs.size()));
        builder.uvs.emplace_back(uvs[2 * i], uvs[2 * i + 1]);
    }
    builder.end_face(offset);
}

/// -1 starts a new strip. Every second triangle of a strip is listed clockwise.
void add_ply_strips(const std::vector<std::int64_t>& corners, Offset offset, MeshBuilder& builder) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        length = corners[i] == -1 ? 0 : length + 1;
        if (length < 3) continue;
        const std::size_t swap = 1 - length % 2;
        for (const std::size_t corner : {i - 2 + swap, i - 1 - swap, i}) builder.add_corner(corners[corner]);
        builder.end_face(offset);
    }
}

/// Reads faces or strips, or passes over the records of any other element.
void read_ply_records(const PlyElement& element, bool reads_colors, PlyValues& values, MeshBuilder& builder) {
    const bool is_face = element.name == "face", is_strip = element.name == "tristrips";
    const PlyProperty* corner_list = nullptr;
    if (is_face || is_strip) {
        corner_list = list_named(element, "vertex_indices");
        if (!corner_list) corner_list = list_named(element, "vertex_index");
        if (!corner_list) throw Malformed{element.offset, "faces need the list 'vertex_indices'"};
    }
    const PlyProperty* const uv_list = is_face && builder.uvs.empty() ? list_named(element, "texcoord") : nullptr;

    std::vector<std::int64_t> corners;
    std::vector<float> uvs;
    Vector3 color = Vector3::Ones();
    for (std::uint64_t index = 0; index < element.count && !element.properties.empty(); ++index) {
        const Offset offset = values.begin_record(element, index);
        corners.clear();
        uvs.clear();
        for (const PlyProperty& property : element.properties) {
            if (const auto channel = reads_colors ? color_channel(property) : std::nullopt) {
                color[static_cast<Eigen::Index>(*channel)] = read_vertex_field(color_field, property.type, values);
                continue;
            }
            if (&property != corner_list && &property != uv_list) {
                values.skip(property);
                continue;
            }
            for (std::int64_t left = values.read_count(property); left > 0; --left) {
                &property == uv_list ? uvs.push_back(static_cast<float>(values.read_derived(property.type)))
                                     : corners.push_back(values.read_integer(property.type));
            }
        }
        values.end_record();
        if (is_face) add_ply_face(corners, uvs, offset, builder);
        if (reads_colors) builder.set_face_color(color);
        if (is_strip) add_ply_strips(corners, offset, builder);
    }
}

/// Most unknown properties are measurements, such as a scanner's confidence. These are about the picture.
bool describes_appearance(const PlyElement& element, const PlyProperty& property) {
    const std::string_view name = property.name;
    if (element.name == "vertex" && vertex_field(property)) return false;
    if (element.name != "vertex" && element.name != "face") return false;
    return name == "red" || name == "r" || name == "rgb" || name == "rgba" || name.ends_with("_red") ||
           name == "opacity" || name.starts_with("material") || name.starts_with("texture_");
}

void note_unread_ply_data(const PlyElement& element, bool reads_colors, const Source& source, MeshFile& file) {
    if (element.name == "edge") file.unread_colors.push_back({"edges are not drawn", element.offset});
    for (const PlyProperty& property : element.properties) {
        if (!describes_appearance(element, property) || (reads_colors && color_channel(property))) continue;
        return file.unread_colors.push_back(
            {fmt::format("{} and the like are not used in a {}", in_quotes(property.name), element.name),
             static_cast<Offset>(property.name.data() - source.bytes.data())});
    }
}

}  // namespace

MeshFile read_ply(const Source& source, Diagnostics& diagnostics) {
    LineReader line(source);
    PlyHeader header = read_ply_header(line, source, diagnostics);
    PlyValues values(source, line, header.format);
    MeshBuilder builder;
    MeshFile file{.textures = std::move(header.textures)};
    const bool has_vertex_colors =
        std::any_of(header.elements.begin(), header.elements.end(),
                    [](const PlyElement& element) { return element.name == "vertex" && has_colors(element); });
    for (const PlyElement& element : header.elements) {
        if (element.count == 0) continue;
        const bool reads_face_colors = element.name == "face" && has_colors(element) && !has_vertex_colors;
        note_unread_ply_data(element, reads_face_colors, source, file);
        element.name == "vertex" ? read_ply_vertices(element, values, builder, file)
                                 : read_ply_records(element, reads_face_colors, values, builder);
    }
    if (const std::optional<Offset> offset = values.leftover()) {
        diagnostics.warning({&source, *offset}, "the header's counts end before this line; the rest is not read");
    }
    file.mesh = std::move(builder).finish(source, diagnostics);
    return file;
}

}  // namespace rt
