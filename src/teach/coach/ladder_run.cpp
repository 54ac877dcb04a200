// What a run has found, and what that means for each step.
#include "src/teach/coach/ladder_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rt::coach {
namespace {

std::string why_blocked(const Step& blocker, Outcome outcome) {
    if (outcome == Outcome::unwritten) return fmt::format("It cannot be seen until '{}' is written.", blocker.id);
    if (outcome == Outcome::failed)
        return fmt::format("It cannot be seen while the program fails at '{}'.", blocker.id);
    return fmt::format("Its probes cannot tell a fault of its own from that of '{}'.", blocker.id);
}

}  // namespace

const Attempt& PictureCache::get(const SceneFile& scene) {
    constexpr int least_side = 32;
    if (const auto found = attempts_.find(scene.name); found != attempts_.end()) return found->second;
    Attempt attempt = draw_(scene);
    if (attempt.picture && std::min(attempt.picture->width, attempt.picture->height) < least_side) {
        attempt.failure = fmt::format("wrote a picture of {}x{} pixels, which is too small to judge",
                                      attempt.picture->width, attempt.picture->height);
        attempt.picture.reset();
    }
    return attempts_[scene.name] = std::move(attempt);
}

bool PictureCache::has_pictures() const {
    return std::any_of(attempts_.begin(), attempts_.end(),
                       [](const auto& entry) { return entry.second.picture.has_value(); });
}

void LadderRun::judge(const Step& step) {
    Record& record = records_[step.id];
    record.has_had_turn = true;
    record.blocked_by = missing_need(step.needs);
    if (record.blocked_by) return;
    switch (step.method) {
        case Method::comparison:
        case Method::combination:
            return compare_probes(step);
        case Method::file:
            return check_file(step);
        case Method::window:
            return measure_window(step);
        case Method::orientation:
            record.blocked_by = doubtful_need(step.needs);
            return;
        case Method::edges:
            return check_edges(step);
        case Method::antialiasing:
            return measure_antialiasing(step);
    }
}

const Step* LadderRun::home_of(std::string_view mistake) const {
    for (const Step& step : course_.steps) {
        if (lists(step.mistakes, mistake) || lists(step.absences, mistake)) return &step;
    }
    return nullptr;
}

Ids LadderRun::course_mistakes() const {
    Ids ids;
    for (const Step& step : course_.steps) ids.insert(ids.end(), step.mistakes.begin(), step.mistakes.end());
    return ids;
}

std::vector<const MistakeForm*> LadderRun::mistakes_in(const Step& step) const {
    std::vector<const MistakeForm*> forms;
    for (const MistakeForm* form : program_.mistakes) {
        if (lists(step.mistakes, form->mistake->id)) forms.push_back(form);
    }
    return forms;
}

Outcome LadderRun::outcome_of(const Step& step) const {
    static const Record unjudged;
    const auto found = records_.find(step.id);
    const Record& record = found == records_.end() ? unjudged : found->second;
    const auto is_own = [&](const FittedFormula& formula) { return formula.step == step.id; };
    const auto is_found = [&](std::string_view id) { return program_.has(id); };
    if (record.has_failed) return Outcome::failed;
    if (record.is_wrong || !mistakes_in(step).empty() ||
        std::any_of(program_.formulas.begin(), program_.formulas.end(), is_own))
        return Outcome::wrong;
    if (record.is_unwritten || std::any_of(step.absences.begin(), step.absences.end(), is_found))
        return Outcome::unwritten;
    return record.blocked_by ? Outcome::blocked : Outcome::right;
}

/// The step is wrong. Its probes are compared with a model that has every mistake found so far but the step's own.
double LadderRun::closeness_of(const Step& step) const {
    constexpr double most = 0.95;
    const Record& record = records_.at(step.id);
    if (record.closeness) return *record.closeness;
    ProgramModel mended = program_;
    for (const MistakeForm* form : mistakes_in(step)) mended.mistakes.erase(form);
    std::erase_if(mended.formulas, [&](const FittedFormula& formula) { return formula.step == step.id; });
    if (step.method == Method::window) mended.window = {.scale = mended.window.scale.cwiseSign()};
    std::multiset<double> shares;  // They are sorted, so that their sum does not depend on addresses.
    for (Experiment* experiment : record.experiments) {
        const Fit fit = experiment->compare(mended);
        if (fit.kind != Fit::Kind::hidden_by_acne) shares.insert(fit.agrees() ? 1 : fit.closeness);
    }
    if (shares.empty()) return 0;
    const double mean = std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
    return std::min(std::round(100 * mean) / 100, most);
}

/// Returns a step among `needs`, or among theirs, that has nothing to show. A later step cannot be judged without it.
const Step* LadderRun::missing_need(const Ids& needs) const {
    for (const std::string_view id : needs) {
        const Step& need = *course_.find(id);
        const Record& record = records_.at(id);
        if (const Step* deeper = missing_need(need.needs)) return deeper;
        const auto is_found = [&](std::string_view absence) { return program_.has(absence); };
        if ((record.has_failed && !record.fails_only_later) || record.is_unwritten ||
            std::any_of(need.absences.begin(), need.absences.end(), is_found))
            return &need;
    }
    return nullptr;
}

