// The light of lamps and skies at the hits of a recursive ray tracer, and of every light on rough glass. It is shaded
// by the BSDFs that a path would meet there, so the integrators agree on it.
#pragma once

#include <utility>

#include "src/render/integrators/found_light.h"
#include "src/render/integrators/observer.h"
#include "src/render/materials/bsdf.h"

namespace rt::RT_ISA {

/// `draw(part, key, sample, count)` gives the random point for one of the `count` samples that a hit takes for a use.
/// `add(part, lanes, color)` takes the light that hits send to their viewers.
class DirectLight {
public:
    DirectLight(const RenderContext& context, const Media& media, Observer* observer)
        : context_(context), world_(context.world), media_(media), observer_(observer) {}

    /// Adds what the matte parts and highlights reflect of emitting shapes and environments. A small light is best
    /// found by a sample of itself, and a large one by a sample of the BRDF, so each gets both. `key` stands for the
    /// rays.
    template <class Draw, class Add>
    RT_OUT_OF_LINE void reflect_physical_lights(Wavefront& rays, std::uint32_t key, Draw draw, Add add) {
        const RayMask lit = prepare_bsdfs(rays);
        for (const Light* light : context_.physical_lights) {
            const bool is_polygon = light->kind() == LightKind::polygon;
            const bool by_light = light->kind() != LightKind::environment || context_.table_of(*light).cells;
            // The pass of shadows counts every sample as a light.
            const bool by_brdf = !is_polygon && !(by_light && context_.pass == Pass::shadow);
            const int count = samples_of(context_, *light);
            const auto shade = [&](int part, const LightSample& arriving) {
                const Scattered scattered = bsdfs_[part].evaluate(arriving.to_light, arriving.lanes);
                // The balance heuristic: whichever way found a direction, it counts by the sum of both densities.
                const Floats density = (by_light ? 1 / arriving.weight : 0) + (by_brdf ? scattered.density : 0);
                const Colors scale = arriving.color * (1 / (density * static_cast<float>(count)));
                return ReflectedLight{scattered.share.diffuse * scale,
                                      is_polygon ? gray(0) : scattered.share.specular * scale};
            };
            const std::uint32_t light_key = key_of(key, Use::first_light, index_of(*light));
            for (int sample = 0; lit != 0 && sample < count; ++sample) {
                if (by_light) {
                    aim_at_light(rays, lit, *light, 0, [&](int part) { return draw(part, light_key, sample, count); });
                    add_arrivals(rays, *light, ShadowsPass::all_glass, shade, add);
                }
                if (by_brdf) {
                    aim_by_brdf(rays, lit, *light, [&](int part) { return draw(part, ~light_key, sample, count); });
                    add_arrivals(rays, *light, ShadowsPass::all_glass, shade, add);
                }
            }
        }
        for (const auto [part, lanes] : parts_of(rays.hit)) rays.surfaces[part].normal = normals_[part];
    }

    /// Adds what rough glass reflects and lets through of each light. Its two rays can find lamps and skies as well, so
    /// the samples of those count by their weights.
    template <class Draw, class Add>
    RT_OUT_OF_LINE void scatter_on_rough_glass(Wavefront& rays, std::uint32_t key, Draw draw, Add add) {
        const RayMask rough = rough_glass_among(rays, rays.hit);
        if (rough == 0) return;
        find_light_origins(rays.surfaces, rough, world_.settings.compatibility);
        for (const Light& light : world_.lights) {
            const bool is_physical = context_.path_lights.place_of_light[index_of(light)] >= 0;
            if (!is_physical && !is_course_light(light)) continue;
            const int count = samples_of(context_, light);
            const auto shade = [&](int part, const LightSample& arriving) {
                const GlassResponse glass =
                    evaluate_glass(world_, rays.surfaces[part], arriving.to_light, arriving.lanes);
                const Floats density = static_cast<float>(count) / arriving.weight;
                const Floats weight =
                    is_physical ? weight_of_light_sample(world_.settings.integrator, density, glass.density) : 1;
                return ReflectedLight{gray(0), glass.share * arriving.color * (weight / density)};
            };
            const std::uint32_t light_key = key_of(key, Use::first_light, index_of(light));
            for (int sample = 0; sample < count; ++sample) {
                aim_at_light(rays, rough, light, rough, [&](int part) { return draw(part, light_key, sample, count); });
                add_arrivals(rays, light, is_physical ? ShadowsPass::no_glass : ShadowsPass::smooth_glass, shade, add);
            }
        }
    }

