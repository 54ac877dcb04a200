#include "src/teach/antialiasing.h"

#include <algorithm>
#include <cstdlib>

namespace rt {
namespace {

/// In-between pixels on the edges that one axis crosses.
struct Blends {
    double all = 0;
    double runs = 0;  ///< Runs of them, which samples along the other axis would not give.
};

/// Whether the value at `level` is part of the way up a sharp step along `stride`.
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

Blends count_blends(const Bitmap& picture, bool along_rows) {
    const std::ptrdiff_t row = 3 * std::ptrdiff_t{picture.width};
    const std::ptrdiff_t across = along_rows ? 3 : row, along = along_rows ? row : 3;
    Blends blends;
    for (int y = 2; y < picture.height - 2; ++y) {
        for (int x = 2; x < picture.width - 2; ++x) {
            const std::uint8_t* const pixel = picture.at(x, y);
            const std::uint8_t* const level = std::max({pixel, pixel + 1, pixel + 2}, [&](auto* a, auto* b) {
                return std::abs(a[across] - a[-across]) < std::abs(b[across] - b[-across]);
            });
            if (!is_blend(level, across)) continue;
            // An edge that runs along the grid blends everywhere or nowhere, by luck. So a run counts once.
            const bool continues_run = is_blend(level - along, across);
            if (!continues_run) ++blends.all;
            if (continues_run && !is_blend(level + along, across)) ++blends.runs;
        }
    }
    return blends;
}

/// One count, in the picture and in the two imitations.
struct Tally {
    double found = 0, smooth = 0, jagged = 0;

    bool can_tell(double least_gap) const { return smooth - jagged >= least_gap && smooth >= 1.5 * jagged; }
    double smoothness() const { return (found - jagged) / (smooth - jagged); }
    std::size_t lacking() const { return static_cast<std::size_t>(smooth - found); }
};

}  // namespace

EdgeReview review_edges(const Bitmap& picture, const Imitations& imitations) {
    Tally all, runs[2];
    for (const bool along_rows : {false, true}) {
        const Blends found = count_blends(picture, along_rows);
        const Blends smooth = count_blends(imitations.smooth, along_rows);
        const Blends jagged = count_blends(imitations.jagged, along_rows);
        all = {all.found + found.all, all.smooth + smooth.all, all.jagged + jagged.all};
        runs[along_rows] = {found.runs, smooth.runs, jagged.runs};
    }
    if (all.can_tell(16) && all.smoothness() < 0.25) return {&no_antialiasing, all.lacking()};
    for (const bool axis : {false, true}) {
        const Tally &own = runs[axis], &other = runs[!axis];
        if (own.can_tell(16) && own.smoothness() < 0.15 && other.can_tell(16) && other.smoothness() > 0.6) {
            return {&antialiasing_one_axis, own.lacking()};
        }
    }
    return {};
}

}  // namespace rt
