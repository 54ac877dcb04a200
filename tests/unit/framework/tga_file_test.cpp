#if __has_include(<stb/stb_image.h>) || __has_include(<stb_image.h>)

#include <doctest/doctest.h>

#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

/// `flags` is 32 if the top row comes first.
std::string tga_header(char type, int width, int height, char bits, char flags = 0) {
    return "\0\0"s + type + std::string(9, '\0') + little_endian_bytes(width, 2) + little_endian_bytes(height, 2) +
           bits + flags;
}

Levels tga_levels(const std::string& bytes) {
    return std::get<Bitmap>(read_image(Scratch().write("a.TGA", bytes))).channels;
}

TEST_CASE("TGA is blue first and bottom up, plain or in runs, with an alpha") {
    CHECK(tga_levels(tga_header(2, 1, 2, 24) + "\1\2\3\4\5\6") == Levels{6, 5, 4, 3, 2, 1});
    CHECK(tga_levels(tga_header(3, 1, 2, 8, 32) + "\1\2") == Levels{1, 1, 1, 2, 2, 2});
    const std::string runs = tga_header(10, 2, 1, 32) + "\x81\1\2\3\4";
    CHECK(tga_levels(runs) == Levels{3, 2, 1, 3, 2, 1});
    CHECK(details_of_file(runs, "a.tga").alpha.channels == Levels(6, 4));
    CHECK(details_of_file(tga_header(2, 1, 1, 32) + "\1\2\3\0"s, "a.tga").alpha.channels.empty());
    CHECK(details_of_file(tga_header(3, 2, 1, 8, 16) + "\1\2", "a.tga").orientation ==
          Orientation{.runs_leftward = true});
}

TEST_CASE("a TGA file that is cut anywhere, or claims more than it can hold, is refused") {
    for (const std::string& whole : {tga_header(2, 60, 1, 24) + std::string(180, 'x'),
                                     tga_header(10, 61, 1, 24) + "\x3B" + std::string(180, 'x') + "\x80xyz"}) {
        CHECK(tga_levels(whole).at(0) == 'x');
        for (std::size_t size = 0; size < whole.size(); ++size)
            CHECK_THROWS_AS(tga_levels(whole.substr(0, size)), Error);
    }
    CHECK(error_from([] { tga_levels(tga_header(10, 16'000, 16'000, 24) + "\xFFxyz"); }).ends_with("last pixel"));
}

}  // namespace
}  // namespace rt::test

#endif
