// The search for a small scene that a program still draws wrongly: Zeller and Hildebrandt's delta debugging (2002),
// on one kind of part at a time.
#pragma once

#include "src/teach/reduce/pruning.h"

namespace rt {

using Prune = Pruned (*)(const std::string& text, const Cut& cut);

/// Returns true if the program still draws a scene wrongly. The search asks once, and keeps every such scene.
using StaysWrong = std::function<bool(const std::string& text)>;

/// Cuts parts out of `text` for as long as it stays wrong, until no single part can go.
std::string minimize(std::string text, Prune prune, const StaysWrong& stays_wrong);

}  // namespace rt
