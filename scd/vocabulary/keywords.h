// How SCD spells each enumerator, in the enumeration's order.
#pragma once

#include <array>
#include <string_view>

#include "scd/vocabulary/integrator.h"

namespace rt::keywords {

template <class... Words>
constexpr auto spelled(Words... words) {
    return std::array{std::string_view(words)...};
}

inline constexpr auto dialects = spelled("cs184", "cs148");
inline constexpr auto light_kinds =
    spelled("ambient", "directional", "point", "spot", "environment", "shape", "polygon");
inline constexpr auto backfaces = spelled("flip", "keep", "cull");
inline constexpr auto uv_origins = spelled("bottom", "top");
inline constexpr auto normal_weights = spelled("equal", "area");
inline constexpr auto brdfs = spelled("phong", "blinn", "modifiedphong", "modifiedblinn", "torrancesparrow", "ggx");
inline constexpr auto fresnels = spelled("none", "dielectric", "conductor");
inline constexpr auto filters = spelled("nearest", "bilinear", "trilinear");
inline constexpr auto color_spaces = spelled("auto", "srgb", "linear");
inline constexpr auto noise_styles = spelled("patchy", "veiny");
inline constexpr auto texture_spaces = spelled("object", "world");
inline constexpr auto map_modes =
    spelled("color", "diffuse", "blend", "specular", "all", "normal", "bump", "highlight", "opacity", "emission");
inline constexpr auto texel_origins = spelled("corner", "center");
inline constexpr auto integrators = [] {
    std::array<std::string_view, std::size(integrator_statements)> words;
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = integrator_statements[i].keyword;
    return words;
}();
inline constexpr auto bounce_samplings = spelled("uniform", "cosine", "brdf");
inline constexpr auto light_samplings = spelled("off", "on", "mis", "balance");
inline constexpr auto samplers = spelled("random", "sobol");
inline constexpr auto normalizations = spelled("0", "1", "channels");

}  // namespace rt::keywords
