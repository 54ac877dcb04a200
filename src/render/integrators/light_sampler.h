// Next-event estimation: from each hit of a packet of paths to a point of a light.
#pragma once

#include <utility>

#include "src/render/integrators/mis.h"
#include "src/render/integrators/path_queue.h"
#include "src/render/path_sampler.h"

namespace rt::RT_ISA {

class LightSampler {
public:
    LightSampler(const RenderContext& context, const Media& media, const PerPart<PathSampler>& samplers,
                 Observer* observer)
        : context_(context), world_(context.world), media_(media), samplers_(samplers), observer_(observer) {}

    /// Samples the lights of `group` from the hits `lit`: all of them, or one of each hit's choosing. For each sample
    /// that arrives it calls `shade(part, sample, rate)`, where `rate` is the number of samples that its light can
    /// expect. Those that are `on_rough_glass` take light from both sides.
    template <class Shade>
    RT_INLINE void gather(PathPacket& paths, RayMask lit, RayMask on_rough_glass, const LightGroup& group,
                          bool takes_all, Shade shade) {
        if (lit == 0 || group.lights.empty()) return;
        on_rough_glass_ = on_rough_glass;
        const bool is_course = &group == &context_.path_lights.course;
        const auto depth = static_cast<std::uint32_t>(paths.depth);
        if (!takes_all) {
            aim_at_chosen(paths, lit, group,
                          key_of(depth, is_course ? PathUse::course_light : PathUse::physical_light));
            return shade_arrivals(paths, is_course, shade);
        }
        for (const std::int32_t light : group.lights) {
            const int count = samples_of(context_, world_.lights[std::size_t(light)]);
            for (int sample = 0; sample < count; ++sample) {
                aim_at(paths, lit, light, sample, count);
                shade_arrivals(paths, is_course, shade);
            }
        }
    }

    std::uint64_t shadow_rays = 0;

private:
    RT_OUT_OF_LINE void aim_at_chosen(const PathPacket& paths, RayMask lit, const LightGroup& group,
                                      std::uint32_t key) {
        to_light_.facing = casts_shadow_ = 0;
        for (const auto [part, lanes] : parts_of(lit)) {
            const UnitSquare random = samplers_[part].draw(key);
            const Choice choice = choose(group, paths.surfaces[part].to_lights.point, random.v);
            rates_[part] = choice.probability;
            bool is_first = true;
            for_each_distinct(choice.index, lanes, [&, own = part](std::uint32_t place, LaneMask same) {
                aim(paths, own, same, group.lights[place], {random.u, choice.remainder},
                    std::exchange(is_first, false));
            });
        }
    }

    RT_OUT_OF_LINE void aim_at(const PathPacket& paths, RayMask lit, std::int32_t light, int sample, int count) {
        const std::uint32_t key =
            mix(key_of(static_cast<std::uint32_t>(paths.depth), Use::first_light, static_cast<std::uint32_t>(light)),
                static_cast<std::uint32_t>(sample));
        to_light_.facing = casts_shadow_ = 0;
        for (const auto [part, lanes] : parts_of(lit)) {
            UnitSquare random =
                is_spread(world_.lights[std::size_t(light)]) ? samplers_[part].draw(key) : UnitSquare{0, 0};
            if (count > 1 && world_.settings.integrator.stratifies_lights) random = in_cell(random, sample, count);
            rates_[part] = static_cast<float>(count);
            aim(paths, part, lanes, light, random, true);
        }
    }

    /// Samples one light for some lanes. The first of a part may overwrite the others.
    RT_OUT_OF_LINE void aim(const PathPacket& paths, int part, LaneMask lanes, std::int32_t index,
                            const UnitSquare& random, bool is_first) {
        const Light& light = world_.lights[std::size_t(index)];
        Rays& shadow = to_light_.packet[part];
        LightSample& kept = to_light_.samples[part];
        Rays own;
        own.time = paths.packet[part].time;
        const LightSample sample = sample_light(
            {context_, light, paths.surfaces[part], random, lanes, lanes & lanes_of(on_rough_glass_, part)}, own);
        const RayMask facing = rays_of(lanes & (sample.cosine > 0) & (sample.weight > 0), part);
        to_light_.facing |= facing;
        if (light.shadow_reach > 0) casts_shadow_ |= facing;
        if (observer_) observer_->on_light(paths, part, lanes, index, sample);
        if (is_first) {
            shadow = own;
            kept = sample;
            return;
        }
        const auto merge = [&](auto& target, const auto& value) { target = select(lanes, value, target); };
        merge(shadow.origin, own.origin);
        merge(shadow.direction, own.direction);
        merge(shadow.start, own.start);
        merge(shadow.end, own.end);
        merge(shadow.left_shape, own.left_shape);
        merge(kept.to_light, sample.to_light);
        merge(kept.distance, sample.distance);
        merge(kept.weight, sample.weight);
        merge(kept.color, sample.color);
        merge(kept.cosine, sample.cosine);
    }

    /// Glass stops the samples of a physical light, since bounces find what shines through it. Those of a course light
    /// pass it, but not from one surface of rough glass through another, which will take a sample of its own.
    template <class Shade>
    RT_OUT_OF_LINE void shade_arrivals(PathPacket& paths, bool is_course, Shade shade) {
        const bool is_by_formula = is_course && on_rough_glass_ == 0;
        const ShadowsPass passes = is_by_formula ? ShadowsPass::all_glass
                                   : is_course   ? ShadowsPass::smooth_glass
                                                 : ShadowsPass::no_glass;
        const ShadowRules rules{passes, !is_course && !world_.settings.compatibility.simple_lamps};
        shadow_rays += static_cast<std::uint64_t>(trace_shadows(context_, to_light_, casts_shadow_, rules));
        if (context_.scales_radiance && !is_by_formula)
            pass_through_media(context_, media_, paths, casts_shadow_, to_light_);
        for (const auto [part, lanes] : parts_of(observer_ ? to_light_.facing : 0))
            observer_->on_shadow(paths, part, lanes, to_light_);
        for (const auto [part, lanes] : parts_of(to_light_.facing & ~to_light_.blocked)) {
            to_light_.samples[part].lanes = lanes;
            shade(part, to_light_.samples[part], rates_[part]);
        }
    }

    const RenderContext& context_;
    const World& world_;
    const Media& media_;
    const PerPart<PathSampler>& samplers_;
    Observer* observer_;
    LightRays to_light_{};
    RayMask casts_shadow_ = 0, on_rough_glass_ = 0;
    PerPart<Floats> rates_{};
};

}  // namespace rt::RT_ISA
