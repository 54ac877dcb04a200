// Whether a picture's edges are smoothed.
#pragma once

#include "src/teach/fit.h"

namespace rt {

struct EdgeReview {
    const Mistake* mistake = nullptr;  ///< Null if the edges are smooth, or too few to tell.
    std::size_t pixels = 0;            ///< In-between pixels that the picture lacks.
};

/// Counts the pixels that lie between the colours on the two sides of a sharp edge. Where samples sit in a pixel
/// hardly changes that count, so it tells which of the two `imitations` the picture is like.
EdgeReview review_edges(const Bitmap& picture, const Imitations& imitations);

}  // namespace rt
