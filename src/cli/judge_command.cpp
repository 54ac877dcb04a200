#include <fmt/format.h>

#include <cfloat>
#include <filesystem>
#include <functional>
#include <map>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/path.h"
#include "scd/assets/assets.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"
#include "src/teach/diff/difference.h"
#include "src/teach/rubric/corrections.h"
#include "src/teach/rubric/reports.h"
#include "src/teach/rubric/row_pictures.h"

namespace rt {
namespace {

struct JudgeRequest {
    std::string scene, picture;  ///< Without a picture, the row itself is checked.
    std::string image, out, cache;
    std::map<std::string, std::string> drawing_options;  ///< Those that may change a drawing.
    RowKeys row;
    RowTolerances tolerances;
    std::vector<Correction> corrections;
    bool finds_corrections = false;
    SceneOptions options;
    RenderOptions render;
};

/// Reads a list such as `flipped-vertically,background-not-black:51:76:153`.
std::vector<Correction> to_corrections(const std::string& text) {
    std::vector<Correction> corrections;
    for (const std::string& item : to_fields(text, ",", 1, SIZE_MAX, "")) {
        const std::vector<std::string> fields = to_fields(item, ":", 1, SIZE_MAX, "");
        std::vector<double> numbers;
        for (std::size_t i = 1; i < fields.size(); ++i) numbers.push_back(to_number(fields[i], 0, DBL_MAX));
        corrections.push_back(make_correction(fields[0], std::move(numbers)));
    }
    return corrections;
}

void add_tolerance_options(Arguments& arguments, RowTolerances& tolerances) {
    const auto add = [&](const char* name, double& target, double most, const char* help) {
        arguments.option(name, "X", fmt::format("{} (default {})", help, target),
                         [&target, most](const std::string& text) { target = to_number(text, 0, most); });
    };
    arguments.option("--levels", "N", "by which a channel may miss the expected range (default 2)",
                     [&](const std::string& text) { tolerances.levels = to_int(text, 0, 255); });
    add("--picture-percent", tolerances.picture_percent, 100, "of all pixels must pass");
    add("--mistake-percent", tolerances.mistake_percent, 100, "of each mistake's pixels must pass");
    add("--partial-percent", tolerances.partial_percent, 100, "from which there is partial credit");
    add("--least-grey-ratio", tolerances.least_grey_ratio, DBL_MAX, "for the measure edges");
    add("--most-grey-ratio", tolerances.most_grey_ratio, DBL_MAX, "for the measure edges");
}

JudgeRequest parse_judge_request(std::vector<std::string> words) {
    using Text = const std::string&;
    JudgeRequest request;
    Arguments arguments(std::move(words),
                        "raytracer judge SCENE [PICTURE] [options]\n\n"
                        "Prints as JSON the credit that PICTURE earns in a rubric's row, whose keys are the options.\n"
                        "Without PICTURE, it checks the row. Exits with 0 for full credit, 1 for less, and 2 if it\n"
                        "could not judge.");
    arguments.required("SCENE", request.scene);
    arguments.optional("PICTURE", request.picture);
    arguments.option("--measure", "NAME", "colors (the default), outline or edges",
                     [&](Text text) { request.row.measure = static_cast<Measure>(to_choice(text, measure_names)); });
    arguments.option("--image", "FILE", "the expected picture", [&](Text text) { request.image = text; });
    arguments.option("--drawn-by", "NAME", "raytracer (the default) or reference", [&](Text text) {
        request.row.prefers_reference = to_choice(text, std::array<std::string_view, 2>{"raytracer", "reference"}) == 1;
    });
    arguments.option("--mistakes", "IDS", "that the row is there to catch, between commas",
                     [&](Text text) { request.row.mistakes = to_mistakes(text); });
    add_tolerance_options(arguments, request.tolerances);
    arguments.option("--undo", "LIST", "corrections to apply first, between commas",
                     [&](Text text) { request.corrections = to_corrections(text); });
    arguments.flag("--find-corrections", request.finds_corrections, "add any that make PICTURE pass");
    arguments.option("--out", "FOLDER", "write the pictures for a report there",
                     [&](Text text) { request.out = text; });
    arguments.option("--cache", "FOLDER", "keep the drawings there, for calls with the same scene and options",
                     [&](Text text) { request.cache = text; });
    add_scene_options(arguments, request.options);
    add_render_options(arguments, request.render);
    arguments.parse();
    if (request.options.flatten.width && !request.picture.empty())
        throw UsageError("--size: the size is the picture's");
    request.drawing_options = arguments.given_options();
    // These differ from one student to the next. A drawing's own name has its size.
    for (const char* name : {"--out", "--undo", "--find-corrections", "--size"}) request.drawing_options.erase(name);
    return request;
}

/// Returns a folder within the cache that is named after all that can change a drawing, so that none goes stale.
std::string cache_folder_for(const JudgeRequest& request, const Graph& graph) {
    if (request.cache.empty()) return "";
    std::string key = request.scene + '\n' + graph.source->bytes;
    for (const std::string& asset : graph.asset_files) {
        std::error_code absent;
        key += fmt::format("\n{} {} {}", asset, std::filesystem::file_size(to_path(asset), absent),
                           std::filesystem::last_write_time(to_path(asset), absent).time_since_epoch().count());
    }
    for (const auto& [name, text] : request.drawing_options) key += fmt::format("\n{}={}", name, text);
    std::string folder = fmt::format("{}/{:x}", request.cache, std::hash<std::string>()(key));
    std::error_code unwritable;  // Writing the first drawing reports it.
    std::filesystem::create_directory(to_path(folder), unwritable);
    return folder;
}

/// The instructor's image decides the size, and otherwise the student's picture does.
RowJudge prepare_row(JudgeRequest& request, const std::optional<Bitmap>& picture) {
    RowKeys& row = request.row;
    FlattenOptions& flatten = request.options.flatten;
    if (!request.image.empty()) row.image = read_bitmap(request.image);
    if (const std::optional<Bitmap>& sized = row.image ? row.image : picture) {
        flatten.width = sized->width;
        flatten.height = sized->height;
    }
    // With an image, a row can be judged although its scene uses what we cannot read.
    auto [scene, can_render] = open_scene_despite_errors(request.scene, request.options);
    if (!can_render && (!row.image || !row.mistakes.empty())) throw AlreadyReported();
    if (const std::optional<Graph> flat = without_smoothing_groups(scene.graph)) {
        Diagnostics already_reported;
        scene = {*flat, rt::flatten(*flat, flatten, already_reported)};
    }
    const std::string cache = cache_folder_for(request, scene.graph);
    return {draw_row_pictures(row, scene.graph, scene.world, flatten, request.render, cache), row.measure,
            request.tolerances};
}

}  // namespace

int run_judge(std::vector<std::string> words) {
    JudgeRequest request = parse_judge_request(std::move(words));
    const auto write = [&](const char* name, auto draw) {
        if (request.out.empty()) return;
        const std::string path = fmt::format("{}/{}.bmp", request.out, name);
        for (const std::string& input : {request.picture, request.image}) refuse_to_replace_input(path, input);
        write_image(path, draw());
    };
    std::optional<Bitmap> picture;
    if (!request.picture.empty()) picture = read_bitmap(request.picture);
    const RowJudge row = prepare_row(request, picture);
    write("expected", [&] { return row.expected(); });
    if (!picture) {
        row.check_row();
        return 0;
    }

    const Bitmap scaled = box_filtered(*picture, row.expected().width, row.expected().height);
    std::vector<Correction>& corrections = request.corrections;
    if (request.finds_corrections) corrections = find_corrections(scaled, corrections, row);
    const Bitmap judged = corrected(scaled, corrections, row);
    const RowVerdict verdict = row.judge(judged);
    write("judged", [&]() -> const Bitmap& { return judged; });
    write("heat-map", [&] { return draw_heat_map(judged, verdict.comparison); });
    write("to-diagnose", [&] {
        std::vector<Correction> exact = corrections;
        std::erase_if(exact, [](const Correction& correction) { return correction.resamples(); });
        return corrected(scaled, exact, row);
    });
    print_result(to_json(verdict, scaled, corrections));
    return verdict.passes() ? 0 : 1;
}

}  // namespace rt
