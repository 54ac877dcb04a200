// Image files. Every failure throws `Error`, naming the file.
#pragma once

#include <string>

#include "framework/image/image.h"

namespace rt {

enum class ImageFormat { bmp, png, ppm, exr, gif, jpeg };

/// The format in which `path` would be written, by its extension in any letter case.
/// The error for any other extension lists the known ones.
ImageFormat output_format(const std::string& path);

struct ImageDetails;

/// Reads BMP, PNG, PPM, JPEG, EXR or Radiance HDR, whatever the name, and else TGA if the name says so.
/// A cut or oversized file is refused.
Raster read_image(const std::string& path, ImageDetails* details = nullptr);

/// Writes through an `OutputFile`, so that `path` is never left partial. EXR takes an `Image`, the rest a `Bitmap`.
void write_image(const std::string& path, const Raster& raster);

}  // namespace rt
