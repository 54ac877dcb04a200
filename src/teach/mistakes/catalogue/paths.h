// Mistakes of a path tracer. Nearly all of them follow the right paths, and give their terms the wrong weights.
#pragma once

#include <cmath>

#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

using Condition = std::function<bool(const SceneTraits&)>;

inline MistakeForm in_paths(std::function<void(Steps&)> make, Condition can_show = {}) {
    return {.can_show = std::move(can_show), .sought_in = SoughtIn::paths, .make = std::move(make)};
}

/// A program may get a factor wrong in its light samples, in its bounces, or in both.
template <class Edit>
std::vector<MistakeForm> in_either_or_both(Edit edit, const std::vector<MistakeForm>& more = {}) {
    std::vector forms{in_paths(in_lamp_samples_and_bounces(edit)), in_paths(in_lamp_samples(edit)),
                      in_paths(in_bounces(edit))};
    forms.insert(forms.end(), more.begin(), more.end());
    return forms;
}

inline const Mistake missing_pi{
    .id = "missing-pi",
    .stage = Stage::diffuse,
    .second_stage = Stage::bounce,
    .summary = "Reflected light is pi times too bright, in light samples, in bounces or in both.",
    .advice =
        "A matte BRDF is kd / pi. The pi cancels only against the density of a cosine-weighted bounce, and never in a "
        "light sample.",
    .forms = in_either_or_both([](auto& term) { term.brdf.diffuse *= pi; }),
};

inline const Mistake extra_pi{
    .id = "extra-pi",
    .stage = Stage::diffuse,
    .second_stage = Stage::bounce,
    .summary = "Reflected light is pi times too dark, in light samples, in bounces or in both.",
    .advice =
        "Divide by pi once, in the BRDF. The density of a cosine-weighted bounce is cos / pi, so that bounce weighs pi "
        "* BRDF.",
    .forms = in_either_or_both([](auto& term) { term.brdf.diffuse /= pi; }),
};

inline const Mistake missing_cosine{
    .id = "missing-cosine",
    .stage = Stage::diffuse,
    .second_stage = Stage::bounce,
    .summary = "Light that arrives or leaves at a slant is too bright.",
    .advice =
        "A bounce weighs BRDF * cos / density. A point on a lamp has two cosines, one at the hit and one at the lamp, "
        "over the squared distance.",
    .forms = in_either_or_both(
        [](auto& term) { term.cosine = 1; },
        {in_paths(in_lamp_samples([](LampSample& sample) { sample.lamp_cosine = 1; })),
         in_paths(in_lamp_samples([](LampSample& sample) { sample.cosine = sample.lamp_cosine = 1; }))}),
};

inline bool has_several_lamps(const SceneTraits& scene) { return scene.lights > 1; }
inline bool has_several_lamp_samples(const SceneTraits& scene) {
    return scene.settings.integrator.light_samples.value_or(1) > 1;
}

inline const Mistake wrong_light_density{
    .id = "wrong-light-density",
    .stage = Stage::falloff,
    .second_stage = Stage::diffuse,
    .summary = "Light samples are divided by the wrong density.",
    .advice =
        "Each of n points on a lamp weighs area / n * cos at the lamp / distance^2. Add up the lamps; multiply by "
        "their number only if you sample just one of them.",
    .forms =
        {
            in_paths(in_lamp_samples([](LampSample& sample) { sample.area = 1; })),
            in_paths(in_lamp_samples([](LampSample& sample) { sample.area *= sample.area; })),
            in_paths(in_lamp_samples([](LampSample& sample) { sample.distance = 1; })),
            in_paths(in_lamp_samples([](LampSample& sample) { sample.distance = std::sqrt(sample.distance); })),
            in_paths(in_lamp_samples([](LampSample& sample) { sample.samples = 1; }), has_several_lamp_samples),
            in_paths(in_lamp_samples([](LampSample& sample) { sample.area *= sample.lamps; }), has_several_lamps),
            in_paths(in_lamp_samples([](LampSample& sample) { sample.area /= sample.lamps; }), has_several_lamps),
        },
};

inline MistakeForm assume_density(double density) {
    return in_paths(in_bounces([density](Scattering& bounce) { bounce.density = density; }), is_path_traced);
}

