#include "src/teach/judge/grain.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/teach/judge/regions.h"

namespace rt {
namespace {

/// Returns the size of the grain at each pixel of `area`, as the mean over its channels.
std::vector<double> grains_in(const Bitmap& picture, const LightOfLevel& light, const Rectangle& area) {
    std::vector<double> grains;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            double sum = 0;
            for (int channel = 0; channel < 3; ++channel) sum += std::abs(grain_at(picture, light, x, y, channel));
            grains.push_back(sum / 3);
        }
    }
    return grains;
}

double quantile_of(std::vector<double> values, double share) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

/// Returns the light of one level, at the brightest channel of the middle of `area`.
double level_in(const Bitmap& picture, const LightOfLevel& light, const Rectangle& area) {
    const std::uint8_t* const middle = picture.at(area.x + area.width / 2, area.y + area.height / 2);
    const std::size_t level = std::clamp<std::size_t>(*std::max_element(middle, middle + 3), 16, 254);
    return light[level + 1] - light[level];
}

}  // namespace

double typical_noise_ratio(const Bitmap& theirs, const Bitmap& ours, double gamma) {
    constexpr double below_edges = 0.7;  // An edge spoils at most a quarter of a region.
    constexpr std::size_t fewest_regions = 6;
    if (ours.width < 2 || ours.height < 2) return 1;
    const LightOfLevel light = light_of_levels(gamma);
    const RegionGrid grid(ours.width, ours.height);
    std::vector<double> ratios;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const Rectangle area = grid.area_of(i);
        const double level = level_in(ours, light, area);
        const double their = quantile_of(grains_in(theirs, light, area), below_edges);
        const double our = quantile_of(grains_in(ours, light, area), below_edges);
        if (std::max(their, our) > level) ratios.push_back(std::max(their, level / 2) / std::max(our, level / 2));
    }
    return ratios.size() < std::max(fewest_regions, grid.size() / 50) ? 1 : quantile_of(ratios, 0.5);
}

double total_noise_ratio(const Bitmap& theirs, const Bitmap& ours, double gamma) {
    if (ours.width < 2 || ours.height < 2) return 1;
    const LightOfLevel light = light_of_levels(gamma);
    const auto noise_of = [&](const Bitmap& picture) {
        const std::vector<double> grains = grains_in(picture, light, {0, 0, picture.width, picture.height});
        const double squares = std::inner_product(grains.begin(), grains.end(), grains.begin(), 0.0);
        return std::hypot(std::sqrt(squares / static_cast<double>(grains.size())), 1.0 / 255);
    };
    return noise_of(theirs) / noise_of(ours);
}

}  // namespace rt
