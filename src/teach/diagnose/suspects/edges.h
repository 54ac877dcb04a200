// Uses the sharp changes in a picture to tell whether its outlines are in place, and whether it is speckled.
#pragma once

#include <vector>

#include "src/render/render.h"

namespace rt {

/// Only edges that touch wrong pixels count. Amounts are in pixels.
struct EdgeEvidence {
    double kept = 0, lost = 0;  ///< Our outlines and creases that their picture has too, and those that it lacks.
    double hidden = 0;          ///< Our outlines where their picture is black, white or flat, and so can show none.
    double added = 0;           ///< Their edges in places where our picture has neither an edge nor an outline.

    /// Returns true if the wrong pixels lie between outlines that have not moved.
    bool are_in_place() const { return 8 * (lost + hidden) <= kept && added <= kept / 2 + 8; }

    /// Returns true if so few edges are lost or new that not even a small shape can have moved.
    bool are_all_in_place() const { return are_in_place() && lost + added <= kept / 20 + 8; }

    /// Returns true if a third of our outlines are missing where the picture could show them.
    bool has_lost_outlines() const { return lost >= 20 && 2 * lost >= kept; }
};

/// `ours` is the picture of `world`, and `accel` is its tree. The world is changed and then restored.
EdgeEvidence compare_edges(World& world, const SceneAccel& accel, const RenderOptions& options, const Bitmap& ours,
                           const Bitmap& theirs, const std::vector<bool>& is_wrong);

/// Returns true if all the picture's pixels are alike.
bool is_blank(const Bitmap& picture);

/// Returns true if the error of many wrong pixels jumps up and down from one to the next, where our picture is smooth.
bool has_speckles(const Bitmap& ours, const Bitmap& theirs, const std::vector<bool>& is_wrong);

}  // namespace rt
