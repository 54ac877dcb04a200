// What shadow rays meet on their way to a light.
#pragma once

#include "src/render/accel/crossings.h"

namespace rt::RT_ISA {

/// The glass that lets a shadow ray through. Light that comes through other glass is found in another way.
enum class ShadowsPass { no_glass, smooth_glass, all_glass };

struct ShadowRules {
    ShadowsPass passes;
    bool culls = false;  ///< Whether the backs of a culled mesh are not there, as for a bounce.
};

/// Traces one packet of shadow rays. An opaque surface blocks a ray, and each transparent one that it crosses dims it.
class ShadowFinder {
public:
    ShadowFinder(const RenderContext& context, const Packet& packet, PerPart<Shadows>& shadows, ShadowRules rules)
        : context_(context), world_(context.world), packet_(packet), shadows_(shadows), rules_(rules) {}

    /// Returns the rays that are blocked.
    RT_OUT_OF_LINE RayMask find(RayMask active, const Coherence& known) {
        known_ = known;
        if (!known.candidates) return for_each_candidate<Goal::any_hit>(context_.accel, packet_, known, active, *this);
        RayMask blocked = 0;
        for (const Candidates::Candidate& candidate : *known.candidates) {
            blocked |= offer_shape(context_.accel, candidate.shape, active & ~blocked, *this);
            if (blocked == active) break;
        }
        return blocked;
    }

    RayMask dimmed() const { return dimmed_; }

    template <class Shape>
    RT_OUT_OF_LINE RayMask test(ShapeId id, const Shape& shape, RayMask active) {
        const MaterialId material = world_.shapes[id].material;
        const PlacedShape placed(context_.accel, id, shape, nullptr);
        RayMask blocked = 0;
        for (const auto [part, lanes] : parts_of(active)) {
            const Rays& rays = packet_[part];
            const Crossing first = next_crossing(context_, id, placed, rays, rays.start, lanes);
            if (first.lanes == 0) continue;

            const LaneMask crossed = first.lanes & (first.t < rays.end);
            blocked |= rays_of(cross_surface(part, crossed, id, material), part);
            if (!is_opaque(material)) cross_the_rest(part, {first.t, crossed}, id);
        }
        return blocked;
    }

    RT_OUT_OF_LINE RayMask test_mesh(ShapeId id, RayMask active) {
        const ShapeInstance& instance = world_.shapes[id];
        active = not_leaving(packet_, id, active);
        if (active == 0) return 0;
        MeshVisit visit(context_.accel, id, packet_, known_, active);
        return visit.find_crossings<Goal::any_hit>(
            active, [&visit, &instance, id, this](int part, LaneMask lanes, std::uint32_t triangle,
                                                  const Corners& corners, const TriangleCrossing& crossing) {
                const Rays& rays = visit.packet[part];
                const TriangleCrossing::Point point = crossing.point(rays, corners);
                lanes = solid_lanes(context_, id, triangle, packet_[part], point,
                                    lanes & (point.t > rays.start) & (point.t < rays.end));
                if (lanes == 0) return lanes;
                const MaterialId material = material_of(instance, *visit.model.mesh, triangle);
                if (rules_.culls && visit.model.backface == Backface::cull && !world_.materials[material].glass)
                    lanes &= ~crossing.from_behind();
                if (!is_opaque(material)) lanes = crossing.without_ties(lanes, visit.views[part], corners);
                return cross_surface(part, lanes, id, material);
            });
    }

private:
    bool is_opaque(MaterialId material) const {
        if (rules_.passes == ShadowsPass::no_glass || !context_.shadow_exponents[material]) return true;
        return rules_.passes == ShadowsPass::smooth_glass && world_.materials[material].glass->facet_width > 0;
    }

    /// Dims the rays at each surface of a transparent shape that lies beyond `crossing`.
    RT_OUT_OF_LINE void cross_the_rest(int part, Crossing crossing, ShapeId id) {
        const Rays& rays = packet_[part];
        while (crossing.lanes != 0) {
            crossing =
                next_crossing(context_, id, AnyPlacedShape{context_.accel, id}, rays, crossing.t, crossing.lanes);
            crossing.lanes &= crossing.t < rays.end;
            if (crossing.lanes != 0) cross_surface(part, crossing.lanes, id, world_.shapes[id].material);
        }
    }

    /// Notes that `lanes` cross one surface of a shape. Returns those that this blocks.
    RT_INLINE LaneMask cross_surface(int part, LaneMask lanes, ShapeId id, MaterialId material) {
        Shadows& shadows = shadows_[part];
        shadows.blocker = select(lanes, Ints(static_cast<std::int32_t>(id)), shadows.blocker);
        if (is_opaque(material)) return lanes;
        dim(part, lanes, *context_.shadow_exponents[material]);
        return 0;
    }

    RT_OUT_OF_LINE void dim(int part, LaneMask lanes, const Color& exponent) {
        const Colors so_far = select(lanes_of(dimmed_, part), shadows_[part].exponent, gray(0));
        shadows_[part].exponent = select(lanes, so_far + broadcast(exponent), so_far);
        dimmed_ |= rays_of(lanes, part);
    }

    const RenderContext& context_;
    const World& world_;
    const Packet& packet_;
    Coherence known_;
    PerPart<Shadows>& shadows_;
    ShadowRules rules_;
    RayMask dimmed_ = 0;
};

}  // namespace rt::RT_ISA
