// Testing rays against a tree's boxes, in floats and never too strictly.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "src/render/accel/bvh.h"
#include "src/render/kernel/packet.h"

namespace rt::RT_ISA {

using NodeFloats = Lanes<float, BvhNode::width, NodeArchitecture>;

/// A direction's component that is smaller than this share of its largest is replaced, so that it can be inverted.
inline constexpr float least_slope = 0x1p-40F;

/// Rays relative to a tree's anchor.
struct RoughRays {
    FloatVec origin, direction;
    Floats start, end;
};

RT_INLINE RoughRays rough_rays(const Rays& rays, const Vector3& anchor) {
    return {to_floats(rays.origin - broadcast(anchor)), to_floats(rays.direction), to_floats(rays.start),
            to_floats(rays.end)};
}

/// A box that holds a set of rays at every t: each of its six faces moves at the speed of the outermost ray.
/// One test of the frustum, against all children of a node at once, stands for the whole packet. This is the interval
/// arithmetic of Boulos et al., "Geometric and Arithmetic Culling Methods for Entire Ray Packets" (2006).
struct Frustum {
    /// A face crosses one of a box's planes at t = plane * scale + offset.
    struct Crossing {
        int plane;
        float scale, offset;
    };
    Crossing
        crossings[6];  ///< First those after which the frustum may overlap the box, then those before which it may.
    int entry_count;   ///< 3, and one more for each axis along which the rays go both ways.
    float start, end;

    float width_at_origin, growth;  ///< It is about `width_at_origin + growth * t` across.
    float divergence;               ///< Its growth per unit of distance.

    /// The children that the frustum overlaps. `entry` is the least t at which any of its rays can enter each.
    RT_INLINE LaneMask overlap(const BvhNode& node, NodeFloats& entry) const {
        const auto time_of = [&](int i) {
            return fma(NodeFloats::load(node.planes[crossings[i].plane]), crossings[i].scale, crossings[i].offset);
        };
        entry = max(max(time_of(0), time_of(1)), max(time_of(2), start));
        if (entry_count == 3) return node.children & (entry <= min(min(time_of(3), time_of(4)), min(time_of(5), end)));
        NodeFloats exit = end;
        for (int i = 3; i < entry_count; ++i) entry = max(entry, time_of(i));
        for (int i = entry_count; i < 6; ++i) exit = min(exit, time_of(i));
        return node.children & (entry <= exit);
    }
};

/// The least and greatest of each coordinate over some rays; or the velocities of a frustum's low and high faces.
struct Spread {
    float low[3], high[3];

