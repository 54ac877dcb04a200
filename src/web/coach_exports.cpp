// The coach's functions for the page. A student's pictures are the files of the working folder.
#include <string>
#include <vector>

#include "framework/io/error.h"
#include "scd/vocabulary/keywords.h"
#include "src/teach/coach/coach.h"
#include "src/teach/coach/probe_folder.h"
#include "src/web/reply.h"
#include "src/web/workbench.h"

namespace rt::web {
namespace {

Json probe_in(Dialect dialect, const coach::SceneFile& probe) {
    return Json::object({{"name", probe.name}, {"text", coach::respelled(probe, dialect).text}});
}

/// The course as it is for a program that reads `dialect`.
Json describe_course(const coach::Course& course, Dialect dialect) {
    const auto describe_probe = [&](const coach::SceneFile& probe) { return probe_in(dialect, probe); };
    const auto describe_step = [&](const coach::Step& step) {
        return Json::object({{"id", step.id},
                             {"title", step.title},
                             {"formula", step.formula},
                             {"probes", array_by(coach::scenes_of(step), describe_probe)}});
    };
    const std::string_view spelling = keywords::dialects[static_cast<std::size_t>(dialect)];
    return Json::object({{"id", course.id},
                         {"dialect", dialect == Dialect::cs184 ? Json() : Json(spelling)},
                         {"extension", course.extension},
                         {"steps", array_by(course.steps, describe_step)}});
}

coach::SceneFile find_probe(const coach::Course& course, std::string_view name) {
    for (const coach::Step& step : course.steps) {
        for (const coach::SceneFile& probe : coach::scenes_of(step)) {
            if (probe.name == name) return probe;
        }
    }
    for (const std::vector<coach::SceneFile>& probes : coach::detour_scenes_of(course)) {
        for (const coach::SceneFile& probe : probes) {
            if (probe.name == name) return probe;
        }
    }
    throw Error("the course has no such probe");
}

coach::Attempt read_attempt(const coach::Course& course, const coach::SceneFile& probe) {
    coach::Attempt attempt = coach::ProbeFolder(".", course).read_picture_of(probe);
    if (attempt.picture) check_picture_size(attempt.picture->width, attempt.picture->height);
    return attempt;
}

}  // namespace

/// Every course with its steps and probes. A course of SCD scenes is listed once for each dialect.
RT_EXPORT web_courses() {
    return reply([] {
        Json courses = Json::array();
        for (const std::string_view id : coach::course_ids) {
            const coach::Course course = coach::make_course(id);
            courses.push_back(describe_course(course, Dialect::cs184));
            if (course.extension == ".scd") courses.push_back(describe_course(course, Dialect::cs148));
        }
        return courses;
    });
}

/// All the probes with detours, of which a report may want some.
RT_EXPORT web_stand_ins(const char* course_id, const char* dialect_name) {
    return reply([&] {
        const Dialect dialect = std::string_view(dialect_name) == "cs148" ? Dialect::cs148 : Dialect::cs184;
        Json all = Json::array();
        for (const std::vector<coach::SceneFile>& probes : coach::detour_scenes_of(coach::make_course(course_id))) {
            for (const coach::SceneFile& probe : probes) all.push_back(probe_in(dialect, probe));
        }
        return all;
    });
}

/// Gives what `raytracer coach --pictures . --json` prints.
RT_EXPORT web_coach(const char* course_id) {
    return reply([&] {
        const coach::Course course = coach::make_course(course_id);
        const auto read = [&](const coach::SceneFile& probe) { return read_attempt(course, probe); };
        return Json::parse(coach::to_json(coach::judge_program(course, read)));
    });
}

/// The student's picture of one probe, which is null if there is none that can be read, and the right one.
RT_EXPORT web_probe_pictures(const char* course_id, const char* probe_name) {
    return reply([&] {
        static coach::Attempt attempt;
        static Bitmap right;
        const coach::Course course = coach::make_course(course_id);
        const coach::SceneFile probe = find_probe(course, probe_name);
        attempt = read_attempt(course, probe);
        right = coach::draw_right_picture(course, probe, 1);
        return Json::object(
            {{"theirs", attempt.picture ? address_of(*attempt.picture) : Json()}, {"right", address_of(right)}});
    });
}

}  // namespace rt::web
