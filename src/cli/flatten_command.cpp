#include "scd/flatten/node_counts.h"
#include "src/cli/commands.h"
#include "src/cli/scene_options.h"
#include "src/teach/flatten/graph_drawing.h"
#include "src/teach/flatten/listing.h"

namespace rt {
namespace {

/// The graph is not flattened, so one that is too large to render can still be drawn.
void print_drawing(const std::string& path, const SceneOptions& options) {
    Reporter reporter(options.strict);
    const Graph graph = parse_scene(read_text_or_mesh(path, Pipes::allowed), options.load, reporter.diagnostics());
    count_nodes(graph, reporter.diagnostics());
    const std::string drawing = to_dot(Frame(graph, options.flatten.frame, reporter.diagnostics()));
    reporter.flush();
    print_result(drawing);
}

}  // namespace

int run_flatten(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer flatten SCENE [options]\n\n"
                        "Lists the camera and each light and shape, with its path in the graph and its world matrix.");
    std::string path;
    SceneOptions options;
    bool as_json = false, as_dot = false;
    arguments.required("SCENE", path);
    arguments.flag("--json", as_json, "print JSON");
    arguments.flag("--dot", as_dot, "draw the graph itself, for Graphviz");
    add_scene_options(arguments, options);
    arguments.parse();
    if (as_json && as_dot) throw UsageError("give either --json or --dot, not both");

    if (as_dot) {
        print_drawing(path, options);
    } else {
        const OpenScene scene = open_scene(path, options);
        (as_json ? write_json : write_table)(scene.graph, scene.world, print_result);
    }
    return 0;
}

}  // namespace rt
