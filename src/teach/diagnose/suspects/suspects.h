// Finds the stage at fault in any wrong picture, whether or not its mistake has a name.
#pragma once

#include "src/teach/diagnose/suspects/edges.h"
#include "src/teach/diagnose/suspects/theory.h"
#include "src/teach/diagnose/suspects/wording.h"

namespace rt {

struct RankedTheories {
    Survey survey;
    EdgeEvidence edges;
    double speckled = 0;  ///< See `share_speckled`.

    /// The best theory of each stage that is worth naming, the likeliest first. There is always at least one.
    std::vector<Theory> theories;

    /// Returns the share of the wrong pixels whose colour the first theory does not predict.
    double share_unpredicted() const;
};

/// `ours` is the picture of `world`, and `accel` is its tree. The world is changed and then restored.
RankedTheories find_suspects(World& world, const SceneAccel& accel, const RenderOptions& options,
                             const PartNames& names, const Bitmap& ours, const Bitmap& theirs,
                             const std::vector<bool>& is_wrong);

}  // namespace rt
