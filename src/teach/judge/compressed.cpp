#include "src/teach/judge/compressed.h"

#include <algorithm>

#include "framework/math/algebra.h"

namespace rt {
namespace {

/// JPEG usually stores colour at half the resolution, so that its blocks of 8 by 8 numbers cover this many pixels.
constexpr int jpeg_block_side = 16;

/// The mean of a block of a picture, and the levels between its darkest and brightest channel.
struct BlockLevels {
    Color mean = Color::Zero();
    float contrast = 0;
};

/// The contrast includes the pixels just around the block, since colour bleeds in from them.
BlockLevels levels_in(const Bitmap& picture, const Rectangle& block) {
    BlockLevels levels;
    Color low = Color::Constant(255), high = Color::Zero();
    const int right = block.x + block.width, bottom = block.y + block.height;
    for (int y = std::max(block.y - 1, 0); y < std::min(bottom + 1, picture.height); ++y) {
        for (int x = std::max(block.x - 1, 0); x < std::min(right + 1, picture.width); ++x) {
            const std::uint8_t* const pixel = picture.at(x, y);
            const Color color(pixel[0], pixel[1], pixel[2]);
            low = low.min(color);
            high = high.max(color);
            if (x >= block.x && x < right && y >= block.y && y < bottom) levels.mean += color;
        }
    }
    levels.mean /= static_cast<float>(block.width * block.height);
    levels.contrast = (high - low).maxCoeff();
    return levels;
}

}  // namespace

std::vector<bool> find_misfit_blocks(const Bitmap& theirs, const Bitmap& ours) {
    // At quality 10, rounding a block's three means moves a channel by up to 15 levels. Where there is an edge, the
    // ripples beside it are clamped, and a right program may have it a little to one side.
    constexpr float from_rounding = 16, share_of_contrast = 0.2F;
    std::vector<bool> is_misfit(ours.channels.size() / 3);
    // The last block of a row or column takes what is left over too, since a thin strip has no steady mean.
    const auto length_from = [](int start, int end) {
        return end - start < 2 * jpeg_block_side ? end - start : jpeg_block_side;
    };
    for (int y = 0; y < ours.height; y += length_from(y, ours.height)) {
        for (int x = 0; x < ours.width; x += length_from(x, ours.width)) {
            const Rectangle block{x, y, length_from(x, ours.width), length_from(y, ours.height)};
            const BlockLevels right = levels_in(ours, block);
            const float error = (levels_in(theirs, block).mean - right.mean).abs().maxCoeff();
            if (error <= from_rounding + share_of_contrast * right.contrast) continue;
            for (int row = y; row < y + block.height; ++row) {
                std::fill_n(is_misfit.begin() + std::ptrdiff_t{row} * ours.width + x, block.width, true);
            }
        }
    }
    return is_misfit;
}

}  // namespace rt
