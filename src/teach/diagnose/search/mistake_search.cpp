#include "src/teach/diagnose/search/mistake_search.h"

#include <algorithm>
#include <utility>

namespace rt {
namespace {

/// A mistake must mend a few pixels of the sample to be worth its place in a hypothesis.
constexpr double cost_of_naming = 4;

bool have_same_mistakes(const Hypothesis& a, const Hypothesis& b) {
    return std::is_permutation(a.begin(), a.end(), b.begin(), b.end(),
                               [](const MistakeForm* x, const MistakeForm* y) { return x->mistake == y->mistake; });
}

/// Returns true if `form` has a kind of acne that `other` lacks. Such a form also fits the pictures of other mistakes.
bool is_looser(const MistakeForm& form, const MistakeForm& other) {
    return form.range.has_shadow_acne > other.range.has_shadow_acne ||
           form.range.has_mirror_acne > other.range.has_mirror_acne;
}

bool has_acne(const Hypothesis& hypothesis) {
    return std::any_of(hypothesis.begin(), hypothesis.end(), [](auto* form) { return form->range.has_acne(); });
}

/// Fewer mistakes come first, and then commoner ones.
bool is_simpler(const Hypothesis& a, const Hypothesis& b) {
    if (a.size() != b.size()) return a.size() < b.size();
    return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

}  // namespace

Hypothesis MistakeSearch::find_best(const Hypothesis& known, std::vector<const MistakeForm*> forms,
                                    bool may_look_ahead) {
    forms_ = std::move(forms);
    Hypothesis best = with_least_acne(improve(known, may_look_ahead));
    const auto is_range = [](const MistakeForm* form) { return form->range.is_wide(); };
    Hypothesis exact = best;
    if (std::erase_if(exact, is_range) == 0) return best;

    // A form that stands for a range of programs also fits the pictures of some exact mistakes, and it may have taken
    // their place. Acne allows so much that it counts only if it leaves hardly any pixel wrong.
    const bool has_weak_acne = has_acne(best) && 10 * fit_of(best).misfits > fit_of(exact).misfits;
    if (has_acne(best) && !has_weak_acne) return best;
    const std::vector<const MistakeForm*> all_forms = forms_;
    std::erase_if(forms_, is_range);
    exact = improve(exact, may_look_ahead);
    forms_ = all_forms;
    return has_weak_acne || score_of(exact) <= 1.1 * score_of(best) + least_evidence_ ? exact : best;
}

/// Changes `start` for as long as that makes it fit the picture better.
Hypothesis MistakeSearch::improve(const Hypothesis& start, bool may_look_ahead) {
    constexpr int most_rounds = 4;
    Hypothesis best = start;
    for (int round = 0; round < most_rounds && static_cast<double>(fit_of(best).misfits) >= least_evidence_; ++round) {
        // Of two mistakes that each move everything, neither alone fits any better. So each gets a start of its own.
        std::vector<Hypothesis> starts;
        const bool is_far_off = 20 * fit_of(best).misfits > fit_of(best).is_misfit.size();
        for (const MistakeForm* form : forms_) {
            if (form->moves_everything && round == 0 && is_far_off) starts.push_back(with_form(start, form));
        }
        const PixelSample sample(picture_, fit_of(best));
        const Hypothesis next = verify(follow_beam(sample, best, starts, may_look_ahead), best);
        if (next == best) break;
        best = next;
    }
    return best;
}

/// Two kinds of acne together always fit a few more speckles than one does. This keeps just one, if that nearly serves.
Hypothesis MistakeSearch::with_least_acne(const Hypothesis& hypothesis) {
    for (const MistakeForm* both : hypothesis) {
        if (!both->range.has_shadow_acne || !both->range.has_mirror_acne) continue;
        const Hypothesis rest = without_form(hypothesis, both);
        const std::size_t enough = fit_of(hypothesis).misfits + fit_of(rest).misfits / 20;
        for (const MistakeForm* one : forms_) {
            if (one->range.has_shadow_acne == one->range.has_mirror_acne) continue;
            if (fit_of(with_form(rest, one)).misfits <= enough) return with_form(rest, one);
        }
    }
    return hypothesis;
}

/// Returns the `kept` hypotheses that fit `sample` best, in order. Each has other mistakes than the rest.
std::vector<MistakeSearch::Candidate> MistakeSearch::rank(const PixelSample& sample,
                                                          const std::set<Hypothesis>& hypotheses, std::size_t kept) {
    std::set<std::pair<Hypothesis, Hypothesis>> by_geometry;
    for (const Hypothesis& hypothesis : hypotheses) by_geometry.emplace(geometry_of(hypothesis), hypothesis);
    const auto is_better = [](const Candidate& a, const Candidate& b) {
        return a.score == b.score ? is_simpler(a.hypothesis, b.hypothesis) : a.score < b.score;
    };
    std::vector<Candidate> best;
    for (const auto& entry : by_geometry) {
        const Hypothesis& hypothesis = entry.second;
        if (!imitator_.adopt(hypothesis)) continue;
        const double naming = cost_of_naming * static_cast<double>(hypothesis.size());
        const double enough = best.size() < kept ? infinity : best.back().score;
        const Candidate candidate{hypothesis, naming + sample.cost_of(imitator_, enough - naming)};
        if (candidate.score > enough) continue;
        const auto twin = std::find_if(best.begin(), best.end(), [&](const Candidate& other) {
            return have_same_mistakes(other.hypothesis, hypothesis);
        });
        if (twin != best.end()) {
            if (is_better(*twin, candidate)) continue;
            best.erase(twin);
        }
        best.insert(std::upper_bound(best.begin(), best.end(), candidate, is_better), candidate);
        if (best.size() > kept) best.pop_back();
    }
    return best;
}

/// Returns the hypotheses that fit `sample` better than `start`. The first step goes from `start` alone, since one
/// mistake is often all. The second goes from `other_starts` too.
std::vector<MistakeSearch::Candidate> MistakeSearch::follow_beam(const PixelSample& sample, const Hypothesis& start,
                                                                 const std::vector<Hypothesis>& other_starts,
                                                                 bool may_look_ahead) {
    constexpr std::size_t width = 4;
    constexpr int most_steps = 5;
    const double first_score = rank(sample, {start}, 1).front().score;
    double best_score = first_score;
    std::vector<Hypothesis> beam{start};
    std::set<Hypothesis> tried{start};
    std::vector<Candidate> better;
    for (int step = 0; step < most_steps; ++step) {
        std::set<Hypothesis> neighbours;
        for (const Hypothesis& from : std::exchange(beam, step == 0 ? other_starts : std::vector<Hypothesis>{})) {
            for (const MistakeForm* form : forms_) {
                Hypothesis changed = from.contains(form) ? without_form(from, form) : with_form(from, form);
                if (tried.insert(changed).second) neighbours.insert(std::move(changed));
            }
        }
        const std::vector<Candidate> ranked = rank(sample, neighbours, width);
        if (ranked.empty()) break;
        for (const Candidate& candidate : ranked) {
            // What is added to acne needs a check on the whole picture, so it waits for the next round.
            if (!has_acne(candidate.hypothesis)) beam.push_back(candidate.hypothesis);
            if (candidate.score < first_score) better.push_back(candidate);
        }
        // Far from the picture, almost any change gains a little by chance.
        const bool has_gained = ranked.front().score < 0.9 * best_score;
        best_score = std::min(best_score, ranked.front().score);
        if (best_score < 0.15 * first_score || !may_look_ahead || (!has_gained && step > 0)) break;
    }
    std::erase_if(better, [&](const Candidate& each) {
        return each.score > std::min(0.9 * first_score, 1.1 * best_score + cost_of_naming);
    });
    return better;
}

/// The sample cannot tell `candidates` apart. Returns the one that fits the whole picture best, or the simplest of
/// those that fit it well, or `current` if none beats that.
Hypothesis MistakeSearch::verify(std::vector<Candidate> candidates, const Hypothesis& current) {
    constexpr std::size_t most_verified = 3;
    std::stable_sort(candidates.begin(), candidates.end(), [](auto& a, auto& b) { return a.score < b.score; });
    candidates.resize(std::min(candidates.size(), most_verified));
    std::sort(candidates.begin(), candidates.end(),
              [](auto& a, auto& b) { return is_simpler(a.hypothesis, b.hypothesis); });
    Hypothesis best = current;
    for (const Candidate& candidate : candidates) {
        // Acne allows so much that a further mistake can make pixels fit just by widening their range.
        if (has_acne(current) && fit_of(candidate.hypothesis).distance > fit_of(current).distance) continue;
        if (score_of(candidate.hypothesis) + least_evidence_ / 2 < score_of(best)) best = candidate.hypothesis;
        // Comparisons are slow. If much is left to mend, the next round can choose among these too.
        const bool is_far_from_done = best != current && 4 * fit_of(best).misfits > fit_of(current).misfits;
        if (is_far_from_done || static_cast<double>(fit_of(best).misfits) < least_evidence_) break;
    }
    return best;
}

std::vector<const Mistake*> MistakeSearch::find_alternatives(const Hypothesis& hypothesis, const MistakeForm* form) {
    const Hypothesis rest = without_form(hypothesis, form);
    const PixelSample sample(picture_, fit_of(rest));
    imitator_.adopt(hypothesis);
    const double enough = 1.1 * sample.cost_of(imitator_, infinity) + cost_of_naming;
    const auto is_as_good = [&](const Hypothesis& other) {
        return other.size() == hypothesis.size() && imitator_.adopt(other) &&
               sample.cost_of(imitator_, enough) <= enough &&
               fit_of(other).cost < 1.1 * fit_of(hypothesis).cost + least_evidence_;
    };
    std::vector<const Mistake*> found{form->mistake};
    for (const MistakeForm* rival : forms_) {
        const bool is_new = std::find(found.begin(), found.end(), rival->mistake) == found.end();
        if (is_new && !is_looser(*rival, *form) && is_as_good(with_form(rest, rival))) found.push_back(rival->mistake);
    }
    return {found.begin() + 1, found.end()};
}

const Comparison& MistakeSearch::fit_of(const Hypothesis& hypothesis) {
    const auto known = fits_.find(hypothesis);
    if (known != fits_.end()) return known->second;
    if (imitator_.adopt(hypothesis)) return fits_[hypothesis] = compare_exact(imitator_, picture_);
    const std::size_t pixels = picture_.channels.size() / 3;
    return fits_[hypothesis] = {std::vector<bool>(pixels, true), std::vector<std::uint8_t>(pixels, 255), pixels,
                                infinity, infinity};
}

double MistakeSearch::score_of(const Hypothesis& hypothesis) {
    return fit_of(hypothesis).cost + least_evidence_ * static_cast<double>(hypothesis.size());
}

}  // namespace rt
