// The search for the set of mistakes that fits a picture best.
#pragma once

#include <map>
#include <vector>

#include "src/teach/diagnose/imitation/imitator.h"
#include "src/teach/judge/exact.h"

namespace rt {

/// A greedy search. Each round tries every single change on small patches of the picture, half of them where it does
/// not fit yet, and then the most promising on all of it. When no single change helps, it looks further ahead.
class MistakeSearch {
public:
    /// A mistake is worth adding only if it accounts for `least_evidence` pixels.
    MistakeSearch(Imitator& imitator, const Bitmap& picture, double least_evidence)
        : imitator_(imitator), picture_(picture), least_evidence_(least_evidence) {}

    /// Looking ahead finds mistakes that hide each other, and takes most of the time when there are none.
    Hypothesis find_best(bool may_look_ahead);

    /// Returns the other mistakes that fit the picture as well as `form` does, in its place in `hypothesis`.
    std::vector<const Mistake*> find_alternatives(const Hypothesis& hypothesis, const MistakeForm* form);

    /// Compares each hypothesis with the picture only once. A hypothesis that cannot be drawn fits nowhere.
    const Comparison& fit_of(const Hypothesis& hypothesis);

private:
    struct Candidate {
        Hypothesis hypothesis;
        double estimate = 0;  ///< Its cost on the patches.
    };

    Hypothesis improve(const Hypothesis& current, bool looks_ahead);
    void add_neighbours(const Hypothesis& from, bool is_second_step, std::vector<Hypothesis>& neighbours) const;
    void choose_patches(const Comparison& fit);
    std::vector<Candidate> rank(std::vector<Hypothesis> hypotheses, std::size_t kept, std::span<const Patch> patches);
    std::vector<Hypothesis> shortlist(std::vector<Hypothesis> hypotheses);
    Hypothesis verify(const std::vector<Candidate>& candidates, const Candidate& current);
    bool is_nearly_exact(const Hypothesis& hypothesis);
    double score_of(const Hypothesis& hypothesis);

    Imitator& imitator_;
    const Bitmap& picture_;
    double least_evidence_;
    std::vector<const MistakeForm*> forms_;
    std::map<Hypothesis, Comparison> fits_;
    std::vector<Patch> patches_;  ///< The first half come from all over the picture, and the rest lie on misfits.
};

}  // namespace rt
