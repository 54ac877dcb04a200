#include "src/web/reports.h"

#include <algorithm>
#include <set>

#include "scd/flatten/node_counts.h"
#include "scd/flatten/placement.h"
#include "scd/vocabulary/keywords.h"
#include "src/teach/explain/explanation.h"
#include "src/teach/passes/passes.h"
#include "src/web/lines.h"
#include "src/web/pivot.h"
#include "src/web/reply.h"

namespace rt::web {
namespace {

Json describe(const Excerpt& excerpt) {
    return Json::object(
        {{"path", excerpt.path}, {"line", excerpt.line}, {"column", excerpt.column}, {"width", excerpt.caret_width}});
}

bool moves(const Graph& graph) {
    return std::any_of(graph.expressions.begin(), graph.expressions.end(), depends_on_time) ||
           std::any_of(graph.transforms.begin(), graph.transforms.end(),
                       [](const auto& step) { return step.is_timed; });
}

std::set<std::string> camera_names(const Graph& graph) {
    std::set<std::string> names;
    if (!graph.root) return names;
    for (const Instance* instance : camera_instances(graph)) names.insert(graph.cameras[instance->target.index].name);
    return names;
}

/// What the page needs to slide the camera, and to place the side camera.
Json describe_view(const Camera& camera) {
    const Matrix3 axes = camera.world_from_camera.linear() * height_of_view(camera, 1);
    return Json::object({{"right", Vector3(axes.col(0))},
                         {"up", Vector3(axes.col(1))},
                         {"upright", upright_axis(camera)},
                         {"isPerspective", camera.perspective}});
}

}  // namespace

Json report_messages(Diagnostics diagnostics) {
    return array_by(diagnostics.take(), [](const Diagnostic& diagnostic) {
        constexpr auto severities = keywords::spelled("note", "warning", "error");
        return Json::object(
            {{"severity", severities[static_cast<std::size_t>(diagnostic.severity)]},
             {"text", diagnostic.message},
             {"hint", diagnostic.hint},
             {"where", describe(diagnostic.where)},
             {"includedFrom", diagnostic.included_from ? describe(*diagnostic.included_from) : Json()}});
    });
}

Json report_shot(Shot& shot) {
    const Graph& graph = shot.graph();
    const World& world = shot.world();
    const RenderSettings& settings = world.settings;
    std::uint64_t triangles = 0;
    for (const ShapeInstance& shape : world.shapes) {
        const Model* model = model_of(world, shape);
        if (model && model->mesh) triangles += model->mesh->triangles.size();
    }
    return Json::object({{"messages", report_messages(shot.diagnostics())},
                         {"canRender", !shot.diagnostics().has_errors()},
                         {"pivot", shot.diagnostics().has_errors() ? 1 : find_pivot(shot)},
                         {"view", describe_view(shot.own_camera())},
                         {"width", settings.width},
                         {"height", settings.height},
                         {"samples", settings.samples},
                         {"depth", settings.depth},
                         {"integrator", keywords::integrators[static_cast<std::size_t>(settings.integrator.kind)]},
                         {"needsWholeImage", settings.film.needs_whole_image()},
                         {"frames", graph.settings.frames},
                         {"moves", moves(graph)},
                         {"shapes", world.shapes.size()},
                         {"triangles", triangles},
                         {"lights", world.lights.size()},
                         {"cameras", camera_names(graph)},
                         {"integrators", keywords::integrators},
                         {"passes", array_by(named_passes, [](const NamedPass& pass) { return Json(pass.name); })}});
}

Json report_pixel(Shot& shot, Pass pass, int x, int y) {
    constexpr std::size_t most_samples = 16;
    const Graph& graph = shot.graph();
    const World& world = shot.world();
    Explanation explanation = explain_pixel(graph, shot.accel(), {.pass = pass}, x, y);
    std::vector<SampleTrace>& samples = explanation.trace.samples;
    const std::size_t sample_count = samples.size();
    samples.resize(std::min(sample_count, most_samples));

    // Two instances may share a label, and so a path. Each line is therefore found from its instance's id.
    const Lines lines(*graph.source);
    const InstancePaths paths(graph, world.frame);
    const auto line_of = [&](InstanceId id) { return lines.of(id == no_instance ? nowhere : paths.find(id).offset); };
    const auto add_lines = [&](const HitTrace& hit, Json& json) {
        const InstanceId id = world.shapes[hit.shape].source;
        json["line"] = line_of(id);
        json["shapeLine"] = lines.of(definition_of(graph, paths.find(id).node).offset);
        json["materialLine"] =
            lines.of(hit.material < graph.materials.size() ? graph.materials[hit.material].offset : nowhere);
        for (std::size_t i = 0; i < hit.lights.size(); ++i) {
            const LightTrace& light = hit.lights[i];
            json["lights"][i]["line"] = line_of(world.lights[light.light].source);
            json["lights"][i]["blockerLine"] =
                line_of(light.blocker == no_shape ? no_instance : world.shapes[light.blocker].source);
        }
    };
    Json report = Json::parse(to_json(explanation));
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        const std::vector<RayTrace>& rays = samples[sample].rays;
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            if (const auto& hit = rays[ray].hit) add_lines(*hit, report["samples"][sample]["rays"][ray]["hit"]);
        }
    }
    report["sampleCount"] = sample_count;
    return report;
}

Json report_camera(const Shot& shot, double depth) {
    const Graph& graph = shot.graph();
    const Camera& camera = shot.world().camera;
    const std::optional<Affine> camera_from_world = invert(shot.own_camera().world_from_camera);
    if (camera.source == no_instance || !camera_from_world) return {};
    const Offset offset = InstancePaths(graph, shot.world().frame).find(camera.source).offset;
    Diagnostics already_reported;
    const Frame frame(graph, shot.world().frame, already_reported);
    for (const Instance* instance : camera_instances(graph)) {
        if (instance->offset != offset) continue;
        const Affine placement = placement_of(*instance, frame).matrix * *camera_from_world * camera.world_from_camera;
        return Json::object({{"target", describe(excerpt_at({graph.source.get(), offset}))},
                             {"transform", spell_placement(placement, depth)}});
    }
    return {};
}

}  // namespace rt::web
