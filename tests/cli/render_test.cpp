#include <doctest/doctest.h>

#include <algorithm>

#include "framework/image/image_file.h"
#include "tests/cli/samples.h"

namespace rt::test {
namespace {

/// A red ball that slides right, lit by ambient light alone.
constexpr const char* sliding_ball =
    "(Settings (size 16 16) (frames 6)) (Material red (color 1 0 0) (ka 1)) (Sphere ball (material red))\n"
    "(Light lamp (color .2 1 1)) (Camera eye)\n"
    "(G w (I a ball (during 0 1 (T 2 0 0)) (T 0 0 -6)) (I b lamp) (I c eye)) (Render w)\n";

struct BallFolder : Scratch {
    BallFolder() { write("s.scd", sliding_ball); }

    Bitmap picture(const std::string& name) const { return std::get<Bitmap>(read_image(path(name))); }

    void check_refused(const std::vector<std::string>& words, int exit_code, const std::string& reason) const {
        const auto before = files();
        const Outcome outcome = run(*this, words);
        INFO(outcome.err);
        CHECK(outcome.exit_code == exit_code);
        CHECK(outcome.err.find(reason) != std::string::npos);
        CHECK(outcome.out.empty());
        CHECK(files() == before);
    }
};

TEST_CASE_FIXTURE(BallFolder, "a clean render in a pipe writes output.bmp and says nothing") {
    const Outcome outcome = run(*this, {"s.scd"});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out + outcome.err == "");
    CHECK(read("output.bmp").size() == 54 + 16 * 16 * 3);
    CHECK(picture("output.bmp").at(8, 8)[0] == 51);
    CHECK(picture("output.bmp").at(0, 0)[0] == 0);
}

TEST_CASE_FIXTURE(BallFolder, "wrong usage exits with 2 and names the cause") {
    check_refused({}, 2, "SCENE");
    check_refused({"s.scd", "a.bmp", "b.bmp"}, 2, "b.bmp");
    check_refused({"s.scd", "a.tif"}, 2, ".png");
    check_refused({"s.scd", "--sample", "4"}, 2, "did you mean '--samples'?");
    check_refused({"s.scd", "--samples", "5"}, 2, "4 and 9");
    check_refused({"s.scd", "--samples", "66049"}, 2, "1 to 65536");
    check_refused({"s.scd", "--depth", "65"}, 2, "0 to 64");
    check_refused({"s.scd", "--size", "65537x1"}, 2, "1 to 65536");
    check_refused({"s.scd", "--size", "65536x4097"}, 2, "limit of 268435456");
    check_refused({"s.scd", "--size", "0"}, 2, "--size");
    check_refused({"s.scd", "--threads", "two"}, 2, "not a number");
    check_refused({"s.scd", "--isa", "mmx"}, 2, "baseline");
    check_refused({"s.scd", "--exposure", "nan"}, 2, "not a number");
    check_refused({"s.scd", "--seed", "1e30"}, 2, "0 to 4294967295");
    check_refused({"s.scd", "--crop", "8,8,9,1"}, 2, "16x16");
    check_refused({"s.scd", "a.bmp", "--frames", "0:3"}, 2, "frame number");
    check_refused({"s.scd", "%d.bmp", "--frames", "3:1"}, 2, "ends before");
    check_refused({"s.scd", "%d.bmp", "--frames", "0:1000000"}, 2, "limit of 1000000");
}

TEST_CASE_FIXTURE(BallFolder, "the largest legal values are accepted") {
    CHECK(run(*this, {"s.scd", "--size", "1x1", "--samples", "65536", "--depth", "64"}).exit_code == 0);
    CHECK(run(*this, {"s.scd", "--size", "65536x1", "--samples", "1"}).exit_code == 0);
    CHECK(picture("output.bmp").width == 65536);
}

TEST_CASE_FIXTURE(BallFolder, "bad input exits with 1 and leaves an older image alone") {
    write("output.bmp", "older");
    write("broken.scd", "(Sphere s (radius x))");
    write("doubtful.scd", sliding_ball + std::string("(Teapot c)"));
    write("wide.scd", std::string("\xFF\xFE\0\0(\0\0\0", 8));
    write("tile.ppm", "P3 1 1 255 1 2 3\n");
    write("tiled.scd", sliding_ball + std::string(R"((Texture t (image "tile.ppm")))"));
    check_refused({"absent.scd"}, 1, "absent.scd");
    check_refused({"."}, 1, "folder");
    check_refused({"broken.scd"}, 1, "broken.scd:1:19: error");
    check_refused({"doubtful.scd", "--strict"}, 1, "doubtful.scd:4:2: error");
    check_refused({"wide.scd"}, 1, "UTF-32");
    check_refused({"s.scd", "nowhere/a.bmp"}, 1, "nowhere");
    check_refused({"tiled.scd", "./tile.ppm"}, 1, "one of the inputs");
    check_refused({"check", "s.scd", "absent.scd", "broken.scd"}, 1, "broken.scd:1:19");
    CHECK(read("output.bmp") == "older");
    CHECK(run(*this, {"check", "s.scd", "doubtful.scd"}).exit_code == 0);
}

TEST_CASE_FIXTURE(BallFolder, "a flood of warnings is cut short, with a count") {
    std::string text = sliding_ball;
    for (int i = 0; i < 500; ++i) text += "(Teapot c)\n";
    write("s.scd", text);
    const Outcome outcome = run(*this, {"s.scd", "--quiet"});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.find("450 more warnings") != std::string::npos);
}

