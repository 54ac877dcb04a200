#include "src/teach/coach/search.h"

#include <algorithm>

namespace rt::coach {

Forms forms_of(const Ids& ids, const SceneTraits& traits) {
    Forms forms;
    for (const std::string_view id : ids) {
        for (const MistakeForm& form : mistake_forms()) {
            // Each kind of acne belongs to its own step.
            const bool has_both_acnes = form.range.has_shadow_acne && form.range.has_mirror_acne;
            if (form.mistake->id == id && form.shows_in(traits) && !has_both_acnes) forms.push_back(&form);
        }
    }
    return forms;
}

bool Search::accepts(const Portrait& candidate) {
    const auto may_agree = [&](Experiment* each) { return each->may_agree(candidate); };
    return experiment_.may_agree(candidate) && std::all_of(settled_.rbegin(), settled_.rend(), may_agree) &&
           experiment_.compare(candidate).agrees();
}

std::optional<Portrait> Search::add_one(const Forms& forms) {
    for (const MistakeForm* form : forms) {
        if (portrait_.mistakes.contains(form)) continue;
        if (Portrait candidate = portrait_.with(form); accepts(candidate)) return candidate;
    }
    return std::nullopt;
}

std::optional<Portrait> Search::exchange_one(const Forms& forms) {
    for (const MistakeForm* old : portrait_.mistakes) {
        const Portrait rest = portrait_.without(old);
        for (const MistakeForm* form : forms) {
            if (form == old) continue;
            if (Portrait candidate = rest.with(form); accepts(candidate)) return candidate;
        }
    }
    return std::nullopt;
}

std::optional<Portrait> Search::add_two(const Forms& firsts, const Forms& seconds) {
    for (const MistakeForm* first : firsts) {
        const Portrait one = portrait_.with(first);
        for (const MistakeForm* second : seconds) {
            Portrait candidate = one.with(second);
            if (second != first && candidate.mistakes.contains(first) && accepts(candidate)) return candidate;
        }
    }
    return std::nullopt;
}

std::vector<const Mistake*> Search::alternatives(const Portrait& answer, const MistakeForm* form, const Forms& forms) {
    constexpr std::size_t most = 3;
    std::vector<const Mistake*> others;
    const Portrait rest = answer.without(form);
    for (const MistakeForm* other : forms) {
        const bool is_new =
            !answer.has(other->mistake->id) && std::count(others.begin(), others.end(), other->mistake) == 0;
        if (is_new && others.size() < most && accepts(rest.with(other))) others.push_back(other->mistake);
    }
    return others;
}

}  // namespace rt::coach