inline const Mistake wrong_density{
    .id = "wrong-density",
    .stage = Stage::bounce,
    .summary = "Bounces are divided by another density than the one that they are drawn with.",
    .advice =
        "A uniform direction of the hemisphere has density 1 / (2 pi), and a cosine-weighted one cos / pi. If you "
        "choose between lobes, divide by the density of the whole mixture.",
    .forms =
        {
            assume_density(1),
            assume_density(1 / pi),
            assume_density(1 / (2 * pi)),
            assume_density(1 / (4 * pi)),
            in_paths(in_bounces([](Scattering& bounce) { bounce.density = bounce.cosine / pi; }), is_path_traced),
        },
};

inline double lamp_is_black_unless_scattered(const LampHit& hit) { return hit.is_scattered ? emission_weight(hit) : 0; }
inline double lamp_is_black_in_mirrors(const LampHit& hit) {
    return hit.is_scattered || hit.depth == 0 ? emission_weight(hit) : 0;
}

inline const Mistake emission_lost{
    .id = "emission-lost",
    .stage = Stage::ambient,
    .summary = "Lamps light the scene but look black, directly or in mirrors and glass.",
    .advice =
        "No light sample stands in for the camera ray, or for a mirror or refracted ray. Add a lamp's emission when "
        "one of those hits it.",
    .forms =
        {
            in_paths([](Steps& steps) { steps.emission_weight = lamp_is_black_unless_scattered; }),
            in_paths([](Steps& steps) { steps.emission_weight = lamp_is_black_in_mirrors; }),
        },
};

/// A program may let a lamp's back light the scene, or show to the camera, or both.
struct LampBack {
    bool shines = false, is_seen = false;
};

inline MistakeForm use_backs_of_lamps(LampBack back) {
    MistakeForm form = in_paths([back](Steps& steps) {
        steps.emission_weight = [back](const LampHit& hit) {
            if (hit.depth == 0 && hit.is_on_back) return back.is_seen ? 1.0 : 0.0;
            return emission_weight(hit);
        };
    });
    form.can_show = [](const SceneTraits& scene) { return scene.has_one_sided_lamp; };
    if (!back.shines) return form;
    form.changes_paths = true;
    form.edit_world = [](World& world) {
        for (Material& material : world.materials) {
            if (material.emission) material.emission->two_sided = true;
        }
    };
    return form;
}

inline const Mistake light_two_sided{
    .id = "light-two-sided",
    .stage = Stage::diffuse,
    .second_stage = Stage::ambient,
    .summary = "A one-sided lamp shines, or glows, from its back too.",
    .advice =
        "Clamp the cosine at the lamp to 0, and do not take its absolute value. A ray that hits a lamp from behind "
        "sees black.",
    .forms = {use_backs_of_lamps({.shines = true, .is_seen = true}), use_backs_of_lamps({.shines = true}),
              use_backs_of_lamps({.is_seen = true})},
};

inline const Mistake no_indirect_light{
    .id = "no-indirect-light",
    .stage = Stage::bounce,
    .summary = "There is direct light only.",
    .advice =
        "After the light samples, go on from the hit in a random direction, and add what that finds times its weight. "
        "Check that the new ray does not hit the surface that it leaves, and that a maxdepth of -1 means no limit.",
    .forms = {{.can_show = [](const SceneTraits& scene) { return is_path_traced(scene) && has_bounces(scene); },
               .sought_in = SoughtIn::paths,
               .edit_world = [](World& world) { world.settings.depth = 0; }}},
};

/// Survivors are not made to count for more. `chance` is the program's `survival_chance`.
inline MistakeForm play_unweighted_roulette(const std::function<double(double throughput, double survival)>& chance) {
    const auto make = [chance](Steps& steps) {
        steps.survival_chance = chance;
        steps.roulette_weight = [](double /*survival*/) { return 1.0; };
    };
    return in_paths(
        make, [](const SceneTraits& scene) { return is_path_traced(scene) && scene.settings.integrator.roulette; });
}

/// The chance of going on may be the right one, or follow the throughput alone, or be fixed.
inline const Mistake roulette_without_weight{
    .id = "roulette-without-weight",
    .stage = Stage::bounce,
    .summary = "Light fades too fast from bounce to bounce.",
    .advice =
        "A path that survives roulette with chance p stands for those that did not: divide all that it finds from "
        "there on by p.",
    .forms =
        {
            play_unweighted_roulette(survival_chance),
            play_unweighted_roulette([](double throughput, double) { return std::min(throughput, 1.0); }),
            play_unweighted_roulette([](double, double) { return 0.5; }),
            play_unweighted_roulette([](double, double) { return 0.8; }),
            play_unweighted_roulette([](double, double) { return 0.9; }),
        },
};

