#include "src/teach/enclosure.h"

#include <algorithm>

namespace rt {
namespace {

/// Looks from `point` through the six faces of a cube. That works for any kind of shape, meshes too.
bool is_hit_all_round(World& world, const Vector3& point, AccelCache& cache) {
    const SceneAccel accel(world, 1, &cache);
    for (int face = 0; face < 6; ++face) {
        world.camera = {.left = -1, .right = 1, .bottom = -1, .top = 1, .near_depth = 0};
        world.camera.world_from_camera.translation() = point;
        for (int axis = 0; axis < 3; ++axis) {
            world.camera.world_from_camera.linear().col(axis) = Vector3::Unit((axis + face) % 3) * (face < 3 ? 1 : -1);
        }
        const std::vector<float> hits = render_linear(accel, {.pass = Pass::shape}).channels;
        if (std::find(hits.begin(), hits.end(), 0.0F) != hits.end()) return false;
    }
    return true;
}

}  // namespace

std::vector<ShapeId> shapes_around(const SceneAccel& accel, const Vector3& point, AccelCache& cache) {
    const World& world = accel.world;
    constexpr int most_trials = 32;
    World alone{.settings = {.width = 3, .height = 3, .samples = 1},
                .shape_parameters = world.shape_parameters,
                .models = world.models,
                .materials = std::vector<Material>(world.materials.size())};
    for (Model& model : alone.models) model.backface = Backface::flip;
    std::vector<ShapeId> around;
    int trials = 0;
    for (ShapeId id = 0; id < world.shapes.size() && trials < most_trials; ++id) {
        if (!bounds_of(accel, id).contains(point)) continue;
        ++trials;
        alone.shapes = {world.shapes[id]};
        if (is_hit_all_round(alone, point, cache)) around.push_back(id);
    }
    return around;
}

}  // namespace rt
