#include "src/teach/diagnose/exact_diagnosis.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "src/teach/diagnose/search/antialiasing.h"
#include "src/teach/diagnose/search/camera_fit.h"
#include "src/teach/diagnose/search/evidence.h"
#include "src/teach/diagnose/suspects/account.h"
#include "src/teach/diagnose/suspects/suspects.h"

namespace rt {
namespace {

/// Returns the colour that most of the picture has where ours is black, unless that is black too.
std::optional<Color> find_background(const Bitmap& ours, const Bitmap& theirs, double gamma) {
    std::map<std::array<std::uint8_t, 3>, std::size_t> counts;
    std::size_t black = 0;
    for (std::size_t i = 0; i < ours.channels.size(); i += 3) {
        if (ours.channels[i] + ours.channels[i + 1] + ours.channels[i + 2] > 0) continue;
        ++counts[{theirs.channels[i], theirs.channels[i + 1], theirs.channels[i + 2]}];
        ++black;
    }
    for (const auto& [levels, count] : counts) {
        const Color color(levels[0], levels[1], levels[2]);
        if (2 * count > black && color.maxCoeff() > 2) return ((color + 0.5F) / 255).pow(static_cast<float>(gamma));
    }
    return std::nullopt;
}

/// Marks the pixels that differ at all clearly. This serves a wrong picture that has no misfits, such as a jagged one.
std::vector<bool> find_differing(const Bitmap& ours, const Bitmap& theirs) {
    constexpr int plain_difference = 4;
    std::vector<bool> differs(ours.channels.size() / 3);
    for (std::size_t i = 0; i < ours.channels.size(); ++i) {
        if (std::abs(ours.channels[i] - theirs.channels[i]) >= plain_difference) differs[i / 3] = true;
    }
    return differs;
}

/// Counts the marked pixels that have at most one marked neighbour, in a picture whose rows are `width` long.
double count_lone_pixels(const std::vector<bool>& is_marked, int width) {
    const int height = static_cast<int>(is_marked.size() / std::size_t(width));
    const auto is_marked_at = [&](int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height &&
               is_marked[std::size_t(y) * std::size_t(width) + std::size_t(x)];
    };
    double lone = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (!is_marked_at(x, y)) continue;
            int marked = 0;
            for (int i = 0; i < 9; ++i) marked += is_marked_at(x + i % 3 - 1, y + i / 3 - 1);
            lone += marked <= 2;
        }
    }
    return lone;
}

/// Works in this order: it fits the camera on edges, asks whether anything else is wrong, and searches for mistakes
/// that reproduce the picture. If there are none, it looks for the stage at fault.
class ExactDiagnoser {
public:
    ExactDiagnoser(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const Bitmap& picture)
        : graph_(graph),
          options_(render_options),
          picture_(picture),
          pixels_(static_cast<double>(picture.width) * picture.height),
          imitator_(graph, flatten_options, render_options),
          finder_(imitator_, picture),
          sharp_edges_(picture),
          place_(measure_sample_place(imitator_, sharp_edges_, {})) {
        if (place_.shift) camera_ = {place_.shift};
        allow_for_fine_detail();
        allow_for_rounding();
    }

    bool is_wrong() { return place_.shift || !finder_.is_complete({}) || count_jagged({}) > 0; }

    Diagnosis diagnose() {
        Diagnosis diagnosis{.width = picture_.width, .height = picture_.height, .ours = draw({})};
        if (!finder_.is_complete(camera_)) fit_window();
        look_through_camera();
        Hypothesis found = camera_;
        Suspects suspects;
        if (!finder_.is_complete(camera_)) {
            suspects = find_suspects(survey_, edges_, names(), options_.threads);
            found = search(suspects);
        }
        const Hypothesis named = choose_names(found, suspects);
        add_findings(diagnosis, named);
        add_figures(diagnosis, named);
        explain(diagnosis, found, named, suspects);
        return diagnosis;
    }

private:
    Bitmap draw(const Hypothesis& hypothesis) {
        imitator_.adopt(hypothesis);
        // The survey traces the world's own camera, so that has to make the flips.
        Camera& camera = imitator_.world().camera;
        for (const MistakeForm* form : hypothesis) {
            if (form->edit_picture.flips_horizontally) std::swap(camera.left, camera.right);
            if (form->edit_picture.flips_vertically) std::swap(camera.bottom, camera.top);
        }
        return render_bitmap(imitator_.accel(), options_);
    }

