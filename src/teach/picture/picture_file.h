// Reads a picture as a buggy program may have written it, and names the faults of the file.
// Every teaching tool, the grader and the page read students' pictures here.
#pragma once

#include <string>
#include <vector>

#include "framework/image/image.h"
#include "framework/io/limits.h"
#include "framework/io/source.h"

namespace rt {

struct Mistake;

struct FileFault {
    const Mistake* mistake = nullptr;
    std::string evidence;  ///< A sentence that says where the file shows it. It may be empty.

    /// The mistake's summary, and then the evidence.
    std::string account() const;
};

struct PictureFile {
    Bitmap bitmap;  ///< The picture that the program meant. Levels are clamped, and NaN is 0.
    std::vector<FileFault> faults;
    std::string_view format;  ///< By its content: "bmp", "png", "ppm", "jpeg" or "other".
    bool is_utf16 = false;    ///< It is text as PowerShell's `>` saves it, which most viewers refuse.
};

/// Reads every format of `read_image`. An EXR's values are clamped and truncated as a render's are.
/// Throws `Error`, naming the file, if what the program meant cannot be told.
PictureFile read_picture(const std::string& path);

/// The same for a file in memory. The `Error` gives only the reason. A BMP, PNG or PPM that has a side over
/// `longest_side` is refused before it is decoded.
PictureFile decode_picture(Source source, int longest_side = limits::image_side);

/// Reads a picture whose file's faults do not matter.
inline Bitmap read_bitmap(const std::string& path) { return read_picture(path).bitmap; }

}  // namespace rt
