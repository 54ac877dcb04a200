// The point about which the camera turns.
#pragma once

#include "src/web/workbench.h"

namespace rt::web {

/// The depth of the middle of what the scene's own camera sees.
double find_pivot(Shot& shot);

}  // namespace rt::web
