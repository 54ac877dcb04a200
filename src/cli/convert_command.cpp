#include <fmt/format.h>

#include "framework/io/output_file.h"
#include "framework/platform/platform.h"
#include "scd/write/write.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"

namespace rt {

int run_convert(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer convert SCENE OUT.scd [options]\n\nWrites any scene that can be rendered as SCD.");
    std::string input;
    std::string output;
    SceneOptions options;
    bool quiet = false;
    arguments.required("SCENE", input);
    arguments.required("OUT.scd", output);
    add_load_options(arguments, options);
    arguments.flag("--quiet", quiet, "no summary");
    arguments.parse();
    if (const std::string extension = last_extension_of(output); !extension.empty() && extension != ".scd") {
        throw UsageError(fmt::format("'{}' would hold SCD, so its name must end in .scd", output));
    }

    check_writable(output);
    const Graph graph = open_scene(input, options).graph;
    refuse_to_replace_input(output, graph);
    const std::string text = write_scd(graph, output);
    OutputFile file(output);
    file.write(text);
    file.commit();
    if (!quiet && stderr_is_terminal()) print_status("wrote " + output);
    return 0;
}

}  // namespace rt
