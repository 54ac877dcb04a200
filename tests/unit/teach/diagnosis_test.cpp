#include "src/teach/diagnose/diagnosis.h"

#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include "tests/reports.h"
#include "tests/scenes.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

using Ids = std::set<std::string>;

std::string listed(const Ids& ids) { return fmt::format("{}", fmt::join(ids, " ")); }

Diagnosis diagnosis_of(const Bitmap& picture, const std::string& scene = student_scene()) {
    return diagnose(graph_of(scene), {.width = picture.width, .height = picture.height}, {}, picture);
}

std::string first_suspect(const Diagnosis& diagnosis) {
    return diagnosis.suspects.empty() ? "" : std::string(name_of(diagnosis.suspects.front()));
}

/// The verdict, and then the ids in alphabetical order.
std::string opinion_on(const Bitmap& picture, const std::string& scene = student_scene()) {
    const Diagnosis diagnosis = diagnosis_of(picture, scene);
    Ids ids;
    for (const Finding& finding : diagnosis.findings) ids.emplace(finding.mistake->id);
    const std::string text = to_text(diagnosis);
    return text.substr(0, text.find(':') + 1) + listed(ids);
}

/// Our own picture of the scene with one piece of its text replaced.
Bitmap picture_with(std::string_view from, std::string_view to, const std::string& scene = student_scene()) {
    return bitmap_of(world_of(replace_all(scene, from, to), {.width = 64}));
}

/// The student's picture of the scene with one piece of its text replaced.
Bitmap student_picture_with(std::string_view from, std::string_view to) {
    return student_picture(96, 96, {}, replace_all(student_scene(), from, to));
}

Bitmap student_picture_with(const std::string& habit) { return student_picture(96, 96, {habit}); }

TEST_CASE("diagnose: other sample offsets, rounding and small shadow offsets are correct") {
    for (const Ids& habits : {Ids{}, Ids{"corner-samples", "offset-along-ray"}, Ids{"jitter", "rounding"},
                              Ids{"offset-along-normal", "rounding"}}) {
        CAPTURE(listed(habits));
        CHECK(opinion_on(student_picture(96, 70, habits)) == "correct:");
    }
    CHECK(opinion_on(student_picture(1, 1, {})) == "correct:");
}

TEST_CASE("diagnose: each mistake is named, and no other") {
    for (const std::string id : {"flipped-vertically", "flipped-horizontally", "red-blue-swapped", "no-shadows",
                                 "shadow-past-light", "no-falloff", "no-ambient", "no-specular", "transform-order",
                                 "normal-not-inverse-transposed", "camera-transform-ignored", "no-antialiasing",
                                 "no-clamp", "shadow-stops-short", "shadow-offset-large", "shadow-skips-lights"}) {
        CHECK(opinion_on(student_picture(128, 128, {id, "corner-samples", "rounding", "offset-doubled"})) ==
              "explained:" + id);
    }
}

TEST_CASE("diagnose: mistakes within the tracing of a ray are named, and no other") {
    for (const std::string id :
         {"shadow-acne", "normal-not-normalised", "light-vector-not-normalised", "view-vector-not-normalised",
          "diffuse-not-clamped", "far-root", "hits-behind-camera", "last-hit-wins", "object-space-distance",
          "background-not-black", "samples-not-averaged"}) {
        CHECK(opinion_on(student_picture(96, 96, {id, "rounding"})) == "explained:" + id);
    }
    // No light reaches an inward normal, so the picture is that of a program that has no lights yet.
    const Diagnosis unlit = diagnosis_of(student_picture(96, 96, {"normal-inward", "rounding"}));
    CHECK(to_json(unlit) == Holding(R"("mistakes":["flat-shading"])"));
    CHECK(to_json(unlit) == Holding(R"("alternatives":["normal-inward")"));
}

TEST_CASE("diagnose: mistakes that give the same picture are one finding with alternatives") {
    const std::string scene = student_scene() + "(Settings (depth 1))";
    const Diagnosis diagnosis = diagnosis_of(student_picture(64, 64, {}), scene);
    REQUIRE(diagnosis.findings.size() == 1);
    CHECK(diagnosis.findings[0].mistake->id == "no-bounces");
    CHECK(to_json(diagnosis).find(R"("alternatives":["depth-off-by-one"])") != std::string::npos);
    CHECK(first_suspect(diagnosis) == "bounce");
}

