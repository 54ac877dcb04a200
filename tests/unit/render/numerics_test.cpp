// Scenes that break a renderer with a fixed epsilon or single precision, and geometry that has no right answer.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

const std::string plain_white = "(Material m (color 1 1 1) (kd 1))";

/// Floors whose top is at z = 0 and level to within 1e-4 near the origin.
constexpr std::array floors{"(I f ball (S 1e5) (T 0 0 -1e5))", "(I f ball (S 2000 2000 .001) (T 0 0 -.001))",
                            "(I f tile (S 1e5))", "(I f box (S 2000 2000 .001) (T 0 0 -.001))"};

/// Spheres, meshes, shadows, mirrors and glass, with camera and lights, all under one transform.
std::string still_life(const std::string& transform) {
    return scene_text(R"(
        (Settings (size 64 64) (samples 1) (depth 3))
        (Material clay (color .8 .5 .3) (ka .1) (kd .7) (ks .2) (ksp 20))
        (Material glass (color .3 .5 .8) (kd .1) (ks .2) (ksp 60) (kt .7) (ktn 1.4))
        (Sphere ball (material clay)) (Sphere lens (material glass))
        (Geosphere rock (level 1) (material clay)) (Geosphere gem (level 1) (smooth 1) (material glass))
        (Light sky (type ambient) (color 1 1 1)) (Light sun (type directional) (color .5 .5 .5))
        (Light bulb (type point) (color .6 .6 .6))
        (Camera view)
        (G life
          (I eye view (R -20 1 0 0) (T 0 3 8)) (I l sky) (I l sun (R -50 1 .4 0)) (I l bulb (T 3 4 2))
          (I floor ball (S 100) (T 0 -101 0)) (I egg ball (S .6 1 .6) (T -1.5 0 0)) (I lens lens (S .7) (T 0 -.29 2))
          (I rock rock (R 30 1 1 0) (T 1.3 0 -1)) (I gem gem (S .6) (R 20 1 2 0) (T 1.4 -.3 1.5))))",
                      "(I all life " + transform + ")");
}

}  // namespace

TEST_CASE("huge and wafer-thin floors have no acne, even under a grazing light") {
    for (const char* floor : floors) {
        for (const double degrees : {0., 60., 89.}) {
            check_color({plain_white, fmt::format("{} (I l sun (R {} 0 1 0))", floor, degrees),
                         "(T 0 0 10) (R 30 1 0 0)", "(size 24 24)"},
                        grey(std::cos(radians(degrees))), 2e-4);
        }
    }
}

TEST_CASE("a speck on a huge or wafer-thin floor keeps its shadow") {
    for (const std::string floor : floors) {
        const auto speck_at = [&](double x) {
            return Probe{plain_white, floor + fmt::format("(I l sun) (I s stone (S 1e-4) (T {} 0 1.5e-4))", x),
                         "(T 0 0 10) (R 70 1 0 0)"};
        };
        check_color(speck_at(.9e-4), grey(0));
        check_color(speck_at(1.1e-4), grey(1));
    }
}

TEST_CASE("a thin sun shows through the thinner sky that it is set in") {
    const std::string sky = "(I l sky) (I a stone (S 2000 2000 .001) (T 0 0 -1000))";
    Probe probe{plain_white, sky + "(I b glow (S 100 100 .002) (T 0 0 -1000))", "(T 0 0 10)", "(size 24 24)",
                "(fov 5)"};
    check_color(probe, glow_color);
    probe.instances = sky + "(I b glow (S 100 100 .0009) (T 0 0 -1000))";
    check_color(probe, grey(0));
}

TEST_CASE("a small sphere keeps its shape from far away") {
    check_color({.definitions = plain_white,
                 .instances = "(I a ball (S .01)) (I l sun)",
                 .eye = "(T .006 0 1e7)",
                 .camera = "(perspective 0)"},
                grey(.8));
}

TEST_CASE("a bounce never meets the surface that it leaves") {
    // A second hit would add the ambient term again.
    for (const std::string floor : floors) {
        check_color({"(Material m (color 1 1 1) (ka .25) (ks 1))", floor + "(I l sky)", "(T 0 0 10) (R 60 1 0 0)",
                     "(size 24 24) (depth 4)"},
                    grey(.25));
    }
}

