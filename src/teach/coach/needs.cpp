// Says which steps stand in the way of another, and finds ways round them. A step is blocked only if no probe can show
// it.
#include <algorithm>

#include "src/teach/coach/ladder_run.h"

namespace rt::coach {
namespace {

/// Returns `program` without the mistakes which say that `step` is not written.
ProgramModel as_if_written(ProgramModel program, const Step& step) {
    std::erase_if(program.mistakes, [&](const MistakeForm* form) { return lists(step.absences, form->mistake->id); });
    return program;
}

}  // namespace

bool LadderRun::is_bypassed(const Step& need) const {
    const std::optional<Detour>& detour = records_.at(need.id).detour;
    return detour && step_detours_.contains(*detour);
}

/// Returns a step among `needs`, or among theirs, that has nothing to show.
const Step* LadderRun::missing_need(const Ids& needs) const {
    for (const std::string_view id : needs) {
        const Step& need = *course_.find(id);
        const Record& record = records_.at(id);
        if (const Step* deeper = missing_need(need.needs)) return deeper;
        if (is_bypassed(need)) continue;
        if ((record.has_failed && !record.fails_only_later) || record.is_unwritten || record.detour || is_absent(need))
            return &need;
        if (record.avoids_spheres_for && !step_detours_.contains(Detour::faceted)) return record.avoids_spheres_for;
    }
    return nullptr;
}

/// Returns a step among `needs`, or among theirs, that the model does not imitate. A later probe may then differ
/// through no fault of its own step.
const Step* LadderRun::doubtful_need(const Ids& needs) const {
    for (const std::string_view id : needs) {
        const Step& need = *course_.find(id);
        const Record& record = records_.at(id);
        if ((record.is_unexplained || record.has_failed) && !is_bypassed(need)) return &need;
        if (record.blocked_by && !is_bypassed(need)) return record.blocked_by;
        if (const Step* deeper = doubtful_need(need.needs)) return deeper;
    }
    return nullptr;
}

/// Returns a step that keeps `probe` from being judged, beyond those that the whole of `step` needs.
const Step* LadderRun::obstacle_to(const Step& step, const Probe& probe) const {
    const Step* const ambient = course_.find("ambient");
    if (ambient && &step != ambient && !follows_materials_ && !program_.has("last-material") &&
        probe.aspect != Aspect::outline)
        return ambient;
    // A wrong window that is only measured may be wrong in another way for another camera.
    if (probe.has_own_window && !program_.window.has_right_size()) return course_.find("outline");
    return missing_need(probe.needs);
}

/// Students do not keep to the ladder's order. Returns true if each probe of `step` is right although `missing` is not.
bool LadderRun::works_without(const Step& step, const Step& missing) {
    Record& lack = records_.at(missing.id);
    if (step.method != Method::comparison || missing.method != Method::comparison || lack.stops_program) return false;
    const ProgramModel written = as_if_written(program_, missing);
    bool has_shown = false;
    for (const Probe& probe : step.probes) {
        if (probe.is_overview || probe.counts_only_if_named || obstacle_to(step, probe) || doubtful_need(probe.needs))
            continue;
        const Trial* const trial = try_probe(step, probe, step_detours_);
        lack.stops_program = !trial;
        if (!trial || !trial->experiment->agrees(written) || !trial->experiment->agrees(program_)) return false;
        has_shown |= !trial->is_blank && !is_picture_of(trial->probe->unwritten, *trial);
    }
    return has_shown;
}

/// Faulty mirror rays can spoil a scene that has no mirror. If a probe that differs agrees once `maxdepth` is 0, the
/// later probes have that too, and this returns true. The fault then shows in the mirror's own step.
bool LadderRun::avoid_mirror_rays(const Step& step, const std::vector<Trial>& trials) {
    if (!course_.detours.contains(Detour::unmirrored) || avoids_mirror_rays_ || may_lack_depth_zero_) return false;
    const auto differs = [&](const Trial& trial) { return !trial.experiment->agrees(program_); };
    const auto first = std::find_if(trials.begin(), trials.end(), differs);
    if (first == trials.end()) return false;
    const auto is_first = [&](const Probe& probe) { return &written_with(step_detours_, step, probe) == first->probe; };
    Detours detours = step_detours_;
    detours.insert(Detour::unmirrored);
    const Probe& probe = *std::find_if(step.probes.begin(), step.probes.end(), is_first);
    const std::size_t wanted_before = wanted_.size();
    const Trial* const retry = try_probe(step, probe, detours);
    if (wanted_.size() > wanted_before) return false;
    may_lack_depth_zero_ = !retry || (retry->is_blank && !first->is_blank);
    if (may_lack_depth_zero_ || retry->is_blank || differs(*retry)) return false;
    avoids_mirror_rays_ = true;
    step_detours_ = detours;
    return true;
}

/// A shadow ray that meets a sphere behind it puts every ball in its own shadow. If rays are known to do so and the
/// first probe of lighting is wrongly black, that step and those that need it get triangles, and this returns true.
bool LadderRun::avoid_spheres(const Step& step, const std::vector<Trial>& trials) {
    const Step* const triangles = course_.find("triangles");
    if (!ray_faults_.contains(Part::spheres) || trials.empty() || !step.detours.contains(Detour::faceted) ||
        !triangles || !has_had_turn(*triangles) || outcome_of(*triangles) != Outcome::right)
        return false;
    const Fit fit = trials.front().experiment->compare(program_);
    if (fit.agrees() || !fit.is_only_black || !step_detours_.insert(Detour::faceted).second) return false;
    records_.at(step.id).avoids_spheres_for = ray_faults_.at(Part::spheres);
    return true;
}

/// `step` has been judged, and `before` was the model until then. If the step does not work and the first probe that
/// differs is right by one of its detours, the steps that need it take that.
void LadderRun::find_detour(const Step& step, const ProgramModel& before) {
    Record& record = records_.at(step.id);
    if (step.detours.empty() || outcome_of(step) == Outcome::right) return;
    if (step.stage == Stage::shadow && !record.is_unexplained) return;  // A listed mistake covers one kind of light.
    const ProgramModel written = as_if_written(before, step);
    const auto differs = [&](const Probe& probe) {
        if (probe.is_overview || obstacle_to(step, probe)) return false;
        const Trial* const trial = try_probe(step, probe, step_detours_);
        return !trial || !trial->experiment->agrees(written);
    };
    const auto first = std::find_if(step.probes.begin(), step.probes.end(), differs);
    if (first == step.probes.end()) return;
    const Trial* const own = try_probe(step, *first, step_detours_);
    const bool is_unwritten = outcome_of(step) == Outcome::unwritten;
    if (own && !own->is_blank && !is_unwritten && !record.is_unexplained) return;
    for (const Detour detour : step.detours) {
        Detours detours = step_detours_;
        if (!course_.detours.contains(detour) || !detours.insert(detour).second) continue;
        const Trial* const trial = try_probe(step, *first, detours);
        if (!trial || trial->is_blank || !trial->experiment->agrees(written)) continue;
        record.detour = detour;
        if (is_absent(step))
            record.facts.push_back(describe_difference(*own->probe, own->experiment->compare(written)));
        record.facts.emplace_back(
            detour == Detour::sunlit ? "Directional lights are right, so look at what only a point light has: its "
                                       "place, its L, its shadow ray and its fading."
            : step.stage == Stage::outline
                ? "Triangles are right, so look at the code that only spheres have."
                : "Triangles are lit rightly, so look at a sphere's hit, and at its normal, which is the hit minus the "
                  "centre.");
        // Balls that stay dark beside lit triangles are a bug. Point lights, or balls, may just come later.
        const bool is_bug = detour == Detour::faceted && step.stage != Stage::outline;
        if (is_unwritten) (is_bug ? record.is_wrong : record.is_unwritten) = true;
        program_ = as_if_written(program_, step);
        std::erase_if(settled_, [&](Experiment* each) { return record.experiments.contains(each); });
        if (step.stage != Stage::outline) record.experiments.insert(trial->experiment);
        if (loses_shapes_ == &step) loses_shapes_ = nullptr;
        return;
    }
}

}  // namespace rt::coach
