// The search climbs from the likeliest image, one variation at a time. Every variation gets a few paths, the promising
// ones get more, and only the last few rivals get many.
#include "src/teach/weekend/guess_search.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rt::weekend {
namespace {

struct Effort {
    int paths = 0;       ///< In a typical block.
    double caution = 1;  ///< The share of the penalties that counts. Noise hides part of a true gain from few paths.
};
constexpr Effort glance{6, 0.3}, quick{20, 0.3}, careful{112, 0.7}, thorough{560, 1};

constexpr std::size_t most_rays = 6'000'000, rays_to_finish = 1'000'000;
constexpr std::size_t rays_per_fit = 2500;  ///< Fitting the colours takes as long as this many rays.
constexpr double flawless_cost = 0.5, settled_cost = 0.9, good_cost = 1.5, gross_cost = 5, hopeless_cost = 15;

void sort_by_score(std::vector<Trial>& trials, std::size_t most) {
    std::stable_sort(trials.begin(), trials.end(), [](const Trial& a, const Trial& b) { return a.score < b.score; });
    trials.resize(std::min(trials.size(), most));
}

/// Images of one family have the same spheres in view, so a variation that helps one may help another.
int family_of(const BookImage& image) {
    constexpr std::array firsts{2, 7, 13, 19, 20, last_image};
    return static_cast<int>(std::upper_bound(firsts.begin(), firsts.end(), image.number) - firsts.begin());
}

class GuessSearch {
public:
    GuessSearch(BlockPicture& picture, const std::vector<const BookImage*>& images)
        : picture_(picture), images_(images) {}

    std::vector<Trial> run() {
        const std::vector<Trial> starts = find_starts();
        Trial best = starts.front();
        if (best.guess.image->number == last_image) return {best};

        // A climb can end on a lesser peak. The next starts from another image, with the mistakes found if they help.
        std::set<std::pair<int, std::string_view>> climbed;
        for (Trial start : starts) {
            const BookImage& image = *start.guess.image;
            if (image.number == last_image || !climbed.emplace(image.number, edition_of(image.release)).second)
                continue;
            const Trial& informed = attempt(best.guess.only_mistakes().moved_to(image), careful);
            if (informed.score < start.score) start = informed;
            if (start.score > best.score + 1.5) continue;
            if (const Trial top = climb(start); top.score < best.score) best = top;
            if (best.fit.cost < settled_cost || rays_ > most_rays * 2 / 3) break;
        }
        return compare_rivals(best);
    }

private:
    const Trial& attempt(const Guess& guess, const Effort& effort) {
        const auto [entry, is_new] = trials_[effort.paths].try_emplace(guess);
        Trial& trial = entry->second;
        if (!is_new) return trial;
        trial.guess = guess;
        trial.fit = fit_colors(guess.program(picture_.film), picture_, effort.paths, effort.caution * color_penalty);
        const double penalty = guess.penalty(picture_.film, effort.caution) +
                               effort.caution * color_penalty * static_cast<double>(trial.fit.changed.count());
        if (std::isfinite(trial.fit.cost)) trial.score = score_of_cost(trial.fit.cost) + penalty;
        rays_ += trial.fit.rays + rays_per_fit;
        return trial;
    }

    /// Tries the best `count` of `trials` again with more paths.
    std::vector<Trial> promote(std::vector<Trial> trials, std::size_t count, const Effort& effort) {
        sort_by_score(trials, count);
        for (Trial& trial : trials) trial = attempt(trial.guess, effort);
        sort_by_score(trials, count);
        return trials;
    }

    std::vector<Trial> find_starts() {
        std::vector<Trial> plain;
        for (const BookImage* image : images_) plain.push_back(attempt({image}, glance));
        plain = promote(plain, plain.size(), glance);
        std::vector<Trial> starts = promote(plain, 24, quick);
        picture_.expect_noise_of(starts.front().program(picture_.film));
        trials_.erase(quick.paths);
        starts = promote(starts, 8, careful);
        if (starts.front().fit.cost < gross_cost || starts.front().fit.likeness > 0.97) return starts;

        // No image looks like the picture, so each is tried with the variations that could disguise it.
        std::set<int> kinds;
        std::vector<Trial> disguised;
        for (const Trial& trial : plain) {
            const BookImage& image = *trial.guess.image;
            const int family = family_of(image);
            const int kind = family == 2 ? 7 : family == 3 ? 13 + image.program.has(Finish::glass) : image.number;
            if (image.number == last_image || !kinds.insert(kind).second) continue;
            std::vector<Trial> forms;
            for (const Variation& variation : all_variations()) {
                if (!variation.moves_everything || !variation.applies(image)) continue;
                if (!variation.number) forms.push_back(attempt(trial.guess.with(variation), glance));
                for (const double value : variation.typical_values) {
                    forms.push_back(attempt(trial.guess.with(variation, value), glance));
                }
            }
            for (const Trial& form : promote(forms, 2, quick)) disguised.push_back(form);
        }
        for (const Trial& trial : promote(disguised, 5, careful)) starts.push_back(trial);
        sort_by_score(starts, starts.size());
        return starts;
    }

