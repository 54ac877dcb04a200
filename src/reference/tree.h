// Chapter 4: a bounding volume hierarchy. A ray that misses a box misses all that is in it, so it tests few shapes.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "src/reference/ray.h"

namespace rt::reference {

using Bounds = Eigen::AlignedBox3d;

/// A binary tree of boxes over numbered items, which may be the shapes of a scene or the triangles of a mesh.
class Tree {
public:
    /// Item i lies within `bounds[i]`. An item without end, such as a plane, has bounds that are not finite.
    explicit Tree(const std::vector<Bounds>& bounds = {});

    /// Calls `visit(item)` for every item that `ray` may meet. `visit` may shorten the ray, which prunes the search.
    template <class Visit>
    void search(const Ray& ray, const Visit& visit) const {
        for (const std::uint32_t item : endless_) visit(item);
        const Vector3 t_per_unit = ray.direction.cwiseInverse();
        if (!nodes_.empty() && passes_through(bounds(), ray, t_per_unit)) search(nodes_.back(), ray, t_per_unit, visit);
    }

    /// The box around all the items that have an end. There must be one.
    const Bounds& bounds() const { return nodes_.back().bounds; }

private:
    /// A leaf has one item, and any other node has two children.
    struct Node {
        Bounds bounds;
        std::optional<std::uint32_t> item{};
        std::size_t low = 0, high = 0;  ///< The children's places in `nodes_`, in their order along `axis`.
        Eigen::Index axis = 0;
    };

    /// The child that the ray comes to first is searched first, since a hit there may spare the other.
    template <class Visit>
    void search(const Node& node, const Ray& ray, const Vector3& t_per_unit, const Visit& visit) const {
        if (node.item) return visit(*node.item);
        const bool runs_down = ray.direction[node.axis] < 0;
        for (const std::size_t child : {runs_down ? node.high : node.low, runs_down ? node.low : node.high}) {
            if (passes_through(nodes_[child].bounds, ray, t_per_unit)) search(nodes_[child], ray, t_per_unit, visit);
        }
    }

    /// The slab test: a ray is in a box while it is between all three pairs of its planes.
    static bool passes_through(const Bounds& bounds, const Ray& ray, const Vector3& t_per_unit) {
        double enters = ray.t_min, leaves = ray.t_max;
        for (int axis = 0; axis < 3; ++axis) {
            const double at_min = (bounds.min()[axis] - ray.origin[axis]) * t_per_unit[axis];
            const double at_max = (bounds.max()[axis] - ray.origin[axis]) * t_per_unit[axis];
            enters = std::max(enters, std::min(at_min, at_max));
            leaves = std::min(leaves, std::max(at_min, at_max));
        }
        return enters <= leaves;
    }

    std::size_t add_node(const std::vector<Bounds>& bounds, std::span<std::uint32_t> items);

    std::vector<Node> nodes_;  ///< The root is the last.
    std::vector<std::uint32_t> endless_;
};

}  // namespace rt::reference
