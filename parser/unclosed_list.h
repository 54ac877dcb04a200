#pragma once

#include <optional>

#include "parser/syntax.h"

namespace rt {

/// Guesses where a ')' is missing in `statement`, which ran on to the end of its file: the first list that holds
/// something that it cannot hold in SCD.
std::optional<Item> find_unclosed_list(Item statement);

}  // namespace rt
