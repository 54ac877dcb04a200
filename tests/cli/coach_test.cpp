// The program under test stands in for the student's too.
#include <doctest/doctest.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "tests/cli/program.h"
#include "tests/cli/samples.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

struct CoachFolder : Scratch {
    CoachFolder() { write("tmp/kept", ""); }

    RunOptions options() const { return {folder(), "", {{"TMPDIR", path("tmp")}, {"TMP", path("tmp")}}}; }

    Outcome coach(std::vector<std::string> words) const {
        words.insert(words.begin(), "coach");
        return run(words, options());
    }

    static std::string tracer(const std::string& more = "") {
        return fmt::format("'{}' {{scene}} {{image}} {}", program_path(), more);
    }
};

/// The name under which the coach keeps a picture.
std::string kept_picture(const std::string& stem) { return stem + (has_every_format ? ".png" : ".bmp"); }

bool says(const std::string& text, const std::string& words) { return text.find(words) != std::string::npos; }

TEST_CASE("coach: our own renderer is right at every step of the courses that have no noise") {
    const CoachFolder folder;
    for (const std::string course : {"cs184", "cse167"}) {
        if (course == "cse167" && !has_every_format) continue;  // Its programs write PNG.
        const Outcome outcome = folder.coach({"--course", course, "--seed", "7", "--json", "--run",
                                              CoachFolder::tracer(course == "cs184" ? "--size 120" : "")});
        INFO(outcome.out, outcome.err);
        CHECK(outcome.exit_code == 0);
        CHECK(says(outcome.out, R"({"course":")" + course + R"(","next":null,"steps":[{"id":"output")"));
    }
}

TEST_CASE("coach: the next step comes with its formula, its probe and one pixel's explanation") {
    const CoachFolder folder;
    const Outcome outcome = folder.coach({"--course", "cs184", "--step", "shadows", "--out", "kept", "--run",
                                          CoachFolder::tracer("--size 100 --no-shadows")});
    CHECK(outcome.exit_code == 1);
    for (const char* words : {"  [x] diffuse", "> [ ] shadows", "Next: shadows (Shadows), which is unwritten.",
                              "A right program:", "raytracer explain ", "shadows.scd", "blocked"}) {
        CHECK_MESSAGE(says(outcome.out, words), words);
    }
    CHECK_FALSE(says(outcome.out, "antialiasing"));
    for (const std::string& name :
         {std::string("kept/shadows.scd"), kept_picture("kept/shadows"), kept_picture("kept/right/shadows")})
        CHECK(std::filesystem::exists(folder.path(name)));
}

TEST_CASE("coach: probes can be drawn elsewhere, and their right pictures are not taken for the student's") {
    const CoachFolder folder;
    REQUIRE(folder.coach({"--course", "cse167", "--step", "triangles", "--scenes", "probes"}).exit_code == 0);
    const Outcome none = folder.coach({"--course", "cse167", "--step", "triangles", "--pictures", "probes"});
    CHECK(none.exit_code == 2);
    CHECK(says(none.out, "left no output.png"));
    CHECK(folder.coach({"--course", "cse167", "--step", "triangles", "--pictures", "probes/right"}).exit_code == 0);
}

TEST_CASE("coach: probes that could show more are added to the folder of pictures") {
    const CoachFolder folder;
    REQUIRE(folder.coach({"--course", "cse167", "--step", "spheres", "--scenes", "probes"}).exit_code == 0);
    const std::string spheres = folder.path(kept_picture("probes/right/spheres"));
    std::filesystem::remove(spheres);  // MinGW's library cannot copy over a file.
    std::filesystem::copy_file(folder.path(kept_picture("probes/right/output")), spheres);
    const Outcome outcome = folder.coach({"--course", "cse167", "--step", "spheres", "--pictures", "probes/right"});
    CHECK(says(outcome.out, "spheres-faceted"));
    CHECK(std::filesystem::exists(folder.path("probes/right/spheres-faceted.test")));
}

TEST_CASE("coach: a program that draws nothing, and a wrong command line, exit with 2") {
    const CoachFolder folder;
    const Outcome failing = folder.coach({"--course", "cs184", "--run", CoachFolder::tracer("--banana")});
    CHECK(failing.exit_code == 2);
    CHECK(says(failing.out, "ended with exit code 2"));
    CHECK(says(failing.out, "    | "));
    CHECK(folder.coach({"--course", "cs184", "--run", "./absent {scene} {image}"}).exit_code == 2);
    CHECK(says(folder.coach({"--run", "x {scene}"}).err, "--course is required"));
    CHECK(says(folder.coach({"--course", "cs184"}).err, "give one of"));
    CHECK(says(folder.coach({"--course", "cs184", "--watch", "--run", "java Main {scene}"}).err, "it names none"));
    CHECK(says(folder.coach({"--course", "cse167", "--dialect", "cs148", "--scenes", "x"}).err, "is for the SCD"));
    CHECK(says(folder.coach({"--course", "cs184", "--pictures", "absent"}).err, "is not a folder"));
    CHECK(says(folder.coach({"--course", "cs184", "--step", "mirror", "--scenes", "x"}).err, "has no step 'mirror'"));
}

TEST_CASE("coach: --watch runs again when a file of the command changes") {
    const CoachFolder folder;
    folder.write("build", "1");
    // The renderer refuses the extra word, which does not matter here: each run still keeps its probe.
    Program program({"coach", "--course", "cs184", "--watch", "--out", "kept", "--run", CoachFolder::tracer("build")},
                    folder.options());
    const std::string probe = folder.path(kept_picture("kept/right/output-lit"));
    const auto probe_appears = [&] {
        for (int i = 0; i < 1200 && !std::filesystem::exists(probe); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        return std::filesystem::remove(probe);
    };
    REQUIRE(probe_appears());
    folder.write("build", "22");
    CHECK(probe_appears());
}

}  // namespace
}  // namespace rt::test
