// Finds the stages that could be at fault in a wrong picture, whether or not its mistake has a name.
//
// A theory holds if it leaves few pixels wrong. One that predicts colours is better evidence than one that gives a
// range, and of two that hold, the one with less freedom is better. A stage is the lead only if it has no near rival.
#pragma once

#include "src/teach/diagnose/suspects/edges.h"
#include "src/teach/diagnose/suspects/theory.h"

namespace rt {

struct Suspects {
    std::vector<Stage> stages;   ///< The likeliest comes first.
    std::optional<Theory> lead;  ///< The theory of the first stage, if the evidence singles it out.

    /// The least share of the wrong pixels whose colour a theory fails to predict.
    double share_unpredicted = 1;
};

Suspects find_suspects(const Survey& survey, const EdgeEvidence& edges, const PartNames& names, int threads);

}  // namespace rt
