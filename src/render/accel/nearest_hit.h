// What rays hit first.
#pragma once

#include "src/render/accel/crossings.h"

namespace rt::RT_ISA {

/// A distance cut to 32 significant bits. Distances that differ only by rounding nearly always become equal, so the
/// line where two walls meet, or two surfaces in one plane, belong to one shape and not to noise.
RT_INLINE Doubles rounded_distance(const Doubles& t) { return t & same_bits<double>(~std::uint64_t{0} << 21); }

/// Finds the nearest hits of one packet.
class HitFinder {
public:
    /// Back faces are never culled for the `inside_glass` rays.
    HitFinder(const RenderContext& context, Packet& packet, RayMask inside_glass, PerPart<Hits>& hits)
        : context_(context), world_(context.world), packet_(packet), inside_glass_(inside_glass), hits_(hits) {}

    /// Returns the rays that hit something, and moves their `end` to the hit.
    RT_OUT_OF_LINE RayMask find(RayMask active) {
        for (const auto [part, lanes] : parts_of(active)) hits_[part].shape = none;
        return for_each_candidate<Goal::nearest_hit>(context_.accel, packet_, active, *this);
    }

    template <class Shape>
    RT_OUT_OF_LINE RayMask test(ShapeId id, const Shape& shape, RayMask active) {
        RayMask hit = 0;
        for (const auto [part, lanes] : parts_of(active)) {
            Rays& rays = packet_[part];
            const Crossing crossing = next_crossing(context_, id, shape, rays, rays.start, lanes);
            if (crossing.lanes == 0) continue;

            const LaneMask won = nearer(crossing.lanes, crossing.t, rays.end, hits_[part], id, 0);
            rays.end = select(won, crossing.t, rays.end);
            hits_[part].shape = select(won, Ints(static_cast<std::int32_t>(id)), hits_[part].shape);
            hit |= rays_of(won, part);
        }
        return hit;
    }

    RT_OUT_OF_LINE RayMask test_mesh(ShapeId id, RayMask active) {
        MeshVisit visit(context_.accel, world_.shapes[id], packet_, active);
        const RayMask culling = visit.model.backface == Backface::cull ? ~inside_glass_ : 0;
        const RayMask hit = visit.find_crossings<Goal::nearest_hit>(
            active, [&visit, id, culling, this](int part, LaneMask lanes, std::uint32_t triangle,
                                                const Corners& corners, const TriangleCrossing& crossing) {
                Rays& rays = visit.packet[part];
                Hits& hits = hits_[part];
                const TriangleCrossing::Point point = crossing.point(rays, corners);
                lanes = nearer(lanes & (point.t > rays.start), point.t, rays.end, hits, id, triangle);
                if (culling != 0) lanes &= ~(lanes_of(culling, part) & crossing.from_behind());
                lanes = solid_lanes(context_, id, triangle, packet_[part], point, lanes);

                rays.end = select(lanes, point.t, rays.end);
                hits.shape = select(lanes, Ints(static_cast<std::int32_t>(id)), hits.shape);
                hits.triangle = select(lanes, Ints(static_cast<std::int32_t>(triangle)), hits.triangle);
                hits.second_share = select(lanes, to_floats(point.second_share), hits.second_share);
                hits.third_share = select(lanes, to_floats(point.third_share), hits.third_share);
                return lanes;
            });
        for (const auto [part, lanes] : parts_of(hit)) packet_[part].end = visit.packet[part].end;
        return hit;
    }

private:
    /// The lanes in which a hit at `t` replaces the one at `end`.
    RT_INLINE LaneMask nearer(LaneMask lanes, const Doubles& t, const Doubles& end, const Hits& hits, ShapeId id,
                              std::uint32_t triangle) const {
        const Doubles distance = rounded_distance(t);
        const Doubles to_beat = rounded_distance(end);
        const LaneMask tied = lanes & equal(distance, to_beat);
        return (lanes & (distance < to_beat)) | (tied == 0 ? 0 : break_ties(tied, hits, id, triangle));
    }

    /// An opaque shape wins, since a ray that went through glass would start beyond the floor on which that stands.
    /// Next a lamp that is set into a ceiling wins, then what is no mesh, the lowest shape, and the lowest triangle.
    RT_OUT_OF_LINE LaneMask break_ties(LaneMask tied, const Hits& hits, ShapeId id, std::uint32_t triangle) const {
        const auto rank = [&](ShapeId shape) {
            const ShapeInstance& instance = world_.shapes[shape];
            const Material& material = world_.materials[instance.material];
            const std::uint64_t order =
                (material.glass ? 4 : 0) + (material.emission ? 0 : 2) + (instance.kind == ShapeKind::mesh ? 1 : 0);
            return order << 32 | shape;
        };
        LaneMask won = 0;
        for_each_distinct(hits.shape, tied & ~equal(hits.shape, none), [&](ShapeId other, LaneMask same) {
            if (rank(id) < rank(other)) won |= same;
            if (other == id && world_.shapes[id].kind == ShapeKind::mesh)
                won |= same & (hits.triangle > static_cast<std::int32_t>(triangle));
        });
        return won;
    }

    const RenderContext& context_;
    const World& world_;
    Packet& packet_;
    RayMask inside_glass_;
    PerPart<Hits>& hits_;
};

}  // namespace rt::RT_ISA
