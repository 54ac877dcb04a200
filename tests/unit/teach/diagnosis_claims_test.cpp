// What `diagnose` may claim: the mistakes of real programs, leads, cleared stages, and no blame for a right picture.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/image/image_file.h"
#include "framework/math/hash.h"
#include "scd/load.h"
#include "src/reference/reference.h"
#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/judge/compressed.h"
#include "src/teach/mistakes/drawing.h"
#include "tests/reports.h"
#include "tests/scenes.h"
#include "tests/scratch.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

/// Two balls and an egg over a floor, under a lamp and a sun.
constexpr std::string_view yard = R"(size 96 72
maxdepth 2
camera .4 2.2 5.5  0 .3 0  0 1 0  40
attenuation 1 .1 0
point -2 3.5 2.5  .9 .8 .7
directional .7 1 -.4  .3 .4 .5
vertex -5.5 0 -3.5
vertex -5.5 0 4.5
vertex 5.5 0 4.5
vertex 5.5 0 -3.5
ambient .1 .12 .1
diffuse .5 .6 .4
tri 0 1 2
tri 0 2 3
shininess 6
ambient .15 .05 .05
diffuse .7 .3 .2
specular .5 .5 .5
pushTransform
translate -1 .9 0
rotate 1 0 2 35
scale 1.1 .6 .7
sphere 0 0 0 1
popTransform
ambient .05 .05 .15
diffuse .2 .3 .7
specular .25 .3 .2
sphere 1.2 .8 .2 .75
sphere .1 .4 1.6 .35
)";

Graph yard_graph(std::string_view text = yard) {
    Diagnostics diagnostics;
    return load_scene({"yard.test", std::string(text)}, {}, diagnostics);
}

Diagnosis diagnose_yard(const Bitmap& picture) { return diagnose(yard_graph(), {}, {}, picture); }

Bitmap yard_picture(const std::string& habits) { return student_mirrors(std::string(yard), habits); }

/// The picture of a program whose mistake amounts to reading `wrong` where the scene says `right`.
Bitmap yard_picture(std::string_view right, std::string_view wrong, const std::string& habits = "") {
    return student_mirrors(replace_all(std::string(yard), right, wrong), habits);
}

/// Returns the ids of an explained picture in alphabetical order, or else the verdict.
std::string names_given(const Diagnosis& diagnosis) {
    if (diagnosis.verdict != Verdict::explained)
        return diagnosis.verdict == Verdict::correct ? "correct" : "unexplained";
    std::set<std::string_view> ids;
    for (const Finding& finding : diagnosis.findings) ids.insert(finding.mistake->id);
    return fmt::format("{}", fmt::join(ids, " "));
}

bool clears(const Diagnosis& diagnosis, Stage stage) {
    return std::find(diagnosis.cleared.begin(), diagnosis.cleared.end(), stage) != diagnosis.cleared.end();
}

TEST_CASE("diagnose: each mistake in the code of real programs is named, and no other") {
    for (const std::string id :
         {"pixel-corners", "axis-not-normalised", "half-vector-of-raw-vectors", "shadows-of-one-kind",
          "shadow-distance-units", "shadow-darkens-ambient", "black-when-mirror-misses", "mirror-weight-of-far-surface",
          "mirror-unweighted", "mirror-per-light"}) {
        const Diagnosis diagnosis = diagnose_yard(yard_picture(id));
        CHECK(names_given(diagnosis) == id);
        CHECK(diagnosis.lead == find_mistake(id).stage);
        CHECK_FALSE(clears(diagnosis, find_mistake(id).stage));
    }
}

TEST_CASE("diagnose: real mistakes that need a shiny floor or a lamp behind the shapes are named") {
    const auto names_with = [](const std::string& scene, const std::string& id) {
        return names_given(diagnose(yard_graph(scene), {}, {}, student_mirrors(scene, id)));
    };
    const std::string dull = replace_all(std::string(yard), "shininess 6", "shininess 1");
    const std::string shiny = replace_all(dull, "tri 0 1 2", "specular .4 .4 .4\nshininess 4\ntri 0 1 2");
    CHECK(names_with(shiny, "view-at-camera-in-mirror") == "view-at-camera-in-mirror");
    CHECK(names_with(replace_all(dull, "-2 3.5 2.5", "0 3 -4"), "highlight-on-unlit-side") ==
          "highlight-on-unlit-side");

    const std::string deep = replace_all(shiny, "maxdepth 2", "maxdepth 5");
    const Bitmap shallow = student_mirrors(replace_all(shiny, "maxdepth 2", "maxdepth 1"), "");
    CHECK(names_given(diagnose(yard_graph(deep), {}, {}, shallow)) == "depth-too-low");
}

