#include "src/teach/blank/blank_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "framework/io/text.h"
#include "src/teach/labels.h"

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

std::string mention_of(const MaterialNode& material) {
    return material.name.empty() ? "this material" : "the material " + in_quotes(material.name);
}

void BlankPicture::note(Offset offset, const std::string& message, std::string hint) {
    if (has_enough_notes()) return;
    ++notes;
    diagnostics.report(Severity::note, {graph.source.get(), offset}, message, std::move(hint));
}

std::string BlankPicture::name_of(InstanceId id) const {
    return in_quotes(definition_of(graph, paths.find(id).node).name);
}

std::vector<MaterialId> BlankPicture::materials_seen() const {
    std::map<MaterialId, int> pixels;
    std::vector<MaterialId> materials;
    for (const ShapePixel& pixel : shape_pixels) {
        if (pixels[pixel.material]++ == 0) materials.push_back(pixel.material);
    }
    std::stable_sort(materials.begin(), materials.end(), [&](auto a, auto b) { return pixels[a] > pixels[b]; });
    return materials;
}

std::vector<ShapeId> BlankPicture::shapes_around(const Vector3& point) const {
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

void BlankPicture::note_camera_inside(ShapeId shape, std::string_view outcome) {
    const InstanceId source = world.shapes[shape].source;
    note(instance_offset(source),
         fmt::format("{}: the camera, at {}, is inside {}", outcome,
                     to_text(Vector3(world.camera.world_from_camera.translation())), name_of(source)),
         "move this shape in front of the camera, or the camera back");
}

}  // namespace rt
