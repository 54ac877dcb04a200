#include "scd/import/model/model_scene.h"

#include "scd/assets/mtl_materials.h"
#include "scd/import/model/model_stage.h"

namespace rt {
namespace {

constexpr int model_picture_side = 800;

/// STL comes from CAD and 3D printing, where z is up.
std::vector<Step> model_placement(const Mesh& mesh, bool is_z_up) {
    const Eigen::AlignedBox3d bounds = bounds_of_faces(mesh, Affine::Identity());
    const double width = bounds.sizes().maxCoeff();
    const double scale = width > 1e-15 ? 2 / width : 1;
    std::vector steps{make_step(Transform::Kind::translate, {triple_of(Vector3::Zero() - bounds.center())}, nowhere),
                      make_step(Transform::Kind::scale, {{scale, scale, scale}}, nowhere)};
    if (is_z_up) steps.push_back({Transform::Kind::rotate, {-90, 1, 0, 0}});
    return steps;
}

MeshNode model_node(MeshFile file, Graph& graph, Diagnostics& diagnostics) {
    const Source& source = *graph.source;
    AssetFiles files(source.path);
    MtlMaterials materials(graph, files, diagnostics);
    MeshNode node;
    node.file = {output_name(source.path), nowhere, source.path};
    node.first_slot_material = materials.add(file, source);
    materials.list_files(file, source);
    files.list_in(graph);
    node.mesh = std::make_shared<const Mesh>(std::move(file.mesh));
    return node;
}

}  // namespace

Graph import_model(const std::shared_ptr<const Source>& source, const LoadOptions& options, Diagnostics& diagnostics) {
    FlatScene scene(source);
    Graph& graph = scene.graph;
    std::optional<MeshFile> file = parse_mesh(*source, diagnostics);
    if (!file) return std::move(graph);
    if (file->mesh.triangles.empty()) {
        diagnostics.error(
            {source.get()},
            "there is nothing to draw: this file has no whole face, and points and lines have no surface");
        return std::move(graph);
    }
    graph.settings.picture.size = {model_picture_side, model_picture_side};

    const MeshNode model = model_node(std::move(*file), graph, diagnostics);
    const std::vector<Step> placement = model_placement(*model.mesh, extension_of(source->path) == ".stl");
    stage_model(model, matrix_of(combine(placement)), options.integrator, scene);
    scene.place({NodeId::Kind::mesh, scene.define(graph.meshes, model, "model", nowhere)}, placement, nowhere);
    return std::move(scene).finish(false);
}

}  // namespace rt