TEST_CASE("diagnose: a mistake with no name is put down to its stage") {
    const auto suspect_if = [](const auto&... fault) {
        const Diagnosis diagnosis = diagnosis_of(student_picture_with(fault...));
        CHECK(diagnosis.findings.empty());
        return diagnosis.lead ? std::string(name_of(*diagnosis.lead)) : "none";
    };
    CHECK(suspect_if("(T -.5 -.3 -4.5)", "(T 0 -.3 -4.5)") == "outline");
    CHECK(suspect_if("white-ambient") == "ambient");
    CHECK(suspect_if("cosine-squared") == "diffuse");
    CHECK(suspect_if("view-fixed") == "highlight");
    CHECK(suspect_if("last-light-unshadowed") == "shadow");
    CHECK(suspect_if("(falloff 1)", "(falloff 2)") == "falloff");
    CHECK(suspect_if("dim") == "output");

    const std::string glass =
        replace_all(student_scene(), "(color .9 .4 .2)", "(color .9 .4 .2) (kt .8) (ktn 1.5)") + "(Settings (depth 3))";
    CHECK(first_suspect(diagnosis_of(picture_with("(ktn 1.5)", "(ktn 1.1)", glass), glass)) == "bounce");
    const std::string unshadowed = glass + "(Settings (shadows 0))";  // `kt` dims shadows too.
    CHECK(first_suspect(diagnosis_of(picture_with("(kt .8)", "(kt .4)", unshadowed), unshadowed)) == "bounce");
    const std::string matte = replace_all(student_scene(), "(ks .6)", "(ks 0)");
    CHECK(first_suspect(diagnosis_of(picture_with("(ks 0)", "(ks .3)", matte), matte)) == "highlight");
    const std::string textured =
        replace_all(student_scene(), "(color .9 .4 .2)", "(color .9 .4 .2) (map spots color)") +
        "(Texture spots (perlin (scale 2)))";
    CHECK(first_suspect(diagnosis_of(picture_with("(scale 2)", "(scale 3)", textured), textured)) == "texture");
}

TEST_CASE("diagnose: the account says what is right, what is wrong and by how much") {
    const auto says = [](const Bitmap& picture, const std::string& words) {
        const std::string account = diagnosis_of(picture).account;
        CAPTURE(account);
        CHECK(account.find(words) != std::string::npos);
    };
    says(student_picture_with("first-highlight-doubled"),
         "Outlines, ambient light, diffuse light, shadows and falloff are right. "
         "Highlights of the lamp `near` are about twice too bright.");
    says(student_picture_with("dim"), "The whole picture is about 20% too dark.");
    says(student_picture(256, 256, {}, replace_all(student_scene(), "(n 1)", "(n 1.2)")),
         "Everything is 1.20 times as large as is right");
    says(student_picture_with("(falloff 1)", "(falloff 2)"), "Lamps fade with distance at the wrong rate.");
    const std::string account = diagnosis_of(picture_with("(color .9 .4 .2)", "(color .4 .4 .9)")).account;
    CHECK(account.find("lie on the sphere `world/egg`") != std::string::npos);
}

TEST_CASE("diagnose: the telling pixel is a wrong one, and the three pictures stand side by side") {
    const Bitmap theirs = student_picture(64, 48, {"no-shadows"}), right = student_picture(64, 48, {});
    const Diagnosis diagnosis = diagnosis_of(theirs);
    const auto [x, y, their_levels, our_levels] = diagnosis.pixel.value();
    CHECK(their_levels[1] == theirs.at(x, y)[1]);
    CHECK(std::abs(our_levels[1] - right.at(x, y)[1]) <= 1);
    CHECK(their_levels[1] > our_levels[1] + 20);

    const Bitmap sheet = draw_side_by_side(diagnosis, theirs);
    REQUIRE(sheet.width == 3 * 64 + 2 * 4);
    CHECK(sheet.at(x, y)[1] == their_levels[1]);
    CHECK(sheet.at(68 + x, y)[1] == our_levels[1]);
    CHECK(sheet.at(136 + x, y)[0] == 255);
    CHECK(sheet.at(136, 0)[0] == 0);
}

