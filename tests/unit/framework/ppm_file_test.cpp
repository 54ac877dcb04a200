#include <doctest/doctest.h>

#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

TEST_CASE("a PPM is written as P6, top row first") {
    Bitmap bitmap(1, 2);
    bitmap.channels = {1, 2, 3, 4, 5, 10};
    CHECK(encode_file("a.ppm", bitmap) == "P6\n1 2\n255\n\1\2\3\4\5\n");
}

TEST_CASE("a PPM's header may be laid out in any way") {
    CHECK(levels_in_file("P6 1 1 255 \n #") == Levels{'\n', ' ', '#'});
    CHECK(levels_in_file("P6\r# by hand\r#\n1\t1# size\n255\nabc") == Levels{'a', 'b', 'c'});
    CHECK(levels_in_file("P3\r\n2 1\r\n255\r\n1 2 3\r\n4 5 6") == Levels{1, 2, 3, 4, 5, 6});
}

TEST_CASE("a binary PPM whose header ends in CRLF is read if its length shows that") {
    CHECK(levels_in_file("P6\r\n1 1\r\n255\r\nabc") == Levels{'a', 'b', 'c'});
    CHECK(levels_in_file("P6\r1 1\r255\r\nbc") == Levels{'\n', 'b', 'c'});
}

TEST_CASE("a PPM is scaled by its maximum, and may be grey") {
    CHECK(levels_in_file("P3 1 1 15 0 1 15") == Levels{0, 17, 255});
    CHECK(levels_in_file("P6 1 1 65535\n\xFF\xFF\x80\x80\0\xFF"s) == Levels{255, 128, 1});
    CHECK(levels_in_file("P5 2 1 255\nab") == Levels{'a', 'a', 'a', 'b', 'b', 'b'});
    CHECK(levels_in_file("P2 1 1 5 1") == Levels{51, 51, 51});
}

TEST_CASE("a PPM keeps the values that levels would round") {
    CHECK(details_of_file("P3 1 1 1000 1 500 1000").exact.channels == std::vector{0.001F, 0.5F, 1.0F});
    CHECK(details_of_file("P5 1 1 65535\n\0\1"s).exact.channels == std::vector(3, 1.0F / 65535));
    CHECK(details_of_file("P3 1 1 255 1 2 3").exact.channels.empty());
}

TEST_CASE("a PPM that is cut, oversized or malformed is refused") {
    CHECK(every_cut_is_refused("P6\n# note\n2 1\n255\nabcdef"));
    CHECK(every_cut_is_refused("P3 2 1 255 100 100 100 100 100 1"));
    CHECK(image_is_refused("P3 16384 16384 255 1 2 3", "ends before"));
    CHECK(image_is_refused("P6 4000000000 4000000000 255 abc", "limit"));
    CHECK(image_is_refused("P6 -1 1 255 abc", "not '-1'"));
    CHECK(image_is_refused("P6 1 1 0 abc", "maximum value"));
    CHECK(image_is_refused("P3 1 1 255 1 2 300", "holds 300"));
    CHECK(image_is_refused("P3 1 1 255 1 0.5 3", "not '0.5'"));
}

}  // namespace
}  // namespace rt::test
