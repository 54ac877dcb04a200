// Images on surfaces, behind the scene and around it.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/image/image_file.h"
#include "tests/unit/render/image_files.h"

namespace rt::test {
namespace {

/// `sheet` is a tile whose v runs down the image, and on which u and v reach `repeats`.
std::string sheet(int repeats = 1) {
    return fmt::format(
        "(Mesh sheet (material m) (uvorigin top) (v -1 -1 0) (v 1 -1 0) (v 1 1 0) (v -1 1 0)"
        "  (vt 0 0) (vt {0} 0) (vt {0} {0}) (vt 0 {0}) (f 1 2 3 4))",
        repeats);
}

/// A surface that shows the image as it is, seen at (x, y).
Probe showing(const std::string& image, const std::string& shape, double x, double y) {
    return {"(Texture picture (image " + image + ")) (Material m (map picture all))" + sheet(),
            "(I l sun) (I a " + shape + ")", fmt::format("(T {} {} 10)", x, y)};
}

}  // namespace

TEST_CASE_FIXTURE(ImageFiles, "the nearest texel is found by rounding down, and v starts at the bottom by default") {
    const std::string image = ramp() + "(filter nearest)";
    check_color(showing(image, "sheet", -.05, .95), rgb(.2, .6, 0));
    check_color(showing(image, "tile", -.05, .95), rgb(.2, 0, 0));
    check_color(showing(image, "tile", .55, -.45), rgb(.6, .4, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "the bilinear filter interpolates between the texels' middles, and wraps round") {
    check_color(showing(ramp(), "sheet", -.25, .125), rgb(.2 * 1, .2 * 1.75, 0));
    // This is .3 of the way from the middle of the last texel to that of the first.
    check_color(showing(ramp(), "sheet", .9, .9), rgb(.7 * .6, .7 * .6, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "every filter gives a texel's own colour at its middle") {
    for (const std::string filter : {"nearest", "bilinear", "trilinear"}) {
        Probe probe = showing(ramp() + "(filter " + filter + ")", "sheet", -.25, .25);
        probe.camera = "(fov .1)";
        check_color(probe, rgb(.2, .4, 0));
    }
}

TEST_CASE_FIXTURE(ImageFiles, "with the origin at a texel's corner, the bilinear filter stops at the far edges") {
    const auto from_corner = [&](double x, double y) {
        Probe probe = showing(ramp(), "sheet", x, y);
        probe.settings = "(texelorigin corner)";
        return probe;
    };
    check_color(from_corner(-.25, .125), rgb(.2 * 1.5, .2 * 2.25, 0));
    check_color(from_corner(.9, .9), rgb(.6, .6, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "the trilinear filter, close up, interpolates between the texels' middles") {
    Probe probe = showing(ramp() + "(filter trilinear)", "sheet", -.25, .125);
    probe.camera = "(fov .1)";
    check_color(probe, rgb(.2 * 1, .2 * 1.75, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "the trilinear filter shows a texture much finer than the pixels as its mean") {
    const std::string squares = save(60, 60, [](int x, int y) { return grey((x / 2 + y / 2) % 2); });
    const auto fine = [&](const std::string& filter, const std::string& instances, const std::string& camera = "") {
        return Probe{"(Texture t (image " + squares + filter + R"( (tile 37 41))) (Material m (map t all))
                     (Plane floor (material m)) (Cylinder pipe (material m))
                     (Material shiny (ks 1)) (Quad mirror (material shiny)))",
                     instances + "(I l sun)", "(T 0 0 10)", "(size 24 24) (depth 1)", camera};
    };
    for (const std::string instances :
         {"(I a tile (S 4))", "(I a tile (S -20 9 1) (R 60 0 1 0))", "(I a floor (R 25 1 0 0))", "(I a ball (S 5))",
          "(I a pipe (S 5))", "(I a mirror (S 9) (R 90 1 0 0) (T 0 0 8)) (I b floor (S 4) (R 90 1 0 0) (T 0 0 30))"}) {
        check_color(fine("(filter trilinear)", instances), grey(.5), .02);
        const Image plain = image_of(fine("", instances).text());
        CHECK(*std::max_element(plain.channels.begin(), plain.channels.end()) > .9F);
    }
    check_color(fine("(filter trilinear)", "(I a tile)", "(perspective 0)"), grey(.5), .02);
}

TEST_CASE_FIXTURE(ImageFiles, "the trilinear filter keeps stripes that run away from the viewer") {
    // The footprint is .25 wide and, at 75 degrees, nearly 1 long. The hit is in the middle of a stripe .75 wide.
    const std::string stripes = save(64, 64, [](int x, int) { return grey(x / 8 % 2); }) + "(filter trilinear)";
    Probe probe = showing(stripes, "sheet (S 3) (R 75 1 0 0)", -.375, 0);
    probe.camera = "(perspective 0) (l -.125) (r .125) (b -.125) (t .125)";
    check_color(probe, grey(1), .1);
}

TEST_CASE_FIXTURE(ImageFiles, "a highlight map multiplies the highlight, and nothing else") {
    check_color({"(Texture t (image " + plain(rgb(1, .6, .2)) +
                     ")) (Material m (color 1 1 1) (kd .25) (ks .5) (ksp 9) (map t highlight))",
                 "(I a tile) (I l sun)"},
                rgb(.75, .55, .35));
}

TEST_CASE_FIXTURE(ImageFiles, "an image repeats, also at negative coordinates") {
    // At u = .55 and v = .3.
    check_color(showing(ramp() + "(filter nearest) (tile 2 3)", "sheet", .1, -.4), rgb(0, .6, 0));
    check_color(showing(ramp() + "(filter nearest) (tile -1 -1)", "sheet", .1, -.4), rgb(.2, .4, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "on a sphere, an image has its top at +y and its middle at +x, and turns with it") {
    const std::string image = ramp() + "(filter nearest)";
    check_color(showing(image, "ball", -.3, .8), rgb(0, 0, 0));
    check_color(showing(image, "ball", .3, .3), rgb(.2, .2, 0));
    check_color(showing(image, "ball (R -90 0 1 0)", .3, -.3), rgb(.4, .4, 0));
    check_color(showing(image, "ball (S 2) (R 180 0 1 0)", .6, -1.6), rgb(.6, .6, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "each mode of a map drives its own terms") {
    // Untextured, the ambient term is .05, the diffuse .2, and the specular .3.
    const Color texel = rgb(.2, .6, 1);
    const auto mapped = [&](const std::string& mode, const std::string& property = "") {
        return Probe{fmt::format("(Texture picture (image {}) {})"
                                 "(Material m (color .5 .5 .5) (ka .1) (kd .4) (ks .3) (ksp 9) (map picture {}))",
                                 plain(texel), property, mode),
                     "(I a tile) (I l sky) (I l sun)"};
    };
    check_color(mapped("color"), .25F * texel + .3F);
    check_color(mapped("diffuse"), .35F + texel);
    check_color(mapped("diffuse", "(gain 3)"), .35F + 3 * texel);
    check_color(mapped("blend"), .35F + (.2F + texel) / 2);
    check_color(mapped("specular"), .25F + texel);
    check_color(mapped("all"), texel);
}

TEST_CASE_FIXTURE(ImageFiles, "a material's own texture multiplies a colour that is white by default") {
    const Color texel = rgb(.2, .6, 1);
    check_color({"(Material m (ka .5) (texture " + plain(texel) + "))", "(I a ball) (I l sky)"}, .5F * texel);
    check_color({"(Material m (color 1 .5 0) (ks 1) (ksm .5) (texture " + plain(texel) + "))", "(I a ball) (I l sun)"},
                rgb(.6, .65, .5));
}

TEST_CASE_FIXTURE(ImageFiles, "a normal map has red along u, green down the image, and blue along N") {
    // The texel (.8, .6, 1) is the direction (.6, .2, 1).
    const auto lit = [&](const std::string& shape, const std::string& light_turn) {
        return Probe{"(Texture normals (image " + plain(rgb(.8, .6, 1)) + "))" + sheet() +
                         "(Material m (color 1 1 1) (kd 1) (map normals normal))",
                     "(I a " + shape + ") (I l sun " + light_turn + ")"};
    };
    const double scale = std::sqrt(.5 / 1.4);
    for (const char* shape : {"sheet", "tile", "ball"}) check_color(lit(shape, "(R 45 0 1 0)"), grey(1.6 * scale));
    check_color(lit("sheet", "(R -45 1 0 0)"), grey(1.2 * scale));
    check_color(lit("tile", "(R -45 1 0 0)"), grey(.8 * scale));
    check_color(lit("ball", "(R -45 1 0 0)"), grey(.8 * scale));
}

TEST_CASE_FIXTURE(ImageFiles, "a bump map tilts the normal down its slope, over a whole unit of u or v") {
    // The height is a third of red and green, times 15: it rises by 1 to the next texel, across and down.
    const auto lit = [&](const std::string& shape, const std::string& light_turn) {
        return Probe{"(Texture heights (image " + ramp() + ") (bump 15))" + sheet() +
                         "(Material m (color 1 1 1) (kd 1) (map heights bump))",
                     "(I a " + shape + ") (I l sun " + light_turn + ")", "(T -.1 .1 10)"};
    };
    // The tile is 2 wide, so the normal is (-.5, -.5, 1), or (-.5, .5, 1) where the image runs down -y.
    const double scale = std::sqrt(.5 / 1.5);
    check_color(lit("sheet", "(R 45 0 1 0)"), grey(.5 * scale));
    check_color(lit("sheet", "(R -45 1 0 0)"), grey(.5 * scale));
    check_color(lit("tile", "(R -45 1 0 0)"), grey(1.5 * scale));
}

TEST_CASE_FIXTURE(ImageFiles, "one tiled image is both blend and bump on a mesh") {
    // u runs to 4 over a width of 2, so a step of .25 to the next texel is a slope of .5. N.L is 1 / sqrt(1.5).
    for (const double repeat : {0., .5, 1.5}) {
        check_color({"(Texture wall (image " + ramp() + "(filter nearest)) (bump 3.75))" + sheet(4) +
                         "(Material m (color 1 1 1) (kd .6) (map wall blend) (map wall bump))",
                     "(I a sheet) (I l sun)", fmt::format("(T {} {} 10)", repeat - .8, repeat - .7)},
                    rgb(.4, .5, .3) * grey(1 / std::sqrt(1.5)));
    }
}

TEST_CASE_FIXTURE(ImageFiles, "a backdrop is looked up at each pixel's middle, and does not wrap round") {
    const auto backdrop = [&](const std::string& settings) {
        return image_of(Probe{"(Texture picture (image " + ramp() + ")) (Material m)",
                              "(I l sky) (I a ball (T 0 0 20))", "(T 0 0 10)",
                              "(size 8 8) (samples 4) (backdrop picture)" + settings}
                            .text());
    };
    const Image image = backdrop("");
    CHECK(color_at(image, 0, 0).isZero());
    CHECK(color_at(image, 3, 4).isApprox(rgb(.25, .35, 0), 1e-5F));
    CHECK(color_at(image, 7, 7).isApprox(rgb(.6, .6, 0), 1e-5F));
    CHECK(color_at(backdrop("(texelorigin corner)"), 3, 4).isApprox(rgb(.3, .4, 0), 1e-5F));
}

TEST_CASE_FIXTURE(ImageFiles, "an environment wraps round the horizon, but not from pole to pole") {
    const auto looking = [&](const std::string& view) {
        return Probe{"(Material m) (Light dome (type environment) (image " + ramp() + "))",
                     "(I a ball (T 9 0 0)) (I l dome)", "(LookAt 0 0 0 " + view + ")"};
    };
    check_color(looking("0 0 1  0 1 0"), rgb(.3, .3, 0));
    check_color(looking("0 1 -.01  0 0 1"), rgb(.3, 0, 0));
    check_color(looking("0 -1 -.01  0 0 1"), rgb(.3, .6, 0));
}

TEST_CASE_FIXTURE(ImageFiles, "an environment has +y at its top and -z in its middle, and turns with its light") {
    const std::string blocks = save(32, 16, [](int x, int y) { return rgb(.2 * (x >> 3), .2 * (y >> 3), 1); });
    const auto looking = [&](const std::string& target, const std::string& light_turn = "") {
        return Probe{"(Material m) (Light dome (type environment) (color 1 2 3) (image " + blocks + "))",
                     "(I a ball (T 0 9 0)) (I l dome " + light_turn + ")", "(LookAt 0 0 0 " + target + " 0 1 0)"};
    };
    check_color(looking("1 1 -1"), rgb(.4, 0, 3));
    check_color(looking("-1 -1 -1"), rgb(.2, .4, 3));
    check_color(looking("1 -1 1"), rgb(.6, .4, 3));
    check_color(looking("-1 1 -1", "(R 90 0 1 0)"), rgb(.4, 0, 3));
}

TEST_CASE_FIXTURE(ImageFiles, "one bright texel of an environment lights only what faces it") {
    // The texel is 22.5 degrees square and lies at -z. Its solid angle times its mean cosine is .143, or .148 once
    // it is filtered. A matte surface sends on 1 / pi of that.
    const std::string night = save(16, 8, [](int x, int y) { return grey(x == 8 && y == 4); });
    Probe probe{"(Material m (color 1 1 1) (kd 1)) (Light dome (type environment) (image " + night + "))",
                "(I a tile) (I l dome)", "(T 0 0 10) (R 180 0 1 0)", "(samples 1024)", "(fov 1)"};
    check_color(probe, grey(.148 / pi), .003);
    probe.eye = "(T 0 0 10)";
    check_color(probe, grey(0));
}

}  // namespace rt::test
