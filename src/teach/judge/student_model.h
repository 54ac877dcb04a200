// A model of a student's program. The judge asks whether such a model could have drawn a picture.
#pragma once

#include <vector>

#include "framework/image/image.h"

namespace rt {

/// An even grid of points over a picture, as fine as its pixels or finer.
struct Lattice {
    int per_pixel = 2;  ///< The number of points along a pixel's side. Each lies in the middle of its cell.
    int margin = 1;     ///< The number of further points on every side of an area.

    /// The number of points along a side of an area that is `pixels` long, with both margins.
    int points_along(int pixels) const { return pixels * per_pixel + 2 * margin; }
};

/// One model stands for several programs, because an assignment leaves some choices open, such as how far from the
/// surface a shadow ray starts. Each set of choices is a variant, and variant 0 is the likeliest.
class StudentModel {
public:
    struct Traits {
        std::size_t variants = 1;
        bool variants_differ_widely = false;  ///< Even a quick estimate must then try them all.
        bool traces_rays = true;              ///< Such a model is slow, and it can draw any lattice.
        bool wraps_levels = false;            ///< The program keeps the low 8 bits of a level, and does not clamp it.
        bool needs_whole_image = false;       ///< The model can draw only all pixels at once, as a tone map needs.
    };

    virtual ~StudentModel() = default;

    virtual Traits traits() const = 0;

    /// Returns the level that each point of `lattice` in and around `area` would give a pixel. White is 255, and the
    /// levels are neither clamped nor truncated.
    virtual Image draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) = 0;
};

/// The simplest model: a program that draws one of some finished pictures, which all have the same size.
/// It draws only lattices that have one point to a pixel. Past a picture's edge, the edge repeats.
class PictureModel : public StudentModel {
public:
    /// The pictures must outlive the model.
    explicit PictureModel(std::vector<const Bitmap*> pictures) : pictures_(std::move(pictures)) {}

    Traits traits() const override { return {.variants = pictures_.size(), .traces_rays = false}; }
    Image draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) override;

private:
    std::vector<const Bitmap*> pictures_;
};

}  // namespace rt
