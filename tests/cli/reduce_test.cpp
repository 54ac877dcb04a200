// The program under test stands in for the student's too: --no-shadows and --depth 0 are its bugs.
#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "tests/cli/program.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

constexpr const char* seven_shapes = R"((Material m (color .9 .6 .3) (ka .2) (kd .7) (ks .3) (ksp 20))
(Sphere ball (material m)) (Camera eye)
(Light sky (type ambient) (color .4 .4 .4)) (Light sun (type directional) (color .5 .5 .5))
(Light lamp (type point) (color .6 .6 .6))
(G pair (I a ball (S .4) (T -.6 0 0)) (I b ball (S .4) (R 20 0 0 1) (T .6 0 0)))
(G world (I eye eye) (I sky sky) (I sun sun) (I lamp lamp (T 4 4 0))
  (I wall ball (S 9 9 1) (T 0 0 -10))
  (I top pair (T 0 1.2 -7)) (I middle pair (T 0 0 -7)) (I bottom pair (T 0 -1.2 -7)))
(Render world))";

std::size_t count_of(const std::string& text, const std::string& word) {
    return (text.size() - replace_all(text, word, "").size()) / word.size();
}

struct ReduceFolder : Scratch {
    ReduceFolder() {
        write("s.scd", seven_shapes);
        write("tmp/kept", "");
    }

    static std::string tracer(const std::string& options) {
        return fmt::format("'{}' {} --size 40", program_path(), options);
    }

    RunOptions options() const { return {folder(), "", {{"TMPDIR", path("tmp")}, {"TMP", path("tmp")}}}; }

    Outcome reduce(const std::string& command, const std::string& scene = "s.scd", const std::string& out = "out.scd",
                   const std::string& timeout = "60") const {
        return run({"reduce", scene, out, "--run", command, "--timeout", timeout}, options());
    }
};

TEST_CASE_FIXTURE(ReduceFolder, "reduce leaves what a missing shadow needs: two shapes and one light") {
    const std::string odd = "a b;$(touch x)&'.scd";
    write("in " + odd, seven_shapes);
    const Outcome outcome = reduce(tracer("{scene} {image} --no-shadows"), "in " + odd, odd);
    REQUIRE(outcome.exit_code == 0);
    CHECK(outcome.out == Holding(": 2 shapes, 1 light and "));
    CHECK(outcome.err == Holding("run 1: still wrong with 7 shapes, 3 lights and 11 transforms"));
    CHECK(std::stoi(outcome.out.substr(outcome.out.find("after ") + 6)) < 100);
    CHECK(count_of(read(odd), "(Light") == 1);
    CHECK(read(odd) == Holding("(ka 0)"));
    CHECK(files() == std::vector<std::string>{odd, "in " + odd, "s.scd", "tmp/kept"});

    REQUIRE(run(*this, {odd, "theirs.bmp", "--size", "40", "--no-shadows", "--strict"}).exit_code == 0);
    CHECK(run(*this, {"diagnose", odd, "theirs.bmp"}).exit_code == 1);
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce writes a .test scene, and finds a picture that the scene names") {
    write("s.test",
          "size 40 40\noutput mine.bmp\ncamera 0 0 6 0 0 0 0 1 0 40\npoint 0 4 4 1 1 1\ndirectional 1 0 1 .3 .3 .3\n"
          "diffuse .5 .2 .2\nsphere -1.1 0 0 1\nsphere 0 1.7 0 .3\nspecular .7 .7 .7\nshininess 50\n"
          "pushTransform\ntranslate 1.1 0 0\nsphere 0 0 0 1\npopTransform\nspecular 0 0 0\nsphere 0 -1.7 0 .3\n");
    CHECK(reduce(tracer("{scene}"), "s.test", "out.scd").err == Holding("would hold a .test scene"));
    REQUIRE(reduce(tracer("{scene} --depth 0"), "s.test", "out.test").exit_code == 0);
    CHECK(count_of(read("out.test"), "sphere") == 2);
    CHECK(read("out.test") == Holding("specular .7 .7 .7"));
    CHECK(!has("mine.bmp"));
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce names a scene's meshes from the folder of its output") {
    write("in/wall.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    write("in/s.scd",
          replace_all(seven_shapes, "wall ball", "wall wall") + R"((Include wall "wall.obj" (material m)))");
    REQUIRE(reduce(tracer("{scene} {image} --no-shadows --shading flat"), "in/s.scd").exit_code == 0);
    CHECK(run(*this, {"check", "out.scd", "--strict"}).err == "");
    CHECK(files() == std::vector<std::string>{"in/s.scd", "in/wall.obj", "out.scd", "s.scd", "tmp/kept"});
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce says so if the first picture is right, or missing") {
    const Outcome right = reduce(tracer("{scene} {image}"));
    CHECK(right.exit_code == 1);
    CHECK(right.out == Holding("already right"));
    CHECK(reduce("./absent {scene} {image}").err == Holding("cannot run './absent'"));
    const Outcome failed = reduce(tracer("{scene} {image} --sedd 1"));
    CHECK(failed.err == Holding("the program ended with exit code 2\n  | raytracer: error: unknown option"));
    CHECK(reduce("x {scene}", "s.scd", "s.scd").err == Holding("one of the inputs"));
    CHECK(run(*this, {"reduce", "s.scd", "out.scd"}).exit_code == 2);
    CHECK(files() == std::vector<std::string>{"s.scd", "tmp/kept"});
}

