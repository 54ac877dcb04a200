// From pixels to packets of samples, and from the samples' colours back to pixels.
#pragma once

#include "src/render/integrators/packet_tracer.h"
#include "src/render/kernel/entry_points.h"

namespace rt::RT_ISA {

/// Lights and materials may be so strong that a colour overflows.
inline float finite(double value) {
    constexpr double largest = 1e30;
    if (std::abs(value) <= largest) return static_cast<float>(value);
    return value > 0 ? static_cast<float>(largest) : 0;
}

RT_INLINE Floats finite(const Doubles& values) {
    constexpr double largest = 1e30;
    return to_floats(select(values >= -largest, min(values, largest), 0));
}

/// Bits 0, 2, 4 and 6, which are the column of a position in Z order.
constexpr int even_bits(int bits) { return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8); }

/// A packet is an 8x8 square of samples, in Z order so that each part is a compact patch of it. The square is shared
/// by a block of pixels, each of which takes as much of its sample grid as divides evenly: with the default 2x2 grid
/// a block is 4x4 pixels. A larger or odd grid needs several packets per block.
///
/// Among fast shapes, rays at different times meet different shapes. If the grid is small, a packet therefore takes one
/// sample of each of 8x8 pixels: those in one stratum of the shutter's time.
template <class Integrator>
class GridFilm {
public:
    GridFilm(const RenderContext& context, Observer* observer)
        : context_(context),
          is_observed_(observer),
          tracer_(context, observer),
          integrator_(context, tracer_),
          grid_side_(context.grid_side),
          shares_time_(context.accel.shape_bvhs.size() > 1 && grid_side_ > 1 && grid_side_ <= 3),
          share_side_(shares_time_ ? 1 : std::min(grid_side_ & -grid_side_, packet_side)),
          block_side_(packet_side / share_side_) {
        for (int part = 0; part < part_count; ++part) {
            const auto lanes_with = [&](auto value_at) {
                return Ints::gather([&](int lane) {
                    const int ray = part * lane_count + lane;
                    return value_at(even_bits(ray), even_bits(ray >> 1));
                });
            };
            const int k = share_side_;
            SampleIds& ids = ids_[part];
            ids = {lanes_with([&](int x, int) { return x / k; }), lanes_with([&](int, int y) { return y / k; }),
                   lanes_with([&](int x, int y) { return y % k * grid_side_ + x % k; })};
            cells_[part] = {
                to_doubles(to_floats(ids.column * grid_side_ + lanes_with([&](int x, int) { return x % k; }))),
                to_doubles(to_floats(ids.row * grid_side_ + lanes_with([&](int, int y) { return y % k; })))};
        }
    }

    void expose(const Tile& tile) {
        int side = block_side_;
        while (side < tile.area.width || side < tile.area.height) side *= 2;
        expose_square(tile, tile.area.x, tile.area.y, side, nullptr);
    }

    RayCounts counts() const { return tracer_.counts(); }

private:
    static constexpr int packet_side = 8;
    static constexpr int z_order[packet_side] = {0, 1, 4, 5, 16, 17, 20, 21};  ///< The reverse of `even_bits`.

    /// Halves a square of the tile until it is one block. On the way, the list of the shapes that it may show grows
    /// shorter. That starts as the list of a square `around` it, or as null if there is none.
    RT_OUT_OF_LINE void expose_square(const Tile& tile, int x, int y, int side, const Candidates* around) {
        const Rectangle& area = tile.area;
        const Rectangle square{x, y, std::min(side, area.x + area.width - x), std::min(side, area.y + area.height - y)};
        if (square.width <= 0 || square.height <= 0) return;
        const bool is_block = side == block_side_, has_beam = context_.world.camera.aperture == 0;
        const Beam beam = beam_through(context_, square);
        const Candidates* visible = around;
        Candidates own;
        if (!around) {
            if (has_beam && context_.accel.shape_bvhs.size() == 1 && list_candidates(context_.accel, beam, own))
                visible = &own;
        } else if (!is_block || around->size() > 2) {  // Sifting a shorter list again costs more than it saves.
            sift_candidates(context_.accel, beam, *around, own);
            visible = &own;
        }
        if (visible && visible->size() == 0 && !context_.has_background && !is_observed_) return;

        if (!is_block) {
            const int half = side / 2;
            for (int quarter = 0; quarter < 4; ++quarter)
                expose_square(tile, x + quarter % 2 * half, y + quarter / 2 * half, half, visible);
        } else if (sum_samples(square, has_beam ? &beam : nullptr, visible)) {
            store_means(square, tile.colors + 3 * ((y - area.y) * area.width + x - area.x), area.width);
        }
    }

