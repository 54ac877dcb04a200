// Image files. Every failure throws `Error`, naming the file.
#pragma once

#include <string>
#include <vector>

#include "framework/image/image.h"

namespace rt {

enum class ImageFormat { bmp, png, ppm, exr, gif, jpeg };

/// The format in which `path` would be written, by its extension in any letter case.
/// The error for any other extension lists the known ones.
ImageFormat output_format(const std::string& path);

/// What a file holds beyond the levels or floats of its colours. A texture needs this, and a finished picture does not.
struct ImageDetails {
    Image exact;             ///< The stored values, from 0 to 1. It has no pixels unless levels would round them.
    Bitmap alpha;            ///< As a grey. It has no pixels if the file has none, or is opaque all over.
    bool is_linear = false;  ///< The file says that its levels are proportional to light, and not sRGB.
    std::vector<std::string> unused;  ///< What else in the file would change the image, as in "its colour profile".
};

/// Reads BMP, PNG, PPM, JPEG, EXR or Radiance HDR, whatever the name, and else TGA if the name says so.
/// A cut or oversized file is refused.
Raster read_image(const std::string& path, ImageDetails* details = nullptr);

/// Writes through an `OutputFile`, so that `path` is never left partial. EXR takes an `Image`, the rest a `Bitmap`.
void write_image(const std::string& path, const Raster& raster);

}  // namespace rt
