// Bringing a file that an earlier release wrote up to the present version of SCD.
#pragma once

#include <optional>

#include "framework/io/diagnostics.h"
#include "parser/syntax.h"
#include "scd/graph.h"

namespace rt {

/// The rules that `convert` left out in versions 1 and 2, because those versions implied them. A file of theirs is
/// known by its start, `(Settings (dialect`, and by the lack of a `(version)` there. Any other file has none.
std::optional<Compatibility> implied_compatibility(const Syntax& syntax);

/// For a scene that has implied rules. A person may have started a new scene in the same way, so this says how the file
/// was read, if those rules can change its picture.
void note_earlier_version(const Graph& graph, Diagnostics& diagnostics);

}  // namespace rt
