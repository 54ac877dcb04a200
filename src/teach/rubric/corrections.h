// Some mistakes spoil every picture alike. Once such a mistake has cost a row, it is undone for the other rows.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "src/teach/mistakes/mistakes.h"
#include "src/teach/rubric/row_judge.h"

namespace rt {

/// A mistake that can be undone in the finished picture, with what was measured of it.
struct Correction {
    const Mistake* mistake = nullptr;
    std::vector<double> numbers;  ///< A background's three levels, or a view's stretch across and down.

    /// A stretch is undone by resampling, which leaves the picture too coarse to diagnose.
    bool resamples() const;
};

/// Throws `Error` unless the mistake `id` can be undone, and `numbers` are the ones that it takes.
Correction make_correction(std::string_view id, std::vector<double> numbers);

/// Applies the corrections in their order. Where the picture does not tell what was there, the expected one is taken.
Bitmap corrected(Bitmap picture, std::span<const Correction> corrections, const RowJudge& row);

/// Returns the fewest corrections that make `picture` pass, with the `known` ones among them, in the order in which to
/// apply them. If none do, it returns `known`.
std::vector<Correction> find_corrections(const Bitmap& picture, const std::vector<Correction>& known,
                                         const RowJudge& row);

}  // namespace rt
