#include "tests/cli/samples.h"

namespace rt::test {
namespace {

TEST_CASE_FIXTURE(Samples, "a scene converted into another folder gives the same bytes from every camera") {
    write("out/deep/keep", "");
    using Cases = std::vector<std::pair<std::string, std::vector<std::string>>>;
    for (const auto& [scene, options] : Cases{{"in/a.json", {}},
                                              {"in/a.xml", {}},
                                              {"in/a.xml", {"--camera", "2"}},
                                              {"in/a.scd", {"--frame", "3"}},
                                              {"in/a.scd", {"--camera", "plan"}}}) {
        if (!is_readable(scene)) continue;
        const std::string name = scene;  // Clang 14 cannot capture a structured binding.
        CAPTURE(name);
        const Outcome outcome = run(*this, {"convert", scene, "out/deep/b.scd"});
        REQUIRE(outcome.err == "");
        REQUIRE(outcome.exit_code == 0);
        CHECK((picture("out/deep/b.scd", options) == picture(scene, options)));
        CHECK(read("out/deep/b.scd") == Holding("\"../../in/"));
    }
}

#ifndef _WIN32  // Making a link takes a privilege there.
TEST_CASE_FIXTURE(Samples, "converted paths hold in a folder that is reached by a link") {
    write("out/deep/keep", "");
    std::filesystem::create_directory_symlink("out/deep", path("link"));
    REQUIRE(run(*this, {"convert", "in/a.json", "link/b.scd"}).exit_code == 0);
    CHECK((picture("link/b.scd") == picture("in/a.json")));
}

TEST_CASE_FIXTURE(Samples, "convert keeps the older file when the disk is full") {
    write("b.scd", "older");
    CHECK(run(*this, {"convert", "in/a.scd", "b.scd"}, {.file_size_limit = 1'000}).exit_code == 1);
    CHECK(read("b.scd") == "older");
}
#endif

TEST_CASE_FIXTURE(Samples, "convert writes the flags that change how a scene is read") {
    REQUIRE(run(*this, {"convert", "in/a.json", "b.scd", "--backface", "cull", "--shading", "flat"}).exit_code == 0);
    CHECK(read("b.scd") == Holding("(smooth 0)"));
    CHECK(read("b.scd") == Holding("(backface cull)"));
}

TEST_CASE_FIXTURE(Samples, "convert writes nothing after a mistake") {
    write("in/bad.json", replace_all(read("in/a.json"), "house.obj", "none.obj"));
    const std::vector<std::string> before = files();
    const std::string scene = read("in/a.scd");
    const auto fails = [&](const std::vector<std::string>& arguments, int exit_code, const std::string& message) {
        const Outcome outcome = run(*this, arguments);
        CHECK(outcome.exit_code == exit_code);
        CHECK(outcome.err == Holding(message));
    };
    fails({"convert", "in/bad.json", "b.scd"}, 1, "in/bad.json:13:36: error: cannot find");
    fails({"convert", "in/a.scd", "in/../in/a.scd"}, 1, "it is one of the inputs");
    fails({"convert", "in/a.scd", "none/b.scd"}, 1, "none/b.scd");
    fails({"convert", "in/a.scd", "b.json"}, 2, "must end in .scd");
    fails({"convert", "in/a.scd"}, 2, "OUT.scd");
    CHECK(files() == before);
    CHECK(read("in/a.scd") == scene);
}

TEST_CASE_FIXTURE(Samples, "with no OUTPUT, a foreign scene names its own pictures in the working folder" *
                               doctest::skip(!has_every_format)) {
    REQUIRE(run(*this, {"in/a.xml"}).exit_code == 0);
    REQUIRE(run(*this, {"in/a.json"}).exit_code == 0);
    for (const char* name : {"front.png", "side.exr", "side.png", "hall.png"}) CHECK(has(name));
}

}  // namespace
}  // namespace rt::test
