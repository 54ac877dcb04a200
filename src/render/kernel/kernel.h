// The kernel's entry points, and the list of integrators. This is compiled once per instruction set, by the source
// files beside it.
//
// An integrator is a class that is made from the context and a tracer. The tracer offers the steps that act on a whole
// packet, and a film drives both over each tile. There are two pairs to choose from:
//
//   GridFilm, PacketTracer   The integrator's radiance(rays) adds all that a packet of rays sees. It builds on the
//                            tracer's find_nearest_hits, occluded and add_at_hits, and may call itself for bounces.
//   PathFilm, PathTracer     The integrator's advance(paths) takes a packet of paths one vertex on, and the film
//                            regroups those that are left.
#pragma once

#include <cstring>
#include <memory>

#include "framework/image/tone_mapping.h"
#include "src/render/film.h"
#include "src/render/integrators/ao.h"
#include "src/render/integrators/pass_recorder.h"
#include "src/render/integrators/path.h"
#include "src/render/integrators/pixel_recorder.h"
#include "src/render/integrators/whitted.h"
#include "src/render/path_film.h"

namespace rt::RT_ISA {

template <class Film>
RayCounts expose_tiles(const RenderContext& context, TileQueue& tiles, Observer* observer, bool skips_black) {
    const auto film = std::make_unique<Film>(context, observer);
    std::uint64_t camera_rays = 0;
    for (Tile tile; tiles.take(tile);) {
        Candidates visible;
        const bool is_listed = context.world.camera.aperture == 0 &&
                               list_candidates(context.accel, beam_through(context, tile.area), visible);
        // Most tiles of a course scene show nothing.
        const bool is_exposed = !skips_black || context.has_background || !is_listed || visible.size() > 0;
        if (is_exposed) film->expose(tile, is_listed ? &visible : nullptr);
        tiles.finish(is_exposed);
        camera_rays += static_cast<std::uint64_t>(tile.area.width * tile.area.height) *
                       static_cast<std::uint64_t>(tile.samples.count);
    }
    return {camera_rays, film->counts().shadow, film->counts().bounce};
}

inline RayCounts render_tiles(const RenderContext& context, TileQueue& tiles, PixelTrace* trace) {
    PixelRecorder pixel_recorder(context, trace);
    PassRecorder pass_recorder(context);
    Observer* observer = nullptr;
    if (context.pass != Pass::picture) observer = &pass_recorder;
    if (trace) observer = &pixel_recorder;

    // A pass shows one term of Whitted's formula, whatever the scene's integrator is.
    // clang-format off
    switch (context.pass == Pass::picture ? context.world.settings.integrator.kind : IntegratorKind::whitted) {
        case IntegratorKind::path:     return expose_tiles<PathFilm<PathIntegrator>>(context, tiles, observer, !trace);
        case IntegratorKind::ao:       return expose_tiles<GridFilm<AoIntegrator>>(context, tiles, observer, !trace);
        case IntegratorKind::whitted:
        case IntegratorKind::direct:
        case IntegratorKind::analytic: break;  // These three differ only in the lights that the world has.
    }
    // clang-format on
    return expose_tiles<GridFilm<WhittedIntegrator>>(context, tiles, observer, !trace);
}

/// Compilers turn a run of a fixed length into vector instructions.
RT_OUT_OF_LINE void to_levels(const float* values, int count, std::uint8_t* levels) {
    constexpr int run = 32;
    int done = 0;
    for (; done + run <= count; done += run) {
        std::uint8_t converted[run];
        for (int i = 0; i < run; ++i) converted[i] = to_level(values[done + i]);
        std::memcpy(levels + done, converted, run);
    }
    for (; done < count; ++done) levels[done] = to_level(values[done]);
}

inline void bounds(const World& world, const ShapeInstance& instance, const double* columns, double* half_size) {
    for (int axis = 0; axis < 3; ++axis) {
        half_size[axis] = visit_shape(world, instance, [&](const auto& shape) {
            return shape.bounds(columns[axis], columns[3 + axis], columns[6 + axis]);
        });
    }
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each includer defines it in a namespace of its own.
extern const Kernel kernel{render_tiles, to_levels, bounds};

}  // namespace rt::RT_ISA
