#include "src/render/job.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "framework/hash.h"

namespace rt {
namespace {

CameraRays aim_camera(const Camera& camera, const RenderSettings& settings) {
    const Matrix3 axes = camera.world_from_camera.linear();
    const Vector3 eye = camera.world_from_camera.translation();
    const Vector3 forward = -axes.col(2);
    const Vector3 corner = camera.left * axes.col(0) + camera.top * axes.col(1);
    const double cells = settings.samples_per_side;
    const Vector3 per_column = (camera.right - camera.left) / (settings.width * cells) * axes.col(0);
    const Vector3 per_row = (camera.bottom - camera.top) / (settings.height * cells) * axes.col(1);

    CameraRays rays{{eye, Vector3::Zero(), Vector3::Zero()},
                    {forward, Vector3::Zero(), Vector3::Zero()},
                    camera.aperture * axes.col(0),
                    camera.aperture * axes.col(1)};
    if (camera.perspective) {
        rays.direction = {forward + corner / camera.distance, per_column / camera.distance, per_row / camera.distance};
    } else {
        rays.origin = {eye + corner, per_column, per_row};
    }
    return rays;
}

/// A quarter of a level, over a generous guess at the brightest thing that a bounce could see.
float find_faintest_weight(const World& world) {
    constexpr float blinding = 1024;
    float strongest_material = 1;
    for (const Material& material : world.materials) {
        const Color sum = material.ambient.untextured().abs() + material.diffuse.untextured().abs() +
                          material.specular.untextured().abs();
        const bool is_unbounded = material.normalized || material.brdf == Brdf::torrance_sparrow;
        strongest_material = std::max(strongest_material, is_unbounded ? blinding : sum.maxCoeff());
    }
    float strongest_texture = 1;
    for (const Texture& texture : world.textures)
        strongest_texture = std::max(strongest_texture, std::abs(texture.gain));
    float all_light = world.settings.background.abs().maxCoeff();
    for (const Light& light : world.lights) {
        const float nearest = light.environment ? blinding : std::pow(light.dead_distance, -light.falloff_exponent);
        all_light += light.color.abs().maxCoeff() * std::clamp(nearest, 1.0F, blinding);
    }
    const float guess = all_light * strongest_material * strongest_texture;
    const bool is_guess_usable = world.settings.development.is_plain() && guess < blinding;
    return 1 / (1024 * (is_guess_usable ? std::max(guess, 1.0F) : blinding));
}

bool draws_random_numbers(const Stage& stage) {
    const World& world = stage.world;
    const auto is_spread = [](const Light& light) { return light.has_area || light.kind == LightKind::environment; };
    const auto is_rough = [](const Material& material) { return material.roughness > 0; };
    return world.settings.jitter || world.camera.aperture > 0 || stage.has_motion ||
           std::any_of(world.lights.begin(), world.lights.end(), is_spread) ||
           std::any_of(world.materials.begin(), world.materials.end(), is_rough);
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

Job::Job(const Stage& prepared, std::uint32_t seed)
    : stage(prepared),
      world(prepared.world),
      camera(aim_camera(world.camera, world.settings)),
      faintest_weight(find_faintest_weight(world)),
      is_sampled(draws_random_numbers(prepared)),
      random_key(mix(mix(0, seed), static_cast<std::uint32_t>(world.frame))),
      default_permutation(shuffled_numbers(256)) {
    for (std::uint32_t index = 0; index < world.lights.size(); ++index) {
        const Light& light = world.lights[index];
        if (light.kind == LightKind::ambient) {
            ambient += light.color;
            continue;
        }
        direct_lights.push_back(index);
        if (light.kind == LightKind::environment) environments.push_back(index);
    }
    const int side = world.settings.samples_per_side;
    for (const int cell : shuffled_numbers(side * side)) {
        const auto [row, column] = std::pair(cell / side, cell % side);
        shuffled_cells.push_back({static_cast<float>(column), static_cast<float>(row)});
    }
}

}  // namespace rt
