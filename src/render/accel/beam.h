// One bound around rays that share a point or a direction, as those from a camera or to a point light do.
//
// A packet's beam is much thinner than most shapes. So one scalar test usually shows that all of its rays miss a shape,
// or that all cross it, and no ray need be tested. The tests err only towards `Meeting::some`, so they change no
// result.
#pragma once

#include <algorithm>
#include <cmath>

#include "scd/world.h"
#include "src/render/accel/frustum.h"

namespace rt::RT_ISA {

/// What the rays of a packet have in common.
struct Apex {
    enum class Kind {
        nothing,
        origin,     ///< All start `at` one point.
        target,     ///< All pass through one point `at` t = 1, and none goes further.
        direction,  ///< All have the direction `at`.
    };
    Kind kind = Kind::nothing;
    ScalarVec at{0, 0, 0};
};

RT_INLINE Apex transform(const Affine& map, const Apex& apex) {
    const bool is_direction = apex.kind == Apex::Kind::direction;
    return {apex.kind, is_direction ? transform_direction(map, apex.at) : transform_point(map, apex.at)};
}

/// A box that moves along a central ray, and holds every ray's point for each t from `start` to `end`.
struct Beam {
    ScalarVec origin, direction;
    ScalarVec half_size;  ///< The box's, before it is multiplied by `first_scale + growth t`.
    double first_scale, growth;
    double start, end;
    double latest_start;  ///< No ray's `start` is greater.
    double rounding = 0;  ///< The box is this much wider on every side, to cover the errors of a transform.

    RT_INLINE ScalarVec first_half_size() const { return fma(half_size, first_scale, {rounding, rounding, rounding}); }
};

/// The errors of testing a shape are at most this share of the largest coordinate that goes into the test.
inline constexpr double beam_rounding = 0x1p-44;

/// A beam of the world in a shape's own space. `reach` bounds the shape's coordinates in the world.
RT_INLINE Beam to_object(const Beam& beam, const ShapeInstance& instance, double reach) {
    const Affine& map = instance.object_from_world;
    const double largest_term =
        (sum_of_magnitudes(beam.origin) + reach) * sum_of_magnitudes(transform_half_size(map, {1, 1, 1}));
    return {transform_point(map, beam.origin),
            transform_direction(map, beam.direction),
            transform_half_size(map, beam.half_size),
            beam.first_scale,
            beam.growth,
            beam.start,
            beam.end,
            beam.latest_start,
            beam_rounding * largest_term};
}

RT_INLINE Frustum frustum_of(const Beam& beam, const Vector3& anchor) {
    const auto spread_of = [](const ScalarVec& low, const ScalarVec& high) {
        return Spread{{static_cast<float>(low.x), static_cast<float>(low.y), static_cast<float>(low.z)},
                      {static_cast<float>(high.x), static_cast<float>(high.y), static_cast<float>(high.z)}};
    };
    const ScalarVec origin = beam.origin - to_scalars(anchor);
    const ScalarVec size = beam.first_half_size(), growth = beam.half_size * beam.growth;
    return make_frustum(spread_of(origin - size, origin + size),
                        spread_of(beam.direction - growth, beam.direction + growth), static_cast<float>(beam.start),
                        static_cast<float>(beam.end));
}

class Candidates;

/// What is known of a packet as a whole. It makes a search quicker, and changes no hit.
struct Coherence {
    Apex apex;
    const Beam* beam = nullptr;
    const Candidates* candidates = nullptr;  ///< All the shapes that the beam may meet.
};

/// The rays of a beam that cross a shape.
enum class Meeting { no_ray, some, every_ray };

/// The cone about a beam's central ray that holds the whole beam.
class RoundBeam {
public:
    RT_INLINE explicit RoundBeam(const Beam& beam) : beam_(beam) {
        const double radius = std::sqrt(dot(beam.half_size, beam.half_size)) * (1 + 0x1p-20);
        first_radius_ = radius * beam.first_scale + beam.rounding;
        slope_ = radius * beam.growth;
        const double squared_speed = dot(beam.direction, beam.direction), a = squared_speed - slope_ * slope_;
        is_narrow_ = a > squared_speed / 16;
        inverse_a_ = 1 / a;
    }

    /// For a closed surface that lies between two spheres about `center`.
    RT_INLINE Meeting meet(const ScalarVec& center, double inner_radius, double outer_radius) const {
        if (!is_narrow_) return Meeting::some;
        const ScalarVec origin = beam_.origin - center;
        const auto squared_distance_at = [&](double t) {
            const ScalarVec point = fma(beam_.direction, t, origin);
            return dot(point, point);
        };
        const auto is_outside_at = [&](double t) {
            return squared_distance_at(t) > (outer_radius + radius_at(t)) * (outer_radius + radius_at(t));
        };

        // The two sides of that comparison differ by a t^2 + 2 b t + c, which is least at -b / a.
        const double b = dot(origin, beam_.direction) - slope_ * (outer_radius + first_radius_);
        const double t = std::min(std::max(-b * inverse_a_, beam_.start), beam_.end);
        if (is_outside_at(t)) return Meeting::no_ray;

        const double room = inner_radius - radius_at(t);
        const bool is_inside = room > 0 && squared_distance_at(t) < room * room && t > beam_.latest_start;
        return is_inside && (beam_.end == infinity || is_outside_at(beam_.end)) ? Meeting::every_ray : Meeting::some;
    }

private:
    RT_INLINE double radius_at(double t) const { return fma(slope_, t, first_radius_); }

    const Beam& beam_;
    double first_radius_, slope_, inverse_a_;
    bool is_narrow_;
};

}  // namespace rt::RT_ISA
