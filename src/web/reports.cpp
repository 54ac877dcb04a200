#include "src/web/reports.h"

#include <algorithm>
#include <map>
#include <set>

#include "scd/flatten/census.h"
#include "scd/flatten/placement.h"
#include "scd/vocabulary/keywords.h"
#include "src/teach/explain/explanation.h"
#include "src/teach/passes/passes.h"

namespace rt::web {
namespace {

template <class Items, class Describe>
Json array_by(const Items& items, Describe describe) {
    std::vector<Json> described;
    described.reserve(items.size());
    for (const auto& item : items) described.push_back(describe(item));
    return described;
}

Json describe(const Excerpt& excerpt) {
    return Json::object(
        {{"path", excerpt.path}, {"line", excerpt.line}, {"column", excerpt.column}, {"width", excerpt.caret_width}});
}

/// Finds many lines of one file, each in logarithmic time.
class Lines {
public:
    explicit Lines(const Source& source) {
        const std::string& bytes = source.bytes;
        for (Offset i = 0; i < bytes.size(); ++i) {
            if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) ends_.push_back(i);
        }
    }

    /// From 1. Null for `nowhere`.
    Json of(Offset offset) const {
        if (offset == nowhere) return {};
        return 1 + (std::lower_bound(ends_.begin(), ends_.end(), offset) - ends_.begin());
    }

private:
    std::vector<Offset> ends_;
};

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
                         {"pivot", shot.diagnostics().has_errors() ? 1 : shot.find_pivot()},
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

Json report_graph(const Shot& shot) {
    constexpr std::size_t most_nodes = 150, most_edges = 3000;
    const Graph& graph = shot.graph();
    const Lines lines(*graph.source);
    Diagnostics already_reported;
    const Frame frame(graph, shot.options().frame, already_reported);

    std::vector<NodeId> nodes;
    std::map<std::pair<NodeId::Kind, std::uint32_t>, std::size_t> numbers;
    const auto number_of = [&](NodeId node) {
        const auto [entry, is_new] = numbers.try_emplace({node.kind, node.index}, nodes.size());
        if (is_new) nodes.push_back(node);
        return entry->second;
    };
    if (graph.root) number_of(*graph.root);
    std::vector<Json> edges;
    bool is_whole = true;
    for (std::size_t from = 0; from < nodes.size(); ++from) {
        if (nodes[from].kind != NodeId::Kind::group) continue;
        for (const Instance& instance : graph.groups[nodes[from].index].instances) {
            is_whole &= nodes.size() < most_nodes && edges.size() < most_edges;
            if (!is_whole) break;
            edges.push_back(Json::object({{"from", from},
                                          {"to", number_of(instance.target)},
                                          {"label", instance.label},
                                          {"line", lines.of(instance.offset)},
                                          {"matrix", placement_of(instance, frame).matrix}}));
        }
    }
    const auto describe_node = [&](NodeId node) {
        const Definition& definition = definition_of(graph, node);
        return Json::object(
            {{"name", definition.name}, {"kind", kind_of(graph, node)}, {"line", lines.of(definition.offset)}});
    };
    return Json::object({{"nodes", array_by(nodes, describe_node)}, {"instances", edges}, {"isWhole", is_whole}});
}

Json report_pixel(Shot& shot, int x, int y) {
    constexpr std::size_t most_samples = 16;
    const Graph& graph = shot.graph();
    const World& world = shot.world();
    Explanation explanation = explain_pixel(graph, shot.accel(), {}, x, y);
    std::vector<SampleTrace>& samples = explanation.trace.samples;
    const std::size_t sample_count = samples.size();
    samples.resize(std::min(sample_count, most_samples));

    std::set<InstanceId> instances;
    std::set<MaterialId> materials;
    for (const SampleTrace& sample : samples) {
        for (const RayTrace& ray : sample.rays) {
            if (!ray.hit) continue;
            instances.insert(world.shapes[ray.hit->shape].source);
            if (ray.hit->material < graph.materials.size()) materials.insert(ray.hit->material);
            for (const LightTrace& light : ray.hit->lights) {
                instances.insert(world.lights[light.light].source);
                if (light.blocker != no_shape) instances.insert(world.shapes[light.blocker].source);
            }
        }
    }
    instances.erase(no_instance);

    const Lines lines(*graph.source);
    const InstancePaths paths(graph, world.frame);
    const auto place_instance = [&](InstanceId id) {
        const InstancePath path = paths.find(id);
        return Json::object({{"path", path.text},
                             {"placed", lines.of(path.offset)},
                             {"defined", lines.of(definition_of(graph, path.node).offset)}});
    };
    const auto place_material = [&](MaterialId id) {
        return Json::object({{"name", graph.materials[id].name}, {"defined", lines.of(graph.materials[id].offset)}});
    };
    return Json::object({{"json", to_json(explanation)},
                         {"sampleCount", sample_count},
                         {"instances", array_by(instances, place_instance)},
                         {"materials", array_by(materials, place_material)}});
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