    /// Walks downhill along one number in growing steps, and ends at the bottom of a parabola through the last three.
    Trial fit_number(const Guess& guess, const Variation& number, double step, const Effort& effort) {
        const auto at = [&](double value) -> const Trial& {
            return attempt(guess.with(number, std::clamp(value, number.least, number.most)), effort);
        };
        Program program = guess.program(picture_.film);
        double middle = number.number(program), before = middle - step, after = middle + step;
        if (at(before).score < at(after).score) std::swap(before, after);
        for (int steps = 0; steps < 5 && at(after).score < at(middle).score; ++steps) {
            before = std::exchange(middle, after);
            after = middle + 1.6 * (middle - before);
        }
        const double rise_before = at(before).fit.cost - at(middle).fit.cost, back = middle - before;
        const double rise_after = at(after).fit.cost - at(middle).fit.cost, ahead = after - middle;
        const double shift =
            (rise_before * ahead * ahead - rise_after * back * back) / (2 * (rise_before * ahead + rise_after * back));
        const bool is_worth_trying = std::abs(shift) > step / 10 && std::abs(shift) < std::abs(ahead);
        return is_worth_trying && at(middle + shift).score < at(middle).score ? at(middle + shift) : at(middle);
    }

    Trial fit_numbers(Trial trial, double step_share) {
        for (const auto& [variation, value] : std::map(trial.guess.variations)) {
            if (!variation->number || rays_ > most_rays + rays_to_finish) continue;
            trial = fit_number(trial.guess, *variation, step_share * variation->step, careful);
        }
        return trial;
    }

    /// Fits each of the trial's numbers again, and drops the variations that it no longer needs.
    Trial polish(Trial trial, double step_share) {
        trial = fit_numbers(trial, step_share);
        for (const auto& [variation, value] : std::map(trial.guess.variations)) {
            Trial simpler = attempt(trial.guess.without(*variation), careful);
            // Two numbers may have been making up for each other.
            if (variation->number && simpler.score > trial.score && simpler.score < trial.score + 0.4) {
                simpler = fit_numbers(simpler, step_share);
            }
            if (simpler.score <= trial.score) trial = simpler;
        }
        return trial;
    }

    /// Returns the guesses that have one more number fitted, or else one more habit or mistake or another image. A
    /// variation that does clear harm is added to `hopeless`, and is not tried again.
    std::vector<Trial> neighbours(const Trial& from, bool fits_numbers, std::set<const Variation*>& hopeless) {
        const Guess& guess = from.guess;
        const double same = attempt(guess, quick).fit.cost;
        const bool has_acne = guess.program(picture_.film).has_acne;
        std::vector<Trial> found;
        for (const Variation& variation : all_variations()) {
            const bool is_acne = variation.number && variation.words.empty();
            const bool is_wanted = is_acne ? has_acne && !fits_numbers : fits_numbers == bool(variation.number);
            const bool is_too_gross = variation.moves_everything && variation.mistake && from.fit.cost < good_cost;
            if (!is_wanted || (is_too_gross && guess.image->number > 2) || !variation.applies(*guess.image)) continue;
            if (guess.variations.contains(&variation) || hopeless.contains(&variation) || rays_ > most_rays) continue;

            const Trial trial = variation.number ? fit_number(guess, variation, variation.step, quick)
                                                 : attempt(guess.with(variation), quick);
            if (trial.fit.cost > (variation.number ? 0.97 : 1.3) * same && !is_acne) hopeless.insert(&variation);
            if (std::abs(trial.fit.cost - same) > 1e-9) found.push_back(trial);
        }
        if (fits_numbers) return found;

        std::vector<Trial> moved;
        for (const BookImage* image : images_) {
            if (image != guess.image && family_of(*image) == family_of(*guess.image) && rays_ <= most_rays) {
                moved.push_back(attempt(guess.moved_to(*image), glance));
            }
        }
        for (const Trial& trial : promote(moved, 8, quick)) found.push_back(trial);
        return found;
    }

    /// Returns `guess` with the change that led from `before` to `after`.
    static Guess with_same_change(Guess guess, const Guess& before, const Guess& after) {
        if (after.image != before.image) return guess.moved_to(*after.image);
        for (const auto& [variation, value] : after.variations) {
            if (!before.variations.contains(variation) && variation->applies(*guess.image))
                guess = guess.with(*variation, value);
        }
        return guess;
    }

    /// Another release may fit badly as it is, and best of all with one of the mistakes in `steps`.
    std::vector<Trial> other_releases(const Guess& guess, const std::vector<Trial>& steps) {
        std::vector<Trial> found;
        const BookImage& own = *guess.image;
        for (const BookImage* image : images_) {
            const Program& program = image->program;
            const bool is_alike = own.program.has_one_reflectance
                                      ? program.has_one_reflectance && !program.has_acne && image->release < Release::v4
                                      : image->number == own.number;
            if (!is_alike || image->release == own.release || rays_ > most_rays) continue;
            const Guess plain = guess.only_mistakes().moved_to(*image);
            found.push_back(attempt(plain, quick));
            int tried = 0;
            for (const Trial& step : steps) {
                if (step.guess.count_mistakes() == guess.count_mistakes() || ++tried > 3) continue;
                found.push_back(attempt(with_same_change(plain, guess, step.guess), quick));
            }
        }
        return found;
    }

