// The search climbs from the likeliest image, one variation at a time. Every variation gets a few paths, the promising
// ones get more, and only the last few rivals get many.
#include "src/teach/weekend/guess_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "src/teach/weekend/trials.h"

namespace rt::weekend {
namespace {

// These are the costs of careful trials.
constexpr double flawless_cost = 0.5;  ///< Below it, nothing could gain its penalty.
constexpr double settled_cost = 0.9;   ///< Below it, no other image is climbed from.
constexpr double good_cost = 1.5;      ///< Below it, the picture has no large mistake left.
constexpr double gross_cost = 5;       ///< Above it, a glance shows what helps.
constexpr double hopeless_cost = 15;   ///< Above it, nothing will be claimed.

/// Images of one family have the same spheres in view, so a variation that helps one may help another. A family is
/// known by its first image.
int family_of(const BookImage& image) {
    constexpr std::array firsts{1, 2, 7, 13, 19, 20, last_image};
    return *(std::upper_bound(firsts.begin(), firsts.end(), image.number) - 1);
}

void append(std::vector<Trial>& trials, const std::vector<Trial>& more) {
    for (const Trial& trial : more) trials.push_back(trial);
}

/// Returns `guess` with the change that led from `before` to `after`.
Guess with_same_change(Guess guess, const Guess& before, const Guess& after) {
    if (after.image != before.image) guess = guess.moved_to(*after.image);
    for (const auto& [variation, value] : after.variations) {
        const bool is_new = !before.variations.contains(variation);
        if (is_new && variation->applies(*guess.image)) guess = guess.with(*variation, value);
    }
    return guess;
}

class GuessSearch {
public:
    GuessSearch(BlockPicture& picture, const std::vector<const BookImage*>& images)
        : trials_(picture), images_(images) {}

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
            const Trial& informed = trials_.attempt(best.guess.only_mistakes().moved_to(image), careful);
            if (informed.score < start.score) start = informed;
            if (start.score > best.score + 1.5) continue;
            if (const Trial top = climb(start); top.score < best.score) best = top;
            if (best.fit.cost < settled_cost || trials_.spent() > 0.7) break;
        }
        return best.fit.cost > hopeless_cost ? std::vector{best} : compare_rivals(best);
    }

private:
    std::vector<Trial> find_starts() {
        std::vector<Trial> plain;
        plain.reserve(images_.size());
        for (const BookImage* image : images_) plain.push_back(trials_.attempt({image}, glance));
        sort_by_score(plain, plain.size());
        std::vector<Trial> starts = trials_.promote(plain, 20, quick);
        trials_.expect_noise_of(starts.front());
        starts = trials_.promote(starts, 7, careful);
        // Where nearly every colour has to change, the gamma is likelier to be the cause.
        const bool has_other_gamma = starts.front().fit.changed.count() >= 4;
        for (const Variation& variation : all_variations()) {
            if (!has_other_gamma || variation.part != "gamma" || !variation.mistake) continue;
            for (Trial& start : starts) {
                if (!variation.applies(*start.guess.image)) continue;
                const Trial& other = trials_.attempt(start.guess.with(variation), careful);
                if (other.score < start.score) start = other;
            }
            sort_by_score(starts, starts.size());
        }
        if (starts.front().fit.cost < gross_cost || starts.front().fit.likeness > 0.95) return starts;

        // No image looks like the picture, so each kind is tried with the variations that could disguise it.
        std::set<int> kinds;
        std::vector<Trial> disguised;
        for (const Trial& trial : plain) {
            const BookImage& image = *trial.guess.image;
            const int family = family_of(image), kind = family == 7 || family == 13 ? family : image.number;
            if (image.number != last_image && kinds.insert(kind).second) disguised.push_back(best_disguise_of(image));
        }
        append(starts, trials_.promote(disguised, 5, careful));
        sort_by_score(starts, starts.size());
        return starts;
    }

    Trial best_disguise_of(const BookImage& image) {
        const Guess plain{&image};
        std::vector<Trial> found;
        for (const Variation& variation : all_variations()) {
            if (!variation.moves_everything || !variation.applies(image)) continue;
            if (!variation.number) found.push_back(trials_.attempt(plain.with(variation), glance));
            for (const double value : variation.typical_values) {
                found.push_back(trials_.attempt(plain.with(variation, value), glance));
            }
        }
        return trials_.promote(found, 3, quick).front();
    }

