// Ranges of frames, and the names of their files.
#pragma once

#include <string>

namespace rt {

/// From `first` to `last` inclusive.
struct FrameRange {
    int first = 0, last = 0, step = 1;

    int count() const { return (last - first) / step + 1; }
    int operator[](int index) const { return first + index * step; }
};

/// Reads `A:B` or `A:B:STEP`. Throws `UsageError`.
FrameRange to_frame_range(const std::string& text);

/// Whether `pattern` holds `%d`, `%04d` or the like.
bool has_frame_number(const std::string& pattern);

/// `pattern` with each such mark replaced by the number. Any other `%` is plain text.
std::string with_frame_number(const std::string& pattern, int frame);

}  // namespace rt
