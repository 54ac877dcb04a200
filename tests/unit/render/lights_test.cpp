// Lights and shadows, measured at the origin on a white matte tile.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

/// `lamp` is a white light with these properties.
Probe lit_tile(const std::string& lamp, const std::string& instances) {
    return {"(Material m (color 1 1 1) (kd 1)) (Light lamp (color 1 1 1) " + lamp + ")", "(I a tile) " + instances};
}

/// A spot straight above the origin, turned away from it by `degrees`.
Probe turned_spot(const std::string& properties, double degrees) {
    return lit_tile("(type spot) " + properties, fmt::format("(I l lamp (R {} 1 0 0) (T 0 0 4))", degrees));
}

}  // namespace

TEST_CASE("a light that lies in a surface gives it no highlight") {
    check_every_pixel(Probe{"(Material m (ks 1) (ksp 0))", "(I a tile (S 9) (T 0 0 .3)) (I l bulb (T 1 2 .3))",
                            "(LookAt 1 2 9  0 0 0  0 1 0)", "(size 16 16)", "(fov 20)"}
                          .text(),
                      grey(0));
}

TEST_CASE("a surface that has no matte part and no highlight casts no shadow rays") {
    const auto shadow_rays = [](const std::string& properties) {
        const World world =
            world_of(Probe{"(Material m (color 1 1 1) " + properties + ")", "(I a tile) (I l sun)"}.text());
        RayCounts counts;
        render_linear(SceneAccel(world), {}, {}, &counts);
        return counts.shadow;
    };
    CHECK(shadow_rays("(kd 0) (ks 0) (kr 1)") == 0);
    CHECK(shadow_rays("(kd 0) (ks .1) (kr 1)") == 1);
    CHECK(shadow_rays("(kd .1) (ks 0) (kr 1)") == 1);
}

TEST_CASE("a point light falls off as (d + deaddistance)^-falloff") {
    const std::string above = "(I l lamp (T 0 0 3))";
    check_color(lit_tile("(type point)", above), grey(1));
    check_color(lit_tile("(type point) (falloff 1)", above), grey(1 / 3.1));
    check_color(lit_tile("(type point) (falloff 2) (deaddistance 2)", above), grey(1. / 25));
    check_color(lit_tile("(type point) (falloff 1.5) (deaddistance 1)", above), grey(1. / 8));
    check_color(lit_tile("(type point) (falloff -1) (deaddistance 0)", above), grey(3));
}

TEST_CASE("falloff is measured in the world, whatever the scale of the shape or the light") {
    check_color({"(Material m (color 1 1 1) (kd 1)) (Light lamp (type point) (color 1 1 1) (falloff 1))",
                 "(I a ball (S 5 4 2)) (I l lamp (S 7) (T 0 0 5.9))"},
                grey(.25));
}

TEST_CASE("a directional light has no position and no falloff") {
    check_color(lit_tile("(type directional) (falloff 2)", "(I l lamp (S 3) (T 5 0 -20))"), grey(1));
}

TEST_CASE("a light is aimed by the third column of a singular matrix") {
    check_color(lit_tile("(type directional)", "(I l lamp (Xform 0 0 4 0  0 0 0 0  0 0 3 0  0 0 0 0))"), grey(.6));
}

TEST_CASE("a spot is dimmed by the cosine off its axis, to the power angularfalloff") {
    check_color(turned_spot("(angularfalloff 3)", 0), grey(1));
    check_color(turned_spot("(angularfalloff 3)", 60), grey(1. / 8));
    check_color(turned_spot("(angularfalloff 3) (falloff 1) (deaddistance 1)", 60), grey(1. / 40));
    check_color(turned_spot("(angularfalloff 2)", 120), grey(0));
    check_color(turned_spot("(angularfalloff 2) (twosided 1)", 120), grey(.25));
    check_color(turned_spot("(angularfalloff 0)", 120), grey(1));
}

TEST_CASE("a spot's edge fades between its two cones") {
    check_color(turned_spot("(cone 40 120)", 19), grey(1));
    check_color(turned_spot("(cone 40 120)", 61), grey(0));
    for (const double degrees : {21., 30., 45.}) {
        const double progress = (std::cos(radians(degrees)) - .5) / (std::cos(radians(20)) - .5);
        check_color(turned_spot("(cone 40 120)", degrees), grey(std::pow(progress, 4)));
    }
}

TEST_CASE("a spot whose cones are equal has a hard edge") {
    check_color(turned_spot("(cone 60 60)", 29.9), grey(1));
    check_color(turned_spot("(cone 60 60)", 30.1), grey(0));
    check_color(turned_spot("(cone .01 .02)", 0), grey(1));
}

TEST_CASE("only what lies between a point and its light casts a shadow") {
    const auto with_stone_at = [](double share_of_the_way) {
        return lit_tile("(type point)", fmt::format("(I l lamp (T 4 0 3)) (I b stone (S .01) (T {} 0 {}))",
                                                    4 * share_of_the_way, 3 * share_of_the_way));
    };
    for (const double between : {.005, .5, .995}) check_color(with_stone_at(between), grey(0));
    for (const double beyond : {-.5, 1.005, 2.}) check_color(with_stone_at(beyond), grey(.6));
}

TEST_CASE("a directional light's shadow ray has no end") {
    Probe probe =
        lit_tile("(type directional)", "(I l lamp (R 60 0 1 0)) (I b stone (S 1e6) (T 0 0 1e9) (R 60 0 1 0))");
    check_color(probe, grey(0));
    probe.settings = "(shadows 0)";
    check_color(probe, grey(.5));
}

TEST_CASE("a shadow takes away its own light and leaves the others") {
    check_color({"(Material m (color 1 1 1) (ka .1) (kd 1))",
                 "(I a tile) (I l sky) (I l bulb (T 4 0 3)) (I l bulb (T -3 0 4)) (I b stone (S .5) (T 2 0 1.5))"},
                grey(.1 + .8));
}

TEST_CASE("a sphere shadows its outside from a light within it") {
    check_color(lit_tile("(type point)", "(I l lamp (T 4 0 3)) (I b stone (T 4 0 3))"), grey(0));
}

}  // namespace rt::test
