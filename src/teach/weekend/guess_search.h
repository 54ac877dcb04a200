// Finds the guesses that match a reader's picture best.
#pragma once

#include "src/teach/weekend/guess.h"

namespace rt::weekend {

/// Returns the best guess at one of `images`, and then its closest rivals by their scores. For each mistake of the best
/// guess, the rivals include the best that was found without it. The work is bounded in rays, not in seconds, so the
/// answer is the same on every machine.
std::vector<Trial> search_guesses(BlockPicture& picture, const std::vector<const BookImage*>& images);

}  // namespace rt::weekend
