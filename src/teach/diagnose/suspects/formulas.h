// Families of wrong formulas. Each lists some terms, and holds if our pixel plus multiples of them is their pixel.
#pragma once

#include <span>
#include <string_view>

#include "src/teach/diagnose/suspects/regression.h"
#include "src/teach/mistakes/stage.h"

namespace rt {

/// The place for which a formula lists its terms: a pixel, one of its hits, or one light at that hit.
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
    double penalty = 1;  ///< This multiplies the theory's bits. It is over 1 for a rare or very flexible family.
    Lister per_pixel = nullptr, per_hit = nullptr, per_light = nullptr;  ///< Any may be null.
};

/// Returns all the families. If two fit equally well, the earlier one wins.
std::span<const Formula> formulas();

}  // namespace rt
