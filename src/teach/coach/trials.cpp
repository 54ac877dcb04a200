// Has the program draw a step's probes, and sets up an experiment on each picture.
#include <fmt/format.h>

#include <algorithm>

#include "src/teach/coach/ladder_run.h"

namespace rt::coach {

/// `probe` is one of the probes of `step`.
const Probe& LadderRun::written_with(const Detours& detours, const Step& step, const Probe& probe) {
    if (detours.empty()) return probe;
    if (!rewritten_.contains(detours)) rewritten_.emplace(detours, with_detours(course_, detours));
    return rewritten_.at(detours).find(step.id)->probes[static_cast<std::size_t>(&probe - step.probes.data())];
}

/// Returns null if the program draws nothing. That is not held against it.
const LadderRun::Trial* LadderRun::try_probe(const Step& step, const Probe& probe, bool is_lit) {
    const SceneFile scene = is_lit ? lit_scene(probe) : main_scene(probe);
    if (const auto found = trials_.find(scene.name); found != trials_.end()) return &found->second;
    const Attempt& attempt = pictures_.get(scene);
    if (!attempt.picture) return nullptr;

    const bool knows_shading = !doubtful_need(step.needs) && !doubtful_need(probe.needs);
    Setup setup{.text = is_lit ? probe.lit : probe.scene,
                .extension = course_.extension,
                .picture = transposition_ ? &untransposed_.emplace_back(untransposed(*attempt.picture, *transposition_))
                                          : &*attempt.picture,
                .aspect = probe.aspect == Aspect::shadows && knows_shading ? Aspect::colors : probe.aspect,
                .background = background_,
                .allowed_excuses = {.grazing_light = step.id != "shadows" && step.stage != Stage::bounce,
                                    .reflections = step.stage != Stage::bounce}};
    if (step.method == Method::window) {
        setup.background = find_background(*setup.picture);
    } else if (!background_.is_black() && background_.low == background_.high && setup.aspect != Aspect::means) {
        setup.background = find_background(*make_experiment(setup), program_);
    }
    return &(trials_[scene.name] = {&probe, scene, setup, make_experiment(setup),
                                    is_blank(*setup.picture, setup.background)});
}

const LadderRun::Trial* LadderRun::try_probe(const Step& step, const Probe& probe, const Detours& detours) {
    const Probe& written = written_with(detours, step, probe);
    const bool is_lit = needs_lights_ && !probe.lit.empty();
    const SceneFile scene = is_lit ? lit_scene(written) : main_scene(written);
    if (written.name != probe.name && !probe.is_overview && pictures_.get(scene).is_untried && !is_wanted(scene))
        wanted_.push_back(scene);
    return try_probe(step, written, is_lit);
}

/// Returns the scene that stands for `probe` in the step that is being judged.
SceneFile LadderRun::scene_for(const Step& step, const Probe& probe) {
    const Probe& written = written_with(step_detours_, step, probe);
    return needs_lights_ && !probe.lit.empty() ? lit_scene(written) : main_scene(written);
}

bool LadderRun::is_wanted(const SceneFile& scene) const {
    return std::any_of(wanted_.begin(), wanted_.end(), [&](const SceneFile& each) { return each.name == scene.name; });
}

/// Returns the step because of which the one that is being judged takes a detour, or null.
const Step* LadderRun::detoured_step() const {
    for (const Step& step : course_.steps) {
        if (!has_had_turn(step)) continue;
        if (is_bypassed(step)) return &step;
        const Step* const fault = records_.at(step.id).avoids_spheres_for;
        if (fault && step_detours_.contains(Detour::faceted)) return fault;
    }
    return avoids_mirror_rays_ ? course_.find("mirror") : nullptr;
}

/// Likewise, but it records what a missing picture or a fault of its file means for the steps.
const LadderRun::Trial* LadderRun::run(const Step& step, const Probe& probe) {
    if (const Trial* const trial = try_probe(step, probe, step_detours_)) {
        for (const FileFault& fault : pictures_.get(trial->scene).faults) note_file_fault(step, *trial, fault);
        return trial;
    }
    Record& record = records_[step.id];
    const SceneFile scene = scene_for(step, probe);
    if (is_wanted(scene)) {
        record.blocked_by = detoured_step();
        return nullptr;
    }
    const Attempt& attempt = pictures_.get(scene);
    const Step* const doubt = doubtful_need(step.needs);
    if (const std::optional<std::string> word = pictures_.refused_word(scene); word && pictures_.has_pictures()) {
        record.is_unwritten = true;
        record.facts.push_back(
            fmt::format("The program stops at '{}' in the probe '{}', and says that it does not know that word.", *word,
                        scene.name));
    } else if (doubt && records_.at(doubt->id).has_failed) {
        record.blocked_by = doubt;  // One crash is blamed once.
        return nullptr;
    } else {
        record.has_failed = true;
        record.facts.push_back(fmt::format("On the probe '{}', the program {}.", scene.name, attempt.failure));
    }
    record.output = attempt.output;
    record.evidence = {scene};
    return nullptr;
}

/// Has the program draw those probes of `step` whose needs work and that no other covers, up to the first that it
/// fails to draw.
std::vector<LadderRun::Trial> LadderRun::run_probes(const Step& step) {
    Record& record = records_[step.id];
    Ids covered, covering;
    // Acne, or a fault that the step is known to have, can hide much in a picture that shows much.
    const bool trusts_covers = outcome_of(step) == Outcome::right && !program_.has("shadow-acne") && !doubt_about(step);
    // So can a mistake in the shading, as a wrong normal can leave no highlight. A cover must owe nothing to one.
    ProgramModel plain = program_;
    std::erase_if(plain.mistakes, [](const MistakeForm* form) {
        return form->mistake->stage != Stage::outline && form->mistake->stage != Stage::output;
    });
    for (const Probe& probe : step.probes) {
        const auto is_judged = [&](std::string_view need) { return has_had_turn(*course_.find(need)); };
        if (!trusts_covers || probe.covers.empty() || !std::all_of(probe.needs.begin(), probe.needs.end(), is_judged) ||
            obstacle_to(step, probe) || doubtful_need(probe.needs))
            continue;
        const Trial* const trial = try_probe(step, probe, step_detours_);
        if (!trial || trial->is_blank || !trial->experiment->agrees(program_)) continue;
        if (plain.mistakes != program_.mistakes && !trial->experiment->agrees(plain)) continue;
        covered = joined(covered, probe.covers);
        covering.insert(covering.end(), {probe.name, trial->scene.name});
    }
    record.covered = covered.size();
    record.left_out.clear();

    std::vector<Trial> trials;
    const Step* first_obstacle = nullptr;
    for (const Probe& probe : step.probes) {
        if (lists(covered, probe.name) || (probe.is_overview && !lists(covering, probe.name))) continue;
        const Step* obstacle = obstacle_to(step, probe);
        // A need that is in doubt may be why the program draws nothing.
        if (!obstacle && doubtful_need(probe.needs) && !try_probe(step, probe, step_detours_))
            obstacle = doubtful_need(probe.needs);
        if (obstacle) {
            record.left_out.push_back(probe.name);
            if (!first_obstacle) first_obstacle = obstacle;
            continue;
        }
        const Trial* const trial = run(step, probe);
        if (!trial && !is_wanted(scene_for(step, probe))) break;
        if (trial) trials.push_back(*trial);
    }
    // Those that are known to agree come first, so that no mistake is adopted which they rule out.
    std::stable_partition(trials.begin(), trials.end(),
                          [&](const Trial& trial) { return lists(covering, trial.scene.name); });
    if (trials.empty() && !record.blocked_by) record.blocked_by = first_obstacle;
    record.fails_only_later = !trials.empty();
    return trials;
}

Experiment* LadderRun::make_experiment(const Setup& setup) {
    experiments_.push_back(setup.aspect == Aspect::means ? noisy_experiment(setup, threads_) : exact_experiment(setup));
    return experiments_.back().get();
}

/// Returns true if the model draws the trial's picture from one of `scenes`, in place of the trial's own.
bool LadderRun::is_picture_of(const std::vector<std::string>& scenes, const Trial& trial) {
    return std::any_of(scenes.begin(), scenes.end(), [&](const std::string& text) {
        Setup setup = trial.setup;
        setup.text = text;
        return make_experiment(setup)->agrees(program_);
    });
}

/// The picture has been read as the program meant it, so the fault hides no step. It is reported once.
void LadderRun::note_file_fault(const Step& step, const Trial& trial, const FileFault& fault) {
    if (!file_faults_.insert(fault.mistake).second) return;
    const std::string_view id = fault.mistake->id;
    const Step* home = id == "levels-negative" || id == "levels-nan" ? &step : &course_.steps.front();
    if (const Step* const clamping = course_.find("clamping"); clamping && id == "levels-over-maximum") {
        home = clamping;
        records_[home->id].closeness = 0;
    }
    mark_wrong(*home, trial, fault.account());
    records_[home->id].measured.push_back({.mistake = fault.mistake});
}

}  // namespace rt::coach
