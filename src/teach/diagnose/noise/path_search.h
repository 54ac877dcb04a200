// Finds the mistakes of a path tracer whose picture has the same means as the student's.
#pragma once

#include "src/teach/diagnose/finding.h"
#include "src/teach/diagnose/noise/reweighting.h"
#include "src/teach/judge/noisy.h"

namespace rt {

/// Returns at most one mistake in the paths and one in the output. It returns none unless they account for the whole
/// picture, and do so far better than a right program would. `tolerance` is for pictures of the lattice.
std::vector<Finding> find_path_mistakes(NoisyModel& model, const SceneTraits& traits, const PixelLattice& lattice,
                                        const RegionTolerance& tolerance, const Bitmap& picture);

}  // namespace rt
