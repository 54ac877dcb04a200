#include "src/teach/weekend/book_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rt::weekend {
namespace {

/// A fitted colour may stray a little from the book's without the reader having changed it.
bool has_other_color(const Trial& trial, const Program& book, Part part) {
    return trial.fit.changed[part] && (trial.fit.colors[part] - book.colors[part]).abs().maxCoeff() > 0.025;
}

/// Returns false if the mistake may only be standing in for something else.
bool is_proven(const Variation& mistake, const Trial& best, const RankedTrials& trials) {
    const Program& book = best.guess.image->program;
    if (mistake.part == "sky" && (has_other_color(best, book, zenith) || has_other_color(best, book, horizon)))
        return false;

    const Guess rest = best.guess.without(mistake);
    double cost_without = 0;
    for (const Trial& trial : trials) {
        if (trial.guess == rest) cost_without = trial.fit.cost;
    }
    // Fitted numbers are never exact, and a faint mistake can make up for that. Many of them can imitate anything.
    const std::size_t changes =
        rest.keeping([](const Variation& variation) { return variation.is_change; }).variations.size();
    if (changes > 2 || (changes > 0 && cost_without < 2 * most_cost)) return false;
    // Where something is left over, the mistake must account for most of the error.
    return best.fit.cost < most_cost || 4 * (best.fit.cost - 1) < cost_without - 1;
}

}  // namespace

const Trial& most_cautious(const RankedTrials& trials) {
    const Trial* chosen = &trials.best();
    for (const Trial& trial : trials) {
        if (trial.score < trials.best().score + clear_lead &&
            trial.guess.count_mistakes() < chosen->guess.count_mistakes())
            chosen = &trial;
    }
    return *chosen;
}

std::vector<Finding> findings_of(const Trial& best, const RankedTrials& trials) {
    std::vector<Finding> findings;
    for (const auto& [variation, value] : best.guess.variations) {
        if (!variation->mistake || !is_proven(*variation, best, trials)) continue;
        Finding& finding = findings.emplace_back(Finding{&words_of(*variation->mistake)});
        for (const BookMistake& other : book_mistakes()) {
            const auto replaces_it = [&, own = variation->mistake](const Trial& trial) {
                return trial.score < best.score + clear_lead && trial.guess.makes(other) && !trial.guess.makes(*own);
            };
            if (!best.guess.makes(other) && std::any_of(trials.begin(), trials.end(), replaces_it))
                finding.alternatives.push_back(&words_of(other));
        }
    }
    return findings;
}

std::vector<Difference> differences_of(const Trial& trial, const Film& film) {
    const auto rounded = [](double value) { return std::round(100 * value) / 100 + 0.0; };
    const auto channels = [&](const Rgb& color) {
        return std::vector{rounded(color[0]), rounded(color[1]), rounded(color[2])};
    };
    std::vector<Difference> differences;
    Program book = Guess{trial.guess.image}.program(film);
    for (const Part part : {ground, center, left, right, zenith, horizon}) {
        if (!has_other_color(trial, book, part)) continue;
        const bool is_shared = part == center && book.has_one_reflectance;
        differences.push_back(
            {is_shared ? "the reflectance" : fmt::format("the colour of {}", name_of_part(book, part)),
             channels(book.colors[part]), channels(trial.fit.colors[part])});
    }
    for (const auto& [variation, value] : trial.guess.variations) {
        if (!variation->is_change) continue;
        if (!variation->number) {
            differences.push_back({variation->words});
            continue;
        }
        differences.push_back({variation->words, {rounded(variation->number(book))}, {rounded(value)}});
    }
    return differences;
}

}  // namespace rt::weekend
