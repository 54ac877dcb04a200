#include "src/render/accel/bvh.h"

#include <algorithm>
#include <bit>

#include "framework/platform/large_pages.h"
#include "framework/platform/parallel.h"
#include "src/render/accel/bvh_split.h"

namespace rt {
namespace {

/// Below this depth runs are simply halved, three times to a node, which bounds the depth for any number of items.
constexpr int deepest_area_split = Bvh::deepest - 12;

/// Items are cut only so far that there would be at most this many pieces.
constexpr std::size_t piece_budget = std::size_t{1} << 20;

/// A subtree that another thread can build.
struct Branch {
    ItemRun run;
    std::size_t parent;
    int child, depth;
    std::vector<BvhNode> nodes;
};

struct NodeBuilder {
    const BoxedItem* first_item;
    std::size_t leaf_size;
    std::vector<BvhNode>& nodes;
    std::vector<Branch>* branches = nullptr;  ///< If set, runs of up to `branch_size` are left here to be built later.
    std::size_t branch_size = 0;

    /// Splits the child with the largest area until the node is full. Returns the node's index.
    std::uint32_t build(const ItemRun& run, int depth) const {
        std::array<ItemRun, BvhNode::width> runs{run};
        int count = run.items.empty() ? 0 : 1;
        const bool uses_area = depth < deepest_area_split && (leaf_size > 1 || run.items.size() > BvhNode::width);
        // A child that would fill one node is left whole, since its halves would need two.
        const std::size_t full_node = BvhNode::width * leaf_size;
        const auto is_worth_splitting = [&](const ItemRun& r) {
            const std::size_t size = r.items.size();
            return size > leaf_size && (run.items.size() <= full_node || size > full_node || size <= 2 * leaf_size);
        };
        for (; count < BvhNode::width; ++count) {
            const auto urge = [&](const ItemRun& r) { return is_worth_splitting(r) ? r.box.half_area() : -1; };
            ItemRun& largest = *std::max_element(
                runs.begin(), runs.begin() + std::max(count, 1), [&](const ItemRun& a, const ItemRun& b) {
                    return std::pair(urge(a), a.items.size()) < std::pair(urge(b), b.items.size());
                });
            if (!is_worth_splitting(largest)) break;
            std::tie(largest, runs[count]) = uses_area ? split_by_area(largest) : split_in_half(largest);
        }

        const std::size_t index = nodes.size();
        nodes.emplace_back().children = (1U << count) - 1;
        for (int child = 0; child < count; ++child) add_child(index, child, runs[child], depth + 1);
        return static_cast<std::uint32_t>(index);
    }

