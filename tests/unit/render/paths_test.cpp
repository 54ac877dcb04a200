// Path-traced scenes whose answer is known in closed form.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "src/teach/explain/explanation.h"
#include "tests/unit/render/image_files.h"

namespace rt::test {
namespace {

const std::vector<std::string> estimators = {
    "", "(lightsampling balance) (sampler random)", "(lightsampling on) (bounces cosine) (roulette 0)",
    "(lightsampling off) (bounces uniform) (roulettedepth 0)", "(lightsamples 4) (splitting 2)"};

/// Looks down at the origin, from 30 degrees off +y and through a window so narrow that it sees one point.
struct Scene {
    std::string definitions, instances;
    std::string settings;
    std::string eye = "(T 0 0 .5) (R -60 1 0 0)";
    std::string window = "(l -1e-5) (r 1e-5) (b -1e-5) (t 1e-5) (n .01)";
    std::string placement;  ///< Of it all.

    World world(const std::string& estimator) const {
        return world_of(fmt::format(R"(
            (Settings (size 8 8) (samples 1024) (integrator path {}) {}) (Camera c {})
            (Material lamp (emission 1 1 1)) (Material both (emission 1 1 1) (twosided 1))
            (Light sky (type ambient) (color 1 1 1))
            {} (G all (I c c {}) {}) (G root (I all all {})) (Render root))",
                                    estimator, settings, window, definitions, eye, instances, placement));
    }
};

double mean_of(const Scene& scene, const std::string& estimator = "", Isa isa = best_isa()) {
    const Image image = image_of(scene.world(estimator), {.isa = isa});
    double sum = 0;
    for (const float channel : image.channels) sum += channel;
    return sum / static_cast<double>(image.channels.size());
}

void check_estimators(const Scene& scene, double expected, double tolerance = 0.02) {
    for (const std::string& estimator : estimators) {
        INFO(estimator, " ", scene.definitions, " ", scene.instances, " ", scene.placement);
        CHECK(mean_of(scene, estimator) / expected == doctest::Approx(1).scale(0).epsilon(tolerance));
    }
}

const std::string grey_floor = "(Material m (color 1 1 1) (kd .5)) (Plane floor (material m)) ";

/// The form factor from a point to a parallel rectangle of a by b that has one corner 1 above it.
double corner_form_factor(double a, double b) {
    const auto term = [](double p, double q) { return p / std::hypot(1, p) * std::atan(q / std::hypot(1, p)); };
    return (term(a, b) + term(b, a)) / (2 * pi);
}

TEST_CASE("a plane under an emitting shape gets the closed form, from every estimator") {
    const auto under = [](const std::string& lamp, const std::string& transforms) {
        return Scene{grey_floor + lamp, "(I f floor) (I l l " + transforms + ")"};
    };
    const std::string face_down = "(R 180 1 0 0) (T 0 1 0)";
    const double square = 4 * corner_form_factor(1, 1);
    check_estimators(under("(Sphere l (material lamp))", "(T 0 2 0)"), .5 / 4);
    check_estimators(under("(Disc l (material lamp))", face_down), .5 / 2);
    check_estimators(under("(Quad l (material lamp))", face_down), .5 * square);
    check_estimators(under("(Quad l (material both))", "(S 2 1 -.5) (T 0 1 0)"), .5 * 4 * corner_form_factor(2, .5));
    check_estimators(under("(Plane l (material lamp))", face_down), .5);
    check_estimators(under("(Box l (material lamp))", "(T 0 2 0)"), .5 * square);
    check_estimators(under("(Cylinder l (material lamp))", "(T 0 2 0)"), .5 / 2);
    check_estimators(under("(Cone l (material lamp))", "(T 0 2 0)"), .5 / 2);
    check_estimators(under("(Mesh l (material lamp) " + box_geometry + ")", "(S 1 3 -1) (T 0 4 0)"), .5 * square);
    // The cone about a spheroid with radius 2 and half height 1, whose centre is 2 up, has tan^2 = 4/3.
    check_estimators(under("(Sphere l (material lamp))", "(S 2 1 2) (T 0 2 0)"), .5 * 4 / 7);
    CHECK(mean_of(under("(Quad l (material lamp))", "(T 0 1 0)")) == 0);
}

TEST_CASE("without bounces, a flat light gives Lambert's formula exactly and its samples converge to that") {
    const auto mean_by = [](const std::string& integrator) {
        const Scene scene{
            "(Material m (color 1 1 1) (kd .5) (brdf modifiedphong) (normalized 1)) (Plane f (material m))"
            "(Quad l (material both))",
            "(I f f) (I l l (S 2 1 -.5) (T 0 1 0))", "(samples 16) (integrator " + integrator + ")"};
        return mean_of(scene) / (.5 * 4 * corner_form_factor(2, .5));
    };
    CHECK(mean_by("analytic") == doctest::Approx(1).epsilon(1e-4));
    CHECK(mean_by("direct (lightsamples 64)") == doctest::Approx(1).epsilon(.005));
    CHECK(mean_by("direct (lightsamples 60) (stratifylights 0)") == doctest::Approx(1).epsilon(.01));
}

TEST_CASE("a plane under a glowing torus gets the share of the sky that the ring covers") {
    // From its axis, the ring covers the polar angles within asin(tube / distance) of 45 degrees. It hides some of
    // itself.
    const double half_width = std::asin(.25 / std::sqrt(2.));
    check_estimators({grey_floor + "(Torus l (material lamp))", "(I f floor) (I l l (T 0 1 0))"},
                     .5 * (std::pow(std::sin(pi / 4 + half_width), 2) - std::pow(std::sin(pi / 4 - half_width), 2)));
}

TEST_CASE("a plane under an environment with one bright band gets that band's share of the sky") {
    ImageFiles files;
    const std::string image = files.save(64, 64, [](int, int y) { return grey(y >= 8 && y < 24 ? 1 : 0); });
    // Between the polar angles a and b, the form factor is sin^2 b - sin^2 a.
    const auto cap = [](double row) { return std::pow(std::sin(row * pi / 64), 2); };
    check_estimators({grey_floor + "(Light e (type environment) (image " + image + "))", "(I f floor) (I e e)"},
                     .5 * (cap(24) - cap(8)));
}

TEST_CASE("many unlike lights add up") {
    Scene scene{grey_floor, "(I f floor)"};
    double expected = 0;
    for (int i = 0; i < 12; ++i) {
        const double distance = 2 + i, radius = 0.2 * distance, radiance = 1 + i % 3;
        scene.definitions +=
            fmt::format("(Material e{0} (emission {1} {1} {1})) (Sphere l{0} (material e{0}))", i, radiance);
        scene.instances +=
            fmt::format("(I l{0} l{0} (S {1}) (T 0 {2} 0) (R 60 1 0 0) (R {3} 0 1 0))", i, radius, distance, 30 * i);
        expected += .5 * radiance * .04 * .5;
    }
    check_estimators(scene, expected);
}

TEST_CASE("inside a glowing matte sphere, each bounce adds one term of a geometric series") {
    Scene scene{"(Material m (color 1 1 1) (kd .6) (emission 1 1 1) (twosided 1)) (Sphere s (material m))", "(I s s)"};
    check_estimators(scene, 1 / (1 - .6));
    for (const int depth : {0, 1, 3}) {
        scene.settings = fmt::format("(depth {})", depth);
        check_estimators(scene, (1 - std::pow(.6, depth + 2)) / (1 - .6));
    }
}

TEST_CASE("a path gives the same at any scale and place, on every vector path") {
    Scene scene{grey_floor + "(Mesh room (material m) " + box_geometry + ") (Sphere l (material lamp))",
                "(I r room (S 2) (T 0 2 0)) (I l l (T 0 2 0))"};
    const double usual = mean_of(scene);
    CHECK(usual > .5 / 4);
    for (const char* placement : {"(S 1e-6)", "(S 1e8)", "(T 1e5 -1e5 1e5)", "(R 40 1 2 3) (S -1 1 1)"}) {
        scene.placement = placement;
        for (const Isa isa : supported_isas())
            CHECK(mean_of(scene, "", isa) == doctest::Approx(usual).scale(0).epsilon(.005));
    }
}

TEST_CASE("in a white furnace, what absorbs nothing cannot be seen") {
    const std::string smooth_box = "(Mesh s (material m) (smooth 1) " + box_geometry + ")";
    for (const std::string material :
         {"(color 1 1 1) (kd 1)", "(color 1 1 1) (kd 1) (brdf modifiedphong) (normalized 1)", "(kr 1)",
          "(kr 1) (roughness .8)", "(kt 1) (ktn 1.5)", "(kt 1) (ktn 1.5) (fresnel dielectric)",
          "(color 1 1 1) (kd .9) (ks .8) (kt .7) (ksp 9)"}) {
        for (const std::string& shape : {std::string("(Sphere s (material m))"), smooth_box}) {
            for (const std::string furnace : {"(I l sky)", "(I w walls (S 20))"}) {
                const Scene scene{"(Material m " + material + ") (Box walls (material both)) " + shape,
                                  "(I s s (S 1 .8 .9) (R 30 1 1 0)) " + furnace, "(samples 128) (background 1 1 1)",
                                  "(T 0 0 5)", "(l -.2) (r .2) (b -.2) (t .2)"};
                check_estimators(scene, 1, .04);
            }
        }
    }
}

/// What a surface that faces +y sends 30 degrees off that, under an even sky: the integral of `brdf(l, v)` l.y.
template <class Brdf>
double albedo_of(Brdf brdf) {
    constexpr int steps = 400;
    const Vector3 to_viewer(0, std::cos(pi / 6), std::sin(pi / 6));
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
        const double polar = (i + .5) * pi / 2 / steps;
        for (int j = 0; j < steps; ++j) {
            const double turn = (j + .5) * 2 * pi / steps;
            const Vector3 to_light(std::sin(polar) * std::cos(turn), std::cos(polar), std::sin(polar) * std::sin(turn));
            sum += brdf(to_light, to_viewer) * to_light.y() * std::sin(polar);
        }
    }
    return sum * pi * pi / steps / steps;
}

