#include "src/teach/diagnose/imitation/scene_clues.h"

#include <algorithm>
#include <cmath>

#include "scd/flatten/instance_paths.h"
#include "src/teach/diagnose/imitation/flawed_tracer.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {

double find_small_offset(const SceneAccel& accel, const RenderOptions& options) {
    constexpr int probes = 8;
    constexpr double largest = 0.02, share_of_distance = 0.02;
    const RenderSettings& settings = accel.world.settings;
    std::vector<double> distances;
    for (int i = 0; i < probes * probes; ++i) {
        const int x = (2 * (i % probes) + 1) * settings.width / (2 * probes);
        const int y = (2 * (i / probes) + 1) * settings.height / (2 * probes);
        const RayTrace ray = trace_pixel(accel, options, x, y).samples.front().rays.front();
        if (ray.hit) distances.push_back(ray.hit->t * ray.direction.norm());
    }
    if (distances.empty()) return largest;
    std::sort(distances.begin(), distances.end());
    return std::min(largest, share_of_distance * distances[distances.size() / 2]);
}

bool flawed_tracer_agrees(World& world, const SceneAccel& accel, const RenderOptions& options) {
    constexpr int side = 40;
    TrialSettings trial(world);
    if (trial->integrator.kind != IntegratorKind::whitted) return false;
    trial->width = trial->height = side;
    const Image right = render_linear(accel, options);
    const Image flawed = render_flawed(accel, {}, {0, 0, side, side}, 1);

    int differing = 0;
    for (std::size_t i = 0; i < right.channels.size(); ++i) {
        differing += !(std::abs(right.channels[i] - flawed.channels[i]) < 4 / 255.0F);
    }
    return differing <= 3 * side * side / 50;
}

std::vector<double> find_radii(const Graph& graph, const World& world) {
    Diagnostics none;
    const Frame frame(graph, world.frame, none);
    std::vector<double> radii;
    for (const ShapeInstance& shape : world.shapes) {
        const bool is_sphere = shape.kind == ShapeKind::sphere;
        radii.push_back(is_sphere ? std::abs(frame.number(graph.shapes[shape.definition].radius)) : 1);
    }
    return radii;
}

Clues find_scene_clues(const Graph& graph, const World& world) {
    const auto any = [](const auto& items, auto test) { return std::any_of(items.begin(), items.end(), test); };
    const Camera& camera = world.camera;
    return {.has_matrix_stack = graph.source && extension_of(graph.source->path) == ".test",
            .has_fovy = any(graph.cameras, [](const CameraNode& node) { return node.fov.has_value(); }),
            .is_square = std::abs(std::abs((camera.right - camera.left) / (camera.top - camera.bottom)) - 1) < 1e-3,
            .has_near_window = camera.near_depth > 0,
            .has_faces = any(world.shapes, [](const ShapeInstance& shape) { return shape.kind != ShapeKind::sphere; }),
            .has_meshes = any(world.shapes, [](const ShapeInstance& shape) { return shape.kind == ShapeKind::mesh; }),
            .has_radii = any(graph.shapes, [](const ShapeNode& node) { return node.radius.constant != 1; }),
            .has_bounces = world.settings.depth > 0};
}

}  // namespace rt
