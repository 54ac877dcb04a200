// Sampled effects, against their expected values. Each tolerance is at least four standard errors of plain random
// sampling, so that the tests hold for any sound choice of random numbers.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "tests/reports.h"
#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

/// Of 16,384 samples, the share on one side of an edge has a standard error of at most .004.
const std::string many_samples = "(samples 16384)";
constexpr double sampling_error = .016;

/// So narrow a view that a pixel is a point.
const std::string pinpoint = "(fov 1e-4)";

/// A white half plane at height `z`, which covers all x above `edge`.
Probe half_plane(double edge, double z, const std::string& motion = "") {
    return {"(Material m (color 1 1 1) (ka 1))",
            fmt::format("(I l sky) (I a tile (S 50) (T {} 0 {}) {})", edge + 50, z, motion), "(T 0 0 10)", many_samples,
            pinpoint};
}

}  // namespace

TEST_CASE("a lens blurs an edge by its distance from the plane of focus") {
    const auto through_lens = [](double edge, double z) {
        Probe probe = half_plane(edge, z);
        probe.camera += "(aperture 2) (focus 10)";
        return probe;
    };
    check_color(through_lens(.001, 0), grey(0));
    check_color(through_lens(-.001, 0), grey(1));
    check_color(through_lens(.25, 5), grey(.25), sampling_error);  // Here the rays span -.5 to .5.
    check_color(through_lens(.51, 5), grey(0));
    check_color(through_lens(-.6, -10), grey(.8), sampling_error);  // And here -1 to 1.
}

TEST_CASE("a round lens blurs a point into a disc") {
    const auto through_lens = [](const std::string& instance) {
        Probe probe = half_plane(0, 0);
        probe.instances = "(I l sky)" + instance;
        probe.camera += "(lensradius 1) (focus 10)";
        return probe;
    };
    // Halfway to the focus, the rays fill a disc of radius .5. A chord at half of that cuts off 1/3 - sqrt(3) / 4 pi.
    check_color(through_lens("(I a tile (T 1.25 0 5))"), grey(1. / 3 - std::sqrt(3.) / (4 * pi)), sampling_error);
    check_color(through_lens("(I a tile (T 1.51 0 5) (R 45 0 0 1))"), grey(0));
    check_color(through_lens("(I a ball (S .25 .25 1e-3) (T 0 0 5))"), grey(.25), sampling_error);

    const auto complaint = [](const std::string& lens) -> std::string {
        try {
            world_of(scene_text("(Camera c " + lens + ")", "(I c c)"), {}, Warnings::allowed);
            return "";
        } catch (const std::exception& failure) {
            return failure.what();
        }
    };
    CHECK(complaint("(lensradius -1)") == Holding("'lensradius' cannot be negative"));
    CHECK(complaint("(lensradius 1) (aperture 1)") == Holding("cannot be both"));
}

TEST_CASE("a moving shape covers a pixel for its share of the shutter's time") {
    check_color(half_plane(-1, 0, "(motion 4 0 0)"), grey(.25), sampling_error);
    check_color(half_plane(.01, 0, "(motion 4 0 0)"), grey(0));

    // The motion is in world space, whatever the sphere's own turn and scale: it covers the ray from .5 to .9.
    Probe probe = half_plane(0, 0);
    probe.instances = "(I l sky) (I a ball (S 2) (R 90 0 0 1) (T -7 0 0) (motion 10 0 0))";
    check_color(probe, grey(.4), sampling_error);
}

TEST_CASE("all rays of a sample share its time") {
    // The stone always stands between the tile and the sun, when the tile is there to be seen.
    check_color(
        {"(Material m (color 1 1 1) (kd 1)) (G pair (I a tile (S .5)) (I b stone (T 0 0 20)))",
         "(I l sun) (I p pair (T -5 0 0) (motion 10 0 0))", "(T 0 0 10)", "(samples 256) (background 1 0 0)", pinpoint},
        rgb(.9, 0, 0), .08);
    check_color({"(Material m (color 1 1 1) (kd 1)) (G pair (I a tile (S .5)) (I b stone (T 0 0 20)))",
                 "(I l sun) (I p pair (T -5 0 0) (motion 10 0 0))", "(T 0 0 10)", "(samples 256)", pinpoint},
                grey(0));
}

