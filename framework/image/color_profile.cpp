#include "framework/image/color_profile.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "framework/image/codecs.h"
#include "framework/image/tone_mapping.h"

namespace rt {
namespace {

double srgb_light_of(double stored) { return from_srgb(static_cast<float>(stored)); }

/// A plain gamma of 2.2 passes, since that is how many files spell sRGB. Beside other primaries it must be kept all the
/// same, because their matrix magnifies the difference.
bool is_near_srgb_curve(const TransferCurve& curve) {
    const auto agrees_at = [&](double stored) { return std::abs(curve(stored) - srgb_light_of(stored)) < 0.015; };
    return agrees_at(0.25) && agrees_at(0.5) && agrees_at(0.75);
}

/// Takes a colour to sRGB such that the file's white stays white. The columns of `xyz_from_file` are the file's
/// primaries. The eye adapts to a white by scaling its three cone responses, which Bradford's matrix gives.
std::optional<Matrix3> adapted_to_srgb(const Matrix3& xyz_from_file) {
    Matrix3 cones_from_xyz;
    cones_from_xyz << 0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296;
    const Matrix3 cones_from_file = cones_from_xyz * xyz_from_file;
    const Matrix3 cones_from_srgb = cones_from_xyz * srgb_from_xyz().inverse();
    const Vector3 gains = (cones_from_srgb * Vector3::Ones()).cwiseQuotient(cones_from_file * Vector3::Ones());
    const Matrix3 matrix = cones_from_srgb.inverse() * Matrix3(gains.asDiagonal()) * cones_from_file;

    const bool is_sensible = (matrix.array().abs() < 100).all();  // Writers that know no primaries give zeros.
    const bool is_near_srgb = ((matrix - Matrix3::Identity()).array().abs() < 0.02).all();
    return is_sensible && !is_near_srgb ? std::optional(matrix) : std::nullopt;
}

/// Returns the data of a tag, or nothing. A profile has a header of 128 bytes and a count of tags. Each tag then has
/// an entry of 12 bytes: its name, and the offset and size of its data.
std::string_view icc_tag(std::string_view profile, std::string_view name) {
    for (std::size_t index = 0, count = big_endian(profile, 128); index < count; ++index) {
        const std::size_t entry = 132 + 12 * index;
        const std::size_t offset = big_endian(profile, entry + 4), size = big_endian(profile, entry + 8);
        if (profile.substr(entry, 4) == name && offset <= profile.size()) return profile.substr(offset, size);
    }
    return {};
}

/// A signed number in units of 1/65536.
double icc_number(std::string_view tag, std::size_t offset) {
    return static_cast<std::int32_t>(big_endian(tag, offset)) / 65536.0;
}

TransferCurve power_curve(double gamma) {
    return [gamma](double stored) { return std::pow(stored, gamma); };
}

/// A `curv` tag has no value for a straight line, one for a gamma, and else evenly spaced samples.
TransferCurve read_sampled_curve(std::string_view tag) {
    const std::size_t count = big_endian(tag, 8);
    if (count <= 1) return power_curve(count == 0 ? 1 : big_endian(tag, 12, 2) / 256.0);
    std::vector<double> samples;
    while (samples.size() < count) samples.push_back(big_endian(tag, 12 + 2 * samples.size(), 2) / 65535.0);
    return [samples](double stored) {
        const double place = stored * double(samples.size() - 1);
        const std::size_t below = std::min(static_cast<std::size_t>(place), samples.size() - 2);
        return std::lerp(samples[below], samples[below + 1], place - double(below));
    };
}

/// A `para` tag is (a x + b)^g + e from x = d on, and c x + f before. Its type says how many of g, a, b, c, d, e and f
/// are given. In type 2, c takes the part of e.
TransferCurve read_parametric_curve(std::string_view tag) {
    constexpr std::array<std::size_t, 5> counts{1, 3, 4, 5, 7};
    const std::size_t type = std::min<std::size_t>(big_endian(tag, 8, 2), counts.size() - 1);
    std::array<double, 7> numbers{1, 1};
    for (std::size_t i = 0; i < counts[type]; ++i) numbers[i] = icc_number(tag, 12 + 4 * i);
    if (type == 2) std::swap(numbers[3], numbers[5]);
    return [numbers](double x) {
        const auto [g, a, b, c, d, e, f] = numbers;
        return std::clamp(x >= d ? std::pow(std::max(a * x + b, 0.0), g) + e : c * x + f, 0.0, 1.0);
    };
}

/// `to_light(channel, value)` decodes a stored value, and `to_stored(light)` encodes the result.
template <class Channel, class Decode, class Encode>
Pixels<Channel> with_other_primaries(Pixels<Channel> pixels, const Matrix3& matrix, Decode to_light, Encode to_stored) {
    for (std::size_t red = 0; red < pixels.channels.size(); red += 3) {
        Channel* const pixel = &pixels.channels[red];
        const Vector3 light = matrix * Vector3(to_light(0, pixel[0]), to_light(1, pixel[1]), to_light(2, pixel[2]));
        for (int channel = 0; channel < 3; ++channel) pixel[channel] = to_stored(std::clamp(light[channel], 0.0, 1e38));
    }
    return pixels;
}

}  // namespace

void ColorProfile::set_gamma(double gamma) {
    const TransferCurve curve = power_curve(gamma);
    if (srgb_from_file || !is_near_srgb_curve(curve)) curves = std::array{curve, curve, curve};
}

void ColorProfile::set_primaries(const std::array<double, 8>& xy) {
    // Programs write Radiance's usual primaries, which are this close, over pixels that are really sRGB.
    constexpr std::array srgb_xy{0.64, 0.33, 0.30, 0.60, 0.15, 0.06};
    const auto is_close = [](double a, double b) { return std::abs(a - b) < 0.025; };
    if (std::equal(srgb_xy.begin(), srgb_xy.end(), xy.begin(), is_close)) return;

    const auto xyz_at = [&](std::size_t i) { return Vector3(xy[i], xy[i + 1], 1 - xy[i] - xy[i + 1]); };
    Matrix3 primaries;
    primaries << xyz_at(0), xyz_at(2), xyz_at(4);
    const Vector3 strengths = primaries.inverse() * xyz_at(6);  // The mixture of the primaries that is white.
    srgb_from_file = adapted_to_srgb(primaries * Matrix3(strengths.asDiagonal()));
}

ColorProfile read_icc_profile(std::string_view bytes) {
    const std::string_view grey_curve = icc_tag(bytes, "kTRC");
    std::array<TransferCurve, 3> curves;
    Matrix3 xyz_from_file = Matrix3::Zero();
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const std::string letter(1, "rgb"[channel]);
        const std::string_view tag = grey_curve.empty() ? icc_tag(bytes, letter + "TRC") : grey_curve;
        curves[channel] = tag.starts_with("para") ? read_parametric_curve(tag) : read_sampled_curve(tag);
        if (!grey_curve.empty()) continue;
        const std::string_view primary = icc_tag(bytes, letter + "XYZ");
        xyz_from_file.col(Eigen::Index(channel)) =
            Vector3(icc_number(primary, 8), icc_number(primary, 12), icc_number(primary, 16));
    }
    ColorProfile profile;
    if (grey_curve.empty()) profile.srgb_from_file = adapted_to_srgb(xyz_from_file);
    if (profile.srgb_from_file || !std::all_of(curves.begin(), curves.end(), is_near_srgb_curve))
        profile.curves = curves;
    return profile;
}

