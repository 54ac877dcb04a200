#include "scd/import/model/room.h"

#include <cmath>

namespace rt {
namespace {

/// A number for each side of a box. The row is the axis, and the columns are its low end and its high end.
using PerSide = Eigen::Array<double, 3, 2>;

/// The share of each side of `bounds` that is covered by faces which lie along it.
PerSide wall_coverage(const Mesh& mesh, const Affine& world_from_mesh, const Eigen::AlignedBox3d& bounds) {
    constexpr double thickest_wall = 0.08;  // As a share of the box.
    const Affine unit_from_mesh(Eigen::Scaling(bounds.sizes().cwiseInverse()) * Eigen::Translation3d(-bounds.min()) *
                                world_from_mesh);
    PerSide covered = PerSide::Zero();
    for (const Triangle& triangle : mesh.triangles) {
        const Vector3 a = unit_from_mesh * mesh.positions[triangle[0]],
                      b = unit_from_mesh * mesh.positions[triangle[1]],
                      c = unit_from_mesh * mesh.positions[triangle[2]];
        const Eigen::Array3d shadows = (b - a).cross(c - a).array().abs() / 2;  // Its area as seen along each axis.
        covered.col(0) += (a.cwiseMax(b).cwiseMax(c).array() < thickest_wall).select(shadows, 0);
        covered.col(1) += (a.cwiseMin(b).cwiseMin(c).array() > 1 - thickest_wall).select(shadows, 0);
    }
    return covered;
}

}  // namespace

std::optional<Room> find_room(const Mesh& mesh, const Affine& world_from_mesh) {
    constexpr double least_coverage = 0.7;  // A wall may have a window.
    constexpr double flattest_room = 0.05;
    const Eigen::AlignedBox3d bounds = bounds_of_faces(mesh, world_from_mesh);
    if (!(bounds.sizes().minCoeff() > flattest_room * bounds.sizes().maxCoeff())) return std::nullopt;

    const PerSide is_wall = (wall_coverage(mesh, world_from_mesh, bounds) > least_coverage).cast<double>();
    Room room{bounds, is_wall.col(0) - is_wall.col(1), static_cast<int>(is_wall.sum())};
    if (room.walls >= 5) return room;

    // A missing ceiling is no opening to look through if a wall is missing too.
    room.toward_opening.y() = 0;
    const bool has_floor = is_wall(1, 0) == 1;
    if (!has_floor || is_wall.row(0).sum() + is_wall.row(2).sum() < 2 || room.toward_opening.isZero(0))
        return std::nullopt;
    room.toward_opening.normalize();
    return room;
}

}  // namespace rt
