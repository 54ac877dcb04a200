#include <fmt/format.h>

#include <algorithm>

#include "framework/image/image_file.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"
#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/diff/difference.h"

namespace rt {
namespace {

/// With those of `words` that are options of `explain` too.
std::string explain_command(const std::string& scene, const Diagnosis& diagnosis,
                            const std::vector<std::string>& words) {
    if (!diagnosis.pixel) return "";
    std::string command = fmt::format("raytracer explain {} {} {} --size {}x{}",
                                      shell_word(scene.starts_with('-') ? "./" + scene : scene), diagnosis.pixel->x,
                                      diagnosis.pixel->y, diagnosis.width, diagnosis.height);
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        if (!words[i].starts_with("--")) continue;
        const std::string name = words[i].substr(0, words[i].find('='));
        const bool is_flag = name == "--json" || name == "--strict" || name == "--no-shadows";
        std::string option = ' ' + shell_word(words[i]);
        if (!is_flag && name == words[i] && i + 1 < words.size()) option += ' ' + shell_word(words[++i]);
        if (name != "--json" && name != "--out" && name != "--size" && name != "--threads") command += option;
    }
    return command;
}

}  // namespace

int run_diagnose(std::vector<std::string> words) {
    const auto names_course = [](const std::string& word) { return word.substr(0, word.find('=')) == "--course"; };
    const auto options_end = std::find(words.begin(), words.end(), "--");
    if (std::any_of(words.begin(), options_end, names_course)) return run_diagnose_weekend(std::move(words));

    const std::vector<std::string> as_typed = words;
    Arguments arguments(
        std::move(words),
        "raytracer diagnose SCENE IMAGE [options]\n"
        "raytracer diagnose --course weekend IMAGE [--image NUMBER] [--edition NAME] [--json] [--out PICTURE]\n\n"
        "Says what IMAGE proves about the ray tracer that drew it from SCENE: its classic mistakes, or\n"
        "the stage at fault. Exits with 0 if IMAGE is correct, 1 if not, and 2 if it could not compare.");
    std::string scene_path, image_path;
    std::optional<std::string> sheet_path;
    SceneOptions options;
    RenderOptions render_options;
    bool as_json = false;
    arguments.required("SCENE", scene_path);
    arguments.required("IMAGE", image_path);
    arguments.flag("--json", as_json, "print JSON");
    arguments.option("--out", "PICTURE", "write IMAGE, the right picture and the wrong pixels side by side",
                     [&](const std::string& text) { sheet_path = text; });
    add_scene_options(arguments, options);
    add_render_options(arguments, render_options);
    arguments.parse();
    if (sheet_path) check_out_picture(*sheet_path, {image_path});

    const PictureFile file = read_picture(image_path);
    const Bitmap& picture = file.bitmap;
    FlattenOptions& flatten = options.flatten;
    if (flatten.width.value_or(picture.width) != picture.width ||
        flatten.height.value_or(picture.height) != picture.height) {
        throw UsageError(fmt::format("--size: the size is the image's, {}x{}", picture.width, picture.height));
    }
    flatten.width = picture.width;
    flatten.height = picture.height;
    const Graph graph = open_scene(scene_path, options).graph;
    if (sheet_path) refuse_to_replace_input(*sheet_path, graph);

    const Diagnosis diagnosis = diagnose(graph, flatten, render_options, file);
    if (sheet_path) write_image(*sheet_path, draw_side_by_side(diagnosis, picture));
    const std::string explain = explain_command(scene_path, diagnosis, as_typed);
    print_result(as_json ? to_json(diagnosis, explain) : to_text(diagnosis, explain));
    return diagnosis.verdict == Verdict::correct ? 0 : 1;
}

}  // namespace rt
