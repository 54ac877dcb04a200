// From pixels to batches of paths, and from the paths' radiance back to pixels.
#pragma once

#include <utility>

#include "src/render/film.h"
#include "src/render/integrators/path_tracer.h"

namespace rt::RT_ISA {

/// Takes a tile's paths pixel by pixel, as many at once as the queue holds, and all of those through one depth before
/// the next. A pixel's paths are added in their own order, so its value does not depend on its neighbours.
template <class Integrator>
class PathFilm {
public:
    PathFilm(const RenderContext& context, Observer* observer)
        : settings_(context.world.settings.integrator),
          observer_(observer),
          tracer_(context, observer),
          integrator_(context, tracer_),
          queue_(context) {
        paths_.ids = &paths_.sample_ids;
    }

    void expose(const Tile& tile, const Candidates* /*visible*/) {
        const int first = tile.samples.first * settings_.splitting;
        const Rectangle& area = tile.area;
        next_ = {area.x, area.y, first};
        sums_ = {tile.colors};
        for (int left = area.width * area.height * tile.samples.count * settings_.splitting; left > 0;) {
            const int count = std::min(left, PathQueue::capacity);
            trace_batch(tile, count);
            add_to_pixels(tile, count);
            left -= count;
        }
    }

    RayCounts counts() const { return tracer_.counts(); }

private:
    RT_OUT_OF_LINE void trace_batch(const Tile& tile, int count) {
        tracer_.tidy();
        for (int slot = 0; slot < count; slot += packet_size) {
            name_paths(tile, slot, std::min(count - slot, packet_size));
            tracer_.aim(paths_);
            advance();
        }
        for (paths_.depth = 1; queue_.start_turn(); ++paths_.depth) {
            while (queue_.take(paths_)) advance();
        }
    }

    /// Makes the packet stand for the tile's next `count` paths.
    RT_INLINE void name_paths(const Tile& tile, int first_slot, int count) {
        std::int32_t columns[packet_size] = {}, rows[packet_size] = {}, samples[packet_size] = {};
        const int first = tile.samples.first * settings_.splitting;
        const int end = first + tile.samples.count * settings_.splitting;
        Place next = next_;
        for (int path = 0; path < count; ++path) {
            columns[path] = next.column;
            rows[path] = next.row;
            samples[path] = next.sample;
            if (++next.sample < end) continue;
            next = {next.column + 1, next.row, first};
            if (next.column == tile.area.x + tile.area.width) next = {tile.area.x, next.row + 1, first};
        }
        next_ = next;
        paths_.active = ~RayMask{0} >> (packet_size - count);
        for (int part = 0; part < part_count; ++part) {
            const int at = part * lane_count;
            paths_.sample_ids[part] = {Ints::load(columns + at), Ints::load(rows + at), Ints::load(samples + at)};
            paths_.records[part].slot = Ints::gather([](int lane) { return lane; }) + (first_slot + at);
        }
    }

    RT_OUT_OF_LINE void advance() {
        const RayMask started = paths_.active;
        integrator_.advance(paths_);
        for (const auto [part, lanes] : parts_of(started & ~paths_.active)) {
            PathRecord& record = paths_.records[part];
            if (observer_) observer_->on_colors(part, lanes, paths_.sample_ids[part], record.radiance);
            for (const int lane : set_bits(lanes)) {
                for (int channel = 0; channel < 3; ++channel)
                    radiance_[record.slot[lane]][channel] = record.radiance[channel][lane];
            }
        }
        queue_.add(paths_);
    }

    RT_OUT_OF_LINE void add_to_pixels(const Tile& tile, int count) {
        const double limit = settings_.sample_limit > 0 ? settings_.sample_limit * settings_.splitting : infinity;
        const double share = 1.0 / (double(tile.samples.count) * settings_.splitting);
        Sums sums = sums_;
        for (int slot = 0; slot < count; ++slot) {
            for (int channel = 0; channel < 3; ++channel) sums.sample[channel] += finite(radiance_[slot][channel]);
            if (++sums.paths < settings_.splitting) continue;
            for (int channel = 0; channel < 3; ++channel)
                sums.pixel[channel] += std::min(std::exchange(sums.sample[channel], 0), limit);
            sums.paths = 0;
            if (++sums.samples < tile.samples.count) continue;
            for (int channel = 0; channel < 3; ++channel) sums.colors[channel] = finite(sums.pixel[channel] * share);
            sums = {sums.colors + 3};
        }
        sums_ = sums;
    }

    struct Place {
        std::int32_t column, row, sample;
    };

    /// Of the pixel in hand, and of its sample in hand.
    struct Sums {
        float* colors = nullptr;
        double pixel[3] = {}, sample[3] = {};
        int samples = 0, paths = 0;
    };

    const IntegratorSettings& settings_;
    Observer* observer_;
    PathTracer tracer_;
    Integrator integrator_;
    PathPacket paths_{};
    PathQueue queue_;
    float radiance_[PathQueue::capacity][3] = {};
    Place next_{};
    Sums sums_;
};

}  // namespace rt::RT_ISA