Matrix3 srgb_from_xyz() {
    Matrix3 matrix;
    matrix << 3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570;
    return matrix;
}

Raster converted_to_srgb(const Raster& raster, const ColorProfile& profile, bool is_linear) {
    const Matrix3 matrix = profile.srgb_from_file.value_or(Matrix3::Identity());
    const auto to_light = [&](std::size_t channel, double stored) {
        if (is_linear) return stored;
        return profile.curves ? (*profile.curves)[channel](stored) : srgb_light_of(stored);
    };
    const auto to_stored = [&](double light) {
        return is_linear ? static_cast<float>(light)
                         : apply_gamma(static_cast<float>(std::min(light, 1.0)), srgb_curve);
    };
    if (const Image* const image = std::get_if<Image>(&raster))
        return with_other_primaries(*image, matrix, to_light, to_stored);

    // A photograph has millions of pixels, so both curves are put into tables.
    constexpr std::size_t steps = 1 << 14;
    std::vector<double> lights;
    for (std::size_t i = 0; i < std::size_t{3} * 256; ++i) lights.push_back(to_light(i / 256, double(i % 256) / 255));
    std::vector<std::uint8_t> levels;
    for (std::size_t i = 0; i <= steps; ++i) levels.push_back(to_level(to_stored(double(i) / steps) + 0.5F / 255));
    return with_other_primaries(
        std::get<Bitmap>(raster), matrix,
        [&](std::size_t channel, std::uint8_t level) { return lights[256 * channel + level]; },
        [&](double light) { return levels[static_cast<std::size_t>(std::lrint(std::min(light, 1.0) * steps))]; });
}

}  // namespace rt
