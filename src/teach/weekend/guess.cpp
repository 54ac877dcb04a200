#include "src/teach/weekend/guess.h"

#include <algorithm>
#include <cmath>

namespace rt::weekend {
namespace {

/// Most readers keep their edition's size. The rest of the penalty only decides between equal pictures.
double penalty_of_release(Release release, const Film& film) {
    const bool is_two_to_one = std::abs(film.width - 2 * film.height) <= 1;
    if (release == Release::of_2016) return is_two_to_one ? 0 : 0.1;
    if (release == Release::v3_0) return is_two_to_one ? 0.01 : 0.11;
    if (release == Release::v3_1) return is_two_to_one ? 0.15 : film.width == 384 ? 0 : 0.06;
    const double for_size = !is_two_to_one ? 0 : film.width == 200 ? 0.3 : 0.15;
    return for_size + (release == Release::v4 ? 0 : release == Release::v3_2 ? 0.005 : 0.08);
}

/// A change can imitate more than a mistake can, so it costs more.
double penalty_of_variation(const Variation& variation) {
    if (variation.mistake) return 0.25;
    if (variation.is_change) return 0.28;
    return variation.number ? 0.03 : 0.12;
}

}  // namespace

Guess Guess::with(const Variation& variation, double value) const {
    Guess other{image};
    for (const ChosenVariation& chosen : variations) {
        if (chosen.variation->part != variation.part) other.variations.push_back(chosen);
    }
    const ChosenVariation added{&variation, value};
    other.variations.insert(std::upper_bound(other.variations.begin(), other.variations.end(), added), added);
    return other;
}

Guess Guess::without(const Variation& variation) const {
    Guess other{image};
    for (const ChosenVariation& chosen : variations) {
        if (chosen.variation != &variation) other.variations.push_back(chosen);
    }
    return other;
}

Guess Guess::keeping(bool (*is_kept)(const Variation&)) const {
    Guess other{image};
    for (const ChosenVariation& chosen : variations) {
        if (is_kept(*chosen.variation)) other.variations.push_back(chosen);
    }
    return other;
}

Guess Guess::without_mistakes() const {
    return keeping([](const Variation& variation) { return variation.mistake == nullptr; });
}

Guess Guess::only_mistakes() const {
    return keeping([](const Variation& variation) { return variation.mistake != nullptr; });
}

Guess Guess::moved_to(const BookImage& other) const {
    Guess moved{&other};
    Program book = other.program;
    for (const ChosenVariation& chosen : variations) {
        const Variation& variation = *chosen.variation;
        if (!variation.applies(other)) continue;
        const bool is_as_in_book =
            variation.number && std::abs(variation.number(book) - chosen.value) < variation.step / 4;
        if (!is_as_in_book) moved.variations.push_back(chosen);
    }
    return moved;
}

bool Guess::has(const Variation& variation) const {
    return std::any_of(variations.begin(), variations.end(),
                       [&](const ChosenVariation& chosen) { return chosen.variation == &variation; });
}

bool Guess::has_part(const std::string& part) const {
    return std::any_of(variations.begin(), variations.end(),
                       [&](const ChosenVariation& chosen) { return chosen.variation->part == part; });
}

bool Guess::makes(const BookMistake& mistake) const {
    return std::any_of(variations.begin(), variations.end(),
                       [&](const ChosenVariation& chosen) { return chosen.variation->mistake == &mistake; });
}

Program Guess::program(const Film& film) const {
    Program edited = image->program;
    edited.view.aspect = static_cast<double>(film.width) / film.height;
    for (const auto& [variation, value] : variations) {
        if (variation->number) {
            variation->number(edited) = value;
        } else {
            variation->edit(edited);
        }
    }
    return edited;
}

double Guess::penalty(const Film& film, double penalty_weight) const {
    double sum = penalty_of_release(image->release, film);
    for (const ChosenVariation& chosen : variations) sum += penalty_weight * penalty_of_variation(*chosen.variation);
    return sum;
}

bool Guess::operator<(const Guess& other) const {
    if (image != other.image) return image < other.image;
    return std::lexicographical_compare(variations.begin(), variations.end(), other.variations.begin(),
                                        other.variations.end());
}

}  // namespace rt::weekend
