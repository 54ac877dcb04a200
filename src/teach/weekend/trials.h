// Tries guesses against one picture, remembers the results, and fits their numbers.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "src/teach/weekend/color_fit.h"
#include "src/teach/weekend/guess.h"

namespace rt::weekend {

/// A guess, and how well it matches the picture.
struct Trial {
    Guess guess;
    ColorFit fit;
    double score = infinity;  ///< It adds the penalties to the fit's cost. The lowest is the best.

    /// Returns the guess's program with the fitted colours.
    Program program(const Film& film) const;
};

/// Returns `first`, unless `second` has a lower score.
inline const Trial* better_of(const Trial* first, const Trial* second) {
    return second->score < first->score ? second : first;
}

/// A list of trials that keeps the best first. It does not own them.
class RankedTrials {
public:
    void add(const Trial& trial);
    void add(const RankedTrials& others);

    const Trial& best() const { return trials_.front(); }
    std::size_t size() const { return trials_.size(); }
    auto begin() const { return trials_.begin(); }
    auto end() const { return trials_.end(); }

private:
    std::vector<std::reference_wrapper<const Trial>> trials_;
};

struct Effort {
    int paths = 0;              ///< A typical block gets this many.
    double penalty_weight = 1;  ///< Noise hides part of a true gain from few paths, so their penalties count for less.
};
inline constexpr Effort rough{6, 0.3}, quick{20, 0.3}, careful{112, 0.7}, thorough{560, 1};

/// Owns the trials that its functions return.
class Trials {
public:
    explicit Trials(BlockPicture& picture) : picture_(picture) {}

    const Trial& attempt(const Guess& guess, const Effort& effort);

    /// Tries the best `count` of `trials` again with `effort`.
    RankedTrials retry_best(const RankedTrials& trials, std::size_t count, const Effort& effort);

    /// Adds `number` to `guess`, with the best value that is near the book's or a typical one.
    const Trial& fit_new_number(const Guess& guess, const Variation& number, const Effort& effort);

    /// Fits each number of a careful trial again, in steps that are `step_share` of its own. Then drops the variations
    /// that the trial no longer needs.
    const Trial& refine(const Trial& trial, double step_share);

    /// Weighs the blocks by the noise of `trial`'s program from now on, so that every guess is tried afresh.
    void expect_noise_of(const Trial& trial);

    /// Returns all that have been tried with `effort` since then.
    RankedTrials all(const Effort& effort) const;

    /// Returns the share of the budget that is used. It counts rays, so that it is the same on every machine.
    double spent() const;

    const Film& film() const { return picture_.film; }

private:
    struct Key {
        int weighting = 0, paths = 0;
        Guess guess;

        bool operator<(const Key& other) const;
    };

    const Trial& fit_number(const Guess& guess, const Variation& number, double step, const Effort& effort);
    const Trial& fit_numbers(const Trial& trial, double step_share);

    BlockPicture& picture_;
    std::map<Key, Trial> tried_;
    int weighting_ = 0;  ///< It counts the calls of `expect_noise_of`.
    std::size_t rays_ = 0;
};

}  // namespace rt::weekend
