#include "scd/assets/assets.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "framework/io/error.h"
#include "framework/io/limits.h"
#include "parser/mesh/mesh_builder.h"
#include "parser/mesh/mesh_file.h"
#include "scd/assets/asset_files.h"
#include "scd/assets/geosphere.h"
#include "scd/assets/mtl_materials.h"

namespace rt {
namespace {

/// An empty name that stands in the text counts as given, so that it gets an error.
bool is_given(const AssetPath& file) { return !file.written.empty() || file.offset != nowhere; }

/// Drops what `Compatibility::plain_meshes` leaves out.
void make_plain(Mesh& mesh, const std::string& path) {
    mesh.smoothing_groups = {};
    const bool has_face_colors = !mesh.colors.indices.empty();
    if (has_face_colors || extension_of(path) == ".smf") mesh.colors = {};
}

/// `(smooth 0)` and `(smooth 1)` each hold for the whole mesh.
bool follows_smoothing_groups(const MeshNode& node) {
    return !node.smooth && node.mesh && !node.mesh->smoothing_groups.empty();
}

class AssetLoader {
public:
    AssetLoader(Graph& graph, Diagnostics& diagnostics)
        : graph_(graph), diagnostics_(diagnostics), files_(graph.source->path), mtl_(graph, files_, diagnostics) {}

    void load() {
        for (TextureNode& texture : graph_.textures) {
            if (!texture.raster && is_given(texture.file) && find(texture.file)) load_image(texture);
        }
        count_triangles_in_scene();
        // Nodes that share a file are taken together, so that its text can be dropped before the next is read.
        for (const std::vector<MeshNode*>& nodes : nodes_by_file()) {
            if (is_within_limit()) load_mesh_file(nodes);
        }
        for (MeshNode& node : graph_.meshes) {
            if (!is_within_limit()) break;
            if (node.geosphere) node.mesh = std::make_shared<const Mesh>(make_geosphere(*node.geosphere));
            if (node.mesh) node.normals = normals_of(node);
        }
        files_.list_in(graph_);
        const std::set<std::string> distinct(graph_.asset_files.begin(), graph_.asset_files.end());
        graph_.asset_files.assign(distinct.begin(), distinct.end());
    }

private:
    using Normals = std::shared_ptr<const CornerValues<Vector3f>>;

    Place place(Offset offset) const { return {graph_.source.get(), offset}; }
    bool is_within_limit() const { return triangles_ <= limits::triangles; }

    /// Runs `work`, and reports its failure at the place that named `file`.
    template <class Work>
    bool attempt(const AssetPath& file, Work work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            diagnostics_.error(place(file.offset), error.what());
            return false;
        }
    }

    bool find(AssetPath& file) {
        return attempt(file, [&] { file.found = files_.find(file.written, graph_.source->path); });
    }

    void load_image(TextureNode& texture) {
        attempt(texture.file, [&] {
            files_.load_image(texture, graph_.settings.compatibility, place(texture.file.offset), diagnostics_);
        });
    }

    void count_triangles(const MeshNode& node, std::uint64_t count) {
        if (!is_within_limit()) return;
        triangles_ += count;
        if (!is_within_limit()) diagnostics_.error(place(node.offset), too_many_triangles());
    }

    /// The triangles of geospheres are counted before any is built.
    void count_triangles_in_scene() {
        std::set<const Mesh*> counted;
        for (const MeshNode& node : graph_.meshes) {
            if (node.geosphere) count_triangles(node, std::uint64_t{8} << (2 * node.geosphere->level));
            if (node.mesh && counted.insert(node.mesh.get()).second) count_triangles(node, node.mesh->triangles.size());
        }
    }

    std::vector<std::vector<MeshNode*>> nodes_by_file() {
        std::vector<std::vector<MeshNode*>> lists;
        std::map<std::string, std::size_t> list_of_file;
        for (MeshNode& node : graph_.meshes) {
            if (!is_given(node.file) || node.mesh || !find(node.file)) continue;
            const auto [entry, is_new] = list_of_file.try_emplace(file_identity(node.file.found), lists.size());
            if (is_new) lists.emplace_back();
            lists[entry->second].push_back(&node);
        }
        return lists;
    }

    void load_mesh_file(const std::vector<MeshNode*>& nodes) {
        const AssetPath& path = nodes.front()->file;
        Source source;
        if (!attempt(path, [&] { source = read_text_or_mesh(path.found); })) return;

        diagnostics_.set_includer(place(path.offset));
        std::optional<MeshFile> file = parse_mesh(source, diagnostics_);
        if (file && graph_.settings.compatibility.plain_meshes) make_plain(file->mesh, source.path);
        std::optional<MaterialId> first_material;
        for (MeshNode* node : nodes) {
            if (!file || node->material) continue;
            if (!first_material) first_material = mtl_.add(*file, source);
            node->first_slot_material = first_material;
        }
        diagnostics_.set_includer(std::nullopt);
        if (!file) return;

        mtl_.list_files(*file, source);
        count_triangles(*nodes.front(), file->mesh.triangles.size());
        const auto mesh = std::make_shared<const Mesh>(std::move(file->mesh));
        for (MeshNode* node : nodes) node->mesh = mesh;
    }

    Normals normals_of(const MeshNode& node) {
        const bool has_own = !node.mesh->normals.values.empty();
        const bool by_groups = follows_smoothing_groups(node);
        if (!node.smooth.value_or(has_own || by_groups)) return nullptr;
        if (has_own) return {node.mesh, &node.mesh->normals};
        Normals& computed = computed_normals_[{node.mesh.get(), by_groups, node.weights, node.normal_scale}];
        if (!computed) {
            const auto compute = by_groups ? compute_group_normals : compute_normals;
            computed = std::make_shared<const CornerValues<Vector3f>>(
                compute(*node.mesh, node.weights, Vector3(node.normal_scale.data())));
        }
        return computed;
    }

    Graph& graph_;
    Diagnostics& diagnostics_;
    AssetFiles files_;
    MtlMaterials mtl_;
    std::uint64_t triangles_ = 0;
    std::map<std::tuple<const Mesh*, bool, NormalWeights, std::array<double, 3>>, Normals> computed_normals_;
};

}  // namespace

void load_assets(Graph& graph, Diagnostics& diagnostics) { AssetLoader(graph, diagnostics).load(); }

std::optional<Graph> without_smoothing_groups(const Graph& graph) {
    if (std::none_of(graph.meshes.begin(), graph.meshes.end(), follows_smoothing_groups)) return std::nullopt;
    Graph flat = graph;
    for (MeshNode& node : flat.meshes) {
        if (!follows_smoothing_groups(node)) continue;
        node.smooth = false;
        node.normals = nullptr;
    }
    return flat;
}

}  // namespace rt
