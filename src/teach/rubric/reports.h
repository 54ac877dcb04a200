// What the grader is told of a picture and of the list of mistakes, as JSON.
#pragma once

#include <span>
#include <string>

#include "src/teach/rubric/corrections.h"

namespace rt {

/// `picture` is the one that was judged, and `corrections` are those that were applied to it.
std::string to_json(const RowVerdict& verdict, const Bitmap& picture, std::span<const Correction> corrections);

std::string to_json(std::span<const Mistake* const> mistakes);

}  // namespace rt
