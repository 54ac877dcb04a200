#include "src/teach/diagnose/suspects/formulas.h"

#include <algorithm>
#include <cmath>

namespace rt {
namespace {

using At = const TermPlace&;
using Amount = Formula::Amount;

constexpr int light_keys = Survey::ranked_lights + 1, material_keys = Survey::ranked_materials + 1;

float lobe(float cosine, float exponent) { return cosine > 0 ? std::pow(cosine, exponent) : 0; }
float highlight_cosine(At at) { return at.hit->uses_half_vector ? at.light->half_cosine : at.light->mirror_cosine; }
Color shown_diffuse(At at) { return at.light->visibility * at.light->diffuse; }
Color shown_highlight(At at) { return at.light->visibility * at.light->highlight; }
Color shown_light(At at) { return at.light->shown(); }
Color hidden_light(At at) { return at.light->hidden(); }
Color fading_light(At at) { return std::isfinite(at.light->distance) ? at.light->shown() : Color::Zero(); }
Color highlight_peak(At at) { return (at.light->cosine > 0 ? at.light->visibility : 0) * at.light->full_highlight; }

/// Returns the light that reaches a surface, without its colour or the material's.
Color bare_light(At at) {
    return at.hit->weight * (at.light->cosine > 0 ? 255 * at.light->visibility * at.light->falloff : 0);
}

template <Color (*Term)(At)>
void by_light(At at, TermRow& row) {
    row.add(at.light_rank, Term(at));
}

/// Lists the terms of a curve over distance for each light, with knots a factor of the square root of 2 apart.
template <Color (*Term)(At)>
void by_distance(At at, TermRow& row) {
    constexpr int knots = 81;
    if (!std::isfinite(at.light->distance)) return;
    row.add_on_curve(at.light_rank * knots, knots, 0.5F + std::log2(at.light->distance) / 40, Term(at));
}

// Ambient light.

void ambient_by_material(At at, TermRow& row) { row.add(at.material_rank, 255 * at.hit->weight); }

void ambient_by_lighting(At at, TermRow& row) {
    float reaching = 0;
    for (const LightTerms& light : at.hit->lights) reaching += light.cosine > 0 ? light.visibility : 0;
    row.add(0, at.hit->ambient);
    row.add(1, at.hit->ambient * reaching);
    row.add(2, at.hit->ambient * (reaching > 0 ? 1.0F : 0.0F));
    row.add(3, at.hit->ambient * at.hit->facing);
    for (const LightTerms& light : at.hit->lights) {
        row.add(4, at.hit->ambient * (light.cosine > 0 ? 1.0F : 0.0F));
        row.add(5, at.hit->ambient * std::max(light.cosine, 0.0F));
        row.add(6 + at.survey.lights[light.light], at.hit->ambient * light.falloff * (light.cosine > 0 ? 1.0F : 0.0F));
    }
}

// Diffuse light.

void diffuse_by_material(At at, TermRow& row) {
    row.add(at.material_rank * light_keys + at.light_rank, bare_light(at) * at.light->cosine);
}

void diffuse_by_angle(At at, TermRow& row) {
    constexpr int knots = 7;
    const LightTerms& light = *at.light;
    const Color full = light.visibility * light.full_diffuse;
    row.add_on_curve(light.cosine > 0 ? 0 : knots, knots, std::abs(light.cosine), full);
    if (light.cosine > 0) row.add(2 * knots, full * at.hit->facing);
}

void diffuse_by_normal(At at, TermRow& row) {
    const Color full = at.light->visibility * at.light->full_diffuse;
    if (at.light->cosine <= 0) return;
    for (int axis = 0; axis < 3; ++axis) row.add(4 * at.light_rank + axis, full * at.hit->normal[axis]);
    row.add(4 * at.light_rank + 3, shown_diffuse(at));
}

// Highlights.

template <int Times, int Over>
void highlight_with_exponent(At at, TermRow& row) {
    row.add(0, highlight_peak(at) * lobe(highlight_cosine(at), at.hit->shininess * Times / Over) - shown_highlight(at));
}

void highlight_by_material(At at, TermRow& row) {
    row.add(at.material_rank * light_keys + at.light_rank,
            bare_light(at) * lobe(highlight_cosine(at), at.hit->shininess));
}

void add_lobes(At at, int first_key, TermRow& row) {
    const Color peak = highlight_peak(at);
    if ((peak == 0).all()) return;
    const float aim = highlight_cosine(at), shininess = at.hit->shininess;
    const float other_aim = at.hit->uses_half_vector ? at.light->mirror_cosine : at.light->half_cosine;
    int key = first_key;
    for (const float share : {lobe(aim, shininess), lobe(aim, shininess / 2), lobe(aim, shininess / 5),
                              lobe(aim, shininess * 3), lobe(aim, 1), lobe(aim, 3), 1.0F, lobe(-aim, shininess),
                              lobe(other_aim, shininess), lobe(aim, shininess) * at.light->cosine}) {
        row.add(key++, peak * share);
    }
}

// Shadows.

void shadow_by_term(At at, TermRow& row) {
    const LightTerms& light = *at.light;
    row.add(0, (1 - light.visibility) * light.diffuse);
    row.add(1, (1 - light.visibility) * light.highlight);
    row.add(2, (1 - light.visibility) * at.hit->ambient);
    if (light.visibility < 1) row.add(3, at.hit->total());
}

void shadow_on_everything(At at, TermRow& row) {
    const auto is_hidden = [](const LightTerms& light) { return light.visibility < 1; };
    if (std::none_of(at.hit->lights.begin(), at.hit->lights.end(), is_hidden)) return;
    row.add(0, at.hit->ambient);
    row.add(1, at.hit->total() - at.hit->ambient);
    for (const LightTerms& light : at.hit->lights) row.add(2, light.hidden());
}

// Falloff.

template <int Power>
void falloff_with_power(At at, TermRow& row) {
    if (at.light->falloff != 1) row.add(0, fading_light(at) * (std::pow(at.light->distance, float{Power}) - 1));
}

void falloff_by_angle(At at, TermRow& row) {
    constexpr int knots = 17;
    const LightTerms& light = *at.light;
    if (light.axis_cosine > 0.99999F || !std::isfinite(light.distance)) return;
    row.add_on_curve(at.light_rank * knots, knots, std::sqrt((1 - light.axis_cosine) / 2), light.shown());
}

// Bounces.

void bounces_by_depth(At at, TermRow& row) {
    for (const auto* hits : {&at.pixel.hits, &at.pixel.extra_hits}) {
        for (const HitTerms& hit : *hits) {
            if (hit.depth > 0) row.add(2 * std::min(hit.depth, 6) + (hit.kind == RayTrace::Kind::mirror), hit.total());
        }
    }
}

void unasked_bounces(At at, TermRow& row) {
    for (const HitTerms& hit : at.pixel.extra_hits) row.add(hit.depth, hit.total());
}

/// Lists terms for a wrong weight on each material's bounces, and for a first hit that is dimmed by that weight.
void bounces_by_material(At at, TermRow& row) {
    if (at.pixel.hits.empty()) return;
    const HitTerms& first = at.pixel.hits.front();
    const int material = at.survey.materials[first.material];
    for (const auto* hits : {&at.pixel.hits, &at.pixel.extra_hits}) {
        for (const HitTerms& hit : *hits) {
            const int kind = hit.depth > 1 ? 2 : hit.kind == RayTrace::Kind::mirror;
            if (hit.depth > 0) row.add(3 * material + kind, hit.total());
        }
    }
    row.add(3 * material_keys, first.total() * at.pixel.bounce_weight);
    row.add(3 * material_keys + 1, 255 * at.pixel.escaped_weight);
}

// Output.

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

void output_by_place(At at, TermRow& row) {
    constexpr int knots = 9;
    const auto along = [](int place, int side) {
        return (static_cast<float>(place) + 0.5F) / static_cast<float>(side);
    };
    row.add_on_curve(0, knots, along(at.pixel.x, at.survey.ours.width), at.pixel.ours);
    row.add_on_curve(knots, knots, along(at.pixel.y, at.survey.ours.height), at.pixel.ours);
}

void output_of_misses(At at, TermRow& row) {
    row.add(0, 255 * at.pixel.escaped_weight);
    if (!at.pixel.hits.empty()) return;
    row.add_on_curve(1, 4, static_cast<float>(at.pixel.y) / static_cast<float>(at.survey.ours.height),
                     Color::Constant(255));
}

constexpr Formula all_formulas[] = {
    {.stage = Stage::ambient,
     .sentence = "Ambient light is {1}.",
     .amount = Amount::overall,
     .per_hit = [](At at, TermRow& row) { row.add(0, at.hit->ambient); }},
    {.stage = Stage::ambient,
     .sentence = "Each material is off by a constant colour, lit or not: the ambient term has a wrong factor.",
     .channels = ChannelFit::apart,
     .per_hit = ambient_by_material},
    {.stage = Stage::ambient,
     .sentence = "Ambient light changes with the other lights, but it should be added once, whatever they do.",
     .per_hit = ambient_by_lighting},

    {.stage = Stage::diffuse,
     .sentence = "Diffuse light{0} is {1}.",
     .amount = Amount::by_light,
     .per_light = by_light<shown_diffuse>},
    {.stage = Stage::diffuse,
     .sentence = "Diffuse light has the right shape but the wrong colour or strength: one of its factors is wrong.",
     .channels = ChannelFit::apart,
     .per_light = diffuse_by_material},
    {.stage = Stage::diffuse,
     .sentence = "Diffuse light does not follow N.L as the surface turns away from a light.",
     .per_light = diffuse_by_angle},
    {.stage = Stage::diffuse,
     .sentence = "Diffuse light seems to come from the wrong direction: look at L.",
     .penalty = 1.2,
     .per_light = diffuse_by_normal},

    {.stage = Stage::highlight,
     .sentence = "Highlights{0} are {1}.",
     .amount = Amount::by_light,
     .per_light = by_light<shown_highlight>},
    {.stage = Stage::highlight,
     .sentence = "Highlights are too wide, as if their exponent were halved.",
     .amount = Amount::as_given,
     .per_light = highlight_with_exponent<1, 2>},
    {.stage = Stage::highlight,
     .sentence = "Highlights are too narrow, as if their exponent were doubled.",
     .amount = Amount::as_given,
     .per_light = highlight_with_exponent<2, 1>},
    {.stage = Stage::highlight,
     .sentence = "Highlights have the right shape but the wrong colour or strength: one of their factors is wrong.",
     .channels = ChannelFit::apart,
     .per_light = highlight_by_material},
    {.stage = Stage::highlight,
     .sentence = "Highlights have the wrong size or shape: look at the exponent, and at what is raised to it.",
     .per_light = [](At at, TermRow& row) { add_lobes(at, 0, row); }},
    {.stage = Stage::highlight,
     .sentence = "Highlights have the wrong size: look at the exponent that each material gets.",
     .per_light = [](At at, TermRow& row) { add_lobes(at, 10 * at.material_rank, row); }},

    {.stage = Stage::shadow,
     .sentence = "Light{0} gets into its shadows.",
     .amount = Amount::by_light,
     .per_light = by_light<hidden_light>},
    {.stage = Stage::shadow,
     .sentence = "Shadows are in the right places, but take away the wrong terms.",
     .per_light = shadow_by_term},
    {.stage = Stage::shadow,
     .sentence = "The shadow of one light also changes the ambient term or the other lights.",
     .per_hit = shadow_on_everything},

    {.stage = Stage::falloff,
     .sentence = "Lamps fade too slowly, by one power of the distance.",
     .amount = Amount::as_given,
     .per_light = falloff_with_power<1>},
    {.stage = Stage::falloff,
     .sentence = "Lamps fade too fast, by one power of the distance.",
     .amount = Amount::as_given,
     .per_light = falloff_with_power<-1>},
    {.stage = Stage::falloff,
     .sentence = "Light{0} is {1}, near and far.",
     .amount = Amount::by_light,
     .per_light = by_light<fading_light>},
    {.stage = Stage::falloff,
     .sentence = "Lamps fade with distance at the wrong rate.",
     .per_light = by_distance<shown_light>},
    {.stage = Stage::falloff,
     .sentence = "A spot light fades away from its axis at the wrong rate.",
     .per_light = falloff_by_angle},

    {.stage = Stage::diffuse,
     .sentence = "Light{0} is {1}, in both its diffuse term and its highlights.",
     .amount = Amount::by_light,
     .penalty = 1.15,
     .per_light = by_light<shown_light>},
    {.stage = Stage::diffuse,
     .sentence = "Lights have the wrong colour, in both their diffuse terms and their highlights.",
     .channels = ChannelFit::apart,
     .penalty = 1.15,
     .per_light = by_light<shown_light>},
    {.stage = Stage::diffuse,
     .sentence = "Diffuse light changes wrongly with the distance to a lamp, and highlights do not.",
     .penalty = 1.3,
     .per_light = by_distance<shown_diffuse>},
    {.stage = Stage::highlight,
     .sentence = "Highlights change wrongly with the distance to a lamp, and diffuse light does not.",
     .penalty = 1.2,
     .per_light = by_distance<shown_highlight>},

    {.stage = Stage::bounce,
     .sentence = "What mirrors and glass show is {1}.",
     .amount = Amount::overall,
     .per_pixel = [](At at, TermRow& row) { row.add(0, at.pixel.bounced()); }},
    {.stage = Stage::bounce,
     .sentence = "Rays bounce more often than the scene asks. If your program should, give its --depth.",
     .per_pixel = unasked_bounces},
    {.stage = Stage::bounce,
     .sentence = "Bounces go the right way, but some of them are missing or have the wrong weight.",
     .per_pixel = bounces_by_depth},
    {.stage = Stage::bounce,
     .sentence = "Bounces go the right way, but are weighted by the wrong colour or coefficient.",
     .channels = ChannelFit::apart,
     .per_pixel = bounces_by_material},

    {.stage = Stage::output,
     .sentence = "The whole picture is {1}.",
     .amount = Amount::overall,
     .per_pixel = [](At at, TermRow& row) { row.add(0, at.pixel.ours); }},
    {.stage = Stage::output,
     .sentence = "The colours are computed rightly, but turned into levels by the wrong curve, offset or clamp.",
     .per_pixel = output_by_level},
    {.stage = Stage::output,
     .sentence = "The colours are computed rightly, but their channels are mixed up or scaled unequally.",
     .channels = ChannelFit::apart,
     .per_pixel = output_by_channel},
    {.stage = Stage::output,
     .sentence = "Brightness depends on the place in the picture: look at the loops over rows and columns.",
     .penalty = 3,
     .per_pixel = output_by_place},
    {.stage = Stage::output,
     .sentence = "Rays that hit nothing get the wrong colour.",
     .channels = ChannelFit::apart,
     .per_pixel = output_of_misses},

    {.stage = Stage::texture,
     .sentence = "Textured surfaces are {1}.",
     .amount = Amount::overall,
     .per_hit = [](At at, TermRow& row) { row.add(0, at.hit->is_textured ? at.hit->total() : Color::Zero()); }},
};

}  // namespace

std::span<const Formula> formulas() { return all_formulas; }

}  // namespace rt