TEST_CASE("an area light gives the mean over its square") {
    // The mean of cos / d^2 over a square is its solid angle over its area, and a cube's face subtends 4 pi / 6.
    const std::string lamp =
        "(Material m (color 1 1 1) (kd 1))"
        "(Light lamp (type point) (color 1 1 1) (falloff 2) (deaddistance 0) (side 2))";
    check_color({lamp, "(I a tile) (I l lamp (T 0 0 1))", "(T 0 0 10)", many_samples, pinpoint}, grey(pi / 6), .008);
}

TEST_CASE("an area light casts a penumbra") {
    // From the origin, a blocker half way up with its edge at x = .25 hides the quarter of the light beyond x = .5.
    check_color(
        {"(Material m (color 1 1 1) (kd 1)) (Light lamp (type point) (color 1 1 1) (side 2))",
         "(I a tile) (I l lamp (T 0 0 200)) (I b tile (S 5) (T 5.25 0 100))", "(T 0 0 10)", many_samples, pinpoint},
        grey(.75), sampling_error);
}

TEST_CASE("a rough mirror spreads its ray by up to half its roughness along each of two axes") {
    // At z = 20 the rays fill a square of edge 8. However that is turned, it holds a disc of radius 4, and lies
    // within one of radius 5.66.
    const auto seeing_disc = [](double radius) {
        return Probe{"(Material m (kr 1) (roughness .4))",
                     fmt::format("(I l sky) (I a tile) (I b glow (S {0} {0} .001) (T 0 0 20))", radius), "(T 0 0 10)",
                     many_samples + "(depth 1)", pinpoint};
    };
    check_color(seeing_disc(4), grey(pi / 4) * glow_color, sampling_error);
    check_color(seeing_disc(2), grey(pi / 16) * glow_color, sampling_error);
    check_color(seeing_disc(5.7), glow_color);
}

TEST_CASE("jitter keeps each sample in its own cell") {
    Probe probe = half_plane(.5, 0);
    probe.camera = "(perspective 0) (l 0) (r 1) (b 0) (t 1)";
    probe.settings = "(samples 16) (jitter 1)";
    check_color(probe, grey(.5));

    // In a column of pixels that an edge crosses at .9, a sample of the right-hand cells is covered 1 time in 5.
    probe.instances = half_plane(.9, 0).instances;
    probe.settings = "(size 1 4096) (samples 4) (jitter 1)";
    const Image column = image_of(probe.text());
    double sum = 0;
    for (int y = 0; y < column.height; ++y) sum += column.at(0, y)[0];
    CHECK(std::abs(sum / column.height - .1) < .01);
}

TEST_CASE("a lone sample stays at the pixel's centre under jitter") {
    Probe probe = half_plane(.49, 0);
    probe.camera = "(perspective 0) (l 0) (r 1) (b 0) (t 1)";
    probe.settings = "(size 1 64) (jitter 1)";
    check_color(probe, grey(1));
}

TEST_CASE("in a white furnace a white ball cannot be seen") {
    const std::string furnace = "(Light furnace (type environment))";
    Probe probe{furnace + "(Material m (color 1 1 1) (kd 1) (brdf modifiedphong) (normalized 1))",
                "(I l furnace) (I a ball (S 1 2 3) (R 50 1 1 0))", "(T 0 0 10)", many_samples + "(size 3 3)"};
    check_color(probe, grey(1), .02);

    probe.definitions = furnace + "(Material m (color 1 1 1) (kd 1))";
    probe.settings = many_samples;
    probe.camera = pinpoint;
    check_color(probe, grey(1), .02);
    probe.settings += "(simplelamps 1)";
    check_color(probe, grey(pi), .02);
}

TEST_CASE("environment light is blocked as other light is") {
    // A sphere that subtends 30 degrees about the normal takes sin^2 30 of the light.
    check_color({"(Light furnace (type environment))"
                 "(Material m (color 1 1 1) (kd 1) (brdf modifiedphong) (normalized 1))",
                 "(I l furnace) (I a tile) (I b stone (S 15) (T 0 0 30))", "(T 0 0 10)", many_samples, pinpoint},
                grey(.75), .02);
}

}  // namespace rt::test
