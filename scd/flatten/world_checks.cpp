#include "scd/flatten/world_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "framework/io/text.h"
#include "scd/flatten/instance_paths.h"

namespace rt {
namespace {

Offset root_offset(const Graph& graph) { return graph.root ? definition_of(graph, *graph.root).offset : nowhere; }

template <class Nodes>
std::string hint_to_instance(const Nodes& nodes) {
    if (nodes.empty()) return {};
    return fmt::format("{} is defined, but counts only if a group holds an (I ...) of it",
                       in_quotes(nodes.front().name));
}

void report_missing_camera(const std::string& wanted, const Frame& frame) {
    const Graph& graph = frame.graph();
    if (wanted.empty()) {
        frame.warning(root_offset(graph), "there is no camera; a default one at the origin is used",
                      hint_to_instance(graph.cameras));
        return;
    }
    std::vector<std::string_view> names;
    for (const Instance* instance : camera_instances(graph)) {
        names.emplace_back(graph.cameras[instance->target.index].name);
        names.emplace_back(instance->label);
    }
    std::string hint = suggest(wanted, names);
    if (hint.empty() && !names.empty()) hint = fmt::format("one of its cameras is {}", in_quotes(names.back()));
    frame.error(nowhere, fmt::format("the scene has no camera with the name or label {}", in_quotes(wanted)), hint);
}

void note_unseen_glass(const World& world, const Frame& frame) {
    for (const ShapeInstance& shape : world.shapes) {
        if (!world.materials[shape.material].glass) continue;
        frame.note(frame.graph().materials[shape.material].kt.offset,
                   "'kt' has no effect at the default depth of 0; use --depth 5, say, to see through it");
        return;
    }
}

/// Rays start clear of a surface by a share of its distance from the origin. Far enough out, that is wider than a
/// pixel.
void warn_if_too_far_out(const World& world, const Frame& frame) {
    constexpr double blurred_share = 0x1p-35;
    const Camera& camera = world.camera;
    const Vector3 eye = camera.world_from_camera.translation();
    const double blur = eye.cwiseAbs().maxCoeff() * blurred_share;
    const double pixel =
        (camera.right - camera.left) / world.settings.width * camera.world_from_camera.linear().col(0).norm();
    const double forward = camera.distance * camera.world_from_camera.linear().col(2).norm();
    if (blur <= std::abs(pixel) * (camera.perspective ? camera.near_depth / camera.distance : 1)) return;
    for (const ShapeInstance& shape : world.shapes) {
        const auto placement = invert(shape.object_from_world);
        if (!placement) continue;
        const Model* model = model_of(world, shape);
        const Vector3 point =
            *placement * (model ? model->mesh->positions[model->mesh->triangles[0][0]] : Vector3::UnitX());
        if (blur <= std::abs(pixel) * (camera.perspective ? (point - eye).norm() / forward : 1)) continue;
        return frame.warning(InstancePaths(frame.graph(), world.frame).find(camera.source).offset,
                             fmt::format("this camera is {:.3g} from the origin, where numbers are too coarse for what "
                                         "it sees; outlines and shadows may be wrong",
                                         eye.norm()),
                             "move the scene, with its camera, nearer to the origin");
    }
}

}  // namespace

bool is_within_limits(const NodeCounts& counts, const FlattenOptions& options, const Frame& frame) {
    const Offset root = root_offset(frame.graph());
    if (counts.group_depth > limits::group_depth) {
        frame.error(root, fmt::format("groups are nested {} deep, past the limit of {}", counts.group_depth,
                                      limits::group_depth));
    } else if (counts.nodes > options.max_instances) {
        frame.error(root, fmt::format("this flattens to more than the limit of {} nodes", options.max_instances),
                    counts.nodes > limits::instances ? "" : fmt::format("--max-instances {} allows it", counts.nodes));
    } else if (counts.lights > limits::lights) {
        frame.error(root,
                    fmt::format("this flattens to {} lights, past the limit of {}", counts.lights, limits::lights));
    } else {
        return true;
    }
    return false;
}

void check_world(const World& world, const std::string& wanted_camera, bool is_depth_given, const Frame& frame) {
    const Graph& graph = frame.graph();
    if (world.camera.source == no_instance) report_missing_camera(wanted_camera, frame);
    if (frame.has_errors()) return;  // What is absent may be just what could not be read.
    const bool glows = std::any_of(world.materials.begin(), world.materials.end(),
                                   [](const Material& material) { return material.emission.has_value(); });
    const bool needs_light = statement_of(world.settings.integrator.kind).lights != SampledLights::none;
    if (needs_light && world.lights.empty() && !glows)
        frame.warning(root_offset(graph), "there is no light", hint_to_instance(graph.lights));
    if (world.shapes.empty()) frame.warning(root_offset(graph), "there is no shape to draw");
    if (world.camera.source != no_instance) warn_if_too_far_out(world, frame);
    if (needs_light && world.settings.depth == 0 && !is_depth_given) note_unseen_glass(world, frame);
}

}  // namespace rt
