// Walking a large tree with rays that have nothing in common.
//
// Each goes where its neighbours have not been, so each step would wait for memory. They therefore take turns, and ask
// ahead for what their next step needs.
#pragma once

#include <utility>

#include "src/render/accel/traversal.h"

namespace rt::RT_ISA {

/// One ray's walk, a step at a time. No processor can guess where it turns, so its steps have no branches.
template <Goal goal>
class LoneRay {
public:
    struct Step {
        std::uint32_t first, count;  ///< As in `BvhNode`.
    };

    RT_INLINE void start(int index, const Frustum& frustum) {
        ray = index;
        frustum_ = frustum;
        next = {0, 0};
        size_ = 0;
    }

    /// Notes the children of `node` that the ray overlaps.
    RT_INLINE void open(const BvhNode& node) {
        Level& level = levels_[size_];
        level.node = &node;
        level.children = frustum_.overlap(node, level.entries);
        size_ += level.children != 0;
    }

    /// Forgets what lies beyond a hit at `t`.
    RT_INLINE void hit(float t) {
        frustum_.end = t;
        const int count = goal == Goal::nearest_hit ? size_ : 0;
        size_ = 0;
        for (int i = 0; i < count; ++i) {
            const LaneMask children = levels_[i].children & (levels_[i].entries <= t);
            levels_[size_] = {levels_[i].entries, levels_[i].node, children};
            size_ += children != 0;
        }
    }

    RT_INLINE bool has_ended() const { return size_ == 0; }

    /// Makes a child of the deepest open node the `next` step: for the nearest hit, the nearest one.
    RT_INLINE void choose_next() {
        Level& level = levels_[size_ - 1];
        LaneMask best = level.children;
        if constexpr (goal == Goal::nearest_hit) {
            const NodeFloats entries = select(best, level.entries, std::numeric_limits<float>::infinity());
            best &= ~(entries > lowest_of(entries));
        }
        const int child = std::countr_zero(best);
        next = {level.node->first[child], level.node->count[child]};
        level.children &= ~(1U << child);
        size_ -= level.children == 0;
    }

    int ray;  ///< Its place in the packet.
    Step next;

private:
    /// A node with children that are still to be visited.
    struct Level {
        NodeFloats entries;
        const BvhNode* node;
        LaneMask children;
    };

    Frustum frustum_;
    int size_;
    Level levels_[Bvh::deepest + 1];  ///< A stack.
};

/// Whether the tree is too large for the nearest caches, and the rays fan out widely.
RT_INLINE bool is_scattered(const Bvh& bvh, const Packet& packet, RayMask active) {
    constexpr std::size_t fewest_nodes = 512;
    if (bvh.nodes.size() < fewest_nodes) return false;
    const auto direction_of = [&](int part) { return normalized(to_floats(packet[part].direction)); };
    const int ray = std::countr_zero(active), lane = ray % lane_count;
    const FloatVec nearby = direction_of(ray / lane_count), first{nearby.x[lane], nearby.y[lane], nearby.z[lane]};
    for (const auto [part, lanes] : parts_of(active)) {
        if ((lanes & (dot(direction_of(part), first) < 0.95F)) != 0) return true;
    }
    return false;
}

/// As `traverse`. A leaf's memory is asked for in two steps: `fetch_items(first)`, and then, once those can be read,
/// `fetch_contents(first, count)`.
template <Goal goal, class TestLeaf, class FetchItems, class FetchContents>
RT_OUT_OF_LINE RayMask traverse_in_turns(const Bvh& bvh, const Packet& packet, RayMask waiting, TestLeaf test_leaf,
                                         FetchItems fetch_items, FetchContents fetch_contents) {
    PerPart<RoughRays> rough;
    PerPart<SlabRays> slabs;
    for (const auto [part, lanes] : parts_of(waiting)) {
        rough[part] = rough_rays(packet[part], bvh.anchor);
        slabs[part] = SlabRays(rough[part]);
    }

    constexpr int at_once = 16;
    LoneRay<goal> walks[at_once];
    unsigned idle = (1U << at_once) - 1, at_node = 0, at_leaf = 0, fetched = 0;  // A bit for each of `walks`.
    RayMask hit = 0;
    while ((waiting | at_node | at_leaf | fetched) != 0) {
        for (; idle != 0 && waiting != 0; idle &= idle - 1, waiting &= waiting - 1) {
            const int ray = std::countr_zero(waiting), part = ray / lane_count, place = std::countr_zero(idle);
            walks[place].start(ray, slabs[part].frustum_of(rough[part], ray % lane_count));
            at_node |= 1U << place;
        }
        const unsigned ready = std::exchange(fetched, std::exchange(at_leaf, 0));
        unsigned ended = 0;
        for (const int place : set_bits(at_node)) {
            walks[place].open(bvh.nodes[walks[place].next.first]);
            ended |= unsigned{walks[place].has_ended()} << place;
        }
        for (const int place : set_bits(fetched)) fetch_contents(walks[place].next.first, walks[place].next.count);
        for (const int place : set_bits(ready)) {
            LoneRay<goal>& walk = walks[place];
            const RayMask found = test_leaf(walk.next.first, walk.next.count, RayMask{1} << walk.ray);
            if (found != 0) walk.hit(static_cast<float>(packet[walk.ray / lane_count].end[walk.ray % lane_count]));
            hit |= found;
            ended |= unsigned{walk.has_ended()} << place;
        }

        const unsigned going = (at_node | ready) & ~ended;
        idle |= ended;
        for (const int place : set_bits(going)) {
            walks[place].choose_next();
            at_leaf |= unsigned{walks[place].next.count != 0} << place;
        }
        at_node = going & ~at_leaf;
        for (const int place : set_bits(at_node)) prefetch(bvh.nodes[walks[place].next.first]);
        for (const int place : set_bits(at_leaf)) fetch_items(walks[place].next.first);
    }
    return hit;
}

}  // namespace rt::RT_ISA
