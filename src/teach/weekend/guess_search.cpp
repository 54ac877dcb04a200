// The search has three parts. It finds the likeliest images, climbs from those one variation at a time, and compares
// the last few rivals. Every variation gets a few paths, the promising ones get more, and only the rivals get many.
#include "src/teach/weekend/guess_search.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>

namespace rt::weekend {
namespace {

using Images = std::vector<const BookImage*>;
using ImageNumbers = std::bitset<last_image + 1>;

// These are the costs of careful trials.
constexpr double flawless_cost = 0.5;  ///< Below it, no variation could gain its penalty.
constexpr double settled_cost = 0.9;   ///< Below it, no other image is climbed from.
constexpr double good_cost = 1.5;      ///< Below it, the picture has no large mistake left.
constexpr double gross_cost = 5;       ///< Above it, a rough trial shows what helps.
constexpr double hopeless_cost = 15;   ///< Above it, nothing will be claimed.

/// Images of one family have the same spheres in view, so a variation that helps one may help another. A family is
/// known by the number of its first image.
constexpr int diffuse_family = 7, three_ball_family = 13;
int family_of(const BookImage& image) {
    constexpr std::array firsts{1, 2, diffuse_family, three_ball_family, 19, 20, last_image};
    return *(std::upper_bound(firsts.begin(), firsts.end(), image.number) - 1);
}

/// Adds `number` to the set, and returns whether it is new there.
bool add_new(ImageNumbers& numbers, int number) {
    const bool is_new = !numbers[std::size_t(number)];
    numbers.set(std::size_t(number));
    return is_new;
}

/// Tries `image` with each variation that changes the whole picture.
const Trial& best_gross_variation(Trials& trials, const BookImage& image) {
    const Guess plain{&image};
    RankedTrials found;
    for (const Variation& variation : all_variations()) {
        if (!variation.moves_everything || !variation.applies(image)) continue;
        if (!variation.number) found.add(trials.attempt(plain.with(variation), rough));
        for (const double value : variation.typical_values)
            found.add(trials.attempt(plain.with(variation, value), rough));
    }
    return trials.retry_best(found, 3, quick).best();
}

/// Returns each of `starts`, with a mistake of the gamma if that fits better.
RankedTrials with_wrong_gamma(Trials& trials, const RankedTrials& starts) {
    RankedTrials found;
    for (const Trial& start : starts) {
        const Trial* best = &start;
        for (const Variation& variation : all_variations()) {
            if (variation.part != "gamma" || !variation.mistake || !variation.applies(*start.guess.image)) continue;
            best = better_of(best, &trials.attempt(start.guess.with(variation), careful));
        }
        found.add(*best);
    }
    return found;
}

/// Returns careful trials of the few images that the picture is most like.
RankedTrials find_starts(Trials& trials, const Images& images) {
    RankedTrials plain;
    for (const BookImage* image : images) plain.add(trials.attempt({image}, rough));
    RankedTrials starts = trials.retry_best(plain, 20, quick);
    trials.expect_noise_of(starts.best());
    starts = trials.retry_best(starts, 7, careful);
    // Where nearly every colour has to change, the gamma is likelier to be the cause.
    if (starts.best().fit.changed.count() >= 4) starts = with_wrong_gamma(trials, starts);
    if (starts.best().fit.cost < gross_cost || starts.best().fit.likeness > 0.95) return starts;

    // No image looks like the picture, so each is tried with gross variations. In a large family, one stands for all.
    ImageNumbers tried;
    RankedTrials varied;
    for (const Trial& trial : plain) {
        const BookImage& image = *trial.guess.image;
        const int family = family_of(image);
        const int number = family == diffuse_family || family == three_ball_family ? family : image.number;
        if (number != last_image && add_new(tried, number)) varied.add(best_gross_variation(trials, image));
    }
    starts.add(trials.retry_best(varied, 5, careful));
    return starts;
}

/// Returns `guess` with the step that led from `before` to `after`.
Guess with_same_step(Guess guess, const Guess& before, const Guess& after) {
    if (after.image != before.image) guess = guess.moved_to(*after.image);
    for (const auto& [variation, value] : after.variations) {
        if (!before.has(*variation) && variation->applies(*guess.image)) guess = guess.with(*variation, value);
    }
    return guess;
}

/// Improves a guess by hill climbing: each step adds the variations that help most, or moves to a similar image.
class GuessClimber {
public:
    GuessClimber(Trials& trials, const Images& images) : trials_(trials), images_(images) {}

