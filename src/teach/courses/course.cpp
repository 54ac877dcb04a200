#include "src/teach/courses/course.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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
    if (id == "cs184") return {"cs184", ".scd", false, whitted_ladder(SceneBuilder(Format::scd, seed))};
    if (id == "cse167") return {"cse167", ".test", true, whitted_ladder(SceneBuilder(Format::test, seed))};
    if (id == "cse168") return {"cse168", ".test", false, path_ladder(SceneBuilder(Format::test, seed))};
    throw Error(fmt::format("{} is not a course", in_quotes(id)));
}

SceneFile main_scene(const Probe& probe) { return scene_file(probe, "", probe.scene); }
SceneFile lit_scene(const Probe& probe) { return scene_file(probe, "-lit", probe.lit); }
SceneFile control_scene(const Probe& probe) { return scene_file(probe, "-off", probe.control); }

std::vector<SceneFile> scenes_of(const Step& step) {
    std::vector<SceneFile> scenes;
    for (const Probe& probe : step.probes) {
        scenes.push_back(main_scene(probe));
        if (!probe.lit.empty()) scenes.push_back(lit_scene(probe));
        if (!probe.control.empty()) scenes.push_back(control_scene(probe));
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
        for (const Probe& probe : each->probes) wanted.insert(probe.needs.begin(), probe.needs.end());
    }
    return steps;
}

}  // namespace rt::coach
