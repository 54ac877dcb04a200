// The glass in which camera rays start.
#pragma once

#include "src/render/integrators/wavefront.h"

namespace rt::RT_ISA {

/// Of the camera rays `rays`, those that start inside a shape: they would meet it from behind, going either way.
/// `probe` is left with its hits.
RT_OUT_OF_LINE RayMask rays_inside(const RenderContext& context, ShapeId shape, const Wavefront& rays,
                                   Wavefront& probe) {
    RayMask inside = rays.active;
    for (const double way : {-1.0, 1.0}) {
        for (const auto [part, lanes] : parts_of(inside)) {
            const Rays& camera = rays.packet[part];
            probe.packet[part] = {fma(camera.direction, camera.start, camera.origin),
                                  camera.direction * way,
                                  0,
                                  infinity,
                                  camera.time,
                                  none};
            probe.hits[part].shape = none;
        }
        HitFinder finder(context, probe.packet, inside, probe.hits);
        probe.hit = offer_shape(context.accel, shape, inside, finder);
        describe_hits(context, probe);
        inside = 0;
        for (const auto [part, lanes] : parts_of(probe.hit))
            inside |= rays_of(lanes & (dot(probe.surfaces[part].outward, probe.surfaces[part].to_viewer) < 0), part);
        if (inside == 0) break;
    }
    return inside;
}

/// Sets the media of camera rays, which must all have been in air.
RT_OUT_OF_LINE void find_camera_media(const RenderContext& context, Media& media, Wavefront& rays, Wavefront& probe) {
    for (const ShapeId shape : context.glass_at_camera) {
        const bool is_hollow = context.world.shapes[shape].is_hollow;
        for (const auto [part, lanes] : parts_of(rays_inside(context, shape, rays, probe))) {
            PathState& path = rays.paths[part];
            Ints& medium = path.medium;
            for_each_distinct(probe.surfaces[part].material, lanes, [&](MaterialId id, LaneMask in_material) {
                if (!context.world.materials[id].glass) return;
                for_each_distinct(Ints(medium), in_material, [&](std::uint32_t around, LaneMask same) {
                    const auto outer = static_cast<std::int32_t>(around);
                    const std::int32_t inner = is_hollow ? media.left(outer, id) : media.entered(outer, id);
                    medium = select(same, Ints(inner), medium);
                    path.camera_index = select(same, media.index_from_air(inner), path.camera_index);
                });
            });
        }
    }
    for (const auto [part, lanes] : parts_of(rays.active))
        rays.in_glass |= rays_of(lanes & ~equal(rays.paths[part].medium, Media::air), part);
}

}  // namespace rt::RT_ISA
