// The steps of a recursive ray tracer, each for a packet of 64 samples: which rays take it, what they weigh, and who
// is watching.
#pragma once

#include <vector>

#include "src/render/integrators/camera_media.h"
#include "src/render/integrators/direct_light.h"
#include "src/render/integrators/hard_shadows.h"
#include "src/render/integrators/observer.h"
#include "src/render/integrators/ray_budget.h"
#include "src/render/lights/background.h"

namespace rt::RT_ISA {

/// One thread's tracer. It is large, so it belongs on the heap.
class PacketTracer {
public:
    PacketTracer(const RenderContext& context, Observer* observer)
        : context_(context),
          world_(context.world),
          observer_(observer),
          media_(world_),
          direct_light_(context, media_, observer),
          hard_shadows_(context, to_light_),
          levels_(static_cast<std::size_t>(world_.settings.depth) + 1) {
        for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
            levels_[depth].depth = static_cast<int>(depth);
            levels_[depth].ids = &ids_;
        }
        levels_[0].budgets.fill(camera_budget);
        levels_[0].coherence.apex = apex_of_camera(context);
        for (Rays& rays : levels_[0].packet) prepare_camera_rays(context, rays);
        levels_[0].paths.fill({gray(1), Media::air, 0, 1});
    }

    /// Which samples the next camera rays are. The film sets them.
    PerPart<SampleIds>& ids() { return ids_; }

    /// Makes the camera rays through the middles of some cells of the sample grid, or through random `points` of those
    /// cells if the scene asks for jitter.
    RT_OUT_OF_LINE void aim(RayMask active, PerPart<ImagePoints>& points) {
        for (const auto [part, lanes] : parts_of(world_.settings.jitter && context_.grid_side > 1 ? active : 0))
            points[part] = jittered(context_, ids_[part], points[part]);
        const auto draw = [&](int part, Use use) {
            return use == Use::time ? UnitSquare{draw_stratified_number(context_, ids_[part], key_of(0, use)), 0}
                                    : draw_stratified(context_, ids_[part], key_of(0, use));
        };
        aim_camera_rays(context_, active, points, draw, levels_[0].packet);
        if (!context_.glass_at_camera.empty()) levels_[0].paths.fill({gray(1), Media::air, 0, 1});
        for (Colors& color : colors_) color = gray(0);
        for (const auto [part, lanes] : parts_of(observer_ ? active : 0))
            observer_->on_samples(part, lanes, ids_[part], points[part]);
    }

    /// Returns the camera rays that `aim` made. The `beam` around them and its `candidates` may be null.
    RT_INLINE Wavefront& camera_rays(RayMask active, const Beam* beam, const Candidates* candidates) {
        levels_[0].coherence.beam = beam;
        levels_[0].coherence.candidates = candidates;
        levels_[0].active = active;
        levels_[0].in_glass = 0;
        if (world_.settings.depth > 0) media_.tidy();
        if (!context_.glass_at_camera.empty()) find_camera_media(context_, media_, levels_[0], levels_[1]);
        return levels_[0];
    }

    /// Shows the samples' colours to the observer. Returns false if all are black.
    RT_INLINE bool finish_samples() {
        for (const auto [part, lanes] : parts_of(observer_ ? levels_[0].active : 0))
            observer_->on_colors(part, lanes, ids_[part], colors_[part]);
        return levels_[0].hit != 0 || context_.has_background;
    }

    const PerPart<Colors>& colors() const { return colors_; }

    /// Adds the background for the rays that hit nothing. Returns false if that is all of them.
    RT_INLINE bool find_nearest_hits(Wavefront& rays) {
        if (rays.active == 0) return false;
        intersect(context_, media_, rays);
        hard_shadows_.forget_hits();
        lit_ = rays.hit;
        for (const auto [part, lanes] : parts_of(context_.has_unlit ? rays.hit : 0))
            lit_ &= ~rays_of(rays.surfaces[part].is_final | rays.surfaces[part].is_unlit, part);
        // No light can add to a plain mirror or to clear glass, but an observer still asks where it is shadowed.
        for (const auto& [material, hits] : rays.surfaces.materials) {
            if (context_.ignores_lights[material] && !observer_) lit_ &= ~hits;
        }
        for (const auto [part, lanes] : parts_of(observer_ ? rays.active : 0)) {
            observer_->on_rays(rays, part, lanes, {static_cast<std::int32_t>(level_of(rays).kind)});
        }
        for (const auto [part, lanes] : parts_of(context_.has_background ? rays.active & ~rays.hit : 0)) {
            const bool is_weighted = context_.has_rough_glass && rays.depth > 0 && !context_.environments.empty();
            Colors color = is_weighted
                               ? add_environments(context_, rays.packet[part], level_of(rays).densities[part], gray(0))
                               : background_color(context_, ids_[part], rays.packet[part], rays.depth == 0);
            color = seen_sky(context_, rays.paths[part], color);
            add(rays, part, lanes, color);
            if (observer_) observer_->on_background(rays, part, lanes, color);
        }
        return rays.hit != 0;
    }

