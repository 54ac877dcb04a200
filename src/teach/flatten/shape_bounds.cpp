#include "src/teach/flatten/shape_bounds.h"

#include "src/render/kernel/entry_points.h"

namespace rt {
namespace {

/// The kernel's box is centred on the shape's origin, and a cone is the one shape that is not symmetric about that.
Eigen::AlignedBox3d cone_bounds(double top_radius, const Affine& world_from_cone) {
    const Matrix3 axes = world_from_cone.linear();
    const Vector3 rim = (axes.col(0).cwiseAbs2() + axes.col(2).cwiseAbs2()).cwiseSqrt();
    const Vector3 base = world_from_cone * -Vector3::UnitY(), top = world_from_cone * Vector3::UnitY();
    return {(base - rim).cwiseMin(top - top_radius * rim), (base + rim).cwiseMax(top + top_radius * rim)};
}

Eigen::AlignedBox3d bounds_at_rest(const World& world, const ShapeInstance& shape, const Affine& world_from_object) {
    if (const Model* model = model_of(world, shape)) return bounds_of_faces(*model->mesh, world_from_object);
    if (shape.kind == ShapeKind::cone)
        return cone_bounds(world.shape_parameters[shape.definition][0], world_from_object);
    const Matrix3 axes = world_from_object.linear();
    Vector3 half_size;
    kernel_for(Isa::baseline).bounds(world, shape, axes.data(), half_size.data());
    return {world_from_object.translation() - half_size, world_from_object.translation() + half_size};
}

}  // namespace

Eigen::AlignedBox3d tight_bounds(const World& world, const ShapeInstance& shape, const Affine& world_from_object) {
    const Eigen::AlignedBox3d start = bounds_at_rest(world, shape, world_from_object);
    return start.merged(start.translated(shape.motion.cast<double>()));
}

}  // namespace rt
