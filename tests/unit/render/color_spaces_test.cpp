// What an image's levels stand for, and what its alpha does.
#include <doctest/doctest.h>

#include <cmath>

#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "tests/reports.h"
#include "tests/unit/framework/image_testing.h"
#include "tests/unit/render/image_files.h"

namespace rt::test {
namespace {

/// The level 128, as it is stored and as the light that it stands for by IEC 61966-2-1.
const double stored_128 = 128.0 / 255, light_128 = std::pow((stored_128 + 0.055) / 1.055, 2.4);

/// A tile under the sun, with the texture `t`.
Probe textured_tile(const std::string& image, const std::string& material, const std::string& settings) {
    return {"(Texture t (image " + image + ")) (Material m (color 1 1 1) (kd 1) " + material + ")",
            "(I l sun) (I a tile)", "(T 0 0 10)", settings, "(fov .01)"};
}

/// A white BMP of 32 bits and one pixel.
std::string white_with_alpha(const Scratch& scratch, char alpha) {
    std::string bytes(54, '\0');
    for (const auto& [offset, value] : {std::pair{0, 'B'}, {1, 'M'}, {10, 54}, {14, 40}, {18, 1}, {22, 1}, {28, 32}})
        bytes[std::size_t(offset)] = value;
    return '"' + scratch.write(fmt::format("{}.bmp", int(alpha)), bytes + "\xFF\xFF\xFF" + alpha) + '"';
}

}  // namespace

TEST_CASE_FIXTURE(ImageFiles, "sRGB: a colour image is decoded if the picture has a curve, or if it says so") {
    const std::string image = plain(grey(stored_128));
    for (const char* curve : {"(gamma srgb)", "(gamma 2.2)", "(tonemap)"})
        check_color(textured_tile(image, "(map t color)", curve), grey(light_128));
    check_color(textured_tile(image, "(map t color)", ""), grey(stored_128));
    check_color(textured_tile(image, "(map t color)", "(gamma srgb) (plainimages 1)"), grey(stored_128));
    check_color(textured_tile(image + "(colorspace linear)", "(map t color)", "(gamma srgb)"), grey(stored_128));
    check_color(textured_tile(image + "(colorspace srgb)", "(map t color)", ""), grey(light_128));
    check_color({"(Material m) (Light env (type environment) (image " + image + "))", "(I l env) (I a ball (T 9 0 0))",
                 "(T 0 0 10)", "(gamma srgb)"},
                grey(light_128));
}

TEST_CASE_FIXTURE(ImageFiles, "a texture is upright and has sRGB's primaries, unless the scene says otherwise") {
    using namespace std::string_literals;
    // One pixel of (1/2, 0, 0). The red of Adobe RGB is that of sRGB, but 1.398 times as strong.
    const std::string adobe =
        '"' +
        scratch.write("a.hdr",
                      "#?RADIANCE\nPRIMARIES= .64 .33 .21 .71 .15 .06 .3127 .329\n\n-Y 1 +X 1\n\x80\0\0\x80"s) +
        '"';
    const auto seen = [&](const std::string& image, const std::string& mode, const std::string& settings) {
        Diagnostics diagnostics;
        const std::string text = "(Texture t (image " + image + ")) (Material m (map t " + mode +
                                 ")) (Camera c) (Render c) (Settings " + settings + ")";
        const World world = flatten(load_scene({"a.scd", text}, {}, diagnostics), {}, diagnostics);
        return *world.textures.at(world.materials.at(0).maps.at(0).texture).raster;
    };
    const auto red_of = [](const Raster& raster) {
        return doctest::Approx(std::get<Image>(raster).channels[0]).epsilon(1e-3);
    };
    CHECK(red_of(seen(adobe, "color", "")) == 0.699);
    CHECK(red_of(seen(adobe, "normal", "")) == 0.5);
    CHECK(red_of(seen(adobe + "(colorspace linear)", "color", "")) == 0.5);
    CHECK(red_of(seen(adobe, "color", "(plainimages 1)")) == 0.5);

#if __has_include(<stb/stb_image.h>) || __has_include(<stb_image.h>)
    const std::string leftward =
        '"' + scratch.write("a.tga", "\0\0\3"s + std::string(9, '\0') + "\2\0\1\0\x08\x10\1\2"s) + '"';
    CHECK(std::get<Bitmap>(seen(leftward, "color", "")).channels == Levels{2, 2, 2, 1, 1, 1});
    CHECK(std::get<Bitmap>(seen(leftward, "color", "(plainimages 1)")).channels == Levels{1, 1, 1, 2, 2, 2});
#endif
}

#ifndef RT_MINIMAL
TEST_CASE_FIXTURE(ImageFiles, "an EXR texture shows its display window, which is black past the stored pixels") {
    using namespace std::string_literals;
    Image stored(2, 1);
    stored.channels = {2, 0, 0, 0.25, 0, 0};
    const auto reds_through = [&](std::array<int, 4> corners, const std::string& settings = "") {
        std::string bytes = encode_file("a.exr", stored), window;
        for (const int corner : corners) window += little_endian_bytes(corner);
        const std::string attribute = "displayWindow\0box2i\0\x10\0\0\0"s;
        bytes.replace(bytes.find(attribute) + attribute.size(), window.size(), window);
        const Graph graph = graph_of(fmt::format(R"((Texture t (image "{}")) (Camera c) (Render c) (Settings {}))",
                                                 scratch.write("a.exr", bytes), settings));
        const auto& image = std::get<Image>(*graph.textures.at(0).raster);
        std::vector<float> reds;
        for (std::size_t red = 0; red < image.channels.size(); red += 3) reds.push_back(image.channels[red]);
        return reds;
    };
    CHECK(reds_through({-1, -1, 2, 0}) == std::vector<float>{0, 0, 0, 0, 0, 2, 0.25, 0});
    CHECK(reds_through({1, 0, 1, 1}) == std::vector<float>{0.25, 0});
    CHECK(reds_through({70, -90, 71, -90}) == std::vector<float>{0, 0});
    CHECK(reds_through({1, 0, 1, 1}, "(plainimages 1)") == std::vector<float>{2, 0.25});
    CHECK(error_from([&] { reds_through({0, 0, 70'000, 0}); }).find("65536 pixels a side") != std::string::npos);
}
#endif

TEST_CASE_FIXTURE(ImageFiles, "sRGB: normals and opacities are not decoded, even where the image is a colour too") {
    // Decoded, the opacity would be 0.22 and cut the tile away.
    check_color(textured_tile(plain(grey(stored_128)), "(map t opacity) (map t color)", "(gamma srgb)"),
                grey(light_128));
    const Color normal = 2 * rgb(.8, .6, .8) - 1;
    check_color(textured_tile(plain(rgb(.8, .6, .8)), "(map t normal)", "(gamma srgb)"),
                grey(normal.z() / normal.matrix().norm()));
}

TEST_CASE_FIXTURE(ImageFiles, "sRGB: filters average light, and not levels") {
    const std::string stripes = save(2, 2, [](int x, int) { return grey(x); });
    check_color(textured_tile(stripes, "(map t color)", "(gamma srgb)"), grey(.5));
    check_color(textured_tile(stripes + "(filter trilinear) (tile 1e5 1e5)", "(map t color)", "(gamma srgb)"), grey(.5),
                0.005);
}

TEST_CASE_FIXTURE(ImageFiles, "sRGB: every level of a backdrop comes back as it was") {
    const std::string levels = save(256, 1, [](int x, int) { return grey(x / 255.0); });
    const Bitmap picture =
        bitmap_of(scene_text("(Settings (size 256 1) (gamma srgb) (backdrop t)) (Texture t (image " + levels +
                                 " (filter nearest)))"
                                 "(Camera eye) (Sphere ball) (Light sky)",
                             "(I a eye) (I b ball (T 0 0 9)) (I c sky)"));
    for (int x = 0; x < 256; ++x) CHECK(*picture.at(x, 0) == x);
}

TEST_CASE_FIXTURE(ImageFiles, "a texture keeps 16 bits, and a file of floats is linear") {
    const std::string deep = '"' + scratch.write("deep.pgm", "P2 1 1 65535 32700") + '"';
    const double stored = 32700.0 / 65535;
    check_color(textured_tile(deep, "(map t color)", ""), grey(stored));
    check_color(textured_tile(deep, "(map t color)", "(gamma srgb)"), grey(std::pow((stored + 0.055) / 1.055, 2.4)));
    check_color(textured_tile(deep, "(map t color)", "(plainimages 1)"), grey(127.0 / 255));
    const std::string floats = '"' + scratch.write("a.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x80") + '"';
    check_color(textured_tile(floats, "(map t color)", "(gamma srgb)"), grey(.5));
}

TEST_CASE_FIXTURE(ImageFiles, "an image's alpha cuts its surface out") {
    const std::string clear = white_with_alpha(scratch, 9), solid = white_with_alpha(scratch, '\xF0');
    const std::string blue = "(background 0 0 1)";
    for (const char* map : {"(map t color)", "(map t diffuse)", "(map t all)", "(map t opacity)"}) {
        check_color(textured_tile(clear, map, blue), rgb(0, 0, 1));
        check_color(textured_tile(solid, map, blue), grey(1));
        check_color(textured_tile(clear + "(alpha 0)", map, blue), grey(1));
        check_color(textured_tile(clear, map, blue + "(plainimages 1)"), grey(1));
    }
    check_color(textured_tile(clear, "(map t highlight)", blue), grey(1));
    CHECK(error_from([&] { world_of(textured_tile(white_with_alpha(scratch, 99), "(map t color)", "").text()); }) ==
          Holding("mostly partial"));
    CHECK(error_from([&] { world_of(textured_tile(clear, "", "(backdrop t)").text()); }) ==
          Holding("alpha is not used"));
}

TEST_CASE_FIXTURE(ImageFiles, "an environment's last column blends into its first") {
    const std::string image = save(4, 1, [](int x, int) { return grey(x == 0 ? 1 : 0); });
    for (const std::string filter : {"bilinear", "trilinear"}) {
        for (const char* angle : {"179.999", "180.001"}) {
            check_color({"(Material m) (Light env (type environment) (image " + image + " (filter " + filter + ")))",
                         "(I l env) (I a ball (T 9 0 0))", fmt::format("(R {} 0 1 0)", angle)},
                        grey(.5));
        }
    }
}

}  // namespace rt::test
