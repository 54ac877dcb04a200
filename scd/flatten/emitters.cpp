// Emitting shapes as lights.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scd/flatten/definitions.h"

namespace rt {
namespace {

/// Calls `visit(corners, material)` for each emitting face of a quad or a mesh, in its own space.
template <class Visit>
void for_each_emitting_face(const World& world, const ShapeInstance& shape, Visit visit) {
    const Model* model = model_of(world, shape);
    if (!model) return visit({{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, world.materials[shape.material]);
    const Mesh& mesh = *model->mesh;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Material& material = world.materials[material_of(shape, mesh, triangle)];
        const Triangle& at = mesh.triangles[triangle];
        if (material.emission) visit({mesh.positions[at[0]], mesh.positions[at[1]], mesh.positions[at[2]]}, material);
    }
}

/// Whether Lambert's formula gives the light of `shape`: it has flat faces that stand still, each whole and evenly
/// bright.
bool is_made_of_polygons(const World& world, const ShapeInstance& shape) {
    if (shape.kind != ShapeKind::quad && shape.kind != ShapeKind::mesh) return false;
    const bool is_simple = world.settings.compatibility.simple_lamps;
    bool is_even = is_simple || shape.motion.isZero(0);
    for_each_emitting_face(world, shape, [&](const std::vector<Vector3>&, const Material& material) {
        is_even &= !material.emission->map && (is_simple || !material.cutout);
    });
    return is_even;
}

void add_polygons(World& world, const ShapeInstance& shape) {
    const Affine placement = invert(shape.object_from_world).value_or(Affine::Identity());
    for_each_emitting_face(world, shape, [&](std::vector<Vector3> corners, const Material& material) {
        const Emission& emission = *material.emission;
        if (world.lights.size() > limits::lights) return;
        for (Vector3& corner : corners) corner = placement * corner;
        if (placement.linear().determinant() < 0) std::reverse(corners.begin(), corners.end());
        world.lights.push_back({.emitter = PolygonLight{std::move(corners), shines_from_behind(world, shape, emission)},
                                .color = emission.radiance,
                                .shadow_reach = 0,
                                .source = shape.source});
    });
}

}  // namespace

void add_shape_lights(World& world, const Frame& frame) {
    const IntegratorKind integrator = world.settings.integrator.kind;
    if (statement_of(integrator).lights != SampledLights::all) return;
    std::map<std::uint32_t, bool> files_that_emit;
    const auto emits = [&](const ShapeInstance& shape) {
        if (!shape.has_file_materials) return world.materials[shape.material].emission.has_value();
        const auto [entry, is_new] = files_that_emit.try_emplace(shape.definition);
        bool& has_emission = entry->second;
        if (is_new) {
            for_each_emitting_face(world, shape,
                                   [&](const std::vector<Vector3>&, const Material&) { has_emission = true; });
        }
        return has_emission;
    };
    for (ShapeId id = 0; id < world.shapes.size(); ++id) {
        const ShapeInstance& shape = world.shapes[id];
        if (!emits(shape)) continue;
        if (integrator == IntegratorKind::analytic && is_made_of_polygons(world, shape)) {
            add_polygons(world, shape);
        } else {
            world.lights.push_back({.emitter = ShapeLight{id}, .color = Color::Ones(), .source = shape.source});
        }
        if (world.lights.size() > limits::lights) {
            return frame.error(
                nowhere, fmt::format("the emitting shapes make more than the limit of {} lights", limits::lights));
        }
    }
}

}  // namespace rt