    /// Returns the guesses that have one more change, or else one more habit or mistake. A variation that does clear
    /// harm is added to `hopeless_`, and is not tried again.
    std::vector<Trial> vary(const Trial& from, bool tries_changes) {
        const Guess& guess = from.guess;
        const Effort& effort = from.fit.cost > gross_cost ? glance : quick;
        const double same = trials_.attempt(guess, effort).fit.cost;
        const Program program = guess.program(trials_.film());
        std::vector<Trial> found;
        for (const Variation& variation : all_variations()) {
            if (variation.is_change != tries_changes || !variation.applies(*guess.image)) continue;
            if (guess.variations.contains(&variation) || (variation.matters && !variation.matters(program))) continue;
            const bool is_too_gross = variation.moves_everything && variation.mistake && from.fit.cost < good_cost;
            const bool is_unlikely = hopeless_.contains(&variation) || (is_too_gross && guess.image->number > 2);
            if ((is_unlikely && !guess.has_part(variation.part)) || trials_.spent() > 1) continue;

            const Trial trial = variation.number ? trials_.fit_new_number(guess, variation, effort)
                                                 : trials_.attempt(guess.with(variation), effort);
            const bool is_faint = variation.part == "pixel place";  // What it does depends on the release.
            if (trial.fit.cost > (tries_changes ? 1.1 : 1.3) * same && !is_faint) hopeless_.insert(&variation);
            if (std::abs(trial.fit.cost - same) > 1e-9) found.push_back(trial);
        }
        return trials_.promote(found, effort.paths == glance.paths ? 16 : found.size(), quick);
    }

    /// Returns the guess moved to other images of its family. If it fits badly, the best image of each number is also
    /// tried with the mistakes that make one image look like another.
    std::vector<Trial> move(const Trial& from) {
        const BookImage& own = *from.guess.image;
        std::vector<Trial> moved;
        for (const BookImage* image : images_) {
            if (image == &own || family_of(*image) != family_of(own) || trials_.spent() > 1) continue;
            moved.push_back(trials_.attempt(from.guess.moved_to(*image), glance));
        }
        sort_by_score(moved, moved.size());
        std::vector<Trial> found = trials_.promote(moved, 6, quick), crossed;
        if (from.fit.cost < settled_cost || family_of(own) > 13 || !crossed_.insert(family_of(own)).second)
            return found;

        std::set<int> numbers{own.number};
        for (const Trial& trial : moved) {
            const BookImage& image = *trial.guess.image;
            if (edition_of(image.release) != edition_of(own.release) || !numbers.insert(image.number).second) continue;
            for (const Variation& variation : all_variations()) {
                if (!variation.mistake || !variation.mistake->imitates_other_image || !variation.applies(image))
                    continue;
                crossed.push_back(trials_.attempt(trial.guess.with(variation), glance));
            }
        }
        append(found, trials_.promote(crossed, 12, quick));
        return found;
    }

    /// Another release may fit badly as it is, and best of all with one of the mistakes in `steps`.
    std::vector<Trial> other_releases(const Guess& guess, const std::vector<Trial>& steps) {
        std::vector<Trial> found;
        const BookImage& own = *guess.image;
        for (const BookImage* image : images_) {
            // The editions give their diffuse images other numbers.
            const bool is_alike =
                family_of(own) == 7 ? family_of(*image) == 7 && !image->program.has_acne && image->release < Release::v4
                                    : image->number == own.number;
            if (!is_alike || image->release == own.release || trials_.spent() > 1) continue;
            const Guess plain = guess.only_mistakes().moved_to(*image);
            found.push_back(trials_.attempt(plain, quick));
            int tried = 0;
            for (const Trial& step : steps) {
                if (step.guess.image != &own || step.guess.count_mistakes() == guess.count_mistakes()) continue;
                if (++tried <= 2) found.push_back(trials_.attempt(with_same_change(plain, guess, step.guess), quick));
            }
        }
        return found;
    }

    /// Takes the best step from `from`, and as many of the other good ones as still help.
    Trial step_from(const Trial& from, bool tries_changes) {
        std::vector<Trial> steps = vary(from, tries_changes);
        if (!tries_changes) append(steps, move(from));
        const double same = trials_.attempt(from.guess, quick).score;
        std::erase_if(steps,
                      [&](const Trial& step) { return step.score > same + (from.fit.cost > gross_cost ? 0 : 0.1); });
        steps = trials_.promote(steps, from.fit.cost > gross_cost || tries_changes ? 5 : 8, careful);

        Trial best = from;
        for (const Trial& step : steps) {
            if (step.score > from.score + 0.1) break;
            const Trial& combined = trials_.attempt(with_same_change(best.guess, from.guess, step.guess), careful);
            if (combined.score < best.score) best = combined;
        }
        if (!tries_changes && from.fit.cost > flawless_cost) {
            for (const Trial& other : trials_.promote(other_releases(from.guess, steps), 2, careful)) {
                if (other.score < best.score) best = other;
                if (other.guess.image != best.guess.image && other.score < runner_up_.score) runner_up_ = other;
            }
        }
        return best.guess == from.guess ? best : trials_.polish(best, 0.4);
    }

