// Where a triangle's shadow falls, for a light that is a point or has one direction.
//
// This tells most shadow rays that they miss the triangle, at a fraction of the cost of a `TriangleCrossing`. It is the
// test of Moller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997), with all that does not depend
// on the ray's origin done once.
#pragma once

#include <algorithm>
#include <cmath>

#include "src/render/accel/beam.h"
#include "src/render/shapes/triangle.h"

namespace rt::RT_ISA {

/// It is bounded by the triangle's plane, and by three sides that each pass through the light and an edge. The sides
/// are moved outward by far more than any rounding.
class ShadowVolume {
public:
    RT_INLINE ShadowVolume(const Corners& corners, const Apex& light) : corner_(to_scalars(corners.a)) {
        const bool is_point = light.kind == Apex::Kind::target;
        const ScalarVec to_second = to_scalars(corners.b) - corner_, to_third = to_scalars(corners.c) - corner_;
        const ScalarVec to_light = is_point ? light.at - corner_ : light.at;
        const ScalarVec normal = cross(to_second, to_third);
        const double facing = dot(normal, to_light), side = std::copysign(1.0, facing);
        const double size = sum_of_magnitudes(to_second) + sum_of_magnitudes(to_third);
        away_ = normal * -side;
        first_ = cross(to_light, to_second) * side;
        second_ = cross(to_third, to_light) * side;
        widening_ = is_point ? 1 : 0;
        total_ = std::abs(facing);
        slack_ = 0x1p-16 * size * size * sum_of_magnitudes(to_light);
    }

    RT_INLINE LaneMask may_hold(const DoubleVec& point) const {
        const DoubleVec offset = point - broadcast(corner_);
        const Doubles depth = dot(offset, broadcast(away_));
        const Doubles u = dot(offset, broadcast(first_)), v = dot(offset, broadcast(second_));
        const Doubles w = fma(depth, widening_, total_) - (u + v);
        return min(min(min(u, v), w) + slack_, depth) >= 0;
    }

    /// Whether it may hold the origin of any ray of the beam.
    RT_INLINE bool may_hold(const Beam& beam) const {
        const ScalarVec offset = beam.origin - corner_, half_size = beam.first_half_size();
        const auto greatest = [&](const ScalarVec& normal) {
            return dot(normal, offset) + dot(magnitudes(normal), half_size);
        };
        const double w = greatest(fma(away_, widening_, -(first_ + second_))) + total_;
        return std::min(std::min(std::min(greatest(first_), greatest(second_)), w) + 2 * slack_, greatest(away_)) >= 0;
    }

private:
    ScalarVec corner_;
    ScalarVec away_;            ///< The triangle's normal, on the side away from the light.
    ScalarVec first_, second_;  ///< The inward normals of the two sides that meet at `corner_`.
    double total_, widening_;   ///< The heights above the three sides add up to `total_ + widening_ * depth`.
    double slack_;
};

}  // namespace rt::RT_ISA
