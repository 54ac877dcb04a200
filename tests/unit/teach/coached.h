// Runs the coach on the stand-in student's programs, with the habits that a test names.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "src/teach/coach/coach.h"
#include "src/teach/coach/program_model.h"
#include "src/teach/mistakes/mistakes.h"
#include "tests/unit/teach/student.h"

namespace rt::test {

/// The stand-in has no glossy BRDF. So for the last steps of `cse168` our own renderer draws, with "own" among the
/// habits, and a line that the program lacks is read as its default.
inline Bitmap own_paths(const coach::Course& course, coach::SceneFile scene, const std::string& habits) {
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

inline coach::DrawScene student_of(const coach::Course& course, const std::string& habits) {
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
inline Quirk misreading(const std::string& pattern, const std::string& replacement) {
    return [=](coach::SceneFile scene, const coach::DrawScene& stand_in) {
        for (std::size_t at = 0; (at = scene.text.find(pattern, at)) != std::string::npos; at += replacement.size())
            scene.text.replace(at, pattern.size(), replacement);
        return stand_in(scene);
    };
}

/// The program is the textbook renderer with the mistakes `ids`. It reads `.test` scenes.
inline Quirk making(const std::vector<std::string>& ids) {
    return [=](const coach::SceneFile& scene, const coach::DrawScene&) -> coach::Attempt {
        std::vector<const Mistake*> mistakes;
        mistakes.reserve(ids.size());
        for (const std::string& id : ids) mistakes.push_back(&find_mistake(id));
        return {draw_with_mistakes(coach::load_probe(scene.text, ".test"), {}, mistakes, {.threads = 1})};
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

}  // namespace rt::test
