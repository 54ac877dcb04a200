// A plain indexed triangle mesh, whatever file it came from.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "framework/math/algebra.h"

namespace rt {

/// Indices from 0, anticlockwise when seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Values at the corners of a mesh's triangles.
template <class T>
struct CornerValues {
    std::vector<T> values;          ///< Empty if the mesh has none.
    std::vector<Triangle> indices;  ///< Per triangle, into `values`. Empty if there is one value per position.
};

/// Every index is in range, and every number is finite. Triangles may be degenerate.
struct Mesh {
    std::vector<Vector3> positions;
    std::vector<Triangle> triangles;
    CornerValues<Vector3f> normals;             ///< Unit, or zero where the flat normal should be used.
    CornerValues<Vector2f> uvs;                 ///< As written in the file.
    std::vector<std::uint32_t> material_slots;  ///< Per triangle; empty if the file names no materials.
    CornerValues<Color> colors;                 ///< The colours of the vertices, or of the faces.
    /// Per triangle, or empty. Triangles of one group meet smoothly, and those of group 0 are flat.
    std::vector<std::uint32_t> smoothing_groups;
};

/// The box around the corners of the faces, once they are placed. Unused vertices often lie far away.
Eigen::AlignedBox3d bounds_of_faces(const Mesh& mesh, const Affine& world_from_mesh);

enum class NormalWeights { equal, area };

/// One normal per position: the normalised sum of the normals of the faces around it.
/// They are those of the mesh stretched by `scale`, taken back to its own space without being made unit again. So an
/// instance with that scale is shaded as if its vertices had been moved first.
CornerValues<Vector3f> compute_normals(const Mesh& mesh, NormalWeights weights, const Vector3& scale = Vector3::Ones());

/// The same for a mesh that has smoothing groups. A position gets one normal for each group that meets there.
CornerValues<Vector3f> compute_group_normals(const Mesh& mesh, NormalWeights weights, const Vector3& scale);

}  // namespace rt
