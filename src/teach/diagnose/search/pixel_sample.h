// A few pixels of a picture, by which a hypothesis can be judged far sooner than by all of them.
#pragma once

#include <vector>

#include "src/teach/diagnose/imitation/imitator.h"
#include "src/teach/judge/exact.h"

namespace rt {

class PixelSample {
public:
    /// Half of the pixels are misfits of `fit`. The others are there to show what a hypothesis would spoil.
    PixelSample(const Bitmap& picture, const Comparison& fit);

    /// Traces one ray through each pixel, with the imitator's adopted mistakes. Each pixel that misfits adds at least
    /// 1 to the cost, and more the further off it is. It may stop once the cost is over `enough`.
    double cost_of(Imitator& imitator, double enough) const;

private:
    struct Pixel {
        PixelPlace place;
        Color levels;
        Color tolerance;  ///< This is wider on a slope, since the program's samples need not be at the centre.
        double weight = 1;
    };

    void add(const Bitmap& picture, std::size_t index, double weight);
    static double cost_of_batch(Imitator& imitator, std::span<const Pixel> batch);

    std::vector<Pixel> pixels_;
};

}  // namespace rt
