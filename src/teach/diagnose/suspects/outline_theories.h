// Theories that things are in the wrong places.
#pragma once

#include "src/teach/diagnose/suspects/edges.h"
#include "src/teach/diagnose/suspects/theory.h"

namespace rt {

/// Returns two theories. One is that the whole picture is moved, stretched or turned. The other is that shapes are
/// misplaced in some other way. That could explain any colour, so it counts only as far as `edges` support it.
std::vector<Theory> outline_theories(const Survey& survey, const EdgeEvidence& edges);

}  // namespace rt
