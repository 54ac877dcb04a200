// `--renderer reference`.
#include <doctest/doctest.h>

#include "tests/cli/program.h"
#include "tests/reports.h"
#include "tests/scenes.h"

namespace rt::test {

TEST_CASE("--renderer reference draws a scene, and writes nothing for one that it does not know") {
    const Scratch scratch;
    const auto write_scene = [&](const std::string& lens) {
        scratch.write("a.scd", scene_text("(Material m (color 1 .2 0) (ka 1)) (Sphere ball (material m))"
                                          "(Light fill (type ambient) (color 1 1 1)) (Camera view " +
                                              lens + ")",
                                          "(I e view) (I l fill) (I b ball (T 0 0 -5))"));
    };
    write_scene("");
    CHECK(run(scratch, {"a.scd", "a.ppm", "--renderer", "reference", "--size", "9", "--crop", "4,4,1,1"}).err == "");
    CHECK(scratch.read("a.ppm").ends_with(std::string("\xFF\x33\0", 3)));
    CHECK(run(scratch, {"a.scd", "a.ppm", "--renderer", "reference", "--pass", "depth"}).exit_code == 2);

    write_scene("(aperture .1)");
    const Outcome refused = run(scratch, {"a.scd", "a.ppm", "--renderer", "reference"});
    CHECK(refused.exit_code == 1);
    CHECK(refused.err == Holding("does not draw a camera with an 'aperture'"));
    CHECK(scratch.read("a.ppm").ends_with(std::string("\xFF\x33\0", 3)));
}

}  // namespace rt::test
