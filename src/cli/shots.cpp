#include "src/cli/shots.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/output_file.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "scd/flatten/node_counts.h"
#include "src/cli/outputs.h"

namespace rt {
namespace {

namespace fs = std::filesystem;

/// A scene may choose its output's name, but not its folder.
std::vector<std::string> paths_named_by(const CameraNode& camera, const Graph& graph) {
    const std::string name = camera.output.substr(camera.output.find_last_of("/\\:") + 1);
    if (!camera.picture.tone_map && !graph.settings.picture.tone_map) return {name};
    return {to_path(name).replace_extension(".exr").string(), to_path(name).replace_extension(".png").string()};
}

std::set<std::uint32_t> cameras_with_output(const FlattenOptions& options, const Graph& graph) {
    std::set<std::uint32_t> cameras;
    for (const Instance* instance : camera_instances(graph)) {
        const CameraNode& camera = graph.cameras[instance->target.index];
        if (is_camera_chosen(options, graph, *instance) && !camera.output.empty())
            cameras.insert(instance->target.index);
    }
    return cameras;
}

/// Throws `Error` if another camera has `taken` the name.
void take_name(const std::string& path, std::set<std::string>& taken) {
    if (taken.insert(path).second) return;
    throw Error(fmt::format("two cameras would write {}; rename one, or choose one with --camera", in_quotes(path)));
}

/// The shots of the cameras that name their own output; if there are none, one to the default name.
std::vector<Shot> shots_named_by_scene(const FlattenOptions& options, const Graph& graph) {
    std::vector<Shot> shots;
    std::set<std::string> taken;
    for (const std::uint32_t index : cameras_with_output(options, graph)) {
        const CameraNode& camera = graph.cameras[index];
        shots.push_back(
            {options.frame, options.camera.empty() ? camera.name : options.camera, paths_named_by(camera, graph)});
        for (const std::string& path : shots.back().paths) take_name(path, taken);
    }
    if (shots.empty()) shots.push_back({options.frame, options.camera, {"output.bmp"}});
    return shots;
}

FrameRange frames_of(const RenderRequest& request, const Graph& graph) {
    const int only = request.scene_options.flatten.frame;
    if (!request.all_frames) return request.frames.value_or(FrameRange{only, only});
    if (!graph.settings.frames) throw UsageError("--frames all needs (Settings (frames n)) in the scene; or give A:B");
    return {0, *graph.settings.frames - 1};
}

std::vector<Shot> list_shots(const RenderRequest& request, const Graph& graph) {
    if (request.output.empty()) return shots_named_by_scene(request.scene_options.flatten, graph);
    const bool is_numbered = request.is_animation() || request.scene_options.has_frame;
    const FrameRange frames = frames_of(request, graph);
    std::vector<Shot> shots;
    shots.reserve(static_cast<std::size_t>(frames.count()));
    for (int i = 0; i < frames.count(); ++i) {
        shots.push_back({frames[i],
                         request.scene_options.flatten.camera,
                         {is_numbered ? with_frame_number(request.output, frames[i]) : request.output}});
    }
    return shots;
}

bool file_exists(const std::string& path) {
    std::error_code ignored;
    return fs::exists(to_path(path), ignored);
}

bool is_rendered(const Shot& shot) {
    std::error_code ignored;
    return std::all_of(shot.paths.begin(), shot.paths.end(),
                       [&](const std::string& path) { return fs::is_regular_file(to_path(path), ignored); });
}

}  // namespace

void check_output_names(const Graph& graph, const FlattenOptions& options, Diagnostics& diagnostics) {
    std::set<std::string> taken;
    for (const std::uint32_t index : cameras_with_output(options, graph)) {
        const CameraNode& camera = graph.cameras[index];
        try {
            for (const std::string& path : paths_named_by(camera, graph)) {
                output_format(path);
                take_name(path, taken);
                refuse_to_replace_input(path, graph);
            }
        } catch (const Error& error) {
            diagnostics.warning({graph.source.get(), camera.offset}, error.what(),
                                "as it stands, this renders only with an OUTPUT on the command line");
        }
    }
}

bool makes_one_gif(const RenderRequest& request) { return request.is_animation() && !has_frame_number(request.output); }

std::vector<Shot> plan_shots(const RenderRequest& request, const Graph& graph) {
    std::vector<Shot> shots = list_shots(request, graph);
    if (request.skip_existing) std::erase_if(shots, is_rendered);
    std::set<fs::path> writable_folders;
    for (const Shot& shot : shots) {
        for (const std::string& path : shot.paths) {
            output_format(path);
            const bool is_new_folder = writable_folders.insert(to_path(path).parent_path()).second;
            const bool exists = file_exists(path);
            if (exists) refuse_to_replace_input(path, graph);
            if (exists || is_new_folder) check_writable(path);
        }
        if (makes_one_gif(request)) break;
    }
    return shots;
}

}  // namespace rt
