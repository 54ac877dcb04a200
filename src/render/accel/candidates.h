// The short list of shapes that a beam may meet. A packet that has one needs no tree.
#pragma once

#include "src/render/accel/beam.h"
#include "src/render/shapes/instance.h"

namespace rt::RT_ISA {

/// Shapes, the nearest first.
class Candidates {
public:
    struct Candidate {
        ShapeId shape;
        float entry;      ///< The least t at which a ray can meet it.
        bool fills_beam;  ///< Every ray crosses it, so a narrower beam need not ask again.
    };

    RT_INLINE const Candidate* begin() const { return list_; }
    RT_INLINE const Candidate* end() const { return list_ + size_; }
    RT_INLINE int size() const { return size_; }
    RT_INLINE void clear() { size_ = 0; }

    /// For a shape that is known to come last, and to fit.
    RT_INLINE void append(const Candidate& last) { list_[size_++] = last; }

    /// Returns false if there is no room. A shape that is added again is still listed once.
    RT_INLINE bool add(Candidate added) {
        int place = 0;
        while (place < size_ && list_[place].shape != added.shape) ++place;
        if (place == capacity) return false;
        if (place == size_) {
            ++size_;
        } else {
            added.entry = std::min(added.entry, list_[place].entry);
        }
        for (; place > 0 && list_[place - 1].entry > added.entry; --place) list_[place] = list_[place - 1];
        list_[place] = added;
        return true;
    }

private:
    /// Beyond this many, a tree that sends each ray only to its own shapes is quicker.
    static constexpr int capacity = 16;

    Candidate list_[capacity];
    int size_ = 0;
};

/// Calls `visit(first item, entry)` for each leaf that the beam overlaps, while that returns true. Returns whether it
/// has visited them all: it also gives up on a beam that meets too many nodes.
template <class Visit>
RT_INLINE bool for_each_leaf(const Bvh& bvh, const Beam& beam, Visit visit) {
    constexpr int most_nodes = 32;
    const Frustum frustum = frustum_of(beam, bvh.anchor);
    std::uint32_t stack[most_nodes * BvhNode::width];
    stack[0] = 0;
    for (int visited = 0, size = 1; size > 0; ++visited) {
        if (visited == most_nodes) return false;
        const BvhNode& node = bvh.nodes[stack[--size]];
        NodeFloats entries;
        for (const int child : set_bits(frustum.overlap(node, entries))) {
            if (node.count[child] == 0) {
                stack[size++] = node.first[child];
            } else if (!visit(node.first[child], entries[child])) {
                return false;
            }
        }
    }
    return true;
}

RT_OUT_OF_LINE Meeting meet_mesh(const MeshBvh& bvh, const Beam& beam) {
    const bool is_clear = for_each_leaf(bvh, beam, [](std::uint32_t, float) { return false; });
    return is_clear ? Meeting::no_ray : Meeting::some;
}

RT_OUT_OF_LINE Meeting meet_shape(const SceneAccel& accel, ShapeId id, const Beam& beam) {
    const ShapeInstance& instance = accel.world.shapes[id];
    if (is_moving(accel, instance)) return Meeting::some;
    if (instance.kind == ShapeKind::sphere) return meet_unit_sphere(to_object(beam, instance, accel.reach[id]));
    if (instance.kind != ShapeKind::mesh) return Meeting::some;
    return meet_mesh(*accel.mesh_bvhs[instance.definition], to_object(beam, instance, accel.reach[id]));
}

/// Lists the shapes whose boxes the beam overlaps. Returns false if they are too many.
RT_OUT_OF_LINE bool list_boxes(const SceneAccel& accel, const Beam& beam, Candidates& candidates) {
    candidates.clear();
    for (const ShapeId id : accel.unbounded) {
        if (!candidates.add({id, -std::numeric_limits<float>::max(), false})) return false;
    }
    for (const Bvh& bvh : accel.shape_bvhs) {
        const auto add = [&](std::uint32_t item, float entry) {
            return candidates.add({bvh.items[item], entry, false});
        };
        if (!for_each_leaf(bvh, beam, add)) return false;
    }
    return true;
}

/// Keeps those of `all` that the beam may meet.
RT_OUT_OF_LINE void sift_candidates(const SceneAccel& accel, const Beam& beam, const Candidates& all,
                                    Candidates& kept) {
    kept.clear();
    for (const auto& [shape, entry, fills_beam] : all) {
        const Meeting meeting = fills_beam ? Meeting::every_ray : meet_shape(accel, shape, beam);
        if (meeting != Meeting::no_ray) kept.append({shape, entry, meeting == Meeting::every_ray});
    }
}

/// Lists the shapes that the beam may meet. Returns false if they are too many.
RT_INLINE bool list_candidates(const SceneAccel& accel, const Beam& beam, Candidates& candidates) {
    Candidates in_boxes;
    if (!list_boxes(accel, beam, in_boxes)) return false;
    sift_candidates(accel, beam, in_boxes, candidates);
    return true;
}

}  // namespace rt::RT_ISA