    PartNames names() {
        imitator_.adopt({});
        return {graph_, imitator_.world()};
    }

    /// A scene can have details that are finer than any lattice, such as a highlight seen in a small mirror. A right
    /// program's samples meet some of them by chance. So do random samples of our own, which tells how many to allow.
    void allow_for_fine_detail() {
        if (finder_.is_complete(camera_) || finder_.misfits_of(camera_) > pixels_ / 20) return;
        imitator_.adopt({});
        imitator_.world().settings.samples = 4;
        imitator_.world().settings.jitter = true;
        const Bitmap jittered = render_bitmap(imitator_.accel(), options_);
        imitator_.adopt({});
        finder_.allow_strays(3 * static_cast<double>(compare_exact(imitator_, jittered).misfits));
    }

    /// A program that computes in floats gets a few grazing rays wrong. Those pixels lie far apart, and a bug's do not.
    void allow_for_rounding() {
        const double misfits = finder_.misfits_of(camera_);
        if (misfits > pixels_ / 1000) return;
        const double lone = count_lone_pixels(finder_.fit_of(camera_).is_misfit, picture_.width);
        if (lone >= 0.9 * misfits) finder_.allow_strays(lone);
    }

    void fit_window() {
        const Hypothesis window = measure_window(imitator_, sharp_edges_);
        if (window.empty()) return;
        place_ = measure_sample_place(imitator_, sharp_edges_, window);
        camera_ = place_.shift ? with_form(window, place_.shift) : window;
    }

    /// Compares the picture with the right scene, as the program's own camera sees it.
    void look_through_camera() {
        const std::vector<bool>& is_wrong = finder_.fit_of(camera_).is_misfit;
        const Bitmap ours = draw(camera_);
        survey_ = take_survey(imitator_.world(), imitator_.accel(), options_, picture_, is_wrong);
        edges_ = compare_edges(imitator_.world(), imitator_.accel(), options_, ours, picture_, is_wrong);

        const RenderSettings& settings = imitator_.settings();
        SceneTraits& traits = imitator_.scene_traits();
        traits.is_speckled =
            has_speckles(ours, picture_, is_wrong) && settings.integrator.kind == IntegratorKind::whitted;
        if ((settings.background == 0).all()) traits.background = find_background(ours, picture_, settings.film.gamma);
    }

    /// Returns the mistakes that the picture shows. One that moves everything hides the samples' place, so that is
    /// measured again with them.
    Hypothesis search(const Suspects& suspects) {
        const bool is_slight = 1000 * finder_.misfits_of(camera_) < pixels_;
        const MistakeFinder::Result result =
            finder_.find_mistakes(camera_, imitator_.forms_worth_trying(is_slight || edges_.are_in_place()),
                                  suspects.share_unpredicted > 0.03);
        const Hypothesis& found = result.shown;
        clearest_ = result.clearest;
        if (found == camera_) return found;
        Hypothesis others = found;
        std::erase_if(others, shifts_samples);
        const SamplePlace place = measure_sample_place(imitator_, sharp_edges_, others);
        if (!place.shift && !place.is_right) return found;
        place_ = place;
        return place.shift ? with_form(others, place.shift) : others;
    }

    /// Returns the share of the pixels that are wrong through the fitted camera, and stay wrong with `found`.
    double share_left(const Hypothesis& found) {
        return finder_.misfits_of(found) / std::max(1.0, finder_.misfits_of(camera_));
    }

    /// A bug may only resemble a mistake. That then mends few pixels, or fewer than a theory of one stage does.
    /// Fewer are enough if the theories, which know nothing of the mistakes, suspect the same stage.
    bool is_best_account(const Hypothesis& found, const Suspects& suspects) {
        const bool is_suspected = std::all_of(found.begin(), found.end(), [&](const MistakeForm* form) {
            return measured_camera().contains(form) || form->mistake->stage == suspects.stages.front();
        });
        return share_left(found) <= std::min(is_suspected ? 0.7 : 0.5, suspects.share_unpredicted);
    }

    /// Returns the mistakes that reproduce nearly all of the picture: all that were found, or else the camera's alone.
    Hypothesis choose_names(const Hypothesis& found, const Suspects& suspects) {
        if (finder_.is_complete(found)) return found;
        if (is_best_account(found, suspects) && finder_.reproduces_nearly_all(found)) return found;
        return finder_.reproduces_nearly_all(measured_camera()) ? measured_camera() : Hypothesis{};
    }

