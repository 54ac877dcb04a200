// From the polygons of a file to a mesh of triangles.
#pragma once

#include <cstdint>
#include <vector>

#include "framework/io/diagnostics.h"
#include "framework/math/mesh.h"

namespace rt {

/// Collects faces, which may come before the vertices that they use. Indices count from 0 and may be out of range.
class MeshBuilder {
public:
    std::vector<Vector3> positions;
    std::vector<Vector3f> normals;  ///< Without `set_normal`, one for each position or none. Likewise `uvs`.
    std::vector<Vector2f> uvs;

    /// One for each position, or for each face. If any channel is far past 1, white is 255.
    std::vector<Color> colors;

    /// Makes about as much room as a file of this size needs, which spares copying all as it grows.
    void reserve_for_text(std::size_t bytes);

    /// These colour the last position or the last face. A mesh uses one of them, and what is given no colour is white.
    void set_color(const Vector3& color) { set_color_at(positions.size() - 1, color); }
    void set_face_color(const Vector3& color);
    void add_normal(const Vector3& direction);
    void add_corner(std::int64_t position) { corners_.push_back(narrow(position)); }

    /// These give the corner that was just added a normal or a uv.
    void set_normal(std::int64_t index) { set_last(normal_corners_, index); }
    void set_uv(std::int64_t index) { set_last(uv_corners_, index); }

    /// Makes a face of the corners added since the last one. Throws `Malformed` past the limit on triangles.
    void end_face(Offset offset);

    /// Gives the faces that follow a material slot. Earlier ones have slot 0.
    void use_slot(std::uint32_t slot) { slots_.changes.push_back({faces_.size(), slot}); }
    /// Likewise for their smoothing group.
    void use_smoothing_group(std::uint32_t group) { groups_.changes.push_back({faces_.size(), group}); }

    /// Has every corner use the normal, uv or colour that has its face's number.
    void bind_normals_to_faces() { normal_corners_ = face_of_each_corner(); }
    void bind_uvs_to_faces() { uv_corners_ = face_of_each_corner(); }
    void bind_colors_to_faces() { has_face_colors_ = true; }

    std::size_t face_count() const { return faces_.size(); }

    /// Splits the faces, and warns of those that it skips. Throws `Malformed` if the file held no mesh at all.
    Mesh finish(const Source& source, Diagnostics& diagnostics) &&;

private:
    using Indices = std::vector<std::uint32_t>;
    static constexpr std::uint32_t out_of_range = ~std::uint32_t{0}, unset = out_of_range - 1;

    struct Face {
        std::uint32_t end_corner;
        Offset offset;
    };

    /// A number that each face has, and that stays the same until the file changes it.
    struct FaceNumbers {
        struct Change {
            std::size_t first_face;
            std::uint32_t number;
        };
        std::vector<Change> changes;
        std::size_t passed = 0;

        /// Grows `numbers` to `size` with the number of `face`, unless there is no change. Faces must come in order.
        void fill(std::size_t face, std::size_t size, std::vector<std::uint32_t>& numbers) {
            while (passed < changes.size() && changes[passed].first_face <= face) ++passed;
            if (!changes.empty()) numbers.resize(size, passed == 0 ? 0 : changes[passed - 1].number);
        }
    };

    static std::uint32_t narrow(std::int64_t index) {
        return index >= 0 && index < unset ? static_cast<std::uint32_t>(index) : out_of_range;
    }
    void set_last(Indices& indices, std::int64_t index) const;
    Indices face_of_each_corner() const;

    template <class T>
    void complete_indices(std::vector<T>& values, Indices& indices) const;

    void set_color_at(std::size_t index, const Vector3& color);
    std::vector<Color> take_colors();

    bool has_face_colors_ = false;
    Indices corners_, normal_corners_, uv_corners_;
    std::vector<Face> faces_;
    FaceNumbers slots_, groups_;
    std::uint64_t triangle_count_ = 0;
};

/// The message for a mesh or a scene with too many triangles.
std::string too_many_triangles();

/// The warning for the first line of a file whose keyword is not known.
std::string unread_line(std::string_view keyword);

/// The warning to show at the first of `count` faces that have an index out of range.
std::string skipped_faces(std::size_t count);

}  // namespace rt
