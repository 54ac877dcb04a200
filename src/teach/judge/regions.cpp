#include "src/teach/judge/regions.h"

#include <algorithm>
#include <cmath>

namespace rt {
namespace {

constexpr double most_deviations = 5;
constexpr double relative_slack = 0.007;  ///< Right programs' ray offsets and floats change a mean by this share.
constexpr double level_slack = 0.1;
constexpr double rounding = 0.5;  ///< The levels by which a program that rounds is brighter than one that truncates.

/// Sums over one channel of a region's pixels, in light.
struct Tally {
    double pixels = 0, ours = 0;
    double error = 0, squared_error = 0;  ///< An error is their light minus ours.
    double variance = 0;                  ///< The variance of `error`, estimated from neighbouring pixels.
    double their_variance = 0;
    double level = 0;             ///< The light of one level.
    double across = 0, down = 0;  ///< What a shift by one pixel would add to `ours`.
    double clipped = 0;           ///< The number of our pixels at 255, minus the number of theirs.

    void add(const Tally& other) {
        for (double Tally::*sum :
             {&Tally::pixels, &Tally::ours, &Tally::error, &Tally::squared_error, &Tally::variance,
              &Tally::their_variance, &Tally::level, &Tally::across, &Tally::down, &Tally::clipped})
            this->*sum += other.*sum;
    }
};

struct Region {
    Rectangle area;
    std::array<Tally, 3> channels{};
    bool has_misfit = false;
};

Region tally_region(const Bitmap& theirs, const Bitmap& ours, const LightOfLevel& light, const Rectangle& area) {
    Region region{area};
    const auto beside = [](int place, int size) { return place + 1 < size ? place + 1 : std::max(place - 1, 0); };
    const bool has_grain = ours.width > 1 && ours.height > 1;
    for (int channel = 0; channel < 3; ++channel) {
        const auto our = [&](int x, int y) {
            return light[ours.at(std::clamp(x, 0, ours.width - 1), std::clamp(y, 0, ours.height - 1))[channel]];
        };
        const auto error = [&](int x, int y) {
            return light[theirs.at(x, y)[channel]] - light[ours.at(x, y)[channel]];
        };
        Tally& tally = region.channels[std::size_t(channel)];
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) {
                const std::size_t level = ours.at(x, y)[channel], below = std::min<std::size_t>(level, 254);
                const double own = error(x, y);
                const double across = own - error(beside(x, ours.width), y),
                             down = own - error(x, beside(y, ours.height));
                const double grain = has_grain ? grain_at(theirs, light, x, y, channel) : 0;
                tally.add({1, light[level], own, own * own, (across * across + down * down) / 4, grain * grain,
                           light[below + 1] - light[below], (our(x + 1, y) - our(x - 1, y)) / 2,
                           (our(x, y + 1) - our(x, y - 1)) / 2,
                           double(level == 255) - double(theirs.at(x, y)[channel] == 255)});
            }
        }
    }
    return region;
}

double variance_of(const Tally& tally, const RegionTolerance& tolerance) {
    constexpr double fewest_pixels = 16;  // In fewer pixels, noise cannot be told from error.
    if (tally.pixels < fewest_pixels) return std::max(tally.variance, tally.squared_error);
    // With fewer samples, we may have missed rare bright paths altogether. Their noise then stands for ours.
    const bool may_have_missed = tolerance.sample_ratio > 1 && tally.error > 0;
    return may_have_missed ? std::max(tally.variance, tally.their_variance * tolerance.sample_ratio) : tally.variance;
}

/// Returns the part of the error that a right program could not have. A picture that clips more of its noise is darker.
double excess_of(const Tally& tally, const RegionTolerance& tolerance) {
    const double slack = (relative_slack + tolerance.spread) * tally.ours + level_slack * tally.level +
                         tolerance.shift * (std::abs(tally.across) + std::abs(tally.down));
    const double one_sided =
        tally.error > 0 ? rounding * tally.level + std::max(tally.clipped, 0.0) : std::max(-tally.clipped, 0.0);
    return std::max(std::abs(tally.error) - slack - one_sided, 0.0);
}

/// Returns the excess of the region's worst channel, in standard deviations.
double deviations_of(const Region& region, const RegionTolerance& tolerance) {
    double most = 0;
    for (const Tally& tally : region.channels) {
        const double unsure = 1 + 8 / tally.pixels;  // The variance is an estimate too, as in Student's t.
        most = std::max(most, excess_of(tally, tolerance) / (unsure * std::sqrt(variance_of(tally, tolerance)) + 1e-9));
    }
    return most;
}

