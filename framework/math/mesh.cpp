#include "framework/math/mesh.h"

namespace rt {

Eigen::AlignedBox3d bounds_of_faces(const Mesh& mesh, const Affine& world_from_mesh) {
    Eigen::AlignedBox3d bounds;
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) bounds.extend(world_from_mesh * mesh.positions[corner]);
    }
    return bounds;
}

CornerValues<Vector3f> compute_normals(const Mesh& mesh, NormalWeights weights, const Vector3& scale) {
    const Vector3 stretch = scale / scale.maxCoeff();
    std::vector<Vector3> sums(mesh.positions.size(), Vector3::Zero());
    for (const Triangle& triangle : mesh.triangles) {
        const Vector3& first = mesh.positions[triangle[0]];
        Vector3 normal = (mesh.positions[triangle[1]] - first).cross(mesh.positions[triangle[2]] - first);
        normal.array() /= stretch.array();
        if (weights == NormalWeights::equal) normal.normalize();
        for (const std::uint32_t corner : triangle) sums[corner] += normal;
    }
    CornerValues<Vector3f> normals;
    normals.values.reserve(sums.size());
    for (const Vector3& sum : sums) normals.values.emplace_back(sum.normalized().cwiseProduct(stretch).cast<float>());
    return normals;
}

}  // namespace rt
