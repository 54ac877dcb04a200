#include "src/teach/diagnose/search/antialiasing.h"

#include <algorithm>
#include <cstdlib>

namespace rt {
namespace {

/// Returns true if the value at `level` is part of the way up a sharp step along `stride`.
bool is_blend(const std::uint8_t* level, std::ptrdiff_t stride) {
    constexpr int least_height = 12;
    const int before = level[-stride], after = level[stride];
    const int height = std::abs(after - before);
    if (height < least_height) return false;
    const int sign = after > before ? 1 : -1;
    const auto is_sharp = [&](int part, int slope_beyond) {
        return 6 * part >= height && part > 2 * std::abs(slope_beyond);
    };
    return is_sharp(sign * (*level - before), level[-2 * stride] - before) &&
           is_sharp(sign * (after - *level), level[2 * stride] - after);
}

/// Counts the in-between pixels on the edges that one axis crosses.
double count_blends(const Bitmap& picture, bool along_rows) {
    const std::ptrdiff_t row = 3 * std::ptrdiff_t{picture.width};
    const std::ptrdiff_t across = along_rows ? 3 : row, along = along_rows ? row : 3;
    double blends = 0;
    for (int y = 2; y < picture.height - 2; ++y) {
        for (int x = 2; x < picture.width - 2; ++x) {
            const std::uint8_t* const pixel = picture.at(x, y);
            const std::uint8_t* const level = std::max({pixel, pixel + 1, pixel + 2}, [&](auto* a, auto* b) {
                return std::abs(a[across] - a[-across]) < std::abs(b[across] - b[-across]);
            });
            // An edge that runs along the grid blends everywhere or nowhere, by luck. So a run counts once.
            if (is_blend(level, across) && !is_blend(level - along, across)) ++blends;
        }
    }
    return blends;
}

}  // namespace

std::size_t count_missing_blends(const Bitmap& picture, const LikeliestPictures& imitations) {
    const auto count = [](const Bitmap& bitmap) { return count_blends(bitmap, false) + count_blends(bitmap, true); };
    const double found = count(picture), smooth = count(imitations.smooth), jagged = count(imitations.jagged);
    const bool can_tell = smooth - jagged >= 16 && smooth >= 1.5 * jagged;
    return can_tell && found - jagged < (smooth - jagged) / 4 ? static_cast<std::size_t>(smooth - found) : 0;
}

}  // namespace rt