// What a program may have in place of a right MIS weight.

inline double right_weight(double weight) { return weight; }
inline double full_weight(double /*weight*/) { return 1; }
inline double no_weight(double /*weight*/) { return 0; }
inline double half_weight(double weight) { return weight / 2; }
inline double other_weight(double weight) { return 1 - weight; }

/// Turns a weight by the power heuristic into that by the balance heuristic, for the same two densities.
inline double as_balance_weight(double weight) {
    return std::sqrt(weight) / (std::sqrt(weight) + std::sqrt(1 - weight));
}

/// Turns a weight by the balance heuristic into that by the power heuristic.
inline double as_power_weight(double weight) {
    return weight * weight / (weight * weight + (1 - weight) * (1 - weight));
}

struct Weights {
    double (*of_lamp_sample)(double) = right_weight;
    double (*of_bounce)(double) = right_weight;
};

/// The form can show in a path-traced scene that asks for one of `samplings`.
inline MistakeForm weigh_lamps(Weights weights, const std::vector<LightSampling>& samplings) {
    const auto make = [weights](Steps& steps) {
        in_lamp_samples(
            [weights](LampSample& sample) { sample.mis_weight = weights.of_lamp_sample(sample.mis_weight); })(steps);
        steps.emission_weight = [weights](LampHit hit) {
            hit.mis_weight = weights.of_bounce(hit.mis_weight);
            return emission_weight(hit);
        };
    };
    return in_paths(make, [samplings](const SceneTraits& scene) {
        const LightSampling asked = scene.settings.integrator.light_sampling;
        return is_path_traced(scene) && std::find(samplings.begin(), samplings.end(), asked) != samplings.end();
    });
}

inline const std::vector with_mis{LightSampling::mis, LightSampling::balance};
inline const std::vector with_lamp_samples{LightSampling::on, LightSampling::mis, LightSampling::balance};

inline const Mistake emission_counted_twice{
    .id = "emission-counted-twice",
    .stage = Stage::bounce,
    .second_stage = Stage::ambient,
    .summary = "Lamps light the scene twice: by light samples, and again by bounces.",
    .advice =
        "With light sampling, a lamp that a bounce finds adds nothing, or under MIS only its weighted share. It counts "
        "in full for the camera ray, and after a mirror or glass.",
    .forms = {weigh_lamps({.of_lamp_sample = full_weight, .of_bounce = full_weight}, with_lamp_samples)},
};

inline const Mistake mis_weights{
    .id = "mis-weights",
    .stage = Stage::highlight,
    .second_stage = Stage::bounce,
    .summary = "The MIS weights of light samples and of bounces do not add up to 1.",
    .advice =
        "For one direction, both weights must come from the same two densities, per unit of solid angle, by the same "
        "heuristic. Add the two weighted estimates; do not average them.",
    .forms =
        {
            weigh_lamps({.of_lamp_sample = full_weight}, with_mis),
            weigh_lamps({.of_lamp_sample = no_weight}, with_mis),
            weigh_lamps({.of_bounce = full_weight}, with_mis),
            weigh_lamps({.of_bounce = no_weight}, with_mis),
            weigh_lamps({.of_lamp_sample = half_weight, .of_bounce = half_weight}, with_mis),
            weigh_lamps({.of_lamp_sample = other_weight}, with_mis),
            weigh_lamps({.of_bounce = other_weight}, with_mis),
            weigh_lamps({.of_lamp_sample = as_balance_weight}, {LightSampling::mis}),
            weigh_lamps({.of_bounce = as_balance_weight}, {LightSampling::mis}),
            weigh_lamps({.of_lamp_sample = as_power_weight}, {LightSampling::balance}),
            weigh_lamps({.of_bounce = as_power_weight}, {LightSampling::balance}),
        },
};

inline MistakeForm take_fewer_samples(int divisor) {
    return {.can_show =
                [divisor](const SceneTraits& scene) {
                    return is_path_traced(scene) && 4 * scene.settings.samples > divisor;
                },
            .sought_in = SoughtIn::paths,
            .edit_world =
                [divisor](World& world) { world.settings.samples = std::max(world.settings.samples / divisor, 1); }};
}

