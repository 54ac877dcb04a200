// flatten, explain, diff, diagnose, and the parts of --show and --watch that need no display.
#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/platform/platform.h"
#include "src/teach/diff/difference.h"
#include "tests/cli/program.h"
#include "tests/reports.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

struct Classroom : Scratch {
    Classroom() {
        write("scene.scd", student_scene());
        write("broken.scd", "(G world");
        write_image(path("right.bmp"), student_picture(40, 30, {}));
        write_image(path("flipped.bmp"), student_picture(40, 30, {"flipped-vertically"}));
        write_image(path("small.bmp"), Bitmap(4, 4));
        write("cut.bmp", read("right.bmp").substr(0, 200));
    }

    void expect(const std::vector<std::string>& arguments, int exit_code, const std::string& words) const {
        const Outcome outcome = run(*this, arguments);
        CHECK(outcome.exit_code == exit_code);
        CHECK(outcome.out + outcome.err == Holding(words));
        CHECK(outcome.out.empty() != outcome.err.empty());
    }
};

/// Waits for another process to make `condition` true.
template <class Condition>
bool eventually(Condition condition) {
    for (int i = 0; i < 6000 && !condition(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return condition();
}

TEST_CASE_FIXTURE(Classroom, "flatten and explain print results, and refuse what is wrong") {
    expect({"flatten", "scene.scd"}, 0, "world/coin");
    expect({"flatten", "scene.scd", "--json"}, 0, R"("matrix":[[6,0,0,0],[0,0.1,0,-1.3],[0,0,4,-5],[0,0,0,1]])");
    expect({"flatten", "scene.scd", "--dot", "--max-instances", "1"}, 0, "digraph scene {");
    expect({"flatten", "scene.scd", "--dot", "--json"}, 2, "not both");
    expect({"flatten", "broken.scd"}, 1, "broken.scd:1:");
    expect({"flatten", "broken.scd", "--dot"}, 1, "broken.scd:1:");
    expect({"explain", "scene.scd", "511", "0"}, 0, "pixel     0 0 0");
    expect({"explain", "scene.scd", "200", "300", "--json"}, 0, R"("path":"world/egg")");
    expect({"explain", "scene.scd", "512", "0"}, 2, "outside the image of 512x512");
    expect({"explain", "scene.scd", "1.5", "0"}, 2, "not a whole number");
    expect({"explain", "broken.scd", "0", "0"}, 1, "broken.scd:1:");
}

TEST_CASE_FIXTURE(Classroom, "diff and diagnose exit as cmp does") {
    expect({"diff", "right.bmp", "right.bmp", "--json"}, 0, R"("psnr":null)");
    expect({"diff", "right.bmp", "flipped.bmp", "--out", "heat.bmp"}, 1, "different:");
    CHECK(read("heat.bmp").size() == read("right.bmp").size());
    expect({"diff", "right.bmp", "flipped.bmp", "--level", "255"}, 0, "alike:");
    expect({"diff", "right.bmp", "small.bmp"}, 2, "the sizes differ");
    expect({"diff", "right.bmp", "cut.bmp"}, 2, "cut.bmp");
    expect({"diff", "right.bmp", "flipped.bmp", "--out", "./right.bmp"}, 2, "one of the inputs");
    expect({"diff", "right.bmp", "right.bmp", "--share", "101"}, 2, "--share");
    expect({"diagnose", "scene.scd", "right.bmp", "--json"}, 0, R"({"verdict":"correct","mistakes":[],)");
    expect({"diagnose", "scene.scd", "flipped.bmp", "--json"}, 1, R"("explained","mistakes":["flipped-vertically"])");
    expect({"diagnose", "scene.scd", "flipped.bmp"}, 1, "upside down");
    expect({"diagnose", "scene.scd", "flipped.bmp", "--json"}, 1, R"("suspects":["output","outline"])");
    expect({"diagnose", "scene.scd", "flipped.bmp", "--depth", "0", "--out", "sheet.bmp"}, 1,
           " --size 40x30 --depth 0\n");
    CHECK(read_bitmap(path("sheet.bmp")).width == 3 * 40 + 2 * 4);
    expect({"diagnose", "scene.scd", "flipped.bmp", "--out", "flipped.bmp"}, 2, "one of the inputs");
    write("no-offset.bmp", read("right.bmp").replace(10, 4, 4, '\0'));
    expect({"diagnose", "scene.scd", "no-offset.bmp", "--json"}, 1, R"("explained","mistakes":["bmp-offset"])");
    expect({"diagnose", "scene.scd", "missing.bmp"}, 2, "missing.bmp");
    expect({"diagnose", "broken.scd", "right.bmp"}, 2, "broken.scd:1:");
    expect({"diagnose", "scene.scd", "right.bmp", "--size", "41"}, 2, "40x30");
}

#ifndef _WIN32
TEST_CASE_FIXTURE(Classroom, "--show without a display warns, and the file is written") {
    const Outcome outcome =
        run(*this, {"scene.scd", "out.bmp", "--size", "8", "--show"}, {.environment = {{"DISPLAY", ""}}});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err == Holding("warning: --show:"));
    CHECK(has("out.bmp"));
}
#endif

TEST_CASE_FIXTURE(Classroom, "--watch follows the scene and its meshes, and waits out a broken one") {
    // Windows neither replaces a file that is open, nor opens one that is being replaced. So the test tries again
    // when the program is in its way, and opens each picture only once, to keep out of the program's way.
    const auto save = [&](const std::string& name, const std::string& text) {
        const auto draft = write("draft", text);
        REQUIRE(eventually([&] {
            std::error_code in_use;
            std::filesystem::rename(draft, path(name), in_use);
            return !has("draft");
        }));
    };
    std::chrono::system_clock::time_point seen;
    int shown = -1;
    const auto shows = [&](int level) {
        return eventually([&] {
            const auto written = last_written(to_path(path("out.ppm")));
            try {
                if (written != seen) shown = static_cast<unsigned char>(read("out.ppm").back());
            } catch (const Error&) {
                return false;
            }
            seen = written;
            return shown == level;
        });
    };
    const std::string scene = R"((Settings (size 1 1) (background .2 .2 .2)) (Material m (color 1 1 1) (ka 1))
        (Light l (color 1 1 1)) (Camera c) (Include t "t.obj" (material m))
        (G w (I c c) (I l l) (I t t)) (Render w))";
    save("scene.scd", scene);
    Program program({"scene.scd", "out.ppm", "--watch"}, {.folder = folder()});
    save("t.obj", "v -9 -9 -2\nv 9 -9 -2\nv 0 9 -2\nf 1 2 3");
    CHECK(shows(255));
    save("t.obj", "v -9 -9 2\nv 9 -9 2\nv 0 9 2\nf 1 2 3");
    CHECK(shows(51));
    save("scene.scd", "(G w");
    std::this_thread::sleep_for(std::chrono::milliseconds(400));
    save("scene.scd", replace_all(scene, ".2", ".4"));
    CHECK(shows(102));
    expect({"scene.scd", "--watch", "--skip-existing"}, 2, "not both");
}

}  // namespace
}  // namespace rt::test