TEST_CASE_FIXTURE(BallFolder, "help fits a screen, and statistics count the rays") {
    const std::string help = run({"--help"}).out;
    CHECK(help.starts_with("raytracer SCENE [OUTPUT]"));
    CHECK(std::count(help.begin(), help.end(), '\n') <= 40);
    CHECK(run({"--version"}).out.starts_with("raytracer "));
    CHECK(run(*this, {"s.scd", "--stats"}).err.find("camera rays: 1024\n") != std::string::npos);
}

TEST_CASE_FIXTURE(BallFolder, "a frame of a range equals the same frame alone") {
    REQUIRE(run(*this, {"s.scd", "f%03d.bmp", "--frames", "1:5:2"}).exit_code == 0);
    CHECK(files() == std::vector<std::string>{"f001.bmp", "f003.bmp", "f005.bmp", "s.scd"});
    REQUIRE(run(*this, {"s.scd", "alone.bmp", "--frame", "3"}).exit_code == 0);
    CHECK(read("alone.bmp") == read("f003.bmp"));
    CHECK(read("alone.bmp") != read("f001.bmp"));
}

TEST_CASE_FIXTURE(BallFolder, "only cameras in the scene name their files, and no two the same") {
    const std::string cameras = R"((Camera p (output "p.bmp")) (Camera q (output "p.bmp")) (G rig (I p p) (I q q)))";
    write("s.scd", sliding_ball + cameras);
    CHECK(run(*this, {"s.scd"}).exit_code == 0);
    CHECK(files() == std::vector<std::string>{"output.bmp", "s.scd"});
    write("s.scd", replace_all(sliding_ball, "(I c eye)", "(I r rig)") + cameras);
    check_refused({"s.scd"}, 1, "two cameras would write 'p.bmp'");
}

TEST_CASE_FIXTURE(BallFolder, "a scene replaces the picture that it names, but no image that it reads") {
    const std::string scene = replace_all(sliding_ball, "(Camera eye)", R"((Camera eye (output "p.bmp")))");
    write("s.scd", scene);
    write("p.bmp", "older");
    CHECK(run(*this, {"check", "s.scd", "--strict"}).exit_code == 0);
    REQUIRE(run(*this, {"s.scd"}).exit_code == 0);
    CHECK(picture("p.bmp").width == 16);
    write("s.scd", scene + R"((Texture unused (image "p.bmp")))");
    check_refused({"s.scd"}, 1, "one of the inputs");
}

TEST_CASE_FIXTURE(BallFolder, "OUTPUT is not a printf format") {
    REQUIRE(run(*this, {"s.scd", "%s%n100%-%d.bmp", "--frames", "2:2"}).exit_code == 0);
    CHECK(has("%s%n100%-2.bmp"));
}

TEST_CASE_FIXTURE(BallFolder, "--skip-existing renders only what is missing") {
    write("2.ppm", "kept");
    REQUIRE(run(*this, {"s.scd", "%d.ppm", "--frames", "all", "--skip-existing"}).exit_code == 0);
    CHECK(read("2.ppm") == "kept");
    CHECK(files().size() == 7);
    CHECK(has("5.ppm"));
    write("folder.ppm/file", "");
    check_refused({"s.scd", "folder.ppm", "--skip-existing"}, 1, "it is a folder");
}

