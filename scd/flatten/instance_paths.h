// From a world's instance back to the graph.
#pragma once

#include <string>
#include <vector>

#include "scd/flatten/frame.h"
#include "scd/world.h"

namespace rt {

/// The way from the root to one flattened node.
struct InstancePath {
    std::string text;  ///< The root's name and then each instance's label, joined by '/'.
    NodeId node;
    Affine world_from_node = Affine::Identity();  ///< For a sphere, with its radius folded in.
    Offset offset = nowhere;                      ///< Where the last instance is written.
};

/// A world stores no paths. Since ids count the nodes of the walk, the sizes of groups are enough to retrace it.
class InstancePaths {
public:
    /// `graph` must have flattened without errors, and must outlive this.
    InstancePaths(const Graph& graph, int frame);

    InstancePath find(InstanceId id) const;

private:
    Diagnostics already_reported_;
    Frame frame_;
    std::vector<std::vector<std::uint64_t>> first_ids_;  ///< Each instance's id, less that of its group.
};

}  // namespace rt
