// Changes the model of the program, by listed mistakes or a fitted formula, so that it draws one more picture.
#include <algorithm>
#include <cmath>

#include "src/teach/coach/ladder_run.h"
#include "src/teach/coach/measurements.h"

namespace rt::coach {

SceneTraits LadderRun::traits_of(const Trial& trial) const {
    SceneTraits traits = trial.experiment->scene().traits();
    traits.is_speckled = trial.setup.aspect != Aspect::means && has_specks(trial.picture());
    if (!background_.is_black()) traits.background = Color::Zero();
    return traits;
}

/// Returns true if one of the probe's suspects gives its picture. Only the first step that shows it is blamed.
bool LadderRun::name_suspect(const Step& step, const Trial& trial, const Fit& fit) {
    for (const MistakeForm* form : forms_of(trial.probe->suspects, traits_of(trial))) {
        if (!trial.experiment->agrees(program_.with(form))) continue;
        if (!homes_.try_emplace(form->mistake, &step).second) return true;
        note(step, trial, fit);
        mark_wrong(step, trial, std::string(form->mistake->summary) + ' ' + describe_difference(*trial.probe, fit),
                   form->mistake->id);
        return true;
    }
    return false;
}

/// Tries the plainest explanations first. While an earlier step is in doubt, only the step's own mistakes may be named.
bool LadderRun::explain(const Step& step, const Trial& trial, const Fit& fit, bool is_in_doubt) {
    SceneTraits traits = traits_of(trial);
    // The range of mirror acne holds most wrong reflections, so it is tried only if the errors themselves are specks.
    if (step.stage == Stage::bounce && !fit.is_scattered) traits.is_speckled = false;
    const Forms own = forms_of(joined(step.absences, step.mistakes), traits);
    Forms all = forms_of(joined(step.absences, course_mistakes()), traits);
    std::erase_if(all, [&](const MistakeForm* form) {
        const Detours& shunned = home_of(form)->shuns;  // A detour leaves out what such a step is about.
        return std::any_of(shunned.begin(), shunned.end(), [&](Detour each) { return step_detours_.contains(each); });
    });
    const Search search(program_, *trial.experiment, fit, settled_);
    std::optional<ProgramModel> answer = search.reform_one(traits);
    if (!answer) answer = search.add_one(own);
    if (!answer) answer = search.exchange_one(own);
    if (!answer && !is_in_doubt) answer = search.add_one(all);
    if (!answer && fit.kind == Fit::Kind::differs && trial.setup.aspect != Aspect::means) {
        if (trial.setup.aspect == Aspect::colors && step.stage != Stage::shadow && step.stage != Stage::ambient)
            answer = search.add_excuse(&Excuses::grazing_light, own);
        if (!answer && trial.setup.allowed_excuses.reflections && trial.setup.aspect != Aspect::outline)
            answer = search.add_excuse(&Excuses::reflections, own);
    }

    // Where acne hides most of a picture, a formula or a pair of mistakes could be made to fit the rest by chance.
    const bool tries_harder = !is_in_doubt && fit.kind == Fit::Kind::differs && trial.setup.aspect != Aspect::means;
    if (!answer && tries_harder && trial.setup.aspect == Aspect::colors && !trial.probe->counts_only_if_named) {
        const std::string_view fading = course_.find("falloff") ? "falloff" : "attenuation";
        answer = search.add_formula(guess_formulas(*trial.experiment, program_, step.term, step.id, fading));
    }
    if (!answer && tries_harder) {
        // The second mistake is the step's own too, or belongs to one that has not been shown to be right.
        Forms open = own;
        for (const MistakeForm* form : all) {
            const Step* const home = home_of(form);
            if (!has_had_turn(*home) && is_geometry(trial.setup.aspect) == (home->stage == Stage::outline))
                open.push_back(form);
        }
        answer = search.add_two(own, open);
    }
    if (!answer) return false;
    adopt(step, trial, fit, std::move(*answer));
    settled_.push_back(trial.experiment);
    return true;
}

/// Makes `answer` the model, and notes the trial in the steps to which its new mistakes belong.
void LadderRun::adopt(const Step& step, const Trial& trial, const Fit& fit, ProgramModel answer) {
    const Search search(program_, *trial.experiment, fit, settled_);
    for (const MistakeForm* form : answer.mistakes) {
        if (program_.has(form->mistake->id)) continue;
        // A shadow ray that meets what is not there looks like many mistakes. It is imitated, and not named.
        const Step* const fault = ray_fault_in(trial);
        if (fault && home_of(form)->id == "shadows" && !lists(step.absences, form->mistake->id) &&
            !form->range.has_acne()) {
            homes_[form->mistake] = fault;
            continue;
        }
        if (lists(step.mistakes, form->mistake->id)) homes_.try_emplace(form->mistake, &step);
        Finding& finding = findings_[form->mistake] = {form->mistake, fit.wrong_pixels};
        if (trial.setup.aspect != Aspect::means && !form->range.has_acne()) {
            Forms rivals = forms_of(joined({"attenuation-reset"}, course_mistakes()), traits_of(trial));
            std::erase_if(rivals, [&](const MistakeForm* rival) {
                const Step* const home = home_of(rival);
                return home && home != &step && has_had_turn(*home) && outcome_of(*home) == Outcome::right;
            });
            finding.alternatives = search.alternatives(answer, form, rivals);
        }
        const bool is_absence = lists(step.absences, form->mistake->id);
        note(is_absence ? step : *home_of(form), trial, fit);
        if (!is_absence) sightings_[form->mistake] = describe_difference(*trial.probe, fit);
    }
    if (answer.formulas.size() > program_.formulas.size()) {
        // One factor in every term is one mistake, and is reported where it was first seen.
        FittedFormula& added = answer.formulas.back();
        for (const FittedFormula& earlier : program_.formulas) {
            if (!earlier.gain || !added.gain || std::abs(*added.gain / *earlier.gain - 1) > 0.04) continue;
            added.step = earlier.step;
            added.words += " That is the same factor, so look at where a colour becomes a level.";
            break;
        }
        note(*course_.find(added.step), trial, fit);
    }
    program_ = std::move(answer);
}

/// Nothing gives the trial's picture. Two bugs can draw one probe alike, so a mistake of `step` loses its name if it
/// only takes the model further from this one. That of a probe of its own stands if this picture is simply right.
void LadderRun::question_names(const Step& step, const Trial& trial, const Fit& fit) {
    for (const MistakeForm* form : mistakes_in(step)) {
        if (form->range.is_wide() || trial.setup.aspect == Aspect::means) continue;
        const Fit without = trial.experiment->compare(program_.without(form));
        if (without.agrees() ? !homes_.contains(form->mistake) : without.wrong_pixels < fit.wrong_pixels)
            unsure_.insert(form->mistake);
    }
}

}  // namespace rt::coach
