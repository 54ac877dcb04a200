// The shapes of the language. Each but the mesh is given by a formula, in a unit space of its own.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rt {

enum class ShapeKind : std::uint8_t { sphere, box, cylinder, cone, disc, quad, plane, torus, mesh };

/// A number that sets a shape's form, where a transform cannot. It is never negative.
struct ShapeProperty {
    const char* key = nullptr;
    double usual = 0;
    bool is_switch = false;  ///< 0 or 1.
};

/// The values of a shape's properties, in their order.
using ShapeParameters = std::array<double, 2>;

struct ShapeStatement {
    std::string_view keyword;
    std::string_view noun;
    std::array<ShapeProperty, std::tuple_size_v<ShapeParameters>> properties{};
};

/// In the order of `ShapeKind`. Reading, writing and listing a shape all follow from its line here.
inline constexpr ShapeStatement shape_statements[] = {
    {"Sphere", "sphere"},
    {"Box", "box"},
    {"Cylinder", "cylinder", {{{"capped", 1, true}}}},
    {"Cone", "cone", {{{"top", 0}, {"capped", 1, true}}}},
    {"Disc", "disc"},
    {"Quad", "quad"},
    {"Plane", "plane"},
    {"Torus", "torus", {{{"tube", 0.25}}}},
};
static_assert(std::size(shape_statements) == static_cast<std::size_t>(ShapeKind::mesh));

/// `kind` is not the mesh.
constexpr const ShapeStatement& statement_of(ShapeKind kind) {
    return shape_statements[static_cast<std::size_t>(kind)];
}

}  // namespace rt