#ifndef _WIN32
TEST_CASE_FIXTURE(ReduceFolder, "reduce does not drift to a fault that the whole scene did not show") {
    // The program casts no shadows. A second bug makes its picture too bright once the ambient light is gone.
    write("rt.sh",
          "grep -q 'I sky' \"$1\" && more=--no-shadows || more='--exposure 1.6'\n" + tracer(R"("$1" "$2" $more)"));
    REQUIRE(reduce("sh rt.sh {scene} {image}").exit_code == 0);
    CHECK(read("out.scd") == Holding("I sky"));
    CHECK(count_of(read("out.scd"), "(Light") == 2);
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce does not put the camera inside a shape") {
    // A wrong exposure would show from inside the ball too.
    write("s.scd", R"((Material m (color .9 .6 .3) (ka .5)) (Sphere ball (radius 3) (material m)) (Camera eye)
        (Light sky (type ambient) (color 1 1 1))
        (G world (I eye eye) (I sky sky) (I a ball (T 0 0 -7))) (Render world))");
    REQUIRE(reduce(tracer("{scene} {image} --exposure 1.6")).exit_code == 0);
    CHECK(read("out.scd") == Holding("(T 0 0 -7)"));
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce passes over the scenes on which the program crashes or hangs") {
    // It hangs once, in a child that would leave a file if it lived on.
    write("rt.sh",
          "grep -q 'I sun' \"$1\" || kill -SEGV $$\n"
          "grep -q 'I sky' \"$1\" || test -e hung || { : > hung; (sleep 4; : > survived) & wait; }\n" +
              tracer(R"("$1" "$2" --no-shadows)"));
    const Outcome outcome = reduce("sh rt.sh {scene} {image}", "s.scd", "out.scd", "3");
    REQUIRE(outcome.exit_code == 0);
    CHECK(outcome.out == Holding("crashed, hung or drew nothing"));
    CHECK(read("out.scd") == Holding("I sun"));
    CHECK(has("hung"));
    std::this_thread::sleep_for(std::chrono::milliseconds(1200));
    CHECK(!has("survived"));
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce judges the picture of a program that never ends") {
    write("s.test",
          "camera 0 0 6 0 0 0 0 1 0 40\npoint 0 9 4 1 1 1\ndiffuse 1 1 1\n"
          "sphere 0 -1 0 1\nsphere 0 .8 .7 .5\nsphere 1.6 1.6 0 .2\n");
    write("rt.sh", tracer(R"("$1" "$2.bmp" --no-shadows)") + "\nsleep 100\n");
    CHECK(reduce("sh rt.sh {scene} {image}", "s.test", "out.test", "2").out == Holding(": 2 shapes, 1 light"));
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce keeps the best scene so far when it is interrupted") {
    write("rt.sh", "echo >> runs; test $(wc -l < runs) -lt 8 || { kill -INT $PPID; sleep 60; }\n" +
                       tracer(R"("$1" "$2" --no-shadows)"));
    const Outcome outcome = reduce("sh rt.sh {scene} {image}");
    CHECK(outcome.exit_code == 130);
    CHECK(count_of(read("out.scd"), "(Light") < 3);
    CHECK(files() == std::vector<std::string>{"out.scd", "rt.sh", "runs", "s.scd", "tmp/kept"});
}

TEST_CASE_FIXTURE(ReduceFolder, "reduce puts no odd name into a script") {
    write("$(touch x)/kept", "");
    const RunOptions odd{folder(), "", {{"TMPDIR", path("$(touch x)")}}};
    const Outcome outcome = run({"reduce", "s.scd", "out.scd", "--run", "sh -c 'cat {scene}'"}, odd);
    CHECK(outcome.err == Holding("could be taken as shell text"));
    CHECK(files() == std::vector<std::string>{"$(touch x)/kept", "s.scd", "tmp/kept"});
}
#endif

}  // namespace
}  // namespace rt::test
