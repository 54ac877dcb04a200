// Two surfaces that a ray meets at one distance.
#pragma once

#include "src/render/accel/scene_accel.h"

namespace rt {

/// A shape, and one of its triangles if it is a mesh.
struct Face {
    ShapeId shape;
    std::uint32_t triangle;
};

MaterialId material_of(const World& world, const Face& face);

/// Whether a ray hits `face` and not `other`. An opaque one wins, since a ray that went through glass would start
/// beyond the floor on which that stands. Next a lamp that is set into a ceiling wins, then what is no mesh, the lowest
/// shape, and the lowest triangle.
bool wins_tie(const World& world, const Face& face, const Face& other);

/// Whether they bound two pieces of glass. Two triangles of one surface, which meet at an edge, do not.
bool bound_different_glass(const World& world, const Face& face, const Face& other);

/// Whether the box around the shape of `face` is the larger one.
bool is_larger(const SceneAccel& accel, const Face& face, const Face& other);

}  // namespace rt
