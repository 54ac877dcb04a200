// Diagnoses of what only some scenes have: a matrix stack, an angle of view, other shapes and smooth mirrors.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "scd/load.h"
#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/diagnose/imitation/imitator.h"
#include "tests/reports.h"
#include "tests/scenes.h"

namespace rt::test {
namespace {

/// The ids of an explained picture.
std::string ids_in(const Graph& graph, const Bitmap& picture) {
    const Diagnosis diagnosis = diagnose(graph, {.width = picture.width, .height = picture.height}, {}, picture);
    std::string ids = diagnosis.verdict == Verdict::unexplained ? "unexplained" : "";
    for (const Finding& finding : diagnosis.findings) ids.append(ids.empty() ? "" : " ").append(finding.mistake->id);
    return ids;
}

double largest_difference(const Image& a, const Image& b) {
    float most = 0;
    for (std::size_t i = 0; i < a.channels.size(); ++i) most = std::max(most, std::abs(a.channels[i] - b.channels[i]));
    return most;
}

constexpr std::string_view stack_scene = R"(size 64 48
maxdepth 1
camera 0 1 6 0 0 0 0 1 0 44
attenuation 1 .2 0
point 2 3 4 1.4 1.4 1.4
diffuse .7 .3 .2
specular .4 .4 .4
shininess 12
pushTransform
translate -1.2 0 0
scale 1 .6 1
sphere 0 0 0 1
popTransform
emission 0 .2 0
pushTransform
translate 1.4 .3 0
sphere 0 0 0 .9
popTransform
)";

Graph stack_graph(std::string text) {
    Diagnostics diagnostics;
    return load_scene({"stack.test", std::move(text)}, {}, diagnostics);
}

Bitmap stack_picture(const Graph& graph) {
    Diagnostics diagnostics;
    return bitmap_of(flatten(graph, {}, diagnostics));
}

TEST_CASE("diagnose: the mistakes of a .test scene are named") {
    const Graph graph = stack_graph(std::string(stack_scene));
    const auto ids_if = [&](std::string_view right, std::string_view wrong) {
        return ids_in(graph, stack_picture(stack_graph(replace_all(std::string(stack_scene), right, wrong))));
    };
    CHECK(ids_in(graph, stack_picture(graph)).empty());
    CHECK(ids_if("0 44", "0 33.716") == "fovy-horizontal");  // 2 atan(tan(22) 48 / 64)
    CHECK(ids_if("0 44", "0 88") == "fovy-half-angle");
    CHECK(ids_if("attenuation 1 .2 0", "") == "no-falloff");
    CHECK(ids_if("emission 0 .2 0", "") == "emission-ignored");
    CHECK(ids_if("popTransform", "") == "matrix-stack");

    const std::string in_radians = replace_all(std::string(stack_scene), "0 44", "0 45");
    const std::string as_seen = replace_all(in_radians, "0 45", "0 58.310");  // 45 radians, less seven turns.
    CHECK(ids_in(stack_graph(in_radians), stack_picture(stack_graph(as_seen))) == "fovy-in-radians");

    const std::string scaled_first =
        replace_all(std::string(stack_scene), "translate 1.4 .3 0", "scale .6 1 1\ntranslate 2.4 .3 0");
    const std::string moved_first =
        replace_all(std::string(stack_scene), "translate 1.4 .3 0", "translate 2.4 .3 0\nscale .6 1 1");
    CHECK(ids_in(stack_graph(scaled_first), stack_picture(stack_graph(moved_first))) == "transform-order");
}

TEST_CASE("diagnose: mistakes of the window, of one term and of the mirror ray are named") {
    const std::string lit = scene_text(
        R"((Settings (size 96 48) (depth 0)) (Camera view (fov 40)) (Sphere ball (material m))
           (Material m (color .7 .3 .2) (ka .4) (kd .6) (ks .5) (ksp 12) (highlight blinn))
           (Light sky (type ambient) (color 1 1 1)) (Light bulb (type point) (color 1 1 1)))",
        "(I e view) (I fill sky) (I key bulb (T 2 3 -2)) (I a ball (T -1.1 0 -6)) (I b ball (T 1.1 .3 -6))");
    const auto ids_if = [&](std::string_view right, std::string_view wrong) {
        return ids_in(graph_of(lit), bitmap_of(replace_all(lit, right, wrong)));
    };
    // The tangent of 20 degrees is .36397, and that of 40 is .8391.
    CHECK(ids_if("(fov 40)", "(l -.36397) (r .36397) (b -.36397) (t .36397)") == "aspect-ignored");
    CHECK(ids_if("(fov 40)", "(l -.8391) (r .8391) (b -.36397) (t .36397)") == "fovx-proportional");
    CHECK(ids_if("(kd .6)", "(kd 0)") == "no-diffuse");
    CHECK(ids_if("blinn", "phong") == "reflection-vector-highlight");

