// The steps of a path tracer, each for a packet of 64 paths: which take it, what they weigh, and who is watching.
#pragma once

#include <utility>

#include "src/render/integrators/camera_media.h"
#include "src/render/integrators/found_light.h"
#include "src/render/integrators/light_sampler.h"
#include "src/render/lights/background.h"
#include "src/render/materials/bsdf.h"

namespace rt::RT_ISA {

/// One thread's tracer. It is large, so it belongs on the heap.
class PathTracer {
public:
    PathTracer(const RenderContext& context, Observer* observer)
        : context_(context),
          world_(context.world),
          integrator_(world_.settings.integrator),
          observer_(observer),
          media_(world_),
          lights_(context, media_, samplers_, observer) {}

    /// Makes the camera rays of the active paths, whose ids are set. Paths that are split share theirs.
    RT_OUT_OF_LINE void aim(PathPacket& paths) {
        paths.depth = 0;
        paths.in_glass = 0;
        PerPart<ImagePoints> points;
        for (int part = 0; part < part_count; ++part) {
            const SampleIds& ids = paths.sample_ids[part];
            const int splitting = integrator_.splitting;
            samplers_[part] = PathSampler(
                context_, ids.column, ids.row,
                splitting == 1 ? ids.sample : Ints::gather([&](int lane) { return ids.sample[lane] / splitting; }));
            const UnitSquare jitter = samplers_[part].draw(key_of(0, Use::jitter));
            points[part] = {to_doubles(to_floats(ids.column)) + to_doubles(jitter.u),
                            to_doubles(to_floats(ids.row)) + to_doubles(jitter.v)};
            prepare_camera_rays(context_, paths.packet[part]);
            paths.paths[part] = {gray(1), Media::air, 0, 1};
            PathRecord& record = paths.records[part];
            record = {gray(0), {static_cast<std::int32_t>(RayTrace::Kind::camera)}, 0, record.slot};
        }
        const auto draw_for_camera = [&](int part, Use use) { return samplers_[part].draw(key_of(0, use)); };
        aim_camera_rays(context_, paths.active, points, draw_for_camera, paths.packet);
        for (const auto [part, lanes] : parts_of(observer_ ? paths.active : 0))
            observer_->on_samples(part, lanes, paths.sample_ids[part], points[part]);
        if (!context_.glass_at_camera.empty()) find_camera_media(context_, media_, paths, probe_);
    }

    /// No path may be under way.
    void tidy() { media_.tidy(); }

    /// Ends the paths that hit nothing, with what they see of the sky. Returns false if that is all of them.
    RT_OUT_OF_LINE bool find_nearest_hits(PathPacket& paths) {
        intersect(context_, media_, paths);
        if (paths.depth > 0) bounces_ += static_cast<std::uint64_t>(std::popcount(paths.active));
        for (const auto [part, lanes] : parts_of(observer_ ? paths.active : 0))
            observer_->on_rays(paths, part, lanes, paths.records[part].last_bounce);
        for (const auto [part, lanes] : parts_of(paths.active & ~paths.hit)) {
            Colors color = paths.depth == 0
                               ? background_color(context_, paths.sample_ids[part], paths.packet[part], true)
                               : sky_color(paths, part);
            color = seen_sky(context_, paths.paths[part], color);
            add(paths, part, lanes, color);
            if (observer_) observer_->on_background(paths, part, lanes, color);
        }
        paths.active = paths.hit;
        return paths.hit != 0;
    }

    /// A surface whose texture is its whole colour glows with it, and ends the path.
    RT_OUT_OF_LINE void add_emission(PathPacket& paths) {
        for (const auto [part, lanes] : parts_of(paths.hit)) {
            const SurfaceInteraction& surface = paths.surfaces[part];
            const Colors painted = select(surface.is_final, surface.colors.ambient, gray(0));
            const Colors radiance =
                context_.has_emission ? seen_emission(context_, media_, paths, part, lanes) : gray(0);
            const LaneMask glows = lanes & (largest_magnitude(radiance) > 0);
            const Floats weight =
                glows != 0 ? weigh_emission(context_, paths, part, glows, paths.records[part].last_bounce.density) : 1;
            if ((glows | surface.is_final) != 0) add(paths, part, lanes, fma(radiance, weight, painted));
            if (observer_) observer_->on_surface(paths, part, lanes, painted, radiance * weight, weight);
            paths.active &= ~rays_of(surface.is_final, part);
            const SampleIds& ids = paths.sample_ids[part];
            samplers_[part] = PathSampler(context_, ids.column, ids.row, ids.sample);
        }
    }

