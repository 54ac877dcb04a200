// Ambient occlusion, against form factors that are known in closed form.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "src/teach/explain/explanation.h"
#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

/// Looks at the origin from just above the plane z = 0, past `instances`. The scene has no light.
Probe occlusion_by(const std::string& instances, const std::string& material = "") {
    return {"(Material m " + material + ") (Plane plane (material m)) (Torus ring (material m))", instances,
            "(T 0 0 .01)", "(integrator ao (lightsamples 4096))", "(n .001)"};
}

const std::string ground = "(I ground plane (R 90 1 0 0))";

}  // namespace

TEST_CASE("ambient occlusion is 1 on a lone convex shape and 0 inside it, and a miss sees the background") {
    check_color(occlusion_by(ground), grey(1), 0);
    check_color(occlusion_by("(I a plane (R -90 1 0 0))"), grey(1), 0);
    for (const std::string shape : {"ball", "box"}) {
        check_color(occlusion_by("(I a " + shape + " (R 20 1 2 3) (T .3 0 -2))"), grey(1), 0);
        check_color(occlusion_by("(I a " + shape + ")"), grey(0), 0);
    }
    Probe miss = occlusion_by("(I a ball (T 0 0 5))");
    miss.settings += "(background .1 .2 .3)";
    check_color(miss, rgb(.1, .2, .3));
}

TEST_CASE("a sphere occludes (radius / distance)^2 times the cosine, at any distance and whatever its material") {
    for (const double scale : {1., 1e9}) {
        for (const double degrees : {0., 50.}) {
            const std::string ball = fmt::format("(I a ball (T 0 0 2) (S {}) (R {} 0 1 0))", scale, degrees);
            check_color(occlusion_by(ground + ball), grey(1 - .25 * std::cos(radians(degrees))), .005);
        }
    }
    for (const char* material : {"(kt 1)", "(ks 1)", "(emission 5 5 5)"}) {
        Probe probe = occlusion_by(ground + "(I a ball (T 0 0 2)) (I l sun) (I l sky)", material);
        probe.settings += "(depth 3)";
        check_color(probe, grey(.75), .005);
    }
}

TEST_CASE("an endless wall occludes half, and a torus overhead occludes a band") {
    check_color(occlusion_by(ground + "(I wall plane (T 0 100 0))"), grey(.5), .005);
    const double half_width = std::asin(.25 / std::sqrt(2.));
    check_color(occlusion_by(ground + "(I a ring (R 90 1 0 0) (T 0 0 1))"), grey(1 - std::sin(2 * half_width)), .005);
}

TEST_CASE("a coarse smooth mesh does not occlude itself") {
    check_color({"(Material m) (Geosphere coarse (level 1) (smooth 1))", "(I a coarse (S 6))", "(T 0 0 10)",
                 "(size 16 16) (integrator ao)"},
                grey(1), 0);
}

TEST_CASE("ambient occlusion gives the same bytes with any threads and in any crop, and explain adds up to them") {
    Probe probe = occlusion_by(ground + "(I a ring (R 70 1 0 0) (T 0 0 .6) (motion .5 0 0))");
    probe.eye = "(T 0 0 5)";
    probe.camera = "";
    probe.settings = "(size 40 40) (integrator ao)";
    const World world = world_of(probe.text());
    const Image whole = image_of(world);
    CHECK(image_of(world, {.threads = 3}).channels == whole.channels);
    CHECK(image_of(world, {.seed = 1}).channels != whole.channels);
    const Color middle = color_at(whole, 21, 19);
    CHECK(middle[0] < 1);
    CHECK((color_at(image_of(world, {.crop = Rectangle{21, 19, 3, 3}}), 0, 0) == middle).all());
    CHECK(contribution_of(trace_pixel(SceneAccel(world), {}, 21, 19).samples.at(0).rays.at(0)).isApprox(middle));
}

}  // namespace rt::test
