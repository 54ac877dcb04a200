// The judge's rule for pictures that lossy compression has changed.
//
// JPEG moves single pixels by tens of levels near an edge, but it keeps the mean of each block of pixels far better. So
// such a picture is compared by those means, and a fault that is small or faint passes.
#pragma once

#include <vector>

#include "framework/image/image.h"

namespace rt {

/// Returns true if the picture has been a JPEG, whatever its format is now. It must not have been cropped or resized.
bool has_jpeg_grid(const Bitmap& picture);

/// Returns, for each pixel, whether it lies in a block whose mean is further from ours than compression can move it.
/// The pictures must have the same size.
std::vector<bool> find_misfit_blocks(const Bitmap& theirs, const Bitmap& ours);

}  // namespace rt
