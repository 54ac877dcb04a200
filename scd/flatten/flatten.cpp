#include "scd/flatten/flatten.h"

#include <fmt/format.h>

#include <utility>

#include "framework/io/text.h"
#include "framework/platform/large_pages.h"
#include "scd/flatten/definitions.h"
#include "scd/flatten/node_counts.h"
#include "scd/flatten/placement.h"
#include "scd/flatten/world_checks.h"

namespace rt {
namespace {

/// Walks the DAG from the root and adds what it meets to a world.
class Flattener {
public:
    Flattener(const Frame& frame, const FlattenOptions& options, World& world)
        : frame_(frame), graph_(frame.graph()), options_(options), world_(world), visits_(graph_.groups.size()) {
        for (const LightNode& light : graph_.lights) lights_.push_back(make_light(light, frame));
    }

    /// `placement` takes the target of `instance` to the world. `inherited` is the material of the nearest instance
    /// above that has one.
    void visit(const Instance& instance, const Placement& placement, std::optional<MaterialId> inherited) {
        const InstanceId id = next_id_++;
        const std::uint32_t index = instance.target.index;
        if (instance.material) inherited = instance.material;
        switch (instance.target.kind) {
            case NodeId::Kind::group:
                return visit_group(index, placement, inherited);
            case NodeId::Kind::shape:
                return add_shape(instance, placement, inherited, id);
            case NodeId::Kind::mesh:
                return add_mesh(instance, placement, inherited, id);
            case NodeId::Kind::light:
                warn_if_moving(instance, placement);
                return add_light(lights_[index], placement.matrix, instance, id);
            case NodeId::Kind::camera:
                warn_if_moving(instance, placement);
                return add_camera(graph_.cameras[index], placement.matrix, instance, id);
        }
    }

    /// Evaluates the transforms that the walk did not reach, so that their mistakes are reported too.
    void check_unvisited_groups() const {
        for (std::size_t group = 0; group < graph_.groups.size(); ++group) {
            if (visits_[group].has_been_visited) continue;
            for (const Instance& instance : graph_.groups[group].instances) placement_of(instance, frame_);
        }
    }

    const CameraNode* camera() const { return camera_; }

private:
    struct GroupVisits {
        bool has_been_visited = false;
        std::vector<Placement> placements;  ///< One for each instance. Only a shared group keeps them.
    };

    void visit_group(std::uint32_t index, const Placement& world_from_group, std::optional<MaterialId> inherited) {
        const std::vector<Instance>& instances = graph_.groups[index].instances;
        std::vector<Placement>& kept = visits_[index].placements;
        if (std::exchange(visits_[index].has_been_visited, true) && kept.empty()) {
            for (const Instance& instance : instances) kept.push_back(placement_of(instance, frame_));
        }
        for (std::size_t i = 0; i < instances.size(); ++i) {
            visit(instances[i], world_from_group * (kept.empty() ? placement_of(instances[i], frame_) : kept[i]),
                  inherited);
        }
    }

    void add_shape(const Instance& instance, Placement placement, std::optional<MaterialId> inherited, InstanceId id) {
        const ShapeNode& node = graph_.shapes[instance.target.index];
        placement.matrix.scale(std::abs(frame_.number(node.radius)));
        place_shape(node.kind, placement, inherited ? inherited : node.material, instance, id);
    }

    void add_mesh(const Instance& instance, const Placement& placement, std::optional<MaterialId> inherited,
                  InstanceId id) {
        const MeshNode& node = graph_.meshes[instance.target.index];
        if (!node.mesh || node.mesh->triangles.empty()) return;
        const std::optional<MaterialId> named = inherited ? inherited : node.material;
        if (place_shape(ShapeKind::mesh, placement, named ? named : node.first_slot_material, instance, id)) {
            world_.shapes.back().has_file_materials = !named && node.first_slot_material;
        }
    }

    /// Returns false if the shape is skipped.
    bool place_shape(ShapeKind kind, const Placement& placement, std::optional<MaterialId> material,
                     const Instance& instance, InstanceId id) {
        if (!is_in_range(placement.matrix.matrix()) || !is_in_range(placement.motion)) {
            skip(instance, out_of_range);
            return false;
        }
        const auto inverse = invert(placement.matrix);
        if (!inverse || !is_in_range(inverse->linear())) {
            skip(instance, "has no volume (its radius is 0 or its matrix is singular)");
            return false;
        }
        const Matrix3 normal_matrix = inverse->linear().transpose() / inverse->linear().cwiseAbs().maxCoeff();
        const auto black = static_cast<MaterialId>(graph_.materials.size());
        world_.shapes.push_back({*inverse, normal_matrix.cast<float>(), placement.motion.cast<float>(),
                                 material.value_or(black), id, instance.target.index, kind, false});
        return true;
    }

