// Bringing a file that an earlier release wrote up to the present version of SCD.
#pragma once

#include <optional>

#include "framework/io/diagnostics.h"
#include "parser/syntax.h"
#include "scd/graph.h"

namespace rt {

/// The rules that `convert` left out in versions 1 and 2, because those versions implied them. It wrote no `(version)`
/// then, so its files are known by how it laid them out. A file that a person wrote has no implied rules.
std::optional<Compatibility> implied_compatibility(const Syntax& syntax);

/// Says that a scene was read with implied rules, if they can change its picture.
void note_earlier_version(const Graph& graph, Diagnostics& diagnostics);

}  // namespace rt
