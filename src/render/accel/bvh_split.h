// Dividing a run of boxes in two, which is the one step of building a tree.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace rt {

/// A box in floats. The fourth coordinate is unused, and lets the compiler treat a corner as one vector.
struct alignas(16) FloatBox {
    static constexpr float far_away = std::numeric_limits<float>::max();
    std::array<float, 4> low{far_away, far_away, far_away, far_away};
    std::array<float, 4> high{-far_away, -far_away, -far_away, -far_away};

    void extend(const FloatBox& other) {
        const FloatBox mine = *this;
        const FloatBox theirs = other;
        for (int i = 0; i < 4; ++i) low[i] = mine.low[i] < theirs.low[i] ? mine.low[i] : theirs.low[i];
        for (int i = 0; i < 4; ++i) high[i] = mine.high[i] > theirs.high[i] ? mine.high[i] : theirs.high[i];
    }

    float half_area() const {
        const float x = high[0] - low[0];
        const float y = high[1] - low[1];
        const float z = high[2] - low[2];
        return x * y + y * z + z * x;
    }
};

/// An item's number rides in the unused coordinates of its box, which makes a third less to sort.
struct BoxedItem {
    FloatBox box;

    BoxedItem(const FloatBox& bounds, std::uint32_t item) : box(bounds) {
        box.low[3] = static_cast<float>(item >> 16);
        box.high[3] = static_cast<float>(item & 0xFFFF);
    }
    std::uint32_t item() const {
        return static_cast<std::uint32_t>(box.low[3]) << 16 | static_cast<std::uint32_t>(box.high[3]);
    }
};

struct ItemRun {
    std::span<BoxedItem> items;
    FloatBox box;  ///< Around all of them.
};

ItemRun make_run(std::span<BoxedItem> items);

/// Reorders two or more items into two runs, neither empty, for the least sum of area times count.
std::pair<ItemRun, ItemRun> split_by_area(const ItemRun& run);

/// Cuts the run in the middle, as it lies. For items that area cannot tell apart.
std::pair<ItemRun, ItemRun> split_in_half(const ItemRun& run);

}  // namespace rt
