// A guess at a reader's program: one of the book's images, and some variations of its listings.
#pragma once

#include <string>
#include <vector>

#include "src/teach/weekend/variations.h"

namespace rt::weekend {

struct ChosenVariation {
    const Variation* variation = nullptr;
    double value = 0;  ///< It is 0 unless the variation is a number.

    bool operator==(const ChosenVariation&) const = default;
    bool operator<(const ChosenVariation& other) const {
        return variation != other.variation ? variation < other.variation : value < other.value;
    }
};

struct Guess {
    const BookImage* image = nullptr;
    std::vector<ChosenVariation> variations{};  ///< They are in the order of `all_variations`.

    /// Returns the guess with `variation`, in place of any of the same part.
    Guess with(const Variation& variation, double value = 0) const;
    Guess without(const Variation& variation) const;
    Guess keeping(bool (*is_kept)(const Variation&)) const;
    Guess without_mistakes() const;
    Guess only_mistakes() const;

    /// Returns the guess for another image, with those of its variations that are still variations there.
    Guess moved_to(const BookImage& other) const;

    std::size_t count_mistakes() const { return only_mistakes().variations.size(); }
    bool has(const Variation& variation) const;
    bool has_part(const std::string& part) const;
    bool makes(const BookMistake& mistake) const;

    /// Returns the guess as a program that can be traced. Its colours are the book's.
    Program program(const Film& film) const;

    /// Returns how unlikely the guess is before the pixels are looked at, in the units of `score_of_cost`. Each
    /// variation's penalty is multiplied by `penalty_weight`.
    double penalty(const Film& film, double penalty_weight) const;

    bool operator==(const Guess&) const = default;
    bool operator<(const Guess& other) const;
};

}  // namespace rt::weekend
