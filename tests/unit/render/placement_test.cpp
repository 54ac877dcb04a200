// Transforms and cameras.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

const std::string matte = "(Material m (color 1 1 1) (kd 1))";

/// Where a 16 x 16 picture shows a small glowing sphere, as "x,y" for each pixel.
std::string pixels_showing(const std::string& placement, const std::string& camera, const std::string& eye = "") {
    const Probe probe{matte, "(I l sky) (I a glow (S .05) " + placement + ")", eye, "(size 16 16)", camera};
    const Image image = image_of(probe.text());
    std::string pixels;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y)[0] > 0) pixels += fmt::format("{}{},{}", pixels.empty() ? "" : " ", x, y);
        }
    }
    return pixels;
}

/// Pixel (x, y) is centred on (x - 7.5, 7.5 - y): at any depth, or at depth 8.
const std::string parallel_view = "(perspective 0) (l -8) (r 8) (b -8) (t 8)";
const std::string perspective_view = "(l -2) (r 2) (b -2) (t 2) (n 2)";

}  // namespace

TEST_CASE("a sheared ellipsoid's normal comes from the inverse transpose") {
    // z' = z + .75 x. The ray meets the image of (0, 0, 1), where the surface rises by .75 along x: N = (-.6, 0, .8).
    const std::string sheared = "(I a ball (Xform 1 0 0 0  0 1 0 0  .75 0 1 0  0 0 0 1))";
    check_color({matte, sheared + "(I l sun)"}, grey(.8));
    check_color({matte, sheared + "(I l sun (R -90 0 1 0))"}, grey(.6));
}

TEST_CASE("a stretched ellipsoid's normal is its gradient") {
    // x^2/4 + z^2 = 1 at (1.2, 0, .8) has the gradient (.3, 0, .8).
    check_color({matte, "(I a ball (S 2 1 1)) (I l sun)", "(T 1.2 0 10)"}, grey(.8 / std::sqrt(.73)));
}

TEST_CASE("a sphere that is turned stays round, and one that is barely stretched does not") {
    const auto seen_at_six_tenths = [](const std::string& placement) {
        return Probe{matte, "(I l sun) (I a ball " + placement + ")", "(T .6 0 10)"};
    };
    check_color(seen_at_six_tenths("(S 2) (R 37 1 2 3)"), grey(std::sqrt(1 - .3 * .3)));
    const double x = .6 / 1.002, z = std::sqrt(1 - x * x);
    check_color(seen_at_six_tenths("(S 1.002 1 1)"), grey(z / std::hypot(x / 1.002, z)));
}

TEST_CASE("a mirrored sphere still faces outward") {
    check_color({matte, "(I a ball (S -1 1 1)) (I l sun (R 90 0 1 0))", "(T .6 0 10)"}, grey(.6));
}

TEST_CASE("a sheared triangle's normal comes from the inverse transpose") {
    check_color({matte, "(I a tile (Xform 1 0 0 0  0 1 0 0  .75 0 1 0  0 0 0 1)) (I l sun (R -90 0 1 0))"}, grey(.6));
}

TEST_CASE("transforms act in the order written") {
    CHECK(pixels_showing("(T 2.5 .5 -8) (R 90 0 0 1)", parallel_view) == "7,5");
    CHECK(pixels_showing("(R 90 0 0 1) (T 2.5 .5 -8)", parallel_view) == "10,7");
    CHECK(pixels_showing("(T 1.5 .5 -8) (S 3 1 1)", parallel_view) == "12,7");
    CHECK(pixels_showing("(S 3 1 1) (T 1.5 .5 -8)", parallel_view) == "9,7");
}

TEST_CASE("a group's transform acts after those inside it, on shapes and lights alike") {
    // The ball ends up at (0, 5, 0), and the bulb at (0, 8, 5).
    check_color(
        {matte + "(G arm (I a ball (T 5 0 0)) (I l bulb (T 8 0 5)))", "(I turned arm (R 90 0 0 1))", "(T 0 5 10)"},
        grey(.8));
}

