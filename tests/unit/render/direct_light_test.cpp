// A lamp or a sky is the same light to every integrator and estimator.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/unit/render/image_files.h"

namespace rt::test::direct_light {
namespace {

/// At depth 0, each of these gathers direct light alone. The first samples no light, and so is the judge of the others.
const std::vector<std::string> integrators = {"path (lightsampling off) (bounces cosine)",
                                              "path",
                                              "path (lightsampling balance) (lightsamples 2) (sampler random)",
                                              "path (lightsampling on) (bounces uniform)",
                                              "direct",
                                              "direct (lightsamples 2) (stratifylights 0)"};

struct Estimate {
    double mean = 0, error = 0;  ///< The standard error.
};

/// A camera looks at the origin through so narrow a window that its 64 pixels are estimates of one number.
struct Scene {
    std::string definitions, instances, placement;

    Estimate estimate(const std::string& integrator, int samples = 64, const std::string& settings = "") const {
        const Image image = image_of(fmt::format(
            R"((Settings (size 8 8) (samples {}) (depth 0) (integrator {}) {}) (Camera c (fov .01) (clip 0))
               {} (G all (I c c (LookAt 0 .1 .1  0 0 0  0 1 0)) {}) (G root (I all all {})) (Render root))",
            samples, integrator, settings, definitions, instances, placement));
        double sum = 0, squares = 0;
        for (int pixel = 0; pixel < 64; ++pixel) {
            const double value = color_at(image, pixel % 8, pixel / 8).mean();
            sum += value;
            squares += value * value;
        }
        return {sum / 64, std::sqrt(std::max(squares - sum * sum / 64, 0.0) / (63 * 64))};
    }

    void check_all(double expected, double tolerance = .01) const {
        for (const std::string& integrator : integrators) {
            INFO(integrator, " ", definitions, " ", instances);
            const Estimate found = estimate(integrator, 256);
            CHECK(std::abs(found.mean - expected) < tolerance * expected + 4 * found.error);
            CHECK(found.error < .04 * expected);
        }
    }
};

const std::string grey_floor = "(Material m (color 1 1 1) (kd .5)) (Plane floor (material m)) ";

/// Writes a random floor, lamps, a sky and a blocker. Each draw is its own statement, so that a seed means the same
/// under every compiler.
class RandomScene {
public:
    /// A scene that `is_flat` has only what `analytic` is exact for: flat lamps over a matte floor, and no shadow.
    RandomScene(std::uint32_t seed, bool is_flat, ImageFiles& files) : random_(seed) {
        const std::string floors[] = {
            "(kd .6)", "(kd .9) (ks .6) (ksp 9) (mirrorcolor 0 0 0)", "(kd .5) (brdf modifiedphong) (normalized 1)",
            "(kd .3) (ks .5) (ksp 9) (brdf modifiedblinn) (normalized 1)", "(kd .2) (ks .6) (brdf ggx) (roughness .4)"};
        scene.definitions = "(Material m (color 1 .8 .6) " + floors[pick(is_flat ? 3 : 5)] + ") (Plane f (material m))";
        scene.definitions += "(Texture holes (checker (offset 9.3) (scale 1.7))) (Texture glow (image " + files.ramp() +
                             ") (gain 3)) (Sphere stone)";
        scene.instances = "(I f f)";
        for (int lamp = 0; lamp < (is_flat ? 1 : 2); ++lamp) add_lamp(lamp, is_flat);
        if (!is_flat) scene.instances += "(I b stone (S .2) (T .5 .5 0))";
        if (!is_flat && pick(2) == 0) add_sky(files);
        constexpr const char* placements[] = {"", "(S 1e-5)", "(S 1e7)", "(R 50 1 2 3) (S -1 1 1) (T 1e4 0 0)"};
        scene.placement = placements[pick(4)];
    }

    Scene scene;

private:
    std::size_t pick(std::size_t count) { return random_() % count; }

    std::string numbers(std::string_view key, int count, double low, double high, std::string_view rest = "") {
        std::string text = fmt::format(" ({}", key);
        for (int i = 0; i < count; ++i) text += fmt::format(" {}", low + (high - low) * double(random_()) / 0x1p32);
        return fmt::format("{} {})", text, rest);
    }

