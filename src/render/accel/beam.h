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
    ScalarVec half_size;  ///< The box's, before it is multiplied by `scale_at(t)`.
    double first_scale, growth;
    double start, end;
    double latest_start;  ///< No ray's `start` is greater.
    double rounding = 0;  ///< The box is this much wider on every side, to cover the errors of a transform.

    RT_INLINE double scale_at(double t) const { return first_scale + growth * t; }
    RT_INLINE ScalarVec first_half_size() const { return fma(half_size, first_scale, {rounding, rounding, rounding}); }
};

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
            0x1p-44 * largest_term};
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

/// The beam lies within a cone about its central ray, so this finds where that cone comes nearest to the sphere.
RT_INLINE Meeting meet_unit_sphere(const Beam& beam) {
    const double radius = std::sqrt(dot(beam.half_size, beam.half_size)) * (1 + 0x1p-20);
    const auto radius_at = [&](double t) { return radius * beam.scale_at(t) + beam.rounding; };
    const auto squared_distance_at = [&](double t) {
        const ScalarVec point = fma(beam.direction, t, beam.origin);
        return dot(point, point);
    };
    const auto is_outside_at = [&](double t) {
        return squared_distance_at(t) > (1 + radius_at(t)) * (1 + radius_at(t));
    };

    // The two sides of that comparison differ by a t^2 + 2 b t + c, which is least at -b / a.
    const double slope = radius * beam.growth, squared_speed = dot(beam.direction, beam.direction);
    const double a = squared_speed - slope * slope;
    const double b = dot(beam.origin, beam.direction) - slope * (1 + radius_at(0));
    if (!(a > squared_speed / 16)) return Meeting::some;
    const double t = std::min(std::max(-b / a, beam.start), beam.end);
    if (is_outside_at(t)) return Meeting::no_ray;

    const double room = 1 - radius_at(t);
    const bool is_inside = room > 0 && squared_distance_at(t) < room * room && t > beam.latest_start;
    return is_inside && (beam.end == infinity || is_outside_at(beam.end)) ? Meeting::every_ray : Meeting::some;
}

}  // namespace rt::RT_ISA
