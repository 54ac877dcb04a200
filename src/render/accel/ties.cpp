#include "src/render/accel/ties.h"

#include <tuple>

namespace rt {

MaterialId material_of(const World& world, const Face& face) {
    const ShapeInstance& shape = world.shapes[face.shape];
    const Model* model = model_of(world, shape);
    return model ? material_of(shape, *model->mesh, face.triangle) : shape.material;
}

bool wins_tie(const World& world, const Face& face, const Face& other) {
    const auto rank = [&](const Face& each) {
        const ShapeInstance& shape = world.shapes[each.shape];
        const bool is_simple = world.settings.compatibility.simple_glass, is_mesh = shape.kind == ShapeKind::mesh;
        const Material& material = world.materials[is_simple ? shape.material : material_of(world, each)];
        return std::tuple(material.glass.has_value(), !material.emission, is_mesh, each.shape,
                          is_mesh ? each.triangle : 0);
    };
    return rank(face) < rank(other);
}

bool bound_different_glass(const World& world, const Face& face, const Face& other) {
    const MaterialId first = material_of(world, face), second = material_of(world, other);
    const auto is_whole_glass = [&](MaterialId id) { return world.materials[id].glass && !world.materials[id].cutout; };
    if (!is_whole_glass(first) || !is_whole_glass(second)) return false;
    if (face.shape != other.shape || first != second) return true;

    const Model* model = model_of(world, world.shapes[face.shape]);
    if (!model) return false;
    const auto normal = [&mesh = *model->mesh](std::uint32_t triangle) -> Vector3 {
        const auto corner = [&](std::size_t i) { return mesh.positions[mesh.triangles[triangle][i]]; };
        return (corner(1) - corner(0)).cross(corner(2) - corner(0));
    };
    return normal(face.triangle).dot(normal(other.triangle)) < 0;
}

bool is_larger(const SceneAccel& accel, const Face& face, const Face& other) {
    return bounds_of(accel, face.shape).sizes().sum() > bounds_of(accel, other.shape).sizes().sum();
}

}  // namespace rt