    void add_child(std::size_t parent, int child, const ItemRun& run, int depth) const {
        for (int axis = 0; axis < 3; ++axis) {
            nodes[parent].planes[axis][child] = run.box.low[axis];
            nodes[parent].planes[3 + axis][child] = run.box.high[axis];
        }
        if (run.items.size() <= leaf_size) {
            nodes[parent].first[child] = static_cast<std::uint32_t>(run.items.data() - first_item);
            nodes[parent].count[child] = static_cast<std::uint8_t>(run.items.size());
        } else if (branches && run.items.size() <= branch_size) {
            branches->push_back({run, parent, child, depth, {}});
        } else {
            const std::uint32_t node = build(run, depth);
            nodes[parent].first[child] = node;
        }
    }
};

/// The median centre of a few evenly spaced items.
Vector3 choose_anchor(std::size_t count, const std::function<Box(std::size_t)>& box_of) {
    std::vector<Vector3> centers;
    for (std::size_t item = 0; item < count; item += count / 64 + 1) {
        if (const Box box = box_of(item); !box.isEmpty()) centers.emplace_back(box.center());
    }
    Vector3 anchor = Vector3::Zero();
    for (int axis = 0; axis < 3 && !centers.empty(); ++axis) {
        const auto middle = centers.begin() + static_cast<std::ptrdiff_t>(centers.size() / 2);
        std::nth_element(centers.begin(), middle, centers.end(), [&](auto& a, auto& b) { return a[axis] < b[axis]; });
        anchor[axis] = (*middle)[axis];
    }
    return anchor;
}

FloatBox to_float_box(const Box& box, const Vector3& anchor) {
    constexpr double farthest = 1e30;
    const Vector3 low = box.min() - anchor;
    const Vector3 high = box.max() - anchor;
    // The second term covers the rounding of the shapes' own tests, which use coordinates in full.
    const double margin =
        Bvh::margin * low.cwiseAbs().cwiseMax(high.cwiseAbs()).maxCoeff() + 0x1p-44 * anchor.cwiseAbs().maxCoeff();
    FloatBox widened{{}, {}};
    for (int axis = 0; axis < 3; ++axis) {
        widened.low[axis] = static_cast<float>(std::clamp(low[axis] - margin, -farthest, farthest));
        widened.high[axis] = static_cast<float>(std::clamp(high[axis] + margin, -farthest, farthest));
    }
    return widened;
}

void graft(std::vector<Branch>& branches, std::vector<BvhNode>& nodes) {
    std::size_t total = nodes.size();
    for (const Branch& branch : branches) total += branch.nodes.size();
    reserve_large(nodes, total);
    for (Branch& branch : branches) {
        const auto offset = static_cast<std::uint32_t>(nodes.size());
        nodes[branch.parent].first[branch.child] = offset;
        for (BvhNode& node : branch.nodes) {
            for (int child = 0; child < BvhNode::width; ++child)
                node.first[child] += node.count[child] == 0 ? offset : 0;
            nodes.push_back(node);
        }
        branch.nodes = std::vector<BvhNode>();
    }
}

void lower_to_nearest_leaf(const Bvh& bvh, const BvhNode& node, const Vector3f& point, float& nearest) {
    std::array<std::pair<float, int>, BvhNode::width> children;
    const int count = std::popcount(node.children);
    for (int child = 0; child < count; ++child) {
        const auto corner = [&](int i) {
            return Vector3f(node.planes[i][child], node.planes[i + 1][child], node.planes[i + 2][child]);
        };
        children[child] = {Eigen::AlignedBox3f(corner(0), corner(3)).exteriorDistance(point), child};
    }
    std::stable_sort(children.begin(), children.begin() + count);
    for (const auto& [distance, child] : std::span(children).first(count)) {
        if (distance >= nearest) return;
        if (node.count[child] > 0) {
            nearest = distance;
        } else {
            lower_to_nearest_leaf(bvh, bvh.nodes[node.first[child]], point, nearest);
        }
    }
}

}  // namespace

Bvh build_bvh(std::size_t count, const std::function<Box(std::size_t)>& box_of, const SpindleOf& spindle_of,
              int leaf_size, int threads) {
    const int most_pieces = static_cast<int>(std::min<std::size_t>(piece_budget / (count + 1), 16));
    Bvh bvh;
    bvh.anchor = choose_anchor(count, box_of);
    std::vector<BoxedItem> items;
    reserve_large(items, count);
    for (std::size_t item = 0; item < count; ++item) {
        const Box box = box_of(item);
        if (box.isEmpty()) continue;
        bvh.bounds.extend(box);
        const std::optional<Spindle> spindle = most_pieces > 1 ? spindle_of(item) : std::nullopt;
        const int pieces = spindle ? spindle->best_piece_count(box, most_pieces) : 1;
        for (int piece = 0; piece < pieces; ++piece) {
            const Box part = pieces == 1 ? box : spindle->piece(piece, pieces).intersection(box);
            if (!part.isEmpty()) items.emplace_back(to_float_box(part, bvh.anchor), static_cast<std::uint32_t>(item));
        }
    }

    constexpr std::size_t least_for_threads = 2048;
    const auto leaf_items = static_cast<std::size_t>(leaf_size);
    std::vector<Branch> branches;
    const NodeBuilder trunk{items.data(), leaf_items, bvh.nodes,
                            items.size() >= least_for_threads ? &branches : nullptr,
                            items.size() / (2 * static_cast<std::size_t>(threads))};
    trunk.build(make_run(items), 0);
    share_jobs(branches.size(), threads, [&](const NextJob& next_job) {
        while (const auto job = next_job()) {
            Branch& branch = branches[*job];
            reserve_large(branch.nodes, branch.run.items.size() / (3 * leaf_items));  // Few trees need more.
            NodeBuilder{items.data(), leaf_items, branch.nodes}.build(branch.run, branch.depth);
        }
    });
    graft(branches, bvh.nodes);

    reserve_large(bvh.items, items.size());
    for (const BoxedItem& item : items) bvh.items.push_back(item.item());
    return bvh;
}

double distance_to_nearest_leaf(const Bvh& bvh, const Vector3& point) {
    float nearest = std::numeric_limits<float>::max();
    lower_to_nearest_leaf(bvh, bvh.nodes.front(), (point - bvh.anchor).cast<float>(), nearest);
    return nearest;
}

}  // namespace rt
