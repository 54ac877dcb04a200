// Tests whether a picture's edges are smoothed.
#pragma once

#include "src/teach/judge/exact.h"

namespace rt {

/// Counts the pixels that lie between the colours on the two sides of a sharp edge. Where samples sit in a pixel
/// hardly changes that count, so it tells which of the two `imitations` the picture is like.
/// Returns how many the picture lacks if it is like the jagged one. Otherwise, or if too few edges show, it returns 0.
std::size_t count_missing_blends(const Bitmap& picture, const LikeliestPictures& imitations);

}  // namespace rt
