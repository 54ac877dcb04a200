// Offering a packet to the shapes that it may meet, and finding where it crosses each.
#pragma once

#include "src/render/accel/candidates.h"
#include "src/render/accel/lone_rays.h"
#include "src/render/shapes/triangle_shadow.h"
#include "src/render/textures/texture_maps.h"

namespace rt::RT_ISA {

/// Returns `finder.test(id, shape, rays)` or `finder.test_mesh(id, rays)`: the rays that hit.
template <class Finder>
RT_INLINE RayMask offer_shape(const SceneAccel& accel, ShapeId id, RayMask rays, Finder& finder) {
    const ShapeInstance& instance = accel.world.shapes[id];
    if (instance.kind == ShapeKind::sphere) return finder.test(id, Sphere(), rays);
    if (instance.kind == ShapeKind::mesh) return finder.test_mesh(id, rays);
    return visit_shape(accel.world, instance, [&](const auto& shape) { return finder.test(id, shape, rays); });
}

RT_OUT_OF_LINE RayMask rays_during(const ShapeBvh& bvh, const Packet& packet, RayMask active) {
    RayMask during = 0;
    for (const auto [part, lanes] : parts_of(active))
        during |= rays_of(lanes & (packet[part].time >= bvh.opens) & (packet[part].time < bvh.closes), part);
    return during;
}

/// Offers `finder` each shape that some rays may reach. Returns all those that hit.
template <Goal goal, class Finder>
RT_INLINE RayMask for_each_candidate(const SceneAccel& accel, const Packet& packet, const Coherence& known,
                                     RayMask active, Finder& finder) {
    const auto test = [&accel, &finder](ShapeId id, RayMask rays) { return offer_shape(accel, id, rays, finder); };
    RayMask hit = 0;
    for (const ShapeId id : accel.unbounded) hit |= test(id, goal == Goal::any_hit ? active & ~hit : active);
    for (const ShapeBvh& bvh : accel.shape_bvhs) {
        if (goal == Goal::any_hit) active &= ~hit;
        const RayMask in_time = bvh.closes == 0 ? active : rays_during(bvh, packet, active);
        if (in_time == 0) continue;
        const auto test_leaf = [&bvh, test](std::uint32_t item, int, RayMask rays) {
            return test(bvh.items[item], rays);
        };
        // A lone shape needs no tree: a model's own starts with the same box.
        hit |= bvh.items.size() == 1 ? test_leaf(0, 1, in_time)
                                     : traverse<goal>(bvh, packet, known, in_time, 8, test_leaf);
    }
    return hit;
}

/// Returns those of `lanes` whose hit at `t` is not cut out. `hits` is read only for a mesh.
RT_OUT_OF_LINE LaneMask solid_lanes(const RenderContext& context, ShapeId id, TextureId cutout, const Rays& rays,
                                    const Doubles& t, const Hits& hits, LaneMask lanes) {
    if (lanes == 0) return 0;
    return TexturedPatch(context, id, hits, lanes, rays, select(lanes, t, 0)).solid_lanes(cutout);
}

/// As `PlacedShape::intersect`, but rays go on through the parts of the shape that are cut out.
RT_OUT_OF_LINE Crossing intersect_solid(const RenderContext& context, ShapeId id, TextureId cutout, const Rays& rays,
                                        const Doubles& after, LaneMask lanes) {
    const AnyPlacedShape placed{context.accel, id};
    Crossing solid{after, 0};
    while (lanes != 0) {
        const Crossing next = placed.intersect(rays, solid.t, lanes);
        solid.t = select(next.lanes, next.t, solid.t);
        solid.lanes |= solid_lanes(context, id, cutout, rays, next.t, {}, next.lanes);
        lanes = next.lanes & ~solid.lanes;
    }
    return solid;
}

/// Where rays first meet a shape that has a formula, past `after`. That leaves out what is cut out of it, and the rays
/// that are leaving it for good.
template <class Placed>
RT_INLINE Crossing next_crossing(const RenderContext& context, ShapeId id, const Placed& placed, const Rays& rays,
                                 const Doubles& after, LaneMask lanes) {
    lanes &= ~equal(rays.left_shape, static_cast<std::int32_t>(id));
    if (lanes == 0) return {0, 0};
    Crossing crossing = placed.intersect(rays, after, lanes);
    if (crossing.lanes == 0 || !context.has_cutouts) return crossing;
    const std::optional<TextureId>& cutout = context.world.materials[context.world.shapes[id].material].cutout;
    return cutout ? intersect_solid(context, id, *cutout, rays, after, crossing.lanes) : crossing;
}

/// Returns those of `lanes` whose crossing of one triangle is not cut out. `rays` are in the world.
RT_INLINE LaneMask solid_lanes(const RenderContext& context, ShapeId id, std::uint32_t triangle, const Rays& rays,
                               const TriangleCrossing::Point& point, LaneMask lanes) {
    if (!context.has_cutouts) return lanes;
    const ShapeInstance& instance = context.world.shapes[id];
    const Mesh& mesh = *context.world.models[instance.definition].mesh;
    const std::optional<TextureId>& cutout = context.world.materials[material_of(instance, mesh, triangle)].cutout;
    if (!cutout) return lanes;
    const Hits hits{0, static_cast<std::int32_t>(triangle), to_floats(point.second_share),
                    to_floats(point.third_share)};
    return solid_lanes(context, id, *cutout, rays, point.t, hits, lanes);
}

/// Those of `rays` that are not leaving the shape for good.
RT_INLINE RayMask not_leaving(const Packet& packet, ShapeId id, RayMask rays) {
    for (const auto [part, lanes] : parts_of(RayMask{rays}))
        rays &= ~rays_of(equal(packet[part].left_shape, static_cast<std::int32_t>(id)), part);
    return rays;
}

/// A packet in the space of one mesh instance.
struct MeshVisit {
    Packet packet;
    PerPart<RayView> views;
    PerPart<Doubles> direction_sizes;  ///< Only for rays that share their origin.
    RayMask has_view = 0;
    Beam beam;
    Coherence known;
    const Model& model;
    const MeshBvh& bvh;

