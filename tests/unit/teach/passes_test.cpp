#include "src/teach/passes/passes.h"

#include <doctest/doctest.h>

#include <cmath>

#include "tests/scenes.h"

namespace rt::test {
namespace {

/// The middle pixel sees a ball head-on, 4 away. One lamp is at the eye, and a pebble behind it hides the other.
const std::string ball_with_two_lamps = scene_text(
    R"((Settings (size 33 33) (samples 1) (depth 1) (background 0 0 .5))
       (Material m (color 1 .5 0) (ka .2) (kd .4) (ks .25) (ksp 10) (mirrorcolor 1 1 1))
       (Sphere ball (material m)) (Sphere pebble (radius .1)) (Camera eye)
       (Light sky (color .5 .5 .5)) (Light lamp (type point) (color 1 1 1)))",
    "(I p pebble (T 2 0 -1)) (I b ball (T 0 0 -5)) (I e eye) (I s sky) (I l lamp) (I h lamp (T 4 0 2))");

Pictures pass_of(World world, Pass pass, RenderOptions options = {}) {
    options.pass = pass;
    prepare_for_pass(world.settings, pass);
    return render_pass(SceneAccel(world, 1), options, {true, true});
}

TEST_CASE("each pass holds the value worked out on paper") {
    const World world = world_of(ball_with_two_lamps);
    const std::pair<Pass, Color> expected[] = {{Pass::shape, {2, 2, 2}},        {Pass::distance, {4, 4, 4}},
                                               {Pass::normal, {0, 0, 1}},       {Pass::ambient, {.1F, .05F, 0}},
                                               {Pass::diffuse, {.4F, .2F, 0}},  {Pass::highlight, {.25F, .25F, .25F}},
                                               {Pass::shadow, {.5F, .5F, .5F}}, {Pass::bounce, {0, 0, .25F * .5F}}};
    for (const Isa isa : supported_isas()) {
        for (const auto& each : expected) {
            CAPTURE(static_cast<int>(each.first));
            const Image values = pass_of(world, each.first, {.isa = isa}).exr;
            CHECK((color_at(values, 16, 16) - each.second).abs().maxCoeff() < 1e-4);
            CHECK(color_at(values, 0, 0).isZero(0));
        }
    }
}

TEST_CASE("the albedo pass needs no light, and sees through mirrors") {
    const auto albedo = [](const std::string& material) {
        const World world = world_of(
            scene_text("(Settings (size 1 1) (samples 1) (depth 2) (gamma 2)) (Camera eye) (Light dark) (Sphere ball)"
                       "(Material red (color 1 0 0) (kd .5)) (Material m " +
                           material + ")",
                       "(I a eye) (I b dark) (I c ball (material m) (T 0 0 -5)) (I d ball (material red) (T 0 0 5))"));
        return color_at(pass_of(world, Pass::albedo).exr, 0, 0);
    };
    CHECK(albedo("(color .5 1 .25) (kd .8) (ka 1)").isApprox(Color(.4F, .8F, .2F)));
    CHECK(albedo("(color 0 1 0) (kd .25) (ks .5) (ksp 9)").isApprox(Color(.25F, .25F, 0)));
    CHECK(albedo("(color 0 0 1) (ks .5) (ksm 1) (brdf ggx) (roughness .3)").isApprox(Color(0, 0, .5F)));
    CHECK(albedo("(kt .5) (ktn 1.5)").isApprox(Color(.25F, .25F, .25F)));
    CHECK(albedo("(color 1 1 1) (kd 3)").isApprox(Color(1, 1, 1)));
}

TEST_CASE("the 8-bit passes follow the manual's formulas") {
    const World world = world_of(ball_with_two_lamps);
    const auto levels = [&](Pass pass, int x) {
        const Bitmap picture = pass_of(world, pass).bitmap;
        return std::vector<int>(picture.at(x, 16), picture.at(x + 1, 16));
    };
    CHECK(levels(Pass::normal, 16) == std::vector{127, 127, 255});
    CHECK(levels(Pass::normal, 0) == std::vector{0, 0, 0});
    CHECK(levels(Pass::distance, 16) == std::vector{255, 255, 255});
    // Eight pixels to the right, the ray leaves the axis by atan(8 * .66 / 33).
    const double angle = std::atan(0.16),
                 distance = 5 * std::cos(angle) - std::sqrt(1 - std::pow(5 * std::sin(angle), 2));
    CHECK(levels(Pass::distance, 24)[0] == static_cast<int>(255 * 4 / distance));
    CHECK(levels(Pass::shape, 16) == levels(Pass::shape, 24));
    CHECK(levels(Pass::shape, 16) != levels(Pass::shape, 0));
}

TEST_CASE("the passes of light add up to the picture, through glass and mirrors too") {
    const World world = world_of(scene_text(
        R"((Settings (size 40 40) (depth 4)) (Camera eye)
           (Material shiny (color .9 .4 .2) (ka .3) (kd .6) (ks .5) (ksp 8))
           (Material glass (color 1 1 1) (kd .1) (ks .2) (ksp 50) (kt .8) (ktn 1.5) (absorption .5 0 .2))
           (Sphere a (material shiny)) (Sphere b (material glass))
           (Light sky (color .3 .3 .3)) (Light lamp (type point) (color 1 1 1) (side 1)))",
        "(I a a (T -.6 0 -7)) (I b b (T .5 0 -5)) (I c a (S 50) (T 0 -51 -6)) (I e eye) (I s sky) (I l lamp (T 3 5 "
        "0))"));
    Image rest = image_of(world);
    for (const Pass pass : {Pass::ambient, Pass::diffuse, Pass::highlight, Pass::bounce}) {
        const std::vector<float> term = pass_of(world, pass).exr.channels;
        CHECK(*std::max_element(term.begin(), term.end()) > 0.05);
        for (std::size_t i = 0; i < term.size(); ++i) rest.channels[i] -= term[i];
    }
    CHECK(std::all_of(rest.channels.begin(), rest.channels.end(), [](float value) { return std::abs(value) < 1e-5; }));
}

TEST_CASE("a crop of a pass has the bytes of the whole") {
    const World world = world_of(ball_with_two_lamps, {.samples = 4});
    for (const NamedPass& named : named_passes) {
        CAPTURE(named.name);
        const Bitmap whole = pass_of(world, named.pass).bitmap;
        const Bitmap part = pass_of(world, named.pass, {.crop = Rectangle{21, 14, 8, 1}}).bitmap;
        CHECK(std::equal(part.channels.begin(), part.channels.end(), whole.at(21, 14)));
    }
}

}  // namespace
}  // namespace rt::test
