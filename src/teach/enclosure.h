// Which shapes a point is inside.
#pragma once

#include <vector>

#include "src/render/render.h"

namespace rt {

/// Returns the shapes of `accel`'s world that enclose `point`, so that every ray from it meets them.
std::vector<ShapeId> shapes_around(const SceneAccel& accel, const Vector3& point, AccelCache& cache);

}  // namespace rt
