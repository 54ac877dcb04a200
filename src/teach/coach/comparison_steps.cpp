// Judges a step by comparing its probes with the model of the program, and says whose fault a difference is.
#include <fmt/format.h>

#include <algorithm>

#include "src/teach/coach/ladder_run.h"
#include "src/teach/coach/measurements.h"
#include "src/teach/judge/grain.h"

namespace rt::coach {

void LadderRun::compare_probes(const Step& step) {
    Record& record = records_[step.id];
    const std::vector<Trial> trials = run_probes(step);
    for (const Trial& trial : trials) {
        const Probe& probe = *trial.probe;
        if (!probe.counts_only_if_named) record.experiments.insert(trial.experiment);
        const Fit fit = trial.experiment->compare(program_);
        if (fit.agrees()) {
            settled_.push_back(trial.experiment);
        } else if (record.is_unexplained) {
            // The step is wrong already, but this probe may still give one of its mistakes a name.
            if (explain(step, trial, fit, /*is_in_doubt=*/true)) settled_.push_back(trial.experiment);
            continue;
        } else {
            // A feature that works in one probe is written, whatever another probe shows.
            const auto shows_feature = [&](const Trial& other) {
                return &other != &trial && !is_blank(*other.picture, program_.background) &&
                       other.experiment->agrees(program_);
            };
            const bool may_be_unwritten = probe.is_own_feature || trial.aspect == Aspect::means ||
                                          std::none_of(trials.begin(), trials.end(), shows_feature);
            if (!judge_difference(step, trial, fit, may_be_unwritten)) return;
        }
        if (!probe.control.empty() && !record.is_wrong && !noise_responds(step, trial)) return;
    }
    if (outcome_of(step) != Outcome::right || program_.mistakes.empty() || would_show_fault(step, trials)) return;
    for (const MistakeForm* form : program_.mistakes) {
        const bool hides = !trials.front().experiment->agrees(program_.without(form));
        if (hides || !record.blocked_by) record.blocked_by = home_of(form->mistake->id);
    }
}

/// Has the program draw those probes of `step` whose needs work, up to the first that it fails to draw.
std::vector<LadderRun::Trial> LadderRun::run_probes(const Step& step) {
    Record& record = records_[step.id];
    const Step* const ambient = course_.find("ambient");
    std::vector<Trial> trials;
    for (const Probe& probe : step.probes) {
        const bool lacks_colors = ambient && !follows_materials_ && !program_.has("last-material") &&
                                  probe.aspect != Aspect::outline && &step != ambient;
        const Step* obstacle = lacks_colors ? ambient : missing_need(probe.needs);
        if (!obstacle) obstacle = doubtful_need(probe.needs);
        if (obstacle && trials.empty()) {
            record.blocked_by = obstacle;
            break;
        }
        if (obstacle) {
            record.left_out.push_back(probe.name);
            continue;
        }
        const std::optional<Trial> trial = run(step, probe);
        if (!trial) break;
        trials.push_back(*trial);
    }
    record.fails_only_later = !trials.empty();
    return trials;
}

/// The model does not draw the trial's picture. Returns false if the step's later probes can tell nothing more.
bool LadderRun::judge_difference(const Step& step, const Trial& trial, Fit fit, bool may_be_unwritten) {
    Record& record = records_[step.id];
    const Probe& probe = *trial.probe;
    const Step* const doubt = doubt_about(step);
    const auto is_unseen = [&](std::string_view need) { return records_.at(need).blocked_by != nullptr; };
    const bool shows_nothing = is_blank(*trial.picture, program_.background) && !probe.counts_only_if_named;
    if (doubt && (shows_nothing || std::any_of(step.needs.begin(), step.needs.end(), is_unseen))) {
        record.blocked_by = doubt;
        return false;
    }

    // Acne is plain to see, whatever else is wrong. It goes into the model first, so that the rest shows through it.
    if (step.term == Term::diffuse && !program_.has("shadow-acne") && has_dark_specks(*trial.picture)) {
        adopt(step, trial, fit, program_.with(forms_of({"shadow-acne"}, traits_of(trial)).front()));
        fit = trial.experiment->compare(program_);
    }
    if (!fit.agrees() && may_be_unwritten && looks_unwritten(step, trial, fit)) return false;
    if (fit.agrees() || explain(step, trial, fit, doubt != nullptr)) {
        settled_.push_back(trial.experiment);
        return true;
    }
    // The imitation of a mistake need not be true to the last pixel, and a program may make it only in some cases.
    if (probe.counts_only_if_named || (fit.is_slight && !program_.mistakes.empty())) return true;
    for (const MistakeForm* form : program_.mistakes) {
        if (!lists(step.absences, form->mistake->id) && trial.experiment->agrees(program_.without(form))) return true;
    }

    if (step.term == Term::ambient && !follows_materials_) {
        mark_unwritten(step, trial, "A shape's colour does not depend on its material yet.", fit);
    } else if (step.id == "diffuse" && has_flat_colors(*trial.picture, program_.background)) {
        mark_unwritten(step, trial, "Each ball has one flat colour.", fit);
    } else if (const Step* const other = doubt ? doubt : other_cause(step, trial, fit)) {
        if (other != &step) record.blocked_by = other;
        record.is_unexplained = other == &step;
    } else {
        record.is_unexplained = !probe.is_special_case;
        if (fit.is_only_black && is_geometry(trial.aspect) && step.id != "crowd") loses_shapes_ = &step;
        note(step, trial, fit);
        mark_wrong(step, trial, describe_difference(probe, fit));
        if (step.term == Term::falloff && !probe.is_special_case)
            mark_wrong(step, trial, describe_fading(*trial.experiment, program_));
        return true;
    }
    return false;
}

/// Returns a step whose fault could spoil every probe of `step`.
const Step* LadderRun::doubt_about(const Step& step) const {
    if (const Step* const need = doubtful_need(step.needs)) {
        // Acne may keep a need from being shown right, but it makes no pixel too bright.
        const bool is_acne = program_.has("shadow-acne") && need == home_of("shadow-acne") && !has_had_turn(*need);
        if (!is_acne) return need;
    }
    if (step.method != Method::combination) return nullptr;
    const auto wrong =
        std::find_if(course_.steps.begin(), course_.steps.end(), [&](const Step& other) { return has_blamed(other); });
    return wrong == course_.steps.end() || &*wrong == &step ? nullptr : &*wrong;
}

/// No change to the model gives the trial's picture. Returns a step whose fault that may be, although `step` does not
/// need it.
const Step* LadderRun::other_cause(const Step& step, const Trial& trial, const Fit& fit) const {
    if (fit.kind == Fit::Kind::hidden_by_acne)
        return home_of(program_.has("shadow-acne") ? "shadow-acne" : "mirror-acne");
    // A surface that has gone dark has no edge.
    if (needs_lights_ && is_geometry(trial.aspect) && fit.is_only_black) return course_.find("ambient");
    // Shapes that vanish from the probes of several steps most likely have one cause.
    if (fit.is_only_black && loses_shapes_ && loses_shapes_ != &step) return loses_shapes_;
    for (const std::string_view id : step.affected_by) {
        const Step* const doubt = missing_need({id}) ? nullptr : doubtful_need({id});
        if (doubt) return doubt;
    }
    // A mistake whose own step has not been probed yet may be imitated only in part.
    for (const MistakeForm* form : program_.mistakes) {
        const Step* const home = home_of(form->mistake->id);
        if (has_had_turn(*home) || form->range.has_acne()) continue;
        if (trial.experiment->compare(program_.without(form)).wrong_pixels != fit.wrong_pixels) return home;
    }
    return nullptr;
}

bool LadderRun::looks_unwritten(const Step& step, const Trial& trial, const Fit& fit) {
    const auto is_drawn = [&](const std::string& scene) { return make_experiment(trial, scene)->agrees(program_); };
    if (std::none_of(trial.probe->unwritten.begin(), trial.probe->unwritten.end(), is_drawn)) return false;
    mark_unwritten(step, trial,
                   fmt::format("The probe '{}' shows {}. Your picture is the one that a program without this feature "
                               "draws. If you have written it, it has no effect here.",
                               trial.probe->name, trial.probe->shows),
                   fit);
    return true;
}

/// The step's feature changes only the noise, so the program's picture is held against its own with the feature off.
bool LadderRun::noise_responds(const Step& step, const Trial& trial) {
    constexpr double least_change = 1.12;
    const Attempt& control = pictures_.get(control_scene(*trial.probe));
    if (!control.picture || control.picture->width != trial.picture->width ||
        control.picture->height != trial.picture->height)
        return true;
    if (!trial.probe->lowers_noise) {
        if (*trial.picture != *control.picture) return true;
        mark_unwritten(step, trial, "Turning it on does not change the picture at all.");
        return false;
    }
    const double ratio = total_noise_ratio(*trial.picture, *control.picture, 1);
    if (1 / ratio > least_change) return true;

    // A control that is itself wrong may have too little noise.
    Trial off = trial;
    off.picture = &*control.picture;
    if (!make_experiment(off, trial.probe->control)->agrees(program_)) return true;
    const std::string fact = fmt::format(
        "The means are right. But the probe '{0}' has {1:.2f} times the noise of '{0}-off', and should have clearly "
        "less.",
        trial.probe->name, ratio);
    if (ratio > least_change) {
        mark_wrong(step, trial, fact, "too-noisy");
        records_[step.id].closeness = 0.5;
    } else {
        mark_unwritten(step, trial, fact);
    }
    return false;
}

/// The mistakes found so far may hide a step, so that its probes would agree whatever the program did there.
bool LadderRun::would_show_fault(const Step& step, const std::vector<Trial>& trials) {
    for (const Trial& trial : trials) {
        if (is_blank(*trial.picture, program_.background)) continue;
        const Forms forms = forms_of(joined(step.absences, step.mistakes), trial.experiment->scene().traits());
        const auto shows = [&](const MistakeForm* form) { return !trial.experiment->agrees(program_.with(form)); };
        if (forms.empty() || trial.aspect == Aspect::means || std::any_of(forms.begin(), forms.end(), shows))
            return true;
    }
    return false;
}

}  // namespace rt::coach