    /// Takes the best step from `from`, and as many of the other good ones as still help.
    Trial step_from(const Trial& from, bool fits_numbers, std::set<const Variation*>& hopeless) {
        Trial best = from;
        const std::vector<Trial> steps =
            promote(neighbours(from, fits_numbers, hopeless), fits_numbers ? 5 : 9, careful);
        for (const Trial& step : steps) {
            if (step.score > from.score + 0.1) break;
            Trial combined = attempt(with_same_change(best.guess, from.guess, step.guess), careful);
            if (combined.score < best.score) best = fits_numbers ? fit_numbers(combined, 0.5) : combined;
        }
        if (!fits_numbers && from.fit.cost > flawless_cost) {
            for (const Trial& other : promote(other_releases(from.guess, steps), 2, careful)) {
                if (other.score < best.score) best = other;
            }
        }
        return best.guess == from.guess ? best : polish(best, 0.3);
    }

    /// Numbers take long to fit, so they are tried only when no habit or mistake helps much.
    Trial climb(Trial best) {
        std::set<const Variation*> hopeless;
        double cost_of_hopeless = best.fit.cost;
        while (rays_ < most_rays) {
            const Trial from = best;
            best = step_from(from, false, hopeless);
            const bool helped = best.score < from.score - 0.03;
            const bool helped_much = helped && (best.fit.cost < good_cost || best.fit.cost < 0.7 * from.fit.cost);
            if (best.fit.cost > flawless_cost && !helped_much) {
                if (const Trial fitted = step_from(from, true, hopeless); fitted.score < best.score) best = fitted;
            }
            if (best.fit.cost < flawless_cost || best.score > from.score - 0.03) break;
            if (best.fit.cost <
                0.5 * cost_of_hopeless) {  // A large error may have hidden what they do for a small one.
                std::erase_if(hopeless, [](const Variation* variation) {
                    return variation->number && !variation->moves_everything;
                });
                cost_of_hopeless = best.fit.cost;
            }
        }
        return best;
    }

    /// A changed scene may be nearer to that of another release. Tries each, with numbers that keep the shapes as they
    /// are.
    void restate_in_other_releases(const Trial& trial) {
        Program own = trial.guess.program(picture_.film);
        for (const BookImage* image : images_) {
            if (image->number != trial.guess.image->number || image == trial.guess.image) continue;
            Guess guess = trial.guess.moved_to(*image);
            Program book = Guess{image}.program(picture_.film);
            for (const Variation& variation : all_variations()) {
                if (!variation.number || !variation.applies(*image) || !variation.applies(*trial.guess.image)) continue;
                const double value = variation.number(own);
                const bool is_same = std::abs(value - variation.number(book)) < variation.step / 4;
                guess = is_same ? guess.without(variation) : guess.with(variation, value);
            }
            if (guess.variations.size() <= trial.guess.variations.size() + 1) attempt(guess, careful);
        }
    }

    std::vector<Trial> compare_rivals(const Trial& best) {
        if (best.fit.cost > hopeless_cost) return {best};
        const Trial polished = polish(best, 0.15);
        if (polished.fit.changed.any() || !polished.guess.variations.empty()) restate_in_other_releases(polished);
        std::vector<Trial> tried;
        for (const auto& [guess, trial] : trials_[careful.paths]) tried.push_back(trial);
        sort_by_score(tried, tried.size());

        // Guesses that differ only in the values of their numbers are not rivals.
        std::set<Guess> outlines;
        std::vector<Trial> rivals;
        const auto add_rival = [&](const Guess& guess) {
            Guess outline = guess;
            for (auto& entry : outline.variations) entry.second = 0;
            if (outlines.insert(outline).second) rivals.push_back(attempt(guess, thorough));
        };
        for (const Trial& trial : tried) {
            if (rivals.size() < 6 && trial.score <= tried.front().score + 0.25) add_rival(trial.guess);
        }
        sort_by_score(rivals, rivals.size());
        const Guess winner = rivals.front().guess;
        for (const auto& [variation, value] : winner.variations) {
            const BookMistake* const mistake = variation->mistake;
            if (!mistake) continue;
            add_rival(winner.without(*variation));
            const auto other = std::find_if(tried.begin(), tried.end(),
                                            [&](const Trial& trial) { return !trial.guess.makes(*mistake); });
            if (other != tried.end()) add_rival(other->guess);
        }
        sort_by_score(rivals, rivals.size());
        return rivals;
    }

    BlockPicture& picture_;
    const std::vector<const BookImage*>& images_;
    std::map<int, std::map<Guess, Trial>> trials_;  ///< By their paths.
    std::size_t rays_ = 0;
};

}  // namespace

std::vector<Trial> search_guesses(BlockPicture& picture, const std::vector<const BookImage*>& images) {
    return GuessSearch(picture, images).run();
}

}  // namespace rt::weekend
