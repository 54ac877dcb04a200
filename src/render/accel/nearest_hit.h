// What rays hit first.
#pragma once

#include "src/render/accel/crossings.h"
#include "src/render/accel/ties.h"

namespace rt::RT_ISA {

/// A distance cut to 32 significant bits. Distances that differ only by rounding nearly always become equal, so the
/// line where two walls meet, or two surfaces in one plane, belong to one shape and not to noise.
RT_INLINE Doubles rounded_distance(const Doubles& t) { return t & same_bits<double>(~std::uint64_t{0} << 21); }

/// Two faces touch if a ray meets them within this share of their distance, which allows for corners that are floats.
inline constexpr double contact_share = 0x1p-20;

/// For each ray, a face of other glass that touches the face that it hit.
struct Contacts {
    Hits hits;
    Doubles t;
};

RT_INLINE Face face_of(const Hits& hits, int lane) {
    return {static_cast<ShapeId>(hits.shape[lane]), static_cast<std::uint32_t>(hits.triangle[lane])};
}

/// Finds the nearest hits of one packet.
class HitFinder {
public:
    /// Back faces are never culled for the `inside_glass` rays.
    HitFinder(const RenderContext& context, Packet& packet, RayMask inside_glass, PerPart<Hits>& hits)
        : context_(context), world_(context.world), packet_(packet), inside_glass_(inside_glass), hits_(hits) {}

    /// Returns the rays that hit something, and moves their `end` to the hit.
    RT_OUT_OF_LINE RayMask find(RayMask active, const Coherence& known) {
        known_ = known;
        for (Hits& hits : hits_) hits.shape = none;
        if (!known.candidates)
            return for_each_candidate<Goal::nearest_hit>(context_.accel, packet_, known, active, *this);
        RayMask hit = 0;
        for (const Candidates::Candidate& candidate : *known.candidates) {
            const Doubles entry = candidate.entry - 2 * contact_share * std::abs(candidate.entry);
            for (const auto [part, lanes] : parts_of(hit & active)) active &= ~rays_of(packet_[part].end < entry, part);
            if (active == 0) break;
            hit |= offer_shape(context_.accel, candidate.shape, active, *this);
        }
        return hit;
    }

    template <class Shape>
    RT_OUT_OF_LINE RayMask test(ShapeId id, const Shape& shape, RayMask active) {
        const PlacedShape placed(context_.accel, id, shape,
                                 known_.apex.kind == Apex::Kind::origin ? &known_.apex.at : nullptr);
        const Ints number = static_cast<std::int32_t>(id);
        RayMask hit = 0;
        for (const auto [part, lanes] : parts_of(active)) {
            Rays& rays = packet_[part];
            const Crossing crossing = next_crossing(context_, id, placed, rays, rays.start, lanes);
            if (crossing.lanes == 0) continue;

            const LaneMask won = nearer(part, crossing.lanes, crossing.t, rays.end, {id, 0});
            if (won == all_lanes) {
                rays.end = crossing.t;
                hits_[part].shape = number;
            } else {
                rays.end = select(won, crossing.t, rays.end);
                hits_[part].shape = select(won, number, hits_[part].shape);
            }
            hit |= rays_of(won, part);
        }
        return hit;
    }

    RT_OUT_OF_LINE RayMask test_mesh(ShapeId id, RayMask active) {
        active = not_leaving(packet_, id, active);
        if (active == 0) return 0;
        MeshVisit visit(context_.accel, id, packet_, known_, active);
        const RayMask culling = visit.model.backface == Backface::cull ? ~inside_glass_ : 0;
        const RayMask hit = visit.find_crossings<Goal::nearest_hit>(
            active, [&visit, id, culling, this](int part, LaneMask lanes, std::uint32_t triangle,
                                                const Corners& corners, const TriangleCrossing& crossing) {
                Rays& rays = visit.packet[part];
                Hits& hits = hits_[part];
                const TriangleCrossing::Point point = crossing.point(rays, corners);
                lanes = nearer(part, lanes & (point.t > rays.start), point.t, rays.end, {id, triangle});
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

    RayMask touching = 0;  ///< The rays that have `contacts`.
    PerPart<Contacts> contacts;

private:
    /// The lanes in which a hit on `face` at `t` replaces the one at `end`.
    RT_INLINE LaneMask nearer(int part, LaneMask lanes, const Doubles& t, const Doubles& end, const Face& face) {
        // The margin goes on `end`, which is known long before `t`. Either may be negative.
        const Doubles longer = end * (1 + contact_share), shorter = end * (1 - contact_share);
        const LaneMask surely = lanes & (t < min(shorter, longer));
        if (surely == lanes) return surely;
        const LaneMask close = lanes & ~surely & (t <= max(shorter, longer));
        return surely | (close == 0 ? 0 : settle(part, close, t, end, face));
    }

    /// The same for hits that all but coincide. If both are on glass, the one that loses becomes the ray's contact.
    RT_OUT_OF_LINE LaneMask settle(int part, LaneMask close, const Doubles& t, const Doubles& end, const Face& face) {
        const Hits& hits = hits_[part];
        const LaneMask tied = equal(rounded_distance(t), rounded_distance(end));
        LaneMask won = close & ~tied & (t < end), touches = 0;
        for (const int lane : set_bits(close & ~equal(hits.shape, none))) {
            const Face other = face_of(hits, lane);
            if ((tied >> lane & 1) != 0 && wins_tie(world_, face, other)) won |= 1U << lane;
            if (context_.joins_glass && bound_different_glass(world_, face, other)) touches |= 1U << lane;
        }
        if (touches == 0) return won;

        Contacts& kept = contacts[part];
        if (lanes_of(touching, part) == 0) kept = {{0, 0, 0, 0}, 0};
        const auto keep_loser = [&](auto& target, const auto& of_earlier, const auto& of_face) {
            target = select(touches, select(won, of_earlier, of_face), target);
        };
        keep_loser(kept.hits.shape, hits.shape, Ints(static_cast<std::int32_t>(face.shape)));
        keep_loser(kept.hits.triangle, hits.triangle, Ints(static_cast<std::int32_t>(face.triangle)));
        keep_loser(kept.t, end, t);
        touching |= rays_of(touches, part);
        return won;
    }

    const RenderContext& context_;
    const World& world_;
    Packet& packet_;
    Coherence known_;
    RayMask inside_glass_;
    PerPart<Hits>& hits_;
};

}  // namespace rt::RT_ISA
