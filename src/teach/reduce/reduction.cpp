#include "src/teach/reduce/reduction.h"

#include <fmt/format.h>

#include "framework/io/path.h"
#include "scd/write/write.h"
#include "src/teach/reduce/delta_debugging.h"
#include "src/teach/reduce/same_fault.h"
#include "src/teach/reduce/student_program.h"

namespace rt {
namespace {

constexpr TimeLimits first_time_limits{120, 10};

struct Interrupted : std::exception {};

/// Returns the scene as its author wrote it, unless it must be converted or must name its files from another folder.
std::string starting_text(const Graph& graph, const std::string& output) {
    const Source& source = *graph.source;
    if (!is_scd(source.path) && reduced_extension(graph) == ".scd") return write_scd(graph, output);
    if (graph.asset_files.empty() || real_folder_of(source.path) == real_folder_of(output)) return source.bytes;
    std::vector<const AssetPath*> files;
    for (const MeshNode& mesh : graph.meshes) files.push_back(&mesh.file);
    for (const TextureNode& texture : graph.textures) files.push_back(&texture.file);
    return with_files_renamed(source.bytes, [&](const std::string& written) {
        for (const AssetPath* file : files) {
            if (file->written != written || file->found.empty() || to_path(written).is_absolute()) continue;
            return (real_folder_of(file->found) / to_path(file->found).filename())
                .lexically_proximate(real_folder_of(output))
                .generic_string();
        }
        return written;
    });
}

class Reducer {
public:
    Reducer(const Graph& graph, const ReduceRequest& request, const std::function<void(const Reduction&)>& after_run)
        : graph_(graph),
          request_(request),
          after_run_(after_run),
          prune_(reduced_extension(graph) == ".test" ? prune_test : prune_scd),
          program_(request.command, reduced_extension(graph),
                   graph.asset_files.empty() ? std::nullopt : std::optional(real_folder_of(request.output))),
          time_limits_(request.seconds ? TimeLimits{*request.seconds} : first_time_limits) {
        Diagnostics already_reported;
        whole_ = flatten(graph, request.flatten, already_reported);
        special_cases_ = special_cases_of(whole_);
    }

    Reduction run() {
        try {
            const std::string text = starting_text(graph_, request_.output);
            reduction_.before = reduction_.after = size_of(text, whole_);
            reduction_.state = shrink(text);
        } catch (const Interrupted&) {
            reduction_.state = Reduction::State::unfinished;
        }
        return reduction_;
    }

private:
    Reduction::State shrink(const std::string& text) {
        if (!is_first_picture_wrong(text)) return Reduction::State::already_right;
        reduction_.scene = text;
        after_run_(reduction_);
        const std::string tidied = prune_(text, {}).text;
        if (tidied != text && !stays_wrong(tidied) && reduction_.failed_runs == 0)
            return Reduction::State::right_once_tidied;
        minimize(tidied, prune_, [&](const std::string& smaller) { return stays_wrong(smaller); });
        return Reduction::State::finished;
    }

    Drawing draw(const std::string& text) {
        Drawing drawing = program_.draw(text, time_limits_);
        if (is_interrupted()) throw Interrupted();
        ++reduction_.runs;
        if (!drawing.picture) ++reduction_.failed_runs;
        return drawing;
    }

    FlattenOptions options_for(const Bitmap& picture, std::optional<int> samples) const {
        FlattenOptions options = request_.flatten;
        options.width = picture.width;
        options.height = picture.height;
        if (samples) options.samples = samples;
        return options;
    }

    bool is_drawn_wrongly(const Graph& graph, const Bitmap& picture, std::optional<int> samples) const {
        return is_wrong(graph, options_for(picture, samples), request_.render, picture);
    }

    Fault fault_of(const Graph& graph, const Bitmap& picture) const {
        return {diagnose(graph, options_for(picture, {}), request_.render, picture), picture};
    }