    /// Casts a ray without end from each hit, on its viewer's side, along the unit `direction_at(hit, random)`. Returns
    /// the hits whose ray meets any surface, even glass. The `count` samples of a hit have stratified random numbers.
    template <class DirectionAt>
    RT_OUT_OF_LINE RayMask occluded(Wavefront& rays, int sample, int count, DirectionAt direction_at) {
        for (const auto [part, lanes] : parts_of(rays.hit)) {
            const SurfaceInteraction& surface = rays.surfaces[part];
            const UnitSquare random = draw_one_of(part, key_of(level_of(rays).key, Use::first_light), sample, count);
            const FloatVec side = facing(surface.outward, surface.to_viewer);
            spawn_ray(surface, folded(direction_at(surface, random), side), side, world_.settings.compatibility,
                      to_light_.packet[part]);
            to_light_.packet[part].time = rays.packet[part].time;
        }
        shadow_rays_ +=
            static_cast<std::uint64_t>(trace_shadows(context_, to_light_, rays.hit, {ShadowsPass::no_glass}));
        return to_light_.blocked;
    }

    /// Adds one colour for each hit. `explain` shows it as the ambient term.
    RT_INLINE void add_at_hits(const Wavefront& rays, const PerPart<Colors>& colors) {
        for (const auto [part, lanes] : parts_of(rays.hit)) {
            add(rays, part, lanes, colors[part]);
            if (observer_) observer_->on_surface(rays, part, lanes, colors[part], gray(0), 1);
        }
    }

    // The steps from here on shade by the scene's lights and materials.

    /// Adds `ambient_at(hit)` for each hit, and what it emits.
    template <class AmbientAt>
    RT_OUT_OF_LINE void add_ambient(Wavefront& rays, AmbientAt ambient_at) {
        if (!context_.has_unlit && !context_.has_emission && !observer_) {
            for (const auto [part, lanes] : parts_of(rays.hit)) add(rays, part, lanes, ambient_at(rays.surfaces[part]));
            return;
        }
        for (const auto [part, lanes] : parts_of(rays.hit)) {
            const SurfaceInteraction& surface = rays.surfaces[part];
            const Colors ambient = select(surface.is_final, surface.colors.ambient,
                                          select(surface.is_unlit, gray(0), ambient_at(surface)));
            const Colors emission = context_.has_emission ? weighted_emission(rays, part, lanes) : gray(0);
            add(rays, part, lanes, ambient + emission);
            if (observer_) observer_->on_surface(rays, part, lanes, ambient, emission, 1);
        }
    }

    /// Takes one of the light's samples at each hit, and finds where it arrives.
    RT_OUT_OF_LINE void cast_shadow_rays(Wavefront& rays, const Light& light, int sample) {
        to_light_.facing = to_light_.blocked = to_light_.dimmed = 0;
        const Apex apex = apex_of(light);
        const bool is_hard = apex.kind != Apex::Kind::nothing;
        shadow_rays_ += static_cast<std::uint64_t>(is_hard ? hard_shadows_.cast(rays, lit_, light, apex)
                                                           : cast_one_by_one(rays, light, sample));
        for (const auto [part, lanes] : parts_of(observer_ ? lit_ : 0)) {
            observer_->on_light(rays, part, lanes, static_cast<std::int32_t>(index_of(light)), to_light_.samples[part]);
            if (const LaneMask facing = lanes_of(to_light_.facing, part); facing != 0)
                observer_->on_shadow(rays, part, facing, to_light_);
        }
    }