    std::uint64_t shadow_rays = 0;

private:
    RT_INLINE std::uint32_t index_of(const Light& light) const {
        return static_cast<std::uint32_t>(&light - world_.lights.data());
    }

    /// Returns the hits that have a matte part or a highlight.
    RT_OUT_OF_LINE RayMask prepare_bsdfs(Wavefront& rays) {
        RayMask lit = 0;
        rays.surfaces.has_light_origins = rays.hit;
        for (const auto [part, lanes] : parts_of(rays.hit)) {
            SurfaceInteraction& surface = rays.surfaces[part];
            Bsdf& bsdf = bsdfs_[part];
            normals_[part] = surface.normal;
            bsdf.prepare(world_, surface, {rays.paths[part].medium, 0, rays.depth}, lanes & ~surface.is_final, [](Use) {
                return UnitSquare{0.5F, 0.5F};
            });
            bsdf.leave_out_specular();
            surface.to_lights = spawn_origin(surface, bsdf.true_side, world_.settings.compatibility);
            lit |= rays_of(bsdf.spreads, part);
        }
        return lit;
    }

    template <class Random>
    RT_INLINE void aim_at_light(const Wavefront& rays, RayMask lit, const Light& light, RayMask on_glass,
                                Random random) {
        to_light_.facing = 0;
        for (const auto [part, lanes] : parts_of(lit))
            aim_at_light(rays, part,
                         {context_, light, rays.surfaces[part], random(part), lanes, lanes_of(on_glass, part)});
    }

    RT_OUT_OF_LINE void aim_at_light(const Wavefront& rays, int part, const LightQuery& query) {
        LightSample& arriving = to_light_.samples[part];
        to_light_.packet[part].time = rays.packet[part].time;
        arriving = sample_light(query, to_light_.packet[part]);
        to_light_.facing |= rays_of(query.lanes & (arriving.cosine > 0) & (arriving.weight > 0), part);
        if (observer_)
            observer_->on_light(rays, part, query.lanes, static_cast<std::int32_t>(index_of(query.light)), arriving);
    }

    /// Keeps the directions that meet the light, each as if it were a sample of that light.
    template <class Random>
    RT_INLINE void aim_by_brdf(const Wavefront& rays, RayMask lit, const Light& light, Random random) {
        to_light_.facing = 0;
        for (const auto [part, lanes] : parts_of(lit)) {
            const Bounce bounce = bsdfs_[part].sample(random(part));
            const SurfaceInteraction& surface = rays.surfaces[part];
            Rays& shadow = to_light_.packet[part];
            spawn_ray(surface, bounce.direction, bsdfs_[part].true_side, world_.settings.compatibility, shadow);
            shadow.time = rays.packet[part].time;
            to_light_.samples[part] = {bounce.direction, infinitely_far, 1, gray(0),
                                       dot(surface.normal, bounce.direction)};
            to_light_.facing |= rays_of(lanes & bounce.lanes, part);
        }
        if (const auto* lamp = std::get_if<ShapeLight>(&light.emitter)) {
            meet_lamp(*lamp, light);
        } else {
            meet_environment(*std::get_if<EnvironmentLight>(&light.emitter), light);
        }
        for (const auto [part, lanes] : parts_of(observer_ ? to_light_.facing : 0))
            observer_->on_light(rays, part, lanes, static_cast<std::int32_t>(index_of(light)), to_light_.samples[part]);
    }

    RT_OUT_OF_LINE void meet_environment(const EnvironmentLight& environment, const Light& light) {
        const EnvironmentCells* cells = context_.table_of(light).cells.get();
        for (const auto [part, lanes] : parts_of(to_light_.facing)) {
            LightSample& arriving = to_light_.samples[part];
            arriving.color = radiance(environment, light, world_, arriving.to_light);
            if (cells) arriving.weight = 1 / pdf(environment, *cells, arriving.to_light);
        }
    }