    const Trial& climb(const Trial& start) {
        constexpr double least_gain = 0.03;
        harmful_.clear();
        const Trial* best = &start;
        while (trials_.spent() < 1) {
            const Trial& from = *best;
            runner_up_ = nullptr;
            best = &step_from(from, Tries::all_but_changes);
            if (best->fit.cost > good_cost && runner_up_ && runner_up_->score < best->score + 0.3 &&
                runner_up_->guess.count_mistakes() > 0) {
                best = better_of(best, &step_from(*runner_up_, Tries::all_but_changes));
            }

            // Changes take long to fit, so they are tried only when nothing else helps much.
            const bool is_much_better = best->score < from.score - least_gain &&
                                        (best->fit.cost < 2 * good_cost || best->fit.cost < from.fit.cost / 3);
            if (best->fit.cost > flawless_cost && !is_much_better) {
                best = better_of(best, &step_from(without_doubtful_mistakes(from), Tries::changes));
            }
            if (best->fit.cost < flawless_cost || best->score > from.score - least_gain) break;
        }
        return *best;
    }

private:
    enum class Tries { changes, all_but_changes };

    /// Returns the guesses that have one more variation. One that does clear harm is not tried again in this climb.
    RankedTrials add_each_variation(const Trial& from, Tries tries) {
        const Guess& guess = from.guess;
        const bool is_gross = from.fit.cost > gross_cost;
        const Effort& effort = is_gross ? rough : quick;
        const double same = trials_.attempt(guess, effort).fit.cost;
        const Program program = guess.program(trials_.film());
        RankedTrials found;
        for (const Variation& variation : all_variations()) {
            if (variation.is_change != (tries == Tries::changes) || !variation.applies(*guess.image)) continue;
            if (guess.has(variation) || (variation.matters && !variation.matters(program))) continue;
            const bool is_too_gross =
                variation.moves_everything && variation.mistake && from.fit.cost < good_cost && guess.image->number > 2;
            const bool is_unlikely = is_too_gross || std::count(harmful_.begin(), harmful_.end(), &variation) > 0;
            if ((is_unlikely && !guess.has_part(variation.part)) || trials_.spent() > 1) continue;

            const Trial& trial = variation.number ? trials_.fit_new_number(guess, variation, effort)
                                                  : trials_.attempt(guess.with(variation), effort);
            const bool depends_on_release = variation.part == "pixel place";
            if (trial.fit.cost > (variation.is_change ? 1.1 : 1.3) * same && !depends_on_release)
                harmful_.push_back(&variation);
            if (std::abs(trial.fit.cost - same) > 1e-9) found.add(trial);
        }
        return trials_.retry_best(found, is_gross ? 16 : found.size(), quick);
    }

    /// Returns the guess moved to other images of its family. If it fits badly, the best image of each number is also
    /// tried with the mistakes that make one image look like another, once for each family.
    RankedTrials move_to_similar_images(const Trial& from) {
        const BookImage& own = *from.guess.image;
        const int family = family_of(own);
        RankedTrials moved;
        for (const BookImage* image : images_) {
            if (image == &own || family_of(*image) != family || trials_.spent() > 1) continue;
            moved.add(trials_.attempt(from.guess.moved_to(*image), rough));
        }
        RankedTrials found = trials_.retry_best(moved, 6, quick);
        if (from.fit.cost < settled_cost || family > three_ball_family || !add_new(searched_families_, family))
            return found;

        ImageNumbers numbers;
        add_new(numbers, own.number);
        RankedTrials mistaken;
        for (const Trial& trial : moved) {
            const BookImage& image = *trial.guess.image;
            if (edition_of(image.release) != edition_of(own.release) || !add_new(numbers, image.number)) continue;
            for (const Variation& variation : all_variations()) {
                if (variation.mistake && variation.mistake->imitates_other_image && variation.applies(image))
                    mistaken.add(trials_.attempt(trial.guess.with(variation), rough));
            }
        }
        found.add(trials_.retry_best(mistaken, 12, quick));
        return found;
    }

