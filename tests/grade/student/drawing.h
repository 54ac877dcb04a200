// One picture by the stand-in student, from the starter's loaders and the filled gaps.
#pragma once

#include <istream>

#include "habits.h"
#include "src/grade/kit/starter/support/image.h"

namespace student {

Image draw_scd(std::istream& file, const Habits& own, int width, int height);

/// A command that the habits leave unwritten is skipped.
Image draw_test(std::istream& file, const Habits& own);

}  // namespace student
