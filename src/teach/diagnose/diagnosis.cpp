#include "src/teach/diagnose/diagnosis.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "src/teach/diagnose/noise/noisy_diagnosis.h"
#include "src/teach/diagnose/search/antialiasing.h"
#include "src/teach/diagnose/search/evidence.h"
#include "src/teach/diagnose/suspects/account.h"

namespace rt {
namespace {

/// Counts the in-between pixels that the picture's edges lack, if they are jagged where the adopted program's would be
/// smooth.
std::size_t count_jagged(Imitator& imitator, const Bitmap& picture) {
    if (imitator.settings().samples == 1 || imitator.range().has_acne()) return 0;
    return count_missing_blends(picture, draw_likeliest(imitator, picture.width, picture.height));
}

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

/// Returns the flattened scene if it has noise.
std::optional<World> noisy_world(const Graph& graph, const FlattenOptions& options) {
    Diagnostics already_reported;
    World world = flatten(graph, options, already_reported);
    return has_noise(world) ? std::optional(std::move(world)) : std::nullopt;
}

/// Diagnoses a picture that has no noise.
class ExactDiagnoser {
public:
    ExactDiagnoser(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const Bitmap& picture)
        : graph_(graph),
          options_(render_options),
          picture_(picture),
          imitator_(graph, flatten_options, render_options),
          finder_(imitator_, picture) {}

    /// Few misfits can still all come from one mistake, which the search then has to look for.
    bool is_plainly_wrong() { return !finder_.is_complete({}) || count_jagged_with({}) > 0; }

    Hypothesis find_slight_mistakes() { return finder_.find_mistakes(0); }

    Diagnosis diagnose() {
        const Comparison& fit = finder_.fit_of({});
        Diagnosis diagnosis{.width = picture_.width, .height = picture_.height, .wrong_pixels = fit.misfits};
        imitator_.adopt({});
        diagnosis.ours = render_bitmap(imitator_.accel(), options_);
        diagnosis.is_wrong = fit.is_misfit;

        std::optional<RankedTheories> ranked;
        if (!finder_.is_complete({})) {
            ranked = suspect(diagnosis.ours, diagnosis.is_wrong);
            add_picture_traits(*ranked, diagnosis.ours);
        }
        Hypothesis found = finder_.find_mistakes(ranked ? ranked->share_unpredicted() : 0);
        const std::optional<Theory> rest = explain_rest(found);
        // If the same stage is still wrong, its bug only resembles the mistake.
        if (rest && found.size() == 1 && rest->stage == (*found.begin())->mistake->stage) found.clear();
        add_findings(diagnosis, found);
        if (diagnosis.verdict == Verdict::correct) return diagnosis;

        imitator_.adopt({});
        if (!ranked) {
            if (found.empty()) diagnosis.is_wrong = find_differing(diagnosis.ours, picture_);
            ranked = suspect(diagnosis.ours, diagnosis.is_wrong);
        }
        diagnosis.findings.empty() ? blame_stage(diagnosis, *ranked) : blame_findings(diagnosis, *ranked, found, rest);
        return diagnosis;
    }

private:
    std::size_t count_jagged_with(const Hypothesis& hypothesis) {
        return imitator_.adopt(hypothesis) ? count_jagged(imitator_, picture_) : 0;
    }

    /// Ranks the theories of what is wrong with the picture, against the adopted world.
    RankedTheories suspect(const Bitmap& ours, const std::vector<bool>& is_wrong) {
        return find_suspects(imitator_.world(), imitator_.accel(), options_, PartNames(graph_, imitator_.world()), ours,
                             picture_, is_wrong);
    }

    /// Returns the best theory of what `found` leaves wrong. That needs mistakes that the fast renderer can make.
    std::optional<Theory> explain_rest(const Hypothesis& found) {
        const auto is_plain = [](const MistakeForm* form) { return form->is_exact() && !form->edits_geometry(); };
        if (found.empty() || finder_.is_complete(found) || !std::all_of(found.begin(), found.end(), is_plain)) {
            return std::nullopt;
        }
        const std::vector<bool>& is_left = finder_.fit_of(found).is_misfit;
        imitator_.adopt(found);
        return suspect(render_bitmap(imitator_.accel(), options_), is_left).theories.front();
    }

    void add_picture_traits(const RankedTheories& ranked, const Bitmap& ours) {
        const RenderSettings& settings = imitator_.settings();
        SceneTraits& traits = imitator_.scene_traits();
        traits.is_speckled = ranked.speckled > 0.08 && settings.integrator.kind == IntegratorKind::whitted;
        if ((settings.background == 0).all()) traits.background = find_background(ours, picture_, settings.film.gamma);
    }

