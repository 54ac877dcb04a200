// The judge's rule for exact pictures, which are those that have no noise.
//
// A right program may put its samples anywhere in a pixel, and may round or truncate. So a pixel fits a model if each
// of its channels lies within a few levels of the range of colours that the model's variants show in and just around
// that pixel. Any other pixel is a misfit.
#pragma once

#include <span>
#include <vector>

#include "src/teach/judge/student_model.h"

namespace rt {

struct Tolerance {
    int levels = 2;   ///< How far a channel may lie outside the range.
    Lattice lattice;  ///< The points that make the range. By default they reach a quarter of a pixel past its edges.

    /// The tolerance for a `PictureModel`. The range is that of the pixels up to `pixels` away in x and in y.
    static Tolerance of_pixels(int levels, int pixels) { return {levels, {.per_pixel = 1, .margin = pixels}}; }
};

/// The vectors have one entry for each pixel, in the picture's order.
struct Comparison {
    std::vector<bool> is_misfit;
    std::vector<std::uint8_t> error;  ///< For a misfit, the levels by which it misses the range. Otherwise 0.
    std::size_t misfits = 0;
    double cost = 0;      ///< Each misfit adds at least 1, and more the further off it is.
    double distance = 0;  ///< This grows with every difference from the likeliest picture, even an allowed one.

    double percent_fitting() const;
};

/// Returns the level that a program stores for `value`, where white is 255.
int stored_level(float value, bool wraps_levels);

/// Compares every pixel of `picture` with `model`.
Comparison compare_exact(StudentModel& model, const Bitmap& picture, const Tolerance& tolerance = {});

/// A part of a picture that stands for `weight` parts like it.
struct Patch {
    Rectangle area;
    double weight = 1;
};

/// Estimates `Comparison::cost` quickly, from some patches. It stops once the estimate is over `enough`.
double estimate_cost(StudentModel& model, const Bitmap& picture, std::span<const Patch> patches, double enough);

/// The picture that a model most likely draws, once with four samples in a pixel and once with one.
struct LikeliestPictures {
    Bitmap smooth, jagged;
};
LikeliestPictures draw_likeliest(StudentModel& model, int width, int height);

/// Draws the pixels that fit as a dim grey copy of `picture`. A misfit is blue at an `error` of 1 level, red at 16 and
/// yellow at 255.
Bitmap draw_heat_map(const Bitmap& picture, const Comparison& comparison);

}  // namespace rt
