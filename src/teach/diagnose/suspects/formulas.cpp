// Families of wrong formulas. Each lists some terms, and holds if our pixel plus multiples of them is their pixel.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/platform/parallel.h"
#include "src/teach/diagnose/suspects/regression.h"
#include "src/teach/diagnose/suspects/theory.h"

namespace rt {
namespace {

/// The place for which a formula lists its terms: a pixel, one of its hits, or one light at that hit.
struct TermPlace {
    const Survey& survey;
    const TracedPixel& pixel;
    const HitTerms* hit = nullptr;
    const LightTerms* light = nullptr;
    int material_rank = 0, light_rank = 0;
};
using At = const TermPlace&;

struct Formula {
    using Lister = void (*)(At at, TermRow& row);

    Stage stage;

    /// {1} says how bright the term of key 0 is. If there is a {0}, the keys are the ranks of lights, and {0} names
    /// one.
    std::string_view sentence;

    ChannelFit channels = ChannelFit::together;
    Lister per_pixel = nullptr, per_hit = nullptr, per_light = nullptr;  ///< One of these is set.
};

constexpr int light_keys = Survey::ranked_lights + 1;

Color shown_diffuse(At at) { return at.light->visibility * at.light->diffuse; }
Color shown_highlight(At at) { return at.light->visibility * at.light->highlight; }
Color shown_light(At at) { return at.light->shown(); }
Color hidden_light(At at) { return at.light->hidden(); }
Color fading_light(At at) { return std::isfinite(at.light->distance) ? at.light->shown() : Color::Zero(); }

/// Returns the light that reaches a surface, without its colour or the material's.
Color bare_light(At at) {
    return at.hit->weight * (at.light->cosine > 0 ? 255 * at.light->visibility * at.light->falloff : 0);
}

template <Color (*Term)(At)>
void by_light(At at, TermRow& row) {
    row.add(at.light_rank, Term(at));
}

void color_by_material(At at, TermRow& row) { row.add(at.material_rank, 255 * at.hit->weight); }

void only_color_by_material(At at, TermRow& row) {
    row.fixed = -at.pixel.ours;
    if (!at.pixel.hits.empty()) row.add(at.survey.materials[at.pixel.hits.front().material], Color::Constant(255));
}

void diffuse_by_material(At at, TermRow& row) {
    row.add(at.material_rank * light_keys + at.light_rank, bare_light(at) * at.light->cosine);
}

void diffuse_by_angle(At at, TermRow& row) {
    constexpr int knots = 7;
    const LightTerms& light = *at.light;
    row.add_on_curve(light.cosine > 0 ? 0 : knots, knots, std::abs(light.cosine),
                     light.visibility * light.full_diffuse);
}

void highlight_by_material(At at, TermRow& row) {
    row.add(at.material_rank * light_keys + at.light_rank, bare_light(at) * at.light->lobe);
}

/// Lists the terms of a curve over distance for each light, with knots a factor of the square root of 2 apart.
void falloff_by_distance(At at, TermRow& row) {
    constexpr int knots = 81;
    if (!std::isfinite(at.light->distance)) return;
    row.add_on_curve(at.light_rank * knots, knots, 0.5F + std::log2(at.light->distance) / 40, at.light->shown());
}

void falloff_by_angle(At at, TermRow& row) {
    constexpr int knots = 17;
    const LightTerms& light = *at.light;
    if (light.axis_cosine > 0.99999F || !std::isfinite(light.distance)) return;
    row.add_on_curve(at.light_rank * knots, knots, std::sqrt((1 - light.axis_cosine) / 2), light.shown());
}

void bounces_by_kind(At at, TermRow& row) {
    const HitTerms& hit = *at.hit;
    if (hit.depth > 0)
        row.add(2 * std::min(hit.depth, 4) + (hit.kind == RayTrace::Kind::refracted ? 1 : 0), hit.total());
}

void unasked_bounces(At at, TermRow& row) {
    for (const HitTerms& hit : at.pixel.extra_hits) row.add(hit.depth, hit.total());
}

Color stored_color(At at) { return at.pixel.ours.min(255); }

void output_by_level(At at, TermRow& row) {
    constexpr int knots = 14;
    for (int c = 0; c < 3; ++c) {
        Color channel = Color::Zero();
        channel[c] = 255;
        const float level = at.pixel.ours[c] / 255;
        row.add_on_curve(0, knots, level > 1 ? 1 - 0.25F / level : 0.75F * std::sqrt(level), channel);
    }
    row.add(knots, at.pixel.ours);
}

void output_by_channel(At at, TermRow& row) {
    for (int c = 0; c < 3; ++c) row.add(c, Color::Constant(stored_color(at)[c]));
    row.add(3, at.pixel.ours - stored_color(at));
}

void output_of_misses(At at, TermRow& row) {
    row.add(0, 255 * at.pixel.escaped_weight);
    if (!at.pixel.hits.empty()) return;
    row.add_on_curve(1, 4, static_cast<float>(at.pixel.y) / static_cast<float>(at.survey.height), Color::Constant(255));
}

constexpr Formula all_formulas[] = {
    {.stage = Stage::output,
     .sentence = "The whole picture is {1}.",
     .per_pixel = [](At at, TermRow& row) { row.add(0, at.pixel.ours); }},
    {.stage = Stage::ambient,
     .sentence = "Ambient light is {1}.",
     .per_hit = [](At at, TermRow& row) { row.add(0, at.hit->ambient); }},
    {.stage = Stage::bounce,
     .sentence = "What mirrors and glass show is {1}.",
     .per_pixel = [](At at, TermRow& row) { row.add(0, at.pixel.bounced()); }},
    {.stage = Stage::bounce,
     .sentence = "Mirror or refracted rays see the right things, but have the wrong weight.",
     .per_hit = bounces_by_kind},
    {.stage = Stage::bounce,
     .sentence = "Rays bounce more often than the scene asks. If your program should, give its --depth.",
     .per_pixel = unasked_bounces},

    {.stage = Stage::diffuse, .sentence = "Diffuse light{0} is {1}.", .per_light = by_light<shown_diffuse>},
    {.stage = Stage::highlight, .sentence = "Highlights{0} are {1}.", .per_light = by_light<shown_highlight>},
    {.stage = Stage::shadow, .sentence = "Light{0} gets into its shadows.", .per_light = by_light<hidden_light>},
    {.stage = Stage::falloff, .sentence = "Light{0} is {1}, near and far.", .per_light = by_light<fading_light>},
    {.stage = Stage::diffuse,
     .sentence = "Lights have the wrong colour or strength, in both their diffuse terms and their highlights.",
     .channels = ChannelFit::apart,
     .per_light = by_light<shown_light>},

    {.stage = Stage::ambient,
     .sentence = "Each material is off by a constant colour, lit or not: the ambient term has a wrong factor.",
     .channels = ChannelFit::apart,
     .per_hit = color_by_material},
    {.stage = Stage::diffuse,
     .sentence = "Each shape has one flat colour: no light is worked out yet.",
     .channels = ChannelFit::apart,
     .per_pixel = only_color_by_material},
    {.stage = Stage::diffuse,
     .sentence = "Diffuse light has the right shape but the wrong colour or strength: one of its factors is wrong.",
     .channels = ChannelFit::apart,
     .per_light = diffuse_by_material},
    {.stage = Stage::highlight,
     .sentence = "Highlights have the right shape but the wrong colour or strength: one of their factors is wrong.",
     .channels = ChannelFit::apart,
     .per_light = highlight_by_material},

    {.stage = Stage::diffuse,
     .sentence = "Diffuse light does not follow N.L as the surface turns away from a light.",
     .per_light = diffuse_by_angle},
    {.stage = Stage::falloff,
     .sentence = "Lamps fade with distance at the wrong rate.",
     .per_light = falloff_by_distance},
    {.stage = Stage::falloff,
     .sentence = "A spot light fades away from its axis at the wrong rate.",
     .per_light = falloff_by_angle},

    {.stage = Stage::output,
     .sentence = "Colours are turned into levels by the wrong curve, offset or clamp.",
     .per_pixel = output_by_level},
    {.stage = Stage::output,
     .sentence = "The channels are mixed up or scaled unequally.",
     .channels = ChannelFit::apart,
     .per_pixel = output_by_channel},
    {.stage = Stage::output,
     .sentence = "Rays that hit nothing get the wrong colour.",
     .channels = ChannelFit::apart,
     .per_pixel = output_of_misses},
};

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
    Theory theory{.stage = formula.stage, .numbers = fitted.scales_in_use};
    theory.sentence = formula.sentence.find("{0}") != std::string_view::npos
                          ? sentences_by_light(formula, fitted, survey, names)
                          : fmt::format(fmt::runtime(formula.sentence), "",
                                        brightness_in_words(1 + fitted.scales.begin()->second.value[0]));
    for (std::size_t i = 0; i < survey.pixels.size(); ++i) {
        theory.fits.push_back(survey.pixels[i].fits(fitted.predicted[i]));
    }
    return theory;
}

}  // namespace

std::vector<Theory> formula_theories(const Survey& survey, const PartNames& names, int threads) {
    std::vector<std::optional<Theory>> results(std::size(all_formulas));
    share_jobs(results.size(), threads, [&](const NextJob& next_job) {
        while (const auto job = next_job()) results[*job] = theory_of(all_formulas[*job], survey, names);
    });
    std::vector<Theory> theories;
    for (std::optional<Theory>& result : results) {
        if (result) theories.push_back(std::move(*result));
    }
    return theories;
}

}  // namespace rt
