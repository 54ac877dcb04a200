// Reducing pictures to at most 256 colours.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "framework/image/image.h"

namespace rt {

using PaletteColor = std::array<std::uint8_t, 3>;

/// Counts the colours of any number of pictures, in memory that does not grow with their size.
class ColorHistogram {
public:
    ColorHistogram();
    void add(const Bitmap& bitmap);

    /// At most `size` colours that keep the squared error low.
    std::vector<PaletteColor> fit_palette(std::size_t size) const;

    /// The pixels of one small cube of colours.
    struct Cell {
        std::uint64_t count = 0;
        std::array<std::uint64_t, 3> sum{};
    };

private:
    /// Most pictures leave most cubes empty. Those all have the place 0, whose cell stays empty.
    std::vector<std::uint32_t> places_of_cubes_;
    std::vector<Cell> cells_;
};

/// Ordered dithering: a pixel's index depends only on its colour and place, so what stands still does not flicker.
/// A colour that the palette holds is never dithered.
class Ditherer {
public:
    explicit Ditherer(std::vector<PaletteColor> palette);

    /// The palette indices for row `y`, which has three levels for each.
    void dither_row(const std::uint8_t* levels, int y, std::span<std::uint8_t> indices);

private:
    /// A colour as a blend of two of the palette's.
    struct Blend {
        std::uint32_t color = ~std::uint32_t{0};
        std::uint8_t nearest = 0, other = 0;
        std::uint8_t share_of_other = 0;  ///< Out of 64.
    };

    Blend find_blend(std::uint32_t color) const;

    std::vector<PaletteColor> palette_;
    std::vector<Blend> recent_blends_;  ///< By a hash of the colour.
};

}  // namespace rt
