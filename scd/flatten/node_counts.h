// How large a graph becomes when it is flattened, counted on the DAG without expanding it.
#pragma once

#include <optional>
#include <vector>

#include "framework/io/diagnostics.h"
#include "scd/graph.h"

namespace rt {

/// What one instance of a node expands to. A count stops growing at 2^62, so that it cannot overflow.
struct NodeCounts {
    std::uint64_t nodes = 1;  ///< Nodes of any kind, and the node itself.
    std::uint64_t shapes = 0, lights = 0;
    int group_depth = 0;
};

struct GraphCounts {
    std::vector<NodeCounts> groups;

    NodeCounts of(NodeId node) const;
};

/// Returns nothing if a group holds itself, and reports the groups that form that cycle.
std::optional<GraphCounts> count_nodes(const Graph& graph, Diagnostics& diagnostics);

/// The instances of cameras that can be reached from the root, each once.
std::vector<const Instance*> camera_instances(const Graph& graph);

}  // namespace rt
