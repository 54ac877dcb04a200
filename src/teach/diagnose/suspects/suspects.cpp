#include "src/teach/diagnose/suspects/suspects.h"

#include <algorithm>

namespace rt {
namespace {

// These are the shares of the wrong pixels that a theory may leave wrong. Some pixels at edges fit no theory.
constexpr double formula_holds = 0.1, range_holds = 0.05, formula_holds_in_part = 0.35, range_holds_in_part = 0.2;

template <class Test>
double count_pixels(const Survey& survey, Test test) {
    return static_cast<double>(std::count_if(survey.pixels.begin(), survey.pixels.end(), test));
}

template <class Test>
bool has_light(const TracedPixel& pixel, Test test) {
    return !pixel.hits.empty() && std::any_of(pixel.hits.front().lights.begin(), pixel.hits.front().lights.end(), test);
}

bool fades(const LightTerms& light) { return light.falloff != 1; }

bool shows_fading(const Survey& survey) {
    return count_pixels(survey, [](const TracedPixel& pixel) { return has_light(pixel, fades); }) > 0;
}

class Judgement {
public:
    explicit Judgement(const Survey& survey)
        : survey_(survey),
          wrong_(count_pixels(survey, [](const TracedPixel& pixel) { return !pixel.fits(pixel.ours); })) {}

    /// Returns the pixels that the theory leaves wrong or makes wrong, as a share of those that are wrong without it.
    double left_by(const Theory& theory) const {
        return static_cast<double>(std::count(theory.fits.begin(), theory.fits.end(), false) + 1) / (wrong_ + 1);
    }

    /// Of the formulas that fit about as well as the best, this takes the one with the fewest numbers.
    void add_formulas(std::vector<Theory> theories, double most_left) {
        double least = 1;
        for (const Theory& theory : theories) least = std::min(least, left_by(theory));
        suspects.share_unpredicted = least;
        if (least > most_left) return;
        std::erase_if(theories, [&](const Theory& theory) { return left_by(theory) > 1.5 * least + 0.015; });
        std::stable_sort(theories.begin(), theories.end(), [](auto& a, auto& b) { return a.numbers < b.numbers; });
        const Theory& best = theories.front();
        // The output acts on every term, so a picture that one term can account for does not single it out.
        const auto is_rival = [&](const Theory& other) {
            const bool fits_better = left_by(other) + 0.01 < left_by(best);
            const bool is_as_plain = other.numbers <= 2 * best.numbers.value_or(0) || best.stage == Stage::output;
            return other.stage != best.stage && (fits_better || is_as_plain);
        };
        add(theories, std::none_of(theories.begin(), theories.end(), is_rival));
    }

    /// Shapes are out of place if our outlines are missing where the picture could show them, or if it has shapes in
    /// a part of the background.
    void add_outlines(const EdgeEvidence& edges) {
        const auto count_misses = [&](bool is_wrong) {
            return count_pixels(survey_, [&](auto& pixel) { return pixel.hits.empty() && pixel.is_wrong == is_wrong; });
        };
        const bool has_new_shapes = count_misses(true) >= 16 + wrong_ / 20 && count_misses(false) >= 20;
        if (!edges.has_lost_outlines() && !has_new_shapes) return;
        add({{Stage::outline, "Shapes are out of place: look at the camera, the transforms and the intersection."}},
            true);
    }

