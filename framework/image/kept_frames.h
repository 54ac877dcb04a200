#pragma once

#include <cstddef>
#include <vector>

#include "framework/image/image.h"

namespace rt {

/// An animation kept for playing, in bounded memory. When it would outgrow that, it keeps only every second frame,
/// then every fourth, and so on, and shows each for longer.
class KeptFrames {
public:
    struct Frame {
        int frame = 0;
        Bitmap picture;
    };

    /// One picture is kept even if it has more than `most_bytes`.
    explicit KeptFrames(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    void add(int frame, const Bitmap& picture);

    /// The number of pictures that were added, kept or not.
    std::size_t length() const { return length_; }

    /// The kept frame to show at `position`, which counts the added pictures from 0 and must be below `length`.
    const Frame& at(std::size_t position) const { return stills_[position / stride_]; }

private:
    std::size_t most_bytes_;
    std::size_t bytes_ = 0, length_ = 0, stride_ = 1;
    std::vector<Frame> stills_;
};

}  // namespace rt
