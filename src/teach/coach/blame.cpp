// Decides whose fault a difference is that the model cannot imitate. A step is blamed only if no other fault that has
// been seen could be the cause.
#include <algorithm>

#include "src/teach/coach/ladder_run.h"
#include "src/teach/coach/measurements.h"

namespace rt::coach {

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

/// Returns a step whose fault may send astray the trial's rays that leave a surface.
const Step* LadderRun::ray_fault_in(const Trial& trial) const {
    for (const auto& [part, step] : ray_faults_) {
        if (trial.experiment->scene().has(part)) return step;
    }
    return nullptr;
}

/// Returns an earlier step with an unexplained fault that could show in the trial. That fault is unknown, so the step's
/// listed mistakes stand for it: each that spoils the picture which it spoils, and none of those that have agreed.
const Step* LadderRun::unexplained_step_in(const Step& step, const Trial& trial) const {
    for (const Step& other : course_.steps) {
        if (&other == &step) break;
        Experiment* const spoiled = has_had_turn(other) ? records_.at(other.id).first_unexplained : nullptr;
        if (!spoiled || is_bypassed(other)) continue;
        for (const MistakeForm* form : forms_of(joined(other.absences, other.mistakes), spoiled->scene().traits())) {
            const ProgramModel planted = program_.with(form);
            const auto is_spared = [&](Experiment* each) { return each->may_agree(planted); };
            if (!form->range.is_wide() && trial.experiment->tells_apart(program_, planted) &&
                spoiled->tells_apart(program_, planted) && std::all_of(settled_.rbegin(), settled_.rend(), is_spared))
                return &other;
        }
    }
    return nullptr;
}

/// Returns another step whose mistake shows in the trial, and may be imitated only in part. Programs make one mistake
/// in many ways, and its own probes do not tell all of them apart.
const Step* LadderRun::imitated_step_in(const Step& step, const Trial& trial, const Fit& fit) const {
    for (const MistakeForm* form : program_.mistakes) {
        const Step* const home = home_of(form);
        if (home == &step || form->range.has_acne() || lists(home->absences, form->mistake->id)) continue;
        const ProgramModel mended = program_.without(form);
        if (form->range.is_wide()) {
            // A shadow ray's offset moves the edge of every shadow a little, and cannot account for more.
            if (!trial.experiment->are_alike_where_wrong(program_, mended)) return home;
            continue;
        }
        if (!has_had_turn(*home)) {
            if (trial.experiment->compare(mended).wrong_pixels != fit.wrong_pixels) return home;
            continue;
        }
        // Many probes have borne out a mistake of the outline or the output, and an edit of the scene has one picture.
        const Stage stage = form->mistake->stage;
        const bool is_certain =
            stage == Stage::outline || stage == Stage::output || (form->is_exact() && stage != step.stage);
        if (!is_certain && trial.experiment->tells_apart(program_, mended)) return home;
    }
    return nullptr;
}

/// No change to the model gives the trial's picture. Returns a step whose fault that may be, although `step` does not
/// need it.
const Step* LadderRun::other_cause(const Step& step, const Trial& trial, const Fit& fit) const {
    if (fit.kind == Fit::Kind::hidden_by_acne)
        return home_of(program_.has("shadow-acne") ? "shadow-acne" : "mirror-acne");
    const bool shows_geometry = is_geometry(trial.setup.aspect);
    // A surface that has gone dark has no edge.
    if (needs_lights_ && shows_geometry && fit.is_only_black) return course_.find("ambient");
    // Shapes that vanish from the probes of several steps most likely have one cause.
    if (fit.is_only_black && loses_shapes_ && loses_shapes_ != &step) return loses_shapes_;
    if (lights_spoil_all_ && step.stage == Stage::bounce && has_had_turn(*course_.find("diffuse")) &&
        outcome_of(*course_.find("diffuse")) != Outcome::right)
        return course_.find("diffuse");
    const bool shows_later_rays = step.stage == Stage::shadow || step.stage == Stage::bounce ||
                                  trial.setup.aspect == Aspect::means ||
                                  (fit.is_only_black && !shows_geometry && step.stage != Stage::ambient);
    if (const Step* const fault = ray_fault_in(trial); fault && shows_later_rays) return fault;
    for (const std::string_view id : step.affected_by) {
        const Step* const missing = missing_need({id});
        if (missing && outcome_of(*missing) != Outcome::failed) continue;
        if (const Step* const doubt = doubtful_need({id})) return doubt;
    }
    const Step* const unexplained = unexplained_step_in(step, trial);
    return unexplained ? unexplained : imitated_step_in(step, trial, fit);
}

/// The trial agrees, and would whatever `step` did. Returns the step that is most likely the reason.
const Step* LadderRun::hider_of(const Step& step, const Trial& trial) const {
    if (const Step* const missing = missing_need(step.needs)) return missing;
    const Step *latest = nullptr, *any = detoured_step();
    for (const MistakeForm* form : program_.mistakes) {
        const Step* const home = home_of(form);
        if (!any) any = home;
        if ((!latest || home > latest) && !trial.experiment->agrees(program_.without(form))) latest = home;
    }
    return latest ? latest : any;
}

/// Makes `step` wrong, with no name, and notes what later steps must allow for.
void LadderRun::blame(const Step& step, const Trial& trial, const Fit& fit) {
    const Probe& probe = *trial.probe;
    if (outcome_of(step) == Outcome::right && !trial.is_blank && trial.setup.aspect != Aspect::means) {
        // Any fault can lose a whole shape, or leave out a whole term.
        Forms later = forms_of(course_mistakes(), traits_of(trial));
        std::erase_if(later, [&](const MistakeForm* form) {
            return has_had_turn(*home_of(form)) || !form->make || form->range.is_wide() ||
                   form->mistake->id == "shape-missing";
        });
        const std::vector<Experiment*> none;
        if (const std::optional<ProgramModel> answer = Search(program_, *trial.experiment, fit, none).add_one(later)) {
            const auto is_new = [&](const MistakeForm* form) {
                return answer->mistakes.contains(form) && !program_.mistakes.contains(form);
            };
            lookalikes_.push_back({&step, *std::find_if(later.begin(), later.end(), is_new), trial, fit});
        }
    }
    Record& record = records_.at(step.id);
    if (!record.first_unexplained) record.first_unexplained = trial.experiment;
    record.is_unexplained = !probe.is_special_case;
    if (probe.concerns) ray_faults_.try_emplace(*probe.concerns, &step);
    if (fit.is_only_black && is_geometry(trial.setup.aspect) && step.id != "crowd" && !probe.is_special_case)
        loses_shapes_ = &step;
    note(step, trial, fit);
    mark_wrong(step, trial, describe_difference(probe, fit));
    if (step.term == Term::falloff && !probe.is_special_case)
        mark_wrong(step, trial, describe_fading(*trial.experiment, program_));
}

void LadderRun::clear_lookalikes() {
    for (const auto& [step, form, trial, fit] : lookalikes_) {
        const Step& home = *home_of(form);
        Record& record = records_.at(step->id);
        const bool has_own_fault = !mistakes_in(*step).empty() || !record.measured.empty() || record.has_failed;
        if (has_own_fault || outcome_of(home) == Outcome::unwritten) continue;
        if (has_had_turn(home) && outcome_of(home) == Outcome::right) continue;
        if (!program_.has(form->mistake->id)) {
            note(home, trial, fit);
            mark_wrong(home, trial, std::string(form->mistake->summary) + ' ' + describe_difference(*trial.probe, fit),
                       form->mistake->id);
        }
        record = {.has_had_turn = true, .blocked_by = step};
        for (auto& [id, each] : records_) {
            if (each.blocked_by == step) each.blocked_by = &home;
        }
    }
}

}  // namespace rt::coach
