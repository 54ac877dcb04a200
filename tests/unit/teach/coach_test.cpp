// What the coach finds in a program that has bugs, and what it calls them.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "tests/unit/teach/coached.h"

namespace rt::test {
namespace {

TEST_CASE("coach: a feature that changes only the noise is unwritten until the noise responds") {
    const Coached coached("cse168", "without-stratify without-cosine", 0, {"stratified", "cosine"});
    CHECK(coached.with(coach::Outcome::unwritten) == "stratified phong cosine");
}

TEST_CASE("coach: flat colours are no mistake, and say nothing about shadows") {
    const Coached coached("cs184", "flat-shading");
    CHECK(coached.with(coach::Outcome::unwritten) == "ambient diffuse");
    CHECK(coached.wrong().empty());
    CHECK(coached.at("shadows").outcome == coach::Outcome::blocked);
    CHECK(coached.at("shadows").blocked_by->id == "diffuse");
    CHECK(coached.at("rotation").outcome == coach::Outcome::right);
}

TEST_CASE("coach: geometry is named before any shading is written") {
    CHECK(Coached("cs184", "flat-shading flipped-vertically transform-order").wrong() ==
          "orientation:flipped-vertically rotation:transform-order");
}

TEST_CASE("coach: each of several bugs is found in its own step, once") {
    const std::map<std::string, std::string> cases{
        {"normal-not-inverse-transposed directional-light-reversed shadow-acne",
         "directional:directional-light-reversed normals:normal-not-inverse-transposed shadows:shadow-acne"},

        {"red-blue-swapped directional-light-as-point view-from-origin no-clamp shadow-past-light "
         "antialiasing-one-axis",
         "orientation:red-blue-swapped directional:directional-light-as-point specular:view-from-origin "
         "clamping:no-clamp reach:shadow-past-light antialiasing:antialiasing-one-axis"},
        {"last-hit-wins rotation-reversed shared-group-drawn-once ksm-ignored dead-distance-ignored",
         "nearest:last-hit-wins rotation:rotation-reversed groups:shared-group-drawn-once specular:ksm-ignored "
         "falloff:dead-distance-ignored"},
        {"half-vector-highlight shadow-offset-large shadow-skips-lights",
         "specular:half-vector-highlight shadows:shadow-skips-lights contact:shadow-offset-large"}};
    for (const auto& [habits, expected] : cases) CHECK(Coached("cs184", habits, 5).wrong() == expected);
    CHECK(Coached("cs184", "blurred", 0, {"antialiasing"}).wrong() == "antialiasing:blurred");
    CHECK(Coached("cse167", "pixel-corners view-at-camera-in-mirror").wrong() ==
          "outline:pixel-corners mirror:view-at-camera-in-mirror");
    CHECK(Coached("cse168", "emission-counted-twice roulette-without-weight", 0, {"roulette"}).wrong() ==
          "next-event:emission-counted-twice roulette:roulette-without-weight");
}

TEST_CASE("coach: a wrong step's closeness is the share of it that is shown to work") {
    const Coached coached("cs184", "axis-not-normalised point-light-as-direction no-falloff");
    CHECK(coached.wrong() == "rotation:axis-not-normalised diffuse:point-light-as-direction");
    CHECK(coached.at("rotation").closeness == 0.75);  // Three of its four probes have a unit axis.
    CHECK(coached.at("diffuse").closeness < 0.3);
    CHECK(coached.at("scale").closeness == 1);
    CHECK(coached.at("falloff").closeness == 0);
    CHECK(Coached("cse167", "pixel-corners", 0, {"outline"}).at("outline").closeness > 0.9);
}

TEST_CASE("coach: white silhouettes show no step of shading to be right") {
    const Coached coached("cse167", "without-colors");
    for (const coach::StepReport& each : coached.report.steps) {
        INFO(each.step->id);
        if (each.step->stage != Stage::outline && each.step->stage != Stage::output) CHECK(each.closeness == 0);
    }
    CHECK(coached.at("stack").outcome == coach::Outcome::right);
}

TEST_CASE("coach: a formula that is on no list is measured and carried forward") {
    const Coached coached("cs184", "cosine-squared falloff-of-square");
    CHECK(coached.wrong() == "diffuse falloff");
    CHECK(coached.at("diffuse").account.find("(N.L)^2.0") != std::string::npos);
    CHECK(coached.at("falloff").account.find("divided by d^falloff + deaddistance") != std::string::npos);
    CHECK(coached.at("shadows").outcome == coach::Outcome::right);
    CHECK(Coached("cs184", "dim").wrong() == "ambient");
}

TEST_CASE("coach: a mistake that would spoil a small part of an earlier picture is not named") {
    // The probe that shows this highlight looks the same with no shadows at all, and the earlier probes have shadows.
    const Coached coached("cse167", "", 0, {"shadows"}, making({"highlight-on-unlit-side"}));
    INFO(to_text(coached.report));
    for (const coach::StepReport& each : coached.report.steps)
        CHECK(each.outcome == (each.step->id == "specular" ? coach::Outcome::wrong : coach::Outcome::right));
}

TEST_CASE("coach: the pictures of another seed show next to nothing to be right") {
    const coach::Course course = coach::make_course("cs184", 2027), known = coach::make_course("cs184");
    std::map<std::string, std::string> texts;
    for (const coach::Step& step : known.steps) {
        for (const coach::SceneFile& scene : coach::scenes_of(step)) texts[scene.name] = scene.text;
    }
    const auto draw = [&](const coach::SceneFile& scene) {
        return student_of(known, "")({scene.name, texts.at(scene.name)});
    };
    for (const coach::StepReport& each : coach::judge_program(course, draw).steps) {
        // These ask nothing about where a shape is.
        if (coach::lists({"output", "edges", "antialiasing"}, each.step->id)) continue;
        CHECK_MESSAGE(each.outcome != coach::Outcome::right, each.step->id);
    }
}

TEST_CASE("coach: a fault of the picture's file is reported once, and blocks nothing") {
    const coach::Course course = coach::make_course("cs184");
    const auto draw = [&](const coach::SceneFile& scene) {
        coach::Attempt attempt = student_of(course, "")(scene);
        attempt.faults = {{&find_mistake("text-in-picture")}};
        if (scene.name == "lights" || scene.name == "clamping")
            attempt.faults.push_back({&find_mistake("levels-over-maximum")});
        if (scene.name.starts_with("diffuse")) attempt.faults.push_back({&find_mistake("levels-negative")});
        return attempt;
    };
    std::string found;
    for (const coach::StepReport& each :
         coach::judge_program(course, draw, {.only = {course.find("clamping")}}).steps) {
        CHECK(each.outcome == (each.findings.empty() ? coach::Outcome::right : coach::Outcome::wrong));
        for (const Finding& finding : each.findings) found += fmt::format("{}:{} ", each.step->id, finding.mistake->id);
    }
    CHECK(found == "output:text-in-picture diffuse:levels-negative clamping:levels-over-maximum ");
}

TEST_CASE("coach: a program that reads only the dialect of CS148 is given that") {
    const coach::Course course = coach::make_course("cs184");
    const auto reads = [&](const std::string& key) {
        return [&course, key](const coach::SceneFile& scene) -> coach::Attempt {
            if (scene.text.find(key) == std::string::npos) return {.failure = "crashed"};
            return {coach::draw_right_picture(course, scene, 1)};
        };
    };
    CHECK(coach::find_dialect(course, reads("(ml ")) == Dialect::cs148);
    CHECK(coach::find_dialect(course, reads("(kd ")) == Dialect::cs184);
    CHECK(coach::find_dialect(course, reads("(neither ")) == Dialect::cs184);
}

TEST_CASE("coach: a right program draws only the probes that no other covers") {
    const Coached coached("cs184", "", 11);
    CHECK(coached.next().empty());
    CHECK(coached.drawn.size() <= 30);
}

TEST_CASE("coach: a mistake that looks like others is named, and no other mistake is") {
    const auto names = [](const char* id, const char* step) {
        return Coached("cse167", "", 0, {step}, making({id})).wrong();
    };
    CHECK(names("quadratic-precedence", "normals") == "spheres:quadratic-precedence");
    CHECK(names("first-hit-wins", "nearest") == "nearest:first-hit-wins");
    CHECK(names("back-faces-culled", "shadows") == "triangles:back-faces-culled");
    const auto in_ggx = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) {
        return scene.name.starts_with("ggx") ? making({"fresnel-of-normal"})(scene, stand_in) : stand_in(scene);
    };
    CHECK(Coached("cse168", "own", 0, {"ggx"}, in_ggx).wrong() == "ggx:fresnel-of-normal");
}

TEST_CASE("coach: samples that are lopsided are right, and those that lie on one row are not") {
    const auto verdict = [](double height) {
        const auto draws = [=](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
            if (scene.name != "antialiasing") return stand_in(scene);
            Bitmap disc(800, 800);
            for (int y = 0; y < disc.height; ++y) {
                for (int x = 0; x < disc.width; ++x) {
                    const auto level = [&](double right, double down) {
                        return std::hypot(x + right - 411.2, y + down - 420.7) < 296 ? 20 : 0;
                    };
                    std::fill_n(disc.at(x, y), 3, level(0, 0) + level(0.4, height) + level(0.8, height / 2));
                }
            }
            return {disc};
        };
        return Coached("cs184", "", 0, {"antialiasing"}, draws).wrong();
    };
    CHECK(verdict(0) == "antialiasing:antialiasing-one-axis");
    CHECK(verdict(0.15).empty());
}

TEST_CASE("coach: a command that the program says it does not know is unwritten, and any other stop is a failure") {
    const auto stops_saying = [](const std::string& words) {
        const auto stops = [&](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
            if (scene.text.find("\nspp") == std::string::npos) return stand_in(scene);
            return {.failure = "ended with exit code 1", .output = words};
        };
        return Coached("cse168", "", 0, {"paths"}, stops).at("paths").outcome;
    };
    CHECK(stops_saying("Parsing\nUnknown command in input: spp 32\n") == coach::Outcome::unwritten);
    CHECK(stops_saying("4: Expected 'integrator <direct/analyticdirect>'\n") == coach::Outcome::unwritten);
    CHECK(stops_saying("Invalid command\n") == coach::Outcome::unwritten);
    CHECK(stops_saying("Unknown Command: spp Skipping\n") == coach::Outcome::failed);
    CHECK(stops_saying("spp 32\nUnknown error in camera\n") == coach::Outcome::failed);
}

}  // namespace
}  // namespace rt::test
