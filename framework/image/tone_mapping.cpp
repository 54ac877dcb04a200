#include "framework/image/tone_mapping.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace rt {
namespace {

using Rgb = std::array<float, 3>;

/// An image's pixels, normalised and then scaled. They are worked out when asked for, since a large image leaves no
/// room for a copy.
class ScaledPixels {
public:
    ScaledPixels(const Image& image, Normalize mode, double scale)
        : channels_(image.channels), scale_(static_cast<float>(scale)) {
        if (mode != Normalize::off) {
            for (std::size_t i = 0; i < channels_.size(); ++i) maxima_[i % 3] = std::max(maxima_[i % 3], channels_[i]);
        }
        if (mode == Normalize::together) maxima_.fill(std::max({maxima_[0], maxima_[1], maxima_[2]}));
        std::replace(maxima_.begin(), maxima_.end(), 0.0F, 1.0F);
    }

    std::size_t size() const { return channels_.size() / 3; }

    Rgb operator[](std::size_t pixel) const {
        Rgb rgb;
        for (std::size_t c = 0; c < 3; ++c) rgb[c] = channels_[3 * pixel + c] / maxima_[c] * scale_;
        return rgb;
    }

private:
    const std::vector<float>& channels_;
    float scale_;
    Rgb maxima_{};
};

double luminance(const Rgb& rgb) { return std::max(0.0, 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]); }

/// The luminance that would follow `rank` others if they were sorted. Floats that are not negative sort as their bits
/// do, so counting finds the upper half of its bits, and then the lower.
float luminance_of_rank(const ScaledPixels& pixels, std::size_t rank) {
    std::uint32_t found = 0;
    for (const int shift : {16, 0}) {
        std::vector<std::uint32_t> counts(std::size_t{1} << 16);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(luminance(pixels[i]))) >> shift;
            if (bits >> 16 == found) ++counts[bits & 0xFFFF];
        }
        std::uint32_t half = 0;
        while (rank >= counts[half]) rank -= counts[half++];
        found = found << 16 | half;
    }
    return std::bit_cast<float>(found);
}

/// A `ToneMap`, fitted to one image.
class ReinhardCurve {
public:
    ReinhardCurve(const ScaledPixels& pixels, const ToneMap& tone_map) : tone_map_(tone_map) {
        constexpr double black = 1e-6;  // Keeps the logarithm of a black pixel finite.
        double log_sum = 0;
        for (std::size_t i = 0; i < pixels.size(); ++i)
            log_sum += std::log(static_cast<float>(luminance(pixels[i])) + black);
        const auto count = static_cast<double>(pixels.size());
        exposure_ = tone_map.key / std::exp(log_sum / count);
        if (tone_map.burn_percent <= 0) return;
        const auto rank = static_cast<std::size_t>(std::round((count - 1) * (1 - tone_map.burn_percent / 100)));
        white_ = exposure_ * luminance_of_rank(pixels, rank);
    }

    Rgb operator()(Rgb rgb) const {
        const double original = luminance(rgb);
        const double exposed = exposure_ * original;
        const double burn = white_ ? exposed / (*white_ * *white_) : 0;
        const double shown = exposed * (1 + burn) / (1 + exposed);
        for (float& value : rgb) {
            const double tint = original > 0 ? std::pow(value / original, tone_map_.saturation) : 0;
            value = static_cast<float>(std::min(shown * tint, 1.0));
        }
        return rgb;
    }

private:
    ToneMap tone_map_;
    double exposure_;
    std::optional<double> white_;  ///< The least exposed luminance that burns out, if any does.
};

float to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

}  // namespace

float apply_gamma(float linear, double gamma) {
    if (gamma == srgb_curve) return to_srgb(linear);
    return gamma == 1 ? linear : std::pow(linear, static_cast<float>(1 / gamma));
}

float from_srgb(float stored) {
    return static_cast<float>(stored <= 0.04045F ? stored / 12.92 : std::pow((stored + 0.055) / 1.055, 2.4));
}

const std::array<float, 256> light_of_srgb_level = [] {
    std::array<float, 256> table{};
    for (std::size_t level = 0; level < table.size(); ++level) table[level] = from_srgb(float(level) / 255);
    return table;
}();

Image develop_linear(Image image, const FilmSettings& film) {
    const ScaledPixels pixels(image, film.normalize, film.exr_scale);
    for (std::size_t i = 0; i < pixels.size(); ++i) std::copy_n(pixels[i].data(), 3, &image.channels[3 * i]);
    return image;
}

Bitmap develop(const Image& image, const FilmSettings& film) {
    const ScaledPixels pixels(image, film.normalize, film.tone_map ? film.exr_scale : 1);
    const auto exposure = static_cast<float>(film.exposure);
    const double gamma = film.tone_map ? film.tone_map->gamma.value_or(film.gamma) : film.gamma;
    Bitmap bitmap(image.width, image.height);
    const auto fill = [&](const auto& curve) {
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const Rgb rgb = curve(pixels[i]);
            for (std::size_t c = 0; c < 3; ++c)
                bitmap.channels[3 * i + c] = to_level(apply_gamma(rgb[c] * exposure, gamma));
        }
    };
    if (film.tone_map && pixels.size() > 0) {
        fill(ReinhardCurve(pixels, *film.tone_map));
    } else {
        fill([](const Rgb& rgb) { return rgb; });
    }
    return bitmap;
}

}  // namespace rt
