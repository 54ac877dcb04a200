// A rough measure of how brightly a model's own lamps light it, taken before any ray can be cast. It ignores shadows.
#pragma once

#include <optional>

#include "scd/graph.h"

namespace rt {

struct LampSurvey {
    /// The radiance of a white surface that is lit better than nine tenths of the model, in the strongest channel.
    /// Lamps shine from their front, so it is 0 for those on the outside of a convex object.
    double level = 0;

    Vector3 color = Vector3::Ones();   ///< The lamps' mean colour, scaled to a largest channel of 1.
    Vector3 center = Vector3::Zero();  ///< Their mean position.
};

/// Returns nothing unless some faces of `model` emit and others do not. Its materials are those of `graph`.
std::optional<LampSurvey> survey_lamps(const MeshNode& model, const Affine& world_from_mesh, const Graph& graph);

}  // namespace rt
