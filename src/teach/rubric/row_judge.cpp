#include "src/teach/rubric/row_judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "framework/io/error.h"
#include "src/teach/judge/regions.h"

namespace rt {
namespace {

Bitmap outline_of(Bitmap picture) {
    for (std::uint8_t& level : picture.channels) level = level >= least_lit_level ? 255 : 0;
    return picture;
}

/// Counts the pixels whose green channel is neither black nor white.
double count_grey(const Bitmap& picture) {
    double count = 0;
    for (std::size_t i = 1; i < picture.channels.size(); i += 3) {
        count += picture.channels[i] >= least_lit_level && picture.channels[i] <= 255 - least_lit_level;
    }
    return count;
}

bool has_black_corner(const Bitmap& picture) { return std::count(picture.at(0, 0), picture.at(1, 0), 0) == 3; }

}  // namespace

RowJudge::RowJudge(RowPictures pictures, Measure row_measure, const RowTolerances& row_tolerances)
    : measure(row_measure), tolerances(row_tolerances), pictures_(std::move(pictures)) {
    if (measure != Measure::colors) {
        for (const Bitmap& right : pictures_.right) outlines_.push_back(outline_of(right));
    }
    for (const RowPictures::Mistaken& mistaken : pictures_.mistaken) changes_.push_back(compare(mistaken.picture));
}

void RowJudge::check_row() const {
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        if (changes_[i].misfits > 0) continue;
        throw Error(fmt::format("the mistake '{}' does not show in the scene", pictures_.mistaken[i].id));
    }
    if (measure == Measure::edges && count_grey(expected()) == 0) throw Error("the scene has no edges to measure");
}

Comparison RowJudge::compare(const Bitmap& picture) const {
    std::vector<const Bitmap*> right;
    for (const Bitmap& each : measure == Measure::colors ? pictures_.right : outlines_) right.push_back(&each);
    PictureModel model(std::move(right));
    // The assignments do not say where in a pixel its samples sit, so the range is that of the 3 by 3 pixels around it.
    const Tolerance tolerance = Tolerance::of_pixels(tolerances.levels, 1);
    Comparison comparison = compare_exact(model, measure == Measure::colors ? picture : outline_of(picture), tolerance);
    if (pictures_.noise_gamma) allow_noise(picture, comparison);
    return comparison;
}

/// A pixel of a noisy picture fails only if the mean of its region is wrong too. The share of lit pixels depends on the
/// amount of noise, so a region whose colours are right has a right outline whatever that share.
void RowJudge::allow_noise(const Bitmap& picture, Comparison& comparison) const {
    const auto allow_fitting_regions = [&](const Bitmap& theirs, const Bitmap& ours, double gamma) {
        const std::vector<bool> is_off = compare_regions(theirs, ours, {.gamma = gamma}).mask(ours.width, ours.height);
        for (std::size_t pixel = 0; pixel < is_off.size(); ++pixel) {
            if (is_off[pixel] || !comparison.is_misfit[pixel]) continue;
            comparison.is_misfit[pixel] = false;
            comparison.error[pixel] = 0;
            --comparison.misfits;
        }
    };
    for (const Bitmap& right : pictures_.right)
        allow_fitting_regions(picture, right, pictures_.noise_gamma.value_or(1));
    for (const Bitmap& outline : outlines_) allow_fitting_regions(outline_of(picture), outline, 1);
}

RowVerdict RowJudge::judge(const Bitmap& picture) const {
    RowVerdict verdict{.credit = 1, .comparison = compare(picture)};
    const double percent = verdict.comparison.percent_fitting();
    verdict.reason = fmt::format("{:.2f}% of pixels match", percent);
    if (percent < tolerances.picture_percent) {
        verdict.credit = partial_credit(percent - tolerances.partial_percent,
                                        tolerances.picture_percent - tolerances.partial_percent);
        verdict.reason += fmt::format(", short of {:g}%", tolerances.picture_percent);
        if (has_black_corner(expected()) && !has_black_corner(picture))
            verdict.reason += "; the background must be black";
    }
    if (verdict.credit > 0) judge_mistakes(verdict);
    if (measure == Measure::edges) judge_edges(picture, verdict);
    return verdict;
}

/// A mistake may change too few pixels to fail the whole picture, so its own pixels are counted apart.
void RowJudge::judge_mistakes(RowVerdict& verdict) const {
    double least_percent = 100;
    std::string_view worst;
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        const Comparison& changed = changes_[i];
        if (changed.misfits == 0) continue;  // In a small picture, a mistake may change no pixel.
        double failing = 0;
        for (std::size_t pixel = 0; pixel < changed.error.size(); ++pixel) {
            failing += changed.error[pixel] > 0 && verdict.comparison.error[pixel] > 0;
        }
        const double percent = 100 - 100 * failing / static_cast<double>(changed.misfits);
        if (percent >= least_percent) continue;
        least_percent = percent;
        worst = pictures_.mistaken[i].id;
    }
    if (least_percent >= tolerances.mistake_percent) return;
    verdict.credit = std::min(verdict.credit, partial_credit(least_percent, tolerances.mistake_percent));
    verdict.reason += fmt::format(", but only {:.0f}% of those that the mistake {} would change", least_percent, worst);
}

void RowJudge::judge_edges(const Bitmap& picture, RowVerdict& verdict) const {
    const double ratio = count_grey(picture) / std::max(1.0, count_grey(expected()));
    verdict.reason += fmt::format("; there are {:.2f} times as many grey pixels as expected", ratio);
    if (ratio >= tolerances.least_grey_ratio && ratio <= tolerances.most_grey_ratio) return;
    verdict.credit = 0;
    verdict.reason += fmt::format(", outside {:g} to {:g}", tolerances.least_grey_ratio, tolerances.most_grey_ratio);
}

double RowJudge::partial_credit(double reached, double needed) const {
    return tolerances.partial_percent < tolerances.picture_percent ? std::max(0.0, reached / needed) : 0;
}

}  // namespace rt