    /// Adds `shade(hit, light sample)` for the point, spot and directional lights. At the first hit, a few are all
    /// taken.
    template <class Shade>
    RT_INLINE void add_course_lights(PathPacket& paths, Shade shade) {
        const LightGroup& group = context_.path_lights.course;
        if (group.lights.empty()) return;
        RayMask lit = paths.active;
        for (const auto [part, lanes] : parts_of(paths.active)) lit &= ~rays_of(paths.surfaces[part].is_unlit, part);
        find_light_origins(paths.surfaces, lit, world_.settings.compatibility);
        lights_.gather(paths, lit, 0, group, takes_all_course_lights(paths),
                       [&](int part, const LightSample& sample, const Floats& rate) {
                           const ReflectedLight terms = shade(paths.surfaces[part], sample);
                           add_reflected(paths, part, sample.lanes, terms, gray(1 / rate), 0, 1 / rate);
                       });
    }

    RT_OUT_OF_LINE void prepare_bsdfs(PathPacket& paths) {
        spreads_ = 0;
        paths.surfaces.has_light_origins = paths.active;
        rough_glass_ = context_.has_rough_glass ? rough_glass_among(paths, paths.active) : 0;
        for (const auto [part, lanes] : parts_of(paths.active)) {
            SurfaceInteraction& surface = paths.surfaces[part];
            Bsdf& bsdf = bsdfs_[part];
            const LaneMask was_mirrored =
                equal(paths.records[part].last_bounce.kind, static_cast<std::int32_t>(RayTrace::Kind::mirror));
            bsdf.prepare(world_, surface, {paths.paths[part].medium, was_mirrored, paths.depth}, lanes,
                         [&, own = part](Use use) {
                             return samplers_[own].draw(key_of(static_cast<std::uint32_t>(paths.depth), use));
                         });
            surface.to_lights = spawn_origin(surface, bsdf.true_side, world_.settings.compatibility);
            spreads_ |= rays_of(bsdf.spreads, part);
        }
    }

    /// Adds what rough glass reflects and lets through of the point, spot and directional lights. A path that has left
    /// a matte surface does not, since the shadow rays of that surface have passed the glass already.
    RT_INLINE void add_course_lights_on_rough_glass(PathPacket& paths) {
        RayMask lit = 0;
        for (const auto [part, lanes] : parts_of(rough_glass_))
            lit |= rays_of(lanes & equal(paths.records[part].has_spread, 0), part);
        if (lit == 0) return;
        const auto shade = [&](int part, const LightSample& sample, const Floats& rate) {
            const Colors share = evaluate_glass(world_, paths.surfaces[part], sample.to_light, sample.lanes).share;
            add_reflected(paths, part, sample.lanes, {gray(0), share}, sample.color * (sample.weight / rate), 0,
                          1 / rate);
        };
        lights_.gather(paths, lit, lit, context_.path_lights.course, takes_all_course_lights(paths), shade);
    }

    /// Adds what the BSDFs scatter of emitting shapes and environments, times `weigh(its density, a bounce's density)`.
    template <class Weigh>
    RT_INLINE void add_physical_lights(PathPacket& paths, Weigh weigh) {
        const auto shade = [&](int part, const LightSample& sample, const Floats& rate) {
            const Scattered scattered = bsdfs_[part].evaluate(sample.to_light, sample.lanes & bsdfs_[part].spreads);
            const Floats density = rate / sample.weight;
            ReflectedLight terms = scattered.share;
            Floats weight = weigh(density, scattered.density);
            if (const LaneMask rough = sample.lanes & lanes_of(rough_glass_, part); rough != 0) {
                // The glass has a weight of its own, so here both weights go into the terms.
                const GlassResponse glass = evaluate_glass(world_, paths.surfaces[part], sample.to_light, rough);
                const Colors specular = fma(glass.share, weigh(density, glass.density), terms.specular * weight);
                terms = {select(rough, terms.diffuse * weight, terms.diffuse), select(rough, specular, terms.specular)};
                weight = select(rough, 1, weight);
            }
            add_reflected(paths, part, sample.lanes, terms, sample.color * (weight / density), density, weight);
        };
        lights_.gather(paths, spreads_ | rough_glass_, rough_glass_, context_.path_lights.physical,
                       integrator_.light_samples.has_value(), shade);
    }