TEST_CASE("a perspective camera divides by depth, and a parallel one does not") {
    CHECK(pixels_showing("(T 2.5 4.5 -8)", perspective_view) == "10,3");
    CHECK(pixels_showing("(T 5 9 -16)", perspective_view) == "10,3");
    CHECK(pixels_showing("(T 2.5 4.5 -8)", parallel_view) == "10,3");
    CHECK(pixels_showing("(T 2.5 4.5 -16)", parallel_view) == "10,3");
    CHECK(pixels_showing("(T 2.5 4.5 -8)", "(fov 90)") == "10,3");
}

TEST_CASE("a window need not be centred or square") {
    CHECK(pixels_showing("(T 2.5 1 -8)", "(l 0) (r 2) (b -1) (t 3)") == "2,11");
}

TEST_CASE("a camera's whole matrix applies") {
    CHECK(pixels_showing("(T 3.5 6.5 -5)", perspective_view, "(T 1 2 3)") == "10,3");
    CHECK(pixels_showing("(T -8 4.5 -2.5)", perspective_view, "(R 90 0 1 0)") == "10,3");
    CHECK(pixels_showing("(T 5 4.5 -8)", perspective_view, "(S 2 1 1)") == "10,3");
    CHECK(pixels_showing("(T -7 6.5 -2)", parallel_view, "(S 2 1 1) (R 90 0 1 0) (T 1 2 3)") == "10,3");
    CHECK(pixels_showing("(T 9 4.5 2.5)", perspective_view, "(LookAt 1 0 0  5 0 0  0 1 0)") == "10,3");
}

TEST_CASE("nothing before the window is seen, but it still casts its shadow") {
    for (const std::string projection : {"(perspective 1)", "(perspective 0)"}) {
        Probe probe{matte, "(I l sky) (I a glow) (I b stone (S .1) (T 0 0 7))"};
        probe.camera = projection + "(n 2.8)";
        check_color(probe, grey(0));
        probe.camera = projection + "(n 3.2)";
        check_color(probe, glow_color);
        probe.instances = "(I l sun) (I a ball) (I b stone (S .1) (T 0 0 7))";
        check_color(probe, grey(0));
    }
}

TEST_CASE("the window cuts a sphere open") {
    // Only the far side's outward normal faces this light.
    check_color({.definitions = matte, .instances = "(I a ball) (I l bulb (T 0 0 -5))", .camera = "(n 10)"}, grey(1));
}

TEST_CASE("clip sets the depths that are seen") {
    Probe probe{matte, "(I l sky) (I a glow)"};
    probe.camera = "(clip 1 8.9)";
    check_color(probe, grey(0));
    probe.camera = "(n 20) (clip 1 9.1)";
    check_color(probe, glow_color);
    probe.camera = "(clip 11.1)";
    check_color(probe, grey(0));
}

TEST_CASE("samples sit at the centres of a grid, and are averaged before they are clamped") {
    // The pixel spans 0..1, and the tile covers it up to `edge`.
    const auto covered = [](double edge, int samples) {
        return Probe{"(Material m (color 1 1 1) (ka 3))",
                     fmt::format("(I l sky) (I a tile (S 5) (T {} 0 0))", edge - 5), "(T 0 0 10)",
                     fmt::format("(samples {})", samples), "(perspective 0) (l 0) (r 1) (b 0) (t 1)"};
    };
    check_color(covered(.24, 4), grey(0));
    check_color(covered(.26, 4), grey(1.5));
    check_color(covered(.74, 4), grey(1.5));
    check_color(covered(.76, 4), grey(3));
    check_color(covered(.16, 9), grey(0));
    check_color(covered(.17, 9), grey(1));
    check_color(covered(.31, 100), grey(.9));
}

}  // namespace rt::test
