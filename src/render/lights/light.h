// What a light offers.
//
//   sample(kind, query, shadow)   what it sends to a surface along one direction, and the shadow ray's way there
//   pdf(...), radiance(...)       if a bounce can meet it: the density of that sample, and what the bounce sees
#pragma once

#include "src/render/context.h"
#include "src/render/interaction.h"

namespace rt::RT_ISA {

struct LightQuery {
    const RenderContext& context;
    const Light& light;
    const SurfaceInteraction& surface;
    const UnitSquare& random;  ///< Chooses a point of a light that has an extent.
    LaneMask lanes;
    LaneMask on_rough_glass = 0;  ///< Those that take light from both sides of the surface.
};

struct LightSample {
    FloatVec to_light;  ///< Unit.
    Floats distance;
    /// Multiplies `color`: the falloff of a point or spot light, or 1 / pdf for a shape or an environment.
    Floats weight;
    Colors color;
    // Without these two defaults, GCC would clear the whole sample before each use, which is slow.
    Floats cosine = 0;   ///< N.L, or its size on rough glass.
    LaneMask lanes = 0;  ///< Those that it reaches, once that is known.
};

/// The part of `intensity`, which arrives as `light` does, that `hit` sends to its viewer.
RT_INLINE ReflectedLight reflected(const World& world, const SurfaceInteraction& hit, const LightSample& light,
                                   const Colors& intensity) {
    return evaluate(world, hit.material, hit.colors, {hit.normal, hit.to_viewer}, light.to_light, light.cosine,
                    intensity, light.lanes);
}

inline constexpr float infinitely_far = std::numeric_limits<float>::infinity();

/// A shadow ray stops just short of its light, so that one that lies on a surface is not hidden by it.
inline constexpr double short_of_light = 1 - 0x1p-24;

/// For a light that is infinitely far away along the unit `direction`.
RT_INLINE LightSample from_direction(const DoubleVec& direction, const Floats& weight, const Colors& color,
                                     Rays& shadow) {
    shadow.direction = direction;
    shadow.end = infinity;
    return {to_floats(direction), infinitely_far, weight, color};
}

/// For a light at `position`, where the shadow ray has t = 1. The weight is left to the caller.
RT_INLINE LightSample from_position(const LightQuery& query, const DoubleVec& position, Rays& shadow) {
    const SurfaceInteraction& surface = query.surface;
    shadow.direction = position - surface.to_lights.point;
    shadow.end = query.light.shadow_reach * short_of_light;
    // The step off the surface keeps a light that lies in that surface from lighting it.
    const FloatVec offset = fma(surface.normal, -surface.clearance, to_floats(position - surface.point));
    const Floats distance = length(offset);
    return {offset * (1 / distance), distance, 1, broadcast(query.light.color)};
}

}  // namespace rt::RT_ISA
