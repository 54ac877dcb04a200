// The exposure, the note on a picture that burns out, and the flag that chooses the integrator.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <numeric>

#include "tests/cli/program.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

/// A closed room whose walls all get the light 0.5 head on. They show 0.5 `albedo` directly, and that over
/// 1 - `albedo` with all bounces.
std::string round_room(double albedo, const std::string& settings = "") {
    return fmt::format(R"((Settings (size 16 16) {}) (Material wall (color 1 1 1) (kd {})) (Camera eye)
        (Light bulb (type point) (color .5 .5 .5)) (Geosphere room (level 4) (material wall))
        (G all (I a eye) (I b bulb) (I c room (S 9))) (Render all))",
                       settings, albedo);
}

double mean_level(const Scratch& scratch, const std::string& name) {
    const std::string pixels = scratch.read(name).substr(54);
    const auto add = [](double sum, char level) { return sum + static_cast<unsigned char>(level); };
    return std::accumulate(pixels.begin(), pixels.end(), 0.0, add) / static_cast<double>(pixels.size());
}

}  // namespace

TEST_CASE("a room that bounced light burns out gets a note, whose exposure brings it within range") {
    const Scratch scratch;
    scratch.write("white.scd", round_room(0.8));  // Its light is 0.4 / 0.2.
    const std::string note = run(scratch, {"white.scd", "a.bmp", "--integrator", "path"}).err;
    CHECK(mean_level(scratch, "a.bmp") == 255);
    REQUIRE(note == Holding("try --exposure "));
    CHECK(std::stod(note.substr(note.rfind(' '))) == doctest::Approx(0.5).scale(0).epsilon(0.15));

    CHECK(run(scratch, {"white.scd", "a.bmp", "--integrator", "path", "--exposure", ".25"}).err == "");
    CHECK(mean_level(scratch, "a.bmp") == doctest::Approx(0.5 * 255).epsilon(0.03));
    CHECK(run(scratch, {"explain", "white.scd", "8", "8", "--exposure", ".25"}).out == Holding("exposed by 0.25"));
    CHECK(run(scratch, {"white.scd", "a.bmp", "--integrator", "path", "--quiet"}).err == "");
    scratch.write("grey.scd", round_room(0.5));
    CHECK(run(scratch, {"grey.scd", "a.bmp", "--integrator", "path"}).err == "");
}

TEST_CASE("the exposure comes after normalising and the tone map, and before the gamma") {
    const Scratch scratch;
    const auto level_with = [&](const std::string& settings, const std::string& flag = "--quiet") {
        scratch.write("a.scd", "(Settings (size 4 4) (background .8 .8 .8)" + settings + ") (Camera eye) (Render eye)");
        REQUIRE(run(scratch, {"a.scd", "a.bmp", flag}).exit_code == 0);
        return mean_level(scratch, "a.bmp");
    };
    CHECK(level_with("(exposure .5)") == 102);
    CHECK(level_with("(exposure .5)", "--exposure=.25") == 51);
    CHECK(level_with("(exposure .2) (gamma 2)") == 102);
    CHECK(level_with("(exposure .2) (normalize 1)") == 51);
    CHECK(level_with("(exposure .4) (tonemap (key 1))") == 51);  // The tone map gives key / (1 + key).
    CHECK(run(scratch, {"a.scd", "a.bmp", "--exposure", "0"}).exit_code == 2);
}

TEST_CASE("a bounce that is too faint to see counts once the exposure is raised") {
    const Scratch scratch;
    scratch.write("a.scd", R"((Settings (size 4 4) (depth 1) (background 1 1 1) (exposure 4000)) (Camera eye)
        (Material m (ks .0001) (ksp 1)) (Plane wall (material m))
        (G all (I a eye) (I b wall (R 90 1 0 0) (T 0 0 -5))) (Render all))");
    run(scratch, {"a.scd", "a.bmp"});
    CHECK(mean_level(scratch, "a.bmp") == 102);
}

TEST_CASE("--integrator path means the same as (integrator path)") {
    const Scratch scratch;
    const std::string flat_color = R"((Material flat (color 1 0 0) (ka 1)) (Sphere ball (material flat))
        (Light fill (type ambient) (color 1 1 1)) (G both (I a all) (I b fill) (I c ball (T 0 0 -4))) (Render both))";
    scratch.write("plain.scd", round_room(0.9) + flat_color);
    scratch.write("own.scd", round_room(0.9, "(integrator path)") + flat_color);
    REQUIRE(run(scratch, {"plain.scd", "a.bmp", "--integrator", "path"}).exit_code == 0);
    REQUIRE(run(scratch, {"own.scd", "b.bmp"}).exit_code == 0);
    CHECK(scratch.read("a.bmp") == scratch.read("b.bmp"));
}

TEST_CASE("--integrator ao means the same as (integrator ao), and needs no light") {
    const Scratch scratch;
    const std::string scene = R"((Camera eye) (Sphere ball) (Plane floor)
        (G all (I a eye (T 0 1 6)) (I b ball (T 0 1 0)) (I c floor)) (Render all))";
    scratch.write("plain.scd", scene);
    scratch.write("own.scd", "(Settings (integrator ao))" + scene);
    CHECK(run(scratch, {"plain.scd", "a.bmp", "--size", "32", "--integrator", "ao"}).err == "");
    CHECK(run(scratch, {"own.scd", "b.bmp", "--size", "32"}).err == "");
    CHECK(mean_level(scratch, "a.bmp") > 100);
    CHECK(scratch.read("a.bmp") == scratch.read("b.bmp"));
}

}  // namespace rt::test
