// The ladders themselves, before any program is run on them.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "src/teach/courses/course.h"
#include "src/teach/mistakes/mistakes.h"

namespace rt::test {
namespace {

TEST_CASE("courses: a .test probe has no spelling that the course's own files lack") {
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

TEST_CASE("courses: a step needs only earlier ones, its mistakes are listed, and its probes have names of their own") {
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
