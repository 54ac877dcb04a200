// Draws the pictures that a row of a rubric is judged by.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scd/flatten/flatten.h"
#include "src/render/render.h"
#include "src/teach/mistakes/mistakes.h"
#include "src/teach/rubric/row_judge.h"

namespace rt {

/// The keys of a row that decide its pictures.
struct RowKeys {
    Measure measure = Measure::colors;
    std::optional<Bitmap> image;     ///< The instructor's own expected picture.
    bool prefers_reference = false;  ///< The textbook renderer draws the expected picture, if it can.
    std::vector<const Mistake*> mistakes;
};

/// `world` is `graph` flattened with `options`. It may have errors only if the row has an image and no mistakes.
/// A class needs the same drawings again and again. So unless `cache_folder` is empty, they are kept there, and a later
/// call for the same row reads them back.
RowPictures draw_row_pictures(const RowKeys& row, const Graph& graph, const World& world, const FlattenOptions& options,
                              const RenderOptions& render_options, const std::string& cache_folder);

/// Returns `picture` at another size. Each new pixel is the mean of the old ones whose centres it covers, or else the
/// one under its own centre.
Bitmap box_filtered(const Bitmap& picture, int width, int height);

}  // namespace rt
