// The diagnosis of a picture that has no noise.
#pragma once

#include "src/teach/diagnose/diagnosis.h"

namespace rt {

/// These are `diagnose` and `is_wrong`, by the judge's rule for exact pictures.
Diagnosis diagnose_exactly(const Graph& graph, const FlattenOptions& flatten_options,
                           const RenderOptions& render_options, const Bitmap& picture);
bool is_wrong_exactly(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                      const Bitmap& picture);

}  // namespace rt
