#include "scd/flatten/node_counts.h"

#include <fmt/format.h>

#include "framework/io/text.h"

namespace rt {
namespace {

/// A group on the path of the search, and how many of its instances have been counted.
struct OpenGroup {
    std::uint32_t group;
    std::size_t counted = 0;
};

void add_member(NodeCounts& group, const NodeCounts& member) {
    const auto add = [](std::uint64_t& sum, std::uint64_t more) { sum = std::min(sum + more, std::uint64_t{1} << 62); };
    add(group.nodes, member.nodes);
    add(group.shapes, member.shapes);
    add(group.lights, member.lights);
    group.group_depth = std::max(group.group_depth, member.group_depth + 1);
}

/// `cycle` runs from the group that holds itself to the one whose instance closes the loop.
std::string describe_cycle(const Graph& graph, std::span<const OpenGroup> cycle) {
    constexpr std::size_t most_shown = 12;
    std::string chain;
    for (const OpenGroup& link : cycle.first(std::min(cycle.size(), most_shown))) {
        chain += in_quotes(graph.groups[link.group].name) + " -> ";
    }
    if (cycle.size() > most_shown) chain += fmt::format("({} more) -> ", cycle.size() - most_shown);
    return fmt::format("a cycle of groups: {}{}", chain, in_quotes(graph.groups[cycle.front().group].name));
}

}  // namespace

NodeCounts GraphCounts::of(NodeId node) const {
    if (node.kind == NodeId::Kind::group) return groups[node.index];
    return {.shapes = node.kind == NodeId::Kind::shape || node.kind == NodeId::Kind::mesh,
            .lights = node.kind == NodeId::Kind::light};
}

// A depth-first search with its own stack, since the depth is not yet known to be within its limit.
std::optional<GraphCounts> count_nodes(const Graph& graph, Diagnostics& diagnostics) {
    constexpr std::size_t unseen = ~std::size_t{0};
    constexpr std::size_t finished = unseen - 1;
    GraphCounts counts{std::vector(graph.groups.size(), NodeCounts{.group_depth = 1})};
    std::vector<std::size_t> place_on_path(graph.groups.size(), unseen);
    std::vector<OpenGroup> path;
    const auto enter = [&](std::uint32_t group) {
        place_on_path[group] = path.size();
        path.push_back({group});
    };

    bool has_cycle = false;
    for (std::uint32_t start = 0; start < graph.groups.size(); ++start) {
        if (place_on_path[start] == unseen) enter(start);
        while (!path.empty()) {
            OpenGroup& open = path.back();
            const std::vector<Instance>& instances = graph.groups[open.group].instances;
            if (open.counted == instances.size()) {
                place_on_path[open.group] = finished;
                path.pop_back();
                continue;
            }
            const Instance& instance = instances[open.counted];
            const bool is_group = instance.target.kind == NodeId::Kind::group;
            const std::size_t state = is_group ? place_on_path[instance.target.index] : finished;
            if (state == unseen) {
                enter(instance.target.index);
                continue;
            }
            if (state != finished) {
                has_cycle = true;
                diagnostics.error({graph.source.get(), instance.offset},
                                  describe_cycle(graph, std::span(path).subspan(state)), "a group cannot hold itself");
            }
            add_member(counts.groups[open.group], counts.of(instance.target));
            ++open.counted;
        }
    }
    return has_cycle ? std::nullopt : std::optional(std::move(counts));
}

std::vector<const Instance*> camera_instances(const Graph& graph) {
    std::vector<const Instance*> cameras;
    std::vector<bool> is_reached(graph.groups.size());
    std::vector<NodeId> waiting;
    if (graph.root) waiting.push_back(*graph.root);
    while (!waiting.empty()) {
        const NodeId node = waiting.back();
        waiting.pop_back();
        if (node.kind != NodeId::Kind::group || is_reached[node.index]) continue;
        is_reached[node.index] = true;
        for (const Instance& instance : graph.groups[node.index].instances) {
            if (instance.target.kind == NodeId::Kind::camera) cameras.push_back(&instance);
            if (instance.target.kind == NodeId::Kind::group) waiting.push_back(instance.target);
        }
    }
    return cameras;
}

}  // namespace rt
