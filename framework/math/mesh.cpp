#include "framework/math/mesh.h"

#include "framework/platform/large_pages.h"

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
    const bool is_stretched = stretch != Vector3::Ones();
    std::vector<Vector3> sums;
    reserve_large(sums, mesh.positions.size());
    sums.resize(mesh.positions.size(), Vector3::Zero());
    for (const Triangle& triangle : mesh.triangles) {
        const Vector3& first = mesh.positions[triangle[0]];
        Vector3 normal = (mesh.positions[triangle[1]] - first).cross(mesh.positions[triangle[2]] - first);
        if (is_stretched) normal.array() /= stretch.array();
        if (weights == NormalWeights::equal) normal.normalize();
        for (const std::uint32_t corner : triangle) sums[corner] += normal;
    }
    CornerValues<Vector3f> normals;
    reserve_large(normals.values, sums.size());
    for (const Vector3& sum : sums) normals.values.emplace_back(sum.normalized().cwiseProduct(stretch).cast<float>());
    return normals;
}

}  // namespace rt
