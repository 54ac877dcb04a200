// Judges a step by comparing its probes with the model of the program, and says whose fault a difference is.
#include <fmt/format.h>

#include <algorithm>

#include "src/teach/coach/ladder_run.h"
#include "src/teach/coach/measurements.h"
#include "src/teach/judge/grain.h"

namespace rt::coach {

void LadderRun::compare_probes(const Step& step) {
    const ProgramModel before = program_;
    std::vector<Trial> trials = run_probes(step);
    if (avoid_mirror_rays(step, trials)) trials = run_probes(step);
    if (avoid_spheres(step, trials)) trials = run_probes(step);
    weigh_trials(step, trials);
    find_detour(step, before);
}

/// A probe that another step's fault may have spoiled is left out. The step is blocked if most of them are, not
/// counting those whose own needs are in doubt.
void LadderRun::weigh_trials(const Step& step, const std::vector<Trial>& trials) {
    Record& record = records_[step.id];
    std::vector<Trial> judged;
    std::size_t hidden = 0;
    const Step* hider = nullptr;
    for (const Trial& trial : trials) {
        const Probe& probe = *trial.probe;
        const Fit fit = trial.experiment->compare(program_);
        Verdict verdict;
        if (fit.agrees()) {
            settled_.push_back(trial.experiment);
        } else if (record.is_unexplained) {
            // The step is wrong already, but this probe may still give one of its mistakes a name.
            if (!explain(step, trial, fit, /*is_in_doubt=*/true)) question_names(step, trial, fit);
        } else {
            verdict = judge_difference(step, trial, fit, may_be_unwritten(trial, trials));
        }
        if (verdict.hidden_by) {
            hider = verdict.hidden_by;
            record.left_out.push_back(probe.name);
            // Through noise, the other probes may agree although the feature is not there at all.
            const bool is_decisive = probe.aspect == Aspect::means && !probe.is_special_case &&
                                     !(probe.control.empty() && probe.unwritten.empty());
            if (!doubtful_need(probe.needs)) hidden = is_decisive ? trials.size() + 1 : hidden + 1;
            if (2 * hidden > trials.size()) break;
            continue;
        }
        if (!probe.counts_only_if_named) judged.push_back(trial);
        if (!probe.counts_only_if_named && !probe.is_overview) record.experiments.insert(trial.experiment);
        if (verdict.ends_step || (!probe.control.empty() && !record.is_wrong && !noise_responds(step, trial))) return;
    }
    if (outcome_of(step) != Outcome::right || (!hider && program_.mistakes.empty() && !detoured_step())) return;
    if (judged.size() >= hidden && would_show_fault(step, record.covered > 0 ? trials : judged)) return;
    record.blocked_by = hider ? hider : hider_of(step, trials.front());
}

/// A feature that works in one probe, or that draws something where its lack would not, is written.
bool LadderRun::may_be_unwritten(const Trial& trial, const std::vector<Trial>& trials) {
    const auto shows_feature = [&](const Trial& other) {
        if (&other == &trial || other.is_blank) return false;
        return (trial.is_blank && other.probe->unwritten == trial.probe->unwritten) ||
               other.experiment->agrees(program_);
    };
    return trial.probe->is_own_feature || trial.setup.aspect == Aspect::means ||
           std::none_of(trials.begin(), trials.end(), shows_feature);
}

/// The model does not draw the trial's picture.
LadderRun::Verdict LadderRun::judge_difference(const Step& step, const Trial& trial, Fit fit, bool can_be_unwritten) {
    Record& record = records_[step.id];
    const Probe& probe = *trial.probe;
    const Step* const doubt = doubt_about(step) ? doubt_about(step) : doubtful_need(probe.needs);
    const Ids needs = joined(step.needs, probe.needs);
    const auto is_unseen = [&](std::string_view need) { return records_.at(need).blocked_by != nullptr; };
    const bool shows_nothing = trial.is_blank && !probe.counts_only_if_named;
    if (doubt && (shows_nothing || std::any_of(needs.begin(), needs.end(), is_unseen))) return {doubt};
    for (const Lookalike& earlier : lookalikes_) {
        if (earlier.step != &step && trial.experiment->agrees(program_.with(earlier.form))) return {earlier.step};
    }

    // Where only lights make shapes show, a triangle is black from behind, or if its normal is reversed.
    const bool may_be_unlit = probe.concerns == Part::triangles || (step.id == "triangles" && !trial.is_blank);
    if (needs_lights_ && may_be_unlit && fit.is_only_black) return {course_.find("ambient")};

    // Any fault of shadow rays can make one shadow vanish, so that names no second fault.
    if (doubt && doubt->stage == Stage::shadow && step.stage == Stage::shadow) return {doubt};

    // Acne is plain to see, whatever else is wrong. It goes into the model first, so that the rest shows through it.
    if (step.term == Term::diffuse && !program_.has("shadow-acne") && has_dark_specks(trial.picture())) {
        adopt(step, trial, fit, program_.with(forms_of({"shadow-acne"}, traits_of(trial)).front()));
        fit = trial.experiment->compare(program_);
        if (fit.agrees()) settled_.push_back(trial.experiment);
    }
    if (fit.agrees()) return {};
    if (can_be_unwritten && looks_unwritten(step, trial, fit)) return {.ends_step = true};
    if (name_suspect(step, trial, fit)) return {};
    if (probe.has_own_size && !program_.window.has_right_size() && fit_window(*trial.experiment, program_)) return {};
    if (explain(step, trial, fit, doubt != nullptr)) return {};

    if (step.term == Term::ambient && probe.counts_only_if_named) lights_spoil_all_ = true;

    // The imitation of a mistake need not be true to the last pixel, and a program may make it only in some cases.
    if (probe.counts_only_if_named || (fit.is_slight && !program_.mistakes.empty())) return {};
    question_names(step, trial, fit);
    for (const MistakeForm* form : program_.mistakes) {
        // A feature that is missing is not made wrong by a difference in which it plays no part.
        const ProgramModel mended = program_.without(form);
        const bool is_absence = lists(step.absences, form->mistake->id);
        if (is_absence ? trial.experiment->are_alike_where_wrong(program_, mended) : trial.experiment->agrees(mended))
            return {};
    }

    if (step.term == Term::ambient && !follows_materials_) {
        mark_unwritten(step, trial, "A shape's colour does not depend on its material yet.", fit);
        return {.ends_step = true};
    }
    if (step.id == "diffuse" && has_flat_colors(trial.picture(), trial.setup.background)) {
        mark_unwritten(step, trial, "Each ball has one flat colour.", fit);
        return {.ends_step = true};
    }
    if (const Step* const other = doubt ? doubt : other_cause(step, trial, fit)) {
        record.is_unexplained = other == &step;
        return other == &step ? Verdict{.ends_step = true} : Verdict{other};
    }
    blame(step, trial, fit);
    return {};
}

bool LadderRun::looks_unwritten(const Step& step, const Trial& trial, const Fit& fit) {
    if (!is_picture_of(trial.probe->unwritten, trial)) return false;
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
    if (!control.picture || control.picture->width != trial.picture().width ||
        control.picture->height != trial.picture().height)
        return true;
    if (!trial.probe->lowers_noise) {
        if (trial.picture() != *control.picture) return true;
        mark_unwritten(step, trial, "Turning it on does not change the picture at all.");
        return false;
    }
    const double ratio = total_noise_ratio(trial.picture(), *control.picture, 1);
    if (1 / ratio > least_change) return true;

    // A control that is itself wrong may have too little noise.
    Setup off = trial.setup;
    off.picture = &*control.picture;
    off.text = trial.probe->control;
    if (!make_experiment(off)->agrees(program_)) return true;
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

/// A detour, or the mistakes found so far, may hide a step, so that its probes would agree whatever the program did
/// there.
bool LadderRun::would_show_fault(const Step& step, const std::vector<Trial>& trials) {
    for (const Trial& trial : trials) {
        if (trial.is_blank) continue;
        const std::vector<std::string>& unwritten = trial.probe->unwritten;
        if (trial.setup.aspect == Aspect::means || (!unwritten.empty() && !is_picture_of(unwritten, trial)))
            return true;
        const Forms forms =
            forms_of(step.absences.empty() ? step.mistakes : step.absences, trial.experiment->scene().traits());
        const auto shows = [&](const MistakeForm* form) { return !trial.experiment->agrees(program_.with(form)); };
        if (forms.empty() || std::any_of(forms.begin(), forms.end(), shows)) return true;
    }
    return false;
}

}  // namespace rt::coach
