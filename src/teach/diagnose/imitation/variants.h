// The choices that the assignment leaves to a program, and the chances that differ from ray to ray.
#pragma once

#include <optional>
#include <vector>

#include "src/render/render.h"
#include "src/teach/mistakes/mistake.h"

namespace rt {

/// One of the programs for which a hypothesis stands. The default makes the same choices as our renderers.
struct Variant {
    double along_ray = 0, along_normal = 0;  ///< The distances from the surface at which its shadow rays start.

    /// Many programs never test N.L, and leave it to the shadow ray to hide a light that is behind the surface.
    /// Where that ray starts past the far side of the shape, the light's highlight leaks through.
    bool leaks_highlights = false;

    bool sees_before_window = false;  ///< Its camera rays start at the eye.

    bool shows_last_of_tie = false;  ///< Of two shapes in one plane it shows the later, where ours shows the earlier.

    // These are the extremes of acne.
    bool is_all_shadow = false, loses_bounces = false;
    std::optional<int> mirror_sticks_from;  ///< From this depth on, a mirror ray hits the point that it leaves.
};

/// Returns the largest shadow offset that counts as right: 0.02, or less in a scene so small that this would matter.
double find_small_offset(const SceneAccel& accel, const RenderOptions& options);

/// Settles which of the shapes at one distance a ray hits. In a right program, rounding decides that.
void break_ties(reference::Steps& steps, bool takes_last);

/// Returns the variants between which a program of `range` may lie, with the likeliest first. Mirror rays can stick
/// only if the scene `suits_textbook`.
std::vector<Variant> variants_of(const ProgramRange& range, double small_offset, bool suits_textbook);

/// Makes those choices of `variant` that are edits of a world.
void edit_world(const Variant& variant, World& world);

/// Makes the others, for the textbook renderer.
void replace_steps(const Variant& variant, reference::Steps& steps);

}  // namespace rt