    /// Adds `shade(BRDF, hit, light sample)` for each hit at which the last shadow rays arrived.
    template <class Shade>
    RT_OUT_OF_LINE void add_where_lit(const Wavefront& rays, Shade shade) {
        for (const auto& [material, hits] : rays.surfaces.materials) {
            const RayMask lit = hits & to_light_.facing & ~to_light_.blocked;
            if (lit == 0) continue;
            visit_kind(world_.materials[material].brdf,
                       [&](const auto& brdf) { add_reflected(rays, lit, brdf, shade); });
        }
    }

    /// Adds what each hit reflects of emitting shapes and environments.
    RT_INLINE void add_physical_lights(Wavefront& rays) {
        if (!context_.physical_lights.empty())
            direct_light_.reflect_physical_lights(rays, level_of(rays).key, Drawer{*this}, Adder{*this, rays});
    }

    RT_INLINE void add_lights_on_rough_glass(Wavefront& rays) {
        if (context_.has_rough_glass)
            direct_light_.scatter_on_rough_glass(rays, level_of(rays).key, Drawer{*this}, Adder{*this, rays});
    }

    RT_OUT_OF_LINE void make_bounces(Wavefront& rays) {
        Level& level = level_of(rays);
        const LaneMask was_mirrored = level.kind == RayTrace::Kind::mirror ? all_lanes : 0;
        for (const auto [part, lanes] : parts_of(rays.hit)) {
            const SurfaceInteraction& surface = rays.surfaces[part];
            const PathState& path = rays.paths[part];
            const SampleIds& ids = ids_[part];
            SpecularLobes& lobes = level.lobes[part];
            const Arrivals arrivals{path.medium, was_mirrored, rays.depth};
            SpecularSampler(world_, surface, arrivals, lobes).sample(lanes & ~surface.is_final, [&](Use use) {
                return draw_stratified(context_, ids, key_of(level.key, use));
            });
            lobes.mirror.weight = lobes.mirror.weight * path.throughput;
            if (lobes.refracted.lanes != 0) lobes.refracted.weight = lobes.refracted.weight * path.throughput;
            level.shares[part] =
                spend_budget(lobes, level.budgets[part], world_.settings.depth - rays.depth, context_.faintest_weight);
        }
    }

    /// The mirror rays and the refracted rays share their storage, so each is valid until the other is asked for.
    RT_INLINE Wavefront& mirror_rays(Wavefront& parent) { return spawn(level_of(parent), RayTrace::Kind::mirror); }
    RT_INLINE Wavefront& refracted_rays(Wavefront& parent) {
        return spawn(level_of(parent), RayTrace::Kind::refracted);
    }

    RayCounts counts() const { return {0, shadow_rays_ + direct_light_.shadow_rays, bounces_}; }

private:
    /// The rays at one depth of the recursion.
    struct Level : Wavefront {
        PerPart<Floats> budgets;
        PerPart<Floats> densities;  ///< With which rough glass chose them, or 0.
        PerPart<SpecularLobes> lobes;
        PerPart<BounceBudgets> shares;
        RayTrace::Kind kind;
        std::uint32_t key;  ///< A hash of the kinds of bounce that led here.
    };

    /// What `DirectLight` needs of this tracer.
    struct Drawer {
        const PacketTracer& tracer;
        RT_INLINE UnitSquare operator()(int part, std::uint32_t key, int sample, int count) const {
            return tracer.draw_one_of(part, key, sample, count);
        }
    };
    struct Adder {
        PacketTracer& tracer;
        const Wavefront& rays;
        RT_INLINE void operator()(int part, LaneMask lanes, const Colors& color) const {
            tracer.add(rays, part, lanes, color);
        }
    };

    RT_INLINE static Level& level_of(Wavefront& rays) { return static_cast<Level&>(rays); }

    RT_INLINE std::uint32_t index_of(const Light& light) const {
        return static_cast<std::uint32_t>(&light - world_.lights.data());
    }

    /// Returns how many shadow rays it cast.
    RT_OUT_OF_LINE int cast_one_by_one(Wavefront& rays, const Light& light, int sample) {
        const bool needs_random = is_spread(light);
        const int count = samples_of(context_, light);
        find_light_origins(rays.surfaces, lit_, world_.settings.compatibility);
        for (const auto [part, lanes] : parts_of(lit_)) {
            const UnitSquare random =
                needs_random
                    ? draw_one_of(part, key_of(level_of(rays).key, Use::first_light, index_of(light)), sample, count)
                    : UnitSquare{0, 0};
            LightSample& arriving = to_light_.samples[part];
            to_light_.packet[part].time = rays.packet[part].time;
            arriving = sample_light({context_, light, rays.surfaces[part], random, lanes}, to_light_.packet[part]);
            if (needs_random) arriving.weight = arriving.weight * (1.0F / static_cast<float>(count));
            to_light_.facing |= rays_of(lanes & (arriving.cosine > 0) & (arriving.weight > 0), part);
        }
        return trace_shadows(context_, to_light_, light.shadow_reach > 0 ? to_light_.facing : 0,
                             {ShadowsPass::all_glass});
    }

