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
          has_beams_(context.world.camera.aperture == 0),
          lists_shapes_(has_beams_ && context.accel.shape_bvhs.size() == 1),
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

    /// `visible` lists the shapes that the tile may show, or is null.
    void expose(const Tile& tile, const Candidates* visible) {
        int side = block_side_;
        while (side < tile.area.width || side < tile.area.height) side *= 2;
        expose_square(tile, {tile.area, side, beam_through(context_, tile.area)}, lists_shapes_ ? visible : nullptr);
    }

    RayCounts counts() const { return tracer_.counts(); }

private:
    static constexpr int packet_side = 8;
    static constexpr int z_order[packet_side] = {0, 1, 4, 5, 16, 17, 20, 21};  ///< The reverse of `even_bits`.

    /// Part of a tile.
    struct Square {
        Rectangle pixels;  ///< It is cut off at the tile's edges.
        int side;
        Beam beam;
    };

    /// Halves a square until it is one block. On the way, the list of the shapes that it may show grows shorter.
    RT_OUT_OF_LINE void expose_square(const Tile& tile, const Square& square, const Candidates* visible) {
        const Rectangle &area = tile.area, &whole = square.pixels;
        if (square.side == block_side_) {
            if (sum_samples(whole, has_beams_ ? &square.beam : nullptr, visible))
                store_means(whole, tile.colors + 3 * ((whole.y - area.y) * area.width + whole.x - area.x), area.width);
            return;
        }
        const int half = square.side / 2;
        // For a block, sifting a short list again costs more than it saves.
        const bool keeps_list = visible && half == block_side_ && visible->size() <= 2;
        for (int y = 0; y < whole.height; y += half) {
            for (int x = 0; x < whole.width; x += half) {
                const Rectangle pixels{whole.x + x, whole.y + y, std::min(half, whole.width - x),
                                       std::min(half, whole.height - y)};
                const Square quarter{pixels, half, beam_through(context_, pixels)};
                Candidates own;
                const Candidates* list = &own;
                if (keeps_list) {
                    list = visible;
                } else if (visible) {
                    sift_candidates(context_.accel, quarter.beam, *visible, own);
                } else if (!lists_shapes_ || !list_candidates(context_.accel, quarter.beam, own)) {
                    list = nullptr;
                }
                if (!list || list->size() > 0 || context_.has_background || is_observed_)
                    expose_square(tile, quarter, list);
            }
        }
    }

    /// Returns false if all are black.
    RT_OUT_OF_LINE bool sum_samples(const Rectangle& block, const Beam* beam, const Candidates* visible) {
        const bool is_whole = block.width == block_side_ && block.height == block_side_;
        RayMask active = is_whole ? ~RayMask{0} : 0;
        for (int part = 0; !is_whole && part < part_count; ++part)
            active |= rays_of((ids_[part].column < block.width) & (ids_[part].row < block.height), part);
        bool has_color = false;
        for (int row = 0; row < grid_side_; row += share_side_) {
            for (int column = 0; column < grid_side_; column += share_side_) {
                PerPart<ImagePoints> middles;
                if (shares_time_) {
                    choose_stratum(block, row * grid_side_ + column, middles);
                } else {
                    choose_cells(block, column, row, middles);
                }
                tracer_.aim(active, middles);
                integrator_.radiance(tracer_.camera_rays(active, beam, visible));
                if (!tracer_.finish_samples()) continue;
                add_to_sums(has_color);
                has_color = true;
            }
        }
        return has_color;
    }

    /// Takes the packet's share of each pixel's grid, from the cell at `column` and `row` on.
    RT_INLINE void choose_cells(const Rectangle& block, int column, int row, PerPart<ImagePoints>& middles) {
        const SampleIds first{block.x, block.y, row * grid_side_ + column};
        const ImagePoints middle{double(block.x) * grid_side_ + column + 0.5, double(block.y) * grid_side_ + row + 0.5};
        for (int part = 0; part < part_count; ++part) {
            const SampleIds& ids = ids_[part];
            tracer_.ids()[part] = {ids.column + first.column, ids.row + first.row, ids.sample + first.sample};
            middles[part] = {cells_[part].column + middle.column, cells_[part].row + middle.row};
        }
    }

    /// Takes the sample of each pixel that has this stratum of the shutter's time.
    RT_OUT_OF_LINE void choose_stratum(const Rectangle& block, int stratum, PerPart<ImagePoints>& middles) {
        const auto middle_of = [&](const Ints& pixel, const Ints& within) {
            return to_doubles(to_floats(pixel * grid_side_ + within)) + 0.5;
        };
        for (int part = 0; part < part_count; ++part) {
            const Ints column = ids_[part].column + block.x, row = ids_[part].row + block.y;
            const Ints sample = sample_in_stratum(context_, column, row, key_of(0, Use::time), stratum);
            const Ints down = to_ints((to_floats(sample) + 0.5F) / static_cast<float>(grid_side_));
            tracer_.ids()[part] = {column, row, sample};
            middles[part] = {middle_of(column, sample - down * grid_side_), middle_of(row, down)};
        }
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
    bool is_observed_, has_beams_, lists_shapes_;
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
