// Colour spaces. The renderer works with the red, green and blue of sRGB, so an image in another space is converted.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "framework/image/image.h"
#include "framework/math/algebra.h"

namespace rt {

/// Takes a channel's stored value, from 0 to 1, to the light that it stands for.
using TransferCurve = std::function<double(double)>;

/// What the stored values of an image mean. Each member is absent if it is as in sRGB, or too close to matter.
struct ColorProfile {
    std::optional<std::array<TransferCurve, 3>> curves;
    std::optional<Matrix3> srgb_from_file;  ///< Acts on linear light.

    bool is_srgb() const { return !curves && !srgb_from_file; }

    /// The file's light is its stored value to the power `gamma`.
    void set_gamma(double gamma);
    /// `xy` has the chromaticities x and y of the file's red, green, blue and white, in that order.
    void set_primaries(const std::array<double, 8>& xy);
};

/// Reads the primaries and curves of an ICC profile. Throws `Error` if it is damaged, or has only look-up tables.
ColorProfile read_icc_profile(std::string_view bytes);

/// Takes a colour from CIE XYZ to linear sRGB.
Matrix3 srgb_from_xyz();

/// Returns the colours of `raster` as an sRGB file would store them: as light if `is_linear`, and else with the sRGB
/// curve. A colour that sRGB cannot show is clamped.
Raster converted_to_srgb(const Raster& raster, const ColorProfile& profile, bool is_linear);

}  // namespace rt
