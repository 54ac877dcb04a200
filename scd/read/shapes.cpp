// Statements of shapes: Sphere and its like, Include, Mesh and Geosphere.
#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "framework/io/limits.h"
#include "parser/mesh/mesh_builder.h"
#include "parser/mesh/polygon.h"
#include "scd/read/statements.h"
#include "scd/vocabulary/keywords.h"

namespace rt {
namespace {

/// A black material that has the missing one's name. With none, a mesh would take those of its file.
MaterialId undefined_material(Item name, ReadContext& context) {
    std::vector<MaterialNode>& materials = context.graph.materials;
    const auto [entry, is_new] =
        context.missing_materials.try_emplace(name.text(), static_cast<MaterialId>(materials.size()));
    if (is_new) {
        static_cast<Definition&>(materials.emplace_back()) = {std::string(name.text()), name.offset()};
        materials.back().is_undefined = true;
    }
    return entry->second;
}

std::optional<MaterialId> read_material_property(Properties& properties, std::string_view shape) {
    std::optional<MaterialId> material;
    properties.last("material", [&](Form& form) { material = read_material_name(form, shape); });
    return material;
}

/// Reads what all three kinds of mesh have, and finishes `properties`.
void read_mesh_properties(Properties& properties, MeshNode& node) {
    node.material = read_material_property(properties, "mesh");
    properties.read("smooth", node.smooth);
    properties.read_choice("normalweights", node.weights, keywords::normal_weights);
    properties.last("normalscale", [&](Form& form) {
        for (double& factor : node.normal_scale)
            factor = form.constant(1 / limits::coordinate, limits::coordinate).value_or(1);
    });
    properties.read_choice("backface", node.backface, keywords::backfaces);
    properties.read_choice("uvorigin", node.uv_origin, keywords::uv_origins);
    properties.finish();
}

template <class Vector>
std::vector<Vector> read_vectors(Properties& properties, Key key) {
    std::vector<Vector> vectors;
    properties.each(key, [&](Form& form) {
        for (auto& coordinate : vectors.emplace_back()) {
            coordinate = static_cast<typename Vector::Scalar>(
                form.constant(-limits::coordinate, limits::coordinate).value_or(0));
        }
    });
    return vectors;
}

void read_faces(Properties& properties, Mesh& mesh) {
    std::vector<std::uint32_t> corners;
    std::vector<Triangle> pieces;
    std::optional<Item> first_skipped;
    std::size_t skipped = 0;
    properties.each("f", [&](Form& face) {
        corners.clear();
        while (corners.size() < 3 || !face.rest().empty()) {
            const auto number = face.whole_number(-INT_MAX, INT_MAX);
            if (!number) return;
            corners.push_back(static_cast<std::uint32_t>(*number - 1));
        }
        if (*std::max_element(corners.begin(), corners.end()) >= mesh.positions.size()) {
            if (skipped++ == 0) first_skipped = face.keyword();
            return;
        }
        pieces.clear();
        split_polygon(mesh.positions, corners, pieces);
        for (const auto& [a, b, c] : pieces) mesh.triangles.push_back({corners[a], corners[b], corners[c]});
    });
    if (!first_skipped) return;
    properties.context().warning(*first_skipped, skipped_faces(skipped),
                                 fmt::format("the vertices are 1 to {}", mesh.positions.size()));
}

template <class T>
void require_one_per_vertex(Form& statement, const Mesh& mesh, std::vector<T>& values, std::string_view key) {
    if (values.empty() || values.size() == mesh.positions.size()) return;
    statement.context().error(statement.keyword(), fmt::format("this mesh has {} 'v' but {} '{}'; give one per vertex",
                                                               mesh.positions.size(), values.size(), key));
    values.clear();
}

}  // namespace

std::optional<MaterialId> read_material_name(Form& form, std::string_view owner) {
    ReadContext& context = form.context();
    const auto name = form.name("a material's name");
    if (!name) return std::nullopt;
    if (const auto found = context.materials.find(name->text()); found != context.materials.end()) return found->second;
    context.warning(*name, fmt::format("no material named {}; the {} will be black", in_quotes(name->text()), owner),
                    context.suggest_name(*name, context.materials));
    return undefined_material(*name, context);
}

std::optional<ShapeKind> shape_kind_of(const Form& statement) {
    for (std::size_t kind = 0; kind < std::size(shape_statements); ++kind) {
        if (statement.is(shape_statements[kind].keyword)) return static_cast<ShapeKind>(kind);
    }
    return std::nullopt;
}

std::optional<Item> find_foreign_property(Form statement) {
    const std::optional<ShapeKind> kind = shape_kind_of(statement);
    if (!kind || kind == ShapeKind::sphere || statement.rest().empty()) return std::nullopt;
    const auto& own = statement_of(*kind).properties;
    for (statement.rest().pop(); !statement.rest().empty();) {
        const Item item = statement.rest().pop();
        if (item.head().empty()) return item;
        Form property(statement.context(), item);
        if (property.is("material") || property.rest().empty()) continue;
        const Item value = property.rest().pop();
        const bool is_number = value.is_list() || value.is_expression() || parse_number(value.text());
        const bool is_own = std::any_of(
            own.begin(), own.end(), [&](const ShapeProperty& known) { return known.key && property.is(known.key); });
        if (is_number && !(is_own && property.rest().empty())) return property.keyword();
    }
    return std::nullopt;
}

ShapeNode read_shape(Form& statement) {
    ShapeNode shape;
    shape.kind = shape_kind_of(statement).value();
    Properties properties(statement);
    if (shape.kind == ShapeKind::sphere) properties.read("radius", shape.radius);
    for (std::size_t i = 0; i < shape.parameters.size(); ++i) {
        const ShapeProperty& property = statement_of(shape.kind).properties[i];
        if (!property.key) continue;
        if (property.is_switch) {
            properties.last(property.key,
                            [&](Form& form) { shape.parameters[i] = form.whole_number(0, 1).value_or(0); });
        } else {
            properties.read(property.key, shape.parameters[i]);
        }
    }
    shape.material = read_material_property(properties, statement_of(shape.kind).noun);
    properties.finish();
    return shape;
}

MeshNode read_include(Form& statement) {
    MeshNode node;
    if (auto path = statement.input_path()) {
        node.file = std::move(*path);
    } else {
        node.mesh = std::make_shared<Mesh>();
    }
    Properties properties(statement);
    read_mesh_properties(properties, node);
    return node;
}

MeshNode read_inline_mesh(Form& statement) {
    Properties properties(statement);
    const auto mesh = std::make_shared<Mesh>();
    mesh->positions = read_vectors<Vector3>(properties, "v");
    mesh->uvs.values = read_vectors<Vector2f>(properties, "vt");
    mesh->normals.values = read_vectors<Vector3f>(properties, "vn");
    for (Vector3f& normal : mesh->normals.values) normal.normalize();
    require_one_per_vertex(statement, *mesh, mesh->uvs.values, "vt");
    require_one_per_vertex(statement, *mesh, mesh->normals.values, "vn");
    read_faces(properties, *mesh);

    MeshNode node;
    node.mesh = mesh;
    read_mesh_properties(properties, node);
    return node;
}

MeshNode read_geosphere(Form& statement) {
    Properties properties(statement);
    std::optional<int> level;
    std::optional<int> seed;
    double jitter = 0;
    properties.read("level", level, 0, limits::geosphere_level);
    properties.read("seed", seed, INT_MIN, INT_MAX);
    properties.read("jitter", jitter, 0, 100);

    MeshNode node;
    node.geosphere = Geosphere{level.value_or(0), jitter, seed.value_or(0)};
    read_mesh_properties(properties, node);
    return node;
}

}  // namespace rt
