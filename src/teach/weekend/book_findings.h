// What may be claimed of a reader's program, once the search has compared its guesses.
#pragma once

#include <vector>

#include "src/teach/weekend/trials.h"
#include "src/teach/weekend/weekend.h"

namespace rt::weekend {

/// A rival whose score is within this of the best explains the picture as well.
inline constexpr double clear_lead = 0.12;

/// The judge looks at one region at a time. A cost above this shows a faint error that is spread over many.
inline constexpr double most_cost = 2.2;

/// Of the guesses that are about as good as the best, returns the one that has the fewest mistakes.
const Trial& most_cautious(const RankedTrials& trials);

/// Returns those of the mistakes of `best` that its rivals in `trials` prove, each with the others that fit as well.
std::vector<Finding> findings_of(const Trial& best, const RankedTrials& trials);

/// Returns the colours, numbers and other changes in which `trial` differs from the book.
std::vector<Difference> differences_of(const Trial& trial, const Film& film);

}  // namespace rt::weekend
