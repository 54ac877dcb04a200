// What is right and what is wrong with a picture, in a student's words.
#pragma once

#include <span>

#include "src/teach/diagnose/suspects/suspects.h"

namespace rt {

/// Returns a sentence such as "Outlines and shadows are right." It names the stages that the picture tests, except
/// `suspects`, and is empty if there are none. `outcomes` are those of the traced pixels, with the fault allowed for.
std::string say_what_is_right(const RankedTheories& ranked, std::span<const Theory::Outcome> outcomes,
                              std::span<const Stage> suspects);

/// Says how far off the wrong pixels are, and which shape or material they share, if any.
std::string say_what_wrong_pixels_share(const Survey& survey, const PartNames& names);

/// Finds a wrong pixel, away from edges, with a large error that `theory` describes. Returns null if none is wrong.
const TracedPixel* find_telling_pixel(const Survey& survey, const Theory& theory);

}  // namespace rt
