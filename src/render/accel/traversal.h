// Walking a tree with a packet.
#pragma once

#include <algorithm>

#include "src/render/accel/beam.h"

namespace rt::RT_ISA {

enum class Goal {
    nearest_hit,  ///< A hit shortens its ray, and near children are visited first.
    any_hit,      ///< A hit ends its ray.
};

/// Offers each leaf to the rays that may reach it, as `test_leaf(first_item, count, rays)`, which returns the rays
/// that hit something in it. For the nearest hit, it must also have moved their `end` there.
///
/// The walk adapts to how well the rays keep together, which changes its speed but not its result:
/// the frustum alone decides while boxes are much wider than it; smaller boxes are also tested ray by ray; and when few
/// rays of a wide frustum are left, each goes on alone.
template <Goal goal, class TestLeaf>
class Traversal {
public:
    /// Boxes that are up to `slab_size` times as wide as the frustum are tested ray by ray.
    RT_INLINE Traversal(const Bvh& bvh, const Packet& packet, const Coherence& known, RayMask active, float slab_size,
                        TestLeaf test_leaf)
        : nodes_(bvh.nodes.data()),
          anchor_(bvh.anchor),
          packet_(packet),
          test_leaf_(test_leaf),
          active_(active),
          frustum_(known.beam ? frustum_of(*known.beam, bvh.anchor)
                              : enclose(packet, active, known.apex.kind == Apex::Kind::target, bvh.anchor, rough_)),
          slab_size_(slab_size),
          has_rough_(!known.beam) {}

    /// Returns the rays that hit something.
    RT_INLINE RayMask run() {
        visit_together(nodes_[0], active_);
        return hit_;
    }

private:
    /// Calls `visit(child, entry)` for each of `children`, for as long as that returns true.
    template <class Visit>
    RT_INLINE static void for_each_child(LaneMask children, const NodeFloats& entries, Visit visit) {
        while (children != 0) {
            int next = std::countr_zero(children);
            if constexpr (goal == Goal::nearest_hit) {
                for (const int other : set_bits(children & (children - 1))) {
                    next = entries[other] < entries[next] ? other : next;
                }
            }
            children &= ~(1U << next);
            if (!visit(next, entries[next])) return;
        }
    }

    RT_OUT_OF_LINE void visit_together(const BvhNode& node, RayMask rays) {
        NodeFloats entries;
        const LaneMask children = frustum_.overlap(node, entries);
        for_each_child(children, entries, [&](int child, float entry) {
            if constexpr (goal == Goal::nearest_hit) {
                if (shortened_ != 0) shorten_frustum();
                if (entry > frustum_.end) return false;
            }
            visit_child(node, child, entry, rays);
            if constexpr (goal == Goal::any_hit) rays &= ~hit_;
            return rays != 0;
        });
    }

    RT_INLINE void visit_child(const BvhNode& node, int child, float entry, RayMask rays) {
        const auto side = [&](int axis) { return node.planes[3 + axis][child] - node.planes[axis][child]; };
        const float size = std::max(std::max(side(0), side(1)), side(2));
        const float frustum_width = frustum_.width_at_origin + frustum_.growth * entry + frustum_.divergence * size;
        // Shadow rays are dear to test against a triangle, and most of them pass beside a sliver, however long it is.
        const float middle = std::max(std::min(side(0), side(1)), std::min(std::max(side(0), side(1)), side(2)));
        if (frustum_width * slab_size_ > (goal == Goal::any_hit && size > 10 * middle ? middle : size)) {
            rays = rays_overlapping(node, child, rays);
            if (rays == 0) return;
        }
        if (node.count[child] > 0) {
            record(test_leaf_(node.first[child], node.count[child], rays));
        } else if (frustum_width > size && std::popcount(rays) <= 8) {
            for (const int ray : set_bits(rays)) {
                Frustum frustum = slabs_[ray / lane_count].frustum_of(rough_[ray / lane_count], ray % lane_count);
                visit_alone(nodes_[node.first[child]], frustum, ray);
            }
        } else {
            visit_together(nodes_[node.first[child]], rays);
        }
    }

    /// Returns false once the ray has ended.
    RT_OUT_OF_LINE bool visit_alone(const BvhNode& node, Frustum& frustum, int ray) {
        NodeFloats entries;
        const LaneMask children = frustum.overlap(node, entries);
        // A lone ray goes where its neighbours have not been, and would wait for each node in turn.
        for (const int child : set_bits(children)) {
            if (node.count[child] == 0) prefetch(nodes_[node.first[child]]);
        }
        bool goes_on = true;
        for_each_child(children, entries, [&](int child, float entry) {
            if (goal == Goal::nearest_hit && entry > frustum.end) return false;
            if (node.count[child] == 0) {
                goes_on = visit_alone(nodes_[node.first[child]], frustum, ray);
            } else if (record(test_leaf_(node.first[child], node.count[child], RayMask{1} << ray))) {
                frustum.end = static_cast<float>(packet_[ray / lane_count].end[ray % lane_count]);
                goes_on = goal == Goal::nearest_hit;
            }
            return goes_on;
        });
        return goes_on;
    }

    RT_INLINE RayMask rays_overlapping(const BvhNode& node, int child, RayMask rays) {
        if (!has_slabs_) make_slabs();
        RayMask overlapping = 0;
        for (const auto [part, lanes] : parts_of(rays)) {
            overlapping |= rays_of(slabs_[part].overlap(rough_[part], node, child), part);
        }
        return rays & overlapping;
    }

    RT_OUT_OF_LINE void make_slabs() {
        for (const auto [part, lanes] : parts_of(active_)) {
            if (!has_rough_) rough_[part] = rough_rays(packet_[part], anchor_);
            slabs_[part] = SlabRays(rough_[part]);
        }
        has_slabs_ = true;
    }

    RT_INLINE bool record(RayMask hit) {
        hit_ |= hit;
        shortened_ |= hit;
        return hit != 0;
    }

    RT_OUT_OF_LINE void shorten_frustum() {
        for (const auto [part, lanes] : parts_of(shortened_)) rough_[part].end = to_floats(packet_[part].end);
        shortened_ = 0;
        if (hit_ != active_) return;
        Floats farthest = frustum_.start;
        for (const auto [part, lanes] : parts_of(active_))
            farthest = select(lanes, max(farthest, rough_[part].end), farthest);
        frustum_.end = highest_of(farthest);
    }

    PerPart<RoughRays> rough_;  ///< With a beam, only their ends are set before the slabs are.
    PerPart<SlabRays> slabs_;   ///< Made when first needed.
    const BvhNode* nodes_;
    const Vector3& anchor_;
    const Packet& packet_;
    TestLeaf test_leaf_;
    RayMask active_;
    RayMask hit_ = 0;
    RayMask shortened_ = 0;  ///< Rays whose `end` has moved since `rough_` took it.
    Frustum frustum_;
    float slab_size_;
    bool has_rough_;
    bool has_slabs_ = false;
};

template <Goal goal, class TestLeaf>
RT_INLINE RayMask traverse(const Bvh& bvh, const Packet& packet, const Coherence& known, RayMask active,
                           float slab_size, TestLeaf test_leaf) {
    return Traversal<goal, TestLeaf>(bvh, packet, known, active, slab_size, test_leaf).run();
}

}  // namespace rt::RT_ISA
