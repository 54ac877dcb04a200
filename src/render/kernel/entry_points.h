// What each compiled copy of the kernel offers.
#pragma once

#include "src/render/context.h"
#include "src/render/isa.h"
#include "src/render/pixel_trace.h"

namespace rt {

/// Some samples of some pixels.
struct Tile {
    Rectangle area;
    SampleRange samples;
    float* colors = nullptr;  ///< For their means: red, green and blue, row by row. It starts black.
};

/// One thread's share of a render.
class TileQueue {
public:
    /// Returns false if none is left.
    virtual bool take(Tile& tile) = 0;
    /// Of the one that was taken last. `is_exposed` is false if its colours were left black.
    virtual void finish(bool is_exposed) = 0;

protected:
    ~TileQueue() = default;
};

struct Kernel {
    /// With a `trace`, the one tile is one pixel, and every step is recorded there.
    RayCounts (*render_tiles)(const RenderContext& context, TileQueue& tiles, PixelTrace* trace);

    /// `to_level` of each value.
    void (*to_levels)(const float* values, int count, std::uint8_t* levels);

    /// Half the size of the box around a shape that is no mesh, under the 3x3 matrix with these `columns`.
    void (*bounds)(const World& world, const ShapeInstance& shape, const double* columns, double* half_size);
};

/// `isa` must be supported.
const Kernel& kernel_for(Isa isa);

}  // namespace rt
