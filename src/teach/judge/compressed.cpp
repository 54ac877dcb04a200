#include "src/teach/judge/compressed.h"

#include <algorithm>
#include <cmath>
#include <optional>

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

constexpr int dct_side = 8;
using DctBlock = Eigen::Matrix<float, dct_side, dct_side>;

/// The matrix of the discrete cosine transform, which JPEG applies to the rows and columns of each block.
DctBlock dct_matrix() {
    return DctBlock::NullaryExpr([](Eigen::Index frequency, Eigen::Index place) {
        const double wave = std::cos(double((2 * place + 1) * frequency) * pi / (2 * dct_side));
        return static_cast<float>(wave * std::sqrt((frequency == 0 ? 1.0 : 2.0) / dct_side));
    });
}

/// Counts the frequencies that are absent from the brightness of one block. It returns nothing for a block whose rows
/// or columns are all alike, since that lacks most of them on any grid.
std::optional<Eigen::Index> count_absent_frequencies(const Bitmap& picture, int left, int top) {
    static const DctBlock dct = dct_matrix();
    DctBlock luma;
    bool rows_differ = false, columns_differ = false;
    for (int y = 0; y < dct_side; ++y) {
        for (int x = 0; x < dct_side; ++x) {
            const std::uint8_t* const pixel = picture.at(left + x, top + y);
            luma(y, x) = (Color(pixel[0], pixel[1], pixel[2]) * Color(0.299F, 0.587F, 0.114F)).sum();
            rows_differ |= luma(y, x) != luma(0, x);
            columns_differ |= luma(y, x) != luma(y, 0);
        }
    }
    if (!rows_differ || !columns_differ) return std::nullopt;
    const DctBlock by_columns = dct.lazyProduct(luma);
    return (by_columns.lazyProduct(dct.transpose()).array().abs() < 0.5F).count();
}

}  // namespace

/// JPEG rounds a block's weak frequencies to zero. So its blocks lack more of them than blocks that lie one pixel off
/// its grid, while in any other picture either is as likely to lack more.
bool has_jpeg_grid(const Bitmap& picture) {
    double on_grid = 0, off_grid = 0;
    for (int y = 0; y + dct_side < picture.height; y += dct_side) {
        for (int x = 0; x + dct_side < picture.width; x += dct_side) {
            const auto on = count_absent_frequencies(picture, x, y);
            const auto off = count_absent_frequencies(picture, x + 1, y + 1);
            if (on && off && *on != *off) ++(*on > *off ? on_grid : off_grid);
        }
    }
    constexpr double standard_deviations = 5;
    return on_grid - off_grid > standard_deviations * std::sqrt(on_grid + off_grid) && on_grid > 1.5 * off_grid;
}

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
