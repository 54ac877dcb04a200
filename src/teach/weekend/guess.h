// A guess at a reader's program: one of the book's images, and some variations of its listings.
#pragma once

#include <map>
#include <tuple>

#include "src/teach/weekend/color_fit.h"
#include "src/teach/weekend/variations.h"

namespace rt::weekend {

struct Guess {
    const BookImage* image = nullptr;
    std::map<const Variation*, double> variations{};  ///< Each number has its value, and the others have 0.

    /// Returns the guess with `variation`, in place of any of the same part.
    Guess with(const Variation& variation, double value = 0) const;
    Guess without(const Variation& variation) const;
    Guess without_mistakes() const;
    Guess only_mistakes() const;

    /// Returns the guess for another image, with those of its variations that are still variations there.
    Guess moved_to(const BookImage& other) const;

    std::size_t count_mistakes() const;
    bool has_part(const std::string& part) const;
    bool makes(const BookMistake& mistake) const;

    /// Its colours are the book's.
    Program program(const Film& film) const;

    /// Returns how unlikely the guess is before the pixels are looked at, in the units of `score_of_cost`.
    /// The share `caution` of each variation's penalty counts.
    double penalty(const Film& film, double caution) const;

    bool operator==(const Guess&) const = default;
    bool operator<(const Guess& other) const {
        return std::tie(image, variations) < std::tie(other.image, other.variations);
    }
};

/// The penalty for each colour that is not the book's.
inline constexpr double color_penalty = 0.25;

/// A guess, and how well it matches the picture.
struct Trial {
    Guess guess;
    ColorFit fit;
    double score = infinity;  ///< The lowest is the best.

    /// Its colours are the fitted ones.
    Program program(const Film& film) const;
};

}  // namespace rt::weekend
