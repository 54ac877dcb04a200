// Text to graph, for every scene format.
#pragma once

#include <memory>
#include <optional>

#include "framework/io/diagnostics.h"
#include "parser/mesh/mesh_file.h"
#include "scd/graph.h"

namespace rt {

/// Overrides of what the file says.
struct LoadOptions {
    std::optional<Dialect> dialect;
    std::optional<bool> smooth;
    std::optional<Backface> backface;
    std::optional<IntegratorKind> integrator;
    std::optional<double> exposure;
};

/// Whether a scene of this name is read as SCD, and not imported.
bool is_scd(const std::string& path);

/// Reads `source`, from `read_text_or_mesh`, as its extension says. The meshes and images of a scene are left unread.
/// After an error the graph holds what could be understood, so that `flatten` can report the remaining problems.
Graph parse_scene(Source source, const LoadOptions& options, Diagnostics& diagnostics);

/// `parse_scene`, then `load_assets`.
Graph load_scene(Source source, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace rt
