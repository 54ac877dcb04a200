#include <doctest/doctest.h>

#include "framework/image/gif_writer.h"
#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

TEST_CASE("the output format follows the extension, in any letter case") {
    CHECK(output_format("a.png/b.BmP") == ImageFormat::bmp);
    CHECK(output_format("a.bmp.ppm") == ImageFormat::ppm);
    for (const char* path : {"a.tga", "a", "a.bmp/"}) {
        CHECK(error_from([&] { output_format(path); }).ends_with(".bmp, .png, .jpg, .ppm, .exr or .gif"));
    }
}

TEST_CASE("an image is read by its content, whatever its name") {
    const Scratch scratch;
    const Bitmap bitmap = noise_bitmap(2, 2);
    CHECK(std::get<Bitmap>(read_image(scratch.write("größe 球.png", encode_file("a.bmp", bitmap)))) == bitmap);
}

TEST_CASE("what is not an image is refused") {
    CHECK(image_is_refused("", "empty"));
    CHECK(image_is_refused("<html>", "not a BMP, PNG, PPM, JPEG, EXR, HDR or TGA"));
    CHECK(image_is_refused("DDS |", "the DDS format is not read"));
    const Scratch scratch;
    CHECK(error_from([&] { read_image(scratch.folder()); }).ends_with("it is a folder"));
    CHECK_THROWS_AS(read_image(scratch.path("missing.bmp")), Error);
}

#ifdef RT_MINIMAL
TEST_CASE("a minimal build says what it left out") {
    for (const char* path : {"a.png", "a.jpg", "a.exr", "a.gif"}) {
        CHECK(error_from([&] { output_format(path); }).find("MINIMAL=1") != std::string::npos);
    }
    for (const char* signature : {"\x89PNG", "\xFF\xD8", "v/1\1"}) CHECK(image_is_refused(signature, "MINIMAL=1"));
    CHECK_THROWS_AS(GifWriter("a.gif", 25), Error);
}
#else
TEST_CASE("a JPEG that is written keeps colours a pixel wide") {
    Bitmap stripes(16, 8);
    for (std::size_t pixel = 0; pixel < stripes.channels.size() / 3; ++pixel)
        stripes.channels[3 * pixel + pixel % 2 * 2] = 200;
    const std::string bytes = encode_file("a.JPEG", stripes);
    CHECK(bytes.starts_with("\xFF\xD8\xFF"));
    const Levels levels = levels_in_file(bytes);
    REQUIRE(levels.size() == stripes.channels.size());
    for (std::size_t i = 0; i < levels.size(); ++i) CHECK(std::abs(levels[i] - stripes.channels[i]) <= 8);
    CHECK(error_from([] { encode_file("a.jpg", Bitmap(65'536, 1)); }).find("65500") != std::string::npos);
}

TEST_CASE("random damage to an image file gives a picture or an Error") {
    const Bitmap bitmap = noise_bitmap(5, 4);
    const Scratch scratch;
    std::mt19937 random(7);
    int refusals = 0;
    for (const std::string& whole : {encode_file("a.bmp", bitmap), encode_file("a.ppm", bitmap),
                                     encode_file("a.png", bitmap), encode_file("a.exr", Image(5, 4))}) {
        for (int trial = 0; trial < 200; ++trial) {
            std::string bytes = whole;
            for (int hit = 0; hit < 2; ++hit) bytes[random() % bytes.size()] = static_cast<char>(random());
            const std::string path = scratch.write(std::to_string(random()), bytes);
            CHECK_NOTHROW(refusals += !error_from([&] { read_image(path); }).empty());
        }
    }
    CHECK(refusals > 200);
}
#endif

}  // namespace
}  // namespace rt::test
