#include "framework/image/color_profile.h"

#include <doctest/doctest.h>

#include <cmath>

#include "framework/image/codecs.h"
#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

std::string icc_numbers(const std::string& start, std::initializer_list<double> numbers) {
    std::string bytes = start;
    for (const double number : numbers) bytes += big_endian_bytes(std::lround(number * 65536));
    return bytes;
}

std::string parametric_curve(int type, std::initializer_list<double> numbers) {
    return icc_numbers("para" + big_endian_bytes(0) + big_endian_bytes(type << 16), numbers);
}

std::string sampled_curve(std::initializer_list<int> samples) {
    std::string bytes = "curv" + big_endian_bytes(0) + big_endian_bytes(std::ssize(samples));
    for (const int sample : samples) bytes += big_endian_bytes(sample, 2);
    return bytes;
}

/// A profile with the sRGB curve. `xyz` has the three coordinates of red, then of green and of blue.
std::string profile_with_primaries(const std::array<double, 9>& xyz) {
    std::vector<std::pair<std::string, std::string>> tags;
    for (std::size_t i = 0; i < 9; i += 3) {
        const std::string letter(1, "rgb"[i / 3]);
        tags.emplace_back(letter + "XYZ", icc_numbers("XYZ " + big_endian_bytes(0), {xyz[i], xyz[i + 1], xyz[i + 2]}));
        tags.emplace_back(letter + "TRC", parametric_curve(3, {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}));
    }
    return icc_profile(tags);
}

TEST_CASE("a colour profile takes Display P3 to sRGB, and leaves sRGB alone") {
    const std::string p3 = profile_with_primaries({.5151, .2412, -.0011, .2920, .6922, .0419, .1571, .0666, .7841});
    Bitmap colors(3, 1);
    colors.channels = {200, 100, 50, 128, 128, 128, 0, 255, 0};
    // Linear P3 goes to sRGB by the rows (1.2249, -0.2249, 0), (-0.0421, 1.0421, 0) and (-0.0196, -0.0786, 1.0983).
    CHECK(std::get<Bitmap>(converted_to_srgb(colors, read_icc_profile(p3), false)).channels ==
          Levels{215, 93, 31, 128, 128, 128, 0, 255, 0});
    CHECK(read_icc_profile(profile_with_primaries({.4361, .2225, .0139, .3851, .7169, .0971, .1431, .0606, .7141}))
              .is_srgb());
    for (std::size_t size = 0; size < p3.size(); ++size) CHECK_THROWS_AS(read_icc_profile(p3.substr(0, size)), Error);
}

TEST_CASE("a colour profile of look-up tables is listed as unused") {
    ImageDetails details;
    set_icc_profile(details, icc_profile({{"A2B0", "mft2" + std::string(48, '\0')}}));
    CHECK(details.profile.is_srgb());
    CHECK(details.unused ==
          std::vector<std::string>{"its colour profile, which is damaged or has only look-up tables"});
}

TEST_CASE("each kind of curve in a colour profile is read") {
    const auto light_at_half = [](const std::string& curve) {
        return doctest::Approx(read_icc_profile(icc_profile({{"kTRC", curve}})).curves.value()[1](0.5)).epsilon(1e-4);
    };
    CHECK(light_at_half(sampled_curve({})) == 0.5);
    CHECK(light_at_half(sampled_curve({3 * 256})) == 0.125);
    CHECK(light_at_half(sampled_curve({0, 13'107, 39'321, 65'535})) == 0.4);
    CHECK(light_at_half(parametric_curve(0, {3})) == 0.125);
    CHECK(light_at_half(parametric_curve(1, {2, 1, 0.25})) == 0.5625);
    CHECK(light_at_half(parametric_curve(2, {2, 1, -0.75, 0.5})) == 0.5);
    CHECK(light_at_half(parametric_curve(3, {2, 1, 0, 0.75, 0.6})) == 0.375);
    CHECK(light_at_half(parametric_curve(4, {2, 1, 0, 0, 0.25, 0.125, 0})) == 0.375);
}

TEST_CASE("the primaries of a file of floats are taken to sRGB, with its white kept white") {
    ColorProfile aces_cg;
    aces_cg.set_primaries({0.713, 0.293, 0.165, 0.830, 0.128, 0.044, 0.32168, 0.33767});
    Image colors(2, 1);
    colors.channels = {10, 0, 0, 5, 5, 5};
    const std::vector<float> expected{17.05F, 0, 0, 5, 5, 5};  // ACEScg's red is (1.705, -0.130, -0.024) in sRGB.
    const Image converted = std::get<Image>(converted_to_srgb(colors, aces_cg, true));
    for (std::size_t i = 0; i < 6; ++i) CHECK(converted.channels[i] == doctest::Approx(expected[i]).epsilon(1e-3));

    ColorProfile unknown;
    unknown.set_primaries({});
    CHECK(unknown.is_srgb());
}

}  // namespace
}  // namespace rt::test
