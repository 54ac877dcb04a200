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

/// Tests one beam against whole shapes.
class BeamTest {
public:
    RT_INLINE BeamTest(const SceneAccel& accel, const Beam& beam) : accel_(accel), beam_(beam), round_(beam) {}

    RT_INLINE Meeting meet(ShapeId id) const {
        const ShapeInstance& instance = accel_.world.shapes[id];
        if (is_moving(accel_, instance)) return Meeting::some;
        if (instance.kind == ShapeKind::mesh) return meet_mesh(id);
        if (instance.kind != ShapeKind::sphere) return Meeting::some;
        const Ball& ball = accel_.balls[id];
        const double rounding = beam_rounding * (sum_of_magnitudes(beam_.origin) + accel_.reach[id]);
        const Meeting meeting =
            round_.meet(to_scalars(ball.center), ball.inner_radius - rounding, ball.outer_radius + rounding);
        return meeting != Meeting::some || ball.is_round() ? meeting : meet_ellipsoid(id);
    }

private:
    RT_INLINE Beam in_space_of(ShapeId id) const { return to_object(beam_, accel_.world.shapes[id], accel_.reach[id]); }

    RT_OUT_OF_LINE Meeting meet_ellipsoid(ShapeId id) const {
        const Beam beam = in_space_of(id);
        return RoundBeam(beam).meet({0, 0, 0}, 1, 1);
    }

    RT_OUT_OF_LINE Meeting meet_mesh(ShapeId id) const {
        const MeshBvh& bvh = *accel_.mesh_bvhs[accel_.world.shapes[id].definition];
        const bool is_clear = for_each_leaf(bvh, in_space_of(id), [](std::uint32_t, float) { return false; });
        return is_clear ? Meeting::no_ray : Meeting::some;
    }

    const SceneAccel& accel_;
    const Beam& beam_;
    RoundBeam round_;
};

/// Calls `visit(shape, entry)` for each shape whose box the beam overlaps. It stops and returns as `for_each_leaf`
/// does.
template <class Visit>
RT_INLINE bool for_each_box(const SceneAccel& accel, const Beam& beam, Visit visit) {
    for (const ShapeId id : accel.unbounded) {
        if (!visit(id, -std::numeric_limits<float>::max())) return false;
    }
    for (const Bvh& bvh : accel.shape_bvhs) {
        const auto visit_item = [&](std::uint32_t item, float entry) { return visit(bvh.items[item], entry); };
        if (!for_each_leaf(bvh, beam, visit_item)) return false;
    }
    return true;
}

/// Lists the shapes that the beam may meet. Returns false if they are too many.
RT_OUT_OF_LINE bool list_candidates(const SceneAccel& accel, const Beam& beam, Candidates& candidates) {
    const BeamTest test(accel, beam);
    candidates.clear();
    return for_each_box(accel, beam, [&](ShapeId id, float entry) {
        const Meeting meeting = test.meet(id);
        return meeting == Meeting::no_ray || candidates.add({id, entry, meeting == Meeting::every_ray});
    });
}

/// Keeps those of `all` that the beam may meet.
RT_OUT_OF_LINE void sift_candidates(const SceneAccel& accel, const Beam& beam, const Candidates& all,
                                    Candidates& kept) {
    const BeamTest test(accel, beam);
    kept.clear();
    for (const auto& [shape, entry, fills_beam] : all) {
        const Meeting meeting = fills_beam ? Meeting::every_ray : test.meet(shape);
        if (meeting != Meeting::no_ray) kept.append({shape, entry, meeting == Meeting::every_ray});
    }
}

}  // namespace rt::RT_ISA
