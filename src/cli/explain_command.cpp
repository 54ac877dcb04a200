#include <fmt/format.h>

#include "src/cli/commands.h"
#include "src/cli/scene_options.h"
#include "src/teach/explain/explanation.h"

namespace rt {

int run_explain(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer explain SCENE X Y [options]\n\n"
                        "Shows each ray, hit, shadow test and shading term of one pixel. 0 0 is the top left.");
    std::string path, column, row;
    SceneOptions options;
    RenderOptions render_options;
    bool as_json = false;
    arguments.required("SCENE", path);
    arguments.required("X", column);
    arguments.required("Y", row);
    arguments.flag("--json", as_json, "print JSON");
    add_scene_options(arguments, options);
    add_render_options(arguments, render_options);
    arguments.parse();
    const int x = to_int(column, 0, limits::image_side);
    const int y = to_int(row, 0, limits::image_side);

    const OpenScene scene = open_scene(path, options);
    const RenderSettings& settings = scene.world.settings;
    if (x >= settings.width || y >= settings.height) {
        throw UsageError(fmt::format("pixel {} {} is outside the image of {}x{}, whose last is {} {}", x, y,
                                     settings.width, settings.height, settings.width - 1, settings.height - 1));
    }
    const SceneAccel accel(scene.world, render_options.threads);
    const Explanation explanation = explain_pixel(scene.graph, accel, render_options, x, y);
    print_result(as_json ? to_json(explanation) : to_text(explanation));
    return 0;
}

}  // namespace rt
