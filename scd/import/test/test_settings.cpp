#include "scd/import/test/test_settings.h"

#include <fmt/format.h>

#include <limits>

#include "framework/io/limits.h"

namespace rt {

TestSettings::TestSettings() {
    camera_.clip = {0, std::numeric_limits<double>::infinity()};
    integrator_.light_samples = 1;
    integrator_.stratifies_lights = false;
    integrator_.bounces = BounceSampling::uniform;
    integrator_.light_sampling = LightSampling::off;
    integrator_.low_discrepancy = false;
    integrator_.roulette = false;
    integrator_.roulette_depth = 0;
}

void TestSettings::read_size(TestCommand& command) {
    const std::array size{command.integer(1, limits::image_side), command.integer(1, limits::image_side)};
    if (std::string problem = image_size_problem(size[0], size[1]); !problem.empty()) {
        throw Malformed{command.offset(), std::move(problem)};
    }
    size_ = size;
}

void TestSettings::read_output(TestCommand& command) {
    std::string_view path = command.text();
    if (path.size() > 1 && path.starts_with('"') && path.ends_with('"')) path = path.substr(1, path.size() - 2);
    camera_.output = output_name(path);
}

void TestSettings::read_camera(TestCommand& command) {
    aim_ =
        make_step(Transform::Kind::look_at, {command.triple(), command.triple(), command.triple()}, command.offset());
    camera_.fov = command.number();
}

void TestSettings::read_max_depth(TestCommand& command) {
    max_depth_ = command.integer(-1, std::numeric_limits<int>::max());
    if (max_depth_ > limits::depth) command.warning(fmt::format("the limit of {} bounces is used", limits::depth));
    if (max_depth_ > limits::depth || max_depth_ < 0) max_depth_ = limits::depth;
}

void TestSettings::read_integrator(TestCommand& command) {
    using Kind = IntegratorKind;
    constexpr std::array kinds{Kind::whitted, Kind::analytic, Kind::direct, Kind::path};
    integrator_.kind = kinds[command.choice({"raytracer", "analyticdirect", "direct", "pathtracer"})];
}

void TestSettings::read_light_samples(TestCommand& command) {
    integrator_.light_samples = command.integer(1, IntegratorSettings::most_light_samples);
}

void TestSettings::read_spp(TestCommand& command) { paths_per_pixel_ = command.integer(1, limits::samples); }

void TestSettings::read_next_event_estimation(TestCommand& command) {
    constexpr std::array ways{LightSampling::off, LightSampling::on, LightSampling::mis};
    integrator_.light_sampling = ways[command.choice({"off", "on", "mis"})];
}

void TestSettings::read_importance_sampling(TestCommand& command) {
    constexpr std::array ways{BounceSampling::uniform, BounceSampling::cosine, BounceSampling::brdf};
    integrator_.bounces = ways[command.choice({"hemisphere", "cosine", "brdf"})];
}

void TestSettings::read_gamma(TestCommand& command) {
    gamma_ = command.number(limits::least_factor, limits::greatest_factor).constant;
}

/// `maxdepth` counts mirror bounces, but for a path it counts the hits that reflect light.
int TestSettings::depth() const {
    if (integrator_.kind == IntegratorKind::whitted) return max_depth_;
    if (integrator_.kind != IntegratorKind::path) return 0;
    return std::max(max_depth_ - 1, 0);
}

/// Leaves out the members that this kind of integrator does not use, so that a converted scene does not list them.
IntegratorSettings TestSettings::integrator() const {
    if (integrator_.kind == IntegratorKind::path) return integrator_;
    if (integrator_.kind != IntegratorKind::direct) return {integrator_.kind};
    return {integrator_.kind, integrator_.light_samples, integrator_.stratifies_lights};
}

void TestSettings::apply(FlatScene& scene) const {
    SceneSettings& settings = scene.graph.settings;
    settings.picture.size = size_;
    settings.picture.samples = integrator_.kind == IntegratorKind::path ? paths_per_pixel_ : 1;
    settings.picture.depth = depth();
    if (is_physical()) settings.picture.integrator = integrator();
    settings.gamma = gamma_;
    settings.compatibility.smooths_shadows = false;
    settings.compatibility.simple_lamps = is_physical() && integrator_.kind != IntegratorKind::path;
    if (!aim_) return;
    const std::uint32_t camera = scene.define(scene.graph.cameras, camera_, "camera", aim_->offset);
    scene.place({NodeId::Kind::camera, camera}, {&*aim_, 1}, aim_->offset);
}

}  // namespace rt
