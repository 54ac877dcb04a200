// The programs here are all the stand-in student's, with the habits that each test names.
#include "src/teach/coach/coach.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "src/teach/coach/program_model.h"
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

/// Returns what a program draws of a scene, given how the stand-in draws one.
using Quirk = std::function<coach::Attempt(coach::SceneFile, const coach::DrawScene& stand_in)>;

/// The program takes each match of `pattern` in a scene for `replacement`.
Quirk misreading(const std::string& pattern, const std::string& replacement) {
    return [=](coach::SceneFile scene, const coach::DrawScene& stand_in) {
        for (std::size_t at = 0; (at = scene.text.find(pattern, at)) != std::string::npos; at += replacement.size())
            scene.text.replace(at, pattern.size(), replacement);
        return stand_in(scene);
    };
}

struct Coached {
    /// If `steps` are given, only they and their needs are judged.
    Coached(const std::string& id, const std::string& habits, std::uint32_t seed = 0, const coach::Ids& steps = {},
            const Quirk& quirk = {})
        : course(coach::make_course(id, seed)) {
        coach::Request request;
        for (const std::string_view step : steps) request.only.push_back(course.find(step));
        const coach::DrawScene stand_in = student_of(course, habits);
        const auto draw = [&](const coach::SceneFile& scene) {
            drawn.push_back(scene);
            return quirk ? quirk(scene, stand_in) : stand_in(scene);
        };
        report = coach::judge_program(course, draw, request);
    }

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
    std::vector<coach::SceneFile> drawn;
};

/// A program at each stage lacks that stage's feature and all later ones. `step` is what it should be told to write.
struct UnfinishedStage {
    std::string step, habits;
};

