// SCD has two dialects, and a student's loader reads only that of their own course.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "scd/graph.h"

namespace rt {

/// The same keys of a material in each dialect, in the order of `Dialect`.
inline constexpr std::array<std::array<std::string_view, 7>, 2> material_keys_by_dialect{
    {{"ka", "kd", "ks", "ksp", "ksm", "kt", "ktn"}, {"ma", "ml", "ms", "msp", "msm", "mt", "mtn"}}};

/// Returns the text of an SCD scene with the material keys and the light numbers of `dialect`. Every other byte stays
/// as its author wrote it, since a student's loader may read little else. A text with broken syntax is not changed.
std::string in_dialect(const Graph& graph, Dialect dialect);

}  // namespace rt