TEST_CASE_FIXTURE(BallFolder, "an expression that fails names its frame, and earlier frames stay") {
    write("s.scd", sliding_ball + std::string("(G later (I a ball (T {1/(t-37)} 0 0)))"));
    const Outcome outcome = run(*this, {"s.scd", "%d.bmp", "--frames", "35:40"});
    CHECK(outcome.exit_code == 1);
    CHECK(outcome.err.starts_with("s.scd:4:23: error: this expression is infinite at frame 37"));
    CHECK(files() == std::vector<std::string>{"35.bmp", "36.bmp", "s.scd"});
    if (has_every_format) check_refused({"s.scd", "a.gif", "--frames", "35:40"}, 1, "frame 37");
}

TEST_CASE_FIXTURE(BallFolder, "a GIF that cannot play as fast as --fps says so" * doctest::skip(!has_every_format)) {
    const auto messages = [&](const char* output, const char* fps) {
        return run(*this, {"s.scd", output, "--frames", "0:1", "--fps", fps}).err;
    };
    CHECK(messages("a.gif", "60") == Holding("warning: --fps: the GIF will play at 50 frames a second, not 60"));
    CHECK(messages("a.gif", "50") == "");
    CHECK(messages("%d.bmp", "60") == "");
}

TEST_CASE_FIXTURE(BallFolder, "check looks at the names in (output)") {
    const auto check = [&](const std::string& first, const std::string& second) {
        const std::string cameras =
            fmt::format(R"((Camera eye (output "{}")) (Camera b (output "{}")))", first, second);
        write("s.scd",
              replace_all(replace_all(sliding_ball, "(Camera eye)", cameras), "(I c eye)", "(I c eye) (I d b)"));
        return run(*this, {"check", "s.scd", "--strict"});
    };
    CHECK(check("a.bmp", "b.ppm").exit_code == 0);
    CHECK(check("a.bmp", "b.tiff").exit_code == 1);
    CHECK(check("a.bmp", "b.tiff").err == Holding("s.scd:2:"));
    CHECK(check("a.bmp", "a.bmp").err == Holding("two cameras would write 'a.bmp'"));
    CHECK(files() == std::vector<std::string>{"s.scd"});
}

TEST_CASE_FIXTURE(BallFolder, "--pass writes one term") {
    REQUIRE(run(*this, {"s.scd", "a.bmp", "--pass", "ambient"}).err == "");
    REQUIRE(run(*this, {"s.scd", "d.bmp", "--pass", "Diffuse"}).err == "");
    CHECK(picture("a.bmp").at(8, 8)[0] == 51);
    CHECK(picture("d.bmp") == Bitmap(16, 16));
    check_refused({"s.scd", "--pass", "flavour"}, 2, "normals");
}

TEST_CASE_FIXTURE(BallFolder, "a blank picture gets a note, which --strict does not count") {
    write("s.scd", replace_all(sliding_ball, "(T 0 0 -6)", "(T 0 0 6)"));
    const Outcome behind = run(*this, {"s.scd", "behind.bmp", "--strict"});
    CHECK(behind.exit_code == 0);
    CHECK(behind.err == Holding("note: no shape is seen: 'ball' is behind the camera"));
    CHECK(has("behind.bmp"));

    write("s.scd", replace_all(sliding_ball, "(T 2 0 0)", "(T 200 0 0)"));
    CHECK(run(*this, {"s.scd", "%d.bmp", "--frames", "all"}).err == "");
    CHECK(run(*this, {"s.scd", "%d.bmp", "--frames", "2:4"}).err == Holding("to the right"));
    CHECK(run(*this, {"s.scd", "--crop", "0,0,1,1"}).err == "");
}

TEST_CASE_FIXTURE(BallFolder, "a million spheres in one place render within 2 GB") {
    std::string text = sliding_ball + std::string("(G g0 (I a ball (T 0 0 -6)))");
    for (int level = 1; level <= 6; ++level) {
        text += "(G g" + std::to_string(level);
        for (int copy = 0; copy < 10; ++copy) text += " (I a g" + std::to_string(level - 1) + ")";
        text += ")";
    }
    write("s.scd", text + "(G crowd (I a g6) (I b lamp) (I c eye)) (Render crowd)");
    REQUIRE(run(*this, {"s.scd", "--size", "8x8"}, {.memory_limit = 2'000'000'000}).exit_code == 0);
    CHECK(picture("output.bmp").at(4, 4)[0] == 51);
}

}  // namespace
}  // namespace rt::test
