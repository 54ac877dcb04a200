// Taking rays into a shape's own space.
#pragma once

#include <type_traits>

#include "src/render/accel/scene_accel.h"
#include "src/render/shapes/shapes.h"

namespace rt::RT_ISA {

RT_INLINE bool is_moving(const SceneAccel& accel, const ShapeInstance& instance) {
    const float* motion = instance.motion.data();
    return accel.has_motion && (motion[0] != 0 || motion[1] != 0 || motion[2] != 0);
}

/// Takes a point back along a shape's motion, from the time of each ray to the opening of the shutter.
RT_INLINE DoubleVec before_motion(const SceneAccel& accel, const ShapeInstance& instance, const DoubleVec& point,
                                  const Floats& time) {
    return accel.has_motion ? point - to_doubles(broadcast(instance.motion) * time) : point;
}

/// A point of the world in a shape's own space, at the time of each ray.
RT_INLINE DoubleVec to_object(const SceneAccel& accel, const ShapeInstance& instance, const DoubleVec& point,
                              const Floats& time) {
    return transform_point(instance.object_from_world, before_motion(accel, instance, point, time));
}

/// A shape that has a formula, as it is placed in the world.
template <class Shape>
class PlacedShape {
public:
    /// If all the rays will start at one point, it may be given as `shared_origin`.
    RT_INLINE PlacedShape(const SceneAccel& accel, ShapeId id, const Shape& shape, const ScalarVec* shared_origin)
        : accel_(accel),
          instance_(accel.world.shapes[id]),
          ball_(accel.balls[id]),
          shape_(shape),
          is_round_(std::is_same_v<Shape, Sphere> && ball_.is_round()),
          shares_origin_(shared_origin && !is_moving(accel, instance_)),
          scale_(is_round_ ? 1 / ball_.outer_radius : 0) {
        if (shares_origin_) origin_ = point_to_unit(*shared_origin);
    }

    /// Where rays of the world first cross it past `after`. The direction is not made unit, so t is the same in both
    /// spaces.
    RT_INLINE Crossing intersect(const Rays& rays, const Doubles& after, LaneMask lanes) const {
        const DoubleVec origin = shares_origin_
                                     ? broadcast(origin_)
                                     : point_to_unit(before_motion(accel_, instance_, rays.origin, rays.time));
        const DoubleVec direction =
            is_round_ ? rays.direction * scale_ : transform_direction(instance_.object_from_world, rays.direction);
        return shape_.intersect(origin, direction, after, lanes);
    }

private:
    /// A round sphere is the same however it is turned, so it is enough to move and scale the point.
    template <class L>
    RT_INLINE Vec<L> point_to_unit(const Vec<L>& point) const {
        const double* center = ball_.center.data();
        return is_round_ ? (point - Vec<L>{center[0], center[1], center[2]}) * scale_
                         : transform_point(instance_.object_from_world, point);
    }

    const SceneAccel& accel_;
    const ShapeInstance& instance_;
    const Ball& ball_;
    const Shape& shape_;
    bool is_round_, shares_origin_;
    double scale_;
    ScalarVec origin_{0, 0, 0};
};

/// A `PlacedShape` that looks up its kind for each test. That is slower, but one copy of the code serves every kind.
struct AnyPlacedShape {
    const SceneAccel& accel;
    ShapeId id;

    RT_OUT_OF_LINE Crossing intersect(const Rays& rays, const Doubles& after, LaneMask lanes) const {
        return visit_shape(accel.world, accel.world.shapes[id], [&](const auto& shape) {
            return PlacedShape(accel, id, shape, nullptr).intersect(rays, after, lanes);
        });
    }
};

/// Normals return to the world by the inverse transpose.
RT_INLINE FloatVec normal_to_world(const ShapeInstance& instance, const FloatVec& normal) {
    return normalized(transform(instance.world_from_object_normal, normal));
}

}  // namespace rt::RT_ISA
