// The three shapes that lie in y = 0 and face +y.
#pragma once

#include "src/render/shapes/shape.h"

namespace rt::RT_ISA {

/// The plane has no end.
struct Plane : ShapeTraits {
    static constexpr bool is_convex = true;

    static double bounds(double x, double /*y*/, double z) { return x == 0 && z == 0 ? 0 : infinity; }

    RT_INLINE static Crossing intersect(const DoubleVec& origin, const DoubleVec& direction, const Doubles& after,
                                        LaneMask lanes) {
        const Doubles t = -origin.y / direction.y;
        // Shading squares distances in single precision, so the horizon is that far away.
        return {t, lanes & (t > after) & (abs(t) < 1e18)};
    }

    RT_INLINE static FloatVec normal(const DoubleVec& /*point*/) { return {0, 1, 0}; }

    RT_INLINE static Parameterization parameterization(const DoubleVec& point) {
        return parameterize_face(to_floats(point), normal(point));
    }

    /// A direction towards the plane, by its cosine.
    RT_INLINE static FloatVec sample(const FloatVec& from, const UnitSquare& random) {
        const Floats reach = abs(from.y) * sqrt(random.u / max(1 - random.u, 0x1p-24F));
        const UnitSquare circle = on_circle(random.v);
        return {fma(circle.u, reach, from.x), 0, fma(circle.v, reach, from.z)};
    }

    RT_INLINE static Floats pdf(const FloatVec& from, const FloatVec& point) {
        return abs(from.y) / length(point - from) * inverse_pi;
    }
};

/// The quad runs from -1 to 1 in x and z.
struct Quad : Plane {
    static double bounds(double x, double /*y*/, double z) { return std::abs(x) + std::abs(z); }

    RT_INLINE static Crossing intersect(const DoubleVec& origin, const DoubleVec& direction, const Doubles& after,
                                        LaneMask lanes) {
        const Doubles t = -origin.y / direction.y;
        // It is wider by the rounding of a hit, so that no ray slips between two quads that share an edge.
        const auto within = [&](const Doubles& start, const Doubles& speed) {
            return abs(fma(speed, t, start)) <= fma(abs(start), 0x1p-47, 1 + 0x1p-47);
        };
        return {t, lanes & (t > after) & within(origin.x, direction.x) & within(origin.z, direction.z)};
    }

    RT_INLINE static FloatVec sample(const FloatVec& /*from*/, const UnitSquare& random) {
        return {fma(random.u, 2, -1), 0, fma(random.v, 2, -1)};
    }

    RT_INLINE static Floats pdf(const FloatVec& from, const FloatVec& point) {
        return solid_angle_density(from, point, {0, 1, 0}, 0.25F);
    }
};

/// The disc has radius 1.
struct Disc : Plane {
    static double bounds(double x, double /*y*/, double z) { return std::sqrt(x * x + z * z); }

    RT_INLINE static Crossing intersect(const DoubleVec& origin, const DoubleVec& direction, const Doubles& after,
                                        LaneMask lanes) {
        const Doubles t = -origin.y / direction.y;
        const DoubleVec point = fma(direction, t, origin);
        return {t, lanes & (t > after) & (fma(point.x, point.x, point.z * point.z) <= 1)};
    }

    RT_INLINE static FloatVec sample(const FloatVec& /*from*/, const UnitSquare& random) {
        const UnitSquare circle = on_circle(random.v);
        return FloatVec{circle.u, 0, circle.v} * sqrt(random.u);
    }

    RT_INLINE static Floats pdf(const FloatVec& from, const FloatVec& point) {
        return solid_angle_density(from, point, {0, 1, 0}, inverse_pi);
    }
};

}  // namespace rt::RT_ISA
