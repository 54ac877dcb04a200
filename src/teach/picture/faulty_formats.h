// The two formats that students write by hand, and so get wrong. Errors give only the reason.
#pragma once

#include <optional>

#include "src/teach/picture/picture_file.h"

namespace rt {

/// Rewrites the BMP in `bytes` as its program meant it, and returns what was wrong.
std::vector<FileFault> repair_bmp(std::string& bytes);

/// Rewrites the P6 file in `bytes` as its program meant it, and returns what was wrong.
std::vector<FileFault> repair_binary_ppm(std::string& bytes);

/// Reads a P3 file.
PictureFile decode_text_ppm(std::string_view text);

/// Returns `bytes` without the 13 before each 10. If some 10 lacks one, or there is none, the file was not written in
/// text mode, and this returns nothing.
std::optional<std::string> undo_text_mode(std::string_view bytes);

}  // namespace rt
