// Which light a render gathers, and how it estimates it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace rt {

enum class IntegratorKind {
    whitted,   ///< The assignment: lights, shadows, mirrors and glass. An emitting shape only glows.
    path,      ///< All light, however often it has bounced.
    direct,    ///< As `whitted`, but emitting shapes are lights too.
    analytic,  ///< As `direct`, but flat lights follow Lambert's formula, with no noise, shadow or highlight.
    ao,        ///< Ambient occlusion: no light, but the share of the sky that each hit can see.
};

/// The lights that an integrator takes samples of.
enum class SampledLights {
    none,        ///< It needs no light.
    statements,  ///< It samples those that `Light` statements define.
    all,         ///< It samples emitting shapes too.
};

struct IntegratorStatement {
    std::string_view keyword;
    SampledLights lights;
};

/// The integrators, in the order of `IntegratorKind`. SCD, the command line and the page all take their names from
/// here.
inline constexpr IntegratorStatement integrator_statements[] = {
    {"whitted", SampledLights::statements}, {"path", SampledLights::all}, {"direct", SampledLights::all},
    {"analytic", SampledLights::all},       {"ao", SampledLights::none},
};

constexpr const IntegratorStatement& statement_of(IntegratorKind kind) {
    return integrator_statements[static_cast<std::size_t>(kind)];
}

/// How a path chooses its next direction, but for mirrors and glass.
enum class BounceSampling { uniform, cosine, brdf };

/// Whether each hit of a path samples the lights, and how that is joined with bounces that find them.
enum class LightSampling {
    off,      ///< Only bounces find light.
    on,       ///< Only the samples do, but for lights seen directly or through mirrors and glass.
    mis,      ///< Both, by the power heuristic.
    balance,  ///< Both, by the balance heuristic.
};

/// The defaults are the best estimator. The plainer ones converge to the same picture, with more noise.
struct IntegratorSettings {
    static constexpr int most_light_samples = 4096, most_splitting = 256;

    IntegratorKind kind = IntegratorKind::whitted;

    /// Samples of every light that has an extent, at each hit. If absent, one; and a path chooses one light.
    std::optional<int> light_samples;
    bool stratifies_lights = true;  ///< If those are a square number, each has its own cell of a grid.

    // The rest is for `path`.
    BounceSampling bounces = BounceSampling::brdf;
    LightSampling light_sampling = LightSampling::mis;
    bool low_discrepancy = true;  ///< False: every random number is independent.
    bool roulette = true;
    int roulette_depth = 3;   ///< The bounces that every path makes before roulette can end it.
    int splitting = 1;        ///< The paths that go on from each camera ray's hit.
    double sample_limit = 0;  ///< If above 0, the most that a channel of one sample counts for.
};

}  // namespace rt
