// A picture in memory.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

/// Each channel is a level from 0 to 255.
struct Pixel {
    std::uint8_t r = 0, g = 0, b = 0;
};

/// Pixel (0, 0) is at the top left. x grows to the right, and y grows downwards.
class Image {
public:
    static constexpr int longest_side = 16384;

    /// Makes a black picture.
    Image(int width, int height) : width_(width), height_(height) {
        if (width < 1 || height < 1 || width > longest_side || height > longest_side)
            throw std::runtime_error("each side of a picture must be from 1 to " + std::to_string(longest_side));
        pixels_.resize(static_cast<std::size_t>(width) * height);
    }

    int width() const { return width_; }
    int height() const { return height_; }

    /// Throws for a pixel outside the picture.
    Pixel& at(int x, int y) { return pixels_[index(x, y)]; }
    const Pixel& at(int x, int y) const { return pixels_[index(x, y)]; }

private:
    std::size_t index(int x, int y) const {
        if (x < 0 || x >= width_ || y < 0 || y >= height_)
            throw std::out_of_range("pixel " + std::to_string(x) + " " + std::to_string(y) + " is outside the picture");
        return static_cast<std::size_t>(y) * width_ + x;
    }

    int width_, height_;
    std::vector<Pixel> pixels_;
};
