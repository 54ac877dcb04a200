// A guess at which stage of a program is wrong, and how.
//
// Theories compete by minimum description length (Rissanen, "Modeling by Shortest Data Description", 1978): the best
// is the one with which their pixels take the fewest bits to describe, given ours. So a theory pays for each pixel
// that it leaves wrong and for each number that it fits, and one that could explain anything gains little.
#pragma once

#include <string>
#include <vector>

#include "src/teach/diagnose/suspects/survey.h"
#include "src/teach/mistakes/stage.h"

namespace rt {

struct Theory {
    enum class Outcome {
        predicted,  ///< The theory gives their colour.
        allowed,    ///< The theory leaves room for their colour.
        refuted,
    };

    Stage stage = Stage::outline;
    std::string sentence;  ///< What is wrong if it holds.
    double bits = 0;
    std::vector<Outcome> outcomes;  ///< Each traced pixel has one.
};

/// The bits needed to say that a pixel is wrong, apart from its colour.
inline constexpr double bits_for_place = 3;

/// The bits needed to give one fitted number.
inline constexpr double bits_for_number = 5;

/// Returns the bits needed to point out a pixel and correct it. A very small misfit may be noise, so it does
/// not pay in full for its place.
double bits_to_correct(double misfit);

/// Returns a theory that predicts a colour for each pixel, from `numbers` fitted numbers.
Theory predicting_theory(Stage stage, std::string sentence, const std::vector<TracedPixel>& pixels,
                         const std::vector<Color>& predicted, int numbers);

/// Returns the bits needed to describe their pixels with no theory.
double bits_without_theory(const std::vector<TracedPixel>& pixels);

}  // namespace rt
