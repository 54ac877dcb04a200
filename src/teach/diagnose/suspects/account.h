// What is right and what is wrong with a picture, in a student's words.
#pragma once

#include <span>

#include "src/teach/diagnose/suspects/suspects.h"

namespace rt {

/// "Outlines and shadows are right.", of the stages that the picture puts to the test and that are not `suspects`.
/// `outcomes` are those of the pixels, once the fault is allowed for. Empty if there are none.
std::string say_what_is_right(const RankedTheories& ranked, std::span<const Theory::Outcome> outcomes,
                              std::span<const Stage> suspects);

/// How far off the wrong pixels are, and the shape or material that they share, if any.
std::string say_what_wrong_pixels_share(const Survey& survey, const PartNames& names);

/// A wrong pixel, away from edges, whose error is large and of the kind that `theory` describes. Null if none is wrong.
const TracedPixel* find_telling_pixel(const Survey& survey, const Theory& theory);

}  // namespace rt
