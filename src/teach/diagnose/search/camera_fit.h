// Measures a program's camera from where the picture's sharp edges lie, whatever the colours on their two sides are.
//
// The judge allows a sample anywhere in its pixel, so no single pixel shows that all rays are half a pixel out. Many
// edges together do. They also show a wrong window or a flip where the shading is too wrong for colours to be compared.
#pragma once

#include "src/teach/diagnose/search/sharp_edges.h"

namespace rt {

struct SamplePlace {
    const MistakeForm* shift = nullptr;  ///< The form that moves the rays as the program does. Null if none is shown.
    std::size_t pixels = 0;              ///< About how many edges of pixels lie right only with that form.

    /// Whether the edges show the rays to be right, or the scene leaves their place open.
    bool is_right = false;
};

// These two leave the imitator with any hypothesis.

/// Measures where in its pixel a ray goes, in a picture that has the mistakes `others` too.
SamplePlace measure_sample_place(Imitator& imitator, const SharpEdges& edges, const Hypothesis& others);

/// Returns the flips and the wrong window that put the edges in place, if they do far better than a shift of the
/// samples alone. A window that is no known mistake's is `field-of-view`, whose numbers go to the imitator's traits.
Hypothesis measure_window(Imitator& imitator, const SharpEdges& edges);

/// Returns true if `form` is one of those that `measure_sample_place` finds.
inline bool shifts_samples(const MistakeForm* form) { return form->part == "sample place"; }

}  // namespace rt
