#include "framework/io/error.h"
#include "scd/vocabulary/keywords.h"
#include "src/cli/commands.h"
#include "src/cli/scene_options.h"
#include "src/teach/facts/dialects.h"
#include "src/teach/facts/scene_facts.h"

namespace rt {

int run_facts(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer facts SCENE [options]\n\n"
                        "Prints as JSON what a grader needs to know of a scene. Exits with 0 if the scene can be\n"
                        "rendered, 1 if it has errors, and 2 if it could not be read at all.");
    std::string path;
    std::optional<Dialect> dialect;
    arguments.required("SCENE", path);
    arguments.option(
        "--in-dialect", "NAME", "print the SCD scene itself, spelled for cs184 or cs148",
        [&](const std::string& text) { dialect = static_cast<Dialect>(to_choice(text, keywords::dialects)); });
    arguments.parse();
    if (dialect && !is_scd(path)) throw UsageError("--in-dialect: only an SCD scene has a dialect");

    const auto [scene, can_render] = open_scene_despite_errors(path, {});
    print_result(dialect ? in_dialect(scene.graph, *dialect) : to_json(facts_of(scene.graph, scene.world, can_render)));
    return can_render ? 0 : 1;
}

}  // namespace rt
