#include "src/reference/tree.h"

namespace rt::reference {

Tree::Tree(const std::vector<Bounds>& bounds) {
    std::vector<std::uint32_t> items;
    for (std::uint32_t item = 0; item < bounds.size(); ++item) {
        (bounds[item].sizes().allFinite() ? items : endless_).push_back(item);
    }
    if (!items.empty()) add_node(bounds, items);
}

/// Splits `items` into two equal halves, along the axis on which their centres are most spread out. Returns the new
/// node's place in `nodes_`.
std::size_t Tree::add_node(const std::vector<Bounds>& bounds, std::span<std::uint32_t> items) {
    Node node;
    if (items.size() == 1) {
        // A box with no thickness, as around a floor, could lose its rays to rounding.
        const Bounds& own = bounds[items.front()];
        const Vector3 margin = Vector3::Constant(1e-9 * (own.diagonal().norm() + own.center().norm()));
        node = {Bounds(own.min() - margin, own.max() + margin), items.front()};
    } else {
        Bounds centers;
        for (const std::uint32_t item : items) centers.extend(bounds[item].center());
        centers.sizes().maxCoeff(&node.axis);
        const std::size_t half = items.size() / 2;
        std::nth_element(items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
                         [&](std::uint32_t a, std::uint32_t b) {
                             return bounds[a].center()[node.axis] < bounds[b].center()[node.axis];
                         });
        node.low = add_node(bounds, items.first(half));
        node.high = add_node(bounds, items.subspan(half));
        node.bounds = nodes_[node.low].bounds.merged(nodes_[node.high].bounds);
    }
    nodes_.push_back(node);
    return nodes_.size() - 1;
}

}  // namespace rt::reference