    /// A small mistake that leaves a gross error may only be imitating a change.
    Trial without_doubtful_mistakes(const Trial& trial) {
        if (trial.fit.cost < gross_cost) return trial;
        Guess guess = trial.guess;
        std::erase_if(guess.variations,
                      [](const auto& entry) { return entry.first->mistake && !entry.first->moves_everything; });
        const Trial& plain = trials_.attempt(guess, careful);
        return plain.fit.cost < 3 * trial.fit.cost ? plain : trial;
    }

    Trial climb(Trial best) {
        hopeless_.clear();
        while (trials_.spent() < 1) {
            const Trial from = best;
            runner_up_ = {};
            best = step_from(from, false);
            if (best.fit.cost > good_cost && runner_up_.score < best.score + 0.3 &&
                runner_up_.guess.count_mistakes() > 0) {
                if (const Trial other = step_from(Trial(runner_up_), false); other.score < best.score) best = other;
            }

            // Changes take long to fit, so they are tried only when no habit or mistake helps much.
            const bool is_better = best.score < from.score - 0.03;
            const bool is_much_better =
                is_better && (best.fit.cost < 2 * good_cost || best.fit.cost < from.fit.cost / 3);
            if (best.fit.cost > flawless_cost && !is_much_better) {
                const Trial changed = step_from(without_doubtful_mistakes(from), true);
                if (changed.score < best.score) best = changed;
            }
            if (best.fit.cost < flawless_cost || best.score > from.score - 0.03) break;
        }
        return best;
    }

    /// A changed scene may be nearer to that of another release. Tries each, with numbers that keep the same shapes.
    void restate_in_other_releases(const Guess& guess) {
        Program own = guess.program(trials_.film());
        for (const BookImage* image : images_) {
            if (image->number != guess.image->number || image == guess.image) continue;
            Guess restated = guess.moved_to(*image);
            Program book = Guess{image}.program(trials_.film());
            for (const Variation& variation : all_variations()) {
                if (!variation.number || !variation.applies(*image) || restated.has_part(variation.part)) continue;
                const double value = variation.number(own);
                if (std::abs(value - variation.number(book)) > variation.step / 4)
                    restated = restated.with(variation, value);
            }
            if (restated.variations.size() <= guess.variations.size() + 1) trials_.attempt(restated, careful);
        }
    }

    std::vector<Trial> compare_rivals(const Trial& best) {
        const Trial polished = trials_.polish(best, 0.15);
        if (polished.fit.changed.any() || !polished.guess.variations.empty()) restate_in_other_releases(polished.guess);
        const std::vector<Trial> tried = trials_.all(careful);

        // Guesses that differ only in the values of their numbers are not rivals.
        std::set<Guess> outlines;
        std::vector<Trial> rivals;
        const auto add_rival = [&](const Guess& guess) {
            Guess outline = guess;
            for (auto& entry : outline.variations) entry.second = 0;
            if (outlines.insert(outline).second) rivals.push_back(trials_.attempt(guess, thorough));
        };
        for (const Trial& trial : tried) {
            const std::size_t most = trials_.spent() < 1.1 ? 6 : 2;
            if (rivals.size() < most && trial.score <= tried.front().score + 0.25) add_rival(trial.guess);
        }
        sort_by_score(rivals, rivals.size());
        const Guess winner = rivals.front().guess;
        for (const auto& [variation, value] : winner.variations) {
            const BookMistake* const mistake = variation->mistake;
            if (!mistake) continue;
            add_rival(winner.without(*variation));
            // Real rounding is noisier than chance, so few paths cannot choose between the two forms of acne.
            for (const Variation& form : all_variations()) {
                if (form.mistake == mistake && mistake->id == "shadow-acne") add_rival(winner.with(form));
            }
            const auto other = std::find_if(tried.begin(), tried.end(),
                                            [&](const Trial& trial) { return !trial.guess.makes(*mistake); });
            if (other != tried.end() && other->score < tried.front().score + 0.5) add_rival(other->guess);
        }
        sort_by_score(rivals, rivals.size());
        return rivals;
    }

    Trials trials_;
    const std::vector<const BookImage*>& images_;
    std::set<const Variation*> hopeless_;  ///< Those that did clear harm in this climb.
    Trial runner_up_;                      ///< The best guess of another release that the last step did not take.
    std::set<int> crossed_;                ///< The families whose images have all been tried with mistakes.
};

}  // namespace

std::vector<Trial> search_guesses(BlockPicture& picture, const std::vector<const BookImage*>& images) {
    return GuessSearch(picture, images).run();
}

}  // namespace rt::weekend
