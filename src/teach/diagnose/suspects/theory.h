// A guess at which stage of a program is wrong, and how.
//
// Theories compete by minimum description length (Rissanen, "Modeling by Shortest Data Description", 1978): the best
// is the one with which their pixels take the fewest bits to describe, given ours. So a theory pays for each pixel
// that it leaves wrong and for each number that it fits, and one that could explain anything gains little.
#pragma once

#include <string>
#include <vector>

#include "src/teach/diagnose/stage.h"
#include "src/teach/diagnose/suspects/survey.h"

namespace rt {

struct Theory {
    enum class Outcome {
        predicted,  ///< It gives their colour.
        allowed,    ///< It leaves room for their colour.
        refuted,
    };

    Stage stage = Stage::outline;
    std::string sentence;  ///< What is wrong if it holds.
    double bits = 0;
    std::vector<Outcome> outcomes;  ///< Per pixel.
};

/// What it takes to say that a pixel is wrong, apart from its colour.
inline constexpr double bits_for_place = 3;

/// What it takes to give one fitted number.
inline constexpr double bits_for_number = 5;

/// What it takes to point out a pixel and put it right. One that only just misfits may as well be noise, so it does
/// not pay in full for its place.
double with_place(double misfit);

/// A theory that predicts a colour for each pixel, from `numbers` fitted numbers.
Theory predicting(Stage stage, std::string sentence, const std::vector<TracedPixel>& pixels,
                  const std::vector<Color>& predicted, int numbers);

/// The bits that the pixels take with no theory.
double plain_bits(const std::vector<TracedPixel>& pixels);

}  // namespace rt
