// What is worked out once for each light that has an extent, so that it can be sampled where it is bright.
#pragma once

#include <memory>
#include <vector>

#include "src/render/accel/scene_accel.h"

namespace rt {

/// The mean of a colour's channels, by which light is shared out.
inline float brightness(const Color& color) { return (color.data()[0] + color.data()[1] + color.data()[2]) / 3; }

/// A mesh's emitting triangles, by their area in its own space times their brightness.
struct EmittingTriangles {
    std::vector<std::uint32_t> triangles;
    std::vector<float> sums;
    double total = 0;
};

/// An environment's image in cells, by their solid angle times their brightness.
struct EnvironmentCells {
    int columns = 0, rows = 0;
    std::vector<float> row_sums;
    std::vector<float> column_sums;  ///< `columns` + 1 for each row.
    double mean = 0;                 ///< Brightness, over all directions.
};

struct LightTable {
    Affine world_from_object = Affine::Identity();  ///< Of a shape, as are the next two.
    double volume_scale = 1;                        ///< The size of its determinant.
    std::shared_ptr<const EmittingTriangles> triangles;
    std::shared_ptr<const EnvironmentCells> cells;  ///< Of an environment that is sampled by its brightness.
};

/// One for each light of the world.
std::vector<LightTable> make_light_tables(const World& world);

}  // namespace rt
