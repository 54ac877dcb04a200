// The programs here are all the stand-in student's, with the habits that each test names.
#include "src/teach/coach/coach.h"

#include <doctest/doctest.h>

#include <cstdlib>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "src/teach/mistakes/mistakes.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

/// The stand-in has no glossy BRDF. So for the last steps of `cse168` our own renderer draws, with "own" among the
/// habits, and a line that the program lacks is read as its default.
Bitmap own_paths(const coach::Course& course, coach::SceneFile scene, const std::string& habits) {
    const std::map<std::string, std::pair<std::string, std::string>> lacks{
        {"without-mis", {"nexteventestimation mis", "nexteventestimation on"}},
        {"without-ggx", {"brdf ggx", "brdf phong"}},
        {"without-brdf", {"importancesampling brdf", "importancesampling cosine"}}};
    for (const auto& [habit, lines] : lacks) {
        const std::size_t place = scene.text.find(lines.first);
        if (habits.find(habit) != std::string::npos && place != std::string::npos)
            scene.text.replace(place, lines.first.size(), lines.second);
    }
    return coach::draw_right_picture(course, scene, 1);
}

coach::DrawScene student_of(const coach::Course& course, const std::string& habits) {
    return [&course, habits](const coach::SceneFile& scene) -> coach::Attempt {
        std::istringstream words(habits);
        const std::set<std::string> listed{std::istream_iterator<std::string>(words), {}};
        if (listed.contains("own")) return {own_paths(course, scene, habits)};
        if (course.id == "cse167") return {student_mirrors(scene.text, habits)};
        if (course.id == "cse168") return {student_paths(scene.text, habits)};
        const int side = listed.contains("blurred") ? 320 : 100;
        return {student_picture(side, side, listed, scene.text)};
    };
}

struct Coached {
    /// If `step` is given, only that step and its needs are judged.
    Coached(const std::string& id, const std::string& habits, std::uint32_t seed = 0, std::string_view step = {})
        : course(coach::make_course(id, seed)),
          report(coach::judge_program(
              course, student_of(course, habits),
              {.only = step.empty() ? std::vector<const coach::Step*>() : std::vector{course.find(step)}})) {}

    /// Lists the steps that have `outcome`, each with its findings, as in "diffuse:no-n-dot-l shadows".
    std::string with(coach::Outcome outcome) const {
        std::string text;
        for (const coach::StepReport& each : report.steps) {
            if (each.outcome != outcome) continue;
            text += (text.empty() ? "" : " ") + std::string(each.step->id);
            for (const Finding& finding : each.findings) text += ':' + std::string(finding.mistake->id);
        }
        return text;
    }
    std::string wrong() const { return with(coach::Outcome::wrong); }
    std::string next() const { return report.next() ? std::string(report.next()->step->id) : ""; }

    const coach::StepReport& at(std::string_view id) const {
        return *std::find_if(report.steps.begin(), report.steps.end(),
                             [&](const auto& each) { return each.step->id == id; });
    }

    coach::Course course;
    coach::Report report;
};

/// A program at each stage lacks that stage's feature and all later ones. `step` is what it should be told to write.
struct UnfinishedStage {
    std::string step, habits;
};

/// Each stage gets one seed, and the next stage another. `make test-coach` sets $COACH_SEEDS to give each stage 20.
void check_stages(const std::string& course, const std::vector<UnfinishedStage>& stages) {
    const char* const asked = std::getenv("COACH_SEEDS");
    const int seeds = asked ? std::stoi(asked) : 1;
    std::string habits;
    int run = 0;
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        habits += stage->habits + ' ';
        for (int i = 0; i < seeds; ++i) {
            const auto seed = static_cast<std::uint32_t>(run++ % 20);
            const Coached coached(course, habits, seed);
            INFO(habits, "with seed ", seed, "\n", to_text(coached.report));
            CHECK((coached.wrong() + coached.with(coach::Outcome::failed)).empty());
            CHECK(coached.next() == stage->step);
            if (coached.report.next()) CHECK(coached.report.next()->outcome == coach::Outcome::unwritten);
        }
    }
}

TEST_CASE("coach: an unfinished program of cs184 that has no bug is told what to write, and is never wrong") {
    check_stages("cs184", {{"ambient", "flat-shading"},
                           {"scale", "without-scale"},
                           {"rotation", "without-rotation"},
                           {"groups", "without-groups"},
                           {"camera", "camera-transform-ignored"},
                           {"diffuse", "without-diffuse"},
                           {"directional", "without-directional"},
                           {"specular", "no-specular"},
                           {"shadows", "no-shadows"},
                           {"falloff", "no-falloff"},
                           {"antialiasing", "no-antialiasing"},
                           {"", ""}});
}

TEST_CASE("coach: an unfinished program of cse167 that has no bug is told what to write, and is never wrong") {
    check_stages("cse167", {{"outline", "without-sphere"},
                            {"triangles", "without-tri"},
                            {"ambient", "without-colors"},
                            {"translation", "without-translate without-pushTransform without-popTransform"},
                            {"scale", "without-scale"},
                            {"rotation", "without-rotate"},
                            {"emission", "without-emission"},
                            {"diffuse", "without-point"},
                            {"directional", "without-directional"},
                            {"specular", "without-specular"},
                            {"attenuation", "without-attenuation"},
                            {"shadows", "no-shadows"},
                            {"mirror", "without-mirror"},
                            {"depth", "without-maxdepth"},
                            {"", ""}});
}

