// Finds which part of the light is wrong in a noisy picture, when the bug has no name.
#pragma once

#include <string>

#include "src/teach/diagnose/noise/reweighting.h"
#include "src/teach/mistakes/stage.h"

namespace rt {

struct LayerAccount {
    std::vector<Stage> suspects;  ///< The likeliest stage comes first. There is at least one.
    std::string words;
    std::optional<Stage> lead{};  ///< This is set if the scale on one layer accounts for nearly all the error.
};

/// Splits our picture into what is seen directly, direct light, its highlights and bounced light, and finds the scale
/// on each that best gives theirs.
LayerAccount account_by_layers(World& world, const SceneAccel& accel, const RenderOptions& options,
                               const PixelLattice& lattice, const Bitmap& picture);

}  // namespace rt
