// `diagnose --course weekend` as a command, on the book's scenes among the examples.
#include <doctest/doctest.h>

#include <filesystem>

#include "tests/cli/program.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

TEST_CASE("weekend command: the fast renderer's pictures of the examples are the book's") {
    const Scratch scratch;
    const std::string picture = scratch.path("image.ppm"), sheet = scratch.path("sheet.bmp");
    const auto draw = [&](const std::string& scene, const std::string& size) {
        const Outcome drawn = run({scene, picture, "--strict", "--size", size, "--samples", "16"});
        REQUIRE_MESSAGE(drawn.exit_code == 0, scene, drawn.err);
    };
    for (const auto& entry : std::filesystem::directory_iterator("scd/examples/weekend")) {
        draw(entry.path().generic_string(), "16x9");
    }

    draw("scd/examples/weekend/12_diffuse.scd", "160x90");
    const Outcome right = run({"diagnose", "--course", "weekend", picture});
    CHECK(right.exit_code == 0);
    CHECK(right.out ==
          Holding("correct: a right program could have drawn this picture\n    This is image 1.12 of edition 4"));

    draw("scd/examples/weekend/03_red_sphere.scd", "80x45");
    const Outcome other = run({"diagnose", picture, "--course=weekend", "--image", "4", "--json", "--out", sheet});
    CHECK(other.exit_code == 1);
    CHECK(other.out == Holding(R"("image":"1.04")"));
    CHECK(scratch.has("sheet.bmp"));

    draw("scd/examples/weekend.scd", "96x54");
    const Outcome last = run({"diagnose", "--course", "weekend", picture});
    CHECK(last.exit_code == 1);
    CHECK(last.out == Holding("This is image 1.23"));

    CHECK(run({"diagnose", "--course", "cs184", picture}).exit_code == 2);
    CHECK(run({"diagnose", "--course", "weekend", picture, "--out", picture}).exit_code == 2);
}

}  // namespace
}  // namespace rt::test