    void add_findings(Diagnosis& diagnosis, const Hypothesis& found) {
        const bool is_complete = finder_.is_complete(found);
        std::vector<Finding>& findings = diagnosis.findings;
        findings = finder_.findings_of(found);
        const std::size_t jagged = is_complete ? count_jagged_with(found) : 0;
        if (jagged > 0) findings.push_back({&find_mistake("no-antialiasing"), jagged});
        std::stable_sort(findings.begin(), findings.end(), [](auto& a, auto& b) { return a.pixels > b.pixels; });
        diagnosis.unexplained_pixels = finder_.fit_of(found).misfits;
        if (!findings.empty()) diagnosis.verdict = Verdict::explained;
        if (!is_complete) diagnosis.verdict = Verdict::unexplained;
    }

    void point_to_pixel(Diagnosis& diagnosis, const RankedTheories& ranked) const {
        const TracedPixel* traced = find_telling_pixel(ranked.survey, ranked.theories.front());
        if (!traced) return;
        TellingPixel& pixel = diagnosis.pixel.emplace(TellingPixel{traced->x, traced->y});
        std::copy_n(picture_.at(pixel.x, pixel.y), 3, pixel.theirs.begin());
        std::copy_n(diagnosis.ours.at(pixel.x, pixel.y), 3, pixel.ours.begin());
    }

    void blame_stage(Diagnosis& diagnosis, const RankedTheories& ranked) {
        const Theory& best = ranked.theories.front();
        for (const Theory& theory : ranked.theories) diagnosis.add_suspect(theory.stage);
        if (best.stage != Stage::outline) {
            diagnosis.add_words(say_what_is_right(ranked, best.outcomes, diagnosis.suspects));
        }
        diagnosis.add_words(best.sentence);
        diagnosis.add_words(say_what_wrong_pixels_share(ranked.survey, PartNames(graph_, imitator_.world())));
        point_to_pixel(diagnosis, ranked);
    }

    void blame_findings(Diagnosis& diagnosis, const RankedTheories& ranked, const Hypothesis& found,
                        const std::optional<Theory>& rest) {
        for (const Finding& finding : diagnosis.findings) diagnosis.add_suspect(finding.mistake->stage);
        const std::string shared = say_what_wrong_pixels_share(ranked.survey, PartNames(graph_, imitator_.world()));
        const std::vector<bool>& is_left = finder_.fit_of(found).is_misfit;
        if (rest) diagnosis.add_suspect(rest->stage);
        for (const Finding& finding : diagnosis.findings) {
            diagnosis.add_suspect(finding.mistake->second_stage);
            for (const Mistake* other : finding.alternatives) diagnosis.add_suspect(other->stage);
        }

        std::vector<Theory::Outcome> outcomes;
        for (const TracedPixel& traced : ranked.survey.pixels) {
            const bool is_misfit = is_left[std::size_t(traced.y) * std::size_t(picture_.width) + std::size_t(traced.x)];
            outcomes.push_back(is_misfit ? Theory::Outcome::refuted : Theory::Outcome::predicted);
        }
        // Where shapes are misplaced, our pixels are of other surfaces than theirs.
        if (diagnosis.suspects.front() != Stage::outline) {
            diagnosis.add_words(say_what_is_right(ranked, outcomes, diagnosis.suspects));
        }
        for (const Finding& finding : diagnosis.findings) diagnosis.add_words(finding.mistake->summary);
        diagnosis.add_words(shared);
        if (rest) diagnosis.add_words("Something else is wrong too. " + rest->sentence);
        point_to_pixel(diagnosis, ranked);
    }

    const Graph& graph_;
    const RenderOptions& options_;
    const Bitmap& picture_;
    Imitator imitator_;
    MistakeFinder finder_;
};

}  // namespace

void Diagnosis::add_suspect(std::optional<Stage> stage) {
    if (stage && std::find(suspects.begin(), suspects.end(), *stage) == suspects.end()) suspects.push_back(*stage);
}

void Diagnosis::add_words(std::string_view words) {
    if (!words.empty()) account.append(account.empty() ? "" : " ").append(words);
}

Diagnosis diagnose(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const Bitmap& picture) {
    const auto diagnose_exactly = [&] {
        return ExactDiagnoser(graph, flatten_options, render_options, picture).diagnose();
    };
    std::optional<World> world = noisy_world(graph, flatten_options);
    if (!world) return diagnose_exactly();
    NoisyModel model(std::move(*world), render_options);
    return diagnose_through_noise(graph, model, picture, diagnose_exactly);
}

bool is_wrong(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
              const Bitmap& picture) {
    if (auto world = noisy_world(graph, flatten_options))
        return !NoisyModel(std::move(*world), render_options).compare(picture).fits();
    ExactDiagnoser diagnoser(graph, flatten_options, render_options, picture);
    return diagnoser.is_plainly_wrong() || !diagnoser.find_slight_mistakes().empty();
}

}  // namespace rt
