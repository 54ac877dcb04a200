// A reader's picture as the means of some 144 blocks. A few thousand paths estimate those, so that hundreds of programs
// can be tried in a second.
#pragma once

#include <map>

#include "src/teach/weekend/book_tracer.h"

namespace rt::weekend {

struct Block {
    Rectangle area;
    std::array<std::array<float, 256>, 3> histogram{};  ///< The share of the pixels that has each level, by channel.

    // These standard deviations are in levels.
    Rgb contrast = Rgb::Zero();    ///< That of the pixels about their mean.
    Rgb grain = Rgb::Zero();       ///< That of a pixel's noise.
    Rgb path_noise = Rgb::Zero();  ///< That of one path's.
};

class BlockPicture {
public:
    /// Each side of `picture` must have at least `least_side` pixels.
    BlockPicture(const Bitmap& picture, bool is_compressed);

    static constexpr int least_side = 32;

    /// Returns each block's mean, taken in light and then put through `gamma` again. White is 256.
    const std::vector<Rgb>& means(double gamma);

    /// Raises each block's `path_noise` to that of `program`. A picture that has many samples does not show it.
    void expect_noise_of(const Program& program);

    /// Returns the paths that `block` gets if a typical one gets `paths`. Noise and edges need more than plain sky.
    int paths_for(const Block& block, int paths) const;

    /// Returns the standard deviation, in levels, between the block's mean and a right program's estimate of it.
    Rgb deviation(const Block& block, int paths) const;

    Film film;
    std::vector<Block> blocks;

private:
    double slack_;
    std::map<double, std::vector<Rgb>> means_;
};

/// Returns the slope of the curve that turns light into levels.
double levels_per_light(double light, double gamma);

/// Returns the picture with each square of `reduction` by `reduction` pixels as one, which has their mean light.
Bitmap reduced(const Bitmap& picture, int reduction, double gamma);

/// Counts the black pixels that stand alone in a smooth, bright place. Noise makes dim ones too, so if those are
/// as many, the count is 0.
std::size_t count_black_specks(const Bitmap& picture);

}  // namespace rt::weekend
