#pragma once

#include "scd/read/context.h"

namespace rt {

/// Sets the graph's root from the file's last `Render` statement. If that fails, shows how to write one.
void read_root(ReadContext& context, std::optional<Item> render);

}  // namespace rt
