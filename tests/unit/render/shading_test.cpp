// The course's shading formula, term by term. The ray meets the ball at (0, 0, 1), where N and V are both +z.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/unit/render/probe.h"

namespace rt::test {

TEST_CASE("a ray that hits nothing sees black, or the background") {
    Probe probe{"(Material m (color 1 1 1) (ka 1))", "(I a ball (T 3 0 0)) (I l sky)"};
    check_color(probe, grey(0));
    probe.settings = "(background .1 .2 .3)";
    check_color(probe, rgb(.1, .2, .3));
}

TEST_CASE("the ambient term is ka C times the sum of the ambient lights") {
    check_color({"(Material m (color .8 .4 .2) (ka .5) (kd 1) (ks 1)) (Light dim (type ambient) (color .1 .2 .3))",
                 "(I a ball) (I l sky) (I l dim) (I l dim)"},
                rgb(.4 * 1.2, .2 * 1.4, .1 * 1.6));
}

TEST_CASE("the diffuse term is kd C I N.L") {
    const std::string lit = "(Material m (color .8 .4 .2) (kd .5)) (Light tinted (type directional) (color 1 2 3))";
    check_color({lit, "(I a ball) (I l tinted)"}, rgb(.4, .4, .3));
    check_color({lit, "(I a ball) (I l tinted (R 60 0 1 0))"}, rgb(.2, .2, .15));
    check_color({lit, "(I a ball) (I l bulb (T 3 0 5))"}, rgb(.4, .2, .1) * .8F);
    check_color({lit, "(I a ball) (I l tinted) (I l bulb (T 3 0 5))"}, rgb(.72, .56, .38));
}

TEST_CASE("the specular term is ks S I (R.V)^ksp") {
    const std::string instances = "(I a ball) (I l sun (R 60 0 1 0))";  // R.V = 1/2
    check_color({"(Material m (color .8 .4 .2) (ks .8) (ksp 3))", instances}, grey(.1));
    check_color({"(Material m (color .8 .4 .2) (ks .8) (ksp 3) (ksm 1))", instances}, rgb(.08, .04, .02));
    check_color({"(Material m (color .8 .4 .2) (ks .8) (ksp 3) (ksm .25))", instances}, rgb(.095, .085, .08));
    check_color({"(Material m (ks 1) (ksp .5))", instances}, grey(std::sqrt(.5)));
    check_color({"(Material m (ks 1) (ksp 1000))", "(I a ball) (I l sun (R 2 0 1 0))"},
                grey(std::pow(std::cos(radians(2)), 1000)), 1e-3);
}

TEST_CASE("there is no highlight where R.V is negative, unless ksp is 0") {
    // The eye and the light are both 60 degrees from N, on the same side: R.V = -1/2.
    const std::string instances = "(I a tile) (I l sun (R 60 0 1 0))", eye = "(T 0 0 10) (R 60 0 1 0)";
    check_color({"(Material m (ks 1) (ksp 2))", instances, eye}, grey(0));
    check_color({"(Material m (ks .7) (ksp 0))", instances, eye}, grey(.7));
}

TEST_CASE("a light behind the surface adds nothing, even where R.V is positive") {
    check_color({"(Material m (color 1 1 1) (kd 1) (ks 1) (ksp 1))", "(I a tile) (I l sun (R -100 0 1 0))",
                 "(T 0 0 10) (R 60 0 1 0)", "(shadows 0)"},
                grey(0));
}

TEST_CASE("a sphere's normal points outward, also when seen from inside") {
    const std::string white = "(Material m (color 1 1 1) (kd 1))";
    check_color({white, "(I a ball (S 20)) (I l bulb)"}, grey(0));
    check_color({white, "(I a ball (S 20)) (I l bulb (T 0 0 -30))"}, grey(1));
}

TEST_CASE("Hall shading takes its three colours directly and its highlight from the half vector") {
    const std::string hall =
        "(Material m (color .2 .4 .6) (ambientcolor .5 0 1) (specularcolor 1 .5 0) (ka .1) (kd .5) (ks .4) (ksp 2)"
        "  (highlight blinn))";
    // N.L = 1/2, and (N.H)^2 = cos^2 30 = 3/4.
    check_color({hall, "(I a ball) (I l sky) (I l sun (R 60 0 1 0))"}, rgb(.05 + .05 + .3, .1 + .15, .1 + .15));
}

TEST_CASE("each BRDF follows its formula") {
    // N.L = R.V = 1/2, N.V = 1, and N.H = H.V = cos 30.
    const auto check_brdf = [](const std::string& properties, double expected) {
        check_color({"(Material m (color 1 1 1) (kd .6) (ks .3) (ksp 4) " + properties + ")",
                     "(I a ball) (I l sun (R 60 0 1 0))"},
                    grey(expected));
    };
    const double phong = 1. / 16, blinn = 9. / 16;
    check_brdf("(brdf phong)", .3 + .3 * phong);
    check_brdf("(brdf blinn)", .3 + .3 * blinn);
    check_brdf("(brdf modifiedphong)", .3 + .15 * phong);
    check_brdf("(brdf modifiedblinn)", .3 + .15 * blinn);
    check_brdf("(brdf modifiedphong) (normalized 1)", .3 / pi + .15 * phong * 6 / (2 * pi));
    check_brdf("(brdf modifiedblinn) (normalized 1)", .3 / pi + .15 * blinn * 12 / (8 * pi));

    // With n = 2 and k = 1, Rs = (5 - 4c + c^2) / (5 + 4c + c^2) and Rp = (5c^2 - 4c + 1) / (5c^2 + 4c + 1). G is 1.
    const double four_c = 2 * std::sqrt(3.);
    const double fresnel = ((5.75 - four_c) / (5.75 + four_c) + (4.75 - four_c) / (4.75 + four_c)) / 2;
    const double facets = .3 * (blinn * 6 / (2 * pi)) * fresnel / 4;
    check_brdf("(brdf torrancesparrow) (conductor 2 1)", .3 / pi + facets);
    check_brdf("(brdf torrancesparrow) (conductor 2 1) (kdfresnel 1)", (1 - fresnel) * .3 / pi + facets);
}

TEST_CASE("Torrance-Sparrow facets mask each other under a grazing light") {
    // N.H = H.V, so G = 2 N.L. With ksp 0, D = 1/pi, and a huge absorption index makes F 1.
    check_color({"(Material m (ks 1) (brdf torrancesparrow) (conductor 1 1e4))", "(I a ball) (I l sun (R 80 0 1 0))"},
                grey(2 * std::cos(radians(80)) / (4 * pi)));
}

}  // namespace rt::test
