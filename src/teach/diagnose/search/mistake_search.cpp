#include "src/teach/diagnose/search/mistake_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/math/hash.h"

namespace rt {
namespace {

constexpr std::size_t most_verified = 4;  ///< In one round.
constexpr int most_rounds = 6;

bool is_far_off(const Comparison& fit) { return 20 * fit.misfits > fit.is_misfit.size(); }

std::vector<const Mistake*> mistakes_of(const Hypothesis& hypothesis) {
    std::vector<const Mistake*> found;
    for (const MistakeForm* form : hypothesis) found.push_back(form->mistake);
    return found;
}

bool has_new_flaw(const Hypothesis& hypothesis, const Hypothesis& known) {
    const auto is_new_flaw = [&](const MistakeForm* form) {
        const auto has_its_mistake = [&](const MistakeForm* other) { return other->mistake == form->mistake; };
        return form->edit_flaws && std::none_of(known.begin(), known.end(), has_its_mistake);
    };
    return std::any_of(hypothesis.begin(), hypothesis.end(), is_new_flaw);
}

/// Whether `form` lets rays hit their own surface that `other` does not. It then fits more pictures than its own.
bool is_looser(const MistakeForm& form, const MistakeForm& other) {
    const Habits habits = form.habits(), others = other.habits();
    return habits.has_shadow_acne > others.has_shadow_acne || habits.has_mirror_acne > others.has_mirror_acne;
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
        if (is_second_step && (form->edit_flaws || form->edit_text)) continue;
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
        constexpr int side = 3;  // With its margin, one packet of rays.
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

/// The `kept` best on `patches`, best first. Of those that are exactly as good, only the simplest stays.
std::vector<MistakeSearch::Lead> MistakeSearch::rank(std::vector<Hypothesis> hypotheses, std::size_t kept,
                                                     std::span<const Patch> patches) {
    std::set<std::pair<Hypothesis, Hypothesis>> by_geometry;
    for (Hypothesis& hypothesis : hypotheses) {
        Hypothesis geometry = geometry_of(hypothesis);
        by_geometry.emplace(std::move(geometry), std::move(hypothesis));
    }
    std::vector<Lead> leads;
    for (const auto& entry : by_geometry) {
        const Hypothesis& hypothesis = entry.second;
        if (!imitator_.adopt(hypothesis)) continue;
        const double enough = leads.size() < kept ? infinity : leads.back().estimate;
        const Lead lead{hypothesis, estimate_cost(imitator_, picture_, patches, enough)};
        const auto has_all_of = [&](const Lead& more, const Lead& fewer) {
            return more.estimate == fewer.estimate && std::includes(more.hypothesis.begin(), more.hypothesis.end(),
                                                                    fewer.hypothesis.begin(), fewer.hypothesis.end());
        };
        if (std::any_of(leads.begin(), leads.end(), [&](const Lead& other) { return has_all_of(lead, other); }))
            continue;
        std::erase_if(leads, [&](const Lead& other) { return has_all_of(other, lead); });
        const auto is_ahead = [&](const Lead& other) {
            return other.estimate == lead.estimate ? is_simpler(other.hypothesis, hypothesis)
                                                   : other.estimate < lead.estimate;
        };
        leads.insert(std::find_if_not(leads.begin(), leads.end(), is_ahead), lead);
        if (leads.size() > kept) leads.pop_back();
    }
    return leads;
}

/// The best of many, judged on a share of the patches.
std::vector<Hypothesis> MistakeSearch::shortlist(std::vector<Hypothesis> hypotheses) {
    constexpr std::size_t one_patch_in = 6, kept = 16;
    std::vector<Patch> some;
    for (std::size_t i = 0; i < patches_.size(); i += one_patch_in) some.push_back(patches_[i]);
    std::vector<Hypothesis> best;
    for (const Lead& lead : rank(std::move(hypotheses), kept, some)) best.push_back(lead.hypothesis);
    return best;
}

/// The best of `leads` on the whole picture, or `current` if none beats it.
Hypothesis MistakeSearch::verify(const std::vector<Lead>& leads, const Lead& current) {
    // Far from the picture, almost any change gains a little by chance.
    const double least_gain = (is_far_off(fit_of(current.hypothesis)) ? 0.12 : 0.03) * current.estimate;
    Lead best = current;
    for (const Lead& lead : leads) {
        const double gain = current.estimate - lead.estimate;
        if (gain <= least_gain || gain < 0.9 * (current.estimate - best.estimate)) break;
        // The flawed tracer is too slow to follow up a lead that may be chance.
        if (has_new_flaw(lead.hypothesis, current.hypothesis) && gain < 0.3 * current.estimate) continue;
        if (best.hypothesis != current.hypothesis && is_nearly_exact(best.hypothesis) && lead.estimate > best.estimate)
            break;
        // Once one form of some mistakes has done well, choosing among the others is left to the next round.
        const bool is_other_form = mistakes_of(lead.hypothesis) == mistakes_of(best.hypothesis);
        if (is_other_form && best.hypothesis != current.hypothesis &&
            fit_of(best.hypothesis).cost < fit_of(current.hypothesis).cost / 2)
            continue;
        if (score_of(lead.hypothesis) >= score_of(current.hypothesis)) continue;

        const double advantage = score_of(best.hypothesis) - score_of(lead.hypothesis);
        const double distance = fit_of(lead.hypothesis).distance, best_distance = fit_of(best.hypothesis).distance;
        const bool is_tie = best.hypothesis != current.hypothesis && std::abs(advantage) < least_evidence_;
        const bool is_as_near = std::abs(distance - best_distance) <= 0.02 * best_distance;
        const bool wins_tie = is_as_near ? is_simpler(lead.hypothesis, best.hypothesis) : distance < best_distance;
        if (is_tie ? wins_tie : advantage > 0) best = lead;
        if (is_far_off(fit_of(best.hypothesis))) break;
    }
    return best.hypothesis;
}

Hypothesis MistakeSearch::improve(const Hypothesis& current, bool looks_ahead) {
    const Lead start = rank({current}, 1, patches_).front();
    std::vector<Hypothesis> hypotheses{current};
    add_neighbours(current, false, hypotheses);
    hypotheses = shortlist(std::move(hypotheses));
    if (looks_ahead) {
        // Two mistakes can hide each other, one can undo the other's harm, and an early choice can be wrong. So go on
        // from the best single changes, from those that mend most whatever they spoil, and from one mistake less.
        const std::size_t breadth = is_far_off(fit_of(current)) ? 4 : 2;
        const std::vector<Lead> best = rank(hypotheses, breadth, patches_);
        const std::vector<Lead> boldest = rank(hypotheses, breadth, std::span(patches_).subspan(patches_.size() / 2));
        for (const Lead& lead : best) add_neighbours(lead.hypothesis, true, hypotheses);
        for (const Lead& lead : boldest) add_neighbours(lead.hypothesis, true, hypotheses);
        for (const MistakeForm* form : forms_) {
            if (form->moves_everything && is_far_off(fit_of(current))) add_neighbours({form}, true, hypotheses);
        }
        for (const MistakeForm* form : current) add_neighbours(without_form(current, form), true, hypotheses);
        hypotheses = shortlist(std::move(hypotheses));
    }
    return verify(rank(hypotheses, most_verified, patches_), start);
}

}  // namespace rt
