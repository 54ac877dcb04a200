#include "src/teach/rubric/ladder_list.h"

#include "scd/flatten/flatten.h"
#include "scd/vocabulary/keywords.h"
#include "src/teach/coach/program_model.h"
#include "src/teach/facts/dialects.h"
#include "src/teach/facts/scene_facts.h"
#include "src/teach/json.h"

namespace rt {
namespace {

Json listed_scene(const coach::SceneFile& scene, const std::string& extension) {
    const Graph graph = coach::load_probe(scene.text, extension);
    Diagnostics already_reported;
    const SceneFacts facts = facts_of(graph, flatten(graph, {}, already_reported), true);
    Json texts = Json::object();
    for (std::size_t i = 0; facts.dialect && i < material_keys_by_dialect.size(); ++i)
        texts[std::string(keywords::dialects[i])] = in_dialect(graph, static_cast<Dialect>(i));
    return Json::object({{"name", scene.name},
                         {"file", scene.name + extension},
                         {"text", scene.text},
                         {"in_dialect", texts},
                         {"facts", Json::parse(to_json(facts))}});
}

}  // namespace

std::string list_ladder(const coach::Course& course) {
    Json steps = Json::array();
    const std::vector<std::vector<coach::SceneFile>> detour_scenes = coach::detour_scenes_of(course);
    for (const coach::Step& step : course.steps) {
        Json needs = Json::array(), scenes = Json::array(), detours = Json::array();
        for (const coach::Step* need : coach::with_needs(course, {&step})) {
            if (need != &step) needs.push_back(need->id);
        }
        for (const coach::SceneFile& scene : coach::scenes_of(step))
            scenes.push_back(listed_scene(scene, course.extension));
        for (const coach::SceneFile& scene : detour_scenes[steps.size()])
            detours.push_back(listed_scene(scene, course.extension));
        steps.push_back(Json::object({{"id", step.id},
                                      {"title", step.title},
                                      {"formula", step.formula},
                                      {"needs", needs},
                                      {"scenes", scenes},
                                      {"detours", detours}}));
    }
    return json_text(Json::object({{"course", course.id}, {"steps", steps}})) + '\n';
}

}  // namespace rt
