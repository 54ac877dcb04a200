// Deciding most shadows of a point, spot or directional light for many hits at once.
//
// A packet's hits on one shape lie in a small box, and their shadow rays in one beam from that box to the light. Mostly
// the beam meets nothing, or lies wholly in a sphere's shadow, and then no shadow ray need even be made.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "src/render/accel/candidates.h"
#include "src/render/integrators/wavefront.h"

namespace rt::RT_ISA {

class ShadowBeams {
public:
    explicit ShadowBeams(const RenderContext& context)
        : context_(context), regions_(regions_per_light * std::min(context.world.lights.size(), most_lights)) {}

    /// Groups the `lit` hits by their shapes. One grouping serves every light.
    RT_OUT_OF_LINE void group(const Wavefront& rays, RayMask lit) {
        count_ = 0;
        ungrouped_ = lit;
        if (context_.accel.shape_bvhs.size() > 1) return;
        for (const auto& [shape, hits] : rays.surfaces.shapes) {
            const RayMask same = hits & lit;
            if (same == 0) continue;
            // Bounces that have scattered over several shapes lie too far apart for a beam.
            if (count_ == most_groups || (rays.depth > 0 && !fills_packet(same))) return;
            groups_[count_++] = bound(rays, shape, same);
            ungrouped_ &= ~same;
        }
    }

    /// Returns those of the `cast` rays that are blocked. The ones that are `leaving` cannot meet the shape that they
    /// start on. For the rays that a beam leaves in doubt, it asks `trace(rays, coherence)`.
    template <class Trace>
    RT_INLINE RayMask find_blocked(const Light& light, const Apex& apex, RayMask cast, RayMask leaving,
                                   PerPart<Shadows>& shadows, Trace trace) {
        RayMask blocked = (cast & ungrouped_) != 0 ? trace(cast & ungrouped_, {apex}) : 0;
        for (int index = 0; index < count_; ++index) {
            const Group& group = groups_[index];
            const RayMask rays = cast & group.rays;
            if (rays == 0) continue;
            const Beam beam = beam_of(group.origins, light, apex);
            Candidates in_doubt;
            const Verdict verdict = judge(group, light, apex, beam, (rays & ~leaving) == 0, in_doubt);
            if (verdict.blocker != none) {
                blocked |= rays;
                for (const auto [part, lanes] : parts_of(rays))
                    shadows[part].blocker = select(lanes, Ints(verdict.blocker), shadows[part].blocker);
            } else if (!verdict.is_listed || in_doubt.size() > 0) {
                blocked |= trace(rays, {apex, &beam, verdict.is_listed ? &in_doubt : nullptr});
            }
        }
        return blocked;
    }

private:
    static constexpr int most_groups = 4;
    static constexpr double region_width = 7;  ///< In packets.
    static constexpr std::size_t regions_per_light = 4, most_lights = 1024;

    /// A box around the origins of some shadow rays.
    struct Origins {
        ScalarVec center, half_size;
        double blind_distance;  ///< At least that of each ray, and at least its origin's distance from its hit.

        RT_INLINE bool holds(const Origins& other) const {
            const ScalarVec room = half_size - other.half_size - magnitudes(other.center - center);
            return std::min(std::min(room.x, room.y), std::min(room.z, blind_distance - other.blind_distance)) >= 0;
        }
    };

    /// Hits on one shape.
    struct Group {
        ShapeId shape;
        RayMask rays;
        Origins origins;
    };

    /// A box several packets wide, and the shapes that may lie between it and a light. The next packets mostly fall
    /// within it, and are spared the walk through the tree.
    struct Region {
        const Light* light = nullptr;
        Origins origins{};
        bool is_listed = false;
        Candidates candidates;
        std::int32_t last_blocker = none;  ///< It is tried first, since it is likely to block the next beam too.
    };

    struct Verdict {
        std::int32_t blocker;  ///< A shape that blocks the whole beam, or `none`.
        bool is_listed;        ///< Otherwise, whether the shapes that may block some of it were few enough to list.
    };

    RT_OUT_OF_LINE Verdict judge(const Group& group, const Light& light, const Apex& apex, const Beam& beam,
                                 bool leaves_own, Candidates& in_doubt) {
        const auto index = static_cast<std::size_t>(&light - context_.world.lights.data());
        Region& region = regions_[index % most_lights * regions_per_light + group.shape % regions_per_light];
        const Candidates* nearby = from_region(region, group, light, apex);
        if (nearby && leaves_own && nearby->size() == 1 && nearby->begin()->shape == group.shape) return {none, true};

        const BeamTest test(context_.accel, beam);
        const std::int32_t last_blocker = std::exchange(region.last_blocker, none);
        const auto meet = [&](ShapeId id) {
            return id != group.shape ? test.meet(id) : leaves_own ? Meeting::no_ray : Meeting::some;
        };
        const auto blocks = [&](ShapeId id, Meeting meeting) {
            if (meeting == Meeting::every_ray && is_solid(id)) region.last_blocker = static_cast<std::int32_t>(id);
            return region.last_blocker != none;
        };
        if (nearby) {
            for (const Candidates::Candidate& candidate : *nearby) {
                const ShapeId id = candidate.shape;
                const Meeting meeting = candidate.fills_beam && id != group.shape ? Meeting::every_ray : meet(id);
                if (blocks(id, meeting)) break;
                if (meeting != Meeting::no_ray) in_doubt.append(candidate);
            }
            return {region.last_blocker, true};
        }
        if (const auto id = static_cast<ShapeId>(last_blocker); last_blocker != none && blocks(id, meet(id)))
            return {last_blocker, false};
        const bool is_listed = for_each_box(context_.accel, beam, [&](ShapeId id, float entry) {
            const Meeting meeting = meet(id);
            return meeting == Meeting::no_ray || (!blocks(id, meeting) && in_doubt.add({id, entry, false}));
        });
        return {region.last_blocker, is_listed};
    }