double cost_of(const Region& region) {
    double cost = 0;
    for (const Tally& tally : region.channels) {
        const double slack = relative_slack / 2 * tally.ours + rounding / 2 * tally.level;
        const double variance = tally.variance + slack * slack;
        cost += tally.error * tally.error / variance + std::log(variance);
    }
    return cost / 3;  // The channels have much the same noise.
}

/// Joins each two by two of a grid of regions.
std::vector<Region> joined(const std::vector<Region>& regions, int columns, int rows) {
    const int fewer = (columns + 1) / 2;
    std::vector<Region> larger(std::size_t(fewer) * std::size_t((rows + 1) / 2));
    auto part = regions.begin();
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column, ++part) {
            Region& whole = larger[std::size_t(row / 2) * std::size_t(fewer) + std::size_t(column / 2)];
            if (row % 2 == 0 && column % 2 == 0) whole.area = part->area;
            whole.area.width = part->area.x + part->area.width - whole.area.x;
            whole.area.height = part->area.y + part->area.height - whole.area.y;
            for (std::size_t channel = 0; channel < 3; ++channel) whole.channels[channel].add(part->channels[channel]);
            whole.has_misfit |= part->has_misfit;
        }
    }
    return larger;
}

}  // namespace

float remove_gamma(float shown, double gamma) {
    if (gamma != srgb_curve) return std::pow(shown, static_cast<float>(gamma));
    return shown <= 0.04045F ? shown / 12.92F : std::pow((shown + 0.055F) / 1.055F, 2.4F);
}

double gamma_of(const FilmSettings& film) {
    return film.tone_map ? film.tone_map->gamma.value_or(film.gamma) : film.gamma;
}

LightOfLevel light_of_levels(double gamma) {
    constexpr float darkest = 1e-12F;  // Under an extreme gamma, so that every level has some width.
    LightOfLevel light{};
    for (std::size_t level = 0; level < light.size(); ++level) {
        const auto number = static_cast<float>(level);
        light[level] = remove_gamma((number + 0.5F) / 255.5F, gamma) + darkest * number;
    }
    return light;
}

RegionGrid::RegionGrid(int picture_width, int picture_height) : width(picture_width), height(picture_height) {
    constexpr int least_side = 8, most_along = 64;
    const int side = std::max(least_side, std::max(width, height) / most_along);
    columns = std::max(width / side, 1);
    rows = std::max(height / side, 1);
}

Rectangle RegionGrid::area_of(int column, int row) const {
    const int x = column * width / columns, y = row * height / rows;
    return {x, y, (column + 1) * width / columns - x, (row + 1) * height / rows - y};
}

std::size_t RegionComparison::misfit_pixels() const {
    std::size_t pixels = 0;
    for (const Rectangle& area : misfits) pixels += std::size_t(area.width) * std::size_t(area.height);
    return pixels;
}

std::vector<bool> RegionComparison::mask(int width, int height) const {
    std::vector<bool> is_misfit(std::size_t(width) * std::size_t(height));
    for (const Rectangle& area : misfits) {
        for (int y = area.y; y < area.y + area.height; ++y)
            std::fill_n(is_misfit.begin() + std::ptrdiff_t{y} * width + area.x, area.width, true);
    }
    return is_misfit;
}

RegionComparison compare_regions(const Bitmap& theirs, const Bitmap& ours, const RegionTolerance& tolerance) {
    const LightOfLevel light = light_of_levels(tolerance.gamma);
    const RegionGrid grid(ours.width, ours.height);
    std::vector<Region> regions;
    for (std::size_t i = 0; i < grid.size(); ++i) regions.push_back(tally_region(theirs, ours, light, grid.area_of(i)));

    RegionComparison comparison;
    std::vector<std::pair<double, Rectangle>> misfits;
    for (int columns = grid.columns, rows = grid.rows;; columns = (columns + 1) / 2, rows = (rows + 1) / 2) {
        for (Region& region : regions) {
            comparison.cost += cost_of(region);
            const double deviations = region.has_misfit ? 0 : deviations_of(region, tolerance);
            if (deviations <= most_deviations) continue;
            region.has_misfit = true;
            misfits.emplace_back(deviations, region.area);
        }
        if (regions.size() == 1) break;
        regions = joined(regions, columns, rows);
    }
    std::stable_sort(misfits.begin(), misfits.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    for (const auto& misfit : misfits) comparison.misfits.push_back(misfit.second);
    return comparison;
}

float grain_at(const Bitmap& picture, const LightOfLevel& light, int x, int y, int channel) {
    x = std::min(x, picture.width - 2);
    y = std::min(y, picture.height - 2);
    const std::uint8_t *upper = picture.at(x, y) + channel, *lower = picture.at(x, y + 1) + channel;
    return (light[upper[0]] - light[upper[3]] - light[lower[0]] + light[lower[3]]) / 2;
}

}  // namespace rt
