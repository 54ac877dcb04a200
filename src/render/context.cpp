#include "src/render/context.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "framework/math/hash.h"
#include "src/render/faintest_bounce.h"
#include "src/render/media.h"

namespace rt {
namespace {

CameraRays aim_camera(const Camera& camera, const RenderSettings& settings, double cells) {
    const Matrix3 axes = camera.world_from_camera.linear();
    const Vector3 eye = camera.world_from_camera.translation();
    const Vector3 forward = -axes.col(2);
    const Vector3 corner = camera.left * axes.col(0) + camera.top * axes.col(1);
    const Vector3 per_column = (camera.right - camera.left) / (settings.width * cells) * axes.col(0);
    const Vector3 per_row = (camera.bottom - camera.top) / (settings.height * cells) * axes.col(1);

    CameraRays rays{{eye, Vector3::Zero(), Vector3::Zero()},
                    {forward, Vector3::Zero(), Vector3::Zero()},
                    camera.aperture * axes.col(0),
                    camera.aperture * axes.col(1)};
    // Textures are filtered over at least half a pixel, however many samples it has.
    const double spacing = std::max(per_column.norm(), per_row.norm()) * cells / (settings.samples >= 4 ? 2 : 1);
    if (camera.perspective) {
        rays.spread = static_cast<float>(spacing / (camera.distance * forward.norm()));
        rays.direction = {forward + corner / camera.distance, per_column / camera.distance, per_row / camera.distance};
    } else {
        rays.width = static_cast<float>(spacing);
        rays.origin = {eye + corner, per_column, per_row};
    }
    return rays;
}

std::vector<ShapeId> find_glass_at_camera(const SceneAccel& accel, const CameraRays& rays, int cells) {
    const World& world = accel.world;
    const auto holds_light = [](const Material& material) { return material.glass && is_body(*material.glass); };
    if (world.settings.depth == 0 || std::none_of(world.materials.begin(), world.materials.end(), holds_light))
        return {};

    Box starts;
    for (const int column : {0, world.settings.width * cells}) {
        for (const int row : {0, world.settings.height * cells}) {
            const auto at = [&](const OverImage& quantity) -> Vector3 {
                return quantity.at_corner + column * quantity.per_column + row * quantity.per_row;
            };
            const Vector3 start = at(rays.origin) + world.camera.near_depth * at(rays.direction);
            const Vector3 lens = (rays.lens_x.cwiseAbs() + rays.lens_y.cwiseAbs()) *
                                 std::abs(1 - world.camera.near_depth / world.camera.focus_depth);
            starts.extend(start - lens).extend(start + lens);
        }
    }
    std::multimap<double, ShapeId, std::greater<>> by_size;
    for (ShapeId id = 0; id < world.shapes.size(); ++id) {
        const ShapeInstance& shape = world.shapes[id];
        if (!shape.has_file_materials && !world.materials[shape.material].glass) continue;
        if (const Box box = bounds_of(accel, id); box.intersects(starts)) by_size.emplace(box.sizes().sum(), id);
    }
    std::vector<ShapeId> shapes;
    for (const auto& entry : by_size) shapes.push_back(entry.second);
    return shapes;
}

std::optional<Color> shadow_exponent_of(const Material& material) {
    if (!material.glass || material.glass->shadow_transmission.isZero(0)) return std::nullopt;
    return material.glass->shadow_transmission.unaryExpr(
        [](float share) { return std::round(std::log2(std::max(share, 0x1p-120F)) * 0x1p16F) * 0x1p-16F; });
}

/// Facets reflect at a slant whatever their colour, and a texture may give a colour.
bool is_unmoved_by_lights(const Material& material) {
    const auto is_black = [](const Reflectance& term) { return term.fixed.isZero(0) && term.tinted.isZero(0); };
    return is_black(material.diffuse) && is_black(material.specular) && material.maps.empty() &&
           !has_facets(material.brdf);
}

/// 0 to `count` - 1 in an order that is the same with every standard library.
std::vector<int> shuffled_numbers(int count) {
    std::vector<int> numbers(static_cast<std::size_t>(count));
    std::iota(numbers.begin(), numbers.end(), 0);
    for (auto last = static_cast<std::uint32_t>(count - 1); last > 0; --last) {
        std::swap(numbers[last], numbers[mix(0, last) % (last + 1)]);
    }
    return numbers;
}

}  // namespace

RenderContext::RenderContext(const SceneAccel& prepared, const RenderOptions& options)
    : accel(prepared),
      world(prepared.world),
      pass(options.pass),
      traces_paths(world.settings.integrator.kind == IntegratorKind::path && pass == Pass::picture),
      grid_side(traces_paths ? 1 : samples_per_side(world.settings.samples)),
      camera(aim_camera(world.camera, world.settings, grid_side)),
      light_tables(make_light_tables(world)),
      faintest_weight(find_faintest_weight(prepared, options.keeps_floats)),
      glass_at_camera(find_glass_at_camera(prepared, camera, grid_side)),
      random_key(mix(mix(0, options.seed), static_cast<std::uint32_t>(world.frame))),
      default_permutation(shuffled_numbers(256)) {
    for (const Light& light : world.lights) {
        if (light.kind() == LightKind::ambient) {
            ambient += light.color;
            continue;
        }
        const bool is_physical = !is_course_light(light) && !world.settings.compatibility.simple_lamps;
        (is_physical ? physical_lights : formula_lights).push_back(&light);
        if (light.kind() == LightKind::environment) environments.push_back(&light);
    }
    has_background = !world.settings.background.isZero(0) || world.settings.backdrop || !environments.empty();
    has_mirrors = world.settings.depth > 0 || traces_paths || !physical_lights.empty();
    for (const Material& material : world.materials) {
        shadow_exponents.push_back(shadow_exponent_of(material));
        ignores_lights.push_back(is_unmoved_by_lights(material));
        has_emission |= material.emission.has_value();
        has_cutouts |= material.cutout.has_value();
        has_emission_maps |= material.emission && material.emission->map;
        has_glass |= has_mirrors && material.glass;
        has_rough_glass |= has_mirrors && material.glass && material.glass->facet_width > 0;
        has_unlit |= has_glass || !material.maps.empty() || !material.compatibility.lit_inside;
    }
    joins_glass = scales_radiance = has_glass && !world.settings.compatibility.simple_glass;
    if (traces_paths || has_rough_glass) path_lights = group_lights(accel, light_tables, ambient);
    const int side = grid_side;
    for (const int cell : shuffled_numbers(side * side)) {
        const auto [row, column] = std::pair(cell / side, cell % side);
        shuffled_cells.push_back({static_cast<float>(column), static_cast<float>(row)});
    }
}

}  // namespace rt
