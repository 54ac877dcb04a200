// A mesh file as a whole scene.
#pragma once

#include <memory>

#include "scd/load.h"

namespace rt {

/// Reads the mesh that `source` holds, with its materials and images. Brings it to the origin, upright and from -1 to 1
/// at its widest, and gives it a camera, and lights that suit the integrator of `options`. The graph has no root after
/// an error.
Graph import_model(const std::shared_ptr<const Source>& source, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace rt
