#include "src/render/accel/bvh_split.h"

#include <algorithm>

namespace rt {
namespace {

constexpr int most_bins = 16;

/// A large run is judged by an even sample of about this many items, which finds nearly the same split.
constexpr std::size_t sample_size = 256;

/// Twice the centre.
float position_of(const BoxedItem& item, int axis) { return item.box.low[axis] + item.box.high[axis]; }

/// Equal slices of one axis.
struct Bins {
    int axis = 0, count = 0;
    float start = 0, scale = 0;

    float coordinate_of(const BoxedItem& item) const { return (position_of(item, axis) - start) * scale; }
};

struct Cut {
    Bins bins;
    int bins_below = 0;
    float cost = std::numeric_limits<float>::infinity();
};

/// Replaces `best` if a cut between these bins costs less.
void try_cuts(std::span<const BoxedItem> items, std::size_t stride, const Bins& bins, Cut& best) {
    std::array<FloatBox, most_bins> boxes;
    std::array<float, most_bins> counts{};
    for (std::size_t i = 0; i < items.size(); i += stride) {
        const int bin = std::min(static_cast<int>(bins.coordinate_of(items[i])), bins.count - 1);
        boxes[bin].extend(items[i].box);
        ++counts[bin];
    }

    std::array<float, most_bins> cost_from{};
    FloatBox box;
    float count = 0;
    for (int bin = bins.count - 1; bin > 0; --bin) {
        box.extend(boxes[bin]);
        count += counts[bin];
        cost_from[bin] = box.half_area() * count;
    }
    box = {};
    count = 0;
    for (int bin = 1; bin < bins.count; ++bin) {
        box.extend(boxes[bin - 1]);
        count += counts[bin - 1];
        const float cost = box.half_area() * count + cost_from[bin];
        if (cost < best.cost) best = {bins, bin, cost};
    }
}

Cut find_cut(std::span<const BoxedItem> items, std::size_t stride) {
    FloatBox positions;
    for (std::size_t i = 0; i < items.size(); i += stride) {
        FloatBox point;
        for (int axis = 0; axis < 4; ++axis) point.low[axis] = point.high[axis] = position_of(items[i], axis);
        positions.extend(point);
    }
    const int bin_count = static_cast<int>(std::clamp<std::size_t>(items.size() / 2, 4, most_bins));
    std::array<float, 3> extents;
    for (int axis = 0; axis < 3; ++axis) extents[axis] = positions.high[axis] - positions.low[axis];
    // Small runs are the most numerous and matter least, so they only try their longest axis.
    const float least_extent = items.size() <= 64 ? std::max({extents[0], extents[1], extents[2]}) : 0;
    Cut best;
    for (int axis = 0; axis < 3; ++axis) {
        if (extents[axis] < std::max(least_extent, 1e-30F)) continue;
        try_cuts(items, stride, {axis, bin_count, positions.low[axis], static_cast<float>(bin_count) / extents[axis]},
                 best);
    }
    return best;
}

std::pair<ItemRun, ItemRun> split_at(const ItemRun& run, std::size_t count) {
    return {make_run(run.items.first(count)), make_run(run.items.subspan(count))};
}

}  // namespace

ItemRun make_run(std::span<BoxedItem> items) {
    // GCC keeps these in registers, but would take a `FloatBox` through memory for each item.
    std::array<float, 4> low = FloatBox().low, high = FloatBox().high;
    for (const BoxedItem& item : items) {
        for (int i = 0; i < 4; ++i) low[i] = std::min(low[i], item.box.low[i]);
        for (int i = 0; i < 4; ++i) high[i] = std::max(high[i], item.box.high[i]);
    }
    return {items, {low, high}};
}

std::pair<ItemRun, ItemRun> split_by_area(const ItemRun& run) {
    if (run.items.size() == 2) return split_in_half(run);
    const Cut cut = find_cut(run.items, (run.items.size() / sample_size) | 1);
    if (cut.bins_below == 0) return split_in_half(run);
    // Every item is swapped, because a branch on its side could not be predicted.
    std::size_t below = 0;
    for (BoxedItem& item : run.items) {
        const bool is_below = cut.bins.coordinate_of(item) < static_cast<float>(cut.bins_below);
        std::swap(item, run.items[below]);
        below += is_below ? 1 : 0;
    }
    return split_at(run, below);
}

std::pair<ItemRun, ItemRun> split_in_half(const ItemRun& run) { return split_at(run, run.items.size() / 2); }

}  // namespace rt
