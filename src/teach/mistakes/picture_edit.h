// Mistakes that a program makes after it has traced its rays, on the way to the file.
#pragma once

#include <algorithm>
#include <utility>

#include "framework/image/image.h"

namespace rt {

/// These are plain facts and not functions, because the judge must know where a part of the picture ends up.
struct PictureEdit {
    bool flips_vertically = false, flips_horizontally = false, swaps_red_and_blue = false;
    bool wraps_levels = false;  ///< The program keeps the low 8 bits of a level, and does not clamp it.
    float gain = 1;             ///< This multiplies each pixel's linear colour.

    bool operator==(const PictureEdit&) const = default;

    /// Makes the edits of `other` too.
    void add(const PictureEdit& other) {
        flips_vertically |= other.flips_vertically;
        flips_horizontally |= other.flips_horizontally;
        swaps_red_and_blue |= other.swaps_red_and_blue;
        wraps_levels |= other.wraps_levels;
        gain *= other.gain;
    }
};

/// Makes the flips and the swap of `edit`. Making them again undoes them.
template <class Channel>
void apply(const PictureEdit& edit, Pixels<Channel>& picture) {
    for (int y = 0; edit.flips_vertically && y < picture.height / 2; ++y) {
        std::swap_ranges(picture.at(0, y), picture.at(picture.width, y), picture.at(0, picture.height - 1 - y));
    }
    for (int y = 0; edit.flips_horizontally && y < picture.height; ++y) {
        for (int x = 0; x < picture.width / 2; ++x)
            std::swap_ranges(picture.at(x, y), picture.at(x + 1, y), picture.at(picture.width - 1 - x, y));
    }
    for (std::size_t i = 0; edit.swaps_red_and_blue && i < picture.channels.size(); i += 3) {
        std::swap(picture.channels[i], picture.channels[i + 2]);
    }
}

}  // namespace rt