TEST_CASE("in a white furnace, each BRDF shows its albedo") {
    const auto check = [](const std::string& material, auto lobe) {
        const double albedo = .3 + albedo_of(lobe);
        const std::string floor = "(Material m (color 1 1 1) (kd .3) (ks .6) " + material + ") (Quad f (material m))";
        check_estimators({floor, "(I f f) (I l sky)"}, albedo);
        check_estimators({floor + "(Sphere walls (material both))", "(I f f) (I w walls (S 9))"}, albedo);
    };
    check("(brdf modifiedphong) (normalized 1) (ksp 12)", [](const Vector3& l, const Vector3& v) {
        return .6 * 14 / (2 * pi) * std::pow(std::max(l.dot(Vector3(-v.x(), v.y(), -v.z())), 0.0), 12);
    });
    check("(brdf modifiedblinn) (normalized 1) (ksp 30)", [](const Vector3& l, const Vector3& v) {
        return .6 * 38 / (8 * pi) * std::pow((l + v).normalized().y(), 30);
    });
    check("(brdf ggx) (roughness .3)", [](const Vector3& l, const Vector3& v) {
        const Vector3 h = (l + v).normalized();
        const auto g1 = [](double cosine) { return 2 / (1 + std::sqrt(1 + .09 * (1 / (cosine * cosine) - 1))); };
        const double d = .09 / (pi * std::pow(h.y() * h.y() * (.09 - 1) + 1, 2));
        return (.6 + .4 * std::pow(1 - l.dot(h), 5)) * g1(l.y()) * g1(v.y()) * d / (4 * l.y() * v.y());
    });
    check("(brdf torrancesparrow) (ksp 20) (conductor .2 3)", [](const Vector3& l, const Vector3& v) {
        const Vector3 h = (l + v).normalized();
        const double c = h.dot(v), m = .04 + 9;
        const double fresnel =
            ((m - .4 * c + c * c) / (m + .4 * c + c * c) + (m * c * c - .4 * c + 1) / (m * c * c + .4 * c + 1)) / 2;
        const double g = std::min(1.0, 2 * h.y() * std::min(l.y(), v.y()) / c);
        return .6 * 22 / (2 * pi) * std::pow(h.y(), 20) * fresnel * g / (4 * l.y() * v.y());
    });
}

