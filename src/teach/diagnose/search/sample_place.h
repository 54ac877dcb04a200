// Measures where in its pixel a program's ray goes, from where the picture's sharp edges lie.
//
// The judge allows a sample anywhere in its pixel, so no single pixel shows that all rays are half a pixel out. Many
// edges together do, whatever the colours on their two sides are.
#pragma once

#include "src/teach/diagnose/imitation/imitator.h"

namespace rt {

struct SamplePlace {
    const MistakeForm* shift = nullptr;  ///< The form that moves the rays as the program does. Null if none is shown.
    std::size_t pixels = 0;              ///< About how many edges of pixels lie right only with that form.

    /// Whether the edges show the rays to be right, or the scene leaves their place open.
    bool is_right = false;
};

/// Measures the place in a picture that has the mistakes `others` too. The imitator is left with any hypothesis.
SamplePlace measure_sample_place(Imitator& imitator, const Hypothesis& others, const Bitmap& picture);

/// Returns true if `form` is one of those that are measured so.
inline bool shifts_samples(const MistakeForm* form) { return form->part == "sample place"; }

}  // namespace rt
