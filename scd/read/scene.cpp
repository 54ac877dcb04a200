// The top level of a file. A first pass gives every name its index, so that a name may be used before it is defined.
#include "scd/read/scene.h"

#include <fmt/format.h>

#include "framework/platform/large_pages.h"
#include "scd/read/dialect.h"
#include "scd/read/migration.h"
#include "scd/read/root.h"
#include "scd/read/statements.h"
#include "scd/vocabulary/keywords.h"

namespace rt {
namespace {

/// Calls `visit(names, nodes, read, make_id)` with what belongs to the definition that `statement` starts: its
/// namespace, its vector in the graph, its reader, and a function from index to id. Returns false if it is none.
template <class Visit>
bool visit_definition(const Form& statement, Visit visit) {
    ReadContext& context = statement.context();
    Graph& graph = context.graph;
    const auto index = [](std::uint32_t position) { return position; };
    const auto node = [](NodeId::Kind kind) {
        return [kind](std::uint32_t position) { return NodeId{kind, position}; };
    };
    const auto is = [&](std::string_view keyword, auto& names, auto& nodes, auto read, auto make_id) {
        if (statement.is(keyword)) visit(names, nodes, read, make_id);
        return statement.is(keyword);
    };
    if (const std::optional<ShapeKind> kind = shape_kind_of(statement)) {
        return is(statement_of(*kind).keyword, context.nodes, graph.shapes, read_shape, node(NodeId::Kind::shape));
    }
    return is("Texture", context.textures, graph.textures, read_texture, index) ||
           is("Material", context.materials, graph.materials, read_material, index) ||
           is("Include", context.nodes, graph.meshes, read_include, node(NodeId::Kind::mesh)) ||
           is("Mesh", context.nodes, graph.meshes, read_inline_mesh, node(NodeId::Kind::mesh)) ||
           is("Geosphere", context.nodes, graph.meshes, read_geosphere, node(NodeId::Kind::mesh)) ||
           is("Light", context.nodes, graph.lights, read_light, node(NodeId::Kind::light)) ||
           is("Camera", context.nodes, graph.cameras, read_camera, node(NodeId::Kind::camera)) ||
           is("G", context.nodes, graph.groups, read_group, node(NodeId::Kind::group));
}

std::uint32_t index_of(std::uint32_t id) { return id; }
std::uint32_t index_of(NodeId id) { return id.index; }

void declare(Form& statement) {
    visit_definition(statement, [&](auto& names, auto& nodes, auto /*read*/, auto make_id) {
        const auto name = statement.name("a name");
        if (!name || !names.emplace(name->text(), make_id(static_cast<std::uint32_t>(nodes.size()))).second) return;
        static_cast<Definition&>(nodes.emplace_back()) = {std::string(name->text()), name->offset()};
    });
}

bool define(Form& statement) {
    return visit_definition(statement, [&](auto& names, auto& nodes, auto read, auto /*make_id*/) {
        const auto name = statement.name("a name");
        auto node = read(statement);
        if (!name) return;
        const std::uint32_t index = index_of(names.at(name->text()));
        if (index < nodes.size() && nodes[index].offset == name->offset()) {
            static_cast<Definition&>(node) = nodes[index];
            nodes[index] = std::move(node);
        } else {
            statement.context().warning(
                *name, fmt::format("{} is already defined; the first one stays", in_quotes(name->text())));
        }
    });
}

void read_statements(ReadContext& context, const Syntax& syntax) {
    std::vector<std::string_view> known{"Material", "Include",  "Light",   "Camera", "G",
                                        "Render",   "Settings", "Texture", "Mesh",   "Geosphere"};
    for (const ShapeStatement& shape : shape_statements) known.push_back(shape.keyword);
    std::optional<Item> last_render;
    for (Items rest = syntax.top_level(); !rest.empty();) {
        const Item item = rest.pop();
        if (!item.is_list()) {
            context.error(item, fmt::format("{} is outside any list", in_quotes(item.text())),
                          item.text().starts_with("\uFF08")
                              ? "this is a full-width parenthesis (U+FF08); type a plain ("
                              : "a statement starts with '(' and a comment with '#'");
            while (!rest.empty() && !rest.front().is_list()) rest.pop();
        } else if (expect_form(context, item)) {
            Form statement(context, item);
            if (statement.is("Render")) {
                last_render = item;
            } else if (statement.is("Settings")) {
                read_settings(statement);
            } else if (const std::optional<Item> foreign = find_foreign_property(statement)) {
                context.warning(
                    statement.keyword(),
                    fmt::format("unknown statement {} with {}; it is skipped", in_quotes(statement.keyword().text()),
                                in_quotes(foreign->is_list() ? "(" : foreign->text())),
                    "ours has a fixed size and place: set them with S and T in its instance");
            } else if (!define(statement)) {
                warn_unknown(context, statement.keyword(), "statement", known);
            }
        }
    }
    read_root(context, last_render);
}

}  // namespace

Graph read_scd(std::shared_ptr<const Source> source, std::optional<Dialect> dialect, Diagnostics& diagnostics,
               Completion* completion) {
    Graph graph;
    graph.source = std::move(source);
    const auto syntax = parse_syntax(*graph.source, diagnostics);
    if (!syntax) return graph;

    ReadContext context{graph, diagnostics, completion};
    const std::optional<Dialect> in_settings = stated_dialect(context, *syntax);
    if (!dialect) dialect = in_settings;
    graph.settings.dialect = dialect ? *dialect : guess_dialect(*syntax);
    const std::optional<Compatibility> implied = implied_compatibility(*syntax);
    graph.settings.compatibility = implied.value_or(Compatibility{});
    std::size_t nodes_in_groups = 0;
    for (Items rest = syntax->top_level(); !rest.empty();) {
        const Item item = rest.pop();
        if (item.head().empty()) continue;
        Form statement(context, item);
        if (!find_foreign_property(statement)) declare(statement);
        if (statement.is("G")) nodes_in_groups += item.size();
    }
    // A usual transform, (T x y z), is five nodes and three values.
    reserve_large(graph.transforms, nodes_in_groups / 5);
    reserve_large(graph.values, nodes_in_groups * 2 / 3);
    read_statements(context, *syntax);
    if (!dialect) note_doubtful_dialect(context);
    if (implied) note_earlier_version(graph, diagnostics);
    return graph;
}

}  // namespace rt
