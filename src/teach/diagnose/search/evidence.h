// Decides which of the mistakes that fit a picture best are really shown by it.
#pragma once

#include <vector>

#include "src/teach/diagnose/search/mistake_search.h"

namespace rt {

class MistakeFinder {
public:
    MistakeFinder(Imitator& imitator, const Bitmap& picture);

    /// `share_to_beat` is the share of the wrong pixels that a theory of one stage leaves wrong. Mistakes that do not
    /// account for the whole picture are believed only if they leave fewer.
    Hypothesis find_mistakes(double share_to_beat);

    std::vector<Finding> findings_of(const Hypothesis& hypothesis);

    /// Returns true if so few misfits remain that the ways in which programs differ can have caused them.
    bool is_complete(const Hypothesis& hypothesis);

    const Comparison& fit_of(const Hypothesis& hypothesis) { return search_.fit_of(hypothesis); }

private:
    /// The numbers of pixels that one mistake of a hypothesis makes fit, and makes misfit.
    struct Evidence {
        double mended = 0, spoiled = 0;
        double mended_lit = 0;  ///< The mended pixels that are not black. Any picture may be black by chance.
    };

    double misfits_of(const Hypothesis& hypothesis) { return static_cast<double>(fit_of(hypothesis).misfits); }
    Evidence weigh(const Hypothesis& hypothesis, const MistakeForm* form);
    bool is_lit(std::size_t pixel) const;
    double count_lit() const;
    bool mends_speckles(const Hypothesis& hypothesis, const MistakeForm* form);
    bool is_shown(const Hypothesis& hypothesis, const MistakeForm* form);
    Hypothesis without_doubtful(const Hypothesis& hypothesis);

    Imitator& imitator_;
    const Bitmap& picture_;
    double pixels_;
    double least_evidence_;
    MistakeSearch search_;
};

}  // namespace rt
