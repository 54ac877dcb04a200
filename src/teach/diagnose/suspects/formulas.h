// Families of wrong formulas. Each lists terms, of which some multiples added to our pixel would give theirs.
#pragma once

#include <span>
#include <string_view>

#include "src/teach/diagnose/stage.h"
#include "src/teach/diagnose/suspects/regression.h"

namespace rt {

/// Where a formula is asked for its terms: at one hit of a pixel, or at one light there.
struct TermPlace {
    const Survey& survey;
    const TracedPixel& pixel;
    const HitTerms* hit = nullptr;
    const LightTerms* light = nullptr;
    int material_rank = 0, light_rank = 0;
};

struct Formula {
    using Lister = void (*)(const TermPlace& at, TermRow& row);

    /// How `sentence` is filled in from the fitted scales.
    enum class Amount {
        none,
        overall,   ///< {1} is how bright key 0 is.
        by_light,  ///< Keys are the ranks of lights. {0} names those that are wrong, and {1} is how bright they are.
        as_given,  ///< The family holds only if key 0 has a scale of about 1.
    };

    Stage stage;
    std::string_view sentence;
    Amount amount = Amount::none;
    ChannelFit channels = ChannelFit::together;
    double handicap = 1;  ///< Multiplies its bits. Above 1 for a family that is rare, or that can mimic others.
    Lister per_pixel = nullptr, per_hit = nullptr, per_light = nullptr;  ///< Any may be null.
};

/// Of two that fit equally well, the earlier is believed.
std::span<const Formula> formulas();

}  // namespace rt
