#include "src/teach/diagnose/search/mistake_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/math/hash.h"

namespace rt {
namespace {

constexpr std::size_t most_verified = 4;  ///< The candidates that one round compares with the whole picture.
constexpr int most_rounds = 6;

bool is_far_off(const Comparison& fit) { return 20 * fit.misfits > fit.is_misfit.size(); }

std::vector<const Mistake*> mistakes_of(const Hypothesis& hypothesis) {
    std::vector<const Mistake*> found;
    for (const MistakeForm* form : hypothesis) found.push_back(form->mistake);
    return found;
}

bool adds_textbook_mistake(const Hypothesis& hypothesis, const Hypothesis& known) {
    const auto is_new = [&](const MistakeForm* form) {
        const auto has_its_mistake = [&](const MistakeForm* other) { return other->mistake == form->mistake; };
        return form->needs_textbook() && std::none_of(known.begin(), known.end(), has_its_mistake);
    };
    return std::any_of(hypothesis.begin(), hypothesis.end(), is_new);
}

/// Returns true if `form` has a kind of acne that `other` lacks. Such a form also fits the pictures of other mistakes.
bool is_looser(const MistakeForm& form, const MistakeForm& other) {
    return form.range.has_shadow_acne > other.range.has_shadow_acne ||
           form.range.has_mirror_acne > other.range.has_mirror_acne;
}

/// Fewer mistakes come first, and then commoner ones.
bool is_simpler(const Hypothesis& a, const Hypothesis& b) {
    if (a.size() != b.size()) return a.size() < b.size();
    return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

}  // namespace

Hypothesis MistakeSearch::find_best(bool may_look_ahead) {
    forms_ = imitator_.forms_worth_trying();
    Hypothesis best;
    for (int round = 0; round < most_rounds && static_cast<double>(fit_of(best).misfits) >= least_evidence_; ++round) {
        choose_patches(fit_of(best));
        Hypothesis next = improve(best, false);
        if (next == best && may_look_ahead && !is_nearly_exact(best)) next = improve(best, true);
        if (next == best) break;
        best = next;
    }
    return best;
}

std::vector<const Mistake*> MistakeSearch::find_alternatives(const Hypothesis& hypothesis, const MistakeForm* form) {
    const Hypothesis rest = without_form(hypothesis, form);
    choose_patches(fit_of(rest));
    const double enough = 1.1 * rank({hypothesis}, 1, patches_).front().estimate + 4;
    const auto is_as_good = [&](const Hypothesis& other) {
        return other.size() == hypothesis.size() && imitator_.adopt(other) &&
               estimate_cost(imitator_, picture_, patches_, enough) <= enough &&
               fit_of(other).cost < 1.1 * fit_of(hypothesis).cost + least_evidence_;
    };
    std::vector<const Mistake*> found{form->mistake};
    for (const MistakeForm* rival : forms_) {
        const bool is_new = std::find(found.begin(), found.end(), rival->mistake) == found.end();
        if (is_new && !is_looser(*rival, *form) && is_as_good(with_form(rest, rival))) found.push_back(rival->mistake);
    }
    return {found.begin() + 1, found.end()};
}

/// Adds every hypothesis that has one mistake more or less than `from`, or one in place of its rival.
/// A second step leaves out the forms that are slow to try.
void MistakeSearch::add_neighbours(const Hypothesis& from, bool is_second_step,
                                   std::vector<Hypothesis>& neighbours) const {
    for (const MistakeForm* form : forms_) {
        if (is_second_step && (form->needs_textbook() || form->edit_text)) continue;
        neighbours.push_back(from.contains(form) ? without_form(from, form) : with_form(from, form));
    }
}

const Comparison& MistakeSearch::fit_of(const Hypothesis& hypothesis) {
    const auto known = fits_.find(hypothesis);
    if (known != fits_.end()) return known->second;
    if (imitator_.adopt(hypothesis)) return fits_[hypothesis] = compare_exact(imitator_, picture_);
    const std::size_t pixels = picture_.channels.size() / 3;
    return fits_[hypothesis] = {std::vector<bool>(pixels, true), std::vector<std::uint8_t>(pixels, 255), pixels,
                                infinity, infinity};
}

bool MistakeSearch::is_nearly_exact(const Hypothesis& hypothesis) {
    return static_cast<double>(fit_of(hypothesis).misfits) < 4 * least_evidence_;
}

double MistakeSearch::score_of(const Hypothesis& hypothesis) {
    return fit_of(hypothesis).cost + least_evidence_ * static_cast<double>(hypothesis.size());
}

void MistakeSearch::choose_patches(const Comparison& fit) {
    patches_.clear();
    const auto width = static_cast<std::size_t>(picture_.width);
    if (imitator_.settings().film.needs_whole_image()) {
        patches_.push_back({{0, 0, picture_.width, picture_.height}});
        return;
    }
    const auto add_patch_at = [&](std::size_t pixel, double weight) {
        constexpr int side = 3;  // With its margin, such a patch is one packet of rays.
        const int columns = std::min(side, picture_.width), rows = std::min(side, picture_.height);
        patches_.push_back(
            {{std::clamp(static_cast<int>(pixel % width) - side / 2, 0, picture_.width - columns),
              std::clamp(static_cast<int>(pixel / width) - side / 2, 0, picture_.height - rows), columns, rows},
             weight});
    };
    constexpr std::size_t strata = 96;
    const auto pick = [](std::size_t stratum, std::size_t total) {
        return (stratum * total + mix(0, static_cast<std::uint32_t>(stratum)) % total) / strata;
    };
    // A patch where all is well stands for more of the picture, so spoiling it counts for more.
    const std::size_t pixels = fit.is_misfit.size();
    const double weight = std::min(8.0, static_cast<double>(pixels) / static_cast<double>(fit.misfits));
    for (std::size_t stratum = 0; stratum < strata; ++stratum) {
        const std::size_t pixel = pick(stratum, pixels);
        add_patch_at(pixel, fit.is_misfit[pixel] ? 1 : weight);
    }
    for (std::size_t pixel = 0, seen = 0, stratum = 0; stratum < strata && seen < fit.misfits; ++pixel) {
        if (!fit.is_misfit[pixel] || seen++ < pick(stratum, fit.misfits)) continue;
        add_patch_at(pixel, 1);
        ++stratum;
    }
}

/// Returns the `kept` hypotheses that fit `patches` best, in order. Of two that fit exactly as well, the simpler stays.
std::vector<MistakeSearch::Candidate> MistakeSearch::rank(std::vector<Hypothesis> hypotheses, std::size_t kept,
                                                          std::span<const Patch> patches) {
    std::set<std::pair<Hypothesis, Hypothesis>> by_geometry;
    for (Hypothesis& hypothesis : hypotheses) {
        Hypothesis geometry = geometry_of(hypothesis);
        by_geometry.emplace(std::move(geometry), std::move(hypothesis));
    }
    std::vector<Candidate> candidates;
    for (const auto& entry : by_geometry) {
        const Hypothesis& hypothesis = entry.second;
        if (!imitator_.adopt(hypothesis)) continue;
        const double enough = candidates.size() < kept ? infinity : candidates.back().estimate;
        const Candidate candidate{hypothesis, estimate_cost(imitator_, picture_, patches, enough)};
        const auto has_all_of = [&](const Candidate& more, const Candidate& fewer) {
            return more.estimate == fewer.estimate && std::includes(more.hypothesis.begin(), more.hypothesis.end(),
                                                                    fewer.hypothesis.begin(), fewer.hypothesis.end());
        };
        if (std::any_of(candidates.begin(), candidates.end(),
                        [&](const Candidate& other) { return has_all_of(candidate, other); }))
            continue;
        std::erase_if(candidates, [&](const Candidate& other) { return has_all_of(other, candidate); });
        const auto is_ahead = [&](const Candidate& other) {
            return other.estimate == candidate.estimate ? is_simpler(other.hypothesis, hypothesis)
                                                        : other.estimate < candidate.estimate;
        };
        candidates.insert(std::find_if_not(candidates.begin(), candidates.end(), is_ahead), candidate);
        if (candidates.size() > kept) candidates.pop_back();
    }
    return candidates;
}

/// Returns the best few of many hypotheses, judged on a share of the patches.
std::vector<Hypothesis> MistakeSearch::shortlist(std::vector<Hypothesis> hypotheses) {
    constexpr std::size_t one_patch_in = 6, kept = 16;
    std::vector<Patch> some;
    for (std::size_t i = 0; i < patches_.size(); i += one_patch_in) some.push_back(patches_[i]);
    std::vector<Hypothesis> best;
    for (const Candidate& candidate : rank(std::move(hypotheses), kept, some)) best.push_back(candidate.hypothesis);
    return best;
}

/// Returns the candidate that fits the whole picture best, or `current` if none beats it.
Hypothesis MistakeSearch::verify(const std::vector<Candidate>& candidates, const Candidate& current) {
    // Far from the picture, almost any change gains a little by chance.
    const double least_gain = (is_far_off(fit_of(current.hypothesis)) ? 0.12 : 0.03) * current.estimate;
    Candidate best = current;
    for (const Candidate& candidate : candidates) {
        const double gain = current.estimate - candidate.estimate;
        if (gain <= least_gain || gain < 0.9 * (current.estimate - best.estimate)) break;
        // The textbook renderer is too slow to verify a gain that may be chance.
        if (adds_textbook_mistake(candidate.hypothesis, current.hypothesis) && gain < 0.3 * current.estimate) continue;
        if (best.hypothesis != current.hypothesis && is_nearly_exact(best.hypothesis) &&
            candidate.estimate > best.estimate)
            break;
        // Once one form of some mistakes has done well, choosing among the others is left to the next round.
        const bool is_other_form = mistakes_of(candidate.hypothesis) == mistakes_of(best.hypothesis);
        if (is_other_form && best.hypothesis != current.hypothesis &&
            fit_of(best.hypothesis).cost < fit_of(current.hypothesis).cost / 2)
            continue;
        if (score_of(candidate.hypothesis) >= score_of(current.hypothesis)) continue;

        const double advantage = score_of(best.hypothesis) - score_of(candidate.hypothesis);
        const double distance = fit_of(candidate.hypothesis).distance, best_distance = fit_of(best.hypothesis).distance;
        const bool is_tie = best.hypothesis != current.hypothesis && std::abs(advantage) < least_evidence_;
        const bool is_as_near = std::abs(distance - best_distance) <= 0.02 * best_distance;
        const bool wins_tie = is_as_near ? is_simpler(candidate.hypothesis, best.hypothesis) : distance < best_distance;
        if (is_tie ? wins_tie : advantage > 0) best = candidate;
        if (is_far_off(fit_of(best.hypothesis))) break;
    }
    return best.hypothesis;
}

Hypothesis MistakeSearch::improve(const Hypothesis& current, bool looks_ahead) {
    const Candidate start = rank({current}, 1, patches_).front();
    std::vector<Hypothesis> hypotheses{current};
    add_neighbours(current, false, hypotheses);
    hypotheses = shortlist(std::move(hypotheses));
    if (looks_ahead) {
        // Two mistakes can hide each other, one can undo the other's harm, and an early choice can be wrong. So go on
        // from the best single changes, from those that mend most whatever they spoil, and from one mistake less.
        const std::size_t breadth = is_far_off(fit_of(current)) ? 4 : 2;
        const std::vector<Candidate> best = rank(hypotheses, breadth, patches_);
        const std::vector<Candidate> most_mending =
            rank(hypotheses, breadth, std::span(patches_).subspan(patches_.size() / 2));
        for (const Candidate& candidate : best) add_neighbours(candidate.hypothesis, true, hypotheses);
        for (const Candidate& candidate : most_mending) add_neighbours(candidate.hypothesis, true, hypotheses);
        for (const MistakeForm* form : forms_) {
            if (form->moves_everything && is_far_off(fit_of(current))) add_neighbours({form}, true, hypotheses);
        }
        for (const MistakeForm* form : current) add_neighbours(without_form(current, form), true, hypotheses);
        hypotheses = shortlist(std::move(hypotheses));
    }
    return verify(rank(hypotheses, most_verified, patches_), start);
}

}  // namespace rt
