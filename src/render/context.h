// All that is the same for every pixel of a render, worked out once.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "src/render/accel/scene_accel.h"
#include "src/render/lights/light_groups.h"
#include "src/render/options.h"

namespace rt {

/// A quantity that is linear over the image, in cells of the sample grid from the top left corner.
struct OverImage {
    Vector3 at_corner, per_column, per_row;
};

/// Camera rays in world space. A direction's length makes its ray's parameter equal to the depth.
struct CameraRays {
    OverImage origin, direction;
    Vector3 lens_x, lens_y;       ///< The edges of the lens, or of the square around it.
    float width = 0, spread = 0;  ///< At a distance d, neighbouring samples are about `width + spread d` apart.
};

struct RenderContext {
    RenderContext(const SceneAccel& prepared, const RenderOptions& options);

    const LightTable& table_of(const Light& light) const {
        return light_tables[static_cast<std::size_t>(&light - world.lights.data())];
    }

    const SceneAccel& accel;
    const World& world;
    Pass pass;
    bool traces_paths;
    int grid_side;  ///< Cells of the sample grid along a pixel. Paths have no grid, so for them it is 1.
    CameraRays camera;

    Color ambient = Color::Zero();  ///< The sum of the ambient lights.
    /// Outside paths, each other light is shaded either by the assignment's formula or by BSDFs.
    std::vector<const Light*> formula_lights, physical_lights;
    std::vector<const Light*> environments;
    std::vector<LightTable> light_tables;  ///< Per light.
    PathLights path_lights;                ///< Only if it `traces_paths` or `has_rough_glass`.

    /// Per material, log2 of its shadow transmission, on a grid so coarse that sums are exact in any order.
    /// Nothing if it is opaque.
    std::vector<std::optional<Color>> shadow_exponents;
    /// Per material, whether it has no matte part and no highlight.
    std::vector<std::uint8_t> ignores_lights;
    float faintest_weight = 0;  ///< A bounce with less cannot change a pixel.

    /// Glass that camera rays may start in, the largest first. There are none at depth 0, where glass is
    /// opaque.
    std::vector<ShapeId> glass_at_camera;

    bool has_background = false;  ///< False if every ray that hits nothing is black.
    bool has_unlit = false;       ///< False if every hit takes ambient and direct light.
    bool has_mirrors = false, has_emission = false, has_emission_maps = false, has_cutouts = false;
    bool has_glass = false, has_rough_glass = false;    ///< Only if it `has_mirrors`.
    bool joins_glass = false, scales_radiance = false;  ///< If it `has_glass` that is not `simple_glass`.

    std::uint32_t random_key = 0;
    std::vector<std::array<float, 2>> shuffled_cells;  ///< Column and row of each cell of the sample grid.
    std::vector<int> default_permutation;              ///< For Perlin noise.
};

/// Whether each sample takes a random point of the light.
inline bool is_spread(const Light& light) {
    switch (light.kind()) {
        case LightKind::point:
        case LightKind::spot:
            return light.point()->edges.has_value();
        case LightKind::environment:
        case LightKind::shape:
            return true;
        case LightKind::ambient:
        case LightKind::directional:
        case LightKind::polygon:
            break;
    }
    return false;
}

/// Whether it is a point, spot or directional light, which no ray can meet.
inline bool is_course_light(const Light& light) {
    return light.kind() == LightKind::point || light.kind() == LightKind::spot ||
           light.kind() == LightKind::directional;
}

/// The samples that each hit takes of `light`, if it takes all the lights.
inline int samples_of(const RenderContext& context, const Light& light) {
    const std::optional<int>& asked = context.world.settings.integrator.light_samples;
    return asked && is_spread(light) ? *asked : 1;
}

}  // namespace rt