    /// Returns false if all are black.
    RT_OUT_OF_LINE bool sum_samples(const Rectangle& block, const Beam* beam, const Candidates* visible) {
        RayMask active = 0;
        for (int part = 0; part < part_count; ++part) {
            active |= rays_of((ids_[part].column < block.width) & (ids_[part].row < block.height), part);
        }
        bool has_color = false;
        for (int row = 0; row < grid_side_; row += share_side_) {
            for (int column = 0; column < grid_side_; column += share_side_) {
                const double first_column = double(block.x) * grid_side_ + column;
                const double first_row = double(block.y) * grid_side_ + row;
                for (const auto [part, lanes] : parts_of(active)) {
                    const SampleIds& ids = ids_[part];
                    if (shares_time_) {
                        aim_in_stratum(part, lanes, ids.column + block.x, ids.row + block.y, row * grid_side_ + column);
                        continue;
                    }
                    tracer_.aim(part, lanes,
                                {ids.column + block.x, ids.row + block.y, ids.sample + (row * grid_side_ + column)},
                                {cells_[part].column + first_column, cells_[part].row + first_row});
                }
                integrator_.radiance(tracer_.camera_rays(active, beam, visible));
                if (!tracer_.finish_samples()) continue;
                add_to_sums(has_color);
                has_color = true;
            }
        }
        return has_color;
    }

    RT_OUT_OF_LINE void aim_in_stratum(int part, LaneMask lanes, const Ints& column, const Ints& row, int stratum) {
        const Ints sample = sample_in_stratum(context_, column, row, key_of(0, Use::time), stratum);
        const Ints down = to_ints((to_floats(sample) + 0.5F) / static_cast<float>(grid_side_));
        const auto cell_of = [&](const Ints& pixel, const Ints& within) {
            return to_doubles(to_floats(pixel * grid_side_ + within));
        };
        tracer_.aim(part, lanes, {column, row, sample},
                    {cell_of(column, sample - down * grid_side_), cell_of(row, down)});
    }

    RT_INLINE void add_to_sums(bool has_sums) {
        Floats values[3 * part_count];  // Channel after channel.
        for (int part = 0; part < part_count; ++part) {
            const Colors& color = tracer_.colors()[part];
            values[part] = color.x;
            values[part_count + part] = color.y;
            values[2 * part_count + part] = color.z;
        }
        // Z order keeps a pixel's samples together, so adding neighbours halves their number.
        int count = 3 * part_count;
        for (int samples = share_side_ * share_side_; samples > 1; samples /= 2) {
            count = (count + 1) / 2;
            for (int i = 0; i < count; ++i) values[i] = sums_of_pairs(values[2 * i], values[2 * i + 1]);
        }
        for (int i = 0; i < count; ++i) {
            double* sums = &sums_[i * lane_count];
            const Doubles added = to_doubles(values[i]);
            (has_sums ? Doubles::load(sums) + added : added).store(sums);
        }
    }

    RT_OUT_OF_LINE void store_means(const Rectangle& block, float* colors, int row_length) {
        const int pixels = block_side_ * block_side_;
        float means[3 * packet_size];
        const double share = 1.0 / (grid_side_ * grid_side_);
        for (int i = 0; i < 3 * pixels; i += lane_count) finite(Doubles::load(&sums_[i]) * share).store(&means[i]);
        for (int y = 0; y < block.height; ++y) {
            for (int x = 0; x < block.width; ++x) {
                const float* mean = &means[z_order[x] + 2 * z_order[y]];
                float* rgb = colors + 3 * (y * row_length + x);
                rgb[0] = mean[0];
                rgb[1] = mean[pixels];
                rgb[2] = mean[2 * pixels];
            }
        }
    }

    const RenderContext& context_;
    bool is_observed_;
    PacketTracer tracer_;
    Integrator integrator_;
    int grid_side_;                      ///< Samples along a pixel.
    bool shares_time_;                   ///< A packet has one stratum of time.
    int share_side_;                     ///< Those of them in one packet.
    int block_side_;                     ///< Pixels along a packet.
    PerPart<SampleIds> ids_;             ///< Of each ray in the first packet of a block at the image's corner.
    PerPart<ImagePoints> cells_;         ///< Likewise.
    double sums_[3 * packet_size] = {};  ///< Of a block's pixels, channel after channel.
};

}  // namespace rt::RT_ISA