    RT_INLINE MeshVisit(const SceneAccel& accel, ShapeId id, const Packet& in_world, const Coherence& known_in_world,
                        RayMask active)
        : model(accel.world.models[accel.world.shapes[id].definition]),
          bvh(*accel.mesh_bvhs[accel.world.shapes[id].definition]) {
        const ShapeInstance& instance = accel.world.shapes[id];
        if (!is_moving(accel, instance)) {
            known.apex = transform(instance.object_from_world, known_in_world.apex);
            if (known_in_world.beam) {
                beam = to_object(*known_in_world.beam, instance, accel.reach[id]);
                known.beam = &beam;
            }
        }
        const Apex& apex = known.apex;
        for (const auto [part, lanes] : parts_of(active)) {
            const Rays& rays = in_world[part];
            const DoubleVec direction = transform_direction(instance.object_from_world, rays.direction);
            packet[part].direction = direction;
            packet[part].start = rays.start;
            packet[part].end = rays.end;
            if (apex.kind == Apex::Kind::origin) {
                packet[part].origin = broadcast(apex.at);
                direction_sizes[part] = abs(direction.x) + abs(direction.y) + abs(direction.z);
            } else {
                packet[part].origin = to_object(accel, instance, rays.origin, rays.time);
            }
        }
    }

