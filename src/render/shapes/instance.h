// Taking rays into a shape's own space.
#pragma once

#include "src/render/accel/scene_accel.h"
#include "src/render/shapes/shapes.h"

namespace rt::RT_ISA {

RT_INLINE bool is_moving(const SceneAccel& accel, const ShapeInstance& instance) {
    const float* motion = instance.motion.data();
    return accel.has_motion && (motion[0] != 0 || motion[1] != 0 || motion[2] != 0);
}

/// A point of the world in a shape's own space, at the time of each ray.
RT_INLINE DoubleVec to_object(const SceneAccel& accel, const ShapeInstance& instance, const DoubleVec& point,
                              const Floats& time) {
    if (!accel.has_motion) return transform_point(instance.object_from_world, point);
    return transform_point(instance.object_from_world, point - to_doubles(broadcast(instance.motion) * time));
}

/// Where rays of the world first cross `shape` past `after`, as `instance` places it. The direction is not made unit,
/// so t is the same in both spaces.
template <class Shape>
RT_INLINE Crossing intersect(const SceneAccel& accel, const ShapeInstance& instance, const Shape& shape,
                             const Rays& rays, const Doubles& after, LaneMask lanes) {
    return shape.intersect(to_object(accel, instance, rays.origin, rays.time),
                           transform_direction(instance.object_from_world, rays.direction), after, lanes);
}

/// Whether a shape is only moved, and scaled alike on all axes, so that its normals are the same in the world.
RT_INLINE bool keeps_normals(const ShapeInstance& instance) {
    static constexpr float identity[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    using Eight = Lanes<float, 8, NodeArchitecture>;
    const float* matrix = instance.world_from_object_normal.data();
    return equal(Eight::load(matrix), Eight::load(identity)) == 0xFF && matrix[8] == identity[8];
}

/// Normals return to the world by the inverse transpose.
RT_INLINE FloatVec normal_to_world(const ShapeInstance& instance, const FloatVec& normal) {
    return normalized(transform(instance.world_from_object_normal, normal));
}

}  // namespace rt::RT_ISA
