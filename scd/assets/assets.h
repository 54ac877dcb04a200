#pragma once

#include <optional>

#include "framework/io/diagnostics.h"
#include "scd/graph.h"

namespace rt {

/// Fills in the members of `graph` that are marked as set here: reads each mesh, MTL and image file once, builds
/// geospheres and computes normals. What is loaded already stays.
/// What cannot be read is reported, and its pointer stays null.
void load_assets(Graph& graph, Diagnostics& diagnostics);

/// No course asks a student to read an OBJ file's smoothing groups. This returns the scene as such a program draws it,
/// or nothing if that is no different.
std::optional<Graph> without_smoothing_groups(const Graph& graph);

}  // namespace rt
