#ifndef RT_MINIMAL

#include <doctest/doctest.h>

#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

/// A JPEG made without libjpeg, of flat 8 by 8 blocks. A step of a block's mean is 16 levels, and the codes in `scan`
/// are: 0 for no step, 101 for one up, 100 for one down, then 0 to end the block.
std::string make_jpeg(int width, int height, char components, const std::string& scan) {
    const auto two_bytes = [](std::size_t value) { return std::string{char(value >> 8), char(value)}; };
    const auto segment = [&](char marker, const std::string& data) {
        return "\xFF"s + marker + two_bytes(data.size() + 2) + data;
    };
    std::string frame = "\x08" + two_bytes(std::size_t(height)) + two_bytes(std::size_t(width)) + components;
    std::string selection{components};
    for (char component = 1; component <= components; ++component) {
        frame += {component, 0x11, 0};
        selection += {component, 0};
    }
    return "\xFF\xD8" + segment('\xDB', '\0' + std::string(64, '\x80')) + segment('\xC0', frame) +
           segment('\xC4', "\0\1\1"s + std::string(14, '\0') + "\0\1"s) +
           segment('\xC4', "\x10\1" + std::string(16, '\0')) + segment('\xDA', selection + "\0\x3F\0"s) + scan +
           "\xFF\xD9";
}

std::string with_marker(std::string jpeg, char marker, const std::string& data) {
    return jpeg.insert(2, "\xFF"s + marker + big_endian_bytes(std::int64_t(data.size()) + 2, 2) + data);
}

TEST_CASE("each of Exif's orientations puts a JPEG's first row and column where the standard says") {
    const auto exif = [](int code) {
        return "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + char(code) + "\0\0"s;
    };
    const auto shown = [](const std::string& data) {
        Bitmap stored(3, 2);
        for (std::size_t i = 0; i < stored.channels.size(); ++i) stored.channels[i] = std::uint8_t('a' + i / 3);
        const Bitmap upright =
            turned_upright(stored, details_of_file(with_marker(make_jpeg(8, 8, 1, "\x3F"), '\xE1', data)).orientation);
        std::string rows;
        for (int i = 0; i < 6; ++i)
            rows += std::string(i % upright.width == 0 ? " " : "") + char(upright.channels[3 * std::size_t(i)]);
        return rows;
    };
    int code = 0;
    for (const char* rows : {" abc def", " abc def", " cba fed", " fed cba", " def abc", " ad be cf", " da eb fc",
                             " fc eb da", " cf be ad", " abc def"})
        CHECK(shown(exif(code++)) == rows);
    CHECK(shown(exif(6).substr(0, 19)) == " abc def");
}

TEST_CASE("a JPEG's colour profile is joined from its parts") {
    const std::string linear_grey = icc_profile({{"kTRC", "curv" + std::string(8, '\0')}});
    std::string jpeg = with_marker(make_jpeg(1, 1, 1, "\x3F"), '\xE2', "ICC_PROFILE\0\2\2"s + linear_grey.substr(140));
    jpeg = with_marker(jpeg, '\xE2', "ICC_PROFILE\0\1\2"s + linear_grey.substr(0, 140));
    CHECK(srgb_levels_in_file(jpeg) == Levels(3, 188));  // 128 of 255 is a light of 0.502.
}

TEST_CASE("a grey JPEG is read, top row first") {
    // 1010 1000: one step up from 128, then one back down.
    const Bitmap bitmap = std::get<Bitmap>(decode_file(make_jpeg(1, 9, 1, "\xA8")));
    REQUIRE(bitmap.height == 9);
    CHECK(Levels(bitmap.at(0, 7), bitmap.at(0, 9)) == Levels{144, 144, 144, 128, 128, 128});
}

TEST_CASE("a colour JPEG is turned into red, green and blue") {
    // 00 00 1010: Cr is 16 above the middle, which adds 1.402 times that to red and takes 0.714 times it from green.
    CHECK(levels_in_file(make_jpeg(1, 1, 3, "\x0A")) == Levels{150, 117, 128});
}

TEST_CASE("a JPEG is read in spite of flaws that cost no pixel") {
    std::string jpeg = make_jpeg(1, 1, 3, "\x0A");
    SUBCASE("the scan's last coefficient is 0") { jpeg[jpeg.size() - 5] = 0; }
    SUBCASE("there is padding between segments") { jpeg.insert(2, "\0\0"s); }
    SUBCASE("there is padding after the scan") { jpeg.insert(jpeg.size() - 2, 64, '\0'); }
    SUBCASE("the JFIF version is unknown") { jpeg.insert(2, "\xFF\xE0\0\x10JFIF\0\2\1\0\0\1\0\1\0\0"s); }
    SUBCASE("Adobe's colour transform is unknown") { jpeg.insert(2, "\xFF\xEE\0\x0E"s + "Adobe\0d\0\0\0\0\7"s); }
    SUBCASE("the end marker is missing") { jpeg.resize(jpeg.size() - 2); }
    CHECK(levels_in_file(jpeg) == Levels{150, 117, 128});
}

TEST_CASE("a JPEG that is cut, oversized or CMYK is refused") {
    const std::string whole = make_jpeg(1, 9, 1, "\xA8");
    CHECK(every_cut_is_refused(whole.substr(0, whole.size() - 2)));
    CHECK(image_is_refused(make_jpeg(1, 17, 1, "\xA8"), "premature end"));
    CHECK(image_is_refused(make_jpeg(1, 1, 1, "\xFE\xFE\xFE\xFE"), "bad Huffman code"));
    CHECK(image_is_refused(make_jpeg(16'000, 16'000, 1, "\xA8"), "damaged"));
    CHECK(image_is_refused(make_jpeg(65'000, 65'000, 1, "\xA8"), "limit"));
    CHECK(image_is_refused(make_jpeg(1, 1, 4, "\0"s), "CMYK"));
    CHECK(image_is_refused("\xFF\xD8 not a picture", "JPEG"));
}

}  // namespace
}  // namespace rt::test

#endif
