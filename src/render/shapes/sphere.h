// The unit sphere.
#pragma once

#include "src/render/shapes/shape.h"

namespace rt::RT_ISA {

/// Longitude and latitude of a unit vector, with v = 0 at +y and u = 1/2 at +x.
RT_INLINE TextureCoordinates sphere_coordinates(const FloatVec& p) {
    constexpr float below_one = 1 - 0x1p-24F;  // 1 would wrap from the bottom row to the top.
    return {fma(atan2(p.z, p.x), -inverse_pi / 2, 0.5F),
            min(atan2(sqrt(fma(p.x, p.x, p.z * p.z)), p.y) * inverse_pi, below_one)};
}

struct Sphere : ShapeTraits {
    static constexpr bool has_edges = false;
    static constexpr bool faces_viewer = false;
    static constexpr bool is_convex = true;
    static constexpr bool samples_near_side = true;

    static double bounds(double x, double y, double z) { return std::sqrt(x * x + y * y + z * z); }

    /// Solves |origin + t direction| = 1, which is a t^2 + 2 b t + c = 0.
    ///
    /// The textbook discriminant, b^2 - a c, cancels to nothing for a sphere that is far away or wafer thin. The same
    /// quantity is a (1 - m^2), where m is the distance of the ray's closest approach, and a m^2 is
    /// |origin x direction|^2. See Haines et al., "Precision Improvements for Ray/Sphere Intersection" (2019).
    RT_INLINE static Crossing intersect(const DoubleVec& origin, const DoubleVec& direction, const Doubles& after,
                                        LaneMask lanes) {
        const Doubles a = dot(direction, direction);
        const DoubleVec moment = cross(origin, direction);
        const Doubles discriminant = a - dot(moment, moment);
        lanes &= discriminant > 0;
        if (lanes == 0) return {0, 0};
        const Doubles b = dot(origin, direction);
        const Doubles root = sqrt(discriminant);
        const Doubles scale = -1 / a;
        return first_past(after, (b + root) * scale, (b - root) * scale, lanes);
    }

    /// A point of the unit sphere is its own normal.
    RT_INLINE static FloatVec normal(const DoubleVec& point) { return to_floats(point); }

    RT_INLINE static Parameterization parameterization(const DoubleVec& exact_point) {
        const FloatVec point = to_floats(exact_point);
        const Floats ring_radius = sqrt(fma(point.x, point.x, point.z * point.z));
        const Floats slope = point.y / max(ring_radius, 1e-18F);
        return {sphere_coordinates(point), FloatVec{point.z, 0, -point.x} * (2 * half_turn),
                FloatVec{point.x * slope, -ring_radius, point.z * slope} * half_turn};
    }

    /// From outside, a uniform direction of the cone that the sphere fills. From inside, a uniform point.
    RT_INLINE static FloatVec sample(const FloatVec& from, const UnitSquare& random) {
        const Floats sine_squared_of_rim = 1 / dot(from, from);
        const Floats drop = random.u * cone_depth(sine_squared_of_rim);
        const Floats sine_squared = drop * (2 - drop);
        const Floats ratio = min(sine_squared / sine_squared_of_rim, 1);
        const Floats seen = fma(ratio, sqrt(sine_squared_of_rim), (1 - drop) * sqrt(1 - ratio));
        const LaneMask outside = is_outside(from);
        const Floats cosine = select(outside, seen, fma(random.u, -2, 1));
        return around(select(outside, normalized(from), FloatVec{0, 1, 0}), cosine, sine_of(cosine), random.v);
    }

    RT_INLINE static Floats pdf(const FloatVec& from, const FloatVec& point) {
        return select(is_outside(from), (inverse_pi / 2) / cone_depth(1 / dot(from, from)),
                      solid_angle_density(from, point, point, inverse_pi / 4));
    }

private:
    /// A point of the sphere itself counts as inside, however it was rounded.
    RT_INLINE static LaneMask is_outside(const FloatVec& from) { return dot(from, from) > 1.0001F; }

    /// 1 - cos, in a form that does not cancel for a narrow cone.
    RT_INLINE static Floats cone_depth(const Floats& sine_squared) {
        return sine_squared / (1 + sqrt(max(1 - sine_squared, 0)));
    }
};

}  // namespace rt::RT_ISA