TEST_CASE("diagnose: an exact mistake is named before a range of programs that fits the same picture") {
    // The highlight leaks only into a narrow band, where it would leak with a large shadow offset too.
    const std::string scene =
        "size 128 96\ncamera 0 0 3 0 0 0 0 1 0 45\npoint 0 9 -6 1 1 1\nambient .1 .1 .1\nspecular .8 .8 .8\n"
        "shininess 30\nsphere 0 0 0 1\n";
    const Bitmap leaking = student_mirrors(scene, "highlight-on-unlit-side");
    CHECK(names_given(diagnose(yard_graph(scene), {}, {}, leaking)) == "highlight-on-unlit-side");
}

TEST_CASE("diagnose: a real mistake that gives the picture of a commoner one is its alternative") {
    CHECK(to_json(diagnose_yard(yard_picture("shadow-negative-t"))) == Holding(R"("shadow-negative-t")"));
    const Bitmap reversed = draw_with_mistakes(yard_graph(), {}, std::array{&find_mistake("shadow-ray-reversed")});
    CHECK(to_json(diagnose_yard(reversed)) == Holding(R"("shadow-ray-reversed")"));
}

TEST_CASE("diagnose: real mistakes that amount to another scene are named") {
    const auto names_if = [](std::string_view right, std::string_view wrong) {
        return names_given(diagnose_yard(yard_picture(right, wrong)));
    };
    CHECK(names_if("sphere .1 .4 1.6 .35", "") == "shape-missing");
    CHECK(names_if("\nsphere", "\n#") == "shape-missing");
    CHECK(names_if("rotate 1 0 2 35\nscale 1.1 .6 .7", "") == "sphere-centre-only");
    CHECK(names_if("translate -1 .9 0\nrotate 1 0 2 35\nscale 1.1 .6 .7", "") == "transforms-ignored");
    CHECK(names_if(".9 .8 .7\ndirectional .7 1 -.4  .3 .4 .5", "1 1 1\ndirectional .7 1 -.4  1 1 1") ==
          "light-color-ignored");
    CHECK(names_if("-5.5 0 -3.5\nvertex -5.5 0 4.5\nvertex 5.5 0 4.5\nvertex 5.5 0 -3.5",
                   "-5 0 -3\nvertex -5 0 4\nvertex 5 0 4\nvertex 5 0 -3") == "numbers-cut-to-integers");

    std::string doubled = replace_all(std::string(yard), "ambient .1 .12 .1", "ambient .2 .24 .2");
    doubled = replace_all(replace_all(doubled, ".15 .05 .05", ".3 .1 .1"), ".05 .05 .15", ".1 .1 .3");
    CHECK(names_given(diagnose_yard(student_mirrors(doubled, ""))) == "ambient-per-light");

    std::string last = "ambient .05 .05 .15\ndiffuse .2 .3 .7\nspecular .25 .3 .2\nshininess 6\n";
    last += yard;
    const Bitmap all_alike =
        student_mirrors(replace_all(replace_all(last, "ambient .1 .12 .1\ndiffuse .5 .6 .4\n", ""),
                                    "ambient .15 .05 .05\ndiffuse .7 .3 .2\nspecular .5 .5 .5\n", ""),
                        "");
    CHECK(names_given(diagnose_yard(all_alike)) == "last-material");

    const std::string one_ambient =
        replace_all(replace_all(std::string(yard), ".1 .12 .1", ".05 .05 .15"), ".15 .05 .05", ".05 .05 .15");
    CHECK(names_given(diagnose_yard(student_mirrors(one_ambient, ""))) == "last-material");

    // A falloff of -1 multiplies by the distance.
    const std::string dim_lamps =
        replace_all(replace_all(student_scene(), "2.5 2.5 2.5", ".2 .2 .2"), "2 2 2", ".1 .1 .1");
    const Bitmap growing = student_picture(64, 64, {}, replace_all(dim_lamps, "(falloff 1)", "(falloff -1)"));
    CHECK(names_given(diagnose(graph_of(dim_lamps), {.width = 64, .height = 64}, {}, growing)) == "falloff-inverted");

    const Diagnosis unfaded = diagnose_yard(yard_picture("attenuation 1 .1 0", ""));
    REQUIRE(names_given(unfaded) == "no-falloff");
    CHECK(unfaded.findings[0].alternatives == std::vector{&find_mistake("attenuation-reset")});
}

