#include "scd/flatten/instance_paths.h"

#include <algorithm>

#include "scd/flatten/node_counts.h"
#include "scd/flatten/placement.h"

namespace rt {

InstancePaths::InstancePaths(const Graph& graph, int frame) : frame_(graph, frame, already_reported_) {
    const GraphCounts counts = count_nodes(graph, already_reported_).value();
    for (const GroupNode& group : graph.groups) {
        std::vector<std::uint64_t>& first_ids = first_ids_.emplace_back();
        std::uint64_t next = 1;
        for (const Instance& instance : group.instances) {
            first_ids.push_back(next);
            next += counts.of(instance.target).nodes;
        }
    }
}

InstancePath InstancePaths::find(InstanceId id) const {
    const Graph& graph = frame_.graph();
    const Definition& root = definition_of(graph, graph.root.value());
    InstancePath path{root.name, *graph.root, Affine::Identity(), root.offset};
    for (std::uint64_t remaining = id; remaining > 0;) {
        const std::vector<std::uint64_t>& first_ids = first_ids_[path.node.index];
        const auto holder = std::upper_bound(first_ids.begin(), first_ids.end(), remaining) - 1;
        const Instance& instance = graph.groups[path.node.index].instances[std::size_t(holder - first_ids.begin())];
        remaining -= *holder;
        path.text += '/' + instance.label;
        path.node = instance.target;
        path.world_from_node = path.world_from_node * placement_of(instance, frame_).matrix;
        path.offset = instance.offset;
    }
    if (path.node.kind == NodeId::Kind::shape) {
        path.world_from_node.scale(std::abs(frame_.number(graph.shapes[path.node.index].radius)));
    }
    return path;
}

}  // namespace rt
