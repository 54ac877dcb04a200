// Random numbers for sampled effects. Each is a hash of the seed, frame, pixel, sample and use, and of nothing else.
#pragma once

#include "framework/math/hash.h"
#include "src/render/context.h"
#include "src/render/kernel/packet.h"

namespace rt::RT_ISA {

/// Which sample of which pixel each lane is.
struct SampleIds {
    Ints column, row;  ///< Of the pixel.
    Ints sample;       ///< Its cell of the pixel's grid, counted row by row.
};

/// What a random number is for. Each light is a use of its own, from `first_light` on.
enum class Use : std::uint32_t { jitter, lens, time, mirror, refraction, first_light };

/// The uses that only paths have.
enum class PathUse : std::uint32_t { bounce, roulette, course_light, physical_light };

/// The key of `use` at the end of the bounces that `path` stands for. A camera ray's path is 0.
RT_INLINE std::uint32_t key_of(std::uint32_t path, Use use, std::uint32_t index = 0) {
    return mix(path, static_cast<std::uint32_t>(use) + index);
}

RT_INLINE std::uint32_t key_of(std::uint32_t path, PathUse use) { return mix(path, ~static_cast<std::uint32_t>(use)); }

/// A point of [0, 1)^2 for each lane, and the cell of the sample grid that is that lane's for this use.
struct Draw {
    UnitSquare point;
    UnitSquare cell;  ///< Column and row.
};

RT_INLINE std::uint32_t hash_of_pixel(std::uint32_t key, std::int32_t column, std::int32_t row) {
    return mix(mix(key, static_cast<std::uint32_t>(column)), static_cast<std::uint32_t>(row));
}

/// Each pixel and use starts at its own place in the shuffled cells, so that uses are not correlated.
RT_INLINE std::uint32_t first_place(std::uint32_t pixel_hash, std::uint32_t cells) {
    return (pixel_hash >> 16) * cells >> 16;
}

RT_OUT_OF_LINE Draw draw(const RenderContext& context, const SampleIds& ids, std::uint32_t use_key) {
    std::int32_t column[lane_count];
    std::int32_t row[lane_count];
    std::int32_t sample[lane_count];
    ids.column.store(column);
    ids.row.store(row);
    ids.sample.store(sample);

    const std::uint32_t key = mix(context.random_key, use_key);
    const auto cells = static_cast<std::uint32_t>(context.shuffled_cells.size());
    float u[lane_count];
    float v[lane_count];
    std::uint32_t turn[lane_count];
    for (int lane = 0; lane < lane_count; ++lane) {
        const std::uint32_t pixel = hash_of_pixel(key, column[lane], row[lane]);
        const std::uint32_t bits = mix(pixel, static_cast<std::uint32_t>(sample[lane]));
        u[lane] = to_unit_interval(bits);
        v[lane] = to_unit_interval(mix(bits, 0));
        const std::uint32_t place = static_cast<std::uint32_t>(sample[lane]) + first_place(pixel, cells);
        turn[lane] = place < cells ? place : place - cells;
    }
    return {{Floats::load(u), Floats::load(v)},
            {Floats::gather([&](int lane) { return context.shuffled_cells[turn[lane]][0]; }),
             Floats::gather([&](int lane) { return context.shuffled_cells[turn[lane]][1]; })}};
}

/// The sample of each pixel to which `draw` gives the shuffled cell at `place`, for this use.
RT_OUT_OF_LINE Ints sample_in_stratum(const RenderContext& context, const Ints& column, const Ints& row,
                                      std::uint32_t use_key, int place) {
    const std::uint32_t key = mix(context.random_key, use_key);
    const auto cells = static_cast<std::uint32_t>(context.shuffled_cells.size());
    return Ints::gather([&](int lane) {
        const int sample = place - static_cast<int>(first_place(hash_of_pixel(key, column[lane], row[lane]), cells));
        return sample < 0 ? sample + static_cast<int>(cells) : sample;
    });
}

/// Jittered strata: over a pixel's samples, one point falls in each cell of a grid on the unit square.
RT_INLINE UnitSquare draw_stratified(const RenderContext& context, const SampleIds& ids, std::uint32_t use_key) {
    const auto [point, cell] = draw(context, ids, use_key);
    const Floats cell_size = 1.0F / static_cast<float>(context.grid_side);
    return {(cell.u + point.u) * cell_size, (cell.v + point.v) * cell_size};
}

/// Moves `point` into cell `index` of a square grid of `count`. If there is no such grid, it stays.
RT_INLINE UnitSquare in_cell(const UnitSquare& point, int index, int count) {
    const int side = samples_per_side(count);
    if (side * side != count) return point;
    const int row = index / side;
    const Floats size = 1.0F / static_cast<float>(side);
    return {(point.u + static_cast<float>(index % side)) * size, (point.v + static_cast<float>(row)) * size};
}

/// As `draw_stratified`, but one number in each equal part of [0, 1].
RT_INLINE Floats draw_stratified_number(const RenderContext& context, const SampleIds& ids, std::uint32_t use_key) {
    const auto [point, cell] = draw(context, ids, use_key);
    const auto side = static_cast<float>(context.grid_side);
    return (fma(cell.v, side, cell.u) + point.u) / (side * side);
}

}  // namespace rt::RT_ISA