/// In these, programs differ too much for the stand-in student to stand for them. The list's own code draws them.
TEST_CASE("diagnose: the search finds the mistakes that the list draws") {
    for (const std::string_view id : {"rays-not-from-eye", "ray-direction-as-point", "shadow-overwrites-hit",
                                      "no-n-dot-l", "normal-keeps-w", "shadow-ray-at-direction"}) {
        // From the origin, a floor through it would be seen edge on.
        const Graph graph = yard_graph(
            id == "rays-not-from-eye"
                ? "translate 0 -2 -5\n" + replace_all(std::string(yard), ".4 2.2 5.5  0 .3 0", ".4 .2 .5  0 -1.7 -5")
                : std::string(yard));
        CHECK(names_given(diagnose(graph, {}, {}, draw_with_mistakes(graph, {}, std::array{&find_mistake(id)}))) == id);
    }
}

TEST_CASE("diagnose: the search finds a highlight that is not clamped, and a mirror ray that takes the wrong hit") {
    const auto names_if_drawn = [](const Graph& graph, std::string_view id) {
        const FlattenOptions size{.width = 96, .height = 72};
        return names_given(diagnose(graph, size, {}, draw_with_mistakes(graph, size, std::array{&find_mistake(id)})));
    };
    const Graph matte = graph_of(replace_all(student_scene(), "(ksp 10)", "(ksp 2)"));
    CHECK(names_if_drawn(matte, "highlight-not-clamped") == "highlight-not-clamped");

    // The camera looks into a mirror. It should see a green ball there, and not the red one that is nearer to the eye.
    const Graph mirror = yard_graph(
        "camera 0 0 5 0 0 0 0 1 0 20\nambient 0 .8 0\nsphere 1 0 2 .5\nambient .8 0 0\nsphere 2 0 7 1.5\n"
        "ambient 0 0 .1\nspecular .9 .9 .9\nvertex -9 -9 0\nvertex 9 -9 0\nvertex 0 9 0\ntri 0 1 2\n");
    CHECK(names_if_drawn(mirror, "mirror-hit-nearest-to-camera") == "mirror-hit-nearest-to-camera");
}

TEST_CASE("diagnose: a row that is out of place or never written is named") {
    const Bitmap right = yard_picture("");
    Bitmap lowered = right, unwritten = right;
    std::copy(right.at(0, 0), right.at(0, 71), lowered.at(0, 1));
    std::fill(unwritten.at(0, 71), unwritten.at(0, 72), std::uint8_t{0});
    CHECK(names_given(diagnose_yard(lowered)) == "rows-off-by-one");
    CHECK(names_given(diagnose_yard(unwritten)) == "edge-not-written");
}

TEST_CASE("diagnose: several real mistakes at once are each named") {
    CHECK(names_given(diagnose_yard(
              yard_picture("attenuation 1 .1 0", "", "half-vector-of-raw-vectors pixel-corners without-mirror"))) ==
          "half-vector-of-raw-vectors no-bounces no-falloff pixel-corners");
}

TEST_CASE("diagnose: any wrong window is measured") {
    // tan(20 degrees) / tan(23 degrees) = 0.857
    const Diagnosis wide = diagnose_yard(yard_picture("0 1 0  40", "0 1 0  46", "pixel-corners"));
    CHECK(names_given(wide) == "field-of-view pixel-corners");
    CHECK(wide.account == Holding("Everything is 0.86 times as"));
}

TEST_CASE("diagnose: the edges show a wrong camera, however wrong the colours are") {
    const std::string text = replace_all(std::string(yard), "size 96 72", "size 160 120");
    const std::string relit = replace_all(replace_all(text, ".9 .8 .7", ".2 .9 .3"), ".5 .6 .4", ".9 .2 .6");
    Bitmap upside_down = student_mirrors(relit, "");
    apply({.flips_vertically = true}, upside_down);
    const Diagnosis diagnosis = diagnose(yard_graph(text), {}, {}, upside_down);
    CHECK(diagnosis.findings.empty());  // A flip alone reproduces too little of the picture.
    CHECK(diagnosis.lead == Stage::output);
    CHECK(diagnosis.account == Holding("upside down"));
    CHECK(diagnose(yard_graph(text), {}, {}, student_mirrors(relit, "")).lead == Stage::diffuse);
}

