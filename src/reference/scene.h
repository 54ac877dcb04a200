// A world, made ready for rays: its shapes with both of their matrices, and the trees that find them.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "scd/graph.h"
#include "src/reference/tree.h"

namespace rt::reference {

/// A shape is defined in a unit space of its own, and a matrix places it in the world. So every ellipsoid is the unit
/// sphere.
struct PlacedShape {
    ShapeId id = no_shape;  ///< Its place in `Scene::shapes` and in `World::shapes`.
    ShapeKind kind = ShapeKind::sphere;
    ShapeParameters parameters{};
    Affine world_from_object, object_from_world;
    double radius = 1;  ///< A sphere's radius as written. The matrices already include it.

    // These are null unless it is a mesh.
    const Model* model = nullptr;
    const Tree* triangles = nullptr;
};

/// Each mesh has one tree, in its own space, however often it is placed.
using MeshTrees = std::map<const Mesh*, Tree>;

struct Scene {
    /// `flat` is `graph` flattened, and must outlive the scene. Its settings, camera, lights and materials may change
    /// between rays, but not its shapes. Scenes that have the same meshes may share `trees`.
    Scene(const Graph& graph, const World& flat, std::shared_ptr<MeshTrees> trees = std::make_shared<MeshTrees>());

    const Material& material_at(const Hit& hit) const;

    const World& world;
    std::vector<PlacedShape> shapes;
    Tree tree;  ///< Over `shapes`.
    std::shared_ptr<MeshTrees> mesh_trees;
};

}  // namespace rt::reference