    /// The region's candidates, or null if they are too many. A region that does not hold the group moves to it.
    RT_INLINE const Candidates* from_region(Region& region, const Group& group, const Light& light,
                                            const Apex& apex) const {
        if (region.light != &light || !region.origins.holds(group.origins)) {
            // A shape that does not fill this packet is unlikely to fill its neighbours.
            if (!fills_packet(group.rays)) return nullptr;
            const ScalarVec& size = group.origins.half_size;
            const double for_curves = sum_of_magnitudes(size) / 4;
            region.light = &light;
            region.origins = {group.origins.center, fma(size, region_width, {for_curves, for_curves, for_curves}),
                              2 * group.origins.blind_distance};
            region.is_listed = list_candidates(context_.accel, beam_of(region.origins, light, apex), region.candidates);
        }
        return region.is_listed ? &region.candidates : nullptr;
    }

    RT_INLINE Group bound(const Wavefront& rays, ShapeId shape, RayMask members) const {
        const int ray = std::countr_zero(members), lane = ray % lane_count;
        const DoubleVec& first = rays.surfaces[ray / lane_count].point;
        const ScalarVec base{first.x[lane], first.y[lane], first.z[lane]};
        DoubleVec low = broadcast(base), high = low;
        Floats clearance = 0, bulge = 0;
        for (const auto [part, lanes] : parts_of(members)) {
            const SurfaceInteraction& surface = rays.surfaces[part];
            const bool is_whole = lanes == all_lanes;
            const DoubleVec point = is_whole ? surface.point : select(lanes, surface.point, low);
            low = {min(low.x, point.x), min(low.y, point.y), min(low.z, point.z)};
            high = {max(high.x, point.x), max(high.y, point.y), max(high.z, point.z)};
            clearance = max(clearance, is_whole ? surface.clearance : select(lanes, surface.clearance, 0));
            if (surface.has_bulge != 0) bulge = max(bulge, select(lanes & surface.has_bulge, surface.bulge, 0));
        }
        // Offsets from one of the points lose little as floats, wherever the points are.
        const FloatVec below = to_floats(low - broadcast(base)), above = to_floats(high - broadcast(base));
        const ScalarVec least{lowest_of(below.x), lowest_of(below.y), lowest_of(below.z)};
        const ScalarVec most{highest_of(above.x), highest_of(above.y), highest_of(above.z)};
        // A ray starts at most 9 clearances and the scene's offset from its hit, and then may be lifted.
        const double widest = highest_of(clearance), offset = context_.world.settings.compatibility.ray_offset;
        const double lift = highest_of(bulge) + 10 * widest + offset;
        return {shape,
                members,
                {fma(least + most, 0.5, base), fma(most - least, 0.5, {lift, lift, lift}) * (1 + 0x1p-20),
                 blind_clearances * widest + offset}};
    }

    RT_INLINE static Beam beam_of(const Origins& origins, const Light& light, const Apex& apex) {
        const auto& [center, half_size, blind_distance] = origins;
        // A ray starts after its blind distance, which is doubled here to cover all rounding.
        const double blind = 2 * std::max(blind_distance, light.shadow_start);
        if (apex.kind == Apex::Kind::direction) return {center, apex.at, half_size, 1, 0, 0, infinity, blind};
        const ScalarVec way = apex.at - center;
        const double nearest = sum_of_magnitudes(way) / 2 - sum_of_magnitudes(half_size) - blind_distance;
        return {center,
                way,
                half_size,
                1,
                -1,
                0,
                light.shadow_reach * short_of_light,
                nearest > 0 ? blind / nearest : infinity};
    }

    RT_INLINE static bool fills_packet(RayMask rays) { return std::popcount(rays) >= packet_size * 3 / 4; }

    RT_INLINE bool is_solid(ShapeId id) const {
        const MaterialId material = context_.world.shapes[id].material;
        return !context_.shadow_exponents[material] && !context_.world.materials[material].cutout;
    }

    const RenderContext& context_;
    std::vector<Region> regions_;
    Group groups_[most_groups] = {};
    int count_ = 0;
    RayMask ungrouped_ = 0;
};

}  // namespace rt::RT_ISA
