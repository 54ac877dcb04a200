#include "src/teach/explain/explanation.h"

#include <doctest/doctest.h>

#include "src/teach/flatten/graph_drawing.h"
#include "src/teach/flatten/listing.h"
#include "tests/reports.h"
#include "tests/scenes.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

/// The one camera ray meets `ball` at (0, 0, -4), which `lamp` lights from 4 away and `wall` hides from `side`.
const std::string lesson = R"(
(Settings (size 1 1) (samples 1) (depth 1))
(Material red (color 1 0 0) (ka .25) (kd .5) (ks .5) (ksp 1))
(Sphere ball (radius 2) (material red))
(Mesh wall (v 1 -1 -3) (v 3 -1 -3) (v 2 1 -3) (f 1 2 3))
(Light fill (type 3) (color 1 1 1))
(Light lamp (type 1) (color 2 2 2) (falloff 1) (deaddistance 0))
(Camera cam)
(G pair (I wall wall) (I egg ball (T 0 0 -6)))
(G world (I eye cam) (I fill fill) (I key lamp) (I side lamp (T 4 0 -2)) (I back lamp (T 0 0 -9)) (I set pair))
(Render world))";

TEST_CASE("explain: each term is the one worked out on paper") {
    const Graph graph = graph_of(lesson);
    const World world = world_of(lesson);
    const Explanation explanation = explain_pixel(graph, SceneAccel(world), {}, 0, 0);
    const std::string text = to_text(explanation);
    for (const char* part :
         {"object    (0, 0, 3) + t (0, 0, -0.5)", "world/set/egg: sphere ball, material red", "(0, 0, -4) at t = 4",
          "normal    (0, 0, 1)", "ambient   (0.25, 0, 0)", "falloff   0.25 at distance 4", "diffuse   (0.25, 0, 0)",
          "specular  (0.25, 0.25, 0.25)", "blocked by world/set/wall", "the light is behind the surface",
          "mirror ray, depth 1, weight (0.5, 0.5, 0.5)", "pixel     191 63 63"}) {
        CHECK(text == Holding(part));
    }
    CHECK(to_json(explanation) == Holding(R"("shadow":"blocked","blocker":"world/set/wall")"));
}

TEST_CASE("explain: it gives V, and the R or H of the material's highlight") {
    // The hit is at (0, 0, -4), where N and V are (0, 0, 1). The lamp lies along (24, 0, 7) / 25, so H is (3, 0, 4)
    // / 5.
    for (const auto& [brdf, words, keys] :
         {std::tuple{"", "R         (-0.96, 0, 0.28), R.V = 0.28", R"("halfway":null)"},
          std::tuple{"(brdf blinn)", "H         (0.6, 0, 0.8), N.H = 0.8", R"("reflected":null)"}}) {
        const std::string scene = scene_text(
            fmt::format("(Settings (size 1 1) (samples 1)) (Material m (color 1 1 1) (ks 1) (ksp 1) {}) (Camera cam)"
                        "(Sphere ball (material m)) (Light lamp (type point) (color 1 1 1))",
                        brdf),
            "(I eye cam) (I b ball (T 0 0 -5)) (I key lamp (T 24 0 3))");
        const Graph graph = graph_of(scene);
        const World world = world_of(scene);
        const Explanation explanation = explain_pixel(graph, SceneAccel(world), {}, 0, 0);
        CHECK(to_text(explanation) == Holding("V         (0, 0, 1)"));
        CHECK(to_text(explanation) == Holding(words));
        CHECK(to_json(explanation) == Holding(keys));
    }
}

TEST_CASE("explain: the terms add up to the pixel, however the picture is developed") {
    for (const char* settings : {"", "(depth 3)", "(gamma 2.2)", "(normalize 1)", "(tonemap)"}) {
        CAPTURE(settings);
        const std::string scene = student_scene() + "(Settings (size 8 6) " + settings + ")";
        const Graph graph = graph_of(scene);
        const World world = world_of(scene);
        const SceneAccel accel(world);
        const Bitmap picture = bitmap_of(world);
        for (int i = 0; i < 48; i += 5) {
            const Explanation explanation = explain_pixel(graph, accel, {}, i % 8, i / 8);
            CHECK(std::equal(explanation.levels.begin(), explanation.levels.end(), picture.at(i % 8, i / 8)));
            Color sum = Color::Zero();
            for (const SampleTrace& sample : explanation.trace.samples) {
                for (const RayTrace& ray : sample.rays) sum += contribution_of(ray);
            }
            CHECK((sum / 4 - color_at(image_of(world), i % 8, i / 8)).abs().maxCoeff() < 1e-5F);
        }
    }
}

TEST_CASE("flatten: shapes are listed in the order of the walk, with the radius in the matrix") {
    std::string table;
    write_table(graph_of(lesson), world_of(lesson), [&](std::string_view text) { table += text; });
    CHECK(table == Holding("sphere           2           0           0           0   world/set/egg\n"
                           "                 0           2           0           0   ball, material red\n"
                           "                 0           0           2          -6\n"));
    CHECK(table == Holding("at (4, 0, -2)"));
    CHECK(table.find("1 triangles, flat") < table.find("world/set/egg"));
}

TEST_CASE("flatten: a shape's bounds are the smallest box around it") {
    const auto listing = [](const std::string& shape, const std::string& transforms, auto write) {
        const std::string scene =
            scene_text("(Camera eye) (Light sky) " + shape, "(I a eye) (I b sky) (I c s " + transforms + ")");
        std::string listed;
        write(graph_of(scene), world_of(scene), [&](std::string_view text) { listed += text; });
        return listed;
    };
    CHECK(listing("(Sphere s (radius 2))", "(S 1 2 1) (T 1 0 0) (motion 0 0 -3)", write_table) ==
          Holding("bounds (-1, -4, -5) to (3, 4, 2)"));
    // These turn by the angle whose cosine is 0.8. The cone's tip goes to (-0.6, 0.8, 0).
    const std::string turn = "(Xform .8 -.6 0 0  .6 .8 0 0  0 0 1 0  0 0 0 1)";
    CHECK(listing("(Cone s)", turn, write_table) == Holding("bounds (-0.6, -1.4, -1) to (1.4, 0.8, 1)"));
    CHECK(listing("(Mesh s (v 0 0 0) (v 5 0 0) (v 0 5 0) (v 9 9 9) (f 1 2 3))", turn, write_table) ==
          Holding("bounds (-3, 0, 0) to (4, 4, 0)"));
    CHECK(listing("(Plane s)", "(T 0 2 0)", write_json) ==
          Holding(R"("bounds":{"min":[null,2,null],"max":[null,2,null]})"));
}

TEST_CASE("flatten: a name stays text in DOT") {
    Graph graph = graph_of(lesson);
    graph.groups[0].instances[1].label = "a\"]; \\N &lt;\n";
    Diagnostics diagnostics;
    CHECK(to_dot(Frame(graph, 0, diagnostics)) ==
          Holding(R"(group0 -> sphere0 [label="a\"]; \\N &amp;lt;?\nT 0 0 -6"];)"));
}

}  // namespace
}  // namespace rt::test