    /// Replaces each ray with a sample of its BSDF.
    RT_OUT_OF_LINE void bounce(PathPacket& paths) {
        constexpr float faintest = 0x1p-60F;  // Its products would be denormal numbers, which are slow.
        const RayMask arrived = std::exchange(paths.active, 0);
        for (const auto [part, lanes] : parts_of(arrived)) {
            const Bounce bounce = bsdfs_[part].sample(draw(paths, part, PathUse::bounce));
            PathState& state = paths.paths[part];
            state.throughput = state.throughput * bounce.weight;
            state.travelled = paths.surfaces[part].travelled;
            const Floats strength = largest_magnitude(state.throughput);
            paths.active |= rays_of(lanes & bounce.lanes & (strength > faintest) & (strength < 1e30F), part);
            spawn(paths, part, bounce);
        }
    }

    /// Lets each path go on with `chance(throughput)`, and makes up for the others in its weight.
    template <class Chance>
    RT_OUT_OF_LINE void play_roulette(PathPacket& paths, Chance chance) {
        for (const auto [part, lanes] : parts_of(RayMask{paths.active})) {
            Colors& throughput = paths.paths[part].throughput;
            const Floats survival = chance(throughput);
            paths.active &= ~rays_of(draw(paths, part, PathUse::roulette).u >= survival, part);
            throughput = throughput * (1 / survival);
            paths.records[part].last_bounce.survival = survival;
        }
    }

    RayCounts counts() const { return {0, lights_.shadow_rays, bounces_}; }

private:
    RT_INLINE bool takes_all_course_lights(const PathPacket& paths) const {
        constexpr std::size_t few = 16;
        return integrator_.light_samples || (paths.depth == 0 && context_.path_lights.course.lights.size() <= few);
    }

    RT_INLINE UnitSquare draw(const PathPacket& paths, int part, PathUse use) const {
        return samplers_[part].draw(key_of(static_cast<std::uint32_t>(paths.depth), use));
    }

    RT_INLINE static void add(PathPacket& paths, int part, LaneMask lanes, const Colors& color) {
        Colors& radiance = paths.records[part].radiance;
        radiance = select(lanes, radiance + color * paths.paths[part].throughput, radiance);
    }

    RT_INLINE void add_reflected(PathPacket& paths, int part, LaneMask lanes, const ReflectedLight& terms,
                                 const Colors& scale, const Floats& density, const Floats& weight) {
        add(paths, part, lanes, (terms.diffuse + terms.specular) * scale);
        if (observer_)
            observer_->on_reflected(paths, part, lanes, {terms.diffuse * scale, terms.specular * scale}, density,
                                    weight);
    }

    RT_INLINE Colors sky_color(const PathPacket& paths, int part) const {
        const PathRecord& record = paths.records[part];
        const PathLights& lights = context_.path_lights;
        const Colors even = select(record.has_spread > 0, broadcast(lights.sky), broadcast(lights.sharp_sky));
        return add_environments(context_, paths.packet[part], record.last_bounce.density, even);
    }

    RT_INLINE void spawn(PathPacket& paths, int part, const Bounce& bounce) const {
        const Bsdf& bsdf = bsdfs_[part];
        const auto kind = [](RayTrace::Kind value) { return Ints(static_cast<std::int32_t>(value)); };
        PathRecord& record = paths.records[part];
        record.last_bounce = {select(bounce.is_glossy, kind(RayTrace::Kind::glossy), kind(RayTrace::Kind::diffuse)),
                              bounce.density, 1};
        record.has_spread = select(bounce.is_mirrored | bounce.is_refracted, record.has_spread, 1);
        FloatVec side = bsdf.true_side;
        const auto follow = [&](const SpecularLobe& lobe, LaneMask lanes, RayTrace::Kind name) {
            if (lanes == 0) return;
            side = select(lanes, lobe.side, side);
            paths.paths[part].medium = select(lanes, lobe.medium, paths.paths[part].medium);
            record.last_bounce.kind = select(lanes, kind(name), record.last_bounce.kind);
        };
        follow(bsdf.specular.mirror, bounce.is_mirrored, RayTrace::Kind::mirror);
        follow(bsdf.specular.refracted, bounce.is_refracted, RayTrace::Kind::refracted);
        spawn_ray(paths.surfaces[part], bounce.direction, side, world_.settings.compatibility, paths.packet[part]);
    }

    const RenderContext& context_;
    const World& world_;
    const IntegratorSettings& integrator_;
    Observer* observer_;
    Media media_;
    PerPart<PathSampler> samplers_{};
    LightSampler lights_;
    PerPart<Bsdf> bsdfs_{};
    RayMask spreads_ = 0, rough_glass_ = 0;  ///< The hits in hand that a sample of a physical light can add to.
    std::uint64_t bounces_ = 0;
    Wavefront probe_{};
};

}  // namespace rt::RT_ISA
