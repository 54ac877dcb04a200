// Mistakes on the way from a pixel's samples to the file.
#pragma once

#include "src/teach/judge/regions.h"
#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

inline const Mistake flipped_vertically{
    .id = "flipped-vertically",
    .stage = Stage::output,
    .second_stage = Stage::outline,
    .summary = "The picture is upside down.",
    .advice =
        "The window's y points up, a BMP stores its bottom row first, and most image libraries count rows from the "
        "top. Look where a sample's row becomes a row of the image.",
    .forms = {{.sought_in = SoughtIn::both, .moves_everything = true, .edit_picture = {.flips_vertically = true}}},
};

inline const Mistake flipped_horizontally{
    .id = "flipped-horizontally",
    .stage = Stage::outline,
    .second_stage = Stage::output,
    .summary = "The picture is mirrored left to right.",
    .advice =
        "Column 0 lies at the window's l. Check the order of the corners between which you interpolate, and of any "
        "cross product that makes the camera's right vector.",
    .forms = {{.sought_in = SoughtIn::both, .moves_everything = true, .edit_picture = {.flips_horizontally = true}}},
};

inline const Mistake red_blue_swapped{
    .id = "red-blue-swapped",
    .stage = Stage::output,
    .summary = "Red and blue are exchanged.",
    .advice = "A BMP stores blue, then green, then red. Look where a colour becomes three bytes.",
    .forms = {{.sought_in = SoughtIn::both, .edit_picture = {.swaps_red_and_blue = true}}},
};

/// `coach` finds it by reading the picture in the other order.
inline const Mistake transposed{
    .id = "transposed",
    .stage = Stage::output,
    .summary = "Rows and columns are exchanged, so a square picture lies on its side and any other is scrambled.",
    .advice =
        "A picture's file holds one row after another, so pixel (x, y) has the index y * width + x. Look for the "
        "loop over x outside the loop over y, and for x and y in each other's places.",
};

inline const Mistake no_clamp{
    .id = "no-clamp",
    .stage = Stage::output,
    .summary = "The brightest places wrap round to dark or odd colours.",
    .advice = "Clamp each channel to 0..1 before multiplying by 255 and storing it in a byte.",
    .forms = {{.part = "levels", .edit_picture = {.wraps_levels = true}}},
};

inline MistakeForm use_gamma(double wrong) {
    const auto is_other_kind = [wrong](const SceneTraits& scene) {
        return (gamma_of(scene.settings.film) == 1) != (wrong == 1);
    };
    const auto edit = [wrong](World& world) {
        FilmSettings& film = world.settings.film;
        film.gamma = wrong;
        if (film.tone_map) film.tone_map->gamma.reset();
    };
    return {.part = "levels",
            .can_show = is_other_kind,
            .sought_in = wrong == 1 ? SoughtIn::paths : SoughtIn::both,
            .edit_world = edit};
}

inline const Mistake gamma_applied{
    .id = "gamma-applied",
    .stage = Stage::output,
    .summary = "The picture is washed out by a gamma of 2.2.",
    .advice = "This scene asks for linear levels: clamp, then multiply by 255.",
    .forms = {use_gamma(2.2)},
};

inline const Mistake gamma_missing{
    .id = "gamma-missing",
    .stage = Stage::output,
    .summary = "The picture is too dark and harsh, since the scene's gamma is not applied.",
    .advice = "Raise each channel of the pixel's mean to the power 1 / gamma.",
    .forms = {use_gamma(1)},
};

inline MistakeForm take_background_from_picture(bool bounces_see_it) {
    return {.can_show = [](const SceneTraits& scene) { return scene.background.has_value(); },
            .copy_from_picture =
                [bounces_see_it](World& world, const SceneTraits& scene) {
                    world.settings.background = scene.background.value();
                    world.settings.compatibility.bounces_see_background = bounces_see_it;
                }};
}

inline const Mistake background_not_black{
    .id = "background-not-black",
    .stage = Stage::output,
    .summary = "The background has a colour.",
    .advice = "A ray that hits nothing is black. Check also that each pixel starts from 0.",
    .forms = {take_background_from_picture(/*bounces_see_it=*/true),
              take_background_from_picture(/*bounces_see_it=*/false)},
};

// `diagnose` judges antialiasing apart from its search, by counting the in-between pixels on sharp edges.

inline const Mistake no_antialiasing{
    .id = "no-antialiasing",
    .stage = Stage::output,
    .summary = "Edges are jagged: each pixel has the colour of a single ray.",
    .advice =
        "Trace several rays through different points of each pixel and average them. Check that the offsets are not "
        "lost to integer division, and that each sample is added to the pixel and does not replace it.",
    .forms = {{.sought_in = SoughtIn::neither, .edit_world = [](World& world) { world.settings.samples = 1; }}},
};