    void add_lamp(int index, bool is_flat) {
        const std::string shapes[] = {"Quad l{}",
                                      "Mesh l{} " + tile_geometry,
                                      "Mesh l{} (backface cull) " + tile_geometry,
                                      "Mesh l{} " + box_geometry,
                                      "Sphere l{}",
                                      "Box l{}",
                                      "Disc l{}",
                                      "Torus l{}",
                                      "Cone l{} (top .5)",
                                      "Cylinder l{} (capped 0)"};
        constexpr const char* maps[] = {"", "(map holes opacity)", "(map glow emission)",
                                        "(map holes opacity) (map glow emission)"};
        std::string& text = scene.definitions;
        text += fmt::format("(Material e{} (twosided {:d})", index, pick(3) > 0);
        text += numbers("emission", 3, 1, 4);
        text += maps[pick(4)];
        text += ") (" + fmt::format(fmt::runtime(shapes[pick(is_flat ? 3 : 10)]), index);
        text += fmt::format(" (material e{}))", index);

        // A lamp that is low down reaches under the horizon.
        scene.instances += fmt::format("(I l{0} l{0}", index);
        scene.instances += numbers("S", 3, .5, 1.1);
        scene.instances += numbers("R", 4, -180, 180);
        scene.instances += " (T 0 2.2 0)" + numbers("R", 1, 0, 85, "1 0 0");
        scene.instances += numbers("R", 1, 0, 360, "0 1 0") + ")";
    }

    void add_sky(ImageFiles& files) {
        const std::string kinds[] = {"(color .2 .2 .2)", "(below 0 0 0) (above .3 .4 .6)",
                                     "(image " + files.ramp() + ")"};
        scene.definitions += "(Light sky (type environment) " + kinds[pick(3)] + ")";
        scene.instances += "(I s sky" + numbers("R", 4, -180, 180) + ")";
    }

