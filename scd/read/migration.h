// Bringing a file that an earlier release wrote up to the present version of SCD.
#pragma once

#include "parser/syntax.h"
#include "scd/vocabulary/compatibility.h"

namespace rt {

/// The rules that a file has until its `Settings` state others.
///
/// They are the defaults, except in a file that `convert` wrote in version 1 or 2. That left out the rules which those
/// versions implied. Such a file is known by its start, `(Settings (dialect`, and by the lack of a `(version)` there.
Compatibility implied_compatibility(const Syntax& syntax);

}  // namespace rt
