// Judges a step by comparing its probes with the portrait, and changes the portrait where that explains a difference.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/teach/coach/climb.h"
#include "src/teach/coach/measurements.h"
#include "src/teach/judge/grain.h"

namespace rt::coach {
namespace {

Ids joined(Ids first, const Ids& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

bool shows_geometry(Aspect aspect) { return aspect == Aspect::outline || aspect == Aspect::nearest; }

std::string differs(const Probe& probe, const Fit& fit) {
    return fmt::format("The probe '{}' shows {}. {}", probe.name, probe.shows, fit.facts);
}

}  // namespace

SceneTraits Climb::traits_of(const Trial& trial) const {
    SceneTraits traits = trial.experiment->scene().traits();
    traits.is_speckled = trial.aspect != Aspect::means && has_specks(*trial.picture);
    if (!portrait_.background.is_black()) traits.background = Color::Zero();
    return traits;
}

void Climb::compare_probes(const Step& step) {
    Record& record = records_[step.id];
    const Step* const ambient = course_.find("ambient");
    std::vector<Trial> trials;
    for (const Probe& probe : step.probes) {
        const bool is_color_blind =
            ambient && !follows_materials_ && probe.aspect != Aspect::outline && &step != ambient;
        const Step* const obstacle = is_color_blind ? ambient : missing_need(probe.needs);
        if (obstacle && &probe == &step.probes.front()) {
            record.blocked_by = obstacle;
            return;
        }
        if (obstacle || doubtful_need(probe.needs)) {
            record.left_out.push_back(probe.name);
            continue;
        }
        const std::optional<Trial> trial = run(step, probe);
        if (!trial) return;
        trials.push_back(*trial);
    }

    for (const Trial& trial : trials) {
        // A feature that works in one probe is written, whatever another probe shows.
        const auto shows_feature = [&](const Trial& other) {
            return &other != &trial && other.experiment->agrees(portrait_);
        };
        const Fit fit = trial.experiment->compare(portrait_);
        if (fit.agrees()) {
            settled_.push_back(trial.experiment);
        } else {
            const bool may_be_unwritten = trial.probe->is_own_feature || trial.aspect == Aspect::means ||
                                          std::none_of(trials.begin(), trials.end(), shows_feature);
            if (!judge_probe(step, trial, may_be_unwritten)) return;
        }
        if (!trial.probe->control.empty() && !noise_responds(step, trial)) return;
    }
    if (outcome_of(step) != Outcome::right || portrait_.mistakes.empty() || would_show_fault(step, trials)) return;
    for (const MistakeForm* form : portrait_.mistakes) {
        const Portrait rest = portrait_.without(form);
        const bool hides = !trials.front().experiment->agrees(rest);
        if (hides || !record.blocked_by) record.blocked_by = home_of(form->mistake->id);
    }
}

/// The portrait does not draw the trial's picture. Returns false if the step's later probes can tell nothing more.
bool Climb::judge_probe(const Step& step, const Trial& trial, bool may_be_unwritten) {
    Record& record = records_[step.id];
    const Probe& probe = *trial.probe;
    Fit fit = trial.experiment->compare(portrait_);
    const Step* doubt = doubtful_need(step.needs);
    const auto is_unseen = [&](std::string_view need) { return records_.at(need).blocked_by != nullptr; };
    const bool shows_nothing = is_blank(*trial.picture, portrait_.background) && !probe.only_names;
    if (doubt && (shows_nothing || std::any_of(step.needs.begin(), step.needs.end(), is_unseen))) {
        record.blocked_by = doubt;
        return false;
    }

    // Acne is plain to see, whatever else is wrong. It is carried forward first, so that the rest can be seen through
    // it.
    if (step.term == Term::diffuse && !portrait_.has("shadow-acne") && has_dark_specks(*trial.picture)) {
        adopt(step, trial, fit, portrait_.with(forms_of({"shadow-acne"}, traits_of(trial)).front()));
        fit = trial.experiment->compare(portrait_);
    }
    if (!fit.agrees() && may_be_unwritten && looks_unwritten(step, trial, fit)) return probe.is_own_feature;
    if (fit.agrees() || explain(step, trial, fit, doubt != nullptr)) {
        settled_.push_back(trial.experiment);
        return true;
    }
    if (probe.only_names) return true;
    if (!doubt && !missing_need(step.leans_on)) doubt = doubtful_need(step.leans_on);

    if (step.term == Term::ambient && !follows_materials_) {
        mark_unwritten(step, trial, "A shape's colour does not depend on its material yet.", fit);
    } else if (step.id == "diffuse" && has_flat_colors(*trial.picture, portrait_.background)) {
        mark_unwritten(step, trial, "Each ball has one flat colour.", fit);
    } else if (doubt) {
        record.blocked_by = doubt;
    } else if (fit.kind == Fit::Kind::hidden_by_acne) {
        record.blocked_by = home_of(portrait_.has("shadow-acne") ? "shadow-acne" : "mirror-acne");
        if (record.blocked_by == &step) record.is_unexplained = true;
    } else if (needs_lights_ && shows_geometry(trial.aspect) && fit.facts.starts_with("0 ") &&
               course_.find("ambient")) {
        // A surface that has gone dark has no edge.
        record.blocked_by = course_.find("ambient");
    } else if (!record.is_unwritten) {
        record.is_unexplained = true;
        note(step, trial, fit);
        mark_wrong(step, trial, differs(probe, fit));
        if (step.term == Term::falloff) mark_wrong(step, trial, describe_fading(*trial.experiment, portrait_));
    }
    return false;
}

bool Climb::looks_unwritten(const Step& step, const Trial& trial, const Fit& fit) {
    const auto is_drawn = [&](const std::string& scene) { return make_experiment(trial, scene)->agrees(portrait_); };
    if (std::none_of(trial.probe->unwritten.begin(), trial.probe->unwritten.end(), is_drawn)) return false;
    mark_unwritten(
        step, trial,
        fmt::format("The probe '{}' shows {}. The picture is the one that a program without this step draws.",
                    trial.probe->name, trial.probe->shows),
        fit);
    return true;
}

/// Tries the plainest explanations first. While an earlier step is in doubt, only the step's own mistakes may be named.
bool Climb::explain(const Step& step, const Trial& trial, const Fit& fit, bool is_in_doubt) {
    const SceneTraits traits = traits_of(trial);
    const Forms own = forms_of(joined(step.absences, step.mistakes), traits);
    const Forms all = forms_of(joined(step.absences, course_mistakes()), traits);
    Search search(portrait_, *trial.experiment, settled_);
    std::optional<Portrait> answer = search.add_one(own);
    if (!answer) answer = search.exchange_one(own);
    if (!answer && !is_in_doubt) answer = search.add_one(all);

    if (!answer && !is_in_doubt && trial.aspect == Aspect::colors && !trial.probe->only_names) {
        const std::string_view fading = course_.find("falloff") ? "falloff" : "attenuation";
        for (const FittedFormula& formula : guess_formulas(*trial.experiment, portrait_, step.term, step.id, fading)) {
            Portrait candidate = portrait_;
            candidate.formulas.push_back(formula);
            if (!answer && search.accepts(candidate)) answer = candidate;
        }
    }
    if (!answer && !is_in_doubt && trial.aspect != Aspect::means) {
        // The second mistake is the step's own too, or belongs to one that has not been shown to be right.
        Forms open = own;
        for (const MistakeForm* form : all) {
            const Step* const home = home_of(form->mistake->id);
            if (!records_.contains(home->id) && shows_geometry(trial.aspect) == (home->stage == Stage::outline))
                open.push_back(form);
        }
        answer = search.add_two(own, open);
    }
    if (answer) adopt(step, trial, fit, std::move(*answer));
    return answer.has_value();
}

void Climb::adopt(const Step& step, const Trial& trial, const Fit& fit, Portrait answer) {
    Search search(portrait_, *trial.experiment, settled_);
    for (const MistakeForm* form : answer.mistakes) {
        if (portrait_.mistakes.contains(form)) continue;
        Finding& finding = findings_[form->mistake] = {form->mistake, fit.wrong_pixels};
        if (trial.aspect != Aspect::means && !form->range.has_acne()) {
            const Forms rivals = forms_of(joined({"attenuation-reset"}, course_mistakes()), traits_of(trial));
            finding.alternatives = search.alternatives(answer, form, rivals);
        }
        const bool is_absence = std::count(step.absences.begin(), step.absences.end(), form->mistake->id) > 0;
        const Step& home = is_absence ? step : *home_of(form->mistake->id);
        note(home, trial, fit);
        if (!is_absence) sightings_[form->mistake] = differs(*trial.probe, fit);
    }
    if (answer.formulas.size() > portrait_.formulas.size()) {
        // One factor in every term is one mistake, and is reported where it was first seen.
        FittedFormula& added = answer.formulas.back();
        for (const FittedFormula& earlier : portrait_.formulas) {
            if (!earlier.gain || !added.gain || std::abs(*added.gain / *earlier.gain - 1) > 0.04) continue;
            added.step = earlier.step;
            added.words += " That is the same factor, so look at where a colour becomes a level.";
            break;
        }
        note(*course_.find(added.step), trial, fit);
    }
    portrait_ = std::move(answer);
}

/// The step's feature changes only the noise, so the program's picture is held against its own with the feature off.
bool Climb::noise_responds(const Step& step, const Trial& trial) {
    constexpr double least_change = 1.12;
    const Attempt& control = album_.get(control_scene(*trial.probe));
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
    const std::string fact = fmt::format(
        "The means are right. But the probe '{0}' has {1:.2f} times the noise of '{0}-off', and should have clearly "
        "less.",
        trial.probe->name, ratio);
    if (ratio > least_change) {
        // A control that is itself wrong may have too little noise.
        Trial off = trial;
        off.picture = &*control.picture;
        if (!make_experiment(off, trial.probe->control)->agrees(portrait_)) return true;
        mark_wrong(step, trial, fact, "too-noisy");
    } else {
        mark_unwritten(step, trial, fact);
    }
    return false;
}

/// The mistakes found so far may hide a step, so that its probes would agree whatever the program did there.
bool Climb::would_show_fault(const Step& step, const std::vector<Trial>& trials) {
    for (const Trial& trial : trials) {
        if (is_blank(*trial.picture, portrait_.background)) continue;
        const Forms forms = forms_of(joined(step.absences, step.mistakes), trial.experiment->scene().traits());
        const auto shows = [&](const MistakeForm* form) { return !trial.experiment->agrees(portrait_.with(form)); };
        if (forms.empty() || trial.aspect == Aspect::means || std::any_of(forms.begin(), forms.end(), shows))
            return true;
    }
    return false;
}

}  // namespace rt::coach
