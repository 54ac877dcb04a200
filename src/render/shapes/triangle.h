// Where rays cross a triangle, with no gaps between neighbours.
// After Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).
#pragma once

#include <algorithm>
#include <cmath>

#include "scd/world.h"
#include "src/render/kernel/packet.h"

namespace rt::RT_ISA {

/// Two axes across each ray. Seen along them the ray is the point (0, 0), and a vertex lands on the same spot
/// whichever of its triangles asks.
struct RayView {
    DoubleVec x_axis, y_axis;
    Doubles x_offset, y_offset;

    RayView() = default;
    RT_INLINE explicit RayView(const Rays& rays)
        : x_axis(any_perpendicular(rays.direction)),
          y_axis(cross(rays.direction, x_axis)),
          x_offset(-dot(x_axis, rays.origin)),
          y_offset(-dot(y_axis, rays.origin)) {}

    template <class Number>
    struct Spot {
        Number x, y;
    };
    RT_INLINE Spot<Doubles> project(const Vector3& vertex) const {
        const DoubleVec v = broadcast(vertex);
        return {fma(v.x, x_axis.x, fma(v.y, x_axis.y, fma(v.z, x_axis.z, x_offset))),
                fma(v.x, y_axis.x, fma(v.y, y_axis.y, fma(v.z, y_axis.z, y_offset)))};
    }

    /// The same for one lane, to the last bit.
    RT_INLINE Spot<double> project(const Vector3& vertex, int lane) const {
        const auto along = [&, v = vertex.data()](const DoubleVec& axis, const Doubles& offset) {
            return fma(v[0], axis.x[lane], fma(v[1], axis.y[lane], fma(v[2], axis.z[lane], offset[lane])));
        };
        return {along(x_axis, x_offset), along(y_axis, y_offset)};
    }
};

struct Corners {
    const Vector3 &a, &b, &c;
};

/// A triangle as it is seen from one point: the three planes through that point and an edge. Rays that all start there
/// share these, and each ray's test is three dot products.
struct EdgePlanes {
    ScalarVec normals[3];  ///< For the edge opposite each corner.
    double rounding;       ///< Bounds the error of a dot product, per unit of the direction's size.

    EdgePlanes() = default;
    RT_INLINE EdgePlanes(const Corners& corners, const ScalarVec& origin) {
        const ScalarVec a = to_scalars(corners.a), b = to_scalars(corners.b), c = to_scalars(corners.c);
        normals[0] = cross(b - origin, c - b);
        normals[1] = cross(c - origin, a - c);
        normals[2] = cross(a - origin, b - a);
        const double size = sum_of_magnitudes(b - a) + sum_of_magnitudes(a - c);
        rounding = 0x1p-49 * (sum_of_magnitudes(a - origin) + size) * size;
    }

    /// Whether the triangle is surely missed by all the directions in a box: they give two weights opposite signs.
    RT_INLINE bool misses_box(const ScalarVec& center, const ScalarVec& half_size) const {
        const double doubt = 4 * rounding * (sum_of_magnitudes(center) + sum_of_magnitudes(half_size));
        double least_high = infinity, greatest_low = -infinity;
        for (const ScalarVec& normal : normals) {
            const double middle = dot(normal, center), reach = dot(magnitudes(normal), half_size);
            least_high = std::min(least_high, middle + reach);
            greatest_low = std::max(greatest_low, middle - reach);
        }
        return std::max(least_high, -greatest_low) < -doubt;
    }
};

class TriangleCrossing {
public:
    RT_INLINE TriangleCrossing(const RayView& view, const Corners& corners) {
        const auto a = view.project(corners.a);
        const auto b = view.project(corners.b);
        const auto c = view.project(corners.c);
        weights_ = {signed_area(b, c), signed_area(c, a), signed_area(a, b)};
        lanes_ = agreeing_lanes(0);
    }

    /// For rays from the point that `planes` share. Neighbours overlap by their rounding, so they leave no gap either.
    RT_INLINE TriangleCrossing(const EdgePlanes& planes, const DoubleVec& direction, const Doubles& direction_size) {
        weights_ = {dot(direction, broadcast(planes.normals[0])), dot(direction, broadcast(planes.normals[1])),
                    dot(direction, broadcast(planes.normals[2]))};
        lanes_ = agreeing_lanes(direction_size * planes.rounding);
    }

