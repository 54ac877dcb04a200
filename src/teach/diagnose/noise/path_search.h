// Finds the classic mistakes of a path tracer whose picture has the same means as theirs.
#pragma once

#include "src/teach/diagnose/finding.h"
#include "src/teach/diagnose/noise/reweighting.h"
#include "src/teach/judge/regions.h"

namespace rt {

/// At most one mistake in the paths and one in the output. It is empty unless they account for the whole picture, and
/// do so far better than a right program would. `tolerance` is for the lattice.
std::vector<Finding> find_path_mistakes(const World& world, const RenderOptions& options, AccelCache& cache,
                                        const PixelLattice& lattice, const RegionTolerance& tolerance,
                                        const Bitmap& picture);

}  // namespace rt