    bool is_first_picture_wrong(const std::string& text) {
        const Drawing drawing = draw(text);
        const bool was_stopped = drawing.outcome.end == ProcessOutcome::End::stopped;
        if (!drawing.picture) {
            throw NoFirstPicture(fmt::format("on the whole scene, the program {}{}", drawing.failure,
                                             was_stopped ? "; --timeout gives it longer" : ""),
                                 drawing.outcome.last_output);
        }
        time_limits_ = {request_.seconds.value_or(2 + 5 * drawing.seconds_to_draw)};
        if (was_stopped) time_limits_.seconds_after_picture = 0.25;
        if (!is_drawn_wrongly(graph_, *drawing.picture, {})) return false;
        has_fault_besides_aliasing_ = whole_.settings.integrator.kind == IntegratorKind::whitted &&
                                      whole_.settings.samples > 1 && is_drawn_wrongly(graph_, *drawing.picture, 1);
        first_fault_ = last_fault_ = fault_of(graph_, *drawing.picture);
        return true;
    }

    /// Students' loaders seldom expect a scene without a camera, a light or a shape.
    bool has_the_essentials(const Graph& graph, const World& world) const {
        return !world.shapes.empty() && world.lights.empty() == whole_.lights.empty() &&
               (world.camera.source == no_instance) == (whole_.camera.source == no_instance) &&
               graph.settings.dialect == graph_.settings.dialect;
    }

    /// If `picture` of a smaller scene still shows the fault, this remembers how, and returns true.
    bool keeps_fault(const Graph& graph, const Bitmap& picture) {
        if (!is_drawn_wrongly(graph, picture, {})) return false;
        if (has_fault_besides_aliasing_ && !is_drawn_wrongly(graph, picture, 1)) return false;
        Fault fault = fault_of(graph, picture);
        if (!fault.continues(first_fault_, last_fault_)) return false;
        last_fault_ = std::move(fault);
        return true;
    }

    bool stays_wrong(const std::string& text) {
        Diagnostics problems;
        const Graph graph = load_scene({request_.output, text}, request_.load, problems);
        const World world = flatten(graph, request_.flatten, problems);
        if (problems.has_errors() || !has_the_essentials(graph, world)) return false;
        if (special_cases_of(world).has_more_than(special_cases_)) return false;
        const std::optional<Bitmap> picture = draw(text).picture;
        const bool is_kept = picture && keeps_fault(graph, *picture);
        if (is_kept) {
            reduction_.scene = text;
            reduction_.after = size_of(text, world);
        }
        after_run_(reduction_);
        return is_kept;
    }

    /// The world of a `.test` scene has one shape for many triangles, and an ambient light that its text has not.
    SceneSize size_of(const std::string& text, const World& world) const {
        const auto count = [&](PartKind kind) { return prune_(text, {kind}).parts; };
        if (prune_ == prune_test) return {count(PartKind::shape), count(PartKind::light), count(PartKind::transform)};
        return {world.shapes.size(), world.lights.size(), count(PartKind::transform)};
    }

    const Graph& graph_;
    const ReduceRequest& request_;
    const std::function<void(const Reduction&)>& after_run_;
    Prune prune_;
    StudentProgram program_;
    World whole_;
    SpecialCases special_cases_;  ///< Those of the whole scene. A smaller one may have no others.
    Fault first_fault_, last_fault_;
    TimeLimits time_limits_;
    bool has_fault_besides_aliasing_ = false;  ///< If so, jagged edges alone do not make a scene wrong.
    Reduction reduction_;
};

}  // namespace

std::string reduced_extension(const Graph& graph) {
    return extension_of(graph.source->path) == ".test" ? ".test" : ".scd";
}

Reduction reduce(const Graph& graph, const ReduceRequest& request,
                 const std::function<void(const Reduction&)>& after_run) {
    return Reducer(graph, request, after_run).run();
}

std::string to_text(const SceneSize& size) {
    const auto counted = [](std::size_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    return fmt::format("{}, {} and {}", counted(size.shapes, "shape"), counted(size.lights, "light"),
                       counted(size.transforms, "transform"));
}

}  // namespace rt