TEST_CASE("diagnose: errors that show only inside reflections are put down to the bounce") {
    const Graph graph =
        yard_graph(replace_all(std::string(yard), "diffuse .5 .6 .4", "specular .6 .6 .6\nshininess 90"));
    Diagnostics diagnostics;
    const World world = flatten(graph, {}, diagnostics);
    reference::Steps steps;
    steps.mirror_ray = [](const reference::Tracer& tracer, const reference::Surface& at) {
        reference::Ray ray = reference::mirror_ray(tracer, at);
        ray.direction = (ray.direction + at.normal).normalized();
        return ray;
    };
    const Diagnosis diagnosis =
        diagnose(graph, {}, {}, reference::render(reference::Scene(graph, world), steps).bitmap);
    CHECK(diagnosis.findings.empty());
    CHECK(diagnosis.lead == Stage::bounce);
}

TEST_CASE("diagnose: a picture that shows one term cannot tell that term from the output") {
    const std::string matte =
        "size 64 48\ncamera 0 0 3 0 0 0 0 1 0 45\npoint 1 2 5 1 1 1\nambient 0 0 0\ndiffuse .9 .6 .3\nsphere 0 0 0 1\n";
    const Bitmap dim = student_mirrors(replace_all(matte, ".9 .6 .3", ".72 .48 .24"), "");
    CHECK_FALSE(diagnose(yard_graph(matte), {}, {}, dim).lead);
}

TEST_CASE("diagnose: a black background is no evidence for a name") {
    const std::string small_ball = "size 160 120\ncamera 0 0 7 0 0 0 0 1 0 45\nambient .9 .5 .2\nsphere .3 .1 0 1\n";
    const auto diagnose_with = [&](std::string_view color) {
        const Bitmap picture = student_mirrors(replace_all(small_ball, ".9 .5 .2", color), "pixel-corners");
        return diagnose(yard_graph(small_ball), {}, {}, picture);
    };
    CHECK(names_given(diagnose_with(".9 .5 .2")) == "pixel-corners");
    const Diagnosis recolored = diagnose_with(".3 .6 .4");
    CHECK(recolored.findings.empty());
    CHECK(recolored.lead == Stage::outline);
}

TEST_CASE("diagnose: a stage is cleared only if each kind of light shows it") {
    const auto clears_diffuse = [](const std::string& scene) {
        return clears(diagnose(yard_graph(scene), {}, {}, student_mirrors(scene, "")), Stage::diffuse);
    };
    CHECK(clears_diffuse(std::string(yard)));
    CHECK_FALSE(clears_diffuse(replace_all(std::string(yard), ".7 1 -.4", "0 -1 0")));  // The floor hides the sun.
}

TEST_CASE("diagnose: a few wrong pixels are rounding if they lie apart, and a fault if they lie together") {
    const std::string scene = replace_all(std::string(yard), "size 96 72", "size 160 120");
    const auto is_wrong_with_specks = [&](int spacing) {
        Bitmap picture = student_mirrors(scene, "");
        for (int speck = 0; speck < 12; ++speck) picture.at(10 + speck * spacing, 110)[2] = 255;
        return is_wrong(yard_graph(scene), {}, {}, picture);
    };
    CHECK_FALSE(is_wrong_with_specks(9));
    CHECK(is_wrong_with_specks(1));
}

TEST_CASE("diagnose: either of two shapes in one plane may show") {
    const std::string start = "size 48 36\ncamera 0 2 4 0 0 0 0 1 0 40\nvertex -1 0 -1\nvertex 0 0 1\nvertex 1 0 -1\n";
    const std::string red = "ambient 1 0 0\ntri 0 1 2\n", blue = "ambient 0 0 1\ntri 0 1 2\n";
    const auto is_wrong_if_drawn = [&](const std::string& shape) {
        return is_wrong(yard_graph(start + red + blue), {}, {}, student_mirrors(start + shape, ""));
    };
    CHECK_FALSE(is_wrong_if_drawn(red));
    CHECK_FALSE(is_wrong_if_drawn(blue));
    CHECK(is_wrong_if_drawn("ambient 0 1 0\ntri 0 1 2\n"));
}

TEST_CASE("diagnose: an unfinished program's outlines are cleared, and its shadows are not") {
    for (const char* const habits : {"flat-shading", "without-point without-directional"}) {
        const Diagnosis diagnosis = diagnose_yard(yard_picture(habits));
        CHECK(names_given(diagnosis) == Holding("flat-shading"));
        CHECK_FALSE(clears(diagnosis, Stage::shadow));
    }
    CHECK(clears(diagnose_yard(yard_picture("flat-shading")), Stage::outline));
}

