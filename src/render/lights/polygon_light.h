// A flat light, integrated exactly: Lambert's formula, as in Arvo, "Analytic Methods for Simulated Light Transport"
// (1995).
#pragma once

#include "src/render/lights/light.h"

namespace rt::RT_ISA {

/// What the edge from `last` to `next`, both seen from the lit point, adds to the vector irradiance: half the angle
/// that it spans, times the normal of its plane. The edges of a small light all but cancel, so this is a double.
RT_OUT_OF_LINE DoubleVec irradiance_of_edge(const DoubleVec& last, const DoubleVec& next) {
    const DoubleVec from = normalized(last), to = normalized(next), across = cross(to, from);
    const Doubles squared = dot(across, across);
    const Floats sine = to_floats(sqrt(squared)), cosine = to_floats(dot(from, to));
    const Doubles series = fma(squared, fma(squared, 3.0 / 40, 1.0 / 6), 1);  // Of asin(s) / s.
    const Doubles angle_over_sine =
        select((sine < 0.03F) & (cosine > 0), series, to_doubles(atan2(sine, cosine) / sine));
    return select(sine > 0, across * (angle_over_sine * 0.5), DoubleVec{0, 0, 0});
}

/// The polygon lights a matte surface just as one directional light would, along its vector irradiance. Its part under
/// the horizon is cut off, which leaves a new edge from where its outline sets to where that rises.
RT_OUT_OF_LINE LightSample sample(const PolygonLight& light, const LightQuery& query, Rays& shadow) {
    const DoubleVec up = to_doubles(query.surface.normal), zero{0, 0, 0};
    const LaneMask cuts = query.context.world.settings.compatibility.simple_lamps ? 0 : all_lanes;
    const auto towards = [&](const Vector3& corner) { return broadcast(corner) - query.surface.point; };
    DoubleVec sum = zero, sets = zero, rises = zero, last = towards(light.corners.back());
    LaneMask is_cut = 0;
    for (const Vector3& corner : light.corners) {
        const DoubleVec next = towards(corner);
        const Doubles from = dot(last, up), to = dot(next, up);
        const LaneMask was_under = cuts & (from < 0), is_under = cuts & (to < 0);
        const DoubleVec on_horizon = fma(next - last, from / (from - to), last);
        const DoubleVec edge =
            irradiance_of_edge(select(was_under, on_horizon, last), select(is_under, on_horizon, next));
        sum = select(was_under & is_under, sum, sum + edge);
        sets = select(is_under & ~was_under, on_horizon, sets);
        rises = select(was_under & ~is_under, on_horizon, rises);
        is_cut |= was_under ^ is_under;
        last = next;
    }
    if (is_cut != 0) sum = select(is_cut, sum + irradiance_of_edge(sets, rises), sum);

    const DoubleVec first = broadcast(light.corners[0]);
    const DoubleVec front = cross(broadcast(light.corners[1]) - first, broadcast(light.corners[2]) - first);
    const LaneMask is_in_front = dot(front, last) < 0;
    const Doubles size = length(sum);
    const LaneMask shines = (light.two_sided ? all_lanes : is_in_front) & (size > 0);
    const DoubleVec to_light = select(shines, sum * (select(is_in_front, Doubles(1), -1) / size), up);
    return from_direction(to_light, select(shines, to_floats(size), 0), broadcast(query.light.color), shadow);
}

}  // namespace rt::RT_ISA
