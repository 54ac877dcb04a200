#include "src/teach/diagnose/noise/path_forms.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "framework/io/limits.h"
#include "src/teach/diagnose/mistakes/mistakes.h"
#include "src/teach/diagnose/noise/path_mistakes.h"
#include "src/teach/judge/regions.h"

namespace rt {
namespace {

using PathForms = std::vector<PathForm>;
using Lamp = const LampTerm&;
using Ray = const PathVertex&;

constexpr float half_turn = std::numbers::pi_v<float>;

auto always(float factor) {
    return [factor](const auto&) { return factor; };
}

auto matte_times(float factor) {
    return [factor](const auto& term) { return 1 + (factor - 1) * term.diffuse_share; };
}

/// In place of the weight of a lamp that a spread bounce finds.
template <class Weigh>
auto found_by_bounce(Weigh weigh) {
    return [weigh](Ray ray) { return ray.is_spread ? weigh(ray) : ray.glow_weight; };
}

float without_weight(Lamp lamp) { return 1 / lamp.weight; }

/// The weight that the other heuristic gives to the same two densities.
float by_other_heuristic(float weight, LightSampling own) {
    if (weight <= 0) return 0;
    const float odds = std::max(1 / weight - 1, 0.0F);
    return 1 / (1 + (own == LightSampling::balance ? odds * odds : std::sqrt(odds)));
}

template <class Factor>
void add_for_either_or_both(PathForms& forms, const Mistake& mistake, Factor factor) {
    forms.push_back({&mistake, {.lamp = factor, .bounce = factor}});
    forms.push_back({&mistake, {.lamp = factor}});
    forms.push_back({&mistake, {.bounce = factor}});
}

void add_brdf_forms(PathForms& forms) {
    add_for_either_or_both(forms, mistakes::missing_pi, matte_times(half_turn));
    add_for_either_or_both(forms, mistakes::extra_pi, matte_times(1 / half_turn));
    add_for_either_or_both(forms, mistakes::missing_cosine, [](const auto& term) { return 1 / term.cosine; });
    forms.push_back({&mistakes::missing_cosine, {.lamp = [](Lamp lamp) { return 1 / lamp.lamp_cosine; }}});
    forms.push_back(
        {&mistakes::missing_cosine, {.lamp = [](Lamp lamp) { return 1 / (lamp.cosine * lamp.lamp_cosine); }}});
    const auto matte_only = [](const auto& term) { return term.diffuse_share; };
    forms.push_back({&mistakes::no_specular, {.lamp = matte_only, .bounce = matte_only}});
}

void add_light_forms(PathForms& forms, const World& world) {
    const auto add = [&](std::function<float(Lamp)> factor) {
        forms.push_back({&mistakes::wrong_light_density, {.lamp = std::move(factor)}});
    };
    add([](Lamp lamp) { return 1 / lamp.area; });
    add([](Lamp lamp) { return lamp.area; });
    add([](Lamp lamp) { return lamp.squared_distance; });
    add([](Lamp lamp) { return std::sqrt(lamp.squared_distance); });
    if (const int samples = world.settings.integrator.light_samples.value_or(1); samples > 1)
        add(always(static_cast<float>(samples)));
    if (const auto lamps = static_cast<float>(world.lights.size()); lamps > 1) {
        add(always(lamps));
        add(always(1 / lamps));
    }
    forms.push_back({&mistakes::emission_lost, {.glow = [](Ray ray) { return ray.is_spread ? ray.glow_weight : 0; }}});
    forms.push_back({&mistakes::emission_lost,
                     {.glow = [](Ray ray) { return ray.is_spread || ray.depth == 0 ? ray.glow_weight : 0; }}});
    forms.push_back({&mistakes::light_two_sided, {.shows_backs = true}});
}

void add_bounce_forms(PathForms& forms, const RenderSettings& settings) {
    const auto add = [&](std::function<float(Ray)> factor) {
        forms.push_back({&mistakes::wrong_bounce_density, {.bounce = std::move(factor)}});
    };
    for (const float assumed : {1.0F, 1 / half_turn, 1 / (2 * half_turn), 1 / (4 * half_turn)})
        add([assumed](Ray ray) { return ray.density / assumed; });
    add([](Ray ray) { return ray.density * half_turn / ray.cosine; });

    if (settings.depth > 0) forms.push_back({&mistakes::depth_off_by_one, {.depth = settings.depth - 1}});
    if (settings.depth < limits::depth) forms.push_back({&mistakes::depth_off_by_one, {.depth = settings.depth + 1}});
    if (settings.depth > 0) forms.push_back({&mistakes::no_indirect_light, {.depth = 0}});
    if (!settings.integrator.roulette) return;
    // The chance of going on may come from the boosted throughput or from the plain one, or be fixed.
    const Mistake* const roulette = &mistakes::roulette_without_weight;
    forms.push_back({roulette, {.roulette = [](Ray ray) { return ray.survival; }}});
    forms.push_back({roulette, {.roulette = [](Ray ray) { return std::min(ray.unboosted, 1.0F); }}});
    for (const float chance : {0.5F, 0.8F, 0.9F}) forms.push_back({roulette, {.roulette = always(chance)}});
}

void add_mis_forms(PathForms& forms, LightSampling sampling) {
    if (sampling == LightSampling::off) return;
    forms.push_back({&mistakes::emission_counted_twice, {.lamp = without_weight, .glow = always(1)}});
    forms.push_back({&mistakes::too_noisy, {.lamp = always(0), .glow = always(1)}});
    if (sampling == LightSampling::on) return;
    forms.push_back({&mistakes::too_noisy, {.lamp = without_weight, .glow = found_by_bounce(always(0))}});
    const auto add = [&](Reweighting way) { forms.push_back({&mistakes::mis_weights, std::move(way)}); };
    add({.lamp = without_weight});
    add({.lamp = always(0)});
    add({.glow = found_by_bounce(always(1))});
    add({.glow = found_by_bounce(always(0))});
    add({.lamp = always(0.5F), .glow = found_by_bounce([](Ray ray) { return ray.glow_weight / 2; })});
    add({.lamp = [](Lamp lamp) { return (1 - lamp.weight) / lamp.weight; }});
    add({.glow = found_by_bounce([](Ray ray) { return 1 - ray.glow_weight; })});
    add({.lamp = [=](Lamp lamp) { return by_other_heuristic(lamp.weight, sampling) / lamp.weight; }});
    add({.glow = found_by_bounce([=](Ray ray) { return by_other_heuristic(ray.glow_weight, sampling); })});
}

void add_mean_forms(PathForms& forms, const RenderSettings& settings) {
    using Mean = Reweighting::Mean;
    if (settings.samples == 1) return;
    forms.push_back({&mistakes::samples_not_averaged, {.gain = static_cast<float>(settings.samples)}});
    for (int divisor = 4; divisor < 4 * settings.samples; divisor *= 4)
        forms.push_back({&mistakes::too_noisy, {.sample_divisor = divisor}});
    if (settings.film.needs_whole_image()) return;
    forms.push_back({&mistakes::clamp_before_averaging, {.mean = Mean::of_clamped}});
    if (settings.film.gamma == 1) return;
    forms.push_back({&mistakes::gamma_before_averaging, {.mean = Mean::of_shown}});
    forms.push_back({&mistakes::gamma_before_averaging, {.mean = Mean::of_clamped_and_shown}});
}

void make_lamps_two_sided(World& world) {
    for (Material& material : world.materials) {
        if (material.emission) material.emission->two_sided = true;
    }
}

void turn_shadows_off(World& world) { world.settings.shadows = false; }

void turn_upside_down(Bitmap& picture) {
    for (int y = 0; y < picture.height / 2; ++y)
        std::swap_ranges(picture.at(0, y), picture.at(picture.width, y), picture.at(0, picture.height - 1 - y));
}

void turn_left_to_right(Bitmap& picture) {
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width / 2; ++x)
            std::swap_ranges(picture.at(x, y), picture.at(x + 1, y), picture.at(picture.width - 1 - x, y));
    }
}

