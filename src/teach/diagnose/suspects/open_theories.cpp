#include "src/teach/diagnose/suspects/open_theories.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace rt {
namespace {

/// A part of a pixel that is `now` in our picture, and could be anything from black to `most`.
struct Leeway {
    Color now, most;
};
using Leeways = std::vector<Leeway>;

struct OpenTerm {
    Stage stage;
    const char* sentence;
    double share;  ///< Of the bits of an error that it allows, those that it still takes.
    void (*list_leeways)(const TracedPixel&, Leeways&);
    float (*part_in)(const TracedPixel&);  ///< How much it has to do with a pixel, in levels.
    bool is_all_or_nothing = false;        ///< Whether each leeway is mostly at one of its ends.
};

template <class Function>
void for_each_light(const TracedPixel& pixel, Function function) {
    for (const HitTerms& hit : pixel.hits) {
        for (const LightTerms& light : hit.lights) function(light);
    }
}

template <class Term>
float sum_over_lights(const TracedPixel& pixel, Term term) {
    float sum = 0;
    for_each_light(pixel, [&](const LightTerms& light) { sum += Color(term(light)).maxCoeff(); });
    return sum;
}

void diffuse_leeways(const TracedPixel& pixel, Leeways& leeways) {
    for_each_light(pixel, [&](const LightTerms& light) {
        leeways.push_back({light.visibility * light.diffuse, 2 * light.visibility * light.full_diffuse});
    });
}

void highlight_leeways(const TracedPixel& pixel, Leeways& leeways) {
    for_each_light(pixel, [&](const LightTerms& light) {
        const float reach = light.cosine > 0 ? 8 * light.visibility : 0;
        leeways.push_back({light.visibility * light.highlight, reach * light.full_highlight});
    });
}

void shading_leeways(const TracedPixel& pixel, Leeways& leeways) {
    diffuse_leeways(pixel, leeways);
    highlight_leeways(pixel, leeways);
}

void shadow_leeways(const TracedPixel& pixel, Leeways& leeways) {
    for_each_light(pixel, [&](const LightTerms& light) { leeways.push_back({light.shown(), light.both()}); });
}

void add_channel_leeways(const Color& now, const Color& most, Leeways& leeways) {
    for (int c = 0; c < 3; ++c) {
        Color channel = Color::Zero();
        channel[c] = 1;
        leeways.push_back({now * channel, now.max(most) * channel});
    }
}

void bounce_leeways(const TracedPixel& pixel, Leeways& leeways) {
    add_channel_leeways(pixel.bounced(), 300 * pixel.bounce_weight, leeways);
}

float textured_part(const TracedPixel& pixel) {
    float part = 0;
    for (const HitTerms& hit : pixel.hits) part += hit.is_textured ? 255 * hit.weight.maxCoeff() : 0;
    return part;
}

void texture_leeways(const TracedPixel& pixel, Leeways& leeways) {
    const float part = textured_part(pixel);
    add_channel_leeways(pixel.ours.min(part), Color::Constant(part), leeways);
}

float overflow_of(const TracedPixel& pixel) { return std::max(0.0F, pixel.ours.maxCoeff() - 250); }

void overflow_leeways(const TracedPixel& pixel, Leeways& leeways) {
    if (overflow_of(pixel) > 0) add_channel_leeways(pixel.ours, Color::Constant(255), leeways);
}

float diffuse_part(const TracedPixel& pixel) {
    return sum_over_lights(pixel, [](const LightTerms& light) { return light.visibility * light.diffuse; });
}

float highlight_part(const TracedPixel& pixel) {
    const auto term = [](const LightTerms& light) { return light.visibility * light.highlight; };
    const auto reach = [](const LightTerms& light) { return light.visibility * light.full_highlight; };
    return sum_over_lights(pixel, term) + (sum_over_lights(pixel, reach) > 4 ? 1 : 0);
}

float shadow_part(const TracedPixel& pixel) {
    return sum_over_lights(pixel, [](const LightTerms& light) { return light.hidden(); }) + (diffuse_part(pixel) > 4);
}

float bounce_part(const TracedPixel& pixel) {
    return pixel.bounced().maxCoeff() + (pixel.bounce_weight.maxCoeff() > 0.02F ? 1 : 0);
}

constexpr OpenTerm open_terms[] = {
    {Stage::shadow, "Lights are hidden where they should shine, or shine where they should be hidden.", 0.5,
     shadow_leeways, shadow_part, true},
    {Stage::diffuse, "Diffuse light falls in the wrong places: look at N and L.", 0.45, diffuse_leeways, diffuse_part},
    {Stage::highlight, "Highlights are in the wrong places: look at V, and at R or H.", 0.42, highlight_leeways,
     highlight_part},
    {Stage::diffuse, "Diffuse light and highlights are both in the wrong places: look at N and L.", 0.62,
     shading_leeways, diffuse_part},
    {Stage::bounce, "Mirrors or glass show the wrong things: look at where their rays start and go.", 0.55,
     bounce_leeways, bounce_part},
    {Stage::texture, "Textures are wrong: look at u and v, and at how they become a texel.", 0.4, texture_leeways,
     textured_part},
    {Stage::output, "Colours brighter than white are stored wrongly: clamp each channel by itself.", 0.4,
     overflow_leeways, overflow_of},
};

/// The least misfit with each leeway anywhere in its range, by coordinate descent.
float misfit_within(const TracedPixel& pixel, const Leeways& leeways) {
    Color predicted = pixel.ours;
    std::vector<float> shares;
    for (const Leeway& leeway : leeways) shares.push_back(leeway.now.sum() / leeway.most.sum());
    for (int round = 0; round < 12; ++round) {
        for (std::size_t i = 0; i < leeways.size(); ++i) {
            const Color& most = leeways[i].most;
            const Color counted = (pixel.theirs == 255 && predicted >= 255).select(Color::Zero(), most);
            const float step = (counted * (pixel.theirs - predicted)).sum() / (counted.square().sum() + 1e-6F);
            const float share = std::clamp(shares[i] + step, 0.0F, 1.0F);
            predicted += (share - shares[i]) * most;
            shares[i] = share;
        }
    }
    return pixel.misfit(predicted);
}

/// The fewest bits with some of the largest leeways at their other end.
float bits_by_switching(const TracedPixel& pixel, const Leeways& leeways) {
    const std::size_t count = std::min<std::size_t>(leeways.size(), 5);
    float least = std::numeric_limits<float>::infinity();
    for (unsigned switched = 1; switched < 1U << count; ++switched) {
        Color predicted = pixel.ours;
        for (std::size_t i = 0; i < count; ++i) {
            const auto& [now, most] = leeways[i];
            if (switched >> i & 1) predicted += now.sum() > most.sum() / 2 ? Color(-now) : Color(most - now);
        }
        least = std::min(least, 2 * pixel.misfit(predicted) + 0.3F * static_cast<float>(std::popcount(switched)));
    }
    return least;
}

double entropy_of(const std::array<double, 2>& counts) {
    double bits = 0;
    for (const double count : counts) bits -= count > 0 ? count * std::log2(count / (counts[0] + counts[1])) : 0;
    return bits;
}

/// The share of the doubt over which pixels are wrong that is left when the term's part in each is known.
double doubt_left(const OpenTerm& term, const std::vector<TracedPixel>& pixels) {
    std::array<std::array<double, 2>, 4> by_part{};
    std::array<double, 2> all{};
    for (const TracedPixel& pixel : pixels) {
        const float part = term.part_in(pixel);
        ++by_part[part < 0.5F ? 0 : part < 4 ? 1 : part < 16 ? 2 : 3][pixel.is_wrong];
        ++all[pixel.is_wrong];
    }
    double left = 1;
    for (const auto& counts : by_part) left += entropy_of(counts);
    return left / (entropy_of(all) + 1);
}

Theory theory_of(const OpenTerm& term, const std::vector<TracedPixel>& pixels) {
    Theory theory{term.stage, term.sentence, 4 * bits_for_number};
    const double place = bits_for_place * doubt_left(term, pixels);
    Leeways leeways;
    for (const TracedPixel& pixel : pixels) {
        const double plain = pixel.misfit(pixel.ours);
        Theory::Outcome& outcome = theory.outcomes.emplace_back(Theory::Outcome::predicted);
        if (plain == 0) continue;

        leeways.clear();
        term.list_leeways(pixel, leeways);
        std::erase_if(leeways, [](const Leeway& leeway) { return !(leeway.most.maxCoeff() > 1); });
        std::sort(leeways.begin(), leeways.end(), [](auto& a, auto& b) { return a.most.sum() > b.most.sum(); });
        leeways.resize(std::min<std::size_t>(leeways.size(), 8));
        Color without = pixel.ours;
        for (const Leeway& leeway : leeways) without -= leeway.now;

        const double left = misfit_within(pixel, leeways);
        const double exact = term.is_all_or_nothing ? bits_by_switching(pixel, leeways) : 1 + 2 * pixel.misfit(without);
        const double bits = std::min({plain + 2, exact, term.share * plain + 1.5 * left});
        const double place_share = term.is_all_or_nothing && exact < 2 ? 0.3 : 1;
        theory.bits += bits + (left > 1 ? bits_for_place : place * place_share) * std::min(1.0, plain / 2);
        if (exact > 1.5) outcome = left < 1 ? Theory::Outcome::allowed : Theory::Outcome::refuted;
    }
    return theory;
}

}  // namespace

std::vector<Theory> open_theories(const Survey& survey) {
    std::vector<Theory> theories;
    for (const OpenTerm& term : open_terms) theories.push_back(theory_of(term, survey.pixels));
    return theories;
}

}  // namespace rt
