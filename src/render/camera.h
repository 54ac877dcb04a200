// Camera rays.
#pragma once

#include "src/render/accel/candidates.h"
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

/// Sets what camera rays have in common. It need not be set again while nothing else writes to them.
RT_INLINE void prepare_camera_rays(const RenderContext& context, Rays& rays) {
    rays.origin = broadcast(context.camera.origin.at_corner);
    rays.start = context.world.camera.near_depth;
    rays.left_shape = none;
}

/// Sets the rest. `draw(use)` gives the random point for the lens, and the one whose u is the time.
template <class Draw>
RT_INLINE void aim_camera_rays(const RenderContext& context, const ImagePoints& points, Draw draw, Rays& rays) {
    const Camera& camera = context.world.camera;
    if (!camera.perspective || camera.aperture > 0) rays.origin = value_at(context.camera.origin, points);
    rays.direction = value_at(context.camera.direction, points);
    rays.end = camera.far_depth;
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

/// What all camera rays have in common.
RT_INLINE Apex apex_of_camera(const RenderContext& context) {
    const Camera& camera = context.world.camera;
    if (!camera.perspective || camera.aperture > 0) return {};
    return {Apex::Kind::origin, to_scalars(context.camera.origin.at_corner)};
}

/// The beam around the rays through some pixels, from a camera that has no lens.
RT_INLINE Beam beam_through(const RenderContext& context, const Rectangle& pixels) {
    const Camera& camera = context.world.camera;
    const double half_width = pixels.width * 0.5 * context.grid_side,
                 half_height = pixels.height * 0.5 * context.grid_side;
    const double column = double(pixels.x) * context.grid_side + half_width;
    const double row = double(pixels.y) * context.grid_side + half_height;
    const auto at_middle = [&](const OverImage& quantity) {
        return fma(to_scalars(quantity.per_column), column,
                   fma(to_scalars(quantity.per_row), row, to_scalars(quantity.at_corner)));
    };
    // In perspective the directions vary over the image, and otherwise the origins do.
    const OverImage& varying = camera.perspective ? context.camera.direction : context.camera.origin;
    const auto half_size = [&](int axis) {
        return std::abs(varying.per_column.data()[axis]) * half_width +
               std::abs(varying.per_row.data()[axis]) * half_height;
    };
    const double growth = camera.perspective ? 1 : 0;
    return {at_middle(context.camera.origin),
            at_middle(context.camera.direction),
            {half_size(0), half_size(1), half_size(2)},
            1 - growth,
            growth,
            camera.near_depth,
            camera.far_depth,
            camera.near_depth};
}

}  // namespace rt::RT_ISA