    /// Returns `camera_` with the latest measure of the samples' place.
    Hypothesis measured_camera() const {
        Hypothesis measured = camera_;
        std::erase_if(measured, shifts_samples);
        return place_.shift ? with_form(measured, place_.shift) : measured;
    }

    /// Counts the in-between pixels that the picture's edges lack, if they are jagged where that program's would be
    /// smooth.
    std::size_t count_jagged(const Hypothesis& hypothesis) {
        if (imitator_.settings().samples == 1 || imitator_.shows_ties()) return 0;
        if (!imitator_.adopt(hypothesis) || imitator_.range().has_acne()) return 0;
        return count_missing_blends(picture_, draw_likeliest(imitator_, picture_.width, picture_.height));
    }

    void add_findings(Diagnosis& diagnosis, const Hypothesis& found) {
        std::vector<Finding>& findings = diagnosis.findings;
        for (const MistakeForm* form : found) {
            findings.push_back(shifts_samples(form) ? Finding{form->mistake, place_.pixels}
                                                    : finder_.finding_of(found, form));
        }
        const std::size_t jagged = finder_.is_complete(found) ? count_jagged(found) : 0;
        if (jagged > 0) findings.push_back({&find_mistake("no-antialiasing"), jagged});
        std::stable_sort(findings.begin(), findings.end(), [](auto& a, auto& b) { return a.pixels > b.pixels; });
    }

    void add_figures(Diagnosis& diagnosis, const Hypothesis& named) {
        const bool has_misfits = !finder_.is_complete({});
        if (!diagnosis.findings.empty()) diagnosis.verdict = Verdict::explained;
        if (!finder_.is_complete(named) || (place_.shift && named.empty())) diagnosis.verdict = Verdict::unexplained;
        diagnosis.is_wrong = has_misfits || diagnosis.verdict == Verdict::correct
                                 ? finder_.fit_of({}).is_misfit
                                 : find_differing(diagnosis.ours, picture_);
        diagnosis.wrong_pixels =
            static_cast<std::size_t>(std::count(diagnosis.is_wrong.begin(), diagnosis.is_wrong.end(), true));
        diagnosis.unexplained_pixels = finder_.fit_of(named).misfits;
    }

    /// Says of each traced pixel whether it fits a program with those mistakes.
    std::vector<bool> find_fitting(const Hypothesis& hypothesis) {
        const std::vector<bool>& is_misfit = finder_.fit_of(hypothesis).is_misfit;
        std::vector<bool> fits;
        for (const TracedPixel& pixel : survey_.pixels) {
            fits.push_back(!is_misfit[std::size_t(pixel.y) * std::size_t(picture_.width) + std::size_t(pixel.x)]);
        }
        return fits;
    }

    /// Returns true if a mistake that explains only a part of the picture is a better lead than the theories give.
    bool is_clearest_the_lead(const Hypothesis& found, const Suspects& suspects) {
        if (!clearest_ || !is_best_account(found, suspects)) return false;
        // Where shapes are out of place, so are their shadows and highlights.
        if (edges_.has_lost_outlines() && clearest_->stage != Stage::outline) return false;
        // The ranges of these two stages are so wide that they hold for many other bugs.
        const Stage rival = suspects.lead ? suspects.lead->stage : clearest_->stage;
        return rival == clearest_->stage || rival == Stage::diffuse || rival == Stage::bounce;
    }