TEST_CASE("course lights give a path the direct light that they give the assignment") {
    Scene scene{
        "(Material m (color 1 1 1) (ka 1) (kd .5) (ks .25) (kr 0) (ksp 2)) (Quad f (material m))"
        "(Light a (type point) (color 1 1 1) (falloff 2) (deaddistance 0)) (Light b (type directional) (color 2 2 2))",
        "(I f f) (I a a (T 0 2 0)) (I b b (R -90 1 0 0))"};
    const double one_light = .5 + .25 * .75;
    CHECK(mean_of(scene) == doctest::Approx(2.25 * one_light).epsilon(1e-4));
    for (int more = 0; more < 20; ++more) scene.instances += fmt::format("(I a{} a (T 0 4 0))", more);
    CHECK(mean_of(scene) == doctest::Approx((2.25 + 20 / 16.0) * one_light).epsilon(2e-3));
}

TEST_CASE("the camera does not see the sky that an ambient light makes") {
    CHECK(mean_of({grey_floor, "(I f floor (T 0 9 0)) (I l sky)"}) == 0);
}

TEST_CASE("a sample limit caps each sample") {
    CHECK(mean_of({"(Quad l (material lamp))", "(I l l)"}, "(samplelimit .25) (splitting 3)") == doctest::Approx(.25));
}

