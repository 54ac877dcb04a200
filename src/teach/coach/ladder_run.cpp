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

void LadderRun::judge(const Step& step) {
    Record& record = records_[step.id];
    record.has_had_turn = true;
    step_detours_.clear();
    if (avoids_mirror_rays_) step_detours_.insert(Detour::unmirrored);
    for (const Step* need : with_needs(course_, {&step})) {
        const Record& needed = records_.at(need->id);
        if (needed.detour && !step.shuns.contains(*needed.detour)) step_detours_.insert(*needed.detour);
        if (needed.avoids_spheres_for && !step.shuns.contains(Detour::faceted)) step_detours_.insert(Detour::faceted);
    }
    if (const Step* const missing = missing_need(step.needs); missing && !works_without(step, *missing)) {
        record.blocked_by = missing;
        return;
    }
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

const Step* LadderRun::home_of(const MistakeForm* form) const {
    const auto found = homes_.find(form->mistake);
    return found == homes_.end() ? home_of(form->mistake->id) : found->second;
}

Ids LadderRun::course_mistakes() const {
    Ids ids;
    for (const Step& step : course_.steps) {
        for (const std::string_view id : step.mistakes) {
            if (!lists(ids, id)) ids.push_back(id);
        }
    }
    return ids;
}

std::vector<const MistakeForm*> LadderRun::mistakes_in(const Step& step) const {
    std::vector<const MistakeForm*> forms;
    for (const MistakeForm* form : program_.mistakes) {
        if (lists(step.mistakes, form->mistake->id) && home_of(form) == &step) forms.push_back(form);
    }
    return forms;
}

bool LadderRun::is_absent(const Step& step) const {
    return std::any_of(step.absences.begin(), step.absences.end(),
                       [&](std::string_view id) { return program_.has(id); });
}

Outcome LadderRun::outcome_of(const Step& step) const {
    static const Record unjudged;
    const auto found = records_.find(step.id);
    const Record& record = found == records_.end() ? unjudged : found->second;
    const auto is_own = [&](const FittedFormula& formula) { return formula.step == step.id; };
    if (record.has_failed) return Outcome::failed;
    if (record.is_wrong || !mistakes_in(step).empty() ||
        std::any_of(program_.formulas.begin(), program_.formulas.end(), is_own))
        return Outcome::wrong;
    if (record.is_unwritten || is_absent(step)) return Outcome::unwritten;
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
    for (std::size_t i = 0; i < record.covered; ++i) shares.insert(1);
    if (shares.empty()) return 0;
    const double mean = std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
    return std::min(std::round(100 * mean) / 100, most);
}

/// Keeps the first probe that shows something of `step`.
void LadderRun::note(const Step& step, const Trial& trial, const Fit& fit) {
    records_[step.id].experiments.insert(trial.experiment);
    std::optional<Evidence>& evidence = records_[step.id].evidence;
    if (!evidence) evidence = {trial.scene, trial.picture(), fit.pixel, trial.setup.aspect == Aspect::means};
}

void LadderRun::mark_wrong(const Step& step, const Trial& trial, const std::string& fact, std::string_view mistake) {
    Record& record = records_[step.id];
    record.is_wrong = true;
    if (!fact.empty()) record.facts.push_back(fact);
    if (!mistake.empty()) {
        const std::size_t pixels = trial.experiment->compare({}).wrong_pixels;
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
            if (!unsure_.contains(form->mistake)) {
                report.findings.push_back(findings_.at(form->mistake));
                sentences.emplace_back(form->mistake->summary);
            }
            if (sightings_.contains(form->mistake)) sentences.push_back(sightings_.at(form->mistake));
        }
        for (const FittedFormula& formula : program_.formulas) {
            if (formula.step == step.id) sentences.push_back(formula.words);
        }
    }
    for (const std::string_view absence : step.absences) {
        if (report.outcome != Outcome::unwritten || !program_.has(absence)) continue;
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
