#include "scd/write/write.h"

#include <bit>
#include <cmath>
#include <random>

#include "framework/io/error.h"
#include "scd/load.h"
#include "tests/unit/scd/import_checks.h"

namespace rt::test {
namespace {

Graph graph_to_write(const std::string& text) {
    Diagnostics diagnostics;
    Graph graph = parse_scene({"a.scd", text}, {}, diagnostics);
    REQUIRE(reports_of(diagnostics) == "");
    return graph;
}

TEST_CASE("the writer states the dialect, names light types and keeps expressions") {
    CHECK(write_scd(graph_to_write("(render all) (G all (I a ball (T 1 {2t}) (S 3)) (I b sun (R 5)))"
                                   "(Light sun (type 1) (color 1 .5 0) (deaddistance .1))"
                                   "(Sphere ball (material red)) (Material red (color 1 0 0) (ml .8) (ma 0))"),
                    "b.scd") == R"((Settings (version 3) (dialect cs148))

(Material red (color 1 0 0) (kd 0.8))

(Sphere ball (radius 1) (material red))

(Light sun (type directional) (color 1 0.5 0))

(G all
  (I a ball (T 1 {2t} 0) (S 3 3 3))
  (I b sun (R 5 0 0 1)))

(Render all)
)");
}

TEST_CASE("the writer keeps every property that differs from its default") {
    const std::string text =
        R"((Settings (version 3) (dialect cs184) (size 3 2) (samples 9) (depth 4)
  (integrator path (lightsamples 4) (stratifylights 0) (bounces cosine) (lightsampling on) (sampler random)
  (roulette 0) (roulettedepth 7) (splitting 2) (samplelimit 9))
  (tonemap (key 0.2) (burn 1) (saturation 2) (gamma srgb)) (frames 5) (shadows 0) (jitter 1) (background 1 2 3)
  (backdrop a) (rayoffset 0.5) (foldbounces 0) (backmirrors 0) (bouncebackground 0) (nestmedia 0) (smoothshadows 0)
  (texelorigin corner) (simpleglass 1) (simplelamps 1) (twosidedke 1) (plainimages 1) (plainmeshes 1)
  (normalize channels) (gamma 2) (exposure 0.5) (exrscale 7))
(Texture a (image "a.png" (filter nearest) (tile 2 3) (colorspace srgb) (alpha 0)) (gain 4) (bump 5))
(Texture b (perlin (scale 2) (offset 3) (space world) (dark 1 0 0) (light 0 1 0) (style veiny) (permutation 1 0)))
(Texture c (checker))
(Material m (color 0 0 0) (ka 1) (kd 2) (ks 3) (ksp 4) (ksm 5) (kr 0) (kt 7) (ktn 8) (ambientcolor 1 2 3)
  (specularcolor 4 5 6) (mirrorcolor 7 8 9) (transmitcolor 1 0 1) (brdf modifiedblinn) (normalized 1) (kdfresnel 1)
  (fresnel dielectric) (conductor 2 3) (roughness 0.1) (absorption 3 2 1) (opaqueshadow 1) (litinside 0)
  (texture "b.png" (tile 2 1)) (map b bump))
(Material n (color 1 1 1) (highlight blinn) (fresnel conductor 1 0) (emission 0 0 0) (map c emission))
(Include i "a.obj" (material m) (smooth 0) (normalweights area) (normalscale 1 2 3)
  (backface cull) (uvorigin top))
(Geosphere g (level 2) (jitter 0.5) (seed -3))
(Mesh f (v 1 2 3) (vt 0.1 0.2) (vn 0 1 0) (f 1 1 1))
(Light l (type spot) (color 1 2 3) (falloff 1) (deaddistance 0) (angularfalloff 2) (side 3) (cone 4 5) (twosided 1))
(Light e (type environment) (color 0 0 0) (image "c.exr") (below 1 2 3) (above 4 5 6))
(Camera c (perspective 0) (l -1) (r 2) (b -3) (t 4) (n 5) (clip 6 7) (aperture 8) (focus 9) (size 1 2) (output "a b"))
(Camera d (n 1) (fov 30) (hfov 40) (clip 0) (lensradius 2))
(G all (I x i (during 0.5 1 (R 1 2 3 4 (about 5 6 7))) (R (from 1 0 0 0 1 0) (to 0 1 0 0 0 1)) (motion 1 2 3)
  (Xform 1 2 3 4 5 6 7 8 9 10 11 12 0 0 0 1) (LookAt 1 2 3 4 5 6 7 8 9)))
(Render all)
)";
    const auto on_one_line = [](const std::string& lines) {
        return replace_all(replace_all(lines, "\n  ", " "), "\n", "");
    };
    CHECK(on_one_line(write_scd(graph_to_write(text), "b.scd")) == on_one_line(text));
}

TEST_CASE("written numbers read back exactly") {
    Graph graph = graph_to_write("(Sphere ball) (Render ball)");
    std::mt19937_64 random(1);
    while (graph.shapes.size() < 2'000) {
        const auto radius = std::bit_cast<double>(static_cast<std::uint64_t>(random()));
        if (std::isfinite(radius)) graph.shapes.push_back({{std::to_string(graph.shapes.size())}, radius});
    }
    const Graph again = graph_to_write(write_scd(graph, "b.scd"));
    CHECK(std::equal(graph.shapes.begin(), graph.shapes.end(), again.shapes.begin(), again.shapes.end(),
                     [](const ShapeNode& a, const ShapeNode& b) { return a.radius.constant == b.radius.constant; }));
}

TEST_CASE("the writer refuses what would not read back") {
    Graph graph = graph_to_write("(Camera eye) (Render eye)");
    SUBCASE("a quote") { graph.cameras[0].output = "a\") (b \""; }
    SUBCASE("a line end") { graph.cameras[0].output = "a\nb"; }
    SUBCASE("infinity") { graph.cameras[0].distance = HUGE_VAL; }
    CHECK_THROWS_AS(write_scd(graph, "b.scd"), Error);
}

}  // namespace
}  // namespace rt::test
