#include <doctest/doctest.h>

#include "framework/image/codecs.h"
#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

using namespace std::string_literals;
using Values = std::vector<float>;

std::string make_hdr(const std::string& size, const std::string& pixels, const std::string& variables = "") {
    return "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\n" + variables + "\n" + size + "\n" + pixels;
}

/// With an exponent of 136, a byte stands for itself.
std::string hdr_reds(std::initializer_list<char> reds) {
    std::string pixels;
    for (const char red : reds) pixels += red + "\0\0\x88"s;
    return pixels;
}

Values reds_in_hdr(const std::string& bytes) {
    const Image image = std::get<Image>(decode_file(bytes));
    Values reds;
    for (std::size_t i = 0; i < image.channels.size(); i += 3) reds.push_back(image.channels[i]);
    return reds;
}

/// Eight pixels: three reds as they are and a run of five, and then a run for each other byte.
const std::string hdr_planes = "\2\2\0\x08\3\1\2\3\x85\x09\x88\0\x88\0\x88\x88"s;

TEST_CASE("an HDR pixel is three bytes times a power of two, over the file's exposure") {
    const auto values = [](const std::string& pixel, const std::string& variables) {
        return std::get<Image>(decode_file(make_hdr("-Y 1 +X 1", pixel, variables))).channels;
    };
    CHECK(values("\x80\x40\0\x81"s, "") == Values{1, 0.5, 0});
    CHECK(values("\x80\x80\x80\x91", "") == Values(3, 65536));
    CHECK(values("\x80\x80\x80\0"s, "") == Values(3, 0));
    CHECK(values("\x80\x80\x80\x81", "EXPOSURE=  8\nEXPOSURE=.5\nCOLORCORR=1 2 4\n") == Values{0.25, 0.125, 0.0625});
    // The white of sRGB has X : Y : Z = 0.95 : 1 : 1.09.
    for (const float value : values("\x5F\x64\x6D\x88", "FORMAT=32-bit_rle_xyze\n"))
        CHECK(value == doctest::Approx(100).epsilon(0.005));
}

TEST_CASE("each row of an HDR has any of the three encodings") {
    const std::string old_runs = hdr_reds({4}) + "\1\1\1\6" + hdr_reds({5});
    CHECK(reds_in_hdr(make_hdr("-Y 3 +X 8", hdr_planes + old_runs + hdr_reds({1, 2, 3, 4, 5, 6, 7, 8}))) ==
          Values{1, 2, 3, 9, 9, 9, 9, 9, 4, 4, 4, 4, 4, 4, 4, 5, 1, 2, 3, 4, 5, 6, 7, 8});
    CHECK(reds_in_hdr(make_hdr("-Y 1 +X 259", hdr_reds({7}) + "\1\1\1\2\1\1\1\1")) == Values(259, 7));
}

TEST_CASE("an HDR may start at any corner, and list rows or columns") {
    const std::string pixels = hdr_reds({1, 2, 3, 4, 5, 6});
    CHECK(reds_in_hdr(make_hdr("+Y 2 +X 3", pixels)) == Values{4, 5, 6, 1, 2, 3});
    CHECK(reds_in_hdr(make_hdr("-Y 2 -X 3", pixels)) == Values{3, 2, 1, 6, 5, 4});
    CHECK(reds_in_hdr(make_hdr("+X 3 -Y 2", pixels)) == Values{1, 3, 5, 2, 4, 6});
    CHECK(reds_in_hdr(make_hdr("-X 3 +Y 2", pixels)) == Values{6, 4, 2, 5, 3, 1});
}

TEST_CASE("an HDR that is cut, oversized or damaged is refused") {
    CHECK(every_cut_is_refused(make_hdr("-Y 1 +X 8", hdr_planes)));
    CHECK(image_is_refused(make_hdr("-Y 1 +X 9", hdr_planes), "wrong length"));
    CHECK(image_is_refused(make_hdr("-Y 1 +X 8", "\2\2\0\x08\x89\1"s), "past its row"));
    CHECK(image_is_refused(make_hdr("-Y 1 +X 2", hdr_reds({1}) + "\1\1\1\2"), "past its row"));
    CHECK(image_is_refused(make_hdr("-Y 99999 +X 8", ""), "limit"));
    CHECK(image_is_refused(make_hdr("8 8", ""), "size"));
}

TEST_CASE("a picture that claims a huge size is given room only for about the rows that it has") {
    Image image = without_rows<float>(2768, 65536);
    CHECK(image.channels.capacity() == 0);
    for (int y = 0; y < 20; ++y) {
        add_row(image);
        CHECK(image.channels.capacity() <= 8 * image.channels.size());
    }
}

}  // namespace
}  // namespace rt::test