inline Vector2 sample_in_middle_row(Tracer& tracer, int sample) { return {sample_position(tracer, sample).x(), 0.5}; }

inline const Mistake antialiasing_one_axis{
    .id = "antialiasing-one-axis",
    .stage = Stage::output,
    .summary = "Edges are smooth in one direction and jagged in the other.",
    .advice =
        "Move each sample in both x and y. Look for an inner loop that uses the outer loop's offset, or for none at "
        "all.",
    .forms = {{.sought_in = SoughtIn::neither,
               .make = [](Steps& steps) { steps.sample_position = sample_in_middle_row; }}},
};

/// With nine samples, these are the centres of a pixel and of its neighbours.
inline Vector2 sample_in_neighbours(Tracer& tracer, int sample) {
    return 3 * sample_position(tracer, sample) - Vector2(1, 1);
}

inline const Mistake blurred{
    .id = "blurred",
    .stage = Stage::output,
    .summary = "The picture is blurred: each pixel is mixed with its neighbours.",
    .advice = "Antialiasing averages several rays within one pixel. It does not average pixels that are already drawn.",
    .forms = {{.sought_in = SoughtIn::neither,
               .edit_world = [](World& world) { world.settings.samples = 9; },
               .make = [](Steps& steps) { steps.sample_position = sample_in_neighbours; }}},
};

inline bool has_several_samples(const SceneTraits& scene) { return scene.settings.samples > 1; }

inline Rgb sum_of_samples(std::span<const Rgb> samples, const FilmSettings& film) {
    return average(samples, film) * static_cast<double>(samples.size());
}

/// A path tracer takes the scene's number of samples. Another program may choose its own.
inline const Mistake samples_not_averaged{
    .id = "samples-not-averaged",
    .stage = Stage::output,
    .summary = "The picture is several times too bright.",
    .advice = "Divide the sum of a pixel's samples by their number.",
    .forms = {{.can_show = has_several_samples,
               .sought_in = SoughtIn::paths,
               .make = [](Steps& steps) { steps.average = sum_of_samples; }},
              {.can_show = has_several_samples, .edit_picture = {.gain = 4}},
              {.can_show = has_several_samples, .edit_picture = {.gain = 9}},
              {.can_show = has_several_samples, .edit_picture = {.gain = 16}}},
};

/// What a program does to each sample that it should do only to their mean.
struct EachSample {
    bool is_clamped = false, has_gamma = false;
};

inline MistakeForm develop_before_averaging(EachSample each) {
    const auto can_show = [each](const SceneTraits& scene) {
        const FilmSettings& film = scene.settings.film;
        return has_several_samples(scene) && !film.needs_whole_image() && (!each.has_gamma || film.gamma != 1);
    };
    // The film applies its gamma to the result, so that much is taken out again at the end.
    const auto wrong_average = [each](std::span<const Rgb> samples, const FilmSettings& film) -> Rgb {
        const double gamma = each.has_gamma ? film.gamma : 1;
        Color sum = Color::Zero();
        for (const Rgb& sample : samples) {
            const Color color = sample.min(each.is_clamped ? 1 : infinity).cast<float>();
            sum += color.unaryExpr([gamma](float value) { return apply_gamma(value, gamma); });
        }
        const Color mean = sum / static_cast<float>(samples.size());
        return rgb(mean.unaryExpr([gamma](float value) { return remove_gamma(value, gamma); }).eval());
    };
    return {.can_show = can_show, .sought_in = SoughtIn::paths, .make = [=](Steps& steps) {
                steps.average = wrong_average;
            }};
}

inline const Mistake clamp_before_averaging{
    .id = "clamp-before-averaging",
    .stage = Stage::output,
    .summary = "Light is lost, since each sample is clamped to 1.",
    .advice = "A rare bright sample makes up for many dark ones. Clamp only the pixel's mean.",
    .forms = {develop_before_averaging({.is_clamped = true})},
};

inline const Mistake gamma_before_averaging{
    .id = "gamma-before-averaging",
    .stage = Stage::output,
    .summary = "Noisy places are too dark, since each sample goes through the gamma.",
    .advice = "Average a pixel's samples as they are, and apply the gamma once, to their mean.",
    .forms = {develop_before_averaging({.has_gamma = true}),
              develop_before_averaging({.is_clamped = true, .has_gamma = true})},
};

}  // namespace rt::mistakes
