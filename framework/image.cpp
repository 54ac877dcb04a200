#include "framework/image.h"

#include <fmt/core.h>

#include "framework/limits.h"

namespace rt {

std::string image_size_problem(double width, double height) {
    if (!(width >= 1 && height >= 1)) return fmt::format("an image of {}x{} has no pixels", width, height);
    if (width > limits::image_side || height > limits::image_side) {
        return fmt::format("an image of {}x{} is past the limit of {} pixels a side", width, height,
                           limits::image_side);
    }
    if (width * height > limits::image_pixels) {
        return fmt::format("an image of {}x{} is past the limit of {} pixels", width, height, limits::image_pixels);
    }
    return {};
}

}  // namespace rt