    /// Sets the lead, the suspects, the cleared stages, the account and the pixel to look into.
    void explain(Diagnosis& diagnosis, const Hypothesis& found, const Hypothesis& named, const Suspects& suspects) {
        const bool is_named = !diagnosis.findings.empty();
        const auto blame = [&](Stage stage, std::string_view sentence) {
            if (!diagnosis.lead) diagnosis.lead = stage;
            diagnosis.add_suspect(stage);
            diagnosis.add_words(sentence);
        };
        if (is_named) diagnosis.blame_findings();
        // A camera that the edges have shown is the lead, even where too much else is wrong for it to be named.
        const Hypothesis blamed = is_named ? named : measured_camera();
        for (const MistakeForm* form : blamed) {
            if (!is_named) blame(form->mistake->stage, form->mistake->summary);
            if (form->mistake->id != "field-of-view") continue;
            const Eigen::Vector2d scale = imitator_.scene_traits().window_scale.value();
            diagnosis.add_words(stretch_in_words(1 / scale.x(), 1 / scale.y()));
        }
        std::vector<bool> is_explained = find_fitting(blamed);
        const bool needs_theory = blamed == measured_camera() && diagnosis.verdict == Verdict::unexplained;
        if (needs_theory && is_clearest_the_lead(found, suspects)) {
            blame(clearest_->stage,
                  "Part of the picture is drawn as by a program with this fault: " + std::string(clearest_->summary));
            if (suspects.lead) diagnosis.add_suspect(suspects.lead->stage);
        } else if (needs_theory && suspects.lead) {
            blame(suspects.lead->stage, suspects.lead->sentence);
            if (suspects.lead->numbers) is_explained = suspects.lead->fits;
        }
        const std::string fault = std::exchange(diagnosis.account, {});
        clear_stages(diagnosis, found, is_explained);
        if (diagnosis.verdict == Verdict::correct) return;

        for (const Stage stage : suspects.stages) {
            const bool is_cleared = std::count(diagnosis.cleared.begin(), diagnosis.cleared.end(), stage) > 0;
            if (needs_theory && !is_cleared) diagnosis.add_suspect(stage);
        }
        if (diagnosis.suspects.empty()) diagnosis.add_suspect(Stage::output);
        diagnosis.add_words(say_what_is_right(diagnosis.cleared));
        diagnosis.add_words(fault);
        if (!finder_.is_complete(camera_)) diagnosis.add_words(say_what_wrong_pixels_share(survey_, names()));
        point_to_pixel(diagnosis, is_explained);
    }

    void clear_stages(Diagnosis& diagnosis, const Hypothesis& found, const std::vector<bool>& is_explained) {
        if (is_blank(picture_)) return;
        std::vector<std::optional<Stage>> blamed(diagnosis.suspects.begin(), diagnosis.suspects.end());
        for (const MistakeForm* form : found)
            blamed.insert(blamed.end(), {form->mistake->stage, form->mistake->second_stage});
        const auto is_blamed = [&](Stage stage) { return std::count(blamed.begin(), blamed.end(), stage) > 0; };

        std::vector<Stage>& cleared = diagnosis.cleared;
        cleared = find_right_terms(survey_, is_explained);
        const auto is_on_miss = [](const TracedPixel& pixel) { return pixel.is_wrong && pixel.hits.empty(); };
        const bool has_new_shapes = std::count_if(survey_.pixels.begin(), survey_.pixels.end(), is_on_miss) > 8;
        const bool shows_outlines = edges_.kept >= 40 || !cleared.empty();
        const bool are_in_place = finder_.is_complete(found) ? edges_.are_in_place() : edges_.are_all_in_place();
        if (place_.is_right && are_in_place && shows_outlines && !has_new_shapes) {
            cleared.insert(cleared.begin(), Stage::outline);
        }
        // These two show only in the light that falls on a surface.
        if (is_blamed(Stage::diffuse)) blamed.insert(blamed.end(), {Stage::shadow, Stage::falloff});
        std::erase_if(cleared, is_blamed);
    }

    void point_to_pixel(Diagnosis& diagnosis, const std::vector<bool>& is_explained) {
        const TracedPixel* traced = finder_.is_complete(camera_) ? nullptr : find_telling_pixel(survey_, is_explained);
        traced ? diagnosis.point_to(picture_, traced->x, traced->y) : diagnosis.point_to_largest_error(picture_);
    }

    const Graph& graph_;
    const RenderOptions& options_;
    const Bitmap& picture_;
    double pixels_;
    Imitator imitator_;
    MistakeFinder finder_;
    SharpEdges sharp_edges_;
    SamplePlace place_;
    Hypothesis camera_;                  ///< The mistakes that were measured on the edges, before the search.
    const Mistake* clearest_ = nullptr;  ///< See `MistakeFinder::Result`.
    Survey survey_;
    EdgeEvidence edges_;
};

}  // namespace

Diagnosis diagnose_exactly(const Graph& graph, const FlattenOptions& flatten_options,
                           const RenderOptions& render_options, const Bitmap& picture) {
    return ExactDiagnoser(graph, flatten_options, render_options, picture).diagnose();
}

bool is_wrong_exactly(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                      const Bitmap& picture) {
    return ExactDiagnoser(graph, flatten_options, render_options, picture).is_wrong();
}

}  // namespace rt
