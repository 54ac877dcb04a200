// Compares a program's block means with a picture's, and finds the colours that the reader changed.
#pragma once

#include <bitset>

#include "src/teach/weekend/blocks.h"

namespace rt::weekend {

/// How well one program matches the picture.
struct ColorFit {
    Palette colors;
    std::bitset<all_parts> changed;  ///< The parts whose colours are fitted, and are not the program's own.
    Rounding rounding;

    /// The mean square of the blocks' errors, each in its own standard deviations. Large errors count for less than
    /// their square. The program that drew the picture has a cost of about 1 or less.
    double cost = 0;
    double typical_error = 0;  ///< The mean error of the blocks that show a sphere, or else of all, in levels.
    double likeness = 0;       ///< The share of the variance of the blocks' means that the program accounts for.
    std::size_t rays = 0;      ///< The work that it took.
};

/// Programs are ranked by this, plus a penalty for each thing that they assume. A logarithm makes a gain count by its
/// share of the cost, so that a picture which nothing fits does not collect assumptions.
double score_of_cost(double cost);

/// Traces about `paths` paths in each block. A colour is changed only if that lowers the score by `penalty`.
ColorFit fit_colors(const Program& program, BlockPicture& picture, int paths, double penalty);

}  // namespace rt::weekend
