// Mirrors and glass.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/io/limits.h"
#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

/// A ray meets a tile at the origin, `incidence` degrees from +z. A small glowing target lies in the direction
/// `onward` degrees from -z, and is half a degree wide.
Probe ray_at_tile(const std::string& material, double incidence, double onward, const std::string& tile_turn = "") {
    return {"(Material m " + material + ")",
            fmt::format("(I l sky) (I a tile {}) (I b glow (S .02) (T 0 0 -5) (R {} 0 1 0))", tile_turn, onward),
            fmt::format("(T 0 0 10) (R {} 0 1 0)", incidence), "(depth 1)"};
}

const std::string clear_glass = "(kt 1) (ktn 1.5)";
const std::string inside_up = "(R 180 1 0 0)";

double asin_degrees(double sine) { return std::asin(sine) * 180 / pi; }

}  // namespace

TEST_CASE("a mirror ray leaves at the angle at which it came, and only while depth remains") {
    Probe probe = ray_at_tile("(ks .5)", 40, 140);
    check_color(probe, .5F * glow_color);
    probe.settings = "(depth 0)";
    check_color(probe, grey(0));
    check_color(ray_at_tile("(ks .5)", 40, 141), grey(0));
}

TEST_CASE("the mirror colour is ks S in cs184, ks C in cs148, or given directly") {
    check_color(ray_at_tile("(color .2 .4 .8) (ks .5) (ksm .5)", 40, 140), rgb(.3, .35, .45) * glow_color);
    check_color(ray_at_tile("(color .2 .4 .8) (ms .5) (msm .5)", 40, 140), rgb(.1, .2, .4) * glow_color);
    check_color(ray_at_tile("(ks .5) (kr .2) (specularcolor 1 .5 0)", 40, 140), rgb(.2, .1, 0) * glow_color);
    check_color(ray_at_tile("(kr .5) (mirrorcolor 0 1 .4)", 40, 140), rgb(0, .5, .2) * glow_color);
}

TEST_CASE("two facing mirrors add one term for each level of depth") {
    for (const int depth : {0, 1, 2, 3, 4, 5, 6, 7, 20, limits::depth}) {
        const Probe probe{"(Material m (color 1 1 1) (ka .01) (ks .95))", "(I l sky) (I a tile) (I b ball (T 0 0 20))",
                          "(T 0 0 10)", fmt::format("(depth {})", depth)};
        check_color(probe, grey(.01 * (1 - std::pow(.95, depth + 1)) / .05));
    }
}

TEST_CASE("a faint bounce that sees something bright is kept") {
    Probe probe = ray_at_tile("(ks 1e-4)", 40, 140);
    probe.definitions += "(Light blaze (type ambient) (color 4999 4999 4999))";
    probe.instances += "(I l blaze)";
    check_color(probe, .5F * glow_color);
}

TEST_CASE("a bounce is shaded from its own ray's direction") {
    // The mirror turns the ray to +x. It meets the ball head on, and the light is behind it, so R.V = 1.
    check_color({"(Material m (kr 1)) (Material shiny (ks .5) (ksp 50) (kr 0)) (Sphere gem (material shiny))",
                 "(I a tile (R 45 0 1 0)) (I b gem (T 5 0 0)) (I l bulb (T 2 0 0))", "(T 0 0 10)", "(depth 1)"},
                grey(.5));
}

TEST_CASE("a bounce that hits nothing sees the background, unless told not to") {
    Probe probe{"(Material m (ks .5))", "(I l sky) (I a ball)", "(T 0 0 10)", "(depth 1) (background .2 .4 .6)"};
    check_color(probe, rgb(.1, .2, .3));
    probe.settings += "(bouncebackground 0)";
    check_color(probe, grey(0));
}

TEST_CASE("refraction follows Snell's law, in and out") {
    const double inside = asin_degrees(std::sin(radians(60)) / 1.5);
    check_color(ray_at_tile(clear_glass, 60, inside), glow_color);
    check_color(ray_at_tile(clear_glass, 60, inside + 1), grey(0));
    check_color(ray_at_tile(clear_glass, inside, 60, inside_up), glow_color);
    check_color(ray_at_tile("(kt .5) (ktn 0)", 60, 60), .5F * glow_color);
    check_color(ray_at_tile("(kt .5) (transmitcolor 0 1 .4)", 60, 60), rgb(0, .5, .2) * glow_color);
}

TEST_CASE("past the critical angle the kt share follows the mirror ray") {
    const double critical = asin_degrees(1 / 1.5), below = critical - .1, above = critical + .1;
    check_color(ray_at_tile(clear_glass, below, asin_degrees(1.5 * std::sin(radians(below))), inside_up), glow_color);
    check_color(ray_at_tile(clear_glass, below, 180 - below, inside_up), grey(0));
    check_color(ray_at_tile(clear_glass, above, 180 - above, inside_up), glow_color);
    check_color(ray_at_tile("(kt .5) (ks .25) (ktn 1.5)", above, 180 - above, inside_up), .75F * glow_color);
}

