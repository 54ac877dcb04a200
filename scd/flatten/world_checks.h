// Problems of a scene as a whole.
#pragma once

#include "scd/flatten/flatten.h"
#include "scd/flatten/frame.h"
#include "scd/flatten/node_counts.h"

namespace rt {

/// Reports each limit that flattening the root, with this `counts`, would pass.
bool is_within_limits(const NodeCounts& counts, const FlattenOptions& options, const Frame& frame);

/// Reports what would make the picture of `world` a surprise, such as having no light.
void check_world(const World& world, const std::string& wanted_camera, bool is_depth_given, const Frame& frame);

}  // namespace rt