TEST_CASE("paths give the same bytes with any threads and in any crop, and explain adds up to them") {
    const Scene scene{
        grey_floor +
            "(Material g (kt 1) (ktn 1.5) (fresnel dielectric) (absorption 1 2 3)) (Material r (kd .2) "
            "(color 1 .5 .2) (ks .5) (brdf ggx) (roughness .2)) (Sphere g (material g)) (Box r (material r)) "
            "(Sphere l (material lamp)) (Light p (type point) (color 1 1 1))",
        "(I f floor) (I g g (T -1 1 0)) (I r r (T 1 1 0)) (I l l (T 0 4 0)) (I k l (T 3 3 3)) (I p p (T 0 3 4)) (I s "
        "sky)",
        "(size 40 36) (samples 21)", "(T 0 1 7)", ""};
    const World world = scene.world("(splitting 3)");
    for (const Isa isa : supported_isas()) {
        const Image whole = image_of(world, {.isa = isa});
        CHECK(image_of(world, {.isa = isa, .threads = 3}).channels == whole.channels);
        CHECK(image_of(world, {.isa = isa, .seed = 1}).channels != whole.channels);
        const Image crop = image_of(world, {.isa = isa, .crop = Rectangle{7, 11, 23, 19}});
        int differing = 0;
        for (int pixel = 0; pixel < 23 * 19; ++pixel)
            differing +=
                (color_at(crop, pixel % 23, pixel / 23) != color_at(whole, 7 + pixel % 23, 11 + pixel / 23)).any();
        CHECK(differing == 0);

        const PixelTrace trace = trace_pixel(SceneAccel(world), {.isa = isa}, 14, 19);
        Color sum = Color::Zero();
        for (const SampleTrace& sample : trace.samples) {
            for (const RayTrace& ray : sample.rays) sum += contribution_of(ray);
        }
        CHECK((sum / 63).isApprox(color_at(whole, 14, 19), 1e-4F));
    }
}

}  // namespace
}  // namespace rt::test
