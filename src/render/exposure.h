// Suggesting an exposure for a picture that burns out.
#pragma once

#include <optional>

#include "src/render/render.h"

namespace rt {

/// If over a quarter of what is lit in `picture` is well past white, an exposure that brings nine tenths of it within
/// range. A white room that is lit just right for the assignment needs one once its light bounces.
///
/// `picture` is the whole render of `world`, and `accel` is that of `world`. To see how far past white the light is,
/// this renders a thumbnail, for which it changes the world's settings and then puts them back.
std::optional<double> suggest_exposure(const Bitmap& picture, World& world, const SceneAccel& accel,
                                       const RenderOptions& options);

}  // namespace rt
