#include "src/teach/diagnose/noise/path_search.h"

#include <algorithm>

#include "src/teach/diagnose/noise/path_forms.h"
#include "src/teach/diagnose/noise/path_mistakes.h"
#include "src/teach/judge/grain.h"

namespace rt {
namespace {

constexpr double cost_of_mistake = 25;  ///< By which a mistake must lower `RegionComparison::cost` to be believed.

/// A program that would draw their picture.
struct Candidate {
    const Mistake *in_paths = nullptr, *in_output = nullptr;
    double cost = 0;
    std::size_t path_pixels = 0, output_pixels = 0;  ///< On the lattice, those that misfit without that mistake.
};

class PathSearch {
public:
    PathSearch(const FilmSettings& film, const PixelLattice& lattice, const RegionTolerance& tolerance,
               const Bitmap& picture)
        : film_(film), outputs_(output_forms(film)), tolerance_(tolerance), stride_(std::size_t(lattice.stride)) {
        for (const OutputForm& output : outputs_) {
            Bitmap undone = picture;
            if (output.undo) output.undo(undone);
            theirs_.push_back(lattice.pick_from(undone));
        }
    }

    /// The right program must come first.
    void consider(const Mistake* mistake, const Image& image) {
        std::size_t output_pixels = 0;
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const Bitmap ours = develop(image, film_of(outputs_[i]));
            RegionTolerance tolerance = tolerance_;
            tolerance.gamma = outputs_[i].gamma.value_or(tolerance.gamma);
            const RegionComparison agreement = compare_regions(theirs_[i], ours, tolerance);
            const double noise = total_noise_ratio(theirs_[i], ours, tolerance.gamma);
            if (!mistake) right_.push_back({agreement, noise});
            if (i == 0) output_pixels = agreement.misfit_pixels();

            const Right& right = right_[i];
            const double cost = agreement.cost + (mistake ? cost_of_mistake : 0);
            const bool is_needed = mistake ? cost < right.agreement.cost : i > 0;
            // A wild enough picture would fit anything. And only noise like theirs is evidence of too much of it.
            const bool has_like_noise = mistake == &mistakes::too_noisy
                                            ? noise > 0.7 && noise < 1.4 && right.noise > 1.4
                                            : noise > 0.5 * std::min(right.noise, 1.0);
            if (!is_needed || !has_like_noise || !agreement.fits()) continue;
            if (i == 0 || output_pixels > 0)
                candidates_.push_back(
                    {mistake, outputs_[i].mistake, cost, right.agreement.misfit_pixels(), output_pixels});
            if (i == 0 && mistake) break;
        }
    }

    bool has_answer() const { return !candidates_.empty(); }

    std::vector<Finding> findings() {
        if (candidates_.empty()) return {};
        // Costs under two gammas are in different units, but the simpler answer is the likelier anyway.
        const auto rank = [](const Candidate& each) { return std::pair(each.in_paths && each.in_output, each.cost); };
        std::stable_sort(candidates_.begin(), candidates_.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
        const Candidate& best = candidates_.front();
        std::vector<Finding> findings;
        if (best.in_output) findings.push_back({best.in_output, best.output_pixels * stride_ * stride_});
        if (!best.in_paths) return findings;
        Finding& finding = findings.emplace_back(Finding{best.in_paths, best.path_pixels * stride_ * stride_});
        for (const Candidate& other : candidates_) {
            std::vector<const Mistake*>& others = finding.alternatives;
            const bool is_new = other.in_paths && other.in_paths != best.in_paths &&
                                std::find(others.begin(), others.end(), other.in_paths) == others.end();
            if (is_new && other.in_output == best.in_output && other.cost < best.cost + cost_of_mistake)
                others.push_back(other.in_paths);
        }
        return findings;
    }

private:
    struct Right {
        RegionComparison agreement;
        double noise = 1;
    };

    FilmSettings film_of(const OutputForm& output) const {
        FilmSettings film = film_;
        film.gamma = output.gamma.value_or(gamma_of(film_));
        if (film.tone_map) film.tone_map->gamma.reset();
        return film;
    }

    FilmSettings film_;
    std::vector<OutputForm> outputs_;
    RegionTolerance tolerance_;
    std::size_t stride_;
    std::vector<Bitmap> theirs_;  ///< For each of `outputs_`, as is `right_`.
    std::vector<Right> right_;
    std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Finding> find_path_mistakes(const World& world, const RenderOptions& options, AccelCache& cache,
                                        const PixelLattice& lattice, const RegionTolerance& tolerance,
                                        const Bitmap& picture) {
    PathSearch search(world.settings.film, lattice, tolerance, picture);
    for (const auto& [edit, forms] : path_families(world)) {
        World edited = world;
        if (edit) edit(edited);
        std::vector<Reweighting> ways;
        ways.reserve(forms.size());
        for (const PathForm& form : forms) ways.push_back(form.way);
        const SceneAccel accel(edited, options.threads, &cache);
        const std::vector<Image> images = draw_reweighted(edited, accel, options, lattice, ways);
        for (std::size_t i = 0; i < forms.size(); ++i) search.consider(forms[i].mistake, images[i]);
        if (search.has_answer()) break;
    }
    return search.findings();
}

}  // namespace rt
