// Image files that list their pixels in another order than ours, or that show only a window of them.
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

/// Returns what `window` shows of `pixels`. Past their edges it is black.
template <class Channel>
Pixels<Channel> seen_through(const Rectangle& window, const Pixels<Channel>& pixels) {
    Pixels<Channel> seen(window.width, window.height);
    const int left = std::max(window.x, 0), right = std::min(window.x + window.width, pixels.width);
    for (int y = std::max(window.y, 0); left < right && y < std::min(window.y + window.height, pixels.height); ++y)
        std::copy_n(pixels.at(left, y), 3 * (right - left), seen.at(left - window.x, y - window.y));
    return seen;
}

}  // namespace rt
