#ifndef RT_MINIMAL

#include <doctest/doctest.h>

#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

/// An uncompressed EXR of 16-bit floats, made without OpenEXR, whose top left pixel is at (-3, 5).
/// Each channel has a one-letter name, and `row` is the only one stored.
std::string make_exr(const std::string& channels, const std::string& row, int width = 1, int height = 1) {
    const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
        return name + '\0' + type + '\0' + little_endian_bytes(std::int64_t(value.size())) + value;
    };
    const std::string one = little_endian_bytes(1), float_one = little_endian_bytes(0x3F800000);
    std::string list;
    for (const char name : channels) list += std::string{name, 0} + one + little_endian_bytes(0) + one + one;
    const std::string window = little_endian_bytes(-3) + little_endian_bytes(5) + little_endian_bytes(width - 4) +
                               little_endian_bytes(height + 4);
    const std::string header = "v/1\1\2\0\0\0"s + attribute("channels", "chlist", list + '\0') +
                               attribute("compression", "compression", "\0"s) +
                               attribute("dataWindow", "box2i", window) + attribute("displayWindow", "box2i", window) +
                               attribute("lineOrder", "lineOrder", "\0"s) +
                               attribute("pixelAspectRatio", "float", float_one) +
                               attribute("screenWindowCenter", "v2f", std::string(8, '\0')) +
                               attribute("screenWindowWidth", "float", float_one) + '\0';
    return header + little_endian_bytes(std::int64_t(header.size()) + 8, 8) + little_endian_bytes(5) +
           little_endian_bytes(std::int64_t(row.size())) + row;
}

const std::string half_one = "\0\x3C"s, half_two = "\0\x40"s, half_quarter = "\0\x34"s;

TEST_CASE("an EXR keeps its alpha") {
    const ImageDetails details = details_of_file(make_exr("AY", half_quarter + half_one + half_two + half_two, 2));
    CHECK(details.alpha.channels == Levels{64, 64, 64, 255, 255, 255});
    CHECK(details.unused.empty());
}

TEST_CASE("an EXR's channels are found by name, wherever its window is") {
    CHECK(std::get<Image>(decode_file(make_exr("ABGR", half_one + half_quarter + half_one + half_two))).channels ==
          std::vector<float>{2, 1, 0.25});
    CHECK(std::get<Image>(decode_file(make_exr("Y", half_two + half_quarter, 2))).channels ==
          std::vector<float>{2, 2, 2, 0.25, 0.25, 0.25});
    CHECK(image_is_refused(make_exr("Z", half_one), "no R, G and B"));
}

TEST_CASE("an EXR keeps every bit of a float") {
    Image image(7, 40);
    std::mt19937 random(1);
    for (float& value : image.channels) value = std::uniform_real_distribution<float>(-1, 1e6F)(random);
    CHECK(std::get<Image>(decode_file(encode_file("a.exr", image))) == image);
}

TEST_CASE("an EXR that is cut or oversized is refused") {
    CHECK(every_cut_is_refused(make_exr("Y", half_one)));
    CHECK(every_cut_is_refused(encode_file("a.exr", Image(4, 4))));
    CHECK(image_is_refused(make_exr("Y", half_one, 16'000, 16'000)));
    const std::string claim = "note\0string\0"s + little_endian_bytes(2'000'000'000);
    CHECK(image_is_refused(make_exr("Y", half_one).insert(8, claim), "ends before"));
    CHECK(image_is_refused(make_exr("Y", half_one, 1, 1'000'000'000), "limit of 65536"));
}

}  // namespace
}  // namespace rt::test

#endif
