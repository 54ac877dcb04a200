// What the page is told about a scene, as JSON. page/engine/replies.ts has the same shapes.
#pragma once

#include "src/teach/json.h"
#include "src/web/workbench.h"

namespace rt::web {

Json report_messages(Diagnostics diagnostics);

/// The messages, the picture's settings, and what the user may choose from.
Json report_shot(Shot& shot);

/// The graph's nodes and instances, each with its line. Past a size that can be drawn, those nearest the root.
Json report_graph(const Shot& shot);

/// `explain` for one pixel, with the lines of the shapes, materials and lights that it names.
Json report_pixel(Shot& shot, int x, int y);

/// Where the camera's instance names it, and the transform that would put it where it was moved. Null if it has none.
Json report_camera(const Shot& shot, double depth);

}  // namespace rt::web