TEST_CASE("coach: an unfinished program of cse168 that has no bug is never wrong") {
    check_stages("cse168", {{"analytic", "without-analyticdirect"},
                            {"direct", "without-direct"},
                            {"stratified", "without-stratify"},
                            {"phong", "without-pathtracer"},
                            {"phong", "next-event-ignored"},
                            {"phong", "without-roulette"},
                            {"phong", "without-cosine gamma-missing"},
                            {"phong", ""}});
    check_stages("cse168", {{"brdf", "without-brdf"}, {"ggx", "without-ggx"}, {"mis", "without-mis"}, {"", "own"}});
}

TEST_CASE("coach: a feature that changes only the noise is unwritten until the noise responds") {
    CHECK(Coached("cse168", "without-stratify without-roulette without-cosine").with(coach::Outcome::unwritten) ==
          "stratified phong roulette cosine");
}

TEST_CASE("coach: what the assignment leaves open is right") {
    for (const char* habits : {"corner-samples rounding offset-along-ray", "jitter many-samples offset-along-normal",
                               "third-samples clamp-each-sample"}) {
        INFO(habits);
        CHECK(Coached("cs184", habits, 3).next().empty());
    }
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
        {"normal-keeps-w", "normals:normal-keeps-w"},
        {"point-light-as-direction", "diffuse:point-light-as-direction"},
        {"red-blue-swapped directional-light-as-point view-from-origin no-clamp shadow-past-light "
         "antialiasing-one-axis",
         "orientation:red-blue-swapped directional:directional-light-as-point specular:view-from-origin "
         "clamping:no-clamp reach:shadow-past-light antialiasing:antialiasing-one-axis"},
        {"last-hit-wins rotation-reversed shared-group-drawn-once ksm-ignored dead-distance-ignored blurred",
         "nearest:last-hit-wins rotation:rotation-reversed groups:shared-group-drawn-once specular:ksm-ignored "
         "falloff:dead-distance-ignored antialiasing:blurred"},
        {"half-vector-highlight shadow-offset-large shadow-skips-lights",
         "specular:half-vector-highlight shadows:shadow-skips-lights contact:shadow-offset-large"}};
    for (const auto& [habits, expected] : cases) CHECK(Coached("cs184", habits, 5).wrong() == expected);
    CHECK(Coached("cse167", "pixel-corners view-at-camera-in-mirror").wrong() ==
          "outline:pixel-corners mirror:view-at-camera-in-mirror");
    CHECK(Coached("cse168", "emission-counted-twice roulette-without-weight").wrong() ==
          "next-event:emission-counted-twice roulette:roulette-without-weight");
}

TEST_CASE("coach: a wrong step's closeness is the share of it that is shown to work") {
    const Coached coached("cs184", "axis-not-normalised point-light-as-direction no-falloff");
    CHECK(coached.wrong() == "rotation:axis-not-normalised diffuse:point-light-as-direction");
    CHECK(coached.at("rotation").closeness == 0.75);  // Three of its four probes have a unit axis.
    CHECK(coached.at("diffuse").closeness < 0.3);
    CHECK(coached.at("scale").closeness == 1);
    CHECK(coached.at("falloff").closeness == 0);
    CHECK(Coached("cse167", "pixel-corners", 0, "outline").at("outline").closeness > 0.9);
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

TEST_CASE("coach: a bug that cannot be imitated blocks later steps, and does not make them wrong") {
    const Coached coached("cs184", "normal-swizzled");
    CHECK(coached.wrong() == "diffuse");
    CHECK(coached.at("specular").outcome == coach::Outcome::blocked);
    CHECK(coached.at("specular").blocked_by->id == "diffuse");
    CHECK(coached.at("antialiasing").outcome == coach::Outcome::right);
}

TEST_CASE("coach: a crash fails its own step, with the program's output") {
    const coach::Course course = coach::make_course("cse167");
    const auto draw = [](const coach::SceneFile& scene) -> coach::Attempt {
        if (scene.text.find("\nrotate") != std::string::npos) return {.failure = "crashed", .output = "bad axis"};
        return {student_mirrors(scene.text, "")};
    };
    const coach::Report report = coach::judge_program(course, draw);
    CHECK(report.next()->step->id == "rotation");
    CHECK(report.next()->output == "bad axis");
    for (const coach::StepReport& each : report.steps) {
        if (each.step->id != "rotation" && each.step->id != "together") CHECK(each.outcome == coach::Outcome::right);
    }
    CHECK(report.steps.back().blocked_by->id == "rotation");
}

TEST_CASE("coach: a step needs only earlier ones, its mistakes are listed, and its probes have names of their own") {
    for (const std::string_view id : coach::course_ids) {
        const coach::Course course = coach::make_course(id);
        std::set<std::string_view> earlier, mistakes;
        std::set<std::string> names;
        for (const coach::Step& step : course.steps) {
            INFO(id, " ", step.id);
            for (const coach::Step* need : coach::with_needs(course, {&step}))
                CHECK((need == &step || earlier.contains(need->id)));
            for (const std::string_view need : step.needs) CHECK(earlier.contains(need));
            for (const std::string_view mistake : step.mistakes)
                CHECK(mistakes.insert(find_mistake(mistake).id).second);
            for (const coach::SceneFile& scene : coach::scenes_of(step)) CHECK(names.insert(scene.name).second);
            earlier.insert(step.id);
        }
    }
}

}  // namespace
}  // namespace rt::test