    void add_light(const Light& light, const Affine& matrix, const Instance& instance, InstanceId id) {
        if (!is_in_range(matrix.matrix())) return skip(instance, out_of_range);
        auto placed = place_light(light, matrix);
        if (!placed) return skip(instance, "has no direction (the third column of its matrix is zero)");
        placed->source = id;
        world_.lights.push_back(*placed);
    }

    void add_camera(const CameraNode& camera, const Affine& matrix, const Instance& instance, InstanceId id) {
        const bool is_valid = is_in_range(matrix.matrix()) && invert(matrix);
        if (!is_valid && is_first_report(instance)) {
            frame_.error(instance.offset, "this camera's matrix is singular or out of range");
        }
        if (!is_camera_chosen(options_, graph_, instance)) return;
        camera_ = &camera;
        world_.camera.world_from_camera = matrix;
        world_.camera.source = id;
    }

    void warn_if_moving(const Instance& instance, const Placement& placement) const {
        if (placement.motion.isZero(0)) return;
        frame_.warning(instance.offset, "'motion' blurs only shapes; this stays where it starts");
    }

    template <class Matrix>
    static bool is_in_range(const Matrix& matrix) {
        return (matrix.array().abs() <= limits::coordinate).all();
    }

    bool is_first_report(const Instance& instance) { return faulty_.insert(&instance).second; }

    void skip(const Instance& instance, std::string_view reason) {
        if (!is_first_report(instance)) return;
        const std::string& name = definition_of(graph_, instance.target).name;
        frame_.warning(instance.offset, fmt::format("{} {}; it is skipped", in_quotes(name), reason));
    }

    static constexpr std::string_view out_of_range = "has coordinates past the limit of 1e17";
    static_assert(limits::coordinate == 1e17);

    const Frame& frame_;
    const Graph& graph_;
    const FlattenOptions& options_;
    World& world_;
    std::vector<GroupVisits> visits_;
    std::vector<Light> lights_;  ///< One per light of the graph, in its own space.
    std::unordered_set<const Instance*> faulty_;
    const CameraNode* camera_ = nullptr;
    InstanceId next_id_ = 0;
};

ShapeParameters make_parameters(const ShapeNode& node, const Frame& frame) {
    ShapeParameters parameters{};
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const ShapeProperty& property = statement_of(node.kind).properties[i];
        if (!property.key) continue;
        const Value value = node.parameters[i].value_or(property.usual);
        frame.non_negative(value, property.key);
        parameters[i] = std::min(frame.number(value), limits::coordinate);
    }
    return parameters;
}

void add_definitions(World& world, bool is_depth_given, const Frame& frame) {
    const Graph& graph = frame.graph();
    add_textures(world, frame);
    add_materials(world, is_depth_given, frame);
    for (const ShapeNode& shape : graph.shapes) world.shape_parameters.push_back(make_parameters(shape, frame));
    for (const MeshNode& mesh : graph.meshes)
        world.models.push_back({mesh.mesh, mesh.normals, mesh.backface, mesh.uv_origin, decodes_srgb(world.settings)});
    for (const CameraNode& camera : graph.cameras) check_camera(camera, frame);
}

/// A glass sphere of negative radius is a hollow in the glass around it.
void mark_hollows(World& world, const Frame& frame) {
    if (world.settings.compatibility.simple_glass) return;
    for (ShapeInstance& shape : world.shapes) {
        shape.is_hollow = shape.kind == ShapeKind::sphere && world.materials[shape.material].glass &&
                          frame.number(frame.graph().shapes[shape.definition].radius) < 0;
    }
}

}  // namespace

bool is_camera_chosen(const FlattenOptions& options, const Graph& graph, const Instance& instance) {
    return options.camera.empty() || options.camera == graph.cameras[instance.target.index].name ||
           options.camera == instance.label;
}

World flatten(const Graph& graph, const FlattenOptions& options, Diagnostics& diagnostics) {
    const Frame frame(graph, options.frame, diagnostics);
    World world;
    world.frame = options.frame;

    Flattener flattener(frame, options, world);
    const auto counts = count_nodes(graph, diagnostics);
    const bool can_walk = counts && graph.root && is_within_limits(counts->of(*graph.root), options, frame);
    if (can_walk) {
        reserve_large(world.shapes, counts->of(*graph.root).shapes);
        flattener.visit({.target = *graph.root, .offset = definition_of(graph, *graph.root).offset}, Placement{}, {});
    }
    flattener.check_unvisited_groups();

    const CameraNode camera = flattener.camera() ? *flattener.camera() : CameraNode{};
    world.settings = make_settings(camera, options, frame);
    const bool is_depth_given = options.depth || camera.picture.depth || graph.settings.picture.depth;
    add_definitions(world, is_depth_given, frame);
    if (!can_walk) return world;
    set_view(world, camera, options, frame);
    mark_hollows(world, frame);
    add_shape_lights(world, frame);
    check_world(world, options.camera, is_depth_given, frame);
    return world;
}

}  // namespace rt
