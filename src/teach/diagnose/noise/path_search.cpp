#include "src/teach/diagnose/noise/path_search.h"

#include <algorithm>

#include "src/teach/judge/grain.h"
#include "src/teach/mistakes/drawing.h"

namespace rt {
namespace {

/// A mistake is believed only if it lowers `RegionComparison::cost` by this much.
constexpr double cost_of_mistake = 25;

/// A mistake on the way from the pixels' means to the file. It can join any mistake in the paths.
struct OutputForm {
    const Mistake* mistake = nullptr;  ///< This is null for the right program.
    PictureEdit edit;
    FilmSettings film;
};

/// Programs that follow the same paths, so that one recording draws them all.
struct PathFamily {
    const MistakeForm* edit = nullptr;  ///< The paths are those of the world after this form's edit, if there is one.
    std::vector<const Mistake*> mistakes;
    std::vector<Reweighting> programs;  ///< It has one for each of `mistakes`.
};

/// The forms that could show in a scene, sorted by how they are drawn. Each list begins with the right program.
struct PathForms {
    std::vector<OutputForm> outputs;
    std::vector<PathFamily> families;
};

PathForms sort_forms(const World& world, const SceneTraits& traits) {
    const RenderSettings& right = world.settings;
    PathForms forms{{{.film = right.film}}, {{nullptr, {nullptr}, {{.depth = right.depth, .samples = right.samples}}}}};
    for (const MistakeForm& form : mistake_forms()) {
        if ((form.sought_in != SoughtIn::paths && form.sought_in != SoughtIn::both) || !form.shows_in(traits)) continue;
        World edited{.settings = right};
        reference::Steps steps;
        PictureEdit picture;
        make_mistake(form, traits, edited, steps, picture);
        const RenderSettings& wrong = edited.settings;
        if (picture != PictureEdit{} || gamma_of(wrong.film) != gamma_of(right.film)) {
            forms.outputs.push_back({form.mistake, picture, wrong.film});
            continue;
        }
        if (wrong.depth != right.depth && right.integrator.kind != IntegratorKind::path) continue;
        if (form.changes_paths) forms.families.push_back({&form});
        PathFamily& family = form.changes_paths ? forms.families.back() : forms.families.front();
        family.mistakes.push_back(form.mistake);
        family.programs.push_back({steps, wrong.depth, wrong.samples});
    }
    return forms;
}

/// A program that would draw the student's picture.
struct Candidate {
    const Mistake *in_paths = nullptr, *in_output = nullptr;
    double cost = 0;
    std::size_t path_pixels = 0, output_pixels = 0;  ///< The lattice's pixels that misfit without each mistake.
};

class PathSearch {
public:
    PathSearch(std::vector<OutputForm> outputs, const PixelLattice& lattice, const RegionTolerance& tolerance,
               const Bitmap& picture)
        : outputs_(std::move(outputs)), tolerance_(tolerance), stride_(std::size_t(lattice.stride)) {
        for (const OutputForm& output : outputs_) {
            Bitmap undone = picture;
            apply(output.edit, undone);
            theirs_.push_back(lattice.pick_from(undone));
        }
    }

    /// Compares `image`, which a program with `mistake` draws, under each output form. The right program must be first.
    void consider(const Mistake* mistake, const Image& image) {
        std::size_t output_pixels = 0;
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const Bitmap ours = develop(image, outputs_[i].film);
            RegionTolerance tolerance = tolerance_;
            tolerance.gamma = gamma_of(outputs_[i].film);
            const RegionComparison regions = compare_regions(theirs_[i], ours, tolerance);
            const double noise = total_noise_ratio(theirs_[i], ours, tolerance.gamma);
            if (!mistake) right_.push_back({regions, noise});
            if (i == 0) output_pixels = regions.misfit_pixels();

            const RightFit& right = right_[i];
            const double cost = regions.cost + (mistake ? cost_of_mistake : 0);
            const bool is_needed = mistake ? cost < right.regions.cost : i > 0;
            // A very noisy picture would fit anything, so a candidate must not be much noisier than the student's.
            // `too-noisy` must have about the same noise as their picture.
            const bool has_like_noise = mistake == &find_mistake("too-noisy")
                                            ? noise > 0.7 && noise < 1.4 && right.noise > 1.4
                                            : noise > 0.5 * std::min(right.noise, 1.0);
            if (!is_needed || !has_like_noise || !regions.fits()) continue;
            if (i == 0 || output_pixels > 0)
                candidates_.push_back(
                    {mistake, outputs_[i].mistake, cost, right.regions.misfit_pixels(), output_pixels});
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
    struct RightFit {
        RegionComparison regions;
        double noise = 1;
    };

    std::vector<OutputForm> outputs_;
    RegionTolerance tolerance_;
    std::size_t stride_;
    std::vector<Bitmap> theirs_;   ///< The student's picture with each of `outputs_` undone.
    std::vector<RightFit> right_;  ///< How right paths fit each of those.
    std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Finding> find_path_mistakes(NoisyModel& model, const SceneTraits& traits, const PixelLattice& lattice,
                                        const RegionTolerance& tolerance, const Bitmap& picture) {
    const PathForms forms = sort_forms(model.world, traits);
    PathSearch search(forms.outputs, lattice, tolerance, picture);
    for (const PathFamily& family : forms.families) {
        if (search.has_answer()) break;  // Each family needs a recording of its own, which is slow.
        World edited = model.world;
        if (family.edit) family.edit->edit_world(edited);
        const SceneAccel accel(edited, model.options.threads, &model.cache);
        const std::vector<Image> images = draw_reweighted(edited, accel, model.options, lattice, family.programs);
        for (std::size_t i = 0; i < images.size(); ++i) search.consider(family.mistakes[i], images[i]);
    }
    return search.findings();
}

}  // namespace rt
