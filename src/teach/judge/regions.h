// Tests whether two noisy pictures have the same mean, region by region and at every scale.
#pragma once

#include <array>
#include <vector>

#include "framework/image/tone_mapping.h"

namespace rt {

/// Undoes `apply_gamma`.
float remove_gamma(float shown, double gamma);

/// Returns the gamma that `develop` applies.
double gamma_of(const FilmSettings& film);

/// The linear light for which each level stands. Means are taken of light, since a mean of levels depends on the noise.
using LightOfLevel = std::array<float, 256>;
LightOfLevel light_of_levels(double gamma);

/// Cuts a picture into nearly equal squares, each large enough to estimate its own noise.
struct RegionGrid {
    RegionGrid(int picture_width, int picture_height);

    std::size_t size() const { return std::size_t(columns) * std::size_t(rows); }
    Rectangle area_of(int column, int row) const;
    Rectangle area_of(std::size_t index) const {
        return area_of(static_cast<int>(index) % columns, static_cast<int>(index) / columns);
    }

    int width, height, columns, rows;
};

/// The facts about two pictures that decide how far apart their means may be.
struct RegionTolerance {
    double gamma = 1;         ///< Both pictures have this gamma.
    double shift = 1;         ///< Two right programs' pictures may be this many pixels out of register.
    double sample_ratio = 1;  ///< Their picture has this many samples for each of ours. It is at least 1.
    double spread = 0;        ///< Our model is known only roughly, so its means may be off by this share.
};

struct RegionComparison {
    std::vector<Rectangle> misfits;  ///< The smallest regions whose means differ, with the clearest difference first.
    double cost = 0;                 ///< About -2 log of the probability of their picture, given ours.

    bool fits() const { return misfits.empty(); }
    std::size_t misfit_pixels() const;

    /// Returns, for each pixel of a picture of this size, whether it lies in one of the misfits.
    std::vector<bool> mask(int width, int height) const;
};

/// The pictures must have the same size.
RegionComparison compare_regions(const Bitmap& theirs, const Bitmap& ours, const RegionTolerance& tolerance);

/// Returns the finest detail of the 2 by 2 pixels whose top left one is `x`, `y`. Its mean square is the variance of a
/// pixel's noise. An even slope has none, and nor has an edge along an axis. The picture must be at least 2 by 2.
float grain_at(const Bitmap& picture, const LightOfLevel& light, int x, int y, int channel);

}  // namespace rt
