#include "framework/math/mesh.h"

#include <unordered_map>

#include "framework/platform/large_pages.h"

namespace rt {
namespace {

/// Returns `count` normals. Each triangle adds its own normal to the three that its entry of `indices` names.
std::vector<Vector3f> summed_normals(const Mesh& mesh, const std::vector<Triangle>& indices, std::size_t count,
                                     NormalWeights weights, const Vector3& scale) {
    const Vector3 stretch = scale / scale.maxCoeff();
    const bool is_stretched = stretch != Vector3::Ones();
    std::vector<Vector3> sums;
    reserve_large(sums, count);
    sums.resize(count, Vector3::Zero());
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const Triangle& triangle = mesh.triangles[i];
        const Vector3& first = mesh.positions[triangle[0]];
        Vector3 normal = (mesh.positions[triangle[1]] - first).cross(mesh.positions[triangle[2]] - first);
        if (is_stretched) normal.array() /= stretch.array();
        if (weights == NormalWeights::equal) normal.normalize();
        for (const std::uint32_t corner : indices[i]) sums[corner] += normal;
    }
    std::vector<Vector3f> normals;
    reserve_large(normals, count);
    for (const Vector3& sum : sums) normals.emplace_back(sum.normalized().cwiseProduct(stretch).cast<float>());
    return normals;
}

}  // namespace

Eigen::AlignedBox3d bounds_of_faces(const Mesh& mesh, const Affine& world_from_mesh) {
    Eigen::AlignedBox3d bounds;
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) bounds.extend(world_from_mesh * mesh.positions[corner]);
    }
    return bounds;
}

CornerValues<Vector3f> compute_normals(const Mesh& mesh, NormalWeights weights, const Vector3& scale) {
    return {summed_normals(mesh, mesh.triangles, mesh.positions.size(), weights, scale), {}};
}

CornerValues<Vector3f> compute_group_normals(const Mesh& mesh, NormalWeights weights, const Vector3& scale) {
    // The first group to use a position takes that position's index. Only the edges between groups need a look-up.
    const auto flat = static_cast<std::uint32_t>(mesh.positions.size());
    std::vector<std::uint32_t> first_group(mesh.positions.size());
    std::unordered_map<std::uint64_t, std::uint32_t> later_groups;
    const auto normal_index = [&](std::uint32_t position, std::uint32_t group) {
        if (group == 0) return flat;
        if (first_group[position] == 0) first_group[position] = group;
        if (first_group[position] == group) return position;
        const auto next = static_cast<std::uint32_t>(flat + 1 + later_groups.size());
        return later_groups.try_emplace(std::uint64_t{group} << 32 | position, next).first->second;
    };

    CornerValues<Vector3f> normals{{}, mesh.triangles};
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (std::uint32_t& corner : normals.indices[triangle])
            corner = normal_index(corner, mesh.smoothing_groups[triangle]);
    }
    normals.values = summed_normals(mesh, normals.indices, flat + 1 + later_groups.size(), weights, scale);
    normals.values[flat].setZero();
    return normals;
}

}  // namespace rt
