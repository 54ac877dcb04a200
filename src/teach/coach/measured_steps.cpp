// Judges the steps that are measured, and not compared: the file, the window, the edges and antialiasing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "src/teach/coach/ladder_run.h"
#include "src/teach/coach/measurements.h"

namespace rt::coach {
namespace {

Vector2 window_size(const World& world) {
    return {world.camera.right - world.camera.left, world.camera.top - world.camera.bottom};
}

std::string shift_words(const Vector2& shift) {
    std::vector<std::string> ways;
    if (std::abs(shift.x()) > 0.2)
        ways.push_back(fmt::format("{:.1f} to the {}", std::abs(shift.x()), shift.x() > 0 ? "right" : "left"));
    if (std::abs(shift.y()) > 0.2)
        ways.push_back(fmt::format("{:.1f} {}", std::abs(shift.y()), shift.y() > 0 ? "down" : "up"));
    return fmt::format("In pixels, each ray goes {} from its pixel's centre.", fmt::join(ways, " and "));
}

}  // namespace

void LadderRun::check_file(const Step& step) {
    const Probe& probe = step.probes.front();
    // A program may stumble over a scene that has no light.
    needs_lights_ = !pictures_.get(main_scene(probe)).picture && pictures_.get(lit_scene(probe)).picture;
    const Trial* const trial = run(step, probe);
    if (!trial || course_.extension != ".test") return;
    const std::array<int, 2> size = load_probe(probe.scene, course_.extension).settings.picture.size.value();
    if (trial->picture().width == size[0] && trial->picture().height == size[1]) return;
    mark_wrong(step, *trial,
               fmt::format("The picture is {}x{}, and the scene asks for {}x{}.", trial->picture().width,
                           trial->picture().height, size[0], size[1]));
    records_[step.id].closeness = 0.5;
}

void LadderRun::measure_window(const Step& step) {
    Record& record = records_[step.id];
    const Trial *shown = nullptr, *blank = nullptr;
    for (const Probe& probe : step.probes) {
        for (const bool is_lit : {false, true}) {
            if (is_lit ? probe.lit.empty() : needs_lights_ && !probe.lit.empty()) continue;
            const Trial* const trial = try_probe(step, probe, is_lit);
            if (!trial) continue;
            background_ = trial->setup.background;
            if (trial->is_blank) {
                if (!blank) blank = trial;
            } else if (fit_window_to(step, *trial) || (!shown && fit_transposed(step, *trial))) {
                needs_lights_ |= is_lit;
                return;
            } else if (!shown) {
                shown = trial;
            }
        }
    }

    // A program may blacken each hit whose mirror ray misses.
    if (course_.detours.contains(Detour::unmirrored)) {
        const Trial* const trial = try_probe(step, step.probes.front(), Detours{Detour::unmirrored});
        if (trial) background_ = trial->setup.background;
        if (trial && fit_window_to(step, *trial)) {
            avoids_mirror_rays_ = true;
            return;
        }
    }
    background_ = shown ? shown->setup.background : Background();
    if (shown) {
        const Fit fit = shown->experiment->compare(program_);
        if (looks_unwritten(step, *shown, fit)) return;
        record.is_unexplained = true;
        note(step, *shown, fit);
        mark_wrong(step, *shown,
                   fmt::format("The probe '{}' shows {}. No flip, zoom or shift of the window gives these outlines. In "
                               "your picture, {}",
                               shown->scene.name, shown->probe->shows, fit.facts));
    } else if (blank) {
        mark_unwritten(
            step, *blank,
            fmt::format("The probe '{}' shows {}, and the picture shows only background. If you do trace rays, "
                        "they all miss or every hit is black.",
                        blank->scene.name, blank->probe->shows));
    } else {
        run(step, step.probes.front());
    }
}

/// Returns true if the trial's picture fits once it is read by columns. All later pictures are then read so.
bool LadderRun::fit_transposed(const Step& step, const Trial& trial) {
    for (const Transposition how : {Transposition{false, false}, {true, false}, {false, true}}) {
        Trial turned = trial;
        turned.setup.picture = &untransposed_.emplace_back(untransposed(trial.picture(), how));
        turned.experiment = make_experiment(turned.setup);
        if (!fit_window(*turned.experiment, program_)) continue;
        transposition_ = how;
        const Step& orientation = *course_.find("orientation");
        mark_wrong(orientation, trial, std::string(find_mistake("transposed").summary), "transposed");
        return fit_window_to(step, turned);
    }
    return false;
}

/// Returns a window that gives the trial's outlines, with or without one listed mistake. That mistake is noted.
std::optional<WindowFit> LadderRun::find_window(const Trial& trial) {
    if (std::optional<WindowFit> fitted = fit_window(*trial.experiment, program_)) return fitted;
    const Fit fit = trial.experiment->compare(program_);
    const Ids far_reaching{"fovy-in-radians",         "fovy-half-angle",        "shape-missing",
                           "numbers-cut-to-integers", "ray-direction-as-point", "rays-not-from-eye"};
    for (const MistakeForm* form : forms_of(far_reaching, traits_of(trial))) {
        if (!home_of(form->mistake->id)) continue;
        std::optional<WindowFit> fitted = fit_window(*trial.experiment, program_.with(form));
        // With a shape less, a free window would fit too much.
        if (!fitted || !fitted->map.has_right_size()) continue;
        program_ = program_.with(form);
        findings_[form->mistake] = {form->mistake, fit.wrong_pixels};
        note(*home_of(form->mistake->id), trial, fit);
        return fitted;
    }
    return std::nullopt;
}

/// Takes such a window as the program's, and names what is wrong with it. Returns false if there is none.
bool LadderRun::fit_window_to(const Step& step, const Trial& trial) {
    const std::optional<WindowFit> fitted = find_window(trial);
    if (!fitted) return false;

    program_.window = fitted->map;
    follows_materials_ = fitted->channels.has_value();
    program_.takes_one_sample = count_colors(trial.picture()) <= 4;  // Those of three flat shapes and the background.
    program_.channels = fitted->channels.value_or(program_.channels);
    name_window(step, trial);
    name_sample_place(step, trial);
    name_orientation(trial);
    if (!background_.is_black()) {
        const MistakeForm* const form = forms_of({"background-not-black"}, traits_of(trial)).front();
        program_ = program_.with(form);
        findings_[form->mistake] = {form->mistake, trial.picture().channels.size() / 3};
        note(*home_of(form->mistake->id), trial);
    }
    settled_.push_back(trial.experiment);
    return true;
}

/// If a listed mistake gives the window's size, it takes the place of the measurement, since it holds for any camera.
void LadderRun::name_window(const Step& step, const Trial& trial) {
    Vector2& scale = program_.window.scale;
    if (program_.window.has_right_size()) return;
    const Vector2 measured = scale.cwiseAbs();
    const std::string fact = fmt::format(
        "The window is {:.2f} times as wide as it should be, and {:.2f} times as high.", measured.x(), measured.y());
    ProgramModel unscaled = program_;
    unscaled.window.scale = scale.cwiseSign();
    const Fit fit = trial.experiment->compare(unscaled);
    note(step, trial, fit);

    ProbeScene& scene = trial.experiment->scene();
    const Vector2 right = window_size(scene.as_seen_by({}).value().scene.world);
    for (const MistakeForm* form : forms_of(step.mistakes, scene.traits())) {
        const Vector2 own =
            window_size(scene.as_seen_by({.mistakes = {form}}).value().scene.world).cwiseQuotient(right);
        if (!WindowMap{measured.cwiseQuotient(own)}.has_right_size()) continue;
        scale = scale.cwiseQuotient(own);
        program_ = program_.with(form);
        findings_[form->mistake] = {form->mistake, fit.wrong_pixels};
        return mark_wrong(step, trial, fact);
    }
    mark_wrong(step, trial, fact, "field-of-view");
}

void LadderRun::name_sample_place(const Step& step, const Trial& trial) {
    constexpr double slack = 0.25;
    const Vector2 shift = program_.window.shift;
    const double largest = shift.cwiseAbs().maxCoeff();
    // Where the samples' places are open, they may lie anywhere up to the next pixel's centre.
    const double allowed = course_.fixes_sample_place ? slack : 1 + slack + trial.picture().width / 1000.0;
    if (largest <= allowed) return;
    const Vector2 halves = (2 * shift).array().round();
    const bool is_listed =
        course_.fixes_sample_place && (shift - halves / 2).cwiseAbs().maxCoeff() < 0.2 && largest < 1.75;
    const auto has_half = [](double count) { return std::fmod(count, 2) != 0; };
    if (!is_listed) return mark_wrong(step, trial, shift_words(shift));
    if (has_half(halves.x()) || has_half(halves.y())) mark_wrong(step, trial, shift_words(shift), "pixel-corners");
    if (largest > 0.75) mark_wrong(*course_.find("edges"), trial, shift_words(shift), "rows-off-by-one");
}

void LadderRun::name_orientation(const Trial& trial) {
    const Step& step = *course_.find("orientation");
    const auto name = [&](std::string_view id) { mark_wrong(step, trial, std::string(find_mistake(id).summary), id); };
    // Which way up a transposed picture was meant to be cannot be told.
    if (program_.window.scale.y() < 0 && !transposition_) name("flipped-vertically");
    if (program_.window.scale.x() < 0 && !transposition_) name("flipped-horizontally");
    const auto& [red, green, blue] = program_.channels;
    constexpr std::array<std::string_view, 3> names{"red", "green", "blue"};
    if (!follows_materials_) {
        records_[step.id].facts.emplace_back("The order of the channels will show once shapes have their own colours.");
    } else if (red == 2 && blue == 0) {
        name("red-blue-swapped");
    } else if (red != 0 || blue != 2) {
        mark_wrong(step, trial,
                   fmt::format("Red comes out as {}, green as {} and blue as {}.", names[std::size_t(red)],
                               names[std::size_t(green)], names[std::size_t(blue)]));
    }
    const auto right_parts =
        (transposition_ ? 0 : (program_.window.scale.array() > 0).count()) + int(red == 0 && blue == 2);
    records_[step.id].closeness = 0.25 * static_cast<double>(right_parts);
}

void LadderRun::check_edges(const Step& step) {
    const Trial* const trial = run(step, step.probes.front());
    if (!trial) return;
    const std::vector<std::string> edges = unwritten_edges(trial->picture());
    if (!edges.empty()) {
        mark_wrong(step, *trial,
                   fmt::format("A ball fills the picture, but does not show in {}.", fmt::join(edges, " or ")),
                   "edge-not-written");
        return;
    }
    const Bitmap& picture = trial->picture();
    const auto is_filled = [&](int x, int y) { return !trial->setup.background.holds(picture.at(x, y)); };
    const bool reaches_edges =
        is_filled(unjudged_border, picture.height / 2) && is_filled(picture.width / 2, unjudged_border);
    const Step* const doubt = doubtful_need(step.needs);
    if (!reaches_edges) records_[step.id].blocked_by = doubt ? doubt : course_.find(step.needs.front());
}

void LadderRun::measure_antialiasing(const Step& step) {
    const Trial* trial = run(step, step.probes.front());
    if (trial && trial->is_blank) trial = try_probe(step, step.probes.front(), /*is_lit=*/true);
    const std::optional<Blends> blends = trial ? count_blends(trial->picture(), trial->setup.background) : std::nullopt;
    if (!blends) {
        const Step* const doubt = doubtful_need(step.needs);
        records_[step.id].blocked_by = doubt ? doubt : course_.find("ambient");
        return;
    }
    const auto [fewer, more] = std::minmax(blends->along_rows, blends->along_columns);
    const std::string fact = fmt::format(
        "A row has {:.2f} in-between pixels where it crosses an edge, and a column {:.2f}. A grid of 2 by 2 "
        "gives about 0.5.",
        blends->along_rows, blends->along_columns);
    // Samples that all lie on one row still blend a slanted edge. A pattern that is merely lopsided blends it more.
    const bool has_one_axis = fewer < std::min(2 * blends->slant, 0.22) * more;
    if (has_one_axis || fewer > 1.8) records_[step.id].closeness = 0.5;
    if (more < 0.03) {
        mark_unwritten(step, *trial, "Edges are jagged: each pixel has the colour of a single ray.");
    } else if (has_one_axis) {
        mark_wrong(step, *trial, fact, "antialiasing-one-axis");
    } else if (fewer > 1.8) {
        mark_wrong(step, *trial, fact, "blurred");
    }
}

}  // namespace rt::coach
