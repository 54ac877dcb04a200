// The commands that the grader calls.
#include <doctest/doctest.h>

#include <filesystem>

#include "tests/cli/program.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

const std::string two_lights = R"(# (ka 1) in a comment
(Settings (size 24 16) (dialect cs184)) (Camera eye)
(Material kd (color 1 .5 .2) (KA .3) (kd .5)
   (ks .4) (ksp 9))
(Light sun (type 0) (color 1 1 1)) (Light fill (type 3.0) (color .2 .2 .9))
(Sphere ball (material kd))
(G all (I a eye) (I b sun) (I c fill) (I d ball (T 0 0 -4))) (Render all)
)";

TEST_CASE("facts: a scene in the other dialect differs only in its keys and numbers, and has the same picture") {
    const Scratch scratch;
    scratch.write("a.scd", two_lights);
    std::string expected = two_lights;
    for (const auto& [from, to] : {std::pair{"cs184", "cs148"},
                                   {"(KA .3) (kd", "(ma .3) (ml"},
                                   {"(ks .4) (ksp", "(ms .4) (msp"},
                                   {"type 0", "type 1"},
                                   {"type 3.0", "type 0"}}) {
        expected = replace_all(expected, from, to);
    }
    CHECK(run(scratch, {"facts", "a.scd", "--in-dialect", "cs184"}).out == two_lights);
    CHECK(run(scratch, {"facts", "a.scd", "--in-dialect", "cs148"}).out == expected);
    scratch.write("b.scd", expected);
    CHECK(run(scratch, {"facts", "b.scd", "--in-dialect", "cs184"}).out == Holding("(Light fill (type 3)"));
    run(scratch, {"a.scd", "a.bmp"});
    run(scratch, {"b.scd", "b.bmp"});
    CHECK(scratch.read("a.bmp") == scratch.read("b.bmp"));
}

TEST_CASE("facts: keywords, output, size, noise and files come from the scene's syntax") {
    const Scratch scratch;
    scratch.write("a.test",
                  "size 30 20 # quadLight\noutput b.png\ncamera 0 0 4 0 0 0 0 1 0 45\nintegrator pathtracer\n");
    CHECK(
        run(scratch, {"facts", "a.test"}).out ==
        Holding(
            R"("keywords":["camera","integrator","output","size"],"output":"b.png","size":[30,20],"has_noise":true)"));

    // The sky belongs to a course's own extension. The output may be the answer, and the notes are only mentioned.
    for (const char* name : {"sky.png", "answer.png", "notes.txt", "paint.mtl"}) scratch.write(name, "");
    scratch.write("my mesh.obj", "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("a.scd", R"((Include m "my mesh.obj") (Sky "sky.png") (Camera c (output "answer.png")) # notes.txt
                              (G all (I m m) (I c c)) (Render all))");
    const Outcome outcome = run(scratch, {"facts", "a.scd"});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out ==
          Holding(R"("has_noise":false,"files":["my mesh.obj","paint.mtl","sky.png"],"dialect":"cs184")"));

    scratch.write("broken.scd", "(Sphere ball (radius big)) (Render ball)");
    const Outcome broken = run(scratch, {"facts", "broken.scd"});
    CHECK(broken.exit_code == 1);
    CHECK(broken.out == Holding(R"({"can_render":false,"keywords":["radius","render","sphere"])"));
    CHECK(run(scratch, {"facts", "absent.scd"}).exit_code == 2);
    CHECK(run(scratch, {"facts", "a.test", "--in-dialect", "cs148"}).exit_code == 2);
}

TEST_CASE("judge: the exit code tells a wrong picture from a failure") {
    const Scratch scratch;
    scratch.write("a.scd", two_lights);
    scratch.write("dark.scd", replace_all(two_lights, "(kd .5)", "(kd .1)"));
    scratch.write("broken.scd", "(G all");
    std::filesystem::create_directory(scratch.path("kept"));
    run(scratch, {"a.scd", "right.bmp"});
    run(scratch, {"dark.scd", "dark.bmp"});
    const auto exit_code = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "judge");
        return run(scratch, words).exit_code;
    };
    for (int turn = 0; turn < 2; ++turn) {
        CHECK(exit_code({"a.scd", "right.bmp", "--mistakes", "no-ambient", "--cache", "kept"}) == 0);
        CHECK(exit_code({"a.scd", "dark.bmp", "--mistakes", "no-ambient", "--cache", "kept"}) == 1);
    }
    // What is kept serves neither another scene nor other options.
    CHECK(exit_code({"a.scd", "dark.bmp", "--cache", "kept"}) == 1);
    scratch.write("edited.scd", two_lights);
    CHECK(exit_code({"edited.scd", "dark.bmp", "--cache", "kept"}) == 1);
    scratch.write("edited.scd", replace_all(two_lights, "(kd .5)", "(kd .1)"));
    CHECK(exit_code({"edited.scd", "dark.bmp", "--cache", "kept"}) == 0);
    CHECK(exit_code({"edited.scd", "dark.bmp", "--cache", "kept", "--exposure", "3"}) == 1);
    CHECK(exit_code({"a.scd", "dark.bmp", "--measure", "outline", "--drawn-by", "reference"}) == 0);
    CHECK(exit_code({"broken.scd", "dark.bmp", "--image", "dark.bmp"}) == 0);
    CHECK(exit_code({"broken.scd", "dark.bmp"}) == 2);
    CHECK(exit_code({"a.scd", "absent.bmp"}) == 2);
    CHECK(exit_code({"a.scd", "right.bmp", "--out", "absent"}) == 2);
    CHECK(exit_code({"a.scd", "right.bmp", "--undo", "field-of-view:0:1"}) == 2);
    CHECK(run(scratch, {"judge", "a.scd", "--mistakes", "banana"}).err == Holding("'banana'"));
    CHECK(run(scratch, {"judge", "a.scd", "--mistakes", "no-falloff"}).err == Holding("'no-falloff' does not show"));
}

TEST_CASE("mistakes: a released id resolves, and an unknown one is an error") {
    CHECK(run({"mistakes"}).out == Holding("\nshadow-acne "));
    CHECK(run({"mistakes", "no-ambient"}).out == Holding("in the stage ambient\n    The ambient term is missing"));
    CHECK(run({"mistakes", "object-ray-normalized", "--json"}).out == Holding(R"([{"id":"object-space-distance",)"));
    CHECK(run({"mistakes", "no-ambient,banana"}).exit_code == 1);
}

}  // namespace
}  // namespace rt::test
