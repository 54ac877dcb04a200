// The diagnosis of a picture that is a random estimate, so that no one pixel of it can be called wrong.
#pragma once

#include <functional>

#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/judge/noisy.h"

namespace rt {

/// The judge's rule for noisy pictures gives the verdict. The model's world is `graph` at the size of `picture`.
/// Soft shadows and the like leave most of a Whitted picture exact, so `diagnose_exactly` then looks for the cause.
Diagnosis diagnose_through_noise(const Graph& graph, NoisyModel& model, const Bitmap& picture,
                                 const std::function<Diagnosis()>& diagnose_exactly);

}  // namespace rt
