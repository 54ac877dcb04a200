// From a scene's linear colours to its levels: truncation, normalising, gamma and the tone map.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <mutex>

#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

using Levels = std::vector<std::uint8_t>;

/// A picture of two pixels with these linear colours.
World two_pixels(const std::string& left, const std::string& right, const std::string& settings) {
    return world_of(Probe{fmt::format("(Material m (color {}) (ka 1))", left), "(I l sky) (I a ball (T -2 0 0))",
                          "(T 0 0 10)", fmt::format("(size 2 1) (background {}) {}", right, settings),
                          "(perspective 0) (l -4) (r 4)"}
                        .text());
}

Levels levels_of(const std::string& left, const std::string& right, const std::string& settings = "") {
    return bitmap_of(two_pixels(left, right, settings)).channels;
}

}  // namespace

TEST_CASE("a colour is clamped, multiplied by 255 and truncated") {
    CHECK(levels_of(".5 .999 .2", "1 7 -1") == Levels{127, 254, 51, 255, 255, 0});
}

TEST_CASE("each vector path gives the levels of a long row as it does those of one pixel") {
    const World world = world_of(
        Probe{"(Material m)", "(I l sun) (I a ball (T 0 0 20))", "(T 0 0 10)", "(size 45 1) (background .5 .2 7)"}
            .text());
    Levels expected;
    for (int x = 0; x < 45; ++x) expected.insert(expected.end(), {127, 51, 255});
    for (const Isa isa : supported_isas()) CHECK(bitmap_of(world, {.isa = isa}).channels == expected);
}

TEST_CASE("each row is reported once, with the levels that it keeps") {
    const World world = world_of(
        Probe{"(Material m (color 1 1 1) (kd 1))", "(I l sun) (I a ball)", "(T 0 0 10)", "(size 150 131)"}.text());
    const Rectangle crop{7, 5, 101, 119};
    Bitmap reported(crop.width, crop.height);
    std::vector<int> reports(std::size_t(crop.height));
    std::mutex reporting;
    const auto on_rows = [&](const FinishedRows& rows) {
        const std::scoped_lock lock(reporting);
        std::copy_n(rows.levels, 3 * rows.width * rows.count, reported.at(0, rows.first));
        for (int y = rows.first; y < rows.first + rows.count; ++y) ++reports[std::size_t(y)];
    };
    const Bitmap picture =
        render_pictures(SceneAccel(world), {.threads = 3, .crop = crop}, {.bitmap = true, .on_rows = on_rows}).bitmap;
    CHECK(picture.at(75 - crop.x, 65 - crop.y)[0] > 0);
    CHECK((reported == picture));
    CHECK(reports == std::vector<int>(std::size_t(crop.height), 1));
}

TEST_CASE("a picture is normalised by its maximum, or each channel by its own") {
    CHECK(levels_of("4 1 0", "2 .5 0", "(normalize 1)") == Levels{255, 63, 0, 127, 31, 0});
    CHECK(levels_of("4 1 0", "2 .5 0", "(normalize channels)") == Levels{255, 255, 0, 127, 127, 0});
    CHECK(levels_of(".25 0 0", "0 0 .125", "(normalize 1)") == Levels{255, 0, 0, 0, 0, 127});
    CHECK(levels_of("0 0 0", "0 0 0", "(normalize 1)") == Levels{0, 0, 0, 0, 0, 0});
}

TEST_CASE("gamma raises a colour to the power 1/g") {
    CHECK(levels_of(".25 .01 0", "1 4 -1", "(gamma 2)") == Levels{127, 25, 0, 255, 255, 0});
}

TEST_CASE("the photographic tone map follows Reinhard's formula") {
    // The log-average of 1 and 16 is 4, so with a key of 1, L is .25 and 4.
    const std::string dim = "1 1 1", bright = "16 16 16";
    // L / (1 + L) is .2 and .8, and their square roots are .447 and .894.
    CHECK(levels_of(dim, bright, "(tonemap (key 1) (gamma 2))") == Levels{114, 114, 114, 228, 228, 228});

    // With white at 4, the dim pixel is .2 (1 + .25 / 16) = .203, whose square root is .451, and the bright one is 1.
    const Levels burnt = levels_of(dim, bright, "(tonemap (key 1) (burn .001) (gamma 2))");
    CHECK(burnt[0] == 114);
    CHECK(burnt[3] >= 254);
}

TEST_CASE("the tone map's saturation is the power of each channel's ratio to the luminance") {
    // Pure green has Y = .7152. Both pixels are the average, so L is the key, and L / (1 + L) = 1/3.
    const std::string green = "0 1 0";
    CHECK(levels_of(green, green, "(tonemap (key .5) (saturation 1) (gamma 1))")[1] == 118);
    CHECK(levels_of(green, green, "(tonemap (key .5) (saturation .5) (gamma 1))")[1] == 100);
    CHECK(levels_of("0 0 0", "0 0 0", "(tonemap (burn 1))") == Levels{0, 0, 0, 0, 0, 0});
}

TEST_CASE("EXR values are scaled, but not clamped, tone mapped or given gamma") {
    const World world = two_pixels("4 .5 0", ".25 1 2", "(exrscale 8) (gamma 2) (tonemap (key 1))");
    CHECK(render_pictures(SceneAccel(world), {}, {.exr = true}).exr.channels == std::vector<float>{32, 4, 0, 2, 8, 16});
}

}  // namespace rt::test
