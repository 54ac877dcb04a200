// A course's ladder as the grader needs it, so that it can hand each probe to a student's program.
#pragma once

#include <string>

#include "src/teach/courses/course.h"

namespace rt {

/// Returns the steps as JSON. Each has the scenes that `coach` may ask for, with what `facts` would say of them.
std::string list_ladder(const coach::Course& course);

}  // namespace rt
