#include "src/teach/coach/search.h"

#include <algorithm>

namespace rt::coach {

Forms forms_of(const Ids& ids, const SceneTraits& traits) {
    Forms forms;
    for (const std::string_view id : ids) {
        for (const MistakeForm& form : mistake_forms()) {
            // Each kind of acne belongs to its own step.
            const bool has_both_acnes = form.range.has_shadow_acne && form.range.has_mirror_acne;
            // With the ambient term alone, it is only the diffuse term that is missing.
            const bool is_ambient_alone = id == "flat-shading" && form.is_rare;
            if (form.mistake->id == id && form.shows_in(traits) && !has_both_acnes && !is_ambient_alone)
                forms.push_back(&form);
        }
    }
    return forms;
}

bool Search::accepts(const ProgramModel& candidate) const {
    const auto may_agree = [&](Experiment* each) { return each->may_agree(candidate); };
    if (failures_left_ <= 0 || !experiment_.may_agree(candidate) ||
        !std::all_of(settled_.rbegin(), settled_.rend(), may_agree))
        return false;
    const Fit fit = experiment_.judge(candidate);
    // If no pixel was too bright, a model that is as bright or brighter agrees only by the luck of the acne. If some
    // were, it is enough that none is now, since `may_agree` has found many of the brightest pixels just right.
    const bool fits = fit_.kind == Fit::Kind::hidden_by_acne
                          ? fit.agrees() && fit.model_light < 0.97 * fit_.model_light
                          : fit.agrees() || (fit.kind == Fit::Kind::hidden_by_acne && !candidate.has("mirror-acne"));
    failures_left_ -= fits ? 0 : 1;
    return fits;
}

/// A few pixels can miss a small part of an earlier picture, such as its shadow, so an answer is held against all of
/// it.
bool Search::is_answer(const ProgramModel& candidate) const {
    if (!accepts(candidate)) return false;
    const auto is_spoiled = [&](Experiment* each) {
        const bool has_noise = each->scene().traits().settings.integrator.kind != IntegratorKind::whitted;
        if (has_noise) return false;
        const Fit fit = each->judge(candidate);
        return fit.kind == Fit::Kind::differs && !fit.is_slight;
    };
    if (std::none_of(settled_.rbegin(), settled_.rend(), is_spoiled)) return true;
    --failures_left_;
    return false;
}

std::optional<ProgramModel> Search::add_formula(const std::vector<FittedFormula>& formulas) const {
    for (const FittedFormula& formula : formulas) {
        ProgramModel candidate = program_;
        candidate.formulas.push_back(formula);
        if (is_answer(candidate)) return candidate;
    }
    return std::nullopt;
}

std::optional<ProgramModel> Search::add_one(const Forms& forms) const {
    for (const MistakeForm* form : forms) {
        if (program_.mistakes.contains(form)) continue;
        if (ProgramModel candidate = program_.with(form); is_answer(candidate)) return candidate;
    }
    return std::nullopt;
}

std::optional<ProgramModel> Search::reform_one(const SceneTraits& traits) const {
    Ids found;
    for (const MistakeForm* form : program_.mistakes) {
        if (!form->range.has_acne()) found.push_back(form->mistake->id);
    }
    return add_one(forms_of(found, traits));
}

std::optional<ProgramModel> Search::add_excuse(bool Excuses::*excuse, const Forms& forms) const {
    if (program_.excuses.*excuse) return std::nullopt;
    ProgramModel excused = program_;
    excused.excuses.*excuse = true;
    if (is_answer(excused)) return excused;
    return Search(excused, experiment_, fit_, settled_).add_one(forms);
}

std::optional<ProgramModel> Search::exchange_one(const Forms& forms) const {
    for (const MistakeForm* old : program_.mistakes) {
        const ProgramModel rest = program_.without(old);
        for (const MistakeForm* form : forms) {
            if (form == old) continue;
            if (ProgramModel candidate = rest.with(form); is_answer(candidate)) return candidate;
        }
    }
    return std::nullopt;
}

std::optional<ProgramModel> Search::add_two(const Forms& firsts, const Forms& seconds) const {
    for (const MistakeForm* first : firsts) {
        const ProgramModel one = program_.with(first);
        for (const MistakeForm* second : seconds) {
            ProgramModel candidate = one.with(second);
            if (second != first && candidate.mistakes.contains(first) && is_answer(candidate)) return candidate;
        }
    }
    return std::nullopt;
}

std::vector<const Mistake*> Search::alternatives(const ProgramModel& answer, const MistakeForm* form,
                                                 const Forms& forms) const {
    constexpr std::size_t most = 3;
    std::vector<const Mistake*> others;
    const ProgramModel rest = answer.without(form);
    for (const MistakeForm* other : forms) {
        const bool is_new =
            !answer.has(other->mistake->id) && std::count(others.begin(), others.end(), other->mistake) == 0;
        if (is_new && others.size() < most && accepts(rest.with(other))) others.push_back(other->mistake);
    }
    return others;
}

}  // namespace rt::coach