TEST_CASE("a glass ball bends a ray at both surfaces") {
    // In at 30 degrees from the normal, so the ray turns by 2 (30 - r). It leaves at 2r - 30 degrees from -z.
    const double refracted = asin_degrees(.5 / 1.5);
    const double turn = radians(2 * (30 - refracted)), exit = radians(2 * refracted - 30);
    const std::string target = fmt::format("(I b glow (S .02) (T {} 0 {}))", std::sin(exit) - 5 * std::sin(turn),
                                           -std::cos(exit) - 5 * std::cos(turn));
    Probe probe{"(Material m (kt .9) (ktn 1.5))", "(I l sky) (I a ball)" + target, "(T .5 0 10)", "(depth 2)"};
    check_color(probe, .81F * glow_color);
    probe.settings = "(depth 1)";
    check_color(probe, grey(0));
}

TEST_CASE("a mirroring transform does not turn a glass mesh inside out") {
    // At 60 degrees, a slab that was inside out would reflect totally. This one, 2 thick, shifts the ray sideways.
    const double shift = 2 * std::tan(std::asin(std::sin(radians(60)) / 1.5));
    for (const char* scale : {"9 9 1", "-9 9 1", "9 9 -1", "-9 -9 -1"}) {
        check_color({"(Material m " + clear_glass + ")",
                     fmt::format("(I l sky) (I a box (S {}) (T 0 0 -1))"
                                 "(I b glow (S .02) (T 0 0 -5) (R 60 0 1 0) (T {} 0 -2))",
                                 scale, -shift),
                     "(T 0 0 10) (R 60 0 1 0)", "(depth 2)"},
                    glow_color);
    }
}

TEST_CASE("Fresnel's equations split a dielectric's rays") {
    const std::string glass = clear_glass + "(fresnel dielectric)";
    check_color(ray_at_tile(glass, 0, 0), .96F * glow_color);

    // At Brewster's angle the two rays are square to each other, and only one polarisation is reflected.
    const double brewster = std::atan(1.5) * 180 / pi;
    const auto reflected = static_cast<float>(std::pow(1.25 / 3.25, 2) / 2);
    check_color(ray_at_tile(glass, brewster, 180 - brewster), reflected * glow_color);
    check_color(ray_at_tile(glass, brewster, 90 - brewster), (1 - reflected) * glow_color);
    check_color(ray_at_tile(glass, 90 - brewster, 90 + brewster, inside_up), reflected * glow_color);
    check_color(ray_at_tile(glass, 60, 120, inside_up), glow_color);
}

TEST_CASE("a conductor scales its mirror ray by its reflectance") {
    // n = 2 and k = 1 at 60 degrees: Rs = 3.25 / 7.25 and Rp = .25 / 4.25.
    check_color(ray_at_tile("(kr .5) (fresnel conductor 2 1)", 60, 120), grey((13. / 29 + 1. / 17) / 4) * glow_color);
    check_color(ray_at_tile("(kr .5) (conductor 2 1)", 60, 120), .5F * glow_color);
}

TEST_CASE("Beer's law dims a ray by the length of its path inside, measured in the world") {
    for (const std::string shape : {"ball", "box"}) {
        check_color({"(Material m (kt 1) (ktn 1.5) (absorption 0 .1 .5))",
                     "(I l sky) (I a " + shape + " (S 1 1 2)) (I b glow (T 0 0 -9))", "(T 0 0 10)", "(depth 2)"},
                    rgb(1, std::exp(-.4), std::exp(-2.)) * glow_color);
    }
}

TEST_CASE("a hit from inside is lit unless the material says not") {
    const auto with = [](const std::string& property) {
        return Probe{"(Material m (color 1 1 1) (ka .2) (kt .5) " + property + ")", "(I l sky) (I a ball)",
                     "(T 0 0 10)", "(depth 2)"};
    };
    check_color(with(""), grey(.3));
    check_color(with("(litinside 0)"), grey(.2));
}

