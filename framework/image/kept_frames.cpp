#include "framework/image/kept_frames.h"

#include <utility>

namespace rt {

void KeptFrames::add(int frame, const Bitmap& picture) {
    if (length_++ % stride_ != 0) return;
    stills_.push_back({frame, picture});
    bytes_ += picture.channels.size();
    while (bytes_ > most_bytes_ && stills_.size() > 1) {
        std::vector<Frame> kept;
        bytes_ = 0;
        for (std::size_t i = 0; i < stills_.size(); i += 2) {
            bytes_ += kept.emplace_back(std::move(stills_[i])).picture.channels.size();
        }
        stills_ = std::move(kept);
        stride_ *= 2;
    }
}

}  // namespace rt