    /// The lanes whose line passes through the triangle or its edges.
    RT_INLINE LaneMask lanes() const { return lanes_; }

    /// At a fraction of the cost: false if `lanes` would not hold `lane`, or if the triangle is surely behind its
    /// origin, as the one that a ray leaves is.
    RT_INLINE static bool may_be_ahead(const RayView& view, const Rays& rays, const Corners& corners, int lane) {
        const auto a = view.project(corners.a, lane);
        const auto b = view.project(corners.b, lane);
        const auto c = view.project(corners.c, lane);
        const double x = signed_area(b, c), y = signed_area(c, a), z = signed_area(a, b);
        const bool is_positive = std::min(std::min(x, y), z) >= 0;
        if (is_positive == (std::max(std::max(x, y), z) <= 0)) return false;
        double ahead = 0, magnitude = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double first = corners.a.data()[axis], speed = rays.direction[axis][lane];
            const double terms[] = {(corners.b.data()[axis] - first) * y, (corners.c.data()[axis] - first) * z,
                                    (first - rays.origin[axis][lane]) * (x + y + z)};
            ahead += (terms[0] + terms[1] + terms[2]) * speed;
            magnitude += (std::abs(terms[0]) + std::abs(terms[1]) + std::abs(terms[2])) * std::abs(speed);
        }
        return rays.start[lane] < 0 || (is_positive ? ahead : -ahead) >= -0x1p-48 * magnitude;
    }

    /// The lanes that see the triangle's inner side.
    RT_INLINE LaneMask from_behind() const { return weights_.x + weights_.y + weights_.z > 0; }

    struct Point {
        Doubles t, second_share, third_share;
    };
    RT_INLINE Point point(const Rays& rays, const Corners& corners) const {
        const Doubles speed_squared = dot(rays.direction, rays.direction);
        const Doubles total = weights_.x + weights_.y + weights_.z;
        const Doubles inverse = 1 / (total * speed_squared);
        const DoubleVec a = broadcast(corners.a);
        const DoubleVec scaled_offset = fma(broadcast(corners.b) - a, weights_.y,
                                            fma(broadcast(corners.c) - a, weights_.z, (a - rays.origin) * total));
        const Doubles share = inverse * speed_squared;
        return {dot(scaled_offset, rays.direction) * inverse, weights_.y * share, weights_.z * share};
    }

    /// Of `candidates`, those that stay inside if the ray is nudged sideways by an infinitesimal. A ray exactly through
    /// a shared edge or vertex then crosses one triangle only, which matters when crossings are counted.
    RT_INLINE LaneMask without_ties(LaneMask candidates, const RayView& view, const Corners& corners) const {
        const auto drop_losers = [&](const Doubles& weight, const Vector3& from, const Vector3& to) {
            const LaneMask on_edge = candidates & equal(weight, 0);
            if (on_edge == 0) return;
            const auto p = view.project(from);
            const auto q = view.project(to);
            const LaneMask turns_positive = (p.y > q.y) | (equal(p.y, q.y) & (q.x > p.x));
            candidates &= ~(on_edge & (turns_positive ^ from_behind()));
        };
        drop_losers(weights_.x, corners.b, corners.c);
        drop_losers(weights_.y, corners.c, corners.a);
        drop_losers(weights_.z, corners.a, corners.b);
        return candidates;
    }

private:
    /// Not fused: swapping the ends of an edge must give exactly the opposite number.
    template <class Number>
    RT_INLINE static Number signed_area(const RayView::Spot<Number>& p, const RayView::Spot<Number>& q) {
        return p.x * q.y - p.y * q.x;
    }

    /// The lanes whose weights have one sign, but for `rounding`, and are not all zero.
    RT_INLINE LaneMask agreeing_lanes(const Doubles& rounding) const {
        const Doubles least = min(min(weights_.x, weights_.y), weights_.z);
        const Doubles greatest = max(max(weights_.x, weights_.y), weights_.z);
        return (least >= -rounding) ^ (greatest <= rounding);
    }

    DoubleVec weights_;  ///< For each corner, the area between the ray and the opposite edge.
    LaneMask lanes_;
};

}  // namespace rt::RT_ISA