TEST_CASE("diagnose: the quick question has the verdict's answer") {
    const auto is_wrong_with = [](const Ids& habits) {
        return is_wrong(graph_of(student_scene()), {.width = 96, .height = 96}, {}, student_picture(96, 96, habits));
    };
    CHECK_FALSE(is_wrong_with({"jitter", "rounding"}));
    CHECK(is_wrong_with({"dim"}));
    CHECK(is_wrong_with({"no-antialiasing"}));
    CHECK(diagnosis_of(student_picture(32, 32, {})).suspects.empty());
}

TEST_CASE("diagnose: mistakes are found together") {
    for (const Ids& ids : {Ids{"flipped-vertically", "camera-transform-ignored"}, Ids{"no-ambient", "no-falloff"},
                           Ids{"red-blue-swapped", "no-shadows", "no-antialiasing"},
                           Ids{"shadow-stops-short", "shadow-offset-large", "shadow-skips-lights"}}) {
        Ids habits = ids;
        habits.insert("offset-doubled");
        CHECK(opinion_on(student_picture(128, 128, habits)) == "explained:" + listed(ids));
    }
}

TEST_CASE("diagnose: a mistake that amounts to rewriting the scene is found") {
    const auto opinion_if = [](std::string_view place, std::string_view right, std::string_view wrong) {
        const std::string scene = replace_all(student_scene(), place, right);
        return opinion_on(picture_with(right, wrong, scene), scene);
    };
    const std::string_view egg = "(S 1.2 .7 .8)";
    CHECK(opinion_if(egg, "(S 1.2 .7 .8) (R 30)", "(S 1.2 .7 .8) (R -30)") == "explained:rotation-reversed");
    CHECK(opinion_if(egg, "(S 1.2 .7 .8) (R 1)", "(S 1.2 .7 .8) (R {180/pi})") == "explained:rotation-in-radians");
    CHECK(opinion_if("a (radius 1)", "a (radius .7)", "a (radius 1)") == "explained:radius-ignored");
    CHECK(opinion_if("(ks .6)", "(ks .6) (ksm 1)", "(ks .6)") == "explained:ksm-ignored");
    CHECK(opinion_if("(ks .6)", "(ks .6)", "(ks .6) (highlight blinn)") == "explained:half-vector-highlight");
    CHECK(opinion_if("(falloff 1)", "(falloff 1) (deaddistance 1)", "(falloff 1) (deaddistance 0)") ==
          "explained:dead-distance-ignored");
    CHECK(opinion_if("(Render", "(Settings (depth 2)) (Render", "(Render") == "explained:no-bounces");
    CHECK(opinion_if("(Render", "(Settings (depth 1)) (Render", "(Settings (depth 2)) (Render") ==
          "explained:depth-off-by-one");
    CHECK(opinion_if("(Render", "(Render", "(Settings (gamma 2.2)) (Render") == "explained:gamma-applied");
    CHECK(opinion_if("(I near near (T -1 1 -3))", "(I near near (T -1 1 -3))", "") == "explained:one-light-only");
}

TEST_CASE("diagnose: what the scene cannot show or does not ask for is not blamed") {
    CHECK(opinion_on(student_picture(64, 64, {"no-specular"}), replace_all(student_scene(), "(ks .6)", "")) ==
          "correct:");
    CHECK(opinion_on(student_picture(96, 96, {"no-antialiasing"}), student_scene() + "(Settings (samples 1))") ==
          "correct:");
    const std::string normalised = student_scene() + "(Settings (normalize 1) (gamma 2))";
    CHECK(opinion_on(bitmap_of(world_of(normalised, {.width = 32})), normalised) == "correct:");
}

TEST_CASE("diagnose: an unknown mistake, another scene and a blank picture are unexplained") {
    CHECK(opinion_on(student_picture(64, 64, {"dim"})) == "unexplained:");
    CHECK(opinion_on(picture_with("(T .3 .2 .5)", "(R 25) (T -1 1 2)")) == "unexplained:");
    CHECK(opinion_on(Bitmap(32, 32)) == "unexplained:");
    CHECK(first_suspect(diagnosis_of(Bitmap(32, 32))) == "outline");
}

TEST_CASE("diagnose: a backdrop with details smaller than a pixel is correct") {
    const std::string scene = student_scene() + "(Texture fine (perlin (scale 997))) (Settings (backdrop fine))";
    CHECK(opinion_on(bitmap_of(world_of(scene, {.width = 64})), scene) == "correct:");
}

}  // namespace
}  // namespace rt::test
