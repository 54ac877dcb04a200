// Theories that one term is wrong in a way that follows no formula of ours. Such a theory cannot predict a pixel, but
// it narrows it down: the error must have the colour of that term, and stay within what the term can give.
#include <algorithm>

#include "src/teach/diagnose/suspects/theory.h"

namespace rt {
namespace {

/// One term of a pixel. It is `now` in our picture, and a wrong program could make it anything from black to `most`.
struct TermRange {
    Color now, most;
};
using TermRanges = std::vector<TermRange>;

struct FreeTerm {
    Stage stage;
    const char* sentence;
    void (*list_ranges)(const TracedPixel&, TermRanges&);
    bool is_all_or_nothing = false;  ///< The term is always at one end of its range, as a shadow is.
};

template <class Function>
void for_each_light(const TracedPixel& pixel, Function function) {
    for (const HitTerms& hit : pixel.hits) {
        for (const LightTerms& light : hit.lights) function(light);
    }
}

void diffuse_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for_each_light(pixel, [&](const LightTerms& light) {
        ranges.push_back({light.visibility * light.diffuse, 2 * light.visibility * light.full_diffuse});
    });
}

/// A highlight may be `Gain` times as bright as its peak.
template <int Gain>
void highlight_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for_each_light(pixel, [&](const LightTerms& light) {
        const float reach = light.cosine > 0 ? Gain * light.visibility : 0;
        ranges.push_back({light.visibility * light.highlight, reach * light.full_highlight});
    });
}

void shading_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    diffuse_ranges(pixel, ranges);
    highlight_ranges<8>(pixel, ranges);
}

void falloff_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for_each_light(pixel, [&](const LightTerms& light) {
        if (light.falloff != 1) ranges.push_back({light.shown(), 1000 * light.shown()});
    });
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

void overflow_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    if (pixel.ours.maxCoeff() > 258) add_channel_ranges(pixel.ours, Color::Constant(255), ranges);
}

void ambient_ranges(const TracedPixel& pixel, TermRanges& ranges) {
    for (const HitTerms& hit : pixel.hits) ranges.push_back({hit.ambient, 2 * hit.ambient});
}

constexpr FreeTerm free_terms[] = {
    {Stage::shadow, "Lights are hidden where they should shine, or shine where they should be hidden.", shadow_ranges,
     true},
    {Stage::output, "Colours brighter than white are stored wrongly: clamp each channel by itself.", overflow_ranges},
    {Stage::highlight, "Highlights have the wrong place or size: look at V, at R or H, and at the exponent.",
     highlight_ranges<8>},
    {Stage::ambient, "Ambient light changes over a surface, and it should not.", ambient_ranges},
    {Stage::falloff, "Lamps fade in the wrong way: look at the distance to the light.", falloff_ranges},
    {Stage::diffuse, "Diffuse light falls in the wrong places: look at N and L.", diffuse_ranges},
    {Stage::texture, "Textures are wrong: look at u and v, and at how they become a texel.", texture_ranges},
    {Stage::bounce, "Mirrors or glass show the wrong things: look at their rays and their weights.", bounce_ranges},
    {Stage::highlight, "Highlights are blown out: see that the number raised to the exponent is at most 1.",
     highlight_ranges<10000>},
    {Stage::diffuse, "Diffuse light and highlights are both in the wrong places: look at N and L.", shading_ranges},
};

/// Returns true if the pixel fits with each term somewhere in its range. It searches by coordinate descent.
bool fits_within(const TracedPixel& pixel, const TermRanges& ranges) {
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
    return pixel.fits(predicted);
}

/// Returns true if the pixel fits once some of the largest terms have jumped to the other end of their ranges.
bool fits_with_terms_switched(const TracedPixel& pixel, const TermRanges& ranges) {
    const std::size_t count = std::min<std::size_t>(ranges.size(), 5);
    for (unsigned switched = 1; switched < 1U << count; ++switched) {
        Color predicted = pixel.ours;
        for (std::size_t i = 0; i < count; ++i) {
            const auto& [now, most] = ranges[i];
            if (switched >> i & 1) predicted += now.sum() > most.sum() / 2 ? Color(-now) : Color(most - now);
        }
        if (pixel.fits(predicted)) return true;
    }
    return false;
}

bool leaves_room_for(const FreeTerm& term, const TracedPixel& pixel) {
    if (pixel.fits(pixel.ours)) return true;
    TermRanges ranges;
    term.list_ranges(pixel, ranges);
    std::erase_if(ranges, [](const TermRange& range) { return !(range.most.maxCoeff() > 1); });
    std::stable_sort(ranges.begin(), ranges.end(), [](auto& a, auto& b) { return a.most.sum() > b.most.sum(); });
    ranges.resize(std::min<std::size_t>(ranges.size(), 8));
    return term.is_all_or_nothing ? fits_with_terms_switched(pixel, ranges) : fits_within(pixel, ranges);
}

/// Returns true if the term accounts for most wrong pixels only through what mirrors and glass show. A fault of the
/// shading itself would also spoil the surfaces that the camera sees.
bool needs_bounces(const FreeTerm& term, const Survey& survey) {
    if (term.stage == Stage::bounce || term.stage == Stage::texture) return false;
    int wrong = 0, seen_directly = 0;
    for (TracedPixel pixel : survey.pixels) {
        if (pixel.fits(pixel.ours)) continue;
        pixel.hits.resize(std::min<std::size_t>(pixel.hits.size(), 1));
        ++wrong;
        seen_directly += leaves_room_for(term, pixel);
    }
    return 2 * seen_directly < wrong;
}

}  // namespace

std::vector<Theory> range_theories(const Survey& survey) {
    std::vector<Theory> theories;
    for (const FreeTerm& term : free_terms) {
        if (needs_bounces(term, survey)) continue;
        Theory& theory = theories.emplace_back(Theory{term.stage, term.sentence});
        for (const TracedPixel& pixel : survey.pixels) theory.fits.push_back(leaves_room_for(term, pixel));
    }
    return theories;
}

}  // namespace rt
