#include "src/teach/judge/noisy.h"

#include <algorithm>
#include <cmath>

#include "framework/math/hash.h"
#include "src/teach/judge/grain.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

// The work is bounded in rays, not in seconds, so that the answer is the same on every machine.
constexpr double rays_to_judge = 150e6;
constexpr int fewest_samples_to_judge = 16;

double count_rays_per_sample(World& world, const SceneAccel& accel, const RenderOptions& options) {
    constexpr int side = 48;
    TrialSettings settings(world);
    settings->width = settings->height = side;
    settings->samples = 1;
    RayCounts rays;
    render_linear(accel, options, {}, &rays);
    return 1 + static_cast<double>(rays.bounce + rays.shadow) / (side * side);
}

}  // namespace

bool has_noise(const World& world) {
    const IntegratorKind kind = world.settings.integrator.kind;
    if (kind != IntegratorKind::whitted && kind != IntegratorKind::direct && kind != IntegratorKind::analytic) {
        return true;
    }
    const auto is_sampled = [](const Light& light) {
        const bool has_area = light.point() && light.point()->edges;
        return has_area || light.kind() == LightKind::shape || light.kind() == LightKind::environment;
    };
    const auto moves = [](const ShapeInstance& shape) { return !shape.motion.isZero(0); };
    const auto is_rough = [](const Material& material) { return material.roughness > 0; };
    return world.camera.aperture > 0 || std::any_of(world.lights.begin(), world.lights.end(), is_sampled) ||
           std::any_of(world.shapes.begin(), world.shapes.end(), moves) ||
           (world.settings.depth > 0 && std::any_of(world.materials.begin(), world.materials.end(), is_rough));
}

NoisyModel::NoisyModel(World scene, const RenderOptions& render_options)
    : world(std::move(scene)), options(render_options), accel(world, options.threads, &cache) {
    // A right program need not have our low-discrepancy samples.
    world.settings.integrator.low_discrepancy = false;
    // The picture may be one of ours, and the two must not have the same noise.
    options.seed = mix(options.seed, 1);
    rays_per_sample = count_rays_per_sample(world, accel, options);
}

double NoisyModel::limit_samples(double most) {
    int& samples = world.settings.samples;
    const double all = samples;
    if (world.settings.integrator.kind == IntegratorKind::path) samples = static_cast<int>(std::min(all, most));
    return all / samples;
}

NoisyComparison NoisyModel::compare(const Bitmap& picture) {
    TrialSettings settings(world);
    const double affordable = rays_to_judge / (rays_per_sample * picture.width * picture.height);
    const double sample_ratio = limit_samples(std::max<double>(affordable, fewest_samples_to_judge));
    const double gamma = gamma_of(settings->film);

    NoisyComparison comparison{.ours = render_bitmap(accel, options)};
    comparison.regions = compare_regions(picture, comparison.ours, {.gamma = gamma, .sample_ratio = sample_ratio});
    comparison.noise = typical_noise_ratio(picture, comparison.ours, gamma);
    // A texture does not fade with more samples as noise does, and it would hold the ratio at 1.
    if (sample_ratio > 1 && comparison.noise > 1.2) comparison.noise *= std::sqrt(sample_ratio);
    // Our Whitted rays are stratified, and a right program's need not be. In two dimensions, n stratified samples have
    // up to sqrt(n) times less noise than n independent ones.
    if (settings->integrator.kind == IntegratorKind::whitted) comparison.noise /= std::sqrt(settings->samples);
    return comparison;
}

}  // namespace rt
