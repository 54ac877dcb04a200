// Tells the author of a scene why its picture came out black or white.
#pragma once

#include "framework/io/diagnostics.h"
#include "scd/graph.h"
#include "src/render/render.h"

namespace rt {

/// Looks at a few thousand pixels, and returns false for nearly every good picture. `pictures` must not be cropped.
bool may_be_blank(const Pictures& pictures, const RenderSettings& settings);

/// If the shapes of `world` are out of sight, black or overexposed, adds located notes that say why. It renders the
/// world again, small, so ask `may_be_blank` first. `graph` must have flattened to `world` without errors.
void note_why_blank(const Graph& graph, World world, const RenderOptions& options, Diagnostics& diagnostics,
                    AccelCache* cache = nullptr);

}  // namespace rt
