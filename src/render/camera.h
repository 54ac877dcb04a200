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

/// Moves the middles of cells to random points of them.
RT_INLINE ImagePoints jittered(const RenderContext& context, const SampleIds& ids, const ImagePoints& middles) {
    const UnitSquare point = draw(context, ids, key_of(0, Use::jitter)).point;
    return {middles.column - 0.5 + to_doubles(point.u), middles.row - 0.5 + to_doubles(point.v)};
}

/// Sets `value` of each ray to that of a quantity at its point of the image.
RT_INLINE void set_over_image(Packet& packet, DoubleVec Rays::*value, const OverImage& quantity,
                              const PerPart<ImagePoints>& points) {
    const DoubleVec at_corner = broadcast(quantity.at_corner);
    const DoubleVec per_column = broadcast(quantity.per_column), per_row = broadcast(quantity.per_row);
    for (int part = 0; part < part_count; ++part)
        packet[part].*value = fma(per_column, points[part].column, fma(per_row, points[part].row, at_corner));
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

/// Sets the rest. `draw(part, use)` gives the random point for the lens, and the one whose u is the time.
template <class Draw>
RT_INLINE void aim_camera_rays(const RenderContext& context, RayMask active, const PerPart<ImagePoints>& points,
                               Draw draw, Packet& packet) {
    const Camera& camera = context.world.camera;
    if (!camera.perspective || camera.aperture > 0)
        set_over_image(packet, &Rays::origin, context.camera.origin, points);
    set_over_image(packet, &Rays::direction, context.camera.direction, points);
    const Doubles end = camera.far_depth;
    for (Rays& rays : packet) rays.end = end;
    for (const auto [part, lanes] : parts_of(camera.aperture > 0 ? active : 0)) {
        // Start elsewhere on the lens, but meet the pinhole's ray at the depth in focus.
        const UnitSquare lens = point_of_lens(camera, draw(part, Use::lens));
        const DoubleVec shift = fma(broadcast(context.camera.lens_x), to_doubles(lens.u),
                                    broadcast(context.camera.lens_y) * to_doubles(lens.v));
        packet[part].origin = packet[part].origin + shift;
        packet[part].direction = fma(shift, -1 / camera.focus_depth, packet[part].direction);
    }
    for (const auto [part, lanes] : parts_of(context.accel.has_motion ? active : 0))
        packet[part].time = draw(part, Use::time).u;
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
