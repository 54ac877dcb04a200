#include "src/cli/scene_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>

#include "framework/platform/platform.h"
#include "scd/vocabulary/keywords.h"
#include "scd/vocabulary/samples.h"

namespace rt {
namespace {

void refuse_if(const std::string& problem) {
    if (!problem.empty()) throw UsageError(problem);
}

void read_size(const std::string& text, FlattenOptions& options) {
    const auto sides = to_fields(text, "xX", 1, 2, "WxH or W");
    options.width = to_int(sides[0], 1, limits::image_side);
    if (sides.size() == 1) return;
    options.height = to_int(sides[1], 1, limits::image_side);
    refuse_if(image_size_problem(*options.width, *options.height));
}

Isa read_isa(const std::string& text) {
    std::array<std::string_view, all_isas.size()> names;
    std::transform(all_isas.begin(), all_isas.end(), names.begin(), [](Isa isa) { return name_of(isa); });
    const Isa isa = all_isas[to_choice(text, names)];
    if (is_supported(isa)) return isa;
    throw UsageError(fmt::format("this processor lacks {}; its best is {}", name_of(isa), name_of(best_isa())));
}

}  // namespace

void add_load_options(Arguments& arguments, SceneOptions& options) {
    using Text = const std::string&;
    arguments.option("--dialect", "NAME", "cs184 or cs148, in place of the file's own", [&](Text text) {
        options.load.dialect = static_cast<Dialect>(to_choice(text, keywords::dialects));
    });
    arguments.option("--shading", "MODE", "flat or smooth, for every mesh", [&](Text text) {
        options.load.smooth = to_choice(text, keywords::spelled("flat", "smooth")) == 1;
    });
    arguments.option("--backface", "MODE", "flip, keep or cull, for every mesh", [&](Text text) {
        options.load.backface = static_cast<Backface>(to_choice(text, keywords::backfaces));
    });
    arguments.option("--integrator", "NAME",
                     fmt::format("in place of the scene's own: {}", fmt::join(keywords::integrators, ", ")),
                     [&](Text text) {
                         options.load.integrator = static_cast<IntegratorKind>(to_choice(text, keywords::integrators));
                     });
    arguments.option("--exposure", "X", "multiply the colours of an 8-bit picture by this (default 1)", [&](Text text) {
        options.load.exposure = to_number(text, limits::least_factor, limits::greatest_factor);
    });
    arguments.option("--max-instances", "N", "raise the limit of 20 million flattened nodes", [&](Text text) {
        options.flatten.max_instances = static_cast<std::uint64_t>(to_whole_number(text, 1, limits::instances));
    });
    arguments.flag("--strict", options.strict, "treat warnings as errors");
}

void add_scene_options(Arguments& arguments, SceneOptions& options) {
    using Text = const std::string&;
    FlattenOptions& flatten = options.flatten;
    arguments.option("--size", "WxH|W", "image size; with W alone the height follows the camera",
                     [&](Text text) { read_size(text, flatten); });
    arguments.option("--samples", "N", "rays per pixel: a perfect square (default 4), or any number of paths (64)",
                     [&](Text text) { flatten.samples = to_int(text, 1, limits::samples); });
    arguments.option("--depth", "N", "bounces after the camera ray",
                     [&](Text text) { flatten.depth = to_int(text, 0, limits::depth); });
    arguments.flag("--no-shadows", flatten.no_shadows, "cast no shadow rays");
    arguments.option("--camera", "NAME", "a camera's name or instance label",
                     [&](Text text) { flatten.camera = text; });
    add_load_options(arguments, options);
    arguments.option("--frame", "N", "one frame of an animation (default 0)", [&](Text text) {
        flatten.frame = to_int(text, -limits::frames, limits::frames);
        options.has_frame = true;
    });
}

void add_render_options(Arguments& arguments, RenderOptions& options) {
    using Text = const std::string&;
    options.threads = usable_cores();
    arguments.option("--seed", "N", "for sampled effects (default 0)", [&](Text text) {
        options.seed = static_cast<std::uint32_t>(to_whole_number(text, 0, UINT32_MAX));
    });
    arguments.option("--threads", "N", "default: all usable cores",
                     [&](Text text) { options.threads = to_int(text, 1, limits::threads); });
    arguments.option("--isa", "NAME", "vector path: baseline, avx2 or avx512 (default: the best)",
                     [&](Text text) { options.isa = read_isa(text); });
}

void check_samples(const FlattenOptions& options, const World& world) {
    if (!options.samples || world.settings.integrator.kind == IntegratorKind::path) return;
    if (const std::string problem = sample_count_problem(*options.samples); !problem.empty())
        throw UsageError("--samples: " + problem);
}

OpenScene open_scene(const std::string& path, const SceneOptions& options) {
    auto [scene, can_render] = open_scene_despite_errors(path, options);
    if (!can_render) throw AlreadyReported();
    return std::move(scene);
}

std::pair<OpenScene, bool> open_scene_despite_errors(const std::string& path, const SceneOptions& options) {
    Reporter reporter(options.strict);
    OpenScene scene{load_scene(read_text_or_mesh(path, Pipes::allowed), options.load, reporter.diagnostics()), {}};
    scene.world = flatten(scene.graph, options.flatten, reporter.diagnostics());
    check_samples(options.flatten, scene.world);
    try {
        reporter.flush();
    } catch (const AlreadyReported&) {
        return {std::move(scene), false};
    }
    return {std::move(scene), true};
}

}  // namespace rt
