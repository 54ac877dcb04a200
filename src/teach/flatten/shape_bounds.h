#pragma once

#include "scd/world.h"

namespace rt {

/// The smallest box along the world's axes that holds `shape` over all of its motion. A plane's is infinite.
/// `world_from_object` is the shape's placement.
Eigen::AlignedBox3d tight_bounds(const World& world, const ShapeInstance& shape, const Affine& world_from_object);

}  // namespace rt