TEST_CASE("diagnose: a picture that cannot tell says so, and names the coach's command") {
    const Diagnosis black = diagnose_yard(Bitmap(96, 72));
    CHECK(black.cleared.empty());
    CHECK(black.account == Holding("cannot tell"));
    CHECK(to_text(black) == Holding("raytracer coach --course cse167 --run"));
    CHECK(to_json(black) == Holding(R"("findings":[],"lead":null,"cleared":[])"));

    const std::string json = to_json(diagnose_yard(yard_picture("no-shadows")));
    CHECK(json == Holding(R"({"id":"no-shadows","stage":"shadow",)"));
    CHECK(json == Holding(R"("lead":"shadow","cleared":["outline","ambient","diffuse")"));
}

/// Many small mirrors, whose reflections and highlights are finer than a pixel.
std::string random_spheres(std::uint32_t seed) {
    std::uint32_t drawn = 0;
    const auto numbers = [&](int count, double low, double high) {
        std::string text;
        while (count-- > 0) text += fmt::format(" {:.3f}", std::lerp(low, high, mix(mix(0, seed), drawn++) * 0x1p-32));
        return text + ' ';
    };
    std::string text = "size 64 48\nmaxdepth 3\ncamera 0 0 6 0 0 0 0 1 0 45\nambient .1 .1 .1\n";
    for (int light = 0; light < 2; ++light) {
        text += "point" + numbers(2, -6, 6);
        text += numbers(1, 3, 7) + ".6 .6 .6\n";
    }
    for (std::uint32_t sphere = 0; sphere < 8U << seed % 5; ++sphere) {
        text += "diffuse" + numbers(3, 0, 0.7);
        text += "\nspecular" + numbers(3, 0, 0.6);
        text += "\nshininess" + numbers(1, 5, 200);
        text += "\nsphere" + numbers(3, -2, 2);
        text += numbers(1, 0.02, 0.3) + '\n';
    }
    return text;
}

TEST_CASE("diagnose: what a right program can draw of a random scene is correct") {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        const std::string text = random_spheres(seed);
        const Graph graph = yard_graph(text);
        CHECK_FALSE(is_wrong(graph, {}, {}, student_mirrors(text, "")));
        Diagnostics diagnostics;
        World world = flatten(graph, {}, diagnostics);
        world.settings.samples = std::array{1, 4, 9, 16}[seed % 4];
        world.settings.jitter = seed % 3 != 0;
        CHECK_FALSE(is_wrong(graph, {}, {}, bitmap_of(world, {.seed = seed + 1})));
    }
}

#ifndef RT_MINIMAL
Diagnosis diagnose_yard(const PictureFile& file) { return diagnose(yard_graph(), {}, {}, file); }

TEST_CASE("diagnose: a JPEG is never blamed for its compression, and a plain fault still shows") {
    const Scratch scratch;
    const auto as_jpeg = [&](const Bitmap& picture) {
        write_image(scratch.path("picture.jpg"), picture);
        return read_picture(scratch.path("picture.jpg"));
    };
    const Diagnosis right = diagnose_yard(as_jpeg(yard_picture("")));
    CHECK(right.verdict == Verdict::correct);
    CHECK(right.account == Holding("JPEG"));
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const std::string text = random_spheres(seed);
        CHECK(diagnose(yard_graph(text), {}, {}, as_jpeg(student_mirrors(text, ""))).verdict == Verdict::correct);
    }

    const Diagnosis dark = diagnose_yard(as_jpeg(yard_picture("without-point without-directional")));
    CHECK(dark.verdict == Verdict::unexplained);
    CHECK_FALSE(dark.lead);
}

TEST_CASE("diagnose: a JPEG that was converted to PNG is known by its grid") {
    const Scratch scratch;
    const std::string text = replace_all(std::string(yard), "size 96 72", "size 160 120");
    const Bitmap right = student_mirrors(text, "");
    write_image(scratch.path("picture.jpg"), right);
    write_image(scratch.path("picture.png"), read_bitmap(scratch.path("picture.jpg")));
    const Diagnosis diagnosis = diagnose(yard_graph(text), {}, {}, read_picture(scratch.path("picture.png")));
    CHECK(diagnosis.verdict == Verdict::correct);
    CHECK(diagnosis.account == Holding("JPEG"));

    CHECK_FALSE(has_jpeg_grid(right));
    CHECK_FALSE(has_jpeg_grid(student_picture(128, 128, {"shadow-acne"})));
    CHECK_FALSE(has_jpeg_grid(student_paths(student_room("size 96 96\nspp 1\n"), "")));
}
#endif

}  // namespace
}  // namespace rt::test
