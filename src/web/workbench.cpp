#include "src/web/workbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/io/error.h"
#include "scd/vocabulary/samples.h"
#include "src/teach/passes/passes.h"

namespace rt::web {
namespace {

void check_range(std::string_view what, std::optional<int> value, int low, int high) {
    if (value && (*value < low || *value > high)) throw Error(fmt::format("{} must be from {} to {}", what, low, high));
}

}  // namespace

void check_picture_size(int width, int height) {
    if (double(width) * height <= most_pixels) return;
    throw Error(fmt::format("a picture of {}x{} is past the page's limit of 4096x4096 pixels", width, height));
}

Workbench::Workbench(const std::string& path, const LoadOptions& options)
    : graph(load_scene(read_text_or_mesh(path), options, diagnostics)) {}

Shot::Shot(const Graph& graph, FlattenOptions options, Diagnostics diagnostics, AccelCache& cache)
    : graph_(graph), options_(std::move(options)), diagnostics_(std::move(diagnostics)), cache_(cache) {
    check_range("the width", options_.width, 1, limits::image_side);
    check_range("the height", options_.height, 1, limits::image_side);
    check_range("the number of samples", options_.samples, 1, limits::samples);
    check_range("the depth", options_.depth, 0, limits::depth);
    check_range("the frame", options_.frame, 0, limits::frames);
    options_.max_instances = most_instances;
    world_ = flatten(graph_, options_, diagnostics_);
    own_camera_ = world_.camera;
    own_settings_ = world_.settings;
    check_picture_size(own_settings_.width, own_settings_.height);
    if (!options_.samples || own_settings_.integrator.kind == IntegratorKind::path) return;
    if (const std::string problem = sample_count_problem(*options_.samples); !problem.empty()) throw Error(problem);
}

const SceneAccel& Shot::accel() {
    if (diagnostics_.has_errors()) throw Error("the scene has errors");
    if (!accel_) accel_.emplace(world_, 1, &cache_);
    return *accel_;
}

void Shot::aim(const Orbit& orbit, int coarseness, Pass pass) {
    world_.camera = moved(own_camera_, orbit);
    RenderSettings& settings = world_.settings = own_settings_;
    prepare_for_pass(settings, pass);
    if (coarseness == 0) return;
    settings.width = std::max(1, settings.width / coarseness);
    settings.height = std::max(1, settings.height / coarseness);
    settings.samples = 1;
}

Image Shot::geometry_pass(const Camera& camera, int width, int height, int samples, Pass pass) {
    const SceneAccel& prepared = accel();
    const Camera aimed = std::exchange(world_.camera, camera);
    const RenderSettings settings = std::exchange(
        world_.settings,
        {.width = width, .height = height, .samples = samples, .compatibility = own_settings_.compatibility});
    std::vector<Light> lights = std::exchange(world_.lights, {});
    // Only running out of memory can throw here, and that ends the worker.
    Image values = render_linear(prepared, {.pass = pass});
    world_.camera = aimed;
    world_.settings = settings;
    world_.lights = std::move(lights);
    return values;
}

}  // namespace rt::web
