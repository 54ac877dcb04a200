#include "src/teach/diagnose/imitation/skipped_lights.h"

#include <algorithm>
#include <utility>

#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

/// Renders a world under one light at a time, with no bounces, emission or background.
class LightSeparator {
public:
    LightSeparator(World& world, const SceneAccel& accel, const RenderOptions& options)
        : world_(world),
          accel_(accel),
          options_(options),
          trial_(world),
          lights_(std::exchange(world.lights, {})),
          materials_(world.materials),
          spare_materials_(world.materials.size(), Material{.diffuse = {.fixed = Color::Ones()}}) {
        trial_->depth = 0;
        trial_->background = Color::Zero();
        trial_->backdrop.reset();
        for (std::size_t i = 0; i < spare_materials_.size(); ++i) {
            spare_materials_[i].glass = world.materials[i].glass;
            world.materials[i].emission.reset();
        }
    }

    ~LightSeparator() {
        world_.lights = std::move(lights_);
        world_.materials = std::move(materials_);
    }

    const std::vector<Light>& lights() const { return lights_; }

    Image contribution(const Light& light) {
        world_.lights.assign(1, light);
        return render_linear(accel_, options_);
    }

    /// Positive wherever `light` arrives, whatever its colour, its falloff and the material.
    Image arrival(Light light) {
        light.color = Color::Ones();
        if (const PointLight* point = light.point()) {
            PointLight even = *point;
            even.falloff_exponent = even.dead_distance = 0;
            even.attenuation.reset();
            light.emitter = even;
        }
        std::swap(world_.materials, spare_materials_);
        Image image = contribution(light);
        std::swap(world_.materials, spare_materials_);
        return image;
    }

private:
    World& world_;
    const SceneAccel& accel_;
    const RenderOptions& options_;
    TrialSettings trial_;
    std::vector<Light> lights_;
    std::vector<Material> materials_;
    std::vector<Material> spare_materials_;  ///< Matte white, except while `arrival` runs.
};

/// Marks the values of the image after which `light` ends the loop.
void mark_ends(LightSeparator& separator, Light light, LightSkipping rule, std::vector<char>& has_ended) {
    const Image arrived = separator.arrival(light);
    if (std::find(arrived.channels.begin(), arrived.channels.end(), 0.0F) == arrived.channels.end()) return;
    const bool spares_back_faces = rule == LightSkipping::after_blocked;
    light.shadow_reach = 0;
    const Image facing = spares_back_faces ? separator.arrival(light) : Image();
    for (std::size_t i = 0; i < has_ended.size(); ++i) {
        if (arrived.channels[i] == 0 && (!spares_back_faces || facing.channels[i] > 0)) has_ended[i] = true;
    }
}

}  // namespace

void remove_skipped_lights(Image& colors, World& world, const SceneAccel& accel, const RenderOptions& options,
                           LightSkipping rule) {
    if (rule == LightSkipping::never) return;
    LightSeparator separator(world, accel, options);
    for (const LightKind kind : {LightKind::directional, LightKind::point, LightKind::spot}) {
        std::vector<char> has_ended(colors.channels.size());
        const Light* previous = nullptr;
        for (const Light& light : separator.lights()) {
            if (light.kind() != kind) continue;
            if (previous) mark_ends(separator, *previous, rule, has_ended);
            previous = &light;
            if (std::find(has_ended.begin(), has_ended.end(), char{true}) == has_ended.end()) continue;
            const Image lost = separator.contribution(light);
            for (std::size_t i = 0; i < has_ended.size(); ++i) {
                if (has_ended[i]) colors.channels[i] -= lost.channels[i];
            }
        }
    }
}

}  // namespace rt
