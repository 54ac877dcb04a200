// World to image.
#pragma once

#include <cstdint>
#include <functional>

#include "framework/image/image.h"
#include "src/render/accel/scene_accel.h"
#include "src/render/options.h"
#include "src/render/pixel_trace.h"

namespace rt {

/// Told of each finished tile, from any thread: its place in the full image, its linear colours, and the share of
/// the render that it is. The path integrator goes over each tile again and again, and tells the mean so far. Returning
/// false abandons the render.
using TileListener = std::function<bool(const Rectangle& place, const Image& colors, double share)>;

/// Linear colours before the film's settings apply.
Image render_linear(const SceneAccel& accel, const RenderOptions& options, const TileListener& listener = {},
                    RayCounts* counts = nullptr);

/// The finished 8-bit picture.
Bitmap render_bitmap(const SceneAccel& accel, const RenderOptions& options, const TileListener& listener = {},
                     RayCounts* counts = nullptr);

/// Rows of the 8-bit picture that will not change again.
struct FinishedRows {
    int width, height;  ///< Of the picture.
    int first, count;
    const std::uint8_t* levels;  ///< From the `first` row on.
};

struct PicturesWanted {
    bool bitmap = false, exr = false;
    /// Is told from any thread, and in any order. It hears nothing if the levels are known only at the end.
    std::function<void(const FinishedRows&)> on_rows{};
};

/// One that was not wanted is empty.
struct Pictures {
    Bitmap bitmap;
    Image exr;
};

/// Changes linear colours before they are developed. `options` are those that they were rendered with.
using Retouch = std::function<void(Image& linear, const RenderOptions& options)>;

/// The finished 8-bit picture, the values for an EXR file, or both from one render.
Pictures render_pictures(const SceneAccel& accel, const RenderOptions& options, const PicturesWanted& wanted,
                         const TileListener& listener = {}, RayCounts* counts = nullptr, const Retouch& retouch = {});

/// Renders one pixel with the same kernel, and records every step.
PixelTrace trace_pixel(const SceneAccel& accel, const RenderOptions& options, int x, int y);

}  // namespace rt
