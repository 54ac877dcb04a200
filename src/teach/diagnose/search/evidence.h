// Decides which of the mistakes that fit a picture best are really shown by it.
#pragma once

#include <vector>

#include "src/teach/diagnose/finding.h"
#include "src/teach/diagnose/search/mistake_search.h"

namespace rt {

class MistakeFinder {
public:
    MistakeFinder(Imitator& imitator, const Bitmap& picture);

    /// Lets that many more pixels misfit by chance.
    void allow_strays(double pixels) { strays_ += pixels; }

    struct Result {
        Hypothesis shown;  ///< It may leave much of the picture unexplained.

        /// The mistake that gives the exact colour of the most wrong pixels, if there are enough of them.
        const Mistake* clearest = nullptr;
    };

    /// Finds which of `forms` the picture shows, besides those that are `known`.
    Result find_mistakes(const Hypothesis& known, std::vector<const MistakeForm*> forms, bool may_look_ahead);

    /// `form` is one of `hypothesis`.
    Finding finding_of(const Hypothesis& hypothesis, const MistakeForm* form);

    /// Returns true if so few misfits remain that the ways in which programs differ can have caused them.
    bool is_complete(const Hypothesis& hypothesis);

    /// Returns true if imitating the mistakes reproduces nearly all that the picture shows.
    bool reproduces_nearly_all(const Hypothesis& hypothesis);

    const Comparison& fit_of(const Hypothesis& hypothesis) { return search_.fit_of(hypothesis); }
    double misfits_of(const Hypothesis& hypothesis) { return static_cast<double>(fit_of(hypothesis).misfits); }

private:
    /// The numbers of pixels that one mistake of a hypothesis makes fit, and makes misfit.
    struct Evidence {
        double mended = 0, spoiled = 0;

        /// The mended pixels that have a level between black and white. Any picture may be at those limits by chance.
        double mended_exactly = 0;
    };

    Evidence weigh(const Hypothesis& hypothesis, const MistakeForm* form);
    bool gives_exact_colors(const Hypothesis& hypothesis, const MistakeForm* form);
    double count_mended_unlit(const Hypothesis& hypothesis, const MistakeForm* form);
    double count_lit() const;
    bool mends_speckles(const Hypothesis& hypothesis, const MistakeForm* form);
    bool is_shown(const Hypothesis& hypothesis, const MistakeForm* form);
    Hypothesis without_doubtful(const Hypothesis& hypothesis);

    Imitator& imitator_;
    const Bitmap& picture_;
    double pixels_;
    double strays_;  ///< The number of pixels that may misfit by chance.
    double least_evidence_;
    Hypothesis known_;  ///< The mistakes that were measured, and so need no further evidence.
    MistakeSearch search_;
};

}  // namespace rt
