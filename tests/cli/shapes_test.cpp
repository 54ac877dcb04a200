// What the commands make of the shapes' statements.
#include <doctest/doctest.h>

#include "tests/cli/program.h"
#include "tests/reports.h"
#include "tests/scenes.h"

namespace rt::test {

TEST_CASE("explain, flatten and convert know every shape, and an instance's material") {
    const Scratch scratch;
    for (const auto& [statement, noun] : {std::pair<std::string, std::string>("(Box it)", "box"),
                                          {"(Cylinder it (capped 0))", "cylinder"},
                                          {"(Cone it (top 0.5) (capped 0))", "cone"},
                                          {"(Disc it)", "disc"},
                                          {"(Quad it)", "quad"},
                                          {"(Plane it)", "plane"},
                                          {"(Torus it (tube 0.9))", "torus"}}) {
        const std::string shown = statement;
        INFO(shown);
        scratch.write("a.scd", scene_text("(Settings (size 9 9) (samples 1)) (Material red (color 1 0 0) (kd 1))"
                                          "(Camera view) (Light sun (type directional) (color 1 1 1))" +
                                              statement,
                                          "(I eye view) (I l sun) (I a it (R 40 1 0 0) (T 0 0 -5) (material red))"));
        CHECK(run(scratch, {"explain", "a.scd", "4", "4"}).out == Holding(noun + " it, material red"));
        CHECK(run(scratch, {"flatten", "a.scd", "--json"}).out == Holding(R"("kind":")" + noun));
        CHECK(run(scratch, {"flatten", "a.scd", "--dot"}).out == Holding(noun));
        CHECK(run(scratch, {"convert", "a.scd", "b.scd"}).err == "");
        CHECK(scratch.read("b.scd") == Holding(statement));
        CHECK(run(scratch, {"a.scd", "a.bmp"}).exit_code == 0);
        CHECK(run(scratch, {"b.scd", "b.bmp"}).exit_code == 0);
        CHECK(scratch.read("a.bmp") == scratch.read("b.bmp"));
    }
}

TEST_CASE("a student's private Cylinder is skipped with a warning") {
    const Scratch scratch;
    for (const std::string properties : {"(radius 2)", "(top 3 -2 -21) (bottom 3 -5 -21)"}) {
        scratch.write("a.scd", scene_text("(Sphere ball) (Cylinder mine " + properties + ")", "(I a mine) (I b ball)"));
        const Outcome outcome = run(scratch, {"flatten", "a.scd"});
        CHECK(outcome.exit_code == 0);
        CHECK(outcome.err == Holding("'Cylinder'"));
        CHECK(outcome.out.find("mine") == std::string::npos);
    }
}

}  // namespace rt::test