/// `make test` tries every third stage, each with another seed. `make test-coach` sets $COACH_SEEDS, and tries every
/// stage with each of that many seeds.
void check_stages(const std::string& course, const std::vector<UnfinishedStage>& stages) {
    const char* const asked = std::getenv("COACH_SEEDS");
    for (int round = 0; round < (asked ? std::stoi(asked) : 1); ++round) {
        std::string habits;
        for (std::size_t i = stages.size(); i-- > 0;) {
            habits += stages[i].habits + ' ';
            if (!asked && i % 3 != 1) continue;
            const std::uint32_t seed = asked ? static_cast<std::uint32_t>(round) : static_cast<std::uint32_t>(i);
            const Coached coached(course, habits, seed);
            INFO(habits, "with seed ", seed, "\n", to_text(coached.report));
            CHECK((coached.wrong() + coached.with(coach::Outcome::failed)).empty());
            CHECK(coached.next() == stages[i].step);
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
    const Coached coached("cse168", "without-stratify without-cosine", 0, {"stratified", "cosine"});
    CHECK(coached.with(coach::Outcome::unwritten) == "stratified cosine");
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

TEST_CASE("coach: a bug that cannot be imitated blocks later steps, and does not make them wrong") {
    const Coached coached("cs184", "normal-swizzled");
    CHECK(coached.wrong() == "diffuse");
    CHECK(coached.at("specular").outcome == coach::Outcome::blocked);
    CHECK(coached.at("specular").blocked_by->id == "diffuse");
    CHECK(coached.at("antialiasing").outcome == coach::Outcome::right);
}

TEST_CASE("coach: a mistake that would spoil a small part of an earlier picture is not named") {
    // The probe that shows this highlight looks the same with no shadows at all, and the earlier probes have shadows.
    const coach::Course course = coach::make_course("cse167");
    const std::array mistakes{&find_mistake("highlight-on-unlit-side")};
    const auto draw = [&](const coach::SceneFile& scene) -> coach::Attempt {
        return {draw_with_mistakes(coach::load_probe(scene.text, course.extension), {}, mistakes, {.threads = 1})};
    };
    const coach::Report report = coach::judge_program(course, draw, {.only = {course.find("shadows")}});
    INFO(to_text(report));
    for (const coach::StepReport& each : report.steps)
        CHECK(each.outcome == (each.step->id == "specular" ? coach::Outcome::wrong : coach::Outcome::right));
}

TEST_CASE("coach: w in a normal costs only its own step") {
    const Coached coached("cs184", "normal-keeps-w", 7);
    CHECK(coached.wrong() == "normals:normal-keeps-w");
    CHECK(coached.with(coach::Outcome::blocked).empty());
}

TEST_CASE("coach: a mistake that hides a probe's highlight does not hide a mistake in the highlight") {
    const Coached coached("cs184", "normal-keeps-w view-from-origin", 7);
    CHECK(coached.next() == "specular");
    CHECK(coached.at("specular").account.find("view-from-origin") != std::string::npos);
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

TEST_CASE("coach: a right program draws only the probes that no other covers") {
    const Coached coached("cs184", "", 11);
    CHECK(coached.next().empty());
    CHECK(coached.drawn.size() <= 30);
}

TEST_CASE("coach: a program that has no spheres is judged on triangles, by scenes that the grader is told of") {
    const Coached coached("cse167", "without-sphere view-at-camera-in-mirror", 2);
    INFO(to_text(coached.report));
    CHECK(coached.with(coach::Outcome::unwritten) == "spheres");
    CHECK(coached.wrong() == "mirror:view-at-camera-in-mirror");
    CHECK(coached.with(coach::Outcome::blocked) == "normals");

    std::map<std::string, std::string> listed;
    std::vector<std::vector<coach::SceneFile>> lists = coach::detour_scenes_of(coached.course);
    for (const coach::Step& step : coached.course.steps) lists.push_back(coach::scenes_of(step));
    for (const std::vector<coach::SceneFile>& scenes : lists) {
        for (const coach::SceneFile& scene : scenes) CHECK(listed.emplace(scene.name, scene.text).second);
    }
    for (const coach::SceneFile& scene : coached.drawn) CHECK(listed[scene.name] == scene.text);
}

TEST_CASE("coach: a program that has no point lights is judged under directional ones") {
    const Coached coached("cse167", "without-point", 4);
    INFO(to_text(coached.report));
    CHECK(coached.with(coach::Outcome::unwritten) == "diffuse");
    CHECK(coached.wrong().empty());
    CHECK(coached.with(coach::Outcome::blocked) == "attenuation reach together");
}

TEST_CASE("coach: a step that is written before one that it needs is right, and earns no other step anything") {
    const Coached coached("cse167", "without-diffuse");
    INFO(to_text(coached.report));
    CHECK(coached.at("specular").outcome == coach::Outcome::right);
    for (const char* id : {"lights", "normals", "shadows", "attenuation"})
        CHECK(coached.at(id).outcome == coach::Outcome::blocked);
    const Coached unlit("cs184", "no-ambient", 0, {"antialiasing"});
    CHECK(unlit.at("antialiasing").outcome == coach::Outcome::right);
    CHECK(Coached("cs184", "no-ambient no-antialiasing", 0, {"antialiasing"}).with(coach::Outcome::unwritten) ==
          "antialiasing");
}

TEST_CASE("coach: mirror rays that leave matte surfaces too are blamed on the mirror alone") {
    const Coached coached("cse167", "", 1, {"emission", "lights", "mirror"},
                          misreading("specular 0 0 0\nshininess 1\n", "specular 0.6 0.6 0.6\nshininess 9999999\n"));
    INFO(to_text(coached.report));
    CHECK(coached.next() == "mirror");
    CHECK(coached.with(coach::Outcome::blocked).empty());
}

TEST_CASE("coach: a picture that is written by columns is named, and blocks nothing") {
    const auto by_columns = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        const Bitmap right = stand_in(scene).picture.value();
        Bitmap written = right;
        for (int i = 0; i < right.width * right.height; ++i)
            std::copy_n(right.at(i / right.height, i % right.height), 3, written.at(i % right.width, i / right.width));
        return {written};
    };
    for (const char* course : {"cs184", "cse167"}) {
        const Coached coached(course, "", 0, {"orientation", "diffuse"}, by_columns);
        CHECK(coached.wrong() == "orientation:transposed");
        CHECK(coached.at("diffuse").outcome == coach::Outcome::right);
    }
}

TEST_CASE("coach: a background that differs from scene to scene costs one step") {
    const auto paints = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        Bitmap picture = stand_in(scene).picture.value();
        const std::array<std::uint8_t, 3> color{200, static_cast<std::uint8_t>(10 * scene.name.size()), 90};
        for (auto levels = picture.channels.begin(); levels != picture.channels.end(); levels += 3) {
            if (levels[0] + levels[1] + levels[2] == 0) std::copy(color.begin(), color.end(), levels);
        }
        return {picture};
    };
    const Coached coached("cse167", "", 0, {"rotation", "emission"}, paints);
    CHECK(coached.wrong() == "output:background-not-black");
    CHECK(coached.with(coach::Outcome::blocked).empty());
}

TEST_CASE("coach: a mistake that looks like others is named, and no other mistake is") {
    const auto names = [](const char* id, const char* step) {
        const std::array mistakes{&find_mistake(id)};
        const auto draws = [&](const coach::SceneFile& scene, const coach::DrawScene&) -> coach::Attempt {
            return {draw_with_mistakes(coach::load_probe(scene.text, ".test"), {}, mistakes, {.threads = 1})};
        };
        return Coached("cse167", "", 0, {step}, draws).wrong();
    };
    CHECK(names("quadratic-precedence", "normals") == "spheres:quadratic-precedence");
    CHECK(names("first-hit-wins", "nearest") == "nearest:first-hit-wins");
}

TEST_CASE("coach: a window that is wrong in a way of its own costs one step") {
    const auto widens = [](coach::SceneFile scene, const coach::DrawScene& stand_in) {
        const std::size_t end = scene.text.find('\n', scene.text.find("\ncamera ") + 1);
        scene.text.replace(end - 2, 2, "59");  // Every angle of view has two digits.
        return stand_in(scene);
    };
    CHECK(Coached("cse167", "", 0, {"camera"}, widens).wrong() == "outline:field-of-view");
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
    CHECK(stops_saying("Unknown Command: spp Skipping\n") == coach::Outcome::failed);
    CHECK(stops_saying("spp 32\nUnknown error in camera\n") == coach::Outcome::failed);
}

TEST_CASE("coach: a .test probe has no spelling that the course's own files lack") {
    for (const char* id : {"cse167", "cse168"}) {
        for (const coach::Step& step : coach::make_course(id, 9).steps) {
            for (const coach::SceneFile& scene : coach::scenes_of(step)) {
                const std::string commands = scene.text.substr(scene.text.find('\n') + 1);
                INFO(scene.name);
                CHECK((commands.starts_with("size ") && commands.ends_with('\n')));
                for (const char* odd : {"maxverts 0", " off\n", "  ", "e-0", "\t", "#", " -0 ", "nan"})
                    CHECK_MESSAGE(commands.find(odd) == std::string::npos, odd);
            }
        }
    }
}

TEST_CASE("coach: a step needs only earlier ones, its mistakes are listed, and its probes have names of their own") {
    for (const std::string_view id : coach::course_ids) {
        const coach::Course course = coach::make_course(id);
        std::set<std::string_view> earlier;
        std::set<std::string> names;
        for (const coach::Step& step : course.steps) {
            INFO(id, " ", step.id);
            for (const coach::Step* need : coach::with_needs(course, {&step}))
                CHECK((need == &step || earlier.contains(need->id)));
            for (const std::string_view need : step.needs) CHECK(earlier.contains(need));
            for (const std::string_view mistake : step.mistakes) CHECK(find_mistake(mistake).id == mistake);
            for (const coach::Probe& probe : step.probes) {
                for (const std::string_view need : probe.needs) CHECK(earlier.contains(need));
                for (const std::string_view name : probe.covers) {
                    const auto is_named = [&](const coach::Probe& other) { return other.name == name; };
                    CHECK(std::any_of(step.probes.begin(), step.probes.end(), is_named));
                }
            }
            for (const coach::SceneFile& scene : coach::scenes_of(step)) CHECK(names.insert(scene.name).second);
            earlier.insert(step.id);
        }
    }
}

}  // namespace
}  // namespace rt::test