    RT_OUT_OF_LINE void meet_lamp(const ShapeLight& lamp, const Light& light) {
        probe_.hit = hit_lamp(lamp.shape, std::exchange(to_light_.facing, 0));
        describe_hits(context_, probe_);
        for (const auto [part, lanes] : parts_of(probe_.hit)) {
            const Doubles& distance = probe_.packet[part].end;
            LightSample& arriving = to_light_.samples[part];
            arriving.color = emitted(context_, probe_, part, lanes) * broadcast(light.color);
            const LaneMask shines = lanes & (largest_magnitude(arriving.color) > 0);
            arriving.distance = to_floats(distance);
            arriving.weight = 1 / pdf(lamp, context_.table_of(light), context_, probe_.packet[part], probe_.hits[part],
                                      probe_.surfaces[part].material, shines);
            to_light_.packet[part].end = distance * (light.shadow_reach * short_of_light);
            to_light_.facing |= rays_of(shines, part);
        }
    }

    /// Traces the `aimed` rays against one shape, into the probe. They go on through glass that is part of its mesh, as
    /// their shadow rays will.
    RT_INLINE RayMask hit_lamp(ShapeId shape, RayMask aimed) {
        for (const auto [part, lanes] : parts_of(aimed)) {
            probe_.packet[part] = to_light_.packet[part];
            probe_.hits[part].shape = none;
        }
        RayMask met = 0;
        while (aimed != 0) {
            HitFinder finder(context_, probe_.packet, 0, probe_.hits);
            const RayMask hit = offer_shape(context_.accel, shape, std::exchange(aimed, 0), finder);
            for (const auto [part, lanes] : parts_of(world_.shapes[shape].has_file_materials ? hit : 0)) {
                LaneMask passes = 0;
                for (const int lane : set_bits(lanes)) {
                    const MaterialId id = material_of(world_, face_of(probe_.hits[part], lane));
                    if (context_.shadow_exponents[id] && !world_.materials[id].emission) passes |= 1U << lane;
                }
                Rays& rays = probe_.packet[part];
                rays.start = select(passes, rays.end, rays.start);
                rays.end = select(passes, infinity, rays.end);
                probe_.hits[part].shape = select(passes, none, probe_.hits[part].shape);
                aimed |= rays_of(passes, part);
            }
            met |= hit & ~aimed;
        }
        return met;
    }

    /// Casts the shadow rays, and adds `shade(part, sample)` where they arrive.
    template <class Shade, class Add>
    RT_OUT_OF_LINE void add_arrivals(const Wavefront& rays, const Light& light, ShadowsPass passes, Shade shade,
                                     Add add) {
        const RayMask cast = light.shadow_reach > 0 ? to_light_.facing : 0;
        const ShadowRules rules{passes, !is_course_light(light) && !world_.settings.compatibility.simple_lamps};
        shadow_rays += static_cast<std::uint64_t>(trace_shadows(context_, to_light_, cast, rules));
        if (context_.scales_radiance) pass_through_media(context_, media_, rays, cast, to_light_);
        for (const auto [part, lanes] : parts_of(observer_ ? to_light_.facing : 0))
            observer_->on_shadow(rays, part, lanes, to_light_);
        for (const auto [part, lanes] : parts_of(to_light_.facing & ~to_light_.blocked)) {
            to_light_.samples[part].lanes = lanes;
            const ReflectedLight terms = shade(part, to_light_.samples[part]);
            add(part, lanes, terms.diffuse + terms.specular);
            if (observer_) observer_->on_reflected(rays, part, lanes, terms, 0, 1);
        }
    }

    const RenderContext& context_;
    const World& world_;
    const Media& media_;
    Observer* observer_;
    PerPart<Bsdf> bsdfs_{};
    PerPart<FloatVec> normals_{};  ///< As they were before the BSDFs turned them to the viewer.
    LightRays to_light_{};
    Wavefront probe_{};
};

}  // namespace rt::RT_ISA
