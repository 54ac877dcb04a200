#include "src/teach/weekend/trials.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rt::weekend {
namespace {

constexpr double budget_of_rays = 6e6;
constexpr std::size_t rays_per_fit = 2500;  ///< Fitting the colours takes as long as this many rays.

/// Numbers are still fitted a little past the end of the budget, since a rough one would be reported.
constexpr double overdraft = 1.15;

}  // namespace

void sort_by_score(std::vector<Trial>& trials, std::size_t most) {
    std::multimap<double, Trial*> by_score;
    for (Trial& trial : trials) by_score.emplace(trial.score, &trial);
    std::vector<Trial> sorted;
    for (const auto& [score, trial] : by_score) {
        if (sorted.size() < most) sorted.push_back(std::move(*trial));
    }
    trials = std::move(sorted);
}

const Trial& Trials::attempt(const Guess& guess, const Effort& effort) {
    const auto [entry, is_new] = tried_[effort.paths].try_emplace(guess);
    Trial& trial = entry->second;
    if (!is_new) return trial;
    trial.guess = guess;
    trial.fit = fit_colors(guess.program(film()), picture_, effort.paths, effort.caution * color_penalty);
    const double for_colors = effort.caution * color_penalty * static_cast<double>(trial.fit.changed.count());
    if (std::isfinite(trial.fit.cost)) {
        trial.score = score_of_cost(trial.fit.cost) + guess.penalty(film(), effort.caution) + for_colors;
    }
    rays_ += trial.fit.rays + rays_per_fit;
    return trial;
}

std::vector<Trial> Trials::promote(std::vector<Trial> trials, std::size_t count, const Effort& effort) {
    sort_by_score(trials, trials.size());
    std::vector<Trial> promoted;
    std::vector<double> costs;
    for (const Trial& trial : trials) {
        // Fitted colours often lead two guesses to one picture.
        const auto is_its_cost = [&](double cost) { return std::abs(cost - trial.fit.cost) < 1e-3 * cost; };
        if (trial.fit.changed.any() && std::any_of(costs.begin(), costs.end(), is_its_cost)) continue;
        if (promoted.size() == count) break;
        costs.push_back(trial.fit.cost);
        promoted.push_back(attempt(trial.guess, effort));
    }
    sort_by_score(promoted, count);
    return promoted;
}

/// Walks downhill along one number in growing steps, and ends at the bottom of a parabola through the last three.
Trial Trials::fit_number(const Guess& guess, const Variation& number, double step, const Effort& effort) {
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

Trial Trials::fit_new_number(const Guess& guess, const Variation& number, const Effort& effort) {
    const Trial* start = &attempt(guess, effort);
    for (const double value : number.typical_values) {
        const Trial& typical = attempt(guess.with(number, value), effort);
        if (typical.fit.cost < start->fit.cost) start = &typical;
    }
    return fit_number(start->guess, number, number.step, effort);
}

Trial Trials::fit_numbers(Trial trial, double step_share) {
    const Guess first = trial.guess;
    for (const auto& [variation, value] : first.variations) {
        if (!variation->number || spent() > overdraft) continue;
        trial = fit_number(trial.guess, *variation, step_share * variation->step, careful);
    }
    return trial;
}

Trial Trials::polish(Trial trial, double step_share) {
    trial = fit_numbers(trial, step_share);
    const Guess first = trial.guess;
    for (const auto& [variation, value] : first.variations) {
        Trial simpler = attempt(trial.guess.without(*variation), careful);
        // A number may have been making up for the variation, or for another number.
        if (simpler.score > trial.score && simpler.score < trial.score + 0.4)
            simpler = fit_numbers(simpler, step_share);
        if (simpler.score <= trial.score) trial = simpler;
    }
    return trial;
}

void Trials::expect_noise_of(const Trial& trial) {
    picture_.expect_noise_of(trial.program(film()));
    tried_.clear();
}

std::vector<Trial> Trials::all(const Effort& effort) {
    std::vector<Trial> trials;
    for (const auto& [guess, trial] : tried_[effort.paths]) trials.push_back(trial);
    sort_by_score(trials, trials.size());
    return trials;
}

double Trials::spent() const { return static_cast<double>(rays_) / budget_of_rays; }

}  // namespace rt::weekend
