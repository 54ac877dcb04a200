// The one list of mistakes, which `diagnose` and the grader share.
#pragma once

#include <set>
#include <span>

#include "src/teach/mistakes/mistake.h"

namespace rt {

/// The commonest mistakes come first, and are preferred where two give the same picture.
std::span<const Mistake* const> all_mistakes();

/// Throws `Error` if no mistake has that `id` or `other_id`.
const Mistake& find_mistake(std::string_view id);

/// The forms of all mistakes, in the same order, and then the rare ones.
std::span<const MistakeForm> mistake_forms();

/// A guess at a program's mistakes: some of `mistake_forms()`, in their order.
using Hypothesis = std::set<const MistakeForm*>;

/// Returns `hypothesis` with `form`, in place of any form of the same mistake or the same part.
Hypothesis with_form(Hypothesis hypothesis, const MistakeForm* form);
Hypothesis without_form(Hypothesis hypothesis, const MistakeForm* form);

}  // namespace rt
