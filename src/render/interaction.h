// All that shading needs to know about a hit, and the rays that leave it.
#pragma once

#include "src/render/materials/brdfs.h"

namespace rt::RT_ISA {

/// How many clearances from its origin a ray is blind for, between spheres.
inline constexpr float blind_clearances = 32;

/// Where rays start that leave a surface.
struct RayOrigin {
    DoubleVec point;
    Floats blind_distance;  ///< Nothing nearer than this is hit.
};

/// What lies on the two sides of hits on glass.
struct Boundary {
    Floats ratio;                  ///< The index of refraction on the viewer's side, over that on the far side.
    Ints near_medium, far_medium;  ///< As `Media` numbers them.
    LaneMask is_seam;              ///< The same glass lies on both sides, so there is no surface to see.
    LaneMask is_rough;             ///< It has facets that scatter light.
};

/// Hits in the world. Vectors are unit.
struct SurfaceInteraction {
    DoubleVec point;
    RayOrigin to_lights;  ///< Set only for the hits that `Surfaces::has_light_origins`.
    FloatVec normal;      ///< For shading.
    FloatVec outward;     ///< The true surface's normal, on its outer side.
    FloatVec to_viewer;
    Floats clearance;  ///< A point this far from the surface is surely off it, whatever was rounded.
    Floats travelled;  ///< The length of the path from the camera.
    Floats bulge;      ///< How far a smooth mesh's curved surface lies above its triangle, where `has_bulge`.
    Ints material;
    Ints convex_shape;  ///< The shape, if it is convex and is shaded on its outer side; else `none`.
    SurfaceColors colors;
    LaneMask has_edges;  ///< Lanes whose shape does.
    LaneMask has_bulge;
    LaneMask is_final;   ///< Lanes whose `colors.ambient` is their whole colour.
    LaneMask is_unlit;   ///< Lanes that get no ambient or direct light.
    LaneMask is_hollow;  ///< Lanes whose shape is.
    Boundary boundary;   ///< Set only if rays can enter glass.
};

/// The hits of a packet.
struct Surfaces : PerPart<SurfaceInteraction> {
    Groups shapes, materials;
    RayMask has_light_origins;
};

/// Starts every secondary ray: just off the surface, on the side to which `side` points.
///
/// A hit in a corner lies on a second surface too, and a step off one may still be inside the other. Where spheres
/// meet, the ray leaves both. A room with edges must not leak, so there it first retreats along the way that it came.
/// The retreat is 8 clearances, so that it outweighs the step even if the ray came at a slant. Between spheres, the ray
/// is blind for 32, to get clear of one that it grazes.
RT_INLINE RayOrigin spawn_origin(const SurfaceInteraction& surface, const FloatVec& side,
                                 const Compatibility& compatibility) {
    FloatVec away = facing(surface.outward, side);
    if (surface.has_edges != 0)
        away = select(surface.has_edges & (dot(away, surface.to_viewer) > 0), fma(surface.to_viewer, 8, away), away);
    FloatVec offset = away * surface.clearance;
    if (compatibility.ray_offset > 0) offset = fma(side, static_cast<float>(compatibility.ray_offset), offset);
    return {surface.point + to_doubles(offset), select(surface.has_edges, 0, surface.clearance * blind_clearances)};
}

/// Sets `to_lights` for the `wanted` hits that lack it. Most hits never need a shadow ray, so this is left until one
/// does.
RT_OUT_OF_LINE void find_light_origins(Surfaces& surfaces, RayMask wanted, const Compatibility& compatibility) {
    for (const auto [part, lanes] : parts_of(wanted & ~surfaces.has_light_origins)) {
        surfaces[part].to_lights = spawn_origin(surfaces[part], surfaces[part].normal, compatibility);
        surfaces.has_light_origins |= rays_of(all_lanes, part);
    }
}

/// Rays along the unit `direction`, from the side to which `side` points. Their time is left as it is.
RT_INLINE void spawn_ray(const SurfaceInteraction& surface, const FloatVec& direction, const FloatVec& side,
                         const Compatibility& compatibility, Rays& rays) {
    const RayOrigin origin = spawn_origin(surface, side, compatibility);
    rays.origin = origin.point;
    rays.direction = to_doubles(direction);
    rays.start = to_doubles(origin.blind_distance);
    rays.end = infinity;
    const LaneMask starts_outside = dot(surface.outward, side) > 0;
    rays.left_shape = select(starts_outside & (dot(surface.outward, direction) >= 0), surface.convex_shape, none);
}

/// A light can be above a smooth mesh's curved surface but under its flat triangle, which would give the mesh's own
/// shadow a blocky edge. So the rays to a low light start on the curved surface. Those to a high one stay on the
/// triangle, and keep the shadows of whatever stands there. A ray that has an end still ends at the same point.
RT_INLINE void lift_shadow_rays(const SurfaceInteraction& surface, const FloatVec& to_light, Rays& shadow) {
    constexpr float high_light = 0.25F;  // The sine of its elevation.
    const FloatVec up = facing(surface.outward, surface.normal);
    const Floats share = min(fma(dot(up, to_light), -1 / high_light, 1), 1);
    const LaneMask lifted = surface.has_bulge & (share > 0);
    if (lifted == 0) return;
    const DoubleVec lift = to_doubles(up * (surface.bulge * share));
    shadow.origin = select(lifted, shadow.origin + lift, shadow.origin);
    shadow.direction = select(lifted & (shadow.end < infinity), shadow.direction - lift, shadow.direction);
}

/// A bent normal or a rough surface can send a ray back through the true surface, which would show as a dark fringe.
/// This mirrors such a `direction` to the `side` on which it belongs.
RT_INLINE FloatVec folded(const FloatVec& direction, const FloatVec& side) {
    return fma(side, min(dot(direction, side), 0) * -2, direction);
}

/// A bent `normal` on the viewer's side of the true surface may still face away from the viewer. This tips such a one
/// until it can just be seen.
RT_INLINE FloatVec visible_normal(const FloatVec& normal, const FloatVec& true_side, const FloatVec& to_viewer) {
    const Floats cosine = dot(normal, to_viewer);
    const LaneMask looks_away = cosine < 0;
    if (looks_away == 0) return normal;
    return select(looks_away, normalized_or(fma(to_viewer, 0x1p-10F - cosine, normal), true_side), normal);
}

}  // namespace rt::RT_ISA
