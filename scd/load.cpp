#include "scd/load.h"

#include "scd/assets/assets.h"
#include "scd/import/json/json_scene.h"
#include "scd/import/model/model_scene.h"
#include "scd/import/test/test_scene.h"
#include "scd/import/xml/xml_scene.h"
#include "scd/read/scene.h"
#include "scd/vocabulary/samples.h"

namespace rt {
namespace {

using Importer = Graph (*)(const std::shared_ptr<const Source>&, Diagnostics&);

/// Null for a model, and for SCD, which is what any other extension means.
Importer importer_for(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".test") return import_test;
    if (extension == ".json") return import_json;
    if (extension == ".xml") return import_xml;
    return nullptr;
}

Graph read_any_format(const std::shared_ptr<const Source>& source, const LoadOptions& options,
                      Diagnostics& diagnostics) {
    if (has_mesh_extension(source->path)) return import_model(source, options, diagnostics);
    const Importer importer = importer_for(source->path);
    return importer ? importer(source, diagnostics) : read_scd(source, options.dialect, diagnostics);
}

/// Applies `--integrator`. A scene that has that kind already keeps its own settings for it. An imported scene always
/// states a depth and a number of samples, and those are dropped where they suit only its own integrator.
void choose_integrator(IntegratorKind kind, bool is_imported, Graph& graph) {
    const IntegratorSettings of_scene = graph.settings.picture.integrator.value_or(IntegratorSettings{});
    const auto choose = [&](PictureSettings& picture) {
        const IntegratorKind own = picture.integrator.value_or(of_scene).kind;
        if (own == kind) return;
        picture.integrator = IntegratorSettings{kind};
        if ((own == IntegratorKind::path) == (kind == IntegratorKind::path)) return;
        if (is_imported) picture.depth.reset();
        const bool is_square = sample_count_problem(picture.samples.value_or(1)).empty();
        if (is_imported || (own == IntegratorKind::path && !is_square)) picture.samples.reset();
    };
    for (CameraNode& camera : graph.cameras) {
        // A camera that stays as it is must not lose what it takes from the scene.
        PictureSettings& picture = camera.picture;
        if (picture.integrator && !picture.depth) picture.depth = graph.settings.picture.depth;
        choose(picture);
    }
    choose(graph.settings.picture);
}

}  // namespace

bool is_scd(const std::string& path) { return importer_for(path) == nullptr && !has_mesh_extension(path); }

Graph parse_scene(Source source, const LoadOptions& options, Diagnostics& diagnostics) {
    const auto shared = std::make_shared<const Source>(std::move(source));
    Graph graph = read_any_format(shared, options, diagnostics);
    for (MeshNode& mesh : graph.meshes) {
        if (options.smooth) mesh.smooth = options.smooth;
        if (options.backface) mesh.backface = *options.backface;
    }
    if (options.exposure) graph.settings.exposure = *options.exposure;
    if (options.integrator) choose_integrator(*options.integrator, !is_scd(shared->path), graph);
    return graph;
}

Graph load_scene(Source source, const LoadOptions& options, Diagnostics& diagnostics) {
    Graph graph = parse_scene(std::move(source), options, diagnostics);
    load_assets(graph, diagnostics);
    return graph;
}

}  // namespace rt
