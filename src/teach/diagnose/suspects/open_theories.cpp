#include "src/teach/diagnose/suspects/open_theories.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace rt {
namespace {

/// One term of a pixel. It is `now` in our picture, and a wrong program could make it anything from black to `most`.
struct TermRange {
    Color now, most;
};
using TermRanges = std::vector<TermRange>;

struct OpenTerm {
    Stage stage;
    const char* sentence;
    double bits_share;  ///< An error within the term's range costs this share of the bits that it costs unexplained.
    void (*list_ranges)(const TracedPixel&, TermRanges&);
    float (*part_in)(const TracedPixel&);  ///< Returns the levels that the term adds to a pixel or takes from it.
    bool is_all_or_nothing = false;        ///< The term is usually at one end of its range, as a shadow is.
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

void diffuse_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for_each_light(pixel, [&](const LightTerms& light) {
        ranges.push_back({light.visibility * light.diffuse, 2 * light.visibility * light.full_diffuse});
    });
}

void highlight_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for_each_light(pixel, [&](const LightTerms& light) {
        const float reach = light.cosine > 0 ? 8 * light.visibility : 0;
        ranges.push_back({light.visibility * light.highlight, reach * light.full_highlight});
    });
}

void shading_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    diffuse_ranges(pixel, ranges);
    highlight_ranges(pixel, ranges);
}

void shadow_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for_each_light(pixel, [&](const LightTerms& light) { ranges.push_back({light.shown(), light.both()}); });
}

void add_channel_ranges(const Color& now, const Color& most, TermRanges& ranges) {
    for (int c = 0; c < 3; ++c) {
        Color channel = Color::Zero();
        channel[c] = 1;
        ranges.push_back({now * channel, now.max(most) * channel});
    }
}

void bounce_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    add_channel_ranges(pixel.bounced(), 300 * pixel.bounce_weight, ranges);
}

float textured_part(const TracedPixel& pixel) {
    float part = 0;
    for (const HitTerms& hit : pixel.hits) part += hit.is_textured ? 255 * hit.weight.maxCoeff() : 0;
    return part;
}

void texture_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    const float part = textured_part(pixel);
    add_channel_ranges(pixel.ours.min(part), Color::Constant(part), ranges);
}

float overflow_of(const TracedPixel& pixel) { return std::max(0.0F, pixel.ours.maxCoeff() - 250); }

void overflow_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    if (overflow_of(pixel) > 0) add_channel_ranges(pixel.ours, Color::Constant(255), ranges);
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
     shadow_ranges, shadow_part, true},
    {Stage::diffuse, "Diffuse light falls in the wrong places: look at N and L.", 0.45, diffuse_ranges, diffuse_part},
    {Stage::highlight, "Highlights are in the wrong places: look at V, and at R or H.", 0.42, highlight_ranges,
     highlight_part},
    {Stage::diffuse, "Diffuse light and highlights are both in the wrong places: look at N and L.", 0.62,
     shading_ranges, diffuse_part},
    {Stage::bounce, "Mirrors or glass show the wrong things: look at where their rays start and go.", 0.55,
     bounce_ranges, bounce_part},
    {Stage::texture, "Textures are wrong: look at u and v, and at how they become a texel.", 0.4, texture_ranges,
     textured_part},
    {Stage::output, "Colours brighter than white are stored wrongly: clamp each channel by itself.", 0.4,
     overflow_ranges, overflow_of},
};

/// Returns the least misfit when each term may lie anywhere in its range. It is found by coordinate descent.
float misfit_within(const TracedPixel& pixel, const TermRanges& ranges) {
    Color predicted = pixel.ours;
    std::vector<float> shares;
    for (const TermRange& range : ranges) shares.push_back(range.now.sum() / range.most.sum());
    for (int round = 0; round < 12; ++round) {
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            const Color& most = ranges[i].most;
            const Color counted = (pixel.theirs == 255 && predicted >= 255).select(Color::Zero(), most);
            const float step = (counted * (pixel.theirs - predicted)).sum() / (counted.square().sum() + 1e-6F);
            const float share = std::clamp(shares[i] + step, 0.0F, 1.0F);
            predicted += (share - shares[i]) * most;
            shares[i] = share;
        }
    }
    return pixel.misfit(predicted);
}

/// Returns the fewest bits when some of the largest terms jump to the other end of their ranges.
float bits_with_terms_switched(const TracedPixel& pixel, const TermRanges& ranges) {
    const std::size_t count = std::min<std::size_t>(ranges.size(), 5);
    float least = std::numeric_limits<float>::infinity();
    for (unsigned switched = 1; switched < 1U << count; ++switched) {
        Color predicted = pixel.ours;
        for (std::size_t i = 0; i < count; ++i) {
            const auto& [now, most] = ranges[i];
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

/// Measures how well the term's size tells which pixels are wrong. Returns the conditional entropy of "this pixel is
/// wrong", given that size, as a share of the plain entropy: near 0 if it tells everything, and 1 if nothing.
double entropy_share_left(const OpenTerm& term, const std::vector<TracedPixel>& pixels) {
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
    const double place = bits_for_place * entropy_share_left(term, pixels);
    TermRanges ranges;
    for (const TracedPixel& pixel : pixels) {
        const double plain = pixel.misfit(pixel.ours);
        Theory::Outcome& outcome = theory.outcomes.emplace_back(Theory::Outcome::predicted);
        if (plain == 0) continue;

        ranges.clear();
        term.list_ranges(pixel, ranges);
        std::erase_if(ranges, [](const TermRange& range) { return !(range.most.maxCoeff() > 1); });
        std::sort(ranges.begin(), ranges.end(), [](auto& a, auto& b) { return a.most.sum() > b.most.sum(); });
        ranges.resize(std::min<std::size_t>(ranges.size(), 8));
        Color without = pixel.ours;
        for (const TermRange& range : ranges) without -= range.now;

        const double left = misfit_within(pixel, ranges);
        const double exact =
            term.is_all_or_nothing ? bits_with_terms_switched(pixel, ranges) : 1 + 2 * pixel.misfit(without);
        const double bits = std::min({plain + 2, exact, term.bits_share * plain + 1.5 * left});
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
