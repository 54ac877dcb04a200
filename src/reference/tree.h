// Chapter 4: a bounding volume hierarchy. A ray that misses a box misses all that is in it, so it tests few shapes.
#pragma once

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
        if (!nodes_.empty()) search(nodes_.back(), ray, visit);
    }

    /// The box around all the items that have an end. There must be one.
    const Bounds& bounds() const { return nodes_.back().bounds; }

private:
    /// A leaf has items, and any other node has two children.
    struct Node {
        Bounds bounds;
        std::size_t first_item = 0, item_count = 0;  ///< Into `items_`.
        std::size_t left = 0, right = 0;             ///< Into `nodes_`.
    };

    template <class Visit>
    void search(const Node& node, const Ray& ray, const Visit& visit) const {
        if (!passes_through(ray, node.bounds)) return;
        for (std::size_t i = 0; i < node.item_count; ++i) visit(items_[node.first_item + i]);
        if (node.item_count > 0) return;
        search(nodes_[node.left], ray, visit);
        search(nodes_[node.right], ray, visit);
    }

    static bool passes_through(const Ray& ray, const Bounds& bounds);
    std::size_t add_node(const std::vector<Bounds>& bounds, std::size_t first_item, std::size_t item_count);

    std::vector<Node> nodes_;  ///< The root is the last.
    std::vector<std::uint32_t> items_, endless_;
};

}  // namespace rt::reference
