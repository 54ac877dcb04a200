// From linear light to the levels of an 8-bit image.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "framework/image/image.h"

namespace rt {

/// In place of a gamma: the piecewise curve of IEC 61966-2-1.
inline constexpr double srgb_curve = 0;

/// The global operator of Reinhard et al., "Photographic Tone Reproduction for Digital Images" (2002).
struct ToneMap {
    double key = 0.18;
    double burn_percent = 0;  ///< The share of pixels that may burn out to white.
    double saturation = 1;
    std::optional<double> gamma;  ///< Replaces `FilmSettings::gamma`.
};

enum class Normalize { off, together, each_channel };

/// What happens to a rendered image on its way to a file. Normalising comes first, and the gamma last.
struct FilmSettings {
    Normalize normalize = Normalize::off;  ///< Divide by the image's maximum.
    double exr_scale = 1;                  ///< The value of white in an EXR file and for the tone map.
    std::optional<ToneMap> tone_map;
    double gamma = 1;     ///< Or `srgb_curve`.
    double exposure = 1;  ///< Multiplies the colours of an 8-bit picture, after its tone map and before its gamma.

    /// True if a pixel's level is just `to_level` of its own colour.
    bool is_plain() const { return normalize == Normalize::off && !tone_map && gamma == 1 && exposure == 1; }
    /// True if a picture's levels are not proportional to light. The curve of a photograph must then be undone first.
    bool has_curve() const { return gamma != 1 || tone_map; }
    bool needs_whole_image() const { return normalize != Normalize::off || tone_map; }
};

/// Clamps to 0..1, multiplies by 255 and truncates. NaN is 0.
/// The small bias keeps a value that is a whole level on paper, such as 0.2, from being rounded to just below it.
inline std::uint8_t to_level(float value) {
    const float level = value * 255 + 1.0F / 4096;
    const float positive = level > 0 ? level : 0;
    return static_cast<std::uint8_t>(static_cast<int>(positive < 255 ? positive : 255));
}

/// `gamma` may be `srgb_curve`.
float apply_gamma(float linear, double gamma);

/// The inverse of the sRGB curve: the light that a stored value from 0 to 1 stands for.
float from_srgb(float stored);

/// `from_srgb` of each 8-bit level.
extern const std::array<float, 256> light_of_srgb_level;

/// The values for an EXR file: normalised and scaled, but not tone mapped.
Image develop_linear(Image image, const FilmSettings& film);

Bitmap develop(const Image& image, const FilmSettings& film);

}  // namespace rt