    const std::string unlit = replace_all(lit, "(I key bulb (T 2 3 -2))", "");
    CHECK(to_json(diagnose(graph_of(lit), {.width = 96, .height = 48}, {}, bitmap_of(unlit))) ==
          Holding("always-shadowed"));
    // A mirror ray that hits its own surface adds ks times that surface's colour, and .4 (1 + .5) is .6.
    CHECK(ids_in(graph_of(replace_all(unlit, "(depth 0)", "(depth 1)")),
                 bitmap_of(replace_all(unlit, "(ka .4)", "(ka .6)"))) == "mirror-acne");
}

std::string every_shape(std::string_view settings, std::string_view box_material = "m") {
    return scene_text(fmt::format(R"((Settings (size 64 48) {}) (Camera c (l -.6) (r .6) (b -.45) (t .45))
        (Material m (color .9 .6 .3) (ka .2) (kd .7) (ks .3) (ksp 9))
        (Material pale (color .9 .6 .3) (ka .2) (kd .35) (ks .3) (ksp 9))
        (Light fill (type 3) (color .5 .5 .5)) (Light key (type 1) (color 1 1 1) (falloff 0))
        (Box box (material {})) (Cylinder tube (capped 0) (material m)) (Cone cone (top .2) (material m))
        (Disc disc (material m)) (Quad quad (material m)) (Plane floor (material m)))",
                                  settings, box_material),
                      R"((I c c (R -15 1 0 0) (T 0 2 0)) (I fill fill) (I key key (T -3 5 -2))
        (I box box (S .7 .8 .5) (R 30 0 1 0) (T -2 0 -7)) (I tube tube (S .7 .8 .7) (R 50 1 0 0) (T 0 0 -6))
        (I cone cone (T 2.2 0 -7)) (I disc disc (R 70 1 0 0) (T -1 2 -8)) (I quad quad (R -110 1 0 0) (T 1.5 2 -9))
        (I floor floor (T 0 -1.1 0)))");
}

TEST_CASE("diagnose: scenes of boxes, cylinders, cones, discs, quads and planes") {
    const Graph graph = graph_of(every_shape(""));
    CHECK(ids_in(graph, bitmap_of(every_shape("(samples 9)"))).empty());
    World unshadowed = world_of(every_shape(""));
    unshadowed.settings.shadows = false;
    CHECK(ids_in(graph, bitmap_of(unshadowed)) == "no-shadows");

    const Diagnosis diagnosis = diagnose(graph, {}, {}, bitmap_of(every_shape("", "pale")));
    CHECK(diagnosis.suspects.at(0) == Stage::diffuse);
    CHECK(diagnosis.account == Holding("lie on the box"));
}

TEST_CASE("diagnose: the trial of a shadow offset keeps the fold of a smooth mirror's bounces") {
    // The normals lean so far away that the mirror direction points into the sheet, where there is only black.
    const auto scene = [](std::string_view settings) {
        return graph_of(
            scene_text(fmt::format(R"((Settings (size 8 8) (depth 1) {}) (Camera c (l -.01) (r .01) (b -.01) (t .01))
                (Material mirror (ks 1)) (Material white (color 1 1 1) (ka 1)) (Light fill (type 3) (color 1 1 1))
                (Mesh sheet (material mirror) (v -9 -9 0) (v 9 -9 0) (v 0 9 0) (f 1 2 3)
                    (vn 0 .866 .5) (vn 0 .866 .5) (vn 0 .866 .5))
                (Sphere ball (material white)))",
                                   settings),
                       "(I c c) (I fill fill) (I sheet sheet (T 0 0 -5)) (I ball ball (S 2 2 2) (T 0 4 -2.8))"));
    };
    const auto trial = [](const Graph& graph, const Variant& variant) {
        return Imitator(graph, {}, {}).draw_variant({0, 0, 8, 8}, {}, variant);
    };
    const Image folded = trial(scene(""), {});
    CHECK(largest_difference(folded, trial(scene("(foldbounces 0)"), {})) > 200);
    CHECK(largest_difference(folded, trial(scene(""), {.along_normal = 0.01})) < 1);
}

}  // namespace
}  // namespace rt::test