/// The program ignores next-event estimation or MIS, or it takes too few samples.
inline const Mistake too_noisy{
    .id = "too-noisy",
    .stage = Stage::bounce,
    .second_stage = Stage::output,
    .summary = "The noise is far above what this scene's estimator and sample count should give.",
    .advice =
        "Check that you take every sample, each with fresh random numbers, and that you stratify, sample the lights "
        "and choose directions as the scene asks.",
    .forms =
        {
            weigh_lamps({.of_lamp_sample = no_weight, .of_bounce = full_weight}, with_lamp_samples),
            weigh_lamps({.of_lamp_sample = full_weight, .of_bounce = no_weight}, with_mis),
            take_fewer_samples(4),
            take_fewer_samples(16),
            take_fewer_samples(64),
            take_fewer_samples(256),
        },
};

/// A lamp takes the diffuse colour of the scene's last other material, as a loader's current material would give it.
inline void let_lamps_reflect(World& world) {
    Reflectance current;
    for (const Material& material : world.materials) {
        if (!material.emission && !rgb(material.diffuse).isZero(0)) current = material.diffuse;
    }
    for (Material& material : world.materials) {
        if (material.emission) material.diffuse = current;
    }
}

inline const Mistake lamp_is_shaded{
    .id = "lamp-is-shaded",
    .stage = Stage::ambient,
    .second_stage = Stage::bounce,
    .summary = "Lamps reflect light as well as giving it.",
    .advice = "A ray that hits a lamp returns the lamp's radiance, or black from behind. The path ends there.",
    .forms = {{.sought_in = SoughtIn::paths, .changes_paths = true, .edit_world = let_lamps_reflect}},
};

/// Schlick's F takes the cosine between the normal and L, or V, in place of that between H and either.
inline MistakeForm take_fresnel_from_normal(bool with_light) {
    const auto make = [with_light](Steps& steps) {
        steps.brdf = [with_light, right = steps.brdf](const Surface& at, const Vector3& to_light) {
            BrdfValue value = right(at, to_light);
            if (!std::holds_alternative<GgxBrdf>(at.material->brdf) || value.specular.isZero(0)) return value;
            const Rgb head_on = rgb(at.material->specular);
            const auto fresnel = [&](double cosine) -> Rgb {
                return head_on + (1 - head_on) * std::pow(1 - cosine, 5);
            };
            value.specular *= fresnel(at.normal.dot(with_light ? to_light : at.to_viewer)) /
                              fresnel((to_light + at.to_viewer).normalized().dot(to_light));
            return value;
        };
    };
    return {.make = make};
}

inline const Mistake fresnel_of_normal{
    .id = "fresnel-of-normal",
    .stage = Stage::highlight,
    .summary = "Rough surfaces are too bright at a grazing angle, since Fresnel's term is taken from the normal.",
    .advice = "The facets that reflect L to V face along H. So F = specular + (1 - specular) (1 - L.H)^5.",
    .forms = only_in_probes({take_fresnel_from_normal(true), take_fresnel_from_normal(false)}),
};

/// Phong's lobe is a power of a negative number outside the lobe. A sample that met one is black, or is not counted.
inline MistakeForm drop_nan_samples(bool counts_them) {
    const auto make = [counts_them](Steps& steps) {
        steps.brdf = [right = steps.brdf](const Surface& at, const Vector3& to_light) {
            BrdfValue value = right(at, to_light);
            if (!rgb(at.material->specular).isZero(0) && reflect(at.to_viewer, at.normal).dot(to_light) < 0)
                value.specular = Rgb::Constant(std::nan(""));
            return value;
        };
        steps.average = [counts_them](std::span<const Rgb> samples, const FilmSettings&) -> Rgb {
            Rgb sum = Rgb::Zero();
            double count = 0;
            for (const Rgb& sample : samples) {
                if (sample.allFinite()) sum += sample;
                if (sample.allFinite() || counts_them) ++count;
            }
            return sum / std::max(count, 1.0);
        };
    };
    return {.changes_paths = true, .make = make};
}

inline const Mistake nan_samples_dropped{
    .id = "nan-samples-dropped",
    .stage = Stage::highlight,
    .second_stage = Stage::output,
    .summary = "Light is lost near glossy surfaces, since samples that are not a number are thrown away.",
    .advice =
        "Dropping a NaN drops the rest of that sample's light too. Find its source: clamp a cosine to 0 before pow, "
        "and end a path whose density is 0.",
    .forms = only_in_probes({drop_nan_samples(true), drop_nan_samples(false)}),
};

}  // namespace rt::mistakes
