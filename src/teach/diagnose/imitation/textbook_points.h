// Draws with the textbook renderer quickly enough for a search, which tries hundreds of hypotheses.
#pragma once

#include "src/reference/steps.h"

namespace rt {

/// Returns the linear colours of `crop` by Whitted's recursion, with one ray through the centre of each pixel. Smooth
/// parts are interpolated from every fourth pixel. It leaves out any feature that the textbook renderer does not know.
Image draw_textbook_points(const reference::Scene& scene, const reference::Steps& steps, const Rectangle& crop,
                           int threads);

}  // namespace rt
