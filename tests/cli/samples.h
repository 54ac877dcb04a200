// The fuzzers' seeds as scenes for the program: between them they use every format and every feature.
#pragma once

#include <doctest/doctest.h>

#include "tests/cli/program.h"
#include "tests/reports.h"

namespace rt::test {

/// A MINIMAL=1 build has no XML, PNG or GIF.
#ifdef RT_MINIMAL
inline constexpr bool has_every_format = false;
#else
inline constexpr bool has_every_format = true;
#endif

inline bool is_readable(const std::string& scene) { return has_every_format || !scene.ends_with(".xml"); }

/// A folder with the samples under `folder_name`. The scenes are a.scd, a.json and a.xml.
class Samples : public Scratch {
public:
    explicit Samples(const std::string& folder_name = "in") {
        const auto copy = [&](const std::string& seed, const std::string& name) {
            write(folder_name + "/" + name, read_source("tests/fuzz/seeds/" + seed).bytes);
        };
        copy("scd/everything.scd", "a.scd");
        copy("json/hall.json", "a.json");
        copy("xml/everything.xml", "a.xml");
        for (const char* name : {"tiles.ppm", "obj/house.obj", "mtl/paints.mtl", "smf/scopes.smf", "ply/text.ply"}) {
            copy(name, name);
        }
    }

    /// The bytes of the scene's picture, which must come with no message.
    std::string picture(const std::string& scene, std::vector<std::string> arguments = {},
                        const RunOptions& options = {}) const {
        arguments.insert(arguments.begin(), {scene, "picture.bmp"});
        const Outcome outcome = run(*this, arguments, options);
        REQUIRE(outcome.err == "");
        REQUIRE(outcome.exit_code == 0);
        return read("picture.bmp");
    }
};

}  // namespace rt::test
