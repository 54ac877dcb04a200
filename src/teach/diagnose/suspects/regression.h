// Finds the scale for each of some terms that brings our pixels nearest to theirs.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "src/teach/diagnose/suspects/survey.h"

namespace rt {

/// The terms of one pixel. A key, which is a small number, says which scale a term takes.
class TermRow {
public:
    struct Entry {
        int key = 0;
        Color term;
    };

    void add(int key, const Color& term);

    /// Shares `term` between the two of `knots` keys from `first_key` that lie round `place`, which runs from 0 to 1.
    /// Their scales then trace a curve.
    void add_on_curve(int first_key, int knots, float place, const Color& term);

    std::vector<Entry> entries;
    Color fixed = Color::Zero();  ///< This is added as it is, without a scale.
};

enum class ChannelFit { together, apart };

struct Regression {
    struct Scale {
        Color value = Color::Zero();  ///< 0 changes nothing, and -1 removes the term.
        bool is_known = false;        ///< Whether its terms are large enough to tell.
    };
    std::map<int, Scale> scales;   ///< Each key has one.
    std::vector<Color> predicted;  ///< For each pixel, this is our colour plus each term times its scale.
    int scales_in_use = 0;         ///< The number of scales that make a visible difference.
};

/// Fits the scales by iteratively reweighted least squares, so that outliers have little pull. Where their pixel is
/// clamped, only a prediction that is too dark counts as an error.
Regression regress(const std::vector<TracedPixel>& pixels, ChannelFit channels,
                   const std::function<void(const TracedPixel&, TermRow&)>& list_terms);

}  // namespace rt
