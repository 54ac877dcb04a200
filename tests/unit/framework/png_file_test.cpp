#ifndef RT_MINIMAL

#include <doctest/doctest.h>

#include <boost/crc.hpp>

#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

enum PngKind : char { png_grey = 0, png_rgb = 2, png_palette = 3, png_grey_alpha = 4, png_rgb_alpha = 6 };

std::string png_chunk(const std::string& name, const std::string& data) {
    const std::string named = name + data;
    boost::crc_32_type crc;
    crc.process_bytes(named.data(), named.size());
    return big_endian_bytes(std::int64_t(data.size())) + named + big_endian_bytes(crc.checksum());
}

/// A PNG made without libpng. `rows` have their filter bytes, and are stored in one uncompressed block.
std::string make_png(int width, int height, char depth, PngKind kind, const std::string& rows,
                     const std::string& chunks = {}, bool interlaced = false) {
    std::int64_t sum = 1, sum_of_sums = 0;
    for (const char byte : rows) sum_of_sums += sum += std::uint8_t(byte);
    const auto size = std::int64_t(rows.size());
    const std::string zlib = "\x78\1\1" + little_endian_bytes(size, 2) + little_endian_bytes(~size, 2) + rows +
                             big_endian_bytes(sum_of_sums % 65521 << 16 | sum % 65521);
    const std::string header =
        big_endian_bytes(width) + big_endian_bytes(height) + std::string{depth, kind, 0, 0, interlaced};
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks + png_chunk("IDAT", zlib) + png_chunk("IEND", "");
}

TEST_CASE("a PNG's alpha is read as a grey, unless it is opaque") {
    const auto alpha_of = [](const std::string& bytes) { return details_of_file(bytes).alpha.channels; };
    CHECK(alpha_of(make_png(2, 1, 8, png_rgb_alpha, "\0\1\2\3\4\5\6\7\xFF"s)) == Levels{4, 4, 4, 255, 255, 255});
    CHECK(alpha_of(make_png(1, 1, 8, png_grey_alpha, "\0\1\2"s)) == Levels{2, 2, 2});
    CHECK(alpha_of(make_png(1, 1, 16, png_grey_alpha, "\0\1\2\x40\x40"s)) == Levels{64, 64, 64});
    const std::string palette = png_chunk("PLTE", "\1\2\3") + png_chunk("tRNS", "\7");
    CHECK(alpha_of(make_png(1, 1, 8, png_palette, "\0\0"s, palette)) == Levels{7, 7, 7});
    CHECK(alpha_of(make_png(1, 1, 8, png_rgb_alpha, "\0\1\2\3\xFF"s)).empty());
    CHECK(alpha_of(make_png(1, 1, 8, png_rgb, "\0\1\2\3"s)).empty());
}

TEST_CASE("a PNG keeps its 16 bits, and says what its levels mean") {
    CHECK(details_of_file(make_png(1, 1, 16, png_rgb, "\0\xFF\xFF\1\2\0\1"s)).exact.channels ==
          std::vector{1.0F, 258.0F / 65535, 1.0F / 65535});
    const auto with = [](const std::string& chunks) {
        return details_of_file(make_png(1, 1, 8, png_grey, "\0\1"s, chunks));
    };
    const auto gamma = [](int value) { return png_chunk("gAMA", big_endian_bytes(value)); };
    CHECK(with("").exact.channels.empty());
    CHECK(with(gamma(100'000)).is_linear);
    CHECK_FALSE(with(gamma(45'455)).is_linear);
    CHECK(with(gamma(45'455)).profile.is_srgb());
    // (128 / 255)^4 is a light of 0.0635.
    CHECK(srgb_levels_in_file(make_png(1, 1, 8, png_grey, "\0\x80"s, gamma(25'000))) == Levels(3, 71));
    const auto primaries = [](int green_x, int green_y) {
        std::string numbers;
        for (const int each : {31'270, 32'900, 64'000, 33'000, green_x, green_y, 15'000, 6'000})
            numbers += big_endian_bytes(each);
        return png_chunk("cHRM", numbers);
    };
    CHECK(with(primaries(30'000, 60'000)).profile.is_srgb());
    // The red of Adobe RGB is that of sRGB, but 1.398 times as strong.
    CHECK(with(primaries(21'000, 71'000)).profile.srgb_from_file.value().col(0).isApprox(Vector3(1.398, 0, 0), 1e-3));
}

TEST_CASE("every kind of PNG is read as its stored levels") {
    CHECK(levels_in_file(make_png(1, 2, 8, png_rgb, "\0\1\2\3\0\4\5\6"s)) == Levels{1, 2, 3, 4, 5, 6});
    CHECK(levels_in_file(make_png(1, 1, 8, png_rgb_alpha, "\0\1\2\3\0"s)) == Levels{1, 2, 3});
    CHECK(levels_in_file(make_png(1, 1, 16, png_rgb, "\0\xFF\xFF\x80\x80\0\xFF"s)) == Levels{255, 128, 1});
    CHECK(levels_in_file(make_png(1, 1, 16, png_grey_alpha, "\0\x40\x40\0\0"s)) == Levels{64, 64, 64});
    CHECK(levels_in_file(make_png(2, 1, 2, png_grey, "\0\x70"s)) == Levels{85, 85, 85, 255, 255, 255});
    const std::string palette = png_chunk("PLTE", "\1\2\3\4\5\6") + png_chunk("tRNS", "\0"s);
    CHECK(levels_in_file(make_png(2, 1, 1, png_palette, "\0\x80"s, palette)) == Levels{4, 5, 6, 1, 2, 3});
    const std::string linear = png_chunk("gAMA", big_endian_bytes(100'000));
    CHECK(levels_in_file(make_png(1, 1, 8, png_grey, "\0\x40"s, linear)) == Levels{64, 64, 64});
    // Of Adam7's passes, a 2 by 2 picture has the first, the sixth and the seventh.
    CHECK(levels_in_file(make_png(2, 2, 8, png_grey, "\0\1\0\2\0\3\4"s, "", true)) ==
          Levels{1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4});
}

TEST_CASE("a PNG keeps every level") {
    for (const Bitmap& bitmap : {noise_bitmap(1, 1), noise_bitmap(131, 67), Bitmap(2000, 1000)}) {
        const std::string bytes = encode_file("a.png", bitmap);
        CHECK(bytes.starts_with("\x89PNG"));
        CHECK(std::get<Bitmap>(decode_file(bytes)) == bitmap);
    }
}

TEST_CASE("a PNG that is cut, oversized or damaged is refused") {
    std::string bytes = make_png(1, 1, 8, png_rgb, "\0\1\2\3"s);
    CHECK(every_cut_is_refused(bytes));
    bytes[bytes.find("\1\2\3")] = 9;
    CHECK(image_is_refused(bytes, "damaged PNG"));
    CHECK(image_is_refused(make_png(1, 2, 8, png_rgb, "\0\1\2\3"s), "damaged PNG"));
    CHECK(image_is_refused(make_png(16'384, 16'384, 8, png_rgb, "\0"s), "ends before"));
    CHECK(image_is_refused(make_png(2'000'000'000, 2'000'000'000, 8, png_rgb, "\0"s), "limit of 65536"));
}

TEST_CASE("a PNG chunk that claims gigabytes is refused") {
    CHECK(image_is_refused(make_png(1, 1, 8, png_grey, "\0\1"s, big_endian_bytes(2'000'000'000) + "tEXt"), "PNG"));
}

}  // namespace
}  // namespace rt::test

#endif