    /// Another release may fit badly as it is, and best of all with one of the mistakes in `steps`.
    RankedTrials move_to_other_releases(const Guess& guess, const RankedTrials& steps) {
        RankedTrials found;
        const BookImage& own = *guess.image;
        for (const BookImage* image : images_) {
            // The editions give their diffuse images other numbers.
            const bool is_old_diffuse =
                family_of(*image) == diffuse_family && !image->program.has_acne && image->release < Release::v4;
            const bool is_alike = family_of(own) == diffuse_family ? is_old_diffuse : image->number == own.number;
            if (!is_alike || image->release == own.release || trials_.spent() > 1) continue;
            const Guess plain = guess.only_mistakes().moved_to(*image);
            found.add(trials_.attempt(plain, quick));
            int tried = 0;
            for (const Trial& step : steps) {
                if (step.guess.image != &own || step.guess.count_mistakes() == guess.count_mistakes()) continue;
                if (++tried <= 2) found.add(trials_.attempt(with_same_step(plain, guess, step.guess), quick));
            }
        }
        return found;
    }

    /// Returns careful trials of the few steps that do not make a quick trial worse.
    RankedTrials promising_steps(const Trial& from, Tries tries) {
        RankedTrials steps = add_each_variation(from, tries);
        if (tries != Tries::changes) steps.add(move_to_similar_images(from));
        const bool is_gross = from.fit.cost > gross_cost;
        const double most_score = trials_.attempt(from.guess, quick).score + (is_gross ? 0 : 0.1);
        RankedTrials harmless;
        for (const Trial& step : steps) {
            if (step.score <= most_score) harmless.add(step);
        }
        return trials_.retry_best(harmless, is_gross || tries == Tries::changes ? 5 : 8, careful);
    }

    /// Takes the best step from `from`, and as many of the other good ones as still help.
    const Trial& step_from(const Trial& from, Tries tries) {
        const RankedTrials steps = promising_steps(from, tries);
        const Trial* best = &from;
        for (const Trial& step : steps) {
            if (step.score > from.score + 0.1) break;
            best = better_of(best, &trials_.attempt(with_same_step(best->guess, from.guess, step.guess), careful));
        }
        if (tries != Tries::changes && from.fit.cost > flawless_cost) {
            for (const Trial& other : trials_.retry_best(move_to_other_releases(from.guess, steps), 2, careful)) {
                best = better_of(best, &other);
                if (other.guess.image != best->guess.image)
                    runner_up_ = runner_up_ ? better_of(runner_up_, &other) : &other;
            }
        }
        return best->guess == from.guess ? *best : trials_.refine(*best, 0.4);
    }

    /// A small mistake that leaves a gross error may only be imitating a change.
    const Trial& without_doubtful_mistakes(const Trial& trial) {
        if (trial.fit.cost < gross_cost) return trial;
        const auto is_sure = [](const Variation& variation) {
            return !variation.mistake || variation.moves_everything;
        };
        const Trial& plain = trials_.attempt(trial.guess.keeping(is_sure), careful);
        return plain.fit.cost < 3 * trial.fit.cost ? plain : trial;
    }

