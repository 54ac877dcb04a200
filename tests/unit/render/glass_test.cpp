// The boundaries of glass: faces that touch, radiance inside, smooth meshes, hollows and facets.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/reference/reference.h"
#include "tests/unit/render/probe.h"

namespace rt::test::glass {
namespace {

const std::string clear = "(kt 1) (ktn 1.5) (fresnel dielectric)";
const std::string white_sky = "(Light dome (type environment))";
const std::string pinpoint = "(fov 1e-3) (clip 0)";

double mean_of(const Probe& probe) {
    const Image image = image_of(probe.text());
    double sum = 0;
    for (const float channel : image.channels) sum += channel;
    return sum / static_cast<double>(image.channels.size());
}

doctest::Approx about(double value, double share) { return doctest::Approx(value).scale(0).epsilon(share); }

/// Bodies before a tiled wall, seen at a slant. All of it is moved by `placement`.
std::string before_tiles(const std::string& definitions, const std::string& bodies, const std::string& placement = "") {
    return fmt::format(R"((Settings (size 32 32) (samples 1) (depth 24)) (Camera c (fov 35)) (Box cube) {}
        (Material tile (color 1 .8 .6) (ka 1)) (Sphere dot (material tile)) (Light a (type ambient) (color 1 1 1))
        (G row (I a dot (T -2.2 0 0)) (I b dot) (I c dot (T 2.2 0 0)))
        (G wall (I a row (T 0 -2.2 0)) (I b row) (I c row (T 0 2.2 0)))
        (G all (I c c (LookAt 2.1 1.3 6  0 0 0  0 1 0)) (I a a) (I w wall (T -1 -.5 -4)) {})
        (G root (I all all {})) (Render root))",
                       definitions, bodies, placement);
}

TEST_CASE("two blocks that share a face look like one, in either order and at any place") {
    const auto glass_at = [](double scale) {
        return fmt::format("(Material m {} (transmitcolor .9 1 .8) (absorption {} {} 0)) (Mesh block {})", clear,
                           .4 / scale, .2 / scale, box_geometry);
    };
    const Bitmap whole = bitmap_of(before_tiles(glass_at(1), "(I b cube (material m))"));
    for (const auto& [scale, move] : {std::pair(1., ""), {1e-4, "(R 33 1 2 3)"}, {1, "(R 70 3 1 2) (T 1e4 -1e4 0)"}}) {
        const std::string definitions = glass_at(scale), placement = fmt::format("(S {}) {}", scale, move);
        for (const std::string shape : {"cube", "block"}) {
            const std::string front = "(I f " + shape + " (material m) (S 1 1 .5) (T 0 0 .5))";
            const std::string back = "(I b cube (material m) (S 1 1 .5) (T 0 0 -.5))";
            INFO(shape, " ", placement);
            CHECK(count_differing(bitmap_of(before_tiles(definitions, front + back, placement)), whole, 2) <= 1);
            CHECK(count_differing(bitmap_of(before_tiles(definitions, back + front, placement)), whole, 2) <= 1);
        }
    }
}

TEST_CASE("two blocks of one mesh that share a face look like one") {
    const std::string pair = "(Mesh pair " + box_geometry +
                             "(v -1 -1 3) (v 1 -1 3) (v 1 1 3) (v -1 1 3) (f 9 10 11 12) (f 8 7 6 5) (f 5 6 10 9)"
                             "(f 6 7 11 10) (f 7 8 12 11) (f 8 5 9 12))";
    const std::string definitions = "(Material m " + clear + " (absorption .4 .2 .1))" + pair;
    CHECK(count_differing(bitmap_of(before_tiles(definitions, "(I p pair (material m) (T 0 0 -1) (S 1 1 .5))")),
                          bitmap_of(before_tiles(definitions, "(I b cube (material m))")), 2) <= 1);
}

TEST_CASE("between two kinds of glass there is one boundary, whether they touch, overlap or share an outer face") {
    const std::string materials = "(Material m " + clear + " (absorption .3 .3 .3))" +
                                  "(Material water (kt 1) (ktn 1.2) (fresnel dielectric) (absorption .1 .1 .1))";
    const auto seen_through = [&](const std::string& bodies) {
        return Probe{materials, "(I l sky) (I g glow (T 0 0 -20))" + bodies, "(T .1 .2 10)", "(depth 4)"};
    };
    // Head on, a boundary lets 4 a b / (a + b)^2 through. At this depth, no ray that was reflected twice gets out.
    const auto passed = [](double a, double b) { return 4 * a * b / ((a + b) * (a + b)); };
    const auto share = static_cast<float>(passed(1, 1.5) * passed(1.5, 1.2) * passed(1.2, 1) * std::exp(-.6 - .2));
    const std::string glass = "(I a box (T 0 0 1))", water = "(I b box (material water) (T 0 0 -1))";
    check_color(seen_through(glass + water), glow_color * share);
    check_color(seen_through(water + glass), glow_color * share);
    check_color(seen_through(water + "(I a box (S 1 1 1.25) (T 0 0 .75))"), glow_color * share);
    const std::string tank = "(I b box (material water) (S 2))";
    check_color(seen_through(glass + tank), glow_color * share);
    check_color(seen_through(tank + glass), glow_color * share);
}

TEST_CASE("both renderers join the assignment's glass, and leave a hollow for a negative radius") {
    const std::string plain =
        "(Material m (kt 1) (ktn 1.5)) (Material air (kt 1) (ktn {1/1.5})) (Sphere ball)"
        "(Sphere hollow (radius -.8) (material m))";
    const std::string ball = "(I a ball (material m))";
    for (const auto& [bodies, same] :
         {std::pair<std::string, std::string>{"(I a cube (material m) (S 1 1 .5) (T 0 0 .5))"
                                              "(I b cube (material m) (S 1 1 .5) (T 0 0 -.5))",
                                              "(I a cube (material m))"},
          {ball + "(I b hollow)", ball + "(I b ball (material air) (S .8))"}}) {
        const std::string text = before_tiles(plain, bodies);
        INFO(text);
        const Bitmap expected = bitmap_of(before_tiles(plain, same));
        CHECK(count_differing(bitmap_of(text), expected, 1) <= 1);
        CHECK(count_differing(reference::render(graph_of(text), world_of(text)).bitmap, expected, 1) <= 1);
        CHECK(count_differing(bitmap_of(text + "(Settings (simpleglass 1))"), expected, 1) > 10);
    }
}

TEST_CASE("a hollow absorbs nothing, even for a camera inside it") {
    const std::string tea = "(Material m (kt 1) (absorption .2 .2 .2)) (Sphere hollow (radius -2) (material m))";
    const std::string shell = "(I l sky) (I g glow (T 0 0 -20)) (I a ball (S 3)) (I b hollow)";
    check_color({tea, shell, "(T 0 0 10)", "(depth 8)"}, glow_color * std::exp(-.4F));
    check_color({tea, shell, "(T 0 0 0)", "(depth 8)"}, glow_color * std::exp(-.2F));
}

TEST_CASE("radiance scales by the squared ratio of the indices, in every integrator") {
    const std::string lamp = "(Material hot (emission 1 1 1)) (Sphere lamp (material hot))";
    for (const std::string integrator : {"whitted", "direct", "path"}) {
        INFO(integrator);
        const std::string settings = "(depth 12) (samples 1024) (integrator " + integrator + ")";
        const std::string cast = "(I a ball (S 4)) (I l lamp)", body = "(Material m " + clear + ")";
        CHECK(mean_of({body + lamp, cast, "(T 0 0 10)", settings, pinpoint}) == about(.96 / 2.25, .005));
        CHECK(mean_of({"(Material m (kt 1) (ktn 1.5))" + lamp, cast, "(T 0 0 10)", settings, pinpoint}) ==
              about(1 / 2.25, .001));
        CHECK(mean_of({body + lamp, cast, "(T 0 0 3)", settings, pinpoint}) == about(1, .001));
        CHECK(mean_of({body + white_sky, "(I a ball (S 4)) (I s dome)", "(T 0 0 1)", settings, pinpoint}) ==
              about(2.25, .005));
        CHECK(mean_of({body + lamp, cast, "(T 0 0 10)", settings + "(simpleglass 1)", pinpoint}) == about(.96, .005));
    }
}

TEST_CASE("glass absorbs the samples of a lamp inside it, as it does bounces") {
    // From the middle of a glowing sphere of radius 2, all light has come that far. The camera is 1 away.
    const std::string definitions =
        "(Material m (color 1 1 1) (kd .5)) (Material tea (kt 1) (ktn 1.3) (absorption .3 .3 .3))"
        "(Material hot (emission 1 1 1) (twosided 1))";
    for (const std::string integrator : {"direct", "path", "path (lightsampling on)", "path (lightsampling off)"}) {
        INFO(integrator);
        CHECK(mean_of({definitions, "(I t tile) (I l ball (material hot) (S 2)) (I a ball (material tea) (S 9))",
                       "(T 0 0 1)", "(depth 1) (samples 1024) (integrator " + integrator + ")", pinpoint}) ==
              about(.5 * std::exp(-.9), .01));
    }
}

TEST_CASE("a smooth glass mesh has no dark rim in a furnace") {
    for (const std::string ball : {"(level 1)", "(level 3)"}) {
        for (const std::string& glass : {clear, std::string("(kt 1) (ktn 1.33)")}) {
            // The picture is a strip across the outline.
            const Image image = image_of(Probe{
                fmt::format("{} (Material m {}) (Geosphere g {} (smooth 1) (material m))", white_sky, glass, ball),
                "(I s dome) (I g g (R 20 1 2 3))", "(T 0 0 5)", "(size 24 24) (samples 64) (integrator path)",
                "(perspective 0) (l .8) (r 1) (b -.4) (t .4)"}
                                             .text());
            INFO(ball, glass);
            CHECK(*std::min_element(image.channels.begin(), image.channels.end()) > .9F);
        }
    }
}

TEST_CASE("a long smooth light guide of six faces does not leak") {
    // It runs from z = 0 into a black ball at z = -100. Its first six vertices are those of its flat cap.
    std::string rod;
    for (const int ring : {0, 1, 2}) {
        for (int corner = 0; corner < 6; ++corner) {
            const std::string radial = fmt::format("{} {}", std::cos(corner * pi / 3), std::sin(corner * pi / 3));
            rod += fmt::format("(v {} {}) (vn {})", radial, ring == 2 ? -100 : 0, ring == 0 ? "0 0 1" : radial + " 0");
        }
    }
    rod += "(f 1 2 3 4 5 6)";
    for (int corner = 0; corner < 6; ++corner)
        rod += fmt::format("(f {} {} {} {})", 7 + corner, 13 + corner, 13 + (corner + 1) % 6, 7 + (corner + 1) % 6);
    // What enters at 50 degrees runs at 31 to the axis, so it meets each wall at 59 or more, past the critical 42.
    CHECK(mean_of({white_sky + "(Material m (kt 1) (ktn 1.5)) (Sphere plug) (Mesh rod (material m)" + rod + ")",
                   "(I s dome) (I r rod) (I p plug (S 3) (T 0 0 -100))", "(T 0 0 5) (R 50 1 0 0)",
                   "(size 16 16) (samples 4) (integrator path)", "(perspective 0) (l -.3) (r .3) (b -.3) (t .3)"}) ==
          0);
}

/// Walter's BSDF, equations 20 and 21 with 22, 33 and 34, times |N.L|. The normal is +z. It leaves out the factor of
/// the squared indices.
double walter(const Vector3& v, const Vector3& l, double alpha, double index) {
    const double inner = v.z() > 0 ? 1 : index, outer = v.z() > 0 ? index : 1;
    const bool reflects = v.z() * l.z() > 0;
    Vector3 h = (reflects ? Vector3(v + l) : Vector3(inner * v + outer * l)).normalized();
    if (h.z() < 0) h = -h;
    const auto tan_squared = [](const Vector3& w) { return 1 / (w.z() * w.z()) - 1; };
    const auto g1 = [&](const Vector3& w) {
        return w.dot(h) / w.z() > 0 ? 2 / (1 + std::sqrt(1 + alpha * alpha * tan_squared(w))) : 0;
    };
    const double d = alpha * alpha / (pi * std::pow(h.z(), 4) * std::pow(alpha * alpha + tan_squared(h), 2));
    const double c = std::abs(v.dot(h)), g = std::sqrt(std::max(outer * outer / (inner * inner) - 1 + c * c, 0.0));
    const double f = std::pow((g - c) / (g + c), 2) * (1 + std::pow((c * (g + c) - 1) / (c * (g - c) + 1), 2)) / 2;
    if (reflects) return f * g1(v) * g1(l) * d / (4 * std::abs(v.z()));
    return std::abs(c * l.dot(h) / v.z()) * outer * outer * (1 - f) * g1(v) * g1(l) * d /
           std::pow(inner * v.dot(h) + outer * l.dot(h), 2);
}

/// Its integrals over the directions with z > 0 and z < 0.
std::array<double, 2> walter_albedos(const Vector3& to_viewer, double alpha) {
    constexpr int steps = 200;
    std::array<double, 2> sums{};
    for (int i = 0; i < steps; ++i) {
        const double polar = (i + .5) * pi / steps;
        for (int j = 0; j < steps; ++j) {
            const double turn = (j + .5) * 2 * pi / steps;
            const Vector3 l(std::sin(polar) * std::cos(turn), std::sin(polar) * std::sin(turn), std::cos(polar));
            sums[l.z() < 0] += walter(to_viewer, l, alpha, 1.5) * std::sin(polar) * 2 * pi * pi / (steps * steps);
        }
    }
    return sums;
}

const std::string frosted = "(Material m " + clear + " (brdf ggx) (roughness .3))";

TEST_CASE("in a white furnace, rough glass shows the albedo of Walter's model") {
    const std::string walls = "(Material hot (emission 1 1 1) (twosided 1)) (Sphere walls (material hot))";
    for (const int degrees : {30, 75, 145}) {
        const auto [outer, inner] = walter_albedos({0, -std::sin(radians(degrees)), std::cos(radians(degrees))}, .3);
        const std::string eye = fmt::format("(T 0 0 2) (R {} 1 0 0)", degrees);
        for (const std::string integrator :
             {"whitted", "direct", "path", "path (lightsampling on)", "path (lightsampling off)",
              "path (lightsampling balance) (lightsamples 2)"}) {
            INFO(degrees, " degrees, ", integrator);
            const std::string settings = "(depth 1) (size 4 4) (samples 1024) (integrator " + integrator + ")";
            CHECK(mean_of({frosted + white_sky, "(I t tile) (I s dome)", eye, settings, pinpoint}) ==
                  about(outer + inner, .01));
            // The walls behind the surface are in the glass.
            CHECK(mean_of({frosted + walls, "(I t tile) (I w walls (S 9))", eye, settings + "(samples 4096)",
                           pinpoint}) == about(outer + inner / 2.25, .02));
        }
    }
}

TEST_CASE("lights are sampled on both sides of rough glass") {
    const Vector3 to_viewer(0, -.5, std::sqrt(.75));
    const std::string lamp = "(Material hot (emission 1e6 1e6 1e6)) (Sphere lamp (material hot))";
    for (const int degrees : {-40, 15}) {
        for (const std::string integrator : {"direct", "path"}) {
            // The light is reflected from the side of the air, or comes through from within the glass.
            const int turn = degrees < 0 ? degrees : 180 + degrees;
            const Vector3 to_light(0, -std::sin(radians(turn)), std::cos(radians(turn)));
            const double share = walter(to_viewer, to_light, .3, 1.5) / (degrees < 0 ? 1 : 2.25);
            const auto lit_by = [&](const std::string& light) {
                return mean_of({frosted + lamp, fmt::format("(I t tile) (I l {} (T 0 0 5) (R {} 1 0 0))", light, turn),
                                "(T 0 0 2) (R 30 1 0 0)", "(depth 1) (samples 4) (integrator " + integrator + ")",
                                pinpoint});
            };
            INFO(degrees, " degrees, ", integrator);
            CHECK(lit_by("bulb") == about(share, .002));
            CHECK(lit_by("lamp (S .005)") == about(share * pi, .01));  // It fills pi / 1e6 of solid angle.
        }
    }
}

TEST_CASE("a rough ball under a point light shows it once, and by every integrator alike") {
    // So little is reflected inside a ball of so low an index that Whitted's rays find all that a path does.
    const auto by = [](const std::string& integrator) {
        return mean_of({"(Material m (kt 1) (ktn 1.1) (brdf ggx) (roughness .5))", "(I a ball) (I l bulb (T 0 .5 -4))",
                        "(T 0 0 5)", "(depth 3) (size 4 4) (samples 1024) (integrator " + integrator + ")", pinpoint});
    };
    CHECK(by("path") > .5);
    CHECK(by("whitted") == about(by("path"), .1));
}

}  // namespace
}  // namespace rt::test::glass
