// A world made ready for rays.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "scd/world.h"
#include "src/render/accel/bvh.h"
#include "src/render/textures/mipmap.h"

namespace rt {

struct MeshBvh : Bvh {
    /// The triangle of each of `items`. The copy spares a scattered ray one wait for memory in every leaf.
    std::vector<Triangle> triangles;
};

/// Shapes as they lie during a part of the time for which the shutter is open. Its items are `ShapeId`s, one to a leaf.
struct ShapeBvh : Bvh {
    float opens = 0, closes = 0;  ///< It is for the rays with opens <= time < closes. Both are 0 if it is for all.
};

/// Two spheres about an ellipsoid's centre, as the shutter opens. Its surface lies between them.
struct Ball {
    Vector3 center = Vector3::Zero();
    double inner_radius = 0, outer_radius = infinity;

    /// Most are not stretched, and then need no matrix.
    bool is_round() const { return inner_radius == outer_radius; }
};

/// Keeps what was built for each mesh and image from one frame to the next.
struct AccelCache {
    /// By the mesh, and whether it is of glass anywhere.
    std::map<std::pair<std::shared_ptr<const Mesh>, bool>, std::shared_ptr<const MeshBvh>> bvhs;
    /// By the image, and whether it is decoded from sRGB.
    std::map<std::pair<std::shared_ptr<const Raster>, bool>, std::shared_ptr<const Mipmap>> mipmaps;
};

struct SceneAccel {
    /// `scene` must outlive this. Its settings, camera and lights may be changed meanwhile, and so may its materials if
    /// they gain no map, glass or emission, but nothing else.
    explicit SceneAccel(const World& scene, int threads = 1, AccelCache* cache = nullptr);

    const World& world;

    /// One, unless many shapes move fast. Those are then left out of the first, and are in one more for each moment.
    std::vector<ShapeBvh> shape_bvhs;
    std::vector<ShapeId> unbounded;  ///< Shapes that no box holds, and that every ray must try.

    /// Per model, in object space; null if it has no instance.
    std::vector<std::shared_ptr<const MeshBvh>> mesh_bvhs;

    /// Per texture; null unless it is filtered by the footprint.
    std::vector<std::shared_ptr<const Mipmap>> mipmaps;

    /// Per shape, a bound on its coordinates in the world. Rounding errors of a hit on it grow with this.
    std::vector<float> reach;

    /// Per shape. Only those of spheres are set.
    std::vector<Ball> balls;

    /// Per shape, the linear part of its placement. Empty unless a texture or a smooth mesh needs it.
    std::vector<Matrix3f> world_from_object;

    bool has_motion = false;
};

/// The box around a shape of `accel` over all of its motion. It may be empty, or infinite.
Box bounds_of(const SceneAccel& accel, ShapeId id);

}  // namespace rt
