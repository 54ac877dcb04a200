#include <doctest/doctest.h>

#include "framework/platform/platform.h"
#include "tests/unit/framework/image_testing.h"
// Last, since it brings in the system's macros.
#include "framework/platform/cimg.h"

// CImg's BMP reader can fall back on this, which would have every other reader compiled too.
template <>
cimg_library::CImg<short>& cimg_library::CImg<short>::load_other(const char*) {
    return *this;
}

namespace rt::test {
namespace {

using namespace std::string_literals;

/// `extra` is what lies between the 54-byte header and the pixels. Both declared sizes are left at 0.
std::string make_bmp(int width, int height, int bits, const std::string& pixels, const std::string& extra = {},
                     int compression = 0, int info_size = 40) {
    return "BM" + std::string(8, '\0') + little_endian_bytes(54 + std::int64_t(extra.size())) +
           little_endian_bytes(info_size) + little_endian_bytes(width) + little_endian_bytes(height) +
           little_endian_bytes(1, 2) + little_endian_bytes(bits, 2) + little_endian_bytes(compression) +
           std::string(20, '\0') + extra + pixels;
}

TEST_CASE("a BMP keeps its alpha and its deep channels") {
    CHECK(details_of_file(make_bmp(1, 2, 32, "abc\1abc\2")).alpha.channels == Levels{2, 2, 2, 1, 1, 1});
    CHECK(details_of_file(make_bmp(1, 1, 32, "abc\0"s)).alpha.channels.empty());
    std::string masks;
    for (const std::int64_t mask : {0x3FF00000LL, 0xFFC00LL, 0x3FFLL, 0xC0000000LL}) masks += little_endian_bytes(mask);
    const ImageDetails deep =
        details_of_file(make_bmp(1, 1, 32, little_endian_bytes(1 << 30 | 1023 << 20 | 1 << 10), masks, 3, 56));
    CHECK(deep.exact.channels == std::vector{1.0F, 1.0F / 1023, 0.0F});
    CHECK(deep.alpha.channels == Levels(3, 85));
}

TEST_CASE("CImg reads back a BMP of each width, and so each padding") {
    const Scratch scratch;
    // The last two sizes need several batches of rows, and a row larger than a batch.
    for (const auto& size : {std::pair{1, 3}, {2, 3}, {3, 3}, {4, 3}, {5, 3}, {301, 400}, {50'001, 2}}) {
        const int width = size.first, height = size.second;
        CAPTURE(width);
        const Bitmap bitmap = noise_bitmap(width, height);
        write_image(scratch.path("a.bmp"), bitmap);
        cimg_library::CImg<short> read;
        read.load_bmp(File(std::fopen(scratch.path("a.bmp").c_str(), "rb")).get());
        REQUIRE(read.width() == width);
        REQUIRE(read.height() == height);
        Bitmap interleaved(width, height);
        cimg_forXYC(read, x, y, channel) interleaved.at(x, y)[channel] = std::uint8_t(read(x, y, 0, channel));
        CHECK(interleaved == bitmap);
        CHECK(std::get<Bitmap>(read_image(scratch.path("a.bmp"))) == bitmap);
    }
}

TEST_CASE("a BMP has the 54-byte header, and blue first in padded rows from the bottom") {
    Bitmap bitmap(1, 2);
    bitmap.channels = {1, 2, 3, 4, 5, 6};
    CHECK(encode_file("a.BMP", bitmap) ==
          "BM\x3E\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0\0\0\0\0\x08\0\0\0"
          "\x13\x0B\0\0\x13\x0B\0\0\0\0\0\0\0\0\0\0\6\5\4\0\3\2\1\0"s);
}

TEST_CASE("BMPs of 24 and 32 bits are read in either row order") {
    for (const int bits : {24, 32}) {
        CHECK(levels_in_file(make_bmp(1, 2, bits, "\6\5\4\x7F\3\2\1\x7F")) == Levels{1, 2, 3, 4, 5, 6});
        CHECK(levels_in_file(make_bmp(1, -2, bits, "\6\5\4\x7F\3\2\1\x7F")) == Levels{4, 5, 6, 1, 2, 3});
    }
}

TEST_CASE("a BMP may have a longer header, a gap before its pixels and bytes after them") {
    CHECK(levels_in_file(make_bmp(1, 1, 24, "\3\2\1.tail", std::string(84 + 2, '\0'), 0, 124)) == Levels{1, 2, 3});
}

TEST_CASE("a BMP's bit fields say where each channel is") {
    const auto masks = [](std::int64_t red, std::int64_t green, std::int64_t blue) {
        return little_endian_bytes(red) + little_endian_bytes(green) + little_endian_bytes(blue);
    };
    CHECK(levels_in_file(make_bmp(1, 1, 32, "\xFF\3\2\1", masks(0xFF000000, 0xFF0000, 0xFF00), 3)) == Levels{1, 2, 3});
    CHECK(levels_in_file(make_bmp(1, 1, 32, "\xFF\xFF\xFF\xFF", masks(0xFFFFFFFF, 0, 1), 3)) == Levels{255, 0, 255});
    CHECK(levels_in_file(make_bmp(1, 1, 16, "\xE0\x07..", masks(0xF800, 0x7E0, 0x1F), 3)) == Levels{0, 255, 0});
    // Without them, 16 bits are 5-5-5, and 16/31 of 255 is 131.6.
    CHECK(levels_in_file(make_bmp(1, 1, 16, "\x10\x7C..")) == Levels{255, 0, 132});
}

TEST_CASE("a BMP's palette may be shorter than its depth allows") {
    const std::string palette = "\3\2\1.\6\5\4.";
    CHECK(levels_in_file(make_bmp(2, 1, 8, "\1\0.."s, palette)) == Levels{4, 5, 6, 1, 2, 3});
    CHECK(levels_in_file(make_bmp(2, 1, 4, "\x10...", palette)) == Levels{4, 5, 6, 1, 2, 3});
    CHECK(levels_in_file(make_bmp(2, 1, 1, "\x80...", palette)) == Levels{4, 5, 6, 1, 2, 3});
    CHECK(image_is_refused(make_bmp(1, 1, 8, "\2...", palette), "palette"));
}

TEST_CASE("a BMP that is cut, oversized or malformed is refused") {
    CHECK(every_cut_is_refused(encode_file("a.bmp", noise_bitmap(3, 2))));
    CHECK(image_is_refused(make_bmp(16'384, 16'384, 24, "...."), "ends before"));
    CHECK(image_is_refused(make_bmp(16'385, 16'384, 24, "...."), "limit of 268435456 pixels"));
    CHECK(image_is_refused(make_bmp(2'000'000'000, 1, 24, "...."), "limit of 65536 pixels a side"));
    CHECK(image_is_refused(make_bmp(1, INT32_MIN, 24, "...."), "limit"));
    CHECK(image_is_refused(make_bmp(-1, 1, 24, "...."), "no pixels"));
    CHECK(image_is_refused(make_bmp(1, 0, 24, "...."), "no pixels"));
    CHECK(image_is_refused(make_bmp(1, 1, 0, "...."), "0 bits"));
    CHECK(image_is_refused(make_bmp(1, 1, 8, "....", "....", 1), "compressed"));
    CHECK(image_is_refused(make_bmp(1, 1, 24, "....", "", 0, 12), "12 bytes"));
    CHECK(image_is_refused(make_bmp(1, 1, 24, "....", "", 0, -1), "inside the header"));
}

}  // namespace
}  // namespace rt::test