    std::mt19937 random_;
};

TEST_CASE_FIXTURE(ImageFiles, "on random scenes, all estimators and integrators agree on direct light") {
    int lit_scenes = 0;
    for (std::uint32_t seed = 0; seed < 90; ++seed) {
        const bool is_flat = seed % 3 == 0;
        const Scene scene = RandomScene(seed, is_flat, *this).scene;
        const Estimate judge = scene.estimate(integrators[0], 1024);
        lit_scenes += judge.mean > 30 * judge.error && judge.mean > 0;
        std::vector<std::string> others(integrators.begin() + 1, integrators.end());
        if (is_flat) others.emplace_back("analytic");
        for (const std::string& integrator : others) {
            INFO("seed ", seed, ", ", integrator, ": ", scene.definitions, scene.instances, scene.placement);
            const Estimate found = scene.estimate(integrator);
            CHECK(std::abs(found.mean - judge.mean) <
                  5 * std::hypot(found.error, judge.error) + .002 * judge.mean + 2e-5);
        }
    }
    CHECK(lit_scenes > 60);
}

TEST_CASE("a plain floor under a lamp has one brightness, unless a course's habit makes it pi times that") {
    const Scene scene{grey_floor + "(Material e (emission 1 1 1)) (Sphere l (material e))",
                      "(I f floor) (I l l (T 0 2 0))"};
    scene.check_all(.5 / 4);
    CHECK(scene.estimate("analytic").mean == doctest::Approx(.5 / 4).scale(0).epsilon(.01));
    CHECK(scene.estimate("direct", 64, "(simplelamps 1)").mean == doctest::Approx(pi * .5 / 4).scale(0).epsilon(.01));
}

TEST_CASE_FIXTURE(ImageFiles, "a lamp gives the light of what its cut-out and its emission map leave") {
    // The form factor of a square of side 2 at a height of 1.
    const double square = 4 * std::atan(std::sqrt(.5)) * std::sqrt(.5) / pi;
    const std::string half =
        grey_floor + "(Texture half (image " + save(2, 1, [](int x, int) { return grey(x); }) + " (filter nearest)))";
    for (const std::string mode : {"opacity", "emission"}) {
        const std::string lamp = half + "(Material e (emission 1 1 1) (map half " + mode + "))";
        const Scene quad{lamp + "(Quad l (material e))", "(I f floor) (I l l (R 180 1 0 0) (T 0 1 0))"};
        quad.check_all(.5 * square / 2);
        CHECK(quad.estimate("analytic").mean == doctest::Approx(.5 * square / 2).scale(0).epsilon(.02));
        Scene{lamp + "(Mesh l (material e) " + tile_geometry + ")", "(I f floor) (I l l (R 90 1 0 0) (T 0 1 0))"}
            .check_all(.5 * square / 2);
    }
    // The near half of a ball is cut away. Its far half, seen from inside, fills a cone whose tangent is 1/2.
    Scene{half + "(Material e (emission 1 1 1) (twosided 1) (map half opacity)) (Sphere l (material e))",
          "(I f floor) (I l l (R 90 1 0 0) (T 0 2 0))"}
        .check_all(.5 / 5);
}

TEST_CASE("a lamp may be far smaller or far larger than its distance") {
    const auto under = [](const std::string& shape, double radiance, const std::string& transforms) {
        return Scene{
            fmt::format("{0} (Material e (emission {1} {1} {1})) ({2} l (material e))", grey_floor, radiance, shape),
            "(I f floor) (I l l (R 180 1 0 0) " + transforms + ")"};
    };
    for (const std::string integrator : {"path", "direct", "analytic"}) {
        INFO(integrator);
        const auto check = [&](const Scene& scene, double expected) {
            CHECK(scene.estimate(integrator).mean == doctest::Approx(expected).scale(0).epsilon(.005));
        };
        check(under("Quad", 1e14, "(S 1e-7) (R 30 0 1 0) (T 0 1 0)"), .5 * 4 / pi);
        check(under("Quad", 1, "(S 1e5) (T 9e4 1 0)"), .5);
        check(under("Sphere", 1, "(S 1e5) (T 0 100001 0)"), .5);
    }
}

TEST_CASE_FIXTURE(ImageFiles, "every integrator finds the sun of an environment with few samples") {
    // One texel of 2048 lies between the polar angles a and b. Its form factor is (sin^2 b - sin^2 a) / 64.
    const std::string sun = save(64, 32, [](int x, int y) { return grey(x == 20 && y == 8); });
    const double expected = .5 * (std::pow(std::sin(9 * pi / 32), 2) - std::pow(std::sin(8 * pi / 32), 2)) / 64;
    const Scene scene{grey_floor + "(Light e (type environment) (image " + sun + "))", "(I f floor) (I e e)"};
    for (const std::string integrator : {"whitted", "direct", "analytic", "path"}) {
        INFO(integrator);
        const Estimate found = scene.estimate(integrator, 16);
        CHECK(found.mean == doctest::Approx(expected).scale(0).epsilon(.1));
        CHECK(found.error < .05 * expected);  // It is 1 for uniform directions.
    }
}

TEST_CASE("a sky runs from one colour below to another above, and turns with its light") {
    const std::string sky = "(Light e (type environment) (color 2 2 2) (below .1 0 .4) (above .5 .4 0))";
    const auto seen = [&](const std::string& eye, const std::string& turn) {
        return Probe{"(Material m)" + sky, "(I s stone (T 99 0 0)) (I e e " + turn + ")", eye};
    };
    check_color(seen("(R 90 1 0 0)", ""), rgb(1, .8, 0));
    check_color(seen("(R -30 1 0 0)", ""), rgb(.4, .2, .6));
    check_color(seen("(T 0 0 0)", "(R 90 1 0 0)"), rgb(.2, 0, .8));
    // Weighted by the cosine, the mean height of the upper half is 2/3, which is 5/6 of the way up.
    const Scene scene{grey_floor + "(Light e (type environment) (below 0 0 0))", "(I f floor) (I e e)"};
    scene.check_all(.5 * 5 / 6);
    CHECK(scene.estimate("whitted").mean == doctest::Approx(.5 * 5 / 6).scale(0).epsilon(.005));
}

TEST_CASE("a lamp that lies in the ceiling of its own model is seen, and shines from its front alone") {
    const Scratch scratch;
    scratch.write("room.mtl", "newmtl wall\nKd 0 0 0\nnewmtl lamp\nKd 0 0 0\nKe 1 1 1\n");
    const std::string ceiling = "v -9 1 -9\nv 9 1 -9\nv 9 1 9\nv -9 1 9\nusemtl wall\nf -4 -3 -2 -1\n";
    const std::string lamp = "v -1 1 -1\nv 1 1 -1\nv 1 1 1\nv -1 1 1\nusemtl lamp\n";
    const auto room = [&](const std::string& faces) {
        scratch.write("room.obj", "mtllib room.mtl\n" + faces);
        return Scene{grey_floor + "(Include room \"" + scratch.path("room.obj") + "\")", "(I f floor) (I r room)"};
    };
    const double expected = .5 * 4 * std::atan(std::sqrt(.5)) * std::sqrt(.5) / pi;
    room(ceiling + lamp + "f -4 -3 -2 -1\n").check_all(expected);
    const Scene upturned = room(lamp + "f -1 -2 -3 -4\n");
    CHECK(upturned.estimate("path").mean == 0);
    CHECK(upturned.estimate("path", 64, "(twosidedke 1)").mean == doctest::Approx(expected).scale(0).epsilon(.02));
}

}  // namespace
}  // namespace rt::test::direct_light
