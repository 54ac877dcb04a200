// The observer that puts one term or fact of each sample in place of its colour.
#pragma once

#include "src/render/integrators/observer.h"

namespace rt::RT_ISA {

class PassRecorder final : public Observer {
public:
    explicit PassRecorder(const RenderContext& context) : world_(context.world), pass_(context.pass) {}

    void on_samples(int part, LaneMask, const SampleIds&, const ImagePoints&) override {
        values_[part] = gray(0);
        light_counts_[part] = 0;
    }

    /// A mirror or glass that shows the sky passes all of its light on.
    void on_rays(const Wavefront& rays, int part, LaneMask lanes, const LastBounce&) override {
        if (pass_ == Pass::albedo && rays.depth > 0)
            add_weighted(rays, part, lanes & ~lanes_of(rays.hit, part), gray(1));
    }

    void on_background(const Wavefront& rays, int part, LaneMask lanes, const Colors& color) override {
        if (rays.depth > 0) add(Pass::bounce, rays, part, lanes, color);
    }

    void on_surface(const Wavefront& rays, int part, LaneMask lanes, const Colors& ambient, const Colors& emission,
                    const Floats&) override {
        add(Pass::ambient, rays, part, lanes, ambient + emission);
        if (pass_ == Pass::albedo) add_weighted(rays, part, lanes, albedo_of(rays.surfaces[part], lanes));
        if (rays.depth > 0) return;
        const SurfaceInteraction& surface = rays.surfaces[part];
        const Floats t = to_floats(rays.packet[part].end);
        const auto state = [&](Pass pass, const Colors& value) {
            if (pass == pass_) values_[part] = select(lanes, value, gray(0));
        };
        state(Pass::normal, surface.normal);
        state(Pass::distance, {t * length(to_floats(rays.packet[part].direction)), t, 1});
        state(Pass::shape, {to_floats(rays.hits[part].shape + 1), to_floats(surface.material + 1), 1});
    }

    void on_light(const Wavefront& rays, int part, LaneMask, const Ints&, const LightSample&) override {
        if (rays.depth == 0) ++light_counts_[part];
    }

    void on_shadow(const Wavefront& rays, int part, LaneMask lanes, const LightRays& to_light) override {
        if (rays.depth == 0 && pass_ == Pass::shadow)
            values_[part] = values_[part] + select(lanes, visibility_of(to_light, part), gray(0));
    }

    void on_reflected(const Wavefront& rays, int part, LaneMask lanes, const ReflectedLight& reflected, const Floats&,
                      const Floats&) override {
        add(Pass::diffuse, rays, part, lanes, reflected.diffuse);
        add(Pass::highlight, rays, part, lanes, reflected.specular);
    }

    void on_colors(int part, LaneMask, const SampleIds&, Colors& colors) override {
        const bool is_mean = pass_ == Pass::shadow && light_counts_[part] > 0;
        colors = is_mean ? values_[part] * (1.0F / static_cast<float>(light_counts_[part])) : values_[part];
        if (pass_ == Pass::albedo) colors = {clamp(colors.x, 0, 1), clamp(colors.y, 0, 1), clamp(colors.z, 0, 1)};
    }

private:
    /// The assignment's highlight stands for the light in the mirror, so only a normalised one reflects by itself.
    Colors albedo_of(const SurfaceInteraction& surface, LaneMask lanes) const {
        Colors albedo = select(surface.is_final, surface.colors.ambient, surface.colors.diffuse);
        for_each_distinct(surface.material, lanes, [&](MaterialId id, LaneMask same) {
            if (is_normalized(world_.materials[id].brdf))
                albedo = select(same, albedo + surface.colors.specular, albedo);
        });
        return albedo;
    }

    /// Every term of a later ray belongs to the bounce.
    void add(Pass term, const Wavefront& rays, int part, LaneMask lanes, const Colors& color) {
        if (pass_ == (rays.depth > 0 ? Pass::bounce : term)) add_weighted(rays, part, lanes, color);
    }

    void add_weighted(const Wavefront& rays, int part, LaneMask lanes, const Colors& color) {
        values_[part] = values_[part] + select(lanes, color * rays.paths[part].throughput, gray(0));
    }

    const World& world_;
    Pass pass_;
    PerPart<Colors> values_;
    PerPart<int> light_counts_;
};

}  // namespace rt::RT_ISA
