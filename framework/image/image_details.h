// What an image file holds beside the values of its colours. A texture needs this, and a finished picture does not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/image/color_profile.h"
#include "framework/image/image.h"
#include "framework/image/orientation.h"

namespace rt {

struct ImageDetails {
    Image exact;             ///< The stored values, from 0 to 1. It has no pixels unless 8 bits would round them.
    Bitmap alpha;            ///< The opacity, as a grey. It has no pixels if the image is opaque all over.
    bool is_linear = false;  ///< The file says that its levels are proportional to light, and not sRGB.
    ColorProfile profile;
    Orientation orientation;                  ///< The decoder has not applied this to any of the pixels.
    std::optional<Rectangle> display_window;  ///< Nor this: the part to show, which may reach past the pixels.
    std::vector<std::string> unused;  ///< What else in the file would change the image, as in "its colour profile".
};

}  // namespace rt
