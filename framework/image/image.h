// Pictures in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace rt {

/// Pixels counted from the top left.
struct Rectangle {
    int x = 0, y = 0, width = 0, height = 0;
};

/// Red, green and blue, pixel after pixel, with the top row first.
template <class Channel>
struct Pixels {
    int width = 0, height = 0;
    std::vector<Channel> channels;

    Pixels() = default;
    Pixels(int columns, int rows)
        : width(columns), height(rows), channels(std::size_t{3} * std::size_t(columns) * std::size_t(rows)) {}

    Channel* at(int x, int y) { return channels.data() + index(x, y); }
    const Channel* at(int x, int y) const { return channels.data() + index(x, y); }
    bool operator==(const Pixels&) const = default;

private:
    std::size_t index(int x, int y) const { return 3 * (std::size_t(y) * std::size_t(width) + std::size_t(x)); }
};

/// Levels from 0 to 255.
using Bitmap = Pixels<std::uint8_t>;

/// Linear and unclamped, where 1 is white.
using Image = Pixels<float>;

/// What an image file holds: floats for EXR and Radiance HDR, else levels.
using Raster = std::variant<Bitmap, Image>;

/// Each pixel is the one of `picture` under its centre.
Bitmap resized(const Bitmap& picture, int width, int height);

/// Why an image of this size is refused, naming the limit; empty if the size is fine.
std::string image_size_problem(double width, double height);

}  // namespace rt
