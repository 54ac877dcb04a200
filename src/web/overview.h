// The scene as seen from the side, for the page to draw a pixel's rays over.
#pragma once

#include "src/web/workbench.h"

namespace rt::web {

/// A pinhole camera with square pixels. page/engine/replies.ts has the same shape.
struct SideCamera {
    Vector3 eye, right, up, back;  ///< The three directions are unit, and at right angles.
    double half_height = 1;        ///< Of the window at depth 1.
    Vector3 subject;               ///< A point that must stay in sight.
    int width = 1, height = 1, samples = 1;
};

struct Overview {
    Bitmap picture;
    Image depths;  ///< Every channel has the depth of the nearest solid surface, or infinity if there is none.
};

/// Draws the shapes in muted colours, lit from the eye, so that even those in the dark can be made out. If a surface
/// hides the subject, as the wall of a room does from outside, all that is as near as that surface is see-through.
Overview draw_overview(Shot& shot, const SideCamera& side);

}  // namespace rt::web
