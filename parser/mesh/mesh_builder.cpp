#include "parser/mesh/mesh_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "framework/platform/large_pages.h"
#include "parser/mesh/line_reader.h"
#include "parser/mesh/polygon.h"

namespace rt {
namespace {

constexpr float no_color = -1;

}  // namespace

std::string too_many_triangles() {
    return fmt::format("this is past the limit of {} million triangles", limits::triangles / 1'000'000);
}

std::string unread_line(std::string_view keyword) {
    return fmt::format("{} is not read; this line and any others that are unknown are skipped", in_quotes(keyword));
}

std::string skipped_faces(std::size_t count) {
    if (count == 1) return "1 face has an index out of range, and is skipped";
    return fmt::format("{} faces have an index out of range, and are skipped; this is the first", count);
}

void MeshBuilder::reserve_for_text(std::size_t bytes) {
    // A closed mesh has two triangles to a vertex, and those three lines seldom take fewer bytes than this.
    constexpr std::size_t bytes_per_vertex = 64;
    const std::size_t vertices = std::min<std::size_t>(bytes / bytes_per_vertex, limits::triangles / 2);
    reserve_large(positions, vertices);
    reserve_large(faces_, 2 * vertices);
    reserve_large(corners_, 6 * vertices);
}

void MeshBuilder::add_normal(const Vector3& direction) {
    const Vector3 unit = direction.normalized();
    normals.push_back(unit.allFinite() ? Vector3f(unit.cast<float>()) : Vector3f::Zero());
}

void MeshBuilder::set_color_at(std::size_t index, const Vector3& color) {
    colors.resize(index + 1, Color::Constant(no_color));
    colors.back() = color.cwiseMax(0).cast<float>();
}

void MeshBuilder::set_face_color(const Vector3& color) {
    set_color_at(faces_.size() - 1, color);
    bind_colors_to_faces();
}

std::vector<Color> MeshBuilder::take_colors() {
    if (colors.empty()) return {};
    colors.resize(has_face_colors_ ? faces_.size() : positions.size(), Color::Constant(no_color));
    const bool is_in_levels =
        std::any_of(colors.begin(), colors.end(), [](const Color& color) { return color.maxCoeff() >= 2; });
    for (Color& color : colors) {
        if (color[0] == no_color) {
            color = Color::Ones();
        } else if (is_in_levels) {
            color /= 255;
        }
    }
    return std::move(colors);
}

void MeshBuilder::end_face(Offset offset) {
    const std::size_t count = corners_.size() - (faces_.empty() ? 0 : faces_.back().end_corner);
    if (count > 2) triangle_count_ += count - 2;
    if (triangle_count_ > limits::triangles) throw Malformed{offset, too_many_triangles()};
    faces_.push_back({static_cast<std::uint32_t>(corners_.size()), offset});
}

void MeshBuilder::set_last(Indices& indices, std::int64_t index) const {
    indices.resize(corners_.size() - 1, unset);
    indices.push_back(narrow(index));
}

MeshBuilder::Indices MeshBuilder::face_of_each_corner() const {
    Indices indices;
    for (std::uint32_t face = 0; face < faces_.size(); ++face) indices.resize(faces_[face].end_corner, face);
    return indices;
}

/// Empties `indices` if they only repeat those of the positions. Otherwise gives every corner an entry, and points
/// the corners that had none at a zero that is added to `values`.
template <class T>
void MeshBuilder::complete_indices(std::vector<T>& values, Indices& indices) const {
    if (values.empty() || (values.size() == positions.size() && indices == corners_)) indices = Indices();
    if (indices.empty()) return;
    indices.resize(corners_.size(), unset);
    const auto zero = static_cast<std::uint32_t>(values.size());
    for (std::uint32_t& index : indices) index = index == unset ? zero : index < zero ? index : out_of_range;
    if (std::find(indices.begin(), indices.end(), zero) != indices.end()) values.push_back(T::Zero());
}

Mesh MeshBuilder::finish(const Source& source, Diagnostics& diagnostics) && {
    if (positions.empty()) throw Malformed{nowhere, "this file has no vertices; a mesh must be OBJ, PLY, SMF or STL"};
    if (triangle_count_ == 0) diagnostics.warning({&source}, "this mesh has no faces");
    complete_indices(normals, normal_corners_);
    complete_indices(uvs, uv_corners_);

    Mesh mesh;
    mesh.colors.values = take_colors();
    const Indices color_corners = has_face_colors_ && !mesh.colors.values.empty() ? face_of_each_corner() : Indices();
    mesh.positions = std::move(positions);
    mesh.normals.values = std::move(normals);
    mesh.uvs.values = std::move(uvs);
    struct Channel {
        const Indices& corners;
        std::size_t value_count;
        std::vector<Triangle>& triangles;
    };
    std::vector<Channel> channels{{corners_, mesh.positions.size(), mesh.triangles}};
    if (!normal_corners_.empty())
        channels.push_back({normal_corners_, mesh.normals.values.size(), mesh.normals.indices});
    if (!uv_corners_.empty()) channels.push_back({uv_corners_, mesh.uvs.values.size(), mesh.uvs.indices});
    if (!color_corners.empty()) channels.push_back({color_corners, mesh.colors.values.size(), mesh.colors.indices});
    for (const Channel& channel : channels) reserve_large(channel.triangles, triangle_count_);

    std::size_t skipped = 0;
    Offset first_skipped = nowhere;
    std::vector<Triangle> pieces;
    for (std::size_t face = 0; face < faces_.size(); ++face) {
        const std::uint32_t first = face == 0 ? 0 : faces_[face - 1].end_corner;
        const std::uint32_t count = faces_[face].end_corner - first;
        const auto corners_in = [&](const Channel& channel) {
            return std::span(channel.corners).subspan(first, count);
        };
        const auto is_in_range = [&](const Channel& channel) {
            const auto corners = corners_in(channel);
            return std::all_of(corners.begin(), corners.end(), [&](auto index) { return index < channel.value_count; });
        };
        if (!std::all_of(channels.begin(), channels.end(), is_in_range)) {
            if (skipped++ == 0) first_skipped = faces_[face].offset;
            continue;
        }

        pieces.clear();
        if (count == 3) {
            pieces.push_back({0, 1, 2});
        } else if (!split_polygon(mesh.positions, corners_in(channels[0]), pieces)) {
            diagnostics.warning({&source, faces_[face].offset}, "this face is too tangled to be split exactly");
        }
        for (const Channel& channel : channels) {
            const auto corners = corners_in(channel);
            for (const auto& [a, b, c] : pieces) channel.triangles.push_back({corners[a], corners[b], corners[c]});
        }
        slots_.fill(face, mesh.triangles.size(), mesh.material_slots);
        groups_.fill(face, mesh.triangles.size(), mesh.smoothing_groups);
    }
    if (skipped > 0) diagnostics.warning({&source, first_skipped}, skipped_faces(skipped));
    return mesh;
}

}  // namespace rt
