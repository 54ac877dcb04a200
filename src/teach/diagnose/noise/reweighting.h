// Draws the picture of a program that follows the right paths, and gives their terms other weights.
//
// Nearly every mistake of a path tracer is of this kind. So the fast renderer records its paths once, and their terms
// are put through each mistake's steps. That is far quicker than a render by the textbook renderer for each.
#pragma once

#include <span>
#include <vector>

#include "src/reference/steps.h"
#include "src/render/pixel_survey.h"

namespace rt {

struct Reweighting {
    /// Only the steps that weigh a term have an effect: `lamp_estimate`, `emission_weight`, `scattering_weight`,
    /// `survival_chance`, `roulette_weight` and `average`.
    reference::Steps steps{};
    int depth = 0;    ///< The bounces that count. At -1, only what the camera sees directly counts.
    int samples = 1;  ///< The number of a pixel's samples that count. It is at most the scene's.
};

/// Every `stride`th pixel of every `stride`th row of a picture.
struct PixelLattice {
    PixelLattice(int picture_width, int picture_height, int every);

    Bitmap pick_from(const Bitmap& picture) const;

    int stride, columns, rows;
    std::vector<PixelPlace> pixels;
};

/// Returns an image of the lattice for each of `programs`, in linear light. `accel` must be built from `world`, which
/// is changed meanwhile and then restored.
std::vector<Image> draw_reweighted(World& world, const SceneAccel& accel, const RenderOptions& options,
                                   const PixelLattice& lattice, std::span<const Reweighting> programs);

}  // namespace rt
