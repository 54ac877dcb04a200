#include "src/teach/courses/course.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

/// Heads a scene with what it shows, and has a `.test` scene name its picture after the probe.
SceneFile scene_file(const Probe& probe, const std::string& suffix, const std::string& scene) {
    const std::string name = probe.name + suffix;
    std::string text = fmt::format("# This probe shows {}.\n{}", probe.shows, scene);
    if (scene.starts_with("size "))
        text.insert(text.find('\n', text.find('\n') + 1) + 1, fmt::format("output {}.png\n", name));
    return {name, text};
}

std::vector<Step> ladder_of(const Course& course, const Detours& detours) {
    const SceneBuilder blank(course.extension == ".scd" ? Format::scd : Format::test, course.seed, detours);
    return course.id == "cse168" ? path_ladder(blank) : whitted_ladder(blank);
}

void name_detour(Probe& probe, Detour detour) {
    constexpr std::array<std::string_view, 3> suffixes{"-faceted", "-sunlit", "-unmirrored"};
    constexpr std::array<std::string_view, 3> notes{" (triangles stand in for balls)",
                                                    " (directional lights stand in for point lights)", ""};
    probe.name += suffixes[static_cast<std::size_t>(detour)];
    probe.shows += notes[static_cast<std::size_t>(detour)];
}

}  // namespace

bool lists(const Ids& ids, std::string_view id) { return std::find(ids.begin(), ids.end(), id) != ids.end(); }

Ids joined(Ids first, const Ids& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

const Step* Course::find(std::string_view step) const {
    const auto found = std::find_if(steps.begin(), steps.end(), [&](const Step& each) { return each.id == step; });
    return found == steps.end() ? nullptr : &*found;
}

Course make_course(std::string_view id, std::uint32_t seed) {
    const auto known = std::find(course_ids.begin(), course_ids.end(), id);
    if (known == course_ids.end()) throw Error(fmt::format("{} is not a course", in_quotes(id)));
    Course course{.id = *known,
                  .extension = id == "cs184" ? ".scd" : ".test",
                  .fixes_sample_place = id == "cse167",
                  .seed = seed};
    if (id == "cs184") course.detours = {Detour::sunlit};
    if (id == "cse167") course.detours = {Detour::faceted, Detour::sunlit, Detour::unmirrored};
    course.steps = ladder_of(course, {});
    return course;
}

Course with_detours(const Course& course, const Detours& detours) {
    Course changed = course;
    changed.steps = ladder_of(course, detours);
    for (const Detour detour : detours) {
        Detours others = detours;
        others.erase(detour);
        const std::vector<Step> without = others.empty() ? course.steps : ladder_of(course, others);
        for (std::size_t i = 0; i < without.size(); ++i) {
            for (std::size_t k = 0; k < without[i].probes.size(); ++k) {
                Probe& probe = changed.steps[i].probes[k];
                if (probe.scene != without[i].probes[k].scene) name_detour(probe, detour);
            }
        }
    }
    return changed;
}

SceneFile main_scene(const Probe& probe) { return scene_file(probe, "", probe.scene); }
SceneFile lit_scene(const Probe& probe) { return scene_file(probe, "-lit", probe.lit); }
SceneFile control_scene(const Probe& probe) { return scene_file(probe, "-off", probe.control); }

std::vector<SceneFile> scenes_of(const Step& step) {
    std::vector<SceneFile> scenes;
    for (const bool covers : {true, false}) {
        for (const Probe& probe : step.probes) {
            if (probe.covers.empty() == covers) continue;
            scenes.push_back(main_scene(probe));
            if (!probe.lit.empty()) scenes.push_back(lit_scene(probe));
            if (!probe.control.empty()) scenes.push_back(control_scene(probe));
        }
    }
    return scenes;
}

std::vector<std::vector<SceneFile>> detour_scenes_of(const Course& course) {
    std::vector<Detours> choices(1);
    for (const Detour detour : course.detours) {
        for (std::size_t i = 0, count = choices.size(); i < count; ++i) {
            choices.push_back(choices[i]);
            choices.back().insert(detour);
        }
    }
    std::set<std::string> names;
    std::vector<std::vector<SceneFile>> scenes(course.steps.size());
    for (const Detours& detours : choices) {
        const Course changed = with_detours(course, detours);
        for (std::size_t i = 0; i < scenes.size(); ++i) {
            for (SceneFile& scene : scenes_of(changed.steps[i])) {
                if (names.insert(scene.name).second && !detours.empty()) scenes[i].push_back(std::move(scene));
            }
        }
    }
    return scenes;
}

std::vector<const Step*> with_needs(const Course& course, const std::vector<const Step*>& chosen) {
    std::set<std::string_view> wanted;
    for (const Step* step : chosen) wanted.insert(step->id);
    std::vector<const Step*> steps;
    for (auto each = course.steps.rbegin(); each != course.steps.rend(); ++each) {
        if (!wanted.contains(each->id)) continue;
        steps.insert(steps.begin(), &*each);
        wanted.insert(each->needs.begin(), each->needs.end());
        wanted.insert(each->affected_by.begin(), each->affected_by.end());
        for (const Probe& probe : each->probes) {
            if (!probe.is_overview) wanted.insert(probe.needs.begin(), probe.needs.end());
        }
    }
    return steps;
}

}  // namespace rt::coach