    float width() const { return std::max(std::max(high[0] - low[0], high[1] - low[1]), high[2] - low[2]); }
    float magnitude() const {
        const auto along = [&](int axis) { return std::max(std::abs(low[axis]), std::abs(high[axis])); };
        return std::max(std::max(along(0), along(1)), along(2));
    }
};

RT_INLINE Frustum make_frustum(const Spread& origins, const Spread& directions, float start, float end) {
    Frustum frustum;
    const float margin = Bvh::margin * origins.magnitude();
    const float speed = directions.magnitude();
    int entries = 0;
    int exits = 0;
    // `side` is 1 for a face that looks towards larger coordinates, and so is tested against a box's low plane.
    const auto add_face = [&](int plane, float position, float velocity, float side) {
        const float scale = 1 / (std::abs(velocity) > least_slope * speed ? velocity : side * least_slope * speed);
        const bool is_entry = scale * side > 0;
        frustum.crossings[is_entry ? entries : 5 - exits] = {plane, scale, -(position + side * margin) * scale};
        entries += is_entry;
        exits += !is_entry;
    };
    for (int axis = 0; axis < 3; ++axis) {
        add_face(axis, origins.high[axis], directions.high[axis], 1);
        // One face of each axis must give an entry, so of two that move towards each other, one stands still.
        const bool closes_in = directions.high[axis] < 0 && directions.low[axis] > 0;
        add_face(3 + axis, origins.low[axis], closes_in ? 0 : directions.low[axis], -1);
    }
    frustum.entry_count = entries;
    frustum.start = start;
    frustum.end = end;
    frustum.width_at_origin = origins.width();
    frustum.growth = directions.width();
    frustum.divergence = std::max(frustum.growth, 0.0F) / speed;
    return frustum;
}

/// Finds the least and greatest of the values that it is shown.
class Extremes {
public:
    RT_INLINE void add(const Floats& values) {
        low_ = min(low_, values);
        high_ = max(high_, values);
    }
    RT_INLINE void add(const Floats& values, LaneMask lanes) {
        low_ = select(lanes, min(low_, values), low_);
        high_ = select(lanes, max(high_, values), high_);
    }
    RT_INLINE float low() const { return lowest_of(low_); }
    RT_INLINE float high() const { return highest_of(high_); }

private:
    Floats low_ = std::numeric_limits<float>::infinity();
    Floats high_ = -std::numeric_limits<float>::infinity();
};

/// Fills in `rough` for the `active` rays, and returns the frustum around them. Rays that `converge` end at one point.
RT_OUT_OF_LINE Frustum enclose(const Packet& packet, RayMask active, bool converge, const Vector3& anchor,
                               PerPart<RoughRays>& rough) {
    Extremes origin[3];
    Extremes direction[3];
    Extremes start;
    Extremes end;
    for (const auto [part, lanes] : parts_of(active)) {
        const RoughRays floats = rough_rays(packet[part], anchor);
        rough[part] = floats;
        const auto add_all = [&](auto... only) {
            origin[0].add(floats.origin.x, only...);
            origin[1].add(floats.origin.y, only...);
            origin[2].add(floats.origin.z, only...);
            direction[0].add(floats.direction.x, only...);
            direction[1].add(floats.direction.y, only...);
            direction[2].add(floats.direction.z, only...);
            start.add(floats.start, only...);
            end.add(floats.end, only...);
        };
        if (lanes == all_lanes) {
            add_all();
        } else {
            add_all(lanes);
        }
    }
    const auto spread_of = [](const Extremes* axes) {
        return Spread{{axes[0].low(), axes[1].low(), axes[2].low()}, {axes[0].high(), axes[1].high(), axes[2].high()}};
    };
    Spread velocities = spread_of(direction);
    // Of converging rays, the one with the highest origin has the lowest direction, and stays the highest to its end.
    if (converge) std::swap(velocities.low, velocities.high);
    return make_frustum(spread_of(origin), velocities, start.low(), end.high());
}

/// Rays made ready for the slab test: each crosses a plane at t = plane * scale + offset.
struct SlabRays {
    FloatVec scale, low_offset, high_offset;

    SlabRays() = default;
    RT_INLINE explicit SlabRays(const RoughRays& rays) {
        const Floats least = largest_magnitude(rays.direction) * least_slope;
        const auto inverse = [&](const Floats& velocity) { return 1 / select(abs(velocity) > least, velocity, least); };
        const Floats margin = largest_magnitude(rays.origin) * Bvh::margin;
        scale = {inverse(rays.direction.x), inverse(rays.direction.y), inverse(rays.direction.z)};
        low_offset = -(rays.origin + gray(margin)) * scale;
        high_offset = (gray(margin) - rays.origin) * scale;
    }

    RT_INLINE LaneMask overlap(const RoughRays& rays, const BvhNode& node, int child) const {
        const auto& planes = node.planes;
        const FloatVec low{fma(scale.x, planes[0][child], low_offset.x), fma(scale.y, planes[1][child], low_offset.y),
                           fma(scale.z, planes[2][child], low_offset.z)};
        const FloatVec high{fma(scale.x, planes[3][child], high_offset.x),
                            fma(scale.y, planes[4][child], high_offset.y),
                            fma(scale.z, planes[5][child], high_offset.z)};
        const Floats entry = max(max(min(low.x, high.x), min(low.y, high.y)), max(min(low.z, high.z), rays.start));
        const Floats exit = min(min(max(low.x, high.x), max(low.y, high.y)), min(max(low.z, high.z), rays.end));
        return entry <= exit;
    }

    /// The frustum of just one of the rays, which has no width.
    RT_INLINE Frustum frustum_of(const RoughRays& rays, int lane) const {
        Frustum frustum;
        frustum.entry_count = 3;
        frustum.start = rays.start[lane];
        frustum.end = rays.end[lane];
        frustum.width_at_origin = frustum.growth = frustum.divergence = 0;
        const auto add_axis = [&](int axis) {
            const float slope = scale[axis][lane];
            const int backward = slope < 0 ? 3 : 0;
            frustum.crossings[axis + backward] = {axis, slope, low_offset[axis][lane]};
            frustum.crossings[axis + 3 - backward] = {3 + axis, slope, high_offset[axis][lane]};
        };
        add_axis(0);
        add_axis(1);
        add_axis(2);
        return frustum;
    }
};

}  // namespace rt::RT_ISA
