// The cone about y, with radius 1 at y = -1 and `top` at y = 1. With a top of 1 it is the cylinder.
#pragma once

#include "src/render/shapes/shape.h"

namespace rt::RT_ISA {

class Cone : public ShapeTraits {
public:
    static constexpr bool is_convex = true;

    RT_INLINE Cone(double top, double capped)
        : top_(top), middle_((top + 1) / 2), slope_((top - 1) / 2), is_capped_(capped != 0) {}

    double bounds(double x, double y, double z) const {
        return std::abs(y) + std::sqrt(x * x + z * z) * (top_ > 1 ? top_ : 1);
    }

    RT_INLINE Crossing intersect(const DoubleVec& far_origin, const DoubleVec& d, const Doubles& after,
                                 LaneMask lanes) const {
        // Starting from the ray's closest approach to the centre keeps the quadratic from cancelling.
        const Doubles shift = -dot(far_origin, d) / dot(d, d);
        const DoubleVec o = fma(d, shift, far_origin);
        Doubles first = infinity;
        Doubles last = -infinity;
        const auto consider = [&](const Doubles& t, LaneMask on_surface) {
            first = select(on_surface, min(first, t), first);
            last = select(on_surface, max(last, t), last);
        };

        // The side: x^2 + z^2 = radius(y)^2. It and the caps overlap by `slack`, so that no ray slips between them.
        constexpr double slack = 0x1p-46;
        const Doubles radius = fma(o.y, slope_, middle_);
        const Doubles growth = d.y * slope_;
        const Doubles a = fma(d.x, d.x, fms(d.z, d.z, growth * growth));
        const Doubles b = fma(o.x, d.x, fms(o.z, d.z, growth * radius));
        const Doubles c = fma(o.x, o.x, fms(o.z, o.z, radius * radius));
        const Doubles discriminant = fms(b, b, a * c);
        const Doubles root = sqrt(max(discriminant, 0));
        const Doubles q = select(b < 0, root - b, -root - b);
        const LaneMask has_roots = discriminant > b * b * -slack;
        for (const Doubles& t : {q / a, c / q}) consider(t, has_roots & (abs(fma(d.y, t, o.y)) <= 1 + slack));

        for (int cap = 0; is_capped_ && cap < 2; ++cap) {
            const Doubles t = (2.0 * cap - 1 - o.y) / d.y;
            const DoubleVec p = fma(d, t, o);
            consider(t, fma(p.x, p.x, p.z * p.z) <= (cap == 0 ? 1 : top_ * top_) * (1 + slack));
        }
        return first_past(after, first + shift, last + shift, lanes & (first <= last));
    }

    RT_INLINE FloatVec normal(const DoubleVec& point) const {
        const FloatVec side = outward(to_floats(point)) - FloatVec{0, static_cast<float>(slope_), 0};
        return select(is_on_cap(point), FloatVec{0, times_sign(1, to_floats(point.y)), 0}, side);
    }

    /// An image wraps once round the side, with its middle towards +x as on a sphere. Each cap has a disc's.
    RT_INLINE Parameterization parameterization(const DoubleVec& exact_point) const {
        const FloatVec point = to_floats(exact_point);
        const Parameterization cap = parameterize_face(point, {0, times_sign(1, point.y), 0});
        const LaneMask on_cap = is_on_cap(exact_point);
        const Floats u = fma(atan2(point.z, point.x), -inverse_pi / 2, 0.5F);
        const Floats v = clamp(fma(point.y, -0.5F, 0.5F), 0, 1 - 0x1p-24F);
        return {{select(on_cap, cap.uv.u, u), select(on_cap, cap.uv.v, v)},
                select(on_cap, cap.dpdu, FloatVec{point.z, 0, -point.x} * (2 * half_turn)),
                select(on_cap, cap.dpdv, fma(outward(point), static_cast<float>(slope_), FloatVec{0, 1, 0}) * -2)};
    }

    double area() const { return side_area() + (is_capped_ ? pi * (1 + top_ * top_) : 0); }

    /// A uniform point.
    RT_INLINE FloatVec sample(const FloatVec& /*from*/, const UnitSquare& random) const {
        const auto top = static_cast<float>(top_);
        const Floats swept = random.u * static_cast<float>(area());
        const Floats of_side = swept / static_cast<float>(side_area());
        const Floats side_radius = sqrt(max(fma(of_side, top * top - 1, 1), 0));
        const Floats side_y = fma(of_side * (2 * (top + 1)), 1 / (side_radius + 1), -1);

        const Floats of_caps = (swept - static_cast<float>(side_area())) * inverse_pi;
        const LaneMask on_side = is_capped_ ? of_side < 1 : all_lanes;
        const LaneMask on_base = of_caps < 1;
        const Floats radius = select(on_side, side_radius, sqrt(max(select(on_base, of_caps, of_caps - 1), 0)));
        const UnitSquare circle = on_circle(random.v);
        return {circle.u * radius, select(on_side, side_y, select(on_base, Floats(-1), 1)), circle.v * radius};
    }

    RT_INLINE Floats pdf(const FloatVec& from, const FloatVec& point) const {
        return solid_angle_density(from, point, normalized(normal(to_doubles(point))), static_cast<float>(1 / area()));
    }

private:
    double side_area() const { return 4 * pi * middle_ * std::sqrt(1 + slope_ * slope_); }

    /// The unit vector from the axis to `point`, or 0 on the axis.
    RT_INLINE static FloatVec outward(const FloatVec& point) { return normalized_or({point.x, 0, point.z}, {0, 0, 0}); }

    RT_INLINE LaneMask is_on_cap(const DoubleVec& p) const {
        if (!is_capped_) return 0;
        return abs(1 - abs(p.y)) < abs(sqrt(fma(p.x, p.x, p.z * p.z)) - fma(p.y, slope_, middle_));
    }

    double top_, middle_, slope_;  ///< The radius at y is `middle_ + slope_ y`.
    bool is_capped_;
};

}  // namespace rt::RT_ISA
