// Each mistake in an SCD file gives its own message, once, at its own place.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "tests/scenes.h"

namespace rt::test {
namespace {

/// Definitions and instances that draw something without complaint.
constexpr const char* sound_definitions = "(Material red) (Sphere ball) (Light lamp) (Camera cam)";
constexpr const char* sound_instances = "(I a ball) (I b lamp) (I c cam)";

std::vector<Diagnostic> diagnose_text(const std::string& text, const FlattenOptions& options = {}) {
    Diagnostics diagnostics;
    flatten(load_scene({"m.scd", text}, {}, diagnostics), options, diagnostics);
    return diagnostics.take();
}

struct BadScene {
    const char* definitions;
    const char* instances;  ///< In one of the two, `@` marks where the message must point.
    const char* words;      ///< Part of the message or its hint.
};

void check_mistake(Severity severity, const BadScene& mistake) {
    std::string text = fmt::format("{} {} (G w {} {}) (Render w)", sound_definitions, mistake.definitions,
                                   sound_instances, mistake.instances);
    const std::size_t mark = text.find('@');
    text.erase(mark, 1);
    const auto found = diagnose_text(text);
    INFO(text);
    REQUIRE(found.size() == 1);
    INFO(format_diagnostic(found[0]));
    CHECK(found[0].severity == severity);
    CHECK(found[0].where.column == mark + 1);
    CHECK((found[0].message + found[0].hint).find(mistake.words) != std::string::npos);
}

TEST_CASE("mistakes that are warnings") {
    const std::vector<BadScene> mistakes{
        {"", "(I x @bal)", "did you mean 'ball'?"},
        {"", "(I x @red)", "that is a material"},
        {"(Sphere s (material @redd))", "", "did you mean 'red'?"},
        {"(@Sphear s (radius nan))", "", "did you mean 'Sphere'?"},
        {"(Sphere s (@raduis 1))", "", "did you mean 'radius'?"},
        {"", "(I x ball (@Xfrom 1))", "did you mean 'Xform'?"},
        {"", "(@TRI 1 2 3)", "only instances"},
        {"(@I x ball)", "", "belongs directly in a (G"},
        {"(Light @ball)", "", "already defined"},
        {"(Material m (color 1 1 1 @1))", "", "too many values"},
        {"(Sphere s @2)", "", "dropped"},
        {"(Sphere s (radius 0))", "(I x @s)", "no volume"},
        {"(G flat (I x @ball (S 1 0 1)))", "(I f flat) (I g flat)", "no volume"},
        {"", "(I x @ball (Xform 1 2 3 0 4 5 6 0 7 8 9 0 0 0 0 1))", "no volume"},
        {"", "(I x @ball (S 1e200) (S 1e200))", "past the limit"},
        {"(Light sun (type 0))", "(I x @sun (S 1 1 0))", "no direction"},
        {"(Material m (kr @.5))", "", "is 'ks' here"},
        {"(Mesh m (v 0 0 0) (@f -1 -2 -3))", "", "the vertices are 1 to 1"},
        {"(Sphere s (material gone) (material @redd))", "", "did you mean 'red'?"},
        {"", "(I x @lamp (motion 1 0 0))", "only shapes"},
        {"(G rig (I x @cam))", "(I r rig (motion 1 0 0))", "only shapes"},
        {"(Mesh m (v 0 0 0) (@f 1 2 3) (f 1 1 9))", "", "2 faces have an index out of range"},
    };
    for (const BadScene& mistake : mistakes) check_mistake(Severity::warning, mistake);
}

TEST_CASE("a repeated property replaces the earlier one, mistakes and all") {
    const Graph graph = graph_of(R"(
        (Settings (dialect x) (dialect cs184) (size 0 0) (size 3 2) (depth x) (depth 2))
        (Texture t (checker (scale) (scale 2)))
        (Material m (kd x) (kd .5) (map nothing color) (map t color) (brdf x) (brdf blinn) (color 1) (color 1 1 1))
        (Sphere s (radius .) (radius 3) (material nothing) (material m))
        (Light l (type x) (type point)) (Camera c (clip) (clip 2))
        (G w (I s s (material nothing) (material m)) (I l l) (I c c)) (Render w))");
    CHECK(graph.shapes.at(0).radius.constant == 3);
    CHECK(graph.materials.size() == 1);
    CHECK(graph.materials[0].kd.constant == .5);
    CHECK(graph.settings.picture.depth == 2);
}

TEST_CASE("mistakes that are errors") {
    const std::vector<BadScene> mistakes{
        {"(Sphere s (radius @1,5))", "", "decimals take a point"},
        {"(Sphere s (radius @nan))", "", "not a number"},
        {"(Sphere s (radius 1) (radius @.))", "", "not a number"},
        {"", "(I x ball (T 0 0 @\u22125))", "Unicode minus"},
        {"(Include m @\u201Ca.obj\u201D)", "", "curly quote"},
        {"(Sphere @caf\xE9)", "", "UTF-8"},
        {"(@Sphere (radius 1))", "", "needs a name"},
        {"", "(@I ball (T 0 0 1))", "needs a label"},
        {"@stray words", "", "outside any list"},
        {"(Material m (@color 1 1))", "", "takes 3 numbers, but has 2"},
        {"", "(I x ball (@R 90 1 0))", "takes 1 or 4 numbers"},
        {"", "(I x ball (@Xform 1 0 0 0 0 1 0 0 0 0 1 0))", "takes 9 or 16 numbers"},
        {"(G a1 (I x b1)) (G b1 (I y @a1))", "(I z a1)", "'a1' -> 'b1' -> 'a1'"},
        {"", "(I x @w)", "'w' -> 'w'"},
        {"(G unused (I x ball (@R 90 0 0 0)))", "", "axis"},
        {"(Light l (type @4))", "", "3 is ambient"},
        {"(Light l (type @piont))", "", "did you mean 'point'?"},
        {"(Material m (ksp @-1))", "", "negative"},
        {"(Material m (ktn @-1))", "", "negative"},
        {"(Light l (deaddistance @-1))", "", "negative"},
        {"(Camera k (l 1) (r @1))", "(I x k)", "window is empty"},
        {"(Camera k (n @0))", "(I x k)", "above 0"},
        {"(Camera k (fov @180))", "", "between 0 and 180"},
        {"", "(I x @cam (S 0))", "singular"},
        {"", "(I x cam (@LookAt 0 0 0 0 1 0 0 1 0))", "'up'"},
        {"", "(I x ball (T @{1/t} 0 0))", "infinite at frame 0"},
        {"(Settings (@samples 10))", "", "9 and 16"},
        {"(Settings (shadows @2))", "", "from 0 to 1"},
        {"(Settings (depth @65))", "", "limit of 64"},
        {"(Settings (depth @{t}))", "", "cannot change with time"},
        {"(Settings (frames @1000001))", "", "limit of 1000000"},
        {"(Settings (@size 65536 4097))", "", "limit of 268435456"},
        {"(Geosphere g (level @11))", "", "limit of 10"},
        {"(Texture wood (perlin)) (Material m (map @wod bump))", "", "did you mean 'wood'?"},
        {"(@Texture t)", "", "needs one of"},
        {"(Settings (frames 9))", "(I x ball (@during 1 0 (T 1 1 1)))", "ends before it starts"},
    };
    for (const BadScene& mistake : mistakes) check_mistake(Severity::error, mistake);
}

TEST_CASE("notes point to the flag that is probably wanted") {
    check_mistake(Severity::note, {"(Material m (kt @.5)) (Sphere s (material m))", "(I x s)", "--depth"});
    const std::string lights = "(Light a (type 0)) (Light b (type 1)) (Light c (type 2))";
    const std::string rest = "(Sphere s) (Camera k) (G w (I a a) (I s s) (I k k)) (Render w)";
    CHECK(diagnose_text(lights + rest).at(0).message.find("--dialect") != std::string::npos);
    CHECK(diagnose_text(lights + rest + "(Settings (dialect cs184))").empty());
    CHECK(diagnose_text(lights + rest + "(Light d (type 3))").empty());
}

TEST_CASE("a material that is discarded does not set the dialect") {
    const auto dialect_of = [](const std::string& materials) {
        return graph_of(materials + "(Sphere s) (Render s)", Warnings::allowed).settings.dialect;
    };
    CHECK(dialect_of("(Material m (kd 1)) (Material m (ml 1))") == Dialect::cs184);
    CHECK(dialect_of("(Material m (ml 1)) (Material m (kd 1))") == Dialect::cs148);
    CHECK(dialect_of("(Material m (kd 1)) (Material M (ml 1))") == Dialect::cs148);
}

TEST_CASE("one run reports the mistakes of every stage") {
    CHECK(diagnose_text("(Sphere s (radius x) (material m))) (Material k (ksp -1)) (G g (I a g))").size() == 6);
}

TEST_CASE("an empty scene is drawn, with three warnings") {
    const auto found = diagnose_text("(G w) (Render w)");
    CHECK(found.size() == 3);
    for (const Diagnostic& diagnostic : found) CHECK(diagnostic.severity == Severity::warning);
}

TEST_CASE("a mesh that cannot be read is not also reported as absent") {
    const auto found = diagnose_text(
        fmt::format("{} (Include m \"absent.obj\") (G w (I a m) (I b lamp) (I c cam)) (Render w)", sound_definitions));
    REQUIRE(found.size() == 1);
    CHECK(found[0].severity == Severity::error);
}

TEST_CASE("the ending that is offered for a missing Render completes the file") {
    const auto found = diagnose_text(sound_definitions);
    REQUIRE(found.size() == 1);
    CHECK(diagnose_text(sound_definitions + found[0].hint.substr(found[0].hint.find('\n'))).empty());
}

/// `count` groups, each of which holds the one before `copies` times.
std::string stacked_groups(int count, int copies, const std::string& innermost) {
    std::string text = fmt::format("{} (G g1 {})", sound_definitions, innermost);
    for (int group = 2; group <= count; ++group) {
        text += fmt::format("(G g{}", group);
        for (int copy = 0; copy < copies; ++copy) text += fmt::format(" (I x g{})", group - 1);
        text += ")";
    }
    return text + fmt::format("(Render g{})", count);
}

bool is_refused(const std::string& text, const std::string& limit, const FlattenOptions& options = {}) {
    const auto found = diagnose_text(text, options);
    return found.size() == 1 && found[0].message.find("limit of " + limit) != std::string::npos;
}

TEST_CASE("the limits of flattening, from both sides") {
    CHECK(diagnose_text(stacked_groups(2000, 1, sound_instances)).empty());
    CHECK(is_refused(stacked_groups(2001, 1, sound_instances), "2000"));
    CHECK(is_refused(stacked_groups(50'000, 1, sound_instances), "2000"));
    CHECK(is_refused(stacked_groups(60, 2, "(I a ball)"), "20000000"));
    CHECK(is_refused(stacked_groups(200, 2, ""), "20000000"));

    const std::string nine_nodes = stacked_groups(2, 2, sound_instances);
    CHECK(diagnose_text(nine_nodes, {.max_instances = 9}).empty());
    CHECK(is_refused(nine_nodes, "8", {.max_instances = 8}));

    CHECK(diagnose_text(stacked_groups(6, 10, sound_instances)).empty());
    CHECK(is_refused(stacked_groups(6, 10, sound_instances + std::string("(I d lamp)")), "100000"));
}

}  // namespace
}  // namespace rt::test
