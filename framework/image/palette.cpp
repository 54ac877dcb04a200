#include "framework/image/palette.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "framework/math/algebra.h"

namespace rt {
namespace {

constexpr int cell_bits = 6;  // For each channel.
constexpr int blend_hash_bits = 18;

/// The mean colour of some pixels, and how much it matters.
struct WeightedColor {
    Eigen::Vector3d color;
    double weight;
};

/// Colours that will share one entry of the palette.
struct ColorBox {
    std::span<WeightedColor> members;
    Eigen::Vector3d mean = Eigen::Vector3d::Zero();
    Eigen::Vector3d squared_error = Eigen::Vector3d::Zero();

    explicit ColorBox(std::span<WeightedColor> colors) : members(colors) {
        double weight = 0;
        for (const WeightedColor& member : members) {
            mean += member.weight * member.color;
            weight += member.weight;
        }
        mean /= weight;
        for (const WeightedColor& member : members) squared_error += member.weight * (member.color - mean).cwiseAbs2();
    }
};

/// Cuts the box with the largest error at its mean, across its widest axis. False if none can be cut.
bool cut_worst_box(std::vector<ColorBox>& boxes) {
    const auto error_of = [](const ColorBox& box) { return box.members.size() > 1 ? box.squared_error.sum() : 0; };
    ColorBox& worst = *std::max_element(
        boxes.begin(), boxes.end(), [&](const ColorBox& a, const ColorBox& b) { return error_of(a) < error_of(b); });
    if (error_of(worst) == 0) return false;
    int axis = 0;
    worst.squared_error.maxCoeff(&axis);
    const std::span<WeightedColor> members = worst.members;
    const auto upper = std::stable_partition(members.begin(), members.end(), [&](const WeightedColor& member) {
        return member.color[axis] < worst.mean[axis];
    });
    const auto cut = std::clamp<std::size_t>(std::size_t(upper - members.begin()), 1, members.size() - 1);
    worst = ColorBox(members.first(cut));
    boxes.emplace_back(members.subspan(cut));
    return true;
}

/// Bayer's 8 by 8 matrix, from 0 to 63.
constexpr int bayer_threshold(int x, int y) {
    int threshold = 0;
    for (int bit = 0; bit < 3; ++bit) threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return threshold;
}

}  // namespace

ColorHistogram::ColorHistogram() : places_of_cubes_(std::size_t{1} << (3 * cell_bits)), cells_(1) {}

void ColorHistogram::add(const Bitmap& bitmap) {
    const std::uint8_t* const end = bitmap.channels.data() + bitmap.channels.size();
    for (const std::uint8_t* pixel = bitmap.channels.data(); pixel != end;) {
        const PaletteColor color{pixel[0], pixel[1], pixel[2]};
        std::uint64_t run = 0;
        for (; pixel != end && pixel[0] == color[0] && pixel[1] == color[1] && pixel[2] == color[2]; pixel += 3) ++run;
        std::size_t index = 0;
        for (const std::uint8_t level : color) index = index << cell_bits | level >> (8 - cell_bits);
        std::uint32_t& place = places_of_cubes_[index];
        if (place == 0) {
            place = static_cast<std::uint32_t>(cells_.size());
            cells_.emplace_back();
        }
        Cell& cell = cells_[place];
        cell.count += run;
        for (std::size_t channel = 0; channel < 3; ++channel) cell.sum[channel] += run * color[channel];
    }
}

std::vector<PaletteColor> ColorHistogram::fit_palette(std::size_t size) const {
    std::vector<WeightedColor> colors;
    for (const std::uint32_t place : places_of_cubes_) {
        const Cell& cell = cells_[place];
        if (cell.count == 0) continue;
        const Eigen::Vector3d sum(double(cell.sum[0]), double(cell.sum[1]), double(cell.sum[2]));
        colors.push_back({sum / double(cell.count), double(cell.count)});
    }
    if (colors.empty()) return {};

    std::vector<ColorBox> boxes{ColorBox(colors)};
    while (boxes.size() < size && cut_worst_box(boxes)) continue;
    std::vector<PaletteColor> palette;
    for (const ColorBox& box : boxes) {
        const auto level = [&](int channel) { return static_cast<std::uint8_t>(std::lround(box.mean[channel])); };
        palette.push_back({level(0), level(1), level(2)});
    }
    return palette;
}

Ditherer::Ditherer(std::vector<PaletteColor> palette)
    : palette_(std::move(palette)), recent_blends_(std::size_t{1} << blend_hash_bits) {}

/// After Yliluoma, "Arbitrary-palette positional dithering algorithm": the best mix of two colours, with a penalty
/// for a pair so far apart that the pattern would show.
Ditherer::Blend Ditherer::find_blend(std::uint32_t color) const {
    constexpr float pattern_penalty = 0.1F;
    const Eigen::Vector3f wanted(float(color >> 16), float(color >> 8 & 255), float(color & 255));
    const auto entry = [&](std::size_t index) {
        return Eigen::Vector3f(palette_[index][0], palette_[index][1], palette_[index][2]);
    };

    Blend blend{color};
    float least_error = std::numeric_limits<float>::infinity();
    for (std::size_t index = 0; index < palette_.size(); ++index) {
        const float error = (entry(index) - wanted).squaredNorm();
        if (error >= least_error) continue;
        least_error = error;
        blend.nearest = static_cast<std::uint8_t>(index);
    }

    const Eigen::Vector3f nearest = entry(blend.nearest), residue = wanted - nearest;
    for (std::size_t index = 0; index < palette_.size(); ++index) {
        const Eigen::Vector3f step = entry(index) - nearest;
        const float along = step.dot(residue), length2 = step.squaredNorm();
        if (along <= 0) continue;
        const float share = along / length2;
        const float error = (residue - share * step).squaredNorm() + pattern_penalty * share * (1 - share) * length2;
        if (error >= least_error) continue;
        least_error = error;
        blend.other = static_cast<std::uint8_t>(index);
        blend.share_of_other = static_cast<std::uint8_t>(std::lround(share * 64));
    }
    return blend;
}

void Ditherer::dither_row(const std::uint8_t* levels, int y, std::span<std::uint8_t> indices) {
    std::array<int, 8> thresholds{};
    for (int x = 0; x < 8; ++x) thresholds[std::size_t(x)] = bayer_threshold(x, y);
    for (std::size_t x = 0; x < indices.size(); ++x, levels += 3) {
        const auto color = static_cast<std::uint32_t>(levels[0] << 16 | levels[1] << 8 | levels[2]);
        constexpr std::uint32_t golden_ratio = 0x9E3779B1;
        Blend& blend = recent_blends_[color * golden_ratio >> (32 - blend_hash_bits)];
        if (blend.color != color) blend = find_blend(color);
        indices[x] = thresholds[x % 8] < blend.share_of_other ? blend.other : blend.nearest;
    }
}

}  // namespace rt
