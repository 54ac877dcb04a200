// The list of lights.
#pragma once

#include "src/render/lights/course_lights.h"
#include "src/render/lights/environment.h"
#include "src/render/lights/polygon_light.h"
#include "src/render/lights/shape_light.h"

namespace rt::RT_ISA {

/// Moves the origins of the shadow rays of `lanes` to the side of the surface on which their light is. A ray that has
/// an end still ends at the same point.
RT_OUT_OF_LINE void start_on_lights_side(const LightQuery& query, LaneMask lanes, const FloatVec& to_light,
                                         Rays& shadow) {
    const SurfaceInteraction& surface = query.surface;
    const Compatibility& compatibility = query.context.world.settings.compatibility;
    const DoubleVec origin = spawn_origin(surface, facing(surface.outward, to_light), compatibility).point;
    shadow.direction =
        select(lanes & (shadow.end < infinity), shadow.direction + (shadow.origin - origin), shadow.direction);
    shadow.origin = select(lanes, origin, shadow.origin);
}

/// The lanes whose light lies on the outer side of a convex shape, which therefore cannot hide it.
RT_INLINE LaneMask leaves_shape(const SurfaceInteraction& surface, const FloatVec& to_light) {
    return (dot(surface.outward, to_light) > 0) & ~equal(surface.convex_shape, none);
}

/// Fills in the rest of a shadow ray, whose direction and end the light's `sample` has set.
RT_INLINE void start_shadow_ray(const LightQuery& query, const LightSample& arriving, Rays& shadow) {
    const SurfaceInteraction& surface = query.surface;
    shadow.origin = surface.to_lights.point;
    if (surface.has_bulge != 0) lift_shadow_rays(surface, arriving.to_light, shadow);
    if (query.on_rough_glass != 0) start_on_lights_side(query, query.on_rough_glass, arriving.to_light, shadow);
    const Floats blind_distance = max(surface.to_lights.blind_distance, static_cast<float>(query.light.shadow_start));
    shadow.start =
        to_doubles(select(arriving.distance < infinitely_far, blind_distance / arriving.distance, blind_distance));
    shadow.left_shape = select(dot(surface.outward, arriving.to_light) > 0, surface.convex_shape, none);
}

/// What the query's light sends to its surface. Also fills in `shadow`, whose time must be set already.
RT_OUT_OF_LINE LightSample sample_light(const LightQuery& query, Rays& shadow) {
    LightSample arriving =
        visit_kind(query.light.emitter, [&](const auto& kind) { return sample(kind, query, shadow); });
    arriving.cosine = dot(query.surface.normal, arriving.to_light);
    if (query.on_rough_glass != 0)
        arriving.cosine = select(query.on_rough_glass, abs(arriving.cosine), arriving.cosine);
    start_shadow_ray(query, arriving, shadow);
    return arriving;
}

}  // namespace rt::RT_ISA
