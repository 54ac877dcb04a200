// The cube from -1 to 1.
#pragma once

#include "src/render/shapes/shape.h"

namespace rt::RT_ISA {

struct UnitBox : ShapeTraits {
    static constexpr bool is_convex = true;
    static constexpr bool samples_near_side = true;

    static double bounds(double x, double y, double z) { return std::abs(x) + std::abs(y) + std::abs(z); }

    /// A ray is inside while it is between all three pairs of planes.
    RT_INLINE static Crossing intersect(const DoubleVec& origin, const DoubleVec& direction, const Doubles& after,
                                        LaneMask lanes) {
        Doubles entry = -infinity;
        Doubles exit = infinity;
        for (int axis = 0; axis < 3; ++axis) {
            const Doubles scale = 1 / select(abs(direction[axis]) > 1e-200, direction[axis], 1e-200);
            const Doubles low = (-1 - origin[axis]) * scale;
            const Doubles high = (1 - origin[axis]) * scale;
            entry = max(entry, min(low, high));
            exit = min(exit, max(low, high));
        }
        return first_past(after, entry, exit, lanes & (entry < exit));
    }

    RT_INLINE static FloatVec normal(const DoubleVec& point) {
        const DoubleVec size{abs(point.x), abs(point.y), abs(point.z)};
        const LaneMask on_x = (size.x >= size.y) & (size.x >= size.z);
        return facing(axis_of(on_x, size.y >= size.z), to_floats(point));
    }

    RT_INLINE static Parameterization parameterization(const DoubleVec& point) {
        return parameterize_face(clamp_to_box(to_floats(point)), normal(point));
    }

    /// From outside, a point of a face that looks towards `from`. From inside, of any face.
    RT_INLINE static FloatVec sample(const FloatVec& from, const UnitSquare& random) {
        const FloatVec shares = axis_shares(from);
        const LaneMask on_x = random.u < shares.x;
        const LaneMask on_y = (random.u < shares.x + shares.y) | equal(shares.z, 0);
        const FloatVec axis = axis_of(on_x, on_y);
        const Floats passed = select(on_x, 0, select(on_y, shares.x, shares.x + shares.y));
        const Floats first = min((random.u - passed) / dot(axis, shares), 1);

        const LaneMask inside = is_inside(from);
        const Floats side = select(inside, random.v - 0.5F, dot(axis, from));
        const Floats second = select(inside, fraction(random.v * 2), random.v);
        return FloatVec{axis.y, axis.z, axis.x} * fma(first, 2, -1) +
               FloatVec{axis.z, axis.x, axis.y} * fma(second, 2, -1) + axis * times_sign(1, side);
    }

    RT_INLINE static Floats pdf(const FloatVec& from, const FloatVec& point) {
        const FloatVec face = normal(to_doubles(point));
        const Floats share = abs(dot(face, axis_shares(from)));
        return solid_angle_density(from, point, face, share * select(is_inside(from), Floats(0.125F), 0.25F));
    }

private:
    RT_INLINE static FloatVec axis_of(LaneMask x, LaneMask else_y) {
        return select(x, FloatVec{1, 0, 0}, select(else_y, FloatVec{0, 1, 0}, FloatVec{0, 0, 1}));
    }

    RT_INLINE static FloatVec clamp_to_box(const FloatVec& p) {
        return {clamp(p.x, -1, 1), clamp(p.y, -1, 1), clamp(p.z, -1, 1)};
    }

    /// A point of the box itself counts as inside, however it was rounded.
    RT_INLINE static LaneMask is_inside(const FloatVec& from) { return largest_magnitude(from) < 1.0001F; }

    /// The chance of each axis. A face looks larger the higher `from` stands above it.
    RT_INLINE static FloatVec axis_shares(const FloatVec& from) {
        const FloatVec heights{max(abs(from.x) - 1, 0), max(abs(from.y) - 1, 0), max(abs(from.z) - 1, 0)};
        return select(is_inside(from), gray(1.0F / 3), heights * (1 / (heights.x + heights.y + heights.z)));
    }
};

}  // namespace rt::RT_ISA