    /// Some ranges are so wide that they hold for the bugs of other stages too. Such a stage is singled out only if it
    /// has no rival. A bounce is likelier than its rivals if much of the direct light is right.
    void add_ranges(std::vector<Theory> theories, double most_left) {
        // A wrong falloff spoils nearly all that its lamp lights.
        const bool may_fade_wrongly = shows_fading(survey_) && count_rightly_lit(fades) < 200;
        const double most_left_by_falloff = may_fade_wrongly ? range_holds : 0;
        std::erase_if(theories, [&](const Theory& theory) {
            return left_by(theory) > (theory.stage == Stage::falloff ? most_left_by_falloff : most_left);
        });
        if (theories.empty()) return;
        const Stage first = theories.front().stage;
        const auto is_wide = [](Stage stage) {
            return stage == Stage::ambient || stage == Stage::falloff || stage == Stage::diffuse ||
                   stage == Stage::bounce;
        };
        // A reflection that is missing also looks like one that is in shadow.
        const bool has_rival = std::any_of(theories.begin(), theories.end(), [&](const Theory& other) {
            if (first == Stage::shadow) return other.stage == Stage::bounce;
            return other.stage != first && is_wide(first) && is_wide(other.stage);
        });
        const bool has_right_light = count_rightly_lit([](const LightTerms&) { return true; }) >= 100;
        const auto bounce =
            std::find_if(theories.begin(), theories.end(), [](auto& theory) { return theory.stage == Stage::bounce; });
        if (has_rival && is_wide(first) && has_right_light && bounce != theories.end())
            std::rotate(theories.begin(), bounce, bounce + 1);
        // Where the direct light is right, a bounce that has no rival may leave more pixels to some lesser bug.
        const bool holds = first == Stage::bounce ? has_right_light : most_left <= range_holds;
        // The range of the diffuse term holds for a wrong falloff too, even where other bugs break the falloff's own.
        add(theories, holds && !has_rival && !(first == Stage::diffuse && may_fade_wrongly));
    }

    Suspects suspects;

private:
    /// Counts the right pixels on which a light that passes `test` shines brightly.
    double count_rightly_lit(bool (*test)(const LightTerms&)) const {
        const auto is_bright = [&](const LightTerms& light) { return test(light) && light.shown().maxCoeff() >= 10; };
        return count_pixels(survey_, [&](auto& pixel) { return !pixel.is_wrong && has_light(pixel, is_bright); });
    }

    /// Only the first stage of all can be the lead.
    void add(const std::vector<Theory>& theories, bool is_singled_out) {
        std::vector<Stage>& stages = suspects.stages;
        if (stages.empty() && is_singled_out) suspects.lead = theories.front();
        for (const Theory& theory : theories) {
            if (std::count(stages.begin(), stages.end(), theory.stage) == 0) stages.push_back(theory.stage);
        }
    }

    const Survey& survey_;
    double wrong_;
};

}  // namespace

Suspects find_suspects(const Survey& survey, const EdgeEvidence& edges, const PartNames& names, int threads) {
    // Almost any bug can put out all the light, or fill the picture with one colour.
    const auto has_other_color = [&](const TracedPixel& pixel) {
        return ((pixel.theirs - survey.pixels.front().theirs).abs() > 2).any();
    };
    if (count_pixels(survey, has_other_color) == 0) {
        const bool looks_black = survey.pixels.empty() || (survey.pixels.front().theirs <= 2).all();
        return {.stages = {looks_black ? Stage::outline : Stage::output, looks_black ? Stage::output : Stage::outline}};
    }
    std::vector<Theory> formulas = formula_theories(survey, names, threads);
    if (!shows_fading(survey)) {
        std::erase_if(formulas, [](const Theory& theory) { return theory.stage == Stage::falloff; });
    }

    Judgement judgement(survey);
    judgement.add_formulas(formulas, formula_holds);
    judgement.add_outlines(edges);
    const std::vector<Theory> ranges = range_theories(survey);
    judgement.add_ranges(ranges, range_holds);
    if (judgement.suspects.stages.empty() && edges.are_in_place())
        judgement.add_formulas(formulas, formula_holds_in_part);
    if (judgement.suspects.stages.empty()) judgement.add_ranges(ranges, range_holds_in_part);
    if (judgement.suspects.stages.empty()) {
        judgement.suspects.stages = {edges.are_in_place() ? Stage::diffuse : Stage::outline};
    }
    return judgement.suspects;
}

}  // namespace rt
