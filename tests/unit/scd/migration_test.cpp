// Files that the `convert` of an earlier release wrote. `make check-promises` compares their pictures too.
#include "scd/load.h"
#include "scd/write/write.h"
#include "tests/unit/scd/import_checks.h"

namespace rt::test {
namespace {

const std::string converted_end = "\n\n(Camera eye (n 1))\n\n(Render eye)\n";

/// The first statement of a scene that starts with `start`, once it has been read and written again.
std::string settings_after_reading(const std::string& start) {
    Diagnostics diagnostics;
    const Graph graph = parse_scene({"a.scd", start + converted_end}, {}, diagnostics);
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
        "(twosidedke 1) (plainimages 1) (plainmeshes 1) (exrscale 255))";
    CHECK(settings_after_reading(stored) == present);
    CHECK(settings_after_reading("# Converted last year.\r\n" + stored + "(Settings (depth 6))") == present);
    CHECK(settings_after_reading(present) == present);
    CHECK(settings_after_reading("(Settings (dialect cs148))") ==
          "(Settings (version 3) (dialect cs148) (texelorigin corner) (simpleglass 1) (simplelamps 1) (twosidedke 1) "
          "(plainimages 1) (plainmeshes 1))");
}

TEST_CASE("the rules that version 2 stated stay as it stated them") {
    CHECK(settings_after_reading("(Settings (dialect cs184) (rayoffset 2) (foldbounces 1) (nestmedia 1) "
                                 "(texelorigin center))") ==
          "(Settings (version 3) (dialect cs184) (rayoffset 2) (backmirrors 0) (smoothshadows 0) (simpleglass 1) "
          "(simplelamps 1) (twosidedke 1) (plainimages 1) (plainmeshes 1))");
}

TEST_CASE("in any other scene, a ray offset changes no other rule") {
    for (const char* start : {"(Settings (rayoffset 2))", "(Settings (rayoffset 2) (dialect cs184))",
                              "(Settings (dialect cs184) (rayoffset 2) (version 3))"})
        CHECK(settings_after_reading(start) == "(Settings (version 3) (dialect cs184) (rayoffset 2))");
}

TEST_CASE("a converted scene is known after edits, and is told from a hand-written one with the same start") {
    const std::string converted =
        "(Settings (dialect cs184))\n\n(Material glass (color 1 1 1) (kt 0.9))\n\n(Sphere ball (radius 1))\n\n"
        "(Light sun (type directional) (color 1 1 1))\n\n(Camera eye (n 1) (fov 30))\n\n"
        "(G all\n  (I eye eye)\n  (I sun sun)\n  (I ball ball (T 0 0 -5)))\n\n(Render all)\n";
    const auto has_old_rules = [&](std::string_view from, std::string_view to) {
        REQUIRE(converted == Holding(std::string(from)));
        Diagnostics diagnostics;
        const Graph graph = parse_scene({"a.scd", replace_all(converted, from, to)}, {}, diagnostics);
        const bool is_old = graph.settings.compatibility.simple_glass;
        CHECK((reports_of(diagnostics) == Holding("add (version 3)")) == is_old);
        return is_old;
    };
    CHECK(has_old_rules("\n", "\n"));
    CHECK(has_old_rules("\n", "\r\n"));
    CHECK(has_old_rules("(kt 0.9)", "(kt .5) (ktn 1.5)"));
    CHECK(has_old_rules("(Light", "# The sun\n(Light"));
    CHECK(has_old_rules("(Render", "(Material mine (kd 1)) (Sphere other)\n(Render"));

    CHECK_FALSE(has_old_rules("\n\n", "\n"));
    CHECK_FALSE(has_old_rules("(n 1) ", ""));
    CHECK_FALSE(has_old_rules("(fov 30)", "(f 100)"));
    CHECK_FALSE(has_old_rules("directional", "0"));
    CHECK_FALSE(has_old_rules(" (radius 1)", ""));
    CHECK_FALSE(has_old_rules("(color 1 1 1) (kt", "(kt"));
    CHECK_FALSE(has_old_rules("(Material", "(Camera first (n 1))\n\n(Material"));
}

TEST_CASE("a converted scene gets no note if the old rules cannot change its picture") {
    Diagnostics diagnostics;
    parse_scene({"a.scd", "(Settings (dialect cs184))" + converted_end}, {}, diagnostics);
    CHECK(reports_of(diagnostics) == "");
}

TEST_CASE("a scene of a later version is refused") {
    Diagnostics diagnostics;
    parse_scene({"a.scd", "(Settings (version 4)) (Camera eye) (Render eye)"}, {}, diagnostics);
    CHECK(reports_of(diagnostics) == Holding("1:20: error:"));
}

}  // namespace
}  // namespace rt::test
