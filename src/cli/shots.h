// Which pictures a request asks for, and where they go.
#pragma once

#include <string>
#include <vector>

#include "src/cli/render_request.h"

namespace rt {

/// One picture to render: a frame of the scene, seen by one camera.
struct Shot {
    int frame = 0;
    std::string camera;              ///< Empty for the scene's default.
    std::vector<std::string> paths;  ///< One file, or an EXR and its tone-mapped PNG.
};

/// Lists the shots, and checks before any is rendered that their files can be written and are not inputs.
/// With `--skip-existing`, those whose files exist are left out.
std::vector<Shot> plan_shots(const RenderRequest& request, const Graph& graph);

/// Warns of each name that the scene gives its output and that `plan_shots` would refuse.
void check_output_names(const Graph& graph, const FlattenOptions& options, Diagnostics& diagnostics);

/// Whether all shots are frames of one GIF.
bool makes_one_gif(const RenderRequest& request);

}  // namespace rt
