// The `diff` command: the judge's exact rule, with a second picture as the model, and the usual figures of error.
#pragma once

#include <string>

#include "src/teach/judge/exact.h"
#include "src/teach/picture/picture_file.h"

namespace rt {

struct DiffOptions {
    int level = 1;       ///< A pixel agrees if none of its channels differs by more than this.
    int shift = 0;       ///< A pixel is compared with the range of the second picture's pixels up to this far away.
    double share = 100;  ///< The pictures are alike if this percentage of the pixels agree.
};

/// Errors are in levels. They are those between pixels at the same place, whatever the shift.
struct Difference {
    int width = 0, height = 0;
    DiffOptions options;
    Comparison comparison;
    double mean_error = 0;  ///< The mean over all channels.
    int max_error = 0;
    int worst_x = 0, worst_y = 0;  ///< The first pixel that has the largest error.
    double psnr = 0;               ///< The peak signal-to-noise ratio in decibels. It is infinite for equal pictures.

    bool is_alike() const { return comparison.percent_fitting() >= options.share; }
};

/// The pictures must have the same size.
Difference compare(const Bitmap& a, const Bitmap& b, const DiffOptions& options);

std::string to_text(const Difference& difference);
std::string to_json(const Difference& difference);

}  // namespace rt
