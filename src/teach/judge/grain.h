// Measures how noisy one picture is beside another of the same scene and size.
#pragma once

#include "framework/image/image.h"

namespace rt {

/// Returns their noise over ours, as standard deviations, in the typical region that has any. Edges and a few fireflies
/// do not count. The ratio is 1 if too little of the pictures is noisy.
double typical_noise_ratio(const Bitmap& theirs, const Bitmap& ours, double gamma);

/// Returns the same ratio over all pixels, so that edges and fireflies count too.
double total_noise_ratio(const Bitmap& theirs, const Bitmap& ours, double gamma);

}  // namespace rt
