// Moving the camera by hand.
#pragma once

#include <string>

#include "scd/world.h"

namespace rt::web {

/// A move from the camera's own place, about a pivot on its axis.
struct Orbit {
    double pivot = 1;                 ///< Its depth.
    double yaw = 0;                   ///< In degrees, about the `upright_axis`.
    double pitch = 0;                 ///< In degrees, about the camera's x.
    double zoom = 1;                  ///< How many times larger the pivot's surroundings look.
    Vector3 shift = Vector3::Zero();  ///< Carries the pivot and the camera through the world together.
};

/// The axis of the world that is most nearly the camera's up.
Vector3 upright_axis(const Camera& camera);

/// The height of what the camera sees at `depth`, in its own units.
double height_of_view(const Camera& camera, double depth);

Camera moved(Camera camera, const Orbit& orbit);

/// The transform in SCD: a `LookAt` towards the point at `depth` where that can say it, and else an `Xform`.
std::string spell_placement(const Affine& placement, double depth);

}  // namespace rt::web