TEST_CASE("a scene that is scaled or moved as a whole gives the same picture") {
    for (const Isa isa : supported_isas()) {
        const Bitmap original = bitmap_of(still_life(""), {.isa = isa});
        REQUIRE(count_differing(original, Bitmap(64, 64), 20) > 64 * 64 / 2);
        for (const std::string transform :
             {"(S 1e-4)", "(S 1e6)", "(T 1e5 -1e5 1e5)", "(S -1 1 1)", "(S .01) (R 40 1 2 3) (T 1e5 0 0)"}) {
            INFO(name_of(isa), " ", transform);
            CHECK(count_differing(original, bitmap_of(still_life(transform), {.isa = isa}), 1) <= 4);
        }
    }
}

TEST_CASE("degenerate geometry never gives NaN") {
    const std::string definitions = R"(
        (Material m (color 1 1 1) (ka .1) (kd .5) (ks .5) (ksp 0) (kt .5) (ktn 1.5) (fresnel dielectric))
        (Material facets (color 1 1 1) (kd 1) (ks 1) (ksp 5) (brdf torrancesparrow) (conductor 0 0))
        (Material half (color 1 1 1) (ks 1) (ksp 1e30) (highlight blinn) (roughness 4))
        (Material dense (kt 1) (ktn 1e-30) (absorption 1e30 0 0))
        (Texture noise (perlin (scale 1e30)) (bump 1e30)) (Texture squares (checker (scale 1e30)))
        (Material bumpy (color 1 1 1) (kd 1) (map noise bump) (map squares color))
        (Sphere faceted (material facets)) (Sphere halved (material half)) (Sphere heavy (material dense))
        (Sphere bumped (material bumpy))
        (Light near (type point) (color 1 0 1) (falloff 2) (deaddistance 0))
        (Light steep (type spot) (color 1 0 1) (falloff 400) (angularfalloff -1) (cone 0 0))
        (Light rising (type point) (color 1 0 1) (falloff -400))
        (Mesh sliver (material m) (v 0 0 0) (v 1 0 0) (v 2 0 0) (v 0 1e-200 0) (f 1 2 3) (f 1 1 1) (f 1 2 4))
        (Mesh unnormal (material m) (v -1 -1 0) (v 1 -1 0) (v 0 1 0) (vn 0 0 0) (vn 0 0 0) (vn 0 0 0) (f 1 2 3))
        (Mesh opposed (material m) (v -1 0 0) (v 1 0 0) (v 0 1 0) (vn 0 0 1) (vn 0 0 -1) (vn 1 0 0) (f 1 2 3))
        (Mesh folded (material m) (smooth 1) (v -1 -1 0) (v 1 -1 0) (v 0 1 0) (f 1 2 3) (f 3 2 1)))";
    for (const std::string instances : {
             "(I a ball) (I l near (T 0 0 1))",
             "(I a tile) (I l near) (I l steep)",
             "(I a tile) (I l steep (R 90 1 0 0) (T 0 0 .01)) (I l rising (T 0 0 50))",
             "(I a ball) (I l near (T 0 0 1.01)) (I b stone (S .001) (T 0 0 1.005))",
             "(I a ball (T 1 0 0)) (I b faceted (T -1 0 0))",
             "(I a faceted) (I l near (T 0 0 10))",
             "(I a halved (S 20)) (I l near (T 0 0 -30))",
             "(I a heavy) (I b bumped (T 0 0 -3) (S 2))",
             "(I a bumped)",
             "(I a sliver)",
             "(I a unnormal)",
             "(I a opposed)",
             "(I a folded)",
             "(I a tile (R 90 1 0 0)) (I b ball (S 1 1 0)) (I c ball (S 9))",
             "(I a ball (S 1e16) (T 0 0 -2e16)) (I b tile (S 1e16)) (I l near (T 0 1e16 1e16))",
             "(I a ball (S 1e-30)) (I b box (S 1e-30)) (I c ball (S 1 1 1e-30))",
         }) {
        const Probe probe{definitions, instances + "(I l sun) (I l sky)", "(T 0 0 10)", "(size 9 9) (depth 3)"};
        const World world = world_of(probe.text(), {}, Warnings::allowed);
        for (const Isa isa : supported_isas()) {
            INFO(name_of(isa), " ", instances);
            const Image image = image_of(world, {.isa = isa});
            CHECK(std::none_of(image.channels.begin(), image.channels.end(), [](float x) { return std::isnan(x); }));
        }
    }
}

}  // namespace rt::test
