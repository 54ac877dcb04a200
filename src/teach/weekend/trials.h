// Tries guesses against one picture, remembers the results, and fits their numbers.
#pragma once

#include <map>
#include <vector>

#include "src/teach/weekend/guess.h"

namespace rt::weekend {

struct Effort {
    int paths = 0;       ///< In a typical block.
    double caution = 1;  ///< The share of the penalties that counts. Noise hides part of a true gain from few paths.
};
inline constexpr Effort glance{6, 0.3}, quick{20, 0.3}, careful{112, 0.7}, thorough{560, 1};

/// Sorts `trials` with the best first, and keeps at most `most`.
void sort_by_score(std::vector<Trial>& trials, std::size_t most);

class Trials {
public:
    explicit Trials(BlockPicture& picture) : picture_(picture) {}

    const Trial& attempt(const Guess& guess, const Effort& effort);

    /// Tries the best `count` of `trials` again with `effort`, and returns those with the best first.
    std::vector<Trial> promote(std::vector<Trial> trials, std::size_t count, const Effort& effort);

    /// Adds `number` to `guess`, with the best value that is near the book's or a typical one.
    Trial fit_new_number(const Guess& guess, const Variation& number, const Effort& effort);

    /// Fits each number of a careful trial again, in steps that are `step_share` of its own.
    Trial fit_numbers(Trial trial, double step_share);

    /// Does that, and then drops the variations that the trial no longer needs.
    Trial polish(Trial trial, double step_share);

    /// Weighs the blocks by the noise of `trial`'s program from now on, and forgets the trials so far.
    void expect_noise_of(const Trial& trial);

    /// Returns all that were tried with `effort`, with the best first.
    std::vector<Trial> all(const Effort& effort);

    /// Returns the share of the budget that is used. It counts rays, so that it is the same on every machine.
    double spent() const;

    const Film& film() const { return picture_.film; }

private:
    Trial fit_number(const Guess& guess, const Variation& number, double step, const Effort& effort);

    BlockPicture& picture_;
    std::map<int, std::map<Guess, Trial>> tried_;  ///< By their paths.
    std::size_t rays_ = 0;
};

}  // namespace rt::weekend
