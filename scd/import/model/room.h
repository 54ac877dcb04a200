// Telling a room from an object, by the walls that it has along the sides of its bounding box.
#pragma once

#include <optional>

#include "framework/math/mesh.h"

namespace rt {

struct Room {
    Eigen::AlignedBox3d bounds;
    Vector3 toward_opening;  ///< A unit vector out through the side or sides that have no wall. It is zero if all have.
    int walls = 0;           ///< How many of the six sides are closed. The floor and the ceiling count.

    bool is_closed() const { return walls == 6; }

    /// True if just one side is missing, or one and the ceiling, so that only a view straight in shows all the walls.
    bool is_seen_straight_on() const { return toward_opening.cwiseAbs().maxCoeff() == 1; }
};

/// Returns nothing unless the mesh has a floor and two walls, or any five sides. A closed box counts, whether or not it
/// is hollow.
std::optional<Room> find_room(const Mesh& mesh, const Affine& world_from_mesh);

}  // namespace rt
