// Camera rays.
#pragma once

#include "src/render/kernel/warps.h"
#include "src/render/sampler.h"

namespace rt::RT_ISA {

/// A point of the image for each lane, in cells of the sample grid from the top left corner.
struct ImagePoints {
    Doubles column, row;
};

/// The middle of each cell, or a random point of it if the scene asks for jitter.
RT_INLINE ImagePoints sample_cells(const RenderContext& context, const SampleIds& ids, const ImagePoints& cells) {
    if (!context.world.settings.jitter || context.grid_side == 1) return {cells.column + 0.5, cells.row + 0.5};
    const UnitSquare point = draw(context, ids, key_of(0, Use::jitter)).point;
    return {cells.column + to_doubles(point.u), cells.row + to_doubles(point.v)};
}

RT_INLINE DoubleVec value_at(const OverImage& quantity, const ImagePoints& points) {
    return fma(broadcast(quantity.per_column), points.column,
               fma(broadcast(quantity.per_row), points.row, broadcast(quantity.at_corner)));
}

/// A uniform point of the lens, from -1/2 to 1/2 across it.
RT_INLINE UnitSquare point_of_lens(const Camera& camera, const UnitSquare& random) {
    if (!camera.has_round_lens) return {random.u - 0.5F, random.v - 0.5F};
    const Floats radius = sqrt(random.u) * 0.5F;
    const UnitSquare circle = on_circle(random.v);
    return {circle.u * radius, circle.v * radius};
}

/// `draw(use)` gives the random point for the lens, and the one whose u is the time.
template <class Draw>
RT_INLINE void make_camera_rays(const RenderContext& context, const ImagePoints& points, Draw draw, Rays& rays) {
    const Camera& camera = context.world.camera;
    rays.origin =
        camera.perspective ? broadcast(context.camera.origin.at_corner) : value_at(context.camera.origin, points);
    rays.direction = value_at(context.camera.direction, points);
    rays.start = camera.near_depth;
    rays.end = camera.far_depth;
    rays.left_shape = none;
    if (camera.aperture > 0) {
        // Start elsewhere on the lens, but meet the pinhole's ray at the depth in focus.
        const UnitSquare lens = point_of_lens(camera, draw(Use::lens));
        const DoubleVec shift = fma(broadcast(context.camera.lens_x), to_doubles(lens.u),
                                    broadcast(context.camera.lens_y) * to_doubles(lens.v));
        rays.origin = rays.origin + shift;
        rays.direction = fma(shift, -1 / camera.focus_depth, rays.direction);
    }
    if (context.accel.has_motion) rays.time = draw(Use::time).u;
}

}  // namespace rt::RT_ISA
