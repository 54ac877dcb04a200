// Finds the guesses that match a reader's picture best.
#pragma once

#include <vector>

#include "src/teach/weekend/trials.h"

namespace rt::weekend {

/// Returns the best guess at one of `images`, and its closest rivals. For each mistake of the best guess, the rivals
/// include the best that was found without it. The work is bounded in rays, not in seconds, so the answer is the same
/// on every machine.
RankedTrials search_guesses(Trials& trials, const std::vector<const BookImage*>& images);

}  // namespace rt::weekend
