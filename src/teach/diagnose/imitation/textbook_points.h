// Draws with the textbook renderer quickly enough for a search, which tries hundreds of hypotheses.
#pragma once

#include "src/reference/steps.h"
#include "src/teach/judge/student_model.h"

namespace rt {

// These trace by Whitted's recursion, and leave out any feature that the textbook renderer does not know.

/// Returns the linear colour at a point of the picture, which is counted in pixels from its top left corner.
Color trace_textbook_point(reference::Tracer& tracer, double x, double y);

/// Returns the linear colours of the points of `lattice` in and around `area`. Smooth parts are interpolated from
/// every fourth point.
Image draw_textbook_points(const reference::Scene& scene, const reference::Steps& steps, const Rectangle& area,
                           const Lattice& lattice, int threads);

}  // namespace rt
