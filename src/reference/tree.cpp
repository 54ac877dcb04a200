#include "src/reference/tree.h"

#include <algorithm>

namespace rt::reference {

Tree::Tree(const std::vector<Bounds>& bounds) {
    for (std::uint32_t item = 0; item < bounds.size(); ++item) {
        (bounds[item].sizes().allFinite() ? items_ : endless_).push_back(item);
    }
    if (!items_.empty()) add_node(bounds, 0, items_.size());
}

/// Splits the items into two equal halves along the longest side of their box, until only a few are left.
std::size_t Tree::add_node(const std::vector<Bounds>& bounds, std::size_t first_item, std::size_t item_count) {
    constexpr std::size_t most_in_leaf = 2;
    std::uint32_t* const items = &items_[first_item];
    Node node;
    for (std::size_t i = 0; i < item_count; ++i) node.bounds.extend(bounds[items[i]]);

    // A box with no thickness, as around a floor, could lose its rays to rounding.
    const Vector3 margin = Vector3::Constant(1e-9 * (node.bounds.diagonal().norm() + node.bounds.center().norm()));
    node.bounds = {node.bounds.min() - margin, node.bounds.max() + margin};

    if (item_count <= most_in_leaf) {
        node.first_item = first_item;
        node.item_count = item_count;
    } else {
        Eigen::Index axis = 0;
        node.bounds.sizes().maxCoeff(&axis);
        const std::size_t half = item_count / 2;
        std::nth_element(items, items + half, items + item_count, [&](std::uint32_t a, std::uint32_t b) {
            return bounds[a].center()[axis] < bounds[b].center()[axis];
        });
        node.left = add_node(bounds, first_item, half);
        node.right = add_node(bounds, first_item + half, item_count - half);
    }
    nodes_.push_back(node);
    return nodes_.size() - 1;
}

/// The slab test: a ray is in a box while it is between all three pairs of its planes.
bool Tree::passes_through(const Ray& ray, const Bounds& bounds) {
    double enters = ray.t_min, leaves = ray.t_max;
    for (int axis = 0; axis < 3; ++axis) {
        const double at_min = (bounds.min()[axis] - ray.origin[axis]) / ray.direction[axis];
        const double at_max = (bounds.max()[axis] - ray.origin[axis]) / ray.direction[axis];
        enters = std::max(enters, std::min(at_min, at_max));
        leaves = std::min(leaves, std::max(at_min, at_max));
    }
    return enters <= leaves;
}

}  // namespace rt::reference
