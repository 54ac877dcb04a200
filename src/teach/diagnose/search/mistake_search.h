// The search for the set of mistakes that fits a picture best.
#pragma once

#include <map>
#include <vector>

#include "src/teach/diagnose/search/pixel_sample.h"

namespace rt {

/// Real programs have several mistakes at once, and one can hide another. So this is a beam search: it keeps the few
/// best hypotheses on a sample of the pixels, and tries every single change to each. The best of all is compared with
/// the whole picture, and the next round takes its sample from the pixels that still misfit.
class MistakeSearch {
public:
    /// A mistake is worth adding only if it accounts for `least_evidence` pixels.
    MistakeSearch(Imitator& imitator, const Bitmap& picture, double least_evidence)
        : imitator_(imitator), picture_(picture), least_evidence_(least_evidence) {}

    /// Adds some of `forms` to `known`. Looking ahead finds mistakes that hide each other, and takes most of the time
    /// when there are none.
    Hypothesis find_best(const Hypothesis& known, std::vector<const MistakeForm*> forms, bool may_look_ahead);

    /// Returns the other mistakes that fit the picture as well as `form` does, in its place in `hypothesis`.
    std::vector<const Mistake*> find_alternatives(const Hypothesis& hypothesis, const MistakeForm* form);

    /// Compares each hypothesis with the picture only once. A hypothesis that cannot be drawn fits nowhere.
    const Comparison& fit_of(const Hypothesis& hypothesis);

private:
    struct Candidate {
        Hypothesis hypothesis;
        double score = 0;  ///< Its cost on the sample, and a little more for each mistake.
    };

    Hypothesis improve(const Hypothesis& start, bool may_look_ahead);
    std::vector<Candidate> rank(const PixelSample& sample, const std::set<Hypothesis>& hypotheses, std::size_t kept);
    std::vector<Candidate> follow_beam(const PixelSample& sample, const Hypothesis& start,
                                       const std::vector<Hypothesis>& other_starts, bool may_look_ahead);
    Hypothesis verify(std::vector<Candidate> candidates, const Hypothesis& current);
    Hypothesis with_least_acne(const Hypothesis& hypothesis);
    double score_of(const Hypothesis& hypothesis);

    Imitator& imitator_;
    const Bitmap& picture_;
    double least_evidence_;
    std::vector<const MistakeForm*> forms_;
    std::map<Hypothesis, Comparison> fits_;
};

}  // namespace rt
