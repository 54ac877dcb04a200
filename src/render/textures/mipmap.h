// Smaller and smaller copies of an image.
#pragma once

#include <vector>

#include "framework/image/image.h"

namespace rt {

struct Mipmap {
    int width = 0, height = 0;   ///< Of the image itself.
    std::vector<Raster> levels;  ///< Each has half the sides of the last, down to one texel.
};

/// If `is_srgb`, the light that texels stand for is averaged, and the levels hold sRGB as the image does.
Mipmap make_mipmap(const Raster& image, bool is_srgb);

}  // namespace rt
