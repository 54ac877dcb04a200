// The scene graph, for the page to draw and to list.
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scd/flatten/placement.h"
#include "src/teach/labels.h"
#include "src/web/lines.h"
#include "src/web/reply.h"
#include "src/web/reports.h"

namespace rt::web {
namespace {

bool is_same_node(NodeId a, NodeId b) { return a.kind == b.kind && a.index == b.index; }

/// Looks among the groups and what they place. No two nodes have one name.
std::optional<NodeId> find_node(const Graph& graph, std::string_view name) {
    if (graph.root && definition_of(graph, *graph.root).name == name) return graph.root;
    for (std::uint32_t index = 0; index < graph.groups.size(); ++index) {
        if (graph.groups[index].name == name) return NodeId{NodeId::Kind::group, index};
        for (const Instance& instance : graph.groups[index].instances) {
            if (definition_of(graph, instance.target).name == name) return instance.target;
        }
    }
    return std::nullopt;
}

}  // namespace

Json report_graph(const Graph& graph) {
    constexpr std::size_t most_nodes = 150, most_arrows = 400;
    struct Arrow {
        std::size_t from, to;
        std::string_view label;  ///< That of its first instance.
        std::size_t count;
    };
    std::vector<NodeId> nodes;
    std::vector<Arrow> arrows;
    std::map<std::pair<NodeId::Kind, std::uint32_t>, std::size_t> node_numbers;
    const auto number_of = [&](NodeId node) -> std::optional<std::size_t> {
        if (const auto found = node_numbers.find({node.kind, node.index}); found != node_numbers.end())
            return found->second;
        if (nodes.size() == most_nodes || arrows.size() == most_arrows) return std::nullopt;
        nodes.push_back(node);
        return node_numbers[{node.kind, node.index}] = nodes.size() - 1;
    };
    if (graph.root) number_of(*graph.root);

    bool is_whole = true;
    for (std::size_t from = 0; from < nodes.size(); ++from) {
        if (nodes[from].kind != NodeId::Kind::group) continue;
        std::map<std::size_t, std::size_t> arrow_to;
        for (const Instance& instance : graph.groups[nodes[from].index].instances) {
            const std::optional<std::size_t> to = number_of(instance.target);
            if (to && arrow_to.contains(*to)) {
                ++arrows[arrow_to[*to]].count;
            } else if (to && arrows.size() < most_arrows) {
                arrow_to[*to] = arrows.size();
                arrows.push_back({from, *to, instance.label, 1});
            } else {
                is_whole = false;
            }
        }
    }
    const auto describe_node = [&](NodeId node) {
        return Json::object({{"name", definition_of(graph, node).name}, {"kind", kind_of(graph, node)}});
    };
    const auto describe_arrow = [](const Arrow& arrow) {
        return Json::object({{"from", arrow.from}, {"to", arrow.to}, {"label", arrow.label}, {"count", arrow.count}});
    };
    return Json::object({{"nodes", array_by(nodes, describe_node)},
                         {"arrows", array_by(arrows, describe_arrow)},
                         {"isWhole", is_whole}});
}

Json report_node(const Shot& shot, std::string_view name, std::size_t first, std::size_t count) {
    const Graph& graph = shot.graph();
    const std::optional<NodeId> node = find_node(graph, name);
    if (!node) return {};
    const Lines lines(*graph.source);
    Diagnostics already_reported;
    const Frame frame(graph, shot.options().frame, already_reported);

    Json instances = Json::array();
    std::size_t total = 0;
    for (std::uint32_t index = 0; index < graph.groups.size(); ++index) {
        const bool is_holder = is_same_node(*node, {NodeId::Kind::group, index});
        for (const Instance& instance : graph.groups[index].instances) {
            if (!is_holder && !is_same_node(*node, instance.target)) continue;
            if (total++ < first || instances.size() == count) continue;
            instances.push_back(Json::object({{"label", instance.label},
                                              {"line", lines.of(instance.offset)},
                                              {"group", graph.groups[index].name},
                                              {"target", definition_of(graph, instance.target).name},
                                              {"matrix", placement_of(instance, frame).matrix}}));
        }
    }
    return Json::object({{"name", name},
                         {"kind", kind_of(graph, *node)},
                         {"line", lines.of(definition_of(graph, *node).offset)},
                         {"total", total},
                         {"instances", instances}});
}

}  // namespace rt::web
