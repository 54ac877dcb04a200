#include "src/teach/diagnose/suspects/formula_theories.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "framework/platform/parallel.h"
#include "src/teach/diagnose/suspects/formulas.h"

namespace rt {
namespace {

void list_terms(const Formula& formula, const Survey& survey, const TracedPixel& pixel, TermRow& row) {
    TermPlace at{survey, pixel};
    if (formula.per_pixel) return formula.per_pixel(at, row);
    for (const HitTerms& hit : pixel.hits) {
        at.hit = &hit;
        at.material_rank = survey.materials[hit.material];
        if (formula.per_hit) formula.per_hit(at, row);
        for (std::size_t i = 0; formula.per_light && i < hit.lights.size(); ++i) {
            at.light = &hit.lights[i];
            at.light_rank = survey.lights[at.light->light];
            formula.per_light(at, row);
        }
    }
}

/// Returns one sentence if all lights are wrong alike, and otherwise one for each wrong light.
std::string sentences_by_light(const Formula& formula, const Regression& fitted, const Survey& survey,
                               const PartNames& names) {
    const auto sentence = [&](const std::string& whose, double scale) {
        return fmt::format(fmt::runtime(formula.sentence), whose, brightness_in_words(1 + scale));
    };
    std::string text;
    std::vector<double> scales;
    for (const auto& [rank, scale] : fitted.scales) {
        if (!scale.is_known) continue;
        scales.push_back(scale.value[0]);
        if (std::abs(scales.back()) < 0.04) continue;
        const std::vector<std::size_t>& lights = survey.lights.ids();
        const auto index = static_cast<std::size_t>(rank);
        const std::string whose = index < lights.size() ? names.light(lights[index]) : "the other lights";
        text += (text.empty() ? "" : " ") + sentence(" of " + whose, scales.back());
    }
    if (text.empty()) return sentence("", fitted.scales.begin()->second.value[0]);
    const auto [least, most] = std::minmax_element(scales.begin(), scales.end());
    const bool are_alike = scales.size() > 1 && *most - *least < 0.04 + 0.08 * std::abs(*most);
    return are_alike && scales.size() >= survey.lights.ids().size() ? sentence("", (*least + *most) / 2) : text;
}

std::optional<Theory> theory_of(const Formula& formula, const Survey& survey, const PartNames& names) {
    const Regression fitted = regress(survey.pixels, formula.channels, [&](const TracedPixel& pixel, TermRow& row) {
        list_terms(formula, survey, pixel, row);
    });
    if (fitted.scales_in_use == 0) return std::nullopt;
    const double first_scale = fitted.scales.begin()->second.value[0];
    if (formula.amount == Formula::Amount::as_given && std::abs(first_scale - 1) > 0.1) return std::nullopt;
    std::string sentence = formula.amount == Formula::Amount::by_light
                               ? sentences_by_light(formula, fitted, survey, names)
                               : fmt::format(fmt::runtime(formula.sentence), "", brightness_in_words(1 + first_scale));
    Theory theory =
        predicting_theory(formula.stage, std::move(sentence), survey.pixels, fitted.predicted, fitted.scales_in_use);
    theory.bits += (formula.penalty - 1) * (theory.bits + bits_without_theory(survey.pixels) / 50);
    return theory;
}

}  // namespace

std::vector<Theory> formula_theories(const Survey& survey, const PartNames& names, int threads) {
    std::vector<std::optional<Theory>> results(formulas().size());
    share_jobs(results.size(), threads, [&](const NextJob& next_job) {
        while (const auto job = next_job()) results[*job] = theory_of(formulas()[*job], survey, names);
    });
    std::vector<Theory> theories;
    for (std::optional<Theory>& result : results) {
        if (result) theories.push_back(std::move(*result));
    }
    return theories;
}

}  // namespace rt
