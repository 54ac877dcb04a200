// One frame of a scene, flat: all that the renderer knows. Everything is in world space unless its name says not.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "framework/image/tone_mapping.h"
#include "framework/math/mesh.h"
#include "scd/vocabulary/integrator.h"
#include "scd/vocabulary/samples.h"
#include "scd/vocabulary/shape_kinds.h"
#include "scd/world/lights.h"
#include "scd/world/materials.h"

namespace rt {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A shape in its own unit space, placed by an affine map. A sphere's radius is part of the map.
struct ShapeInstance {
    Affine object_from_world;
    Matrix3f world_from_object_normal;  ///< Inverse transpose of the placement, scaled to a largest entry of 1.
    Vector3f motion;                    ///< Travel while the shutter is open.
    MaterialId material;                ///< For a mesh with its file's materials, the first of them.
    InstanceId source;
    std::uint32_t definition;  ///< Into `World::models` for a mesh, and else into `World::shape_parameters`.
    ShapeKind kind;
    bool has_file_materials;  ///< A mesh whose material slots and vertex colours count.
    bool is_hollow = false;   ///< A glass sphere of negative radius: the glass is outside it.
};
static_assert(sizeof(ShapeInstance) == 160, "kernels for different instruction sets share this layout");

/// A mesh and how it is shaded.
struct Model {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const CornerValues<Vector3f>> normals;  ///< Null if flat.
    Backface backface = Backface::flip;
    UvOrigin uv_origin = UvOrigin::bottom;
    bool has_srgb_colors = false;  ///< The colours of its vertices are to be decoded from sRGB.
};

/// In its own space the eye is the origin and looks along -z, with y up. The window lies on z = -distance.
struct Camera {
    Affine world_from_camera = Affine::Identity();
    bool perspective = true;
    double left = -0.33, right = 0.33, bottom = -0.33, top = 0.33, distance = 1;
    double near_depth = 1, far_depth = infinity;
    double aperture = 0, focus_depth = 1;  ///< The aperture is the lens's edge, or its diameter if it is round.
    bool has_round_lens = false;
    InstanceId source = no_instance;
};

/// The scene's settings for the picture, after the command line's overrides.
struct RenderSettings {
    int width = 512, height = 512;
    int samples = 4;  ///< Samples per pixel. It is a square number, unless the integrator is `path`.
    int depth = 0;
    bool shadows = true;
    bool jitter = false;
    Color background = Color::Zero();
    std::optional<TextureId> backdrop;
    IntegratorSettings integrator;
    Compatibility compatibility;
    FilmSettings film;
};

struct World {
    int frame = 0;
    RenderSettings settings;
    Camera camera;
    std::vector<ShapeInstance> shapes;  ///< In the order of the walk.
    std::vector<Light> lights;

    std::vector<ShapeParameters> shape_parameters;  ///< One per shape of the graph.
    std::vector<Model> models;                      ///< One per mesh of the graph.
    std::vector<Material> materials;                ///< One per material of the graph, then black.
    std::vector<Texture> textures;                  ///< One per texture of the graph, then those made from them.
};

/// Null unless `shape` is a mesh.
inline const Model* model_of(const World& world, const ShapeInstance& shape) {
    return shape.kind == ShapeKind::mesh ? &world.models[shape.definition] : nullptr;
}

/// The material of one triangle of `shape`, whose mesh is `mesh`.
inline MaterialId material_of(const ShapeInstance& shape, const Mesh& mesh, std::uint32_t triangle) {
    const bool has_slots = shape.has_file_materials && !mesh.material_slots.empty();
    return shape.material + (has_slots ? mesh.material_slots[triangle] : 0);
}

/// Whether a lamp sends light from the inner side of `shape`. A face that is culled is not there from that side.
inline bool shines_from_behind(const World& world, const ShapeInstance& shape, const Emission& emission) {
    const Model* model = model_of(world, shape);
    const bool is_culled = model && model->backface == Backface::cull && !world.settings.compatibility.simple_lamps;
    return emission.two_sided && !is_culled;
}

}  // namespace rt
