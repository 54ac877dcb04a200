// The torus: the points that are `tube` away from a ring of radius 1 about y.
#pragma once

#include "src/render/shapes/shape.h"

namespace rt::RT_ISA {

class Torus : public ShapeTraits {
public:
    static constexpr bool has_edges = false;

    /// A tube wider than 1 closes the hole, and the part of it that would then lie inside is no surface.
    RT_INLINE explicit Torus(double tube)
        : tube_(tube), tube_angle_(static_cast<float>(2 * (tube > 1 ? std::acos(-1 / tube) : pi))) {}

    double bounds(double x, double y, double z) const {
        return std::sqrt(x * x + z * z) + tube_ * std::sqrt(x * x + y * y + z * z);
    }

    /// Along a ray, the torus's equation (|p|^2 + 1 - tube^2)^2 = 4 (x^2 + z^2) is a quartic. The closed form of its
    /// roots loses half of their digits. So we cut the ray at the quartic's turning points, into stretches that hold at
    /// most one root each, and search the first stretch that has one end inside the torus and one outside.
    RT_OUT_OF_LINE Crossing intersect(const DoubleVec& origin, const DoubleVec& direction, const Doubles& after,
                                      LaneMask lanes) const {
        // The distance s is measured from the ray's closest approach to the centre, which keeps every term small.
        const Doubles t_per_s = 1 / length(direction);
        const DoubleVec d = direction * t_per_s;
        const Doubles approach = -dot(origin, d);
        const DoubleVec o = fma(d, approach, origin);
        const auto t_at = [&](const Doubles& s) { return (approach + s) * t_per_s; };

        const double reach = (1 + tube_) * 1.01;
        Crossing crossing{0, 0};
        lanes &= (dot(o, o) < reach * reach) & (abs(o.y) < fma(abs(d.y), reach, tube_));
        if (lanes == 0) return crossing;

        Doubles start = -reach;
        LaneMask starts_inside = 0;
        for (const Doubles& turn : ends_of_stretches(o, d, reach)) {
            const Doubles end = clamp(turn, start, reach);
            const LaneMask ends_inside = length(from_ring(fma(d, end, o))) < tube_;
            const LaneMask has_root = lanes & ~crossing.lanes & (starts_inside ^ ends_inside) & (t_at(end) > after);
            if (has_root != 0) {
                const Doubles t =
                    t_at(find_root(o, d, select(ends_inside, end, start), select(ends_inside, start, end), has_root));
                crossing = {select(has_root, t, crossing.t), crossing.lanes | (has_root & (t > after))};
            }
            start = end;
            starts_inside = ends_inside;
        }
        return crossing;
    }

    RT_INLINE FloatVec normal(const DoubleVec& point) const { return to_floats(normalized(from_ring(point))); }

    /// An image wraps once round the ring, with its middle towards +x as on a sphere. It also wraps once round the
    /// tube: from the inner rim over the top, down the outer side and back.
    RT_INLINE Parameterization parameterization(const DoubleVec& exact_point) const {
        const FloatVec point = to_floats(exact_point);
        const FloatVec offset = to_floats(from_ring(exact_point));
        const FloatVec outward = normalized_or({point.x, 0, point.z}, {1, 0, 0});
        const Floats beyond_ring = dot(offset, outward);
        return {
            {fma(atan2(point.z, point.x), -inverse_pi / 2, 0.5F), 0.5F - atan2(offset.y, beyond_ring) / tube_angle_},
            FloatVec{point.z, 0, -point.x} * (2 * half_turn),
            fma(outward, offset.y, FloatVec{0, -beyond_ring, 0}) * tube_angle_};
    }

    /// A point whose two angles are uniform.
    RT_INLINE FloatVec sample(const FloatVec& /*from*/, const UnitSquare& random) const {
        const auto tube = static_cast<float>(tube_);
        const UnitSquare on_ring = on_circle(random.u);
        const UnitSquare on_tube = on_circle((random.v - 0.5F) * (tube_angle_ * inverse_pi / 2));
        const Floats from_axis = fma(on_tube.u, tube, 1);
        return {on_ring.u * from_axis, on_tube.v * tube, on_ring.v * from_axis};
    }

    /// Equal steps of the two angles cover an area that grows with the distance from the axis.
    RT_INLINE Floats pdf(const FloatVec& from, const FloatVec& point) const {
        const Floats from_axis = sqrt(fma(point.x, point.x, point.z * point.z));
        return solid_angle_density(from, point, normal(to_doubles(point)),
                                   1 / (from_axis * (2 * half_turn * tube_angle_ * static_cast<float>(tube_))));
    }

private:
    /// The vector to `point` from the nearest point of the ring. On the axis, all are as near as the one at +x.
    RT_INLINE static DoubleVec from_ring(const DoubleVec& point) {
        const Doubles from_axis = sqrt(fma(point.x, point.x, point.z * point.z));
        const Doubles share = (from_axis - 1) / from_axis;
        return select(from_axis > 0, DoubleVec{point.x * share, point.y, point.z * share}, DoubleVec{-1, point.y, 0});
    }

    /// The s at which the quartic of o + s d turns, in order, and then `reach`. If it turns only once, two of the cuts
    /// are needless, which does no harm. `d` is unit, and perpendicular to `o`.
    RT_INLINE std::array<Doubles, 4> ends_of_stretches(const DoubleVec& o, const DoubleVec& d, double reach) const {
        // The quartic's slope is 4 (s^3 + p s + q).
        const Doubles p = dot(o, o) + (1 - tube_ * tube_) - 2 * fma(d.x, d.x, d.z * d.z);
        const Doubles q = -2 * fma(o.x, d.x, o.z * d.z);
        // Newton's method finds the size of the root that is farthest from 0, from a bound that is above it.
        const Floats cube_root = exp2(log2(max(to_floats(abs(q)), 1e-30F)) * (1.0F / 3));
        Doubles size = sqrt(max(-p, 0)) + to_doubles(cube_root);
        for (int step = 0; step < 8; ++step) size = fma(2 * size * size, size, abs(q)) / fma(3 * size, size, p);
        // Dividing that root out leaves a quadratic for the other two.
        const Doubles spread = sqrt(max(fma(-3 * size, size, -4 * p), 0));
        const Doubles sign = select(q > 0, Doubles(-1), 1);
        const Doubles farthest = sign * size, opposite = sign * (size + spread) * -0.5;
        return {min(farthest, opposite), sign * (spread - size) * 0.5, max(farthest, opposite), reach};
    }

    /// The s between `inside` and `outside` at which o + s d is on the torus. This takes Newton's steps on the distance
    /// from the surface, and halves the interval instead where a step would leave it.
    RT_OUT_OF_LINE Doubles find_root(const DoubleVec& o, const DoubleVec& d, Doubles inside, Doubles outside,
                                     LaneMask lanes) const {
        Doubles s = (inside + outside) * 0.5;
        for (int step = 0; step < 64 && lanes != 0; ++step) {
            const DoubleVec offset = from_ring(fma(d, s, o));
            const Doubles distance = length(offset);
            const Doubles height = distance - tube_;
            inside = select(height < 0, s, inside);
            outside = select(height < 0, outside, s);
            const Doubles next = s - height * distance / dot(offset, d);
            lanes &= abs(height) > (1 + tube_) * 0x1p-49;
            s = select(lanes, select((next - inside) * (next - outside) < 0, next, (inside + outside) * 0.5), s);
        }
        return s;
    }

    double tube_;
    float tube_angle_;  ///< The angle of the tube's circle that is on the surface, in radians.
};

}  // namespace rt::RT_ISA
