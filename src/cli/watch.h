// `--watch`.
#pragma once

#include "src/cli/preview.h"

namespace rt {

/// Renders, and renders again whenever the scene or a file that it names is saved. A failure is printed and waited
/// out. Returns only once `preview`, which may be null, is closed, with the exit code of the last render.
int watch_and_render(const RenderRequest& request, Preview* preview);

}  // namespace rt
