// Image files that list their pixels in another order than ours.
#pragma once

#include <algorithm>

#include "framework/image/image.h"

namespace rt {

/// How a file runs through the picture. By default it lists rows from the top, and each row from the left.
struct Orientation {
    bool is_transposed = false;  ///< The file lists the picture's columns, and not its rows.
    bool runs_leftward = false, runs_upward = false;

    bool operator==(const Orientation&) const = default;
};

/// Returns the picture whose pixels `stored` holds in the order of their file.
template <class Channel>
Pixels<Channel> turned_upright(Pixels<Channel> stored, Orientation orientation) {
    if (orientation == Orientation{}) return stored;
    const bool is_transposed = orientation.is_transposed;
    Pixels<Channel> upright(is_transposed ? stored.height : stored.width, is_transposed ? stored.width : stored.height);
    for (int y = 0; y < upright.height; ++y) {
        for (int x = 0; x < upright.width; ++x) {
            const int across = orientation.runs_leftward ? upright.width - 1 - x : x;
            const int down = orientation.runs_upward ? upright.height - 1 - y : y;
            std::copy_n(is_transposed ? stored.at(down, across) : stored.at(across, down), 3, upright.at(x, y));
        }
    }
    return upright;
}

}  // namespace rt