TEST_CASE("each surface that a shadow ray crosses multiplies it by kt") {
    // The shadow ray runs up the z axis: through the edge that the tile's triangles share, and the box's likewise.
    const auto under = [](const std::string& blockers, int depth = 1, const std::string& property = "") {
        return Probe{"(Material m (kt .5) (ktn 1.5) " + property +
                         ") (Material white (color 1 1 1) (kd 1)) (Sphere floor (material white))"
                         "(Geosphere gem (level 2) (material m))",
                     "(I f floor (T 0 0 -1)) (I l bulb (T 0 0 20))" + blockers, "(T 0 0 10) (R 70 0 1 0)",
                     fmt::format("(depth {})", depth)};
    };
    check_color(under("(I a tile (T .3 0 5))"), grey(.5));
    check_color(under("(I a tile (T 0 0 5))"), grey(.5));
    check_color(under("(I a ball (T 0 0 5))"), grey(.25));
    check_color(under("(I a box (T 0 0 5))"), grey(.25));
    check_color(under("(I a gem (T 0 0 5))"), grey(.25));
    check_color(under("(I a ball (T 0 0 20))"), grey(.5));
    check_color(under("(I a ball (T 0 0 5)) (I b tile (T 0 0 8)) (I c ball (T 0 0 30))"), grey(.125));
    check_color(under("(I a ball (T 0 0 5)) (I b stone (T 0 0 9))"), grey(0));
    check_color(under("(I a ball (T 0 0 5))", 0), grey(0));
    check_color(under("(I a ball (T 0 0 5))", 1, "(opaqueshadow 1)"), grey(0));
}

TEST_CASE("a shadow ray through an edge that two glass triangles share is dimmed once") {
    // The pixels' centres, and so their shadow rays, fall on the pane's diagonal, or within rounding of it.
    check_every_pixel(Probe{"(Material m (kt .5)) (Material white (color 1 1 1) (kd 1))"
                            "(Mesh floor (material white) " +
                                tile_geometry + ")",
                            "(I f floor (S 9)) (I a tile (S 3) (T 0 0 20)) (I l sun)", "(T 0 0 10)",
                            "(size 31 31) (depth 1)", "(perspective 0) (l -1) (r 1) (b -1) (t 1)"}
                          .text(),
                      grey(.5));
}

TEST_CASE("glass that both reflects and refracts everything ends at the greatest depth") {
    const World world = world_of(Probe{"(Material m (color 1 1 1) (ka .01) (ks 1) (kt 1) (ktn 1.5))",
                                       "(I l sky) (I a ball) (I b ball (S 2)) (I c box (S 3)) (I d ball (S 30))",
                                       "(T 0 0 10)", fmt::format("(size 4 4) (depth {})", limits::depth)}
                                     .text());
    const SceneAccel accel(world);
    for (const Isa isa : supported_isas()) {
        RayCounts counts;
        const Image image = render_linear(accel, {.isa = isa}, {}, &counts);
        CHECK(counts.bounce > 16 * limits::depth);
        CHECK(counts.bounce <= 16 * limits::rays_per_sample);
        // Every ray hits something and adds .01 times its weight, which is 1 until total reflection doubles it.
        CHECK(std::all_of(image.channels.begin(), image.channels.end(),
                          [](float value) { return value > .64 && std::isfinite(value); }));
    }
}

TEST_CASE("glass that touches an opaque surface makes no hole in it, whichever is listed first") {
    const std::string definitions =
        "(Settings (background 0 0 1)) (Material m (kt 1) (ktn 1.5)) (Material red (color 1 0 0) (ka 1))"
        "(Sphere core (material red)) (Mesh floor (material red) " +
        tile_geometry + ")";
    for (const std::string pair : {"(I a box (T 0 0 1)) (I b floor)", "(I b floor) (I a box (T 0 0 1))",
                                   "(I a ball) (I b core)", "(I b core) (I a ball)"}) {
        check_color({definitions, "(I l sky)" + pair, "(T .2 .1 10)", "(depth 1)"}, rgb(1, 0, 0));
    }
}

TEST_CASE("a mirror ray that a bent normal sends under the surface is folded back, unless the scene says not") {
    // The normal leans 60 degrees, so a ray from straight above leaves at 120 degrees from +z, or folded at 60.
    const auto sees_target_at = [](int degrees, const std::string& settings) {
        return Probe{
            "(Material m (ks 1)) (Mesh chip (material m) (v -.001 -.001 0) (v .001 -.001 0) (v 0 .001 0) (f 1 2 3)"
            "(vn {sqrt(3)} 0 1) (vn {sqrt(3)} 0 1) (vn {sqrt(3)} 0 1))",
            fmt::format("(I l sky) (I a chip) (I b glow (S .2) (T 0 0 5) (R {} 0 1 0))", degrees), "(T 0 0 10)",
            "(depth 1)" + settings};
    };
    check_color(sees_target_at(60, ""), glow_color);
    check_color(sees_target_at(120, ""), grey(0));
    check_color(sees_target_at(60, "(rayoffset .01)"), glow_color);
    check_color(sees_target_at(60, "(rayoffset .01) (foldbounces 0)"), grey(0));
    check_color(sees_target_at(120, "(rayoffset .01) (foldbounces 0)"), glow_color);
}

}  // namespace rt::test