    /// The BRDF is a copy, so that the compiler can keep its numbers in registers.
    template <class Kind, class Shade>
    RT_OUT_OF_LINE void add_reflected(const Wavefront& rays, RayMask lit, Kind brdf, Shade shade) {
        for (const auto [part, lanes] : parts_of(lit)) {
            const ReflectedLight terms = shade(brdf, rays.surfaces[part], to_light_.samples[part]);
            add(rays, part, lanes, terms.diffuse + terms.specular);
            if (observer_) observer_->on_reflected(rays, part, lanes, {terms}, 0, 1);
        }
    }

    RT_INLINE void add(const Wavefront& rays, int part, LaneMask lanes, const Colors& color) {
        const Colors sum =
            colors_[part] + (rays.depth == 0 && rays.in_glass == 0 ? color : color * rays.paths[part].throughput);
        colors_[part] = lanes == all_lanes ? sum : select(lanes, sum, colors_[part]);
    }

    RT_OUT_OF_LINE Colors weighted_emission(Wavefront& rays, int part, LaneMask lanes) const {
        Colors radiance = seen_emission(context_, media_, rays, part, lanes);
        if (!context_.has_rough_glass) return radiance;
        const LaneMask glows = lanes & (largest_magnitude(radiance) > 0);
        return radiance * weigh_emission(context_, rays, part, glows, level_of(rays).densities[part]);
    }

    /// The random numbers for one of the `count` samples that a hit takes. A lone sample is stratified over the pixel's
    /// samples, and several are stratified among themselves.
    RT_OUT_OF_LINE UnitSquare draw_one_of(int part, std::uint32_t key, int sample, int count) const {
        if (count == 1) return draw_stratified(context_, ids_[part], key);
        const UnitSquare point = draw(context_, ids_[part], mix(key, static_cast<std::uint32_t>(sample))).point;
        return world_.settings.integrator.stratifies_lights ? in_cell(point, sample, count) : point;
    }

    RT_OUT_OF_LINE Wavefront& spawn(const Level& parent, RayTrace::Kind kind) {
        const bool is_mirror = kind == RayTrace::Kind::mirror;
        Level& child = levels_[static_cast<std::size_t>(parent.depth) + 1];
        child.active = child.in_glass = 0;
        for (const auto [part, lanes] : parts_of(parent.hit)) {
            const SpecularLobe& lobe = is_mirror ? parent.lobes[part].mirror : parent.lobes[part].refracted;
            if (lobe.lanes == 0) continue;
            spawn_ray(parent.surfaces[part], lobe.direction, lobe.side, world_.settings.compatibility,
                      child.packet[part]);
            child.packet[part].time = parent.packet[part].time;
            child.paths[part] = {lobe.weight, lobe.medium, parent.surfaces[part].travelled,
                                 parent.paths[part].camera_index};
            child.densities[part] = lobe.density;
            child.budgets[part] = is_mirror ? parent.shares[part].mirror : parent.shares[part].refracted;
            child.active |= rays_of(lobe.lanes, part);
            child.in_glass |= rays_of(lobe.lanes & ~equal(lobe.medium, Media::air), part);
        }
        child.kind = kind;
        child.key = key_of(parent.key, is_mirror ? Use::mirror : Use::refraction);
        bounces_ += static_cast<std::uint64_t>(std::popcount(child.active));
        return child;
    }

    const RenderContext& context_;
    const World& world_;
    Observer* observer_;
    Media media_;
    DirectLight direct_light_;
    LightRays to_light_{};
    HardShadows hard_shadows_;
    std::vector<Level> levels_;  ///< One per depth. They start as zeros, which suits the camera's.
    PerPart<SampleIds> ids_{};
    PerPart<Colors> colors_{};
    RayMask lit_ = 0;  ///< The latest hits that take direct light.
    std::uint64_t shadow_rays_ = 0, bounces_ = 0;
};

}  // namespace rt::RT_ISA
