#include "src/reference/scene.h"

#include "scd/flatten/frame.h"
#include "src/reference/steps.h"

namespace rt::reference {
namespace {

Tree tree_of(const Mesh& mesh) {
    std::vector<Bounds> bounds(mesh.triangles.size());
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        for (const std::uint32_t corner : mesh.triangles[i]) bounds[i].extend(mesh.positions[corner]);
    }
    return Tree(bounds);
}

/// The box around the eight corners of the shape's own box, once they are in the world.
Bounds world_bounds(const PlacedShape& shape) {
    const double reach = reach_of(shape.kind, shape.parameters).value_or(0);
    Bounds own(Vector3::Constant(-reach), Vector3::Constant(reach));
    if (reach == infinity) return own;
    if (shape.model) own = shape.triangles->bounds();

    Bounds placed;
    for (int i = 0; i < 8; ++i) placed.extend(shape.world_from_object * own.corner(static_cast<Bounds::CornerType>(i)));
    return placed;
}

}  // namespace

Scene::Scene(const Graph& graph, const World& flat, std::shared_ptr<MeshTrees> trees)
    : world(flat), mesh_trees(std::move(trees)) {
    Diagnostics already_reported;
    const Frame frame(graph, world.frame, already_reported);
    std::vector<Bounds> bounds;
    for (const ShapeInstance& instance : world.shapes) {
        PlacedShape shape{.id = static_cast<ShapeId>(shapes.size()),
                          .kind = instance.kind,
                          .world_from_object = instance.object_from_world.inverse(),
                          .object_from_world = instance.object_from_world,
                          .model = model_of(world, instance)};
        if (shape.model) {
            const auto [entry, is_new] = mesh_trees->try_emplace(shape.model->mesh.get());
            if (is_new) entry->second = tree_of(*shape.model->mesh);
            shape.triangles = &entry->second;
        } else {
            shape.parameters = world.shape_parameters[instance.definition];
            shape.radius = std::abs(frame.number(graph.shapes[instance.definition].radius));
        }
        shapes.push_back(shape);
        bounds.push_back(world_bounds(shape));
    }
    tree = Tree(bounds);
}

const Material& Scene::material_at(const Hit& hit) const {
    const ShapeInstance& instance = world.shapes[hit.shape->id];
    const Model* model = hit.shape->model;
    return world.materials[model ? material_of(instance, *model->mesh, hit.triangle) : instance.material];
}

}  // namespace rt::reference
