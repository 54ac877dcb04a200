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
    Guess other = *this;
    std::erase_if(other.variations, [&](const auto& entry) { return entry.first->part == variation.part; });
    other.variations[&variation] = value;
    return other;
}

Guess Guess::without(const Variation& variation) const {
    Guess other = *this;
    other.variations.erase(&variation);
    return other;
}

Guess Guess::without_mistakes() const {
    Guess other = *this;
    std::erase_if(other.variations, [](const auto& entry) { return entry.first->mistake; });
    return other;
}

Guess Guess::only_mistakes() const {
    Guess other = *this;
    std::erase_if(other.variations, [](const auto& entry) { return !entry.first->mistake; });
    return other;
}

Guess Guess::moved_to(const BookImage& other) const {
    Guess moved{&other, variations};
    Program book = other.program;
    std::erase_if(moved.variations, [&](const auto& entry) {
        const Variation& variation = *entry.first;
        if (!variation.applies(other)) return true;
        return variation.number && std::abs(variation.number(book) - entry.second) < variation.step / 4;
    });
    return moved;
}

std::size_t Guess::count_mistakes() const { return only_mistakes().variations.size(); }

bool Guess::has_part(const std::string& part) const {
    return std::any_of(variations.begin(), variations.end(),
                       [&](const auto& entry) { return entry.first->part == part; });
}

bool Guess::makes(const BookMistake& mistake) const {
    return std::any_of(variations.begin(), variations.end(),
                       [&](const auto& entry) { return entry.first->mistake == &mistake; });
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

double Guess::penalty(const Film& film, double caution) const {
    double sum = penalty_of_release(image->release, film);
    for (const auto& entry : variations) sum += caution * penalty_of_variation(*entry.first);
    return sum;
}

Program Trial::program(const Film& film) const {
    Program fitted = guess.program(film);
    fitted.colors = fit.colors;
    return fitted;
}

}  // namespace rt::weekend