    Trials& trials_;
    const Images& images_;
    std::vector<const Variation*> harmful_;  ///< Those that did clear harm in this climb.
    const Trial* runner_up_ = nullptr;       ///< The best guess of another release that the last step did not take.
    ImageNumbers searched_families_;         ///< Those whose images have all been tried with mistakes.
};

/// A climb can end on a lesser peak. So the next starts from another image, with the mistakes found if they help.
const Trial& climb_from_each(Trials& trials, const Images& images, const RankedTrials& starts) {
    GuessClimber climber(trials, images);
    const Trial* best = &starts.best();
    Images climbed;
    for (const Trial& plain : starts) {
        const BookImage& image = *plain.guess.image;
        const auto is_same = [&](const BookImage* other) {
            return other->number == image.number && edition_of(other->release) == edition_of(image.release);
        };
        if (image.number == last_image || std::any_of(climbed.begin(), climbed.end(), is_same)) continue;
        climbed.push_back(&image);
        const Trial* start = better_of(&plain, &trials.attempt(best->guess.only_mistakes().moved_to(image), careful));
        if (start->score > best->score + 1.5) continue;
        best = better_of(best, &climber.climb(*start));
        if (best->fit.cost < settled_cost || trials.spent() > 0.7) break;
    }
    return *best;
}

/// A changed scene may be nearer to that of another release. Tries each, with numbers that keep the same shapes.
void restate_in_other_releases(Trials& trials, const Images& images, const Guess& guess) {
    Program own = guess.program(trials.film());
    for (const BookImage* image : images) {
        if (image->number != guess.image->number || image == guess.image) continue;
        Guess restated = guess.moved_to(*image);
        Program book = Guess{image}.program(trials.film());
        for (const Variation& variation : all_variations()) {
            if (!variation.number || !variation.applies(*image) || restated.has_part(variation.part)) continue;
            const double value = variation.number(own);
            if (std::abs(value - variation.number(book)) > variation.step / 4)
                restated = restated.with(variation, value);
        }
        if (restated.variations.size() <= guess.variations.size() + 1) trials.attempt(restated, careful);
    }
}

bool differ_only_in_values(const Guess& a, const Guess& b) {
    const auto is_in_b = [&](const ChosenVariation& chosen) { return b.has(*chosen.variation); };
    return a.image == b.image && a.variations.size() == b.variations.size() &&
           std::all_of(a.variations.begin(), a.variations.end(), is_in_b);
}

/// Returns thorough trials of the best careful ones, and of what could take the place of each of the winner's mistakes.
RankedTrials compare_rivals(Trials& trials) {
    const RankedTrials tried = trials.all(careful);
    RankedTrials rivals;
    const auto add_rival = [&](const Guess& guess) {
        const auto is_same = [&](const Trial& rival) { return differ_only_in_values(rival.guess, guess); };
        if (std::none_of(rivals.begin(), rivals.end(), is_same)) rivals.add(trials.attempt(guess, thorough));
    };
    for (const Trial& trial : tried) {
        const std::size_t most = trials.spent() < 1.1 ? 6 : 2;
        if (rivals.size() < most && trial.score <= tried.best().score + 0.25) add_rival(trial.guess);
    }
    const Guess& winner = rivals.best().guess;
    for (const auto& [variation, value] : winner.variations) {
        const BookMistake* const mistake = variation->mistake;
        if (!mistake) continue;
        add_rival(winner.without(*variation));
        // Real rounding is noisier than chance, so few paths cannot choose between the two forms of acne.
        for (const Variation& form : all_variations()) {
            if (form.mistake == mistake && mistake->id == "shadow-acne") add_rival(winner.with(form));
        }
        for (const Trial& trial : tried) {
            if (trial.guess.makes(*mistake)) continue;
            if (trial.score < tried.best().score + 0.5) add_rival(trial.guess);
            break;
        }
    }
    return rivals;
}

}  // namespace

RankedTrials search_guesses(Trials& trials, const Images& images) {
    const RankedTrials starts = find_starts(trials, images);
    const bool is_last_scene = starts.best().guess.image->number == last_image;
    const Trial& best = is_last_scene ? starts.best() : climb_from_each(trials, images, starts);
    if (is_last_scene || best.fit.cost > hopeless_cost) {
        RankedTrials alone;
        alone.add(best);
        return alone;
    }
    const Trial& refined = trials.refine(best, 0.15);
    if (refined.fit.changed.any() || !refined.guess.variations.empty())
        restate_in_other_releases(trials, images, refined.guess);
    return compare_rivals(trials);
}

}  // namespace rt::weekend