void exchange_red_and_blue(Bitmap& picture) {
    for (std::size_t i = 0; i < picture.channels.size(); i += 3)
        std::swap(picture.channels[i], picture.channels[i + 2]);
}

}  // namespace

std::vector<PathFamily> path_families(const World& world) {
    const RenderSettings& settings = world.settings;
    PathForms forms{PathForm{}};
    add_brdf_forms(forms);
    add_light_forms(forms, world);
    if (settings.integrator.kind == IntegratorKind::path) {
        add_bounce_forms(forms, settings);
        add_mis_forms(forms, settings.integrator.light_sampling);
    }
    add_mean_forms(forms, settings);

    std::vector<PathFamily> families{{nullptr, std::move(forms)}};
    const auto is_one_sided = [](const Material& material) {
        return material.emission && !material.emission->two_sided;
    };
    if (std::any_of(world.materials.begin(), world.materials.end(), is_one_sided)) {
        families.push_back({make_lamps_two_sided,
                            {{&mistakes::light_two_sided}, {&mistakes::light_two_sided, {.shows_backs = false}}}});
    }
    if (settings.shadows) families.push_back({turn_shadows_off, {{&mistakes::no_shadows}}});
    return families;
}

std::vector<OutputForm> output_forms(const FilmSettings& film) {
    std::vector<OutputForm> forms{{},
                                  {&mistakes::flipped_vertically, turn_upside_down},
                                  {&mistakes::flipped_horizontally, turn_left_to_right},
                                  {&mistakes::red_blue_swapped, exchange_red_and_blue}};
    const bool is_linear = gamma_of(film) == 1;
    forms.push_back({is_linear ? &mistakes::gamma_applied : &mistakes::gamma_missing, nullptr, is_linear ? 2.2 : 1});
    return forms;
}

}  // namespace rt
