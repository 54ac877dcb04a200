#include "src/teach/weekend/trials.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rt::weekend {
namespace {

constexpr double budget_of_rays = 6e6;
constexpr std::size_t rays_per_fit = 2500;  ///< Fitting the colours takes as long as this many rays.

/// Numbers are still fitted until this share of the budget is used, since a rough one would be reported.
constexpr double most_spent = 1.15;

/// The penalty for each colour that is not the book's.
constexpr double color_penalty = 0.25;

}  // namespace

Program Trial::program(const Film& film) const {
    Program fitted = guess.program(film);
    fitted.colors = fit.colors;
    return fitted;
}

void RankedTrials::add(const Trial& trial) {
    const auto is_worse = [&](const Trial& other) { return other.score > trial.score; };
    trials_.insert(std::find_if(trials_.begin(), trials_.end(), is_worse), std::cref(trial));
}

void RankedTrials::add(const RankedTrials& others) {
    for (const Trial& trial : others) add(trial);
}

bool Trials::Key::operator<(const Key& other) const {
    if (weighting != other.weighting) return weighting < other.weighting;
    return paths != other.paths ? paths < other.paths : guess < other.guess;
}

const Trial& Trials::attempt(const Guess& guess, const Effort& effort) {
    const auto [entry, is_new] = tried_.try_emplace({weighting_, effort.paths, guess});
    Trial& trial = entry->second;
    if (!is_new) return trial;
    const double for_each_color = effort.penalty_weight * color_penalty;
    trial.guess = guess;
    trial.fit = fit_colors(guess.program(film()), picture_, effort.paths, for_each_color);
    if (std::isfinite(trial.fit.cost)) {
        trial.score = score_of_cost(trial.fit.cost) + guess.penalty(film(), effort.penalty_weight) +
                      for_each_color * static_cast<double>(trial.fit.changed.count());
    }
    rays_ += trial.fit.rays + rays_per_fit;
    return trial;
}

RankedTrials Trials::retry_best(const RankedTrials& trials, std::size_t count, const Effort& effort) {
    RankedTrials retried;
    std::vector<double> costs;
    for (const Trial& trial : trials) {
        // Fitted colours often lead two guesses to one picture.
        const auto is_its_cost = [&](double cost) { return std::abs(cost - trial.fit.cost) < 1e-3 * cost; };
        if (trial.fit.changed.any() && std::any_of(costs.begin(), costs.end(), is_its_cost)) continue;
        if (retried.size() == count) break;
        costs.push_back(trial.fit.cost);
        retried.add(attempt(trial.guess, effort));
    }
    return retried;
}

/// Walks downhill along one number in growing steps, and ends at the bottom of a parabola through the last three.
const Trial& Trials::fit_number(const Guess& guess, const Variation& number, double step, const Effort& effort) {
    const auto at = [&](double value) -> const Trial& {
        return attempt(guess.with(number, std::clamp(value, number.least, number.most)), effort);
    };
    Program program = guess.program(film());
    double middle = number.number(program), before = middle - step, after = middle + step;
    if (at(before).score < at(after).score) std::swap(before, after);

    // Most numbers are right as they are. The guess without the number has that same picture, and has been tried.
    const bool is_new = !guess.has_part(number.part);
    if (is_new && at(after).fit.cost > attempt(guess, effort).fit.cost &&
        at(before).fit.cost - at(after).fit.cost < at(after).fit.cost - attempt(guess, effort).fit.cost) {
        return at(after);
    }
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

const Trial& Trials::fit_new_number(const Guess& guess, const Variation& number, const Effort& effort) {
    const Trial* start = &attempt(guess, effort);
    for (const double value : number.typical_values) {
        const Trial& typical = attempt(guess.with(number, value), effort);
        if (typical.fit.cost < start->fit.cost) start = &typical;
    }
    return fit_number(start->guess, number, number.step, effort);
}

const Trial& Trials::fit_numbers(const Trial& trial, double step_share) {
    const Trial* fitted = &trial;
    for (const auto& [variation, value] : trial.guess.variations) {
        if (!variation->number || spent() > most_spent) continue;
        fitted = &fit_number(fitted->guess, *variation, step_share * variation->step, careful);
    }
    return *fitted;
}

const Trial& Trials::refine(const Trial& trial, double step_share) {
    const Trial& fitted = fit_numbers(trial, step_share);
    const Trial* best = &fitted;
    for (const auto& [variation, value] : fitted.guess.variations) {
        const Trial* simpler = &attempt(best->guess.without(*variation), careful);
        // A number may have been making up for the variation, or for another number.
        if (simpler->score > best->score && simpler->score < best->score + 0.4)
            simpler = &fit_numbers(*simpler, step_share);
        best = better_of(simpler, best);
    }
    return *best;
}

void Trials::expect_noise_of(const Trial& trial) {
    picture_.expect_noise_of(trial.program(film()));
    ++weighting_;
}

RankedTrials Trials::all(const Effort& effort) const {
    RankedTrials trials;
    for (const auto& [key, trial] : tried_) {
        if (key.weighting == weighting_ && key.paths == effort.paths) trials.add(trial);
    }
    return trials;
}

double Trials::spent() const { return static_cast<double>(rays_) / budget_of_rays; }

}  // namespace rt::weekend
