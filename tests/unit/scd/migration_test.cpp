// Files that the `convert` of an earlier release wrote. `make check-promises` compares their pictures too.
#include "scd/load.h"
#include "scd/write/write.h"
#include "tests/unit/scd/import_checks.h"

namespace rt::test {
namespace {

/// The first statement of a scene that starts with `start`, once it has been read and written again.
std::string settings_after_reading(const std::string& start) {
    Diagnostics diagnostics;
    const Graph graph = parse_scene({"a.scd", start + "\n(Camera eye) (Render eye)"}, {}, diagnostics);
    REQUIRE(diagnostics.count(Severity::warning) + diagnostics.count(Severity::error) == 0);
    const std::string text = write_scd(graph, "b.scd");
    return replace_all(text.substr(0, text.find("\n\n")), "\n  ", " ");
}

TEST_CASE("a scene that an earlier release converted has the rules that it implied") {
    // Both releases wrote this for one of METU's scenes.
    const std::string stored =
        "(Settings (dialect cs184) (depth 6) (jitter 1) (rayoffset 0.001) (bouncebackground 0) (exrscale 255))";
    const std::string present =
        "(Settings (version 3) (dialect cs184) (depth 6) (jitter 1) (rayoffset 0.001) (foldbounces 0) (backmirrors 0) "
        "(bouncebackground 0) (nestmedia 0) (smoothshadows 0) (texelorigin corner) (simpleglass 1) (simplelamps 1) "
        "(twosidedke 1) (plainimages 1) (exrscale 255))";
    CHECK(settings_after_reading(stored) == present);
    CHECK(settings_after_reading("# Converted last year.\r\n" + stored + "(Settings (depth 6))") == present);
    CHECK(settings_after_reading(present) == present);
    CHECK(settings_after_reading("(Settings (dialect cs148))") ==
          "(Settings (version 3) (dialect cs148) (texelorigin corner) (simpleglass 1) (simplelamps 1) (twosidedke 1) "
          "(plainimages 1))");
}

TEST_CASE("the rules that version 2 stated stay as it stated them") {
    CHECK(settings_after_reading("(Settings (dialect cs184) (rayoffset 2) (foldbounces 1) (nestmedia 1) "
                                 "(texelorigin center))") ==
          "(Settings (version 3) (dialect cs184) (rayoffset 2) (backmirrors 0) (smoothshadows 0) (simpleglass 1) "
          "(simplelamps 1) (twosidedke 1) (plainimages 1))");
}

TEST_CASE("in any other scene, a ray offset changes no other rule") {
    for (const char* start : {"(Settings (rayoffset 2))", "(Settings (rayoffset 2) (dialect cs184))",
                              "(Settings (dialect cs184) (rayoffset 2) (version 3))"})
        CHECK(settings_after_reading(start) == "(Settings (version 3) (dialect cs184) (rayoffset 2))");
}

TEST_CASE("a scene that is taken for an earlier version is told so, if that can change its picture") {
    const auto notes_of = [](const std::string& start) {
        Diagnostics diagnostics;
        parse_scene({"a.scd", start + "(Camera eye) (Render eye)"}, {}, diagnostics);
        return reports_of(diagnostics);
    };
    for (const std::string part :
         {"(Material m (kt 1))", "(Material m (emission 0 1 0))", "(Light l (type environment) (color 1 1 1))"}) {
        CHECK(notes_of("(Settings (dialect cs184))" + part) == Holding("add (version 3)"));
        CHECK(notes_of("(Settings (dialect cs184) (version 3))" + part) == "");
    }
    CHECK(notes_of("(Settings (dialect cs184)) (Material m (kd 1))") == "");
}

TEST_CASE("a scene of a later version is refused") {
    Diagnostics diagnostics;
    parse_scene({"a.scd", "(Settings (version 4)) (Camera eye) (Render eye)"}, {}, diagnostics);
    CHECK(reports_of(diagnostics) == Holding("1:20: error:"));
}

}  // namespace
}  // namespace rt::test
