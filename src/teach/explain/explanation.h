// How one pixel gets its colour, as the renderer's own kernel reports it.
#pragma once

#include <array>
#include <string>

#include "src/render/render.h"
#include "src/teach/labels.h"

namespace rt {

struct Explanation {
    const World& world;
    Labeler labeler;
    int x = 0, y = 0;
    PixelTrace trace;
    std::array<int, 3> levels{};  ///< The pixel of the finished picture.
};

/// The world of `accel` is `graph` flattened, and both must outlive the result. The pixel lies in the picture.
/// If the scene is normalised or tone mapped, this renders all of it.
Explanation explain_pixel(const Graph& graph, const SceneAccel& accel, RenderOptions options, int x, int y);

/// Whether a light reaches a hit, and if not, why not.
enum class LightVerdict {
    behind,     ///< N.L is not positive.
    unreached,  ///< No light comes this way, as happens outside a spot light's cone.
    untested,   ///< Shadows are off.
    clear,
    dimmed,
    blocked,
};
LightVerdict verdict_on(const LightTrace& light, const World& world);

/// Returns V, the unit vector from a ray's hit back along the ray.
Vector3 to_viewer_of(const RayTrace& ray);

/// The direction on which a light's highlight depends: R for Phong's highlight, and H for the others.
struct HighlightDirection {
    bool is_halfway = false;  ///< H lies halfway between L and V. R is L mirrored about N.
    Vector3 direction;        ///< It is unit.
    double cosine = 0;        ///< N.H, or R.V.
};
HighlightDirection highlight_direction(const RayTrace& ray, const HitTrace& hit, const LightTrace& light,
                                       const World& world);

std::string_view name_of(RayTrace::Kind kind);

/// Returns what a ray itself adds to its sample, which is its weight times the sum of its terms.
Color contribution_of(const RayTrace& ray);

std::string to_text(const Explanation& explanation);
std::string to_json(const Explanation& explanation);

}  // namespace rt
