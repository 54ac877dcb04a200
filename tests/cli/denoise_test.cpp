// `--denoise`, with scripts in place of the denoiser. `make test-denoiser` tries the real one.
#include <doctest/doctest.h>

#include "tests/cli/program.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

struct DenoisedScene : Scratch {
    DenoisedScene() {
        write("a.scd",
              R"((Settings (size 4 2) (integrator path) (samples 3)) (Camera eye (fov 1)) (Plane wall (material m))
            (Material m (color 1 .6 .2) (kd 1)) (Light sun (type directional) (color .5 .5 .5))
            (G all (I a eye) (I b sun) (I c wall (R 90 1 0 0) (T 0 0 -5))) (Render all))");
    }

    Outcome denoise(const std::string& script) {
        if (!script.empty())
            std::filesystem::permissions(write("denoiser", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
        return run(*this, {"a.scd", "a.ppm", "--denoise", "--threads", "1"},
                   {.environment = {{"RAYTRACER_DENOISER", path("denoiser")}, {"TMPDIR", folder()}}});
    }
};

TEST_CASE_FIXTURE(DenoisedScene, "--denoise without the denoiser says how to get it, and writes nothing") {
    const Outcome outcome = denoise("");
    CHECK(outcome.exit_code == 1);
    CHECK(outcome.err == Holding("make denoiser"));
    CHECK_FALSE(has("a.ppm"));
    CHECK(run(*this, {"a.scd", "--denoise", "--pass", "albedo"}).exit_code == 2);
}

#ifndef _WIN32
TEST_CASE_FIXTURE(DenoisedScene, "--denoise hands over colours, albedos and normals, and develops what comes back") {
    const auto first_pixel_from = [&](const std::string& image) {
        // An image of 4 by 2 has 96 bytes.
        const Outcome outcome =
            denoise(R"([ "$2 $3 $4" = "4 2 1" ] && dd if="$1" of="$1" conv=notrunc bs=96 count=1 skip=)" + image);
        REQUIRE(outcome.exit_code == 0);
        return read("a.ppm").substr(11, 3);
    };
    CHECK(first_pixel_from("0") == "\x7F\x4C\x19");
    CHECK(first_pixel_from("1") == "\xFF\x99\x33");
    CHECK(first_pixel_from("2") == std::string("\0\0\xFF", 3));

    const Outcome failed = denoise("echo no memory; exit 1");
    CHECK(failed.exit_code == 1);
    CHECK(failed.err == Holding("the denoiser failed: no memory"));
    CHECK(files() == std::vector<std::string>{"a.ppm", "a.scd", "denoiser"});
}
#endif

}  // namespace
}  // namespace rt::test