/// Returns a step among `needs`, or among theirs, that the model does not imitate. A later probe may then differ
/// through no fault of its own step.
const Step* LadderRun::doubtful_need(const Ids& needs) const {
    for (const std::string_view id : needs) {
        const Step& need = *course_.find(id);
        const Record& record = records_.at(id);
        if (record.is_unexplained || record.has_failed) return &need;
        if (record.blocked_by) return record.blocked_by;
        if (const Step* deeper = doubtful_need(need.needs)) return deeper;
    }
    return nullptr;
}

Experiment* LadderRun::make_experiment(const Trial& trial, const std::string& text) {
    experiments_.push_back(
        trial.aspect == Aspect::means
            ? noisy_experiment(text, course_.extension, *trial.picture, threads_)
            : exact_experiment(text, course_.extension, *trial.picture, trial.aspect, program_.background));
    return experiments_.back().get();
}

/// Has the program draw `probe`. If it draws nothing, this records that and returns nothing.
std::optional<LadderRun::Trial> LadderRun::run(const Step& step, const Probe& probe) {
    const bool is_lit = needs_lights_ && !probe.lit.empty();
    Trial trial{&probe, is_lit ? lit_scene(probe) : main_scene(probe), is_lit ? probe.lit : probe.scene};
    const Attempt& attempt = pictures_.get(trial.scene);
    if (!attempt.picture) {
        Record& record = records_[step.id];
        // One crash is blamed once.
        if (const Step* const doubt = doubtful_need(step.needs); doubt && records_.at(doubt->id).has_failed) {
            record.blocked_by = doubt;
            return std::nullopt;
        }
        record.has_failed = true;
        record.facts.push_back(fmt::format("On the probe '{}', the program {}.", trial.scene.name, attempt.failure));
        record.output = attempt.output;
        record.evidence = {trial.scene};
        return std::nullopt;
    }
    trial.picture = &*attempt.picture;
    const bool knows_shading = !doubtful_need(step.needs) && !doubtful_need(probe.needs);
    trial.aspect = probe.aspect == Aspect::shadows && knows_shading ? Aspect::colors : probe.aspect;
    trial.experiment = make_experiment(trial, trial.text);
    for (const FileFault& fault : attempt.faults) note_file_fault(step, trial, fault);
    return trial;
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

/// Keeps the first probe that shows something of `step`.
void LadderRun::note(const Step& step, const Trial& trial, const Fit& fit) {
    records_[step.id].experiments.insert(trial.experiment);
    std::optional<Evidence>& evidence = records_[step.id].evidence;
    if (!evidence) evidence = {trial.scene, *trial.picture, fit.pixel, trial.aspect == Aspect::means};
}

void LadderRun::mark_wrong(const Step& step, const Trial& trial, const std::string& fact, std::string_view mistake) {
    Record& record = records_[step.id];
    record.is_wrong = true;
    if (!fact.empty()) record.facts.push_back(fact);
    if (!mistake.empty()) {
        const std::size_t pixels = trial.experiment->compare({.background = program_.background}).wrong_pixels;
        record.measured.push_back({.mistake = &find_mistake(mistake), .pixels = pixels});
    }
    note(step, trial);
}

void LadderRun::mark_unwritten(const Step& step, const Trial& trial, const std::string& fact, const Fit& fit) {
    records_[step.id].is_unwritten = true;
    records_[step.id].facts.push_back(fact);
    note(step, trial, fit);
}

StepReport LadderRun::report_on(const Step& step) const {
    const Record& record = records_.at(step.id);
    StepReport report{.step = &step, .outcome = outcome_of(step), .output = record.output};
    if (report.outcome == Outcome::blocked) {
        report.blocked_by = record.blocked_by;
        report.account = why_blocked(*record.blocked_by, outcome_of(*record.blocked_by));
        return report;
    }
    std::vector<std::string> sentences = record.facts;
    if (report.outcome == Outcome::right) {
        report.closeness = 1;
        sentences.insert(sentences.begin(), "Its probes agree.");
        if (!record.left_out.empty())
            sentences.push_back(fmt::format("These wait for other steps: {}.", fmt::join(record.left_out, ", ")));
    } else {
        report.evidence = record.evidence;
    }
    if (report.outcome == Outcome::wrong) {
        report.closeness = closeness_of(step);
        report.findings = record.measured;
        for (const MistakeForm* form : mistakes_in(step)) {
            report.findings.push_back(findings_.at(form->mistake));
            sentences.emplace_back(form->mistake->summary);
            if (sightings_.contains(form->mistake)) sentences.push_back(sightings_.at(form->mistake));
        }
        for (const FittedFormula& formula : program_.formulas) {
            if (formula.step == step.id) sentences.push_back(formula.words);
        }
    }
    for (const std::string_view absence : step.absences) {
        if (!program_.has(absence)) continue;
        const Finding& finding = findings_.at(&find_mistake(absence));
        sentences.emplace_back(finding.mistake->summary);
        for (const Mistake* other : finding.alternatives) {
            const bool is_first = other == finding.alternatives.front();
            sentences.push_back(fmt::format("{} {} gives the same picture: {}",
                                            is_first ? "If you have written it, the mistake" : "The mistake", other->id,
                                            other->advice));
        }
        break;
    }
    report.account = fmt::format("{}", fmt::join(sentences, " "));
    return report;
}

}  // namespace rt::coach
