// Each file is built here byte by byte, as a program with one bug would write it.
#include "src/teach/picture/picture_file.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "framework/io/error.h"
#include "src/teach/mistakes/mistake.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

PictureFile decoded_picture(const std::string& bytes) { return decode_picture({"picture", bytes}); }

std::string fault_ids(const PictureFile& picture) {
    std::string ids;
    for (const FileFault& fault : picture.faults) ids += fmt::format("{}{}", ids.empty() ? "" : " ", fault.mistake->id);
    return ids;
}

/// Every picture here has 2 by 2 pixels with these levels. 10 and 13 are the bytes that text mode touches.
const std::vector<std::uint8_t> meant_levels{255, 0, 7, 10, 13, 10, 1, 2, 3, 40, 50, 60};

void check_picture_file(const std::string& bytes, const std::string& ids) {
    CAPTURE(bytes);
    const PictureFile picture = decoded_picture(bytes);
    CHECK(picture.bitmap.width == 2);
    CHECK(picture.bitmap.channels == meant_levels);
    CHECK(fault_ids(picture) == ids);
}

std::string picture_problem(const std::string& bytes) {
    try {
        return "no error, but " + fault_ids(decoded_picture(bytes));
    } catch (const Error& error) {
        return error.what();
    }
}

std::string p3_starting(const std::string& first_pixel) {
    return "P3\n2 2\n255\n" + first_pixel + "\n10 13 10\n1 2 3\n40 50 60\n";
}

std::string bmp_with(char offset, const std::string& row_padding) {
    return "BM\0\0\0\0\0\0\0\0"s + offset + "\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0\x18\0"s + std::string(24, '\0') +
           "\3\2\1\x3C\x32\x28" + row_padding + "\7\0\xFF\n\r\n"s + row_padding;
}

const std::string sound_bmp = bmp_with(54, "\0\0"s);
const std::string sound_p6 = "P6\n2 2\n255\n" + std::string(meant_levels.begin(), meant_levels.end());

std::string through_powershell(const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : replace_all(text, "\n", "\r\n")) bytes.append({letter, '\0'});
    return bytes;
}

TEST_CASE("picture file: a sound file has no fault, however it is laid out or saved") {
    const std::string p3 = p3_starting("255 0 7");
    for (const std::string& bytes :
         {sound_bmp, sound_bmp + "\0\0"s, sound_p6, sound_p6 + "Done.\r\n", p3, p3 + "Done in 3 s\n", p3 + p3,
          replace_all(p3, " ", "\n"), replace_all(p3, "\n", " "), replace_all(p3, "\n", "# P3 1\r\n"),
          "\xEF\xBB\xBF" + p3, through_powershell(p3), replace_all(sound_p6, "255\n", "255\r\n")}) {
        check_picture_file(bytes, "");
    }
}

TEST_CASE("picture file: numbers that are no levels are clamped and named") {
    for (const char* pixel : {"256 0 7", "inf 0 7", "1.#INF 0 7", "99999999999999999999 0 7"}) {
        check_picture_file(p3_starting(pixel), "levels-over-maximum");
    }
    check_picture_file(p3_starting("255 -4 7"), "levels-negative");
    for (const char* nan : {"nan", "-nan", "NaN", "-nan(ind)", "-1.#IND", "-2147483648", "-9223372036854775808"}) {
        check_picture_file(p3_starting(fmt::format("255 {} 7", nan)), "levels-nan");
    }
    check_picture_file(p3_starting("255.999 0.0 7.9"), "levels-not-whole");
    check_picture_file(replace_all(p3_starting("255 0 7"), "255\n", "255.0\n"), "levels-not-whole");
    check_picture_file(p3_starting("300 -4 7.0"), "levels-over-maximum levels-negative levels-not-whole");
    check_picture_file(p3_starting("255 0 7") + "1 2 3\n", "too-many-levels");
    CHECK(decoded_picture("P3 2 2 255 0 0 0 0 0 0 0 300 0 0 0 400").faults.at(0).evidence ==
          "It has 2 of them, and the first is '300' at pixel 0 1.");
}

TEST_CASE("picture file: progress messages are told from the levels") {
    for (const char* message :
         {"\rRows remaining: 12 ", "Row 1 of 2\n", "50% done\n", "\r50 % ", "Eye at 0 0 5\n", "[==  ] ", "12\n"}) {
        check_picture_file(fmt::format("P3\n2 2\n255\n{0}255 0 7\n10 13 10\n{0}1 2 3\n40 50 60\n\rDone.\n", message),
                           "text-in-picture");
    }
    check_picture_file("Loading 3 spheres\n" + p3_starting("Row 0\n255 0 7"), "text-in-picture");
    check_picture_file("Loading...\r\n" + sound_p6, "text-in-picture");
    CHECK(picture_problem(p3_starting("255,0,7")) == Holding("'255,0,7' stands among its numbers"));
    CHECK(picture_problem(p3_starting("")) == "the file ends before its last pixel, after 9 of 12 numbers");
}

TEST_CASE("picture file: binary files are repaired") {
    check_picture_file(replace_all(sound_bmp, "\n", "\r\n"), "text-mode");
    check_picture_file(replace_all(sound_p6, "\n", "\r\n"), "text-mode");
    check_picture_file(bmp_with(0, "\0\0"s), "bmp-offset");
    check_picture_file(bmp_with(54, ""), "bmp-rows-not-padded");
    check_picture_file("BM\xCC\xCC" + bmp_with(56, "\0\0"s).substr(2), "bmp-header-padded");
    check_picture_file(replace_all(bmp_with(0, ""), "\n", "\r\n"), "text-mode bmp-offset bmp-rows-not-padded");
    CHECK(picture_problem(through_powershell(sound_p6)) == Holding("PowerShell"));
    CHECK(picture_problem(sound_bmp.substr(0, sound_bmp.size() - 3)) == "the file ends before its last pixel");
}

TEST_CASE("picture file: a sound file whose every 10 follows a 13 is left alone") {
    const PictureFile picture = decoded_picture(replace_all(sound_bmp, "\n\r\n", "\r\n\1"));
    CHECK(picture.faults.empty());
    CHECK(std::vector<int>(picture.bitmap.at(1, 0), picture.bitmap.at(2, 0)) == std::vector{1, 10, 13});
}

TEST_CASE("picture file: a side past the caller's limit is refused") {
    const std::string png = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\2"s;
    for (const std::string& bytes : {sound_bmp, sound_p6, p3_starting("0 0 0"), png}) {
        CHECK_THROWS_WITH_AS(decode_picture({"picture", bytes}, 1),
                             "it has a side of 2 pixels, which is past the limit of 1", Error);
    }
}

}  // namespace
}  // namespace rt::test