    /// Walks the mesh's tree. For each triangle whose plane some lanes cross within it, calls
    /// `on_crossing(part, lanes, triangle, corners, crossing)`, which returns those that hit it.
    template <Goal goal, class OnCrossing>
    RT_INLINE RayMask find_crossings(RayMask active, OnCrossing on_crossing) {
        const auto test_leaf = [this, on_crossing](std::uint32_t first, std::uint32_t count, RayMask rays) {
            return test_triangles<goal>(first, count, rays, on_crossing);
        };
        // A wall or a floor is quicker to test than to walk.
        const auto triangles = static_cast<std::uint32_t>(bvh.items.size());
        if (triangles <= 2) return test_leaf(0, triangles, active);
        // A beam culls the triangles themselves, so their boxes seldom need to be tested ray by ray.
        const bool culls = known.beam && known.apex.kind != Apex::Kind::nothing;
        if (culls || !is_scattered(bvh, packet, active))
            return traverse<goal>(bvh, packet, known, active, culls ? 2 : 8, test_leaf);
        const auto fetch_items = [this](std::uint32_t first) {
            prefetch(bvh.triangles[first]);
            prefetch(bvh.items[first]);
        };
        const auto fetch_corners = [this](std::uint32_t first, std::uint32_t count) {
            for (const std::uint32_t item : {first, first + count - 1}) {
                for (const std::uint32_t corner : bvh.triangles[item]) prefetch(model.mesh->positions[corner]);
            }
        };
        return traverse_in_turns<goal>(bvh, packet, active, test_leaf, fetch_items, fetch_corners);
    }

private:
    template <Goal goal, class OnCrossing>
    RT_OUT_OF_LINE RayMask test_triangles(std::uint32_t first, std::uint32_t count, RayMask rays,
                                          const OnCrossing& on_crossing) {
        const bool shares_origin = goal == Goal::nearest_hit && known.apex.kind == Apex::Kind::origin;
        RayMask hit = 0;
        for (std::uint32_t item = first; item < first + count; ++item) {
            const Corners corners = corners_of(*model.mesh, bvh.triangles[item]);
            const RayMask in_doubt =
                shares_origin ? rays : sift<goal>(corners, goal == Goal::any_hit ? rays & ~hit : rays);
            if (in_doubt == 0) continue;
            EdgePlanes planes;
            if (shares_origin) {
                planes = EdgePlanes(corners, known.apex.at);
                if (is_worth_culling(rays) && planes.misses_box(beam.direction, beam.half_size)) continue;
            }
            for (const auto [part, lanes] : parts_of(in_doubt)) {
                const TriangleCrossing crossing =
                    shares_origin ? TriangleCrossing(planes, packet[part].direction, direction_sizes[part])
                                  : TriangleCrossing(views[part], corners);
                const LaneMask crossed = lanes & crossing.lanes();
                if (crossed != 0) hit |= rays_of(on_crossing(part, crossed, bvh.items[item], corners, crossing), part);
            }
        }
        return hit;
    }

    /// Whether to test the beam against a triangle before the rays.
    RT_INLINE bool is_worth_culling(RayMask rays) const { return known.beam && std::popcount(rays) > packet_size / 4; }

    /// Drops the rays that a cheaper test shows to miss the triangle, and makes the `views` of the others.
    template <Goal goal>
    RT_INLINE RayMask sift(const Corners& corners, RayMask rays) {
        if (std::has_single_bit(rays)) {
            const int ray = std::countr_zero(rays), part = ray / lane_count;
            make_views(rays);
            if (!TriangleCrossing::may_be_ahead(views[part], packet[part], corners, ray % lane_count)) return 0;
        }
        if (goal == Goal::any_hit && known.apex.kind != Apex::Kind::nothing) {
            const ShadowVolume shadow(corners, known.apex);
            if (is_worth_culling(rays) && !shadow.may_hold(beam)) return 0;
            RayMask held = 0;
            for (const auto [part, lanes] : parts_of(rays)) held |= rays_of(shadow.may_hold(packet[part].origin), part);
            rays &= held;
        }
        make_views(rays);
        return rays;
    }

    RT_INLINE void make_views(RayMask rays) {
        if ((rays & ~has_view) != 0) add_views(rays & ~has_view);
    }

    RT_OUT_OF_LINE void add_views(RayMask rays) {
        for (const auto [part, lanes] : parts_of(rays)) {
            views[part] = RayView(packet[part]);
            has_view |= rays_of(all_lanes, part);
        }
    }
};

}  // namespace rt::RT_ISA
