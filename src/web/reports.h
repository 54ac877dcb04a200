// What the page is told about a scene, as JSON. page/engine/replies.ts has the same shapes.
#pragma once

#include <string_view>

#include "src/teach/json.h"
#include "src/web/workbench.h"

namespace rt::web {

Json report_messages(Diagnostics diagnostics);

/// The messages, the picture's settings, and what the user may choose from.
Json report_shot(Shot& shot);

/// The graph's nodes, and an arrow for the instances between each two. Of a large graph, the part nearest the root.
Json report_graph(const Graph& graph);

/// The node of that name, with `count` of the instances that it holds or that place it, from number `first` on.
/// Null if there is no such node.
Json report_node(const Shot& shot, std::string_view name, std::size_t first, std::size_t count);

/// `explain` for one pixel of the picture or of a pass, with the lines of the shapes, materials and lights that it
/// names.
Json report_pixel(Shot& shot, Pass pass, int x, int y);

/// Where the camera's instance names it, and the transform that would put it where it was moved. Null if it has none.
Json report_camera(const Shot& shot, double depth);

}  // namespace rt::web
