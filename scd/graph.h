// A scene as its author described it: a DAG of nodes in vectors, linked by index. Every input format becomes one.
// Member defaults are the language's defaults, and each `offset` is a position in `Graph::source`.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "framework/image/image.h"
#include "framework/image/tone_mapping.h"
#include "framework/io/source.h"
#include "framework/math/mesh.h"
#include "parser/expression.h"
#include "scd/vocabulary/choices.h"
#include "scd/vocabulary/compatibility.h"
#include "scd/vocabulary/integrator.h"
#include "scd/vocabulary/shape_kinds.h"

namespace rt {

/// A number, or an expression of time.
struct Value {
    static constexpr std::uint32_t no_expression = ~std::uint32_t{0};

    double constant = 0;
    Offset offset = nowhere;
    std::uint32_t expression = no_expression;  ///< Into `Graph::expressions`.

    Value(double number = 0, Offset position = nowhere) : constant(number), offset(position) {}
    bool is_constant() const { return expression == no_expression; }
};

using Triple = std::array<Value, 3>;

/// A file that a scene names.
struct AssetPath {
    std::string written;  ///< Tried beside the scene, then in the working folder. Empty if there is no file.
    Offset offset = nowhere;
    std::string found;  ///< Set by `load_assets`.
};

/// What every definition has. Names follow SCD's rules and are unique in their namespace.
/// A texture or material without a name is implied by another statement, and is not written back.
struct Definition {
    std::string name;
    Offset offset = nowhere;
};

struct TextureNode : Definition {
    TextureKind kind = TextureKind::image;
    Value gain = 1;  ///< Multiplies the colour. Normal and bump maps ignore it.
    Value bump = 1;  ///< Multiplies the height of a bump map. An 8-bit texel of 255 is a height of 1.

    AssetPath file;  ///< This and the members down to `is_translucent` are for an image.
    Filter filter = Filter::bilinear;
    std::array<Value, 2> tiles{1, 1};
    std::array<double, 2> uv_shift{0, 0};  ///< Added after `tiles`. Only a model's own images have one.
    ColorSpace color_space = ColorSpace::automatic;
    bool uses_alpha = true;

    // Set by `load_assets`.
    std::shared_ptr<const Raster> raster;
    std::shared_ptr<const Raster> srgb_raster;  ///< The colours in sRGB. Null unless the file has another profile.
    std::shared_ptr<const Raster> alpha;        ///< The opacity, as a grey. Null if the image is opaque.
    bool is_stored_in_srgb = false;             ///< Colours in it have the sRGB curve. Files of floats have none.
    bool is_translucent = false;                ///< Much of `alpha` is far from both 0 and 1.

    TextureSpace space = TextureSpace::object;  ///< This and the rest are for noise and checkers.
    Value scale = 1;
    Value shift = 0;  ///< Added to each coordinate before `scale`.
    Triple dark{0, 0, 0}, light{1, 1, 1};
    NoiseStyle style = NoiseStyle::patchy;
    std::vector<int> permutation;  ///< Perlin's table, with entries from 0 to 255. Empty for the default.
};

struct MaterialNode : Definition {
    Triple color{0, 0, 0};
    Value ka = 0, kd = 0, ks = 0, ksp = 0, ksm = 0, kt = 0, ktn = 1;

    std::optional<Triple> ambient_color;   ///< In place of C in the ambient term.
    std::optional<Triple> specular_color;  ///< In place of S.
    std::optional<Triple> mirror_color;    ///< In place of the dialect's tint of the mirror ray.
    std::optional<Triple> transmit_color;  ///< Tints the refracted ray.
    std::optional<Value> kr;               ///< In place of `ks` for the mirror ray.

    BrdfKind brdf = BrdfKind::phong;
    bool normalized = false;  ///< For the two modified BRDFs.
    bool kd_fresnel = false;  ///< For Torrance-Sparrow.

    /// A dielectric splits the `kt` share between the two rays. A conductor scales the mirror ray.
    Fresnel fresnel = Fresnel::none;
    std::array<Value, 2> conductor{1, 0};  ///< Refraction and absorption index. Torrance-Sparrow uses them too.
    Value roughness = 0;                   ///< It blurs the bounces. It is also GGX's alpha.
    Triple absorption{0, 0, 0};

    Triple emission{0, 0, 0};  ///< Radiance.
    bool two_sided = false;    ///< The emission leaves the inner side too.

    /// The number of bounces that its mirror and glass get if the scene gives no depth. A model's materials ask for
    /// some, so that the model looks right wherever it is included.
    int default_depth = 0;

    std::vector<TextureMap> maps;
    Compatibility::OfMaterial compatibility;
    bool is_undefined = false;  ///< The scene names it but does not define it, so it is black.
};

/// A sphere, or another shape that has a formula.
struct ShapeNode : Definition {
    Value radius = 1;                    ///< It is 1 for any shape but a sphere.
    std::optional<MaterialId> material;  ///< Black if absent.
    ShapeKind kind = ShapeKind::sphere;
    std::array<std::optional<Value>, std::tuple_size_v<ShapeParameters>> parameters;
};

struct Geosphere {
    int level = 0;
    double jitter = 0;
    int seed = 0;
};

/// A mesh from a file, a geosphere, or else one written in place.
struct MeshNode : Definition {
    AssetPath file;
    std::optional<Geosphere> geosphere;
    std::shared_ptr<const Mesh> mesh;  ///< Set by `load_assets` unless written in place.

    std::optional<MaterialId> material;
    std::optional<bool> smooth;  ///< If absent, the file's normals or smoothing groups decide.
    NormalWeights weights = NormalWeights::equal;
    std::array<double, 3> normal_scale{1, 1, 1};  ///< Normals are computed as if the mesh were stretched by this.
    Backface backface = Backface::flip;
    UvOrigin uv_origin = UvOrigin::bottom;

    std::shared_ptr<const CornerValues<Vector3f>> normals;  ///< Set by `load_assets`; null if flat.
    std::optional<MaterialId> first_slot_material;          ///< Set by `load_assets`: the MTL materials, in slot order.
};

struct LightNode : Definition {
    LightKind kind = LightKind::ambient;
    Triple color{0, 0, 0};
    Value falloff = 0, dead_distance = 0.1, angular_falloff = 0;
    std::optional<Triple> attenuation;  ///< In place of the falloff: 1 / (c0 + c1 d + c2 d^2).
    Value side = 0;
    std::optional<std::array<Value, 2>> cone;  ///< Inner and outer full angle, in degrees.
    bool two_sided = false;                    ///< A spot that also shines along +z.
    std::optional<TextureId> environment;      ///< A lat-long image, which `color` multiplies.
    std::optional<Triple> below, above;        ///< An environment's factors at -y and +y. If absent, white.
};

/// What a camera or `Settings` may say about the picture.
struct PictureSettings {
    std::optional<std::array<int, 2>> size;
    std::optional<int> samples;
    std::optional<ToneMap> tone_map;
    std::optional<int> depth;
    std::optional<IntegratorSettings> integrator;
    std::optional<Offset> samples_offset;  ///< Where `samples` is written. It is checked during flattening.
};

struct CameraNode : Definition {
    bool perspective = true;
    Value left = -0.33, right = 0.33, bottom = -0.33, top = 0.33, distance = 1;
    std::optional<Value> fov, horizontal_fov;  ///< Full angles in degrees, in place of the window.
    std::optional<std::array<Value, 2>> clip;  ///< Near and far depth. If absent, `distance` and infinity.
    Value aperture = 0;                        ///< The edge of a square lens.
    Value lens_radius = 0;                     ///< The radius of a round lens, in place of `aperture`.
    std::optional<Value> focus;                ///< The depth that is sharp. If absent, `distance`.
    PictureSettings picture;
    std::string output;  ///< Written when the command line names no output.
};

/// One step of an instance's placement.
struct Transform {
    /// With the values that each takes. Angles are in degrees.
    enum class Kind : std::uint8_t {
        translate,     ///< x y z
        scale,         ///< x y z
        rotate,        ///< angle, axis
        rotate_about,  ///< angle, axis, point
        reorient,      ///< two axes before, two axes after
        matrix,        ///< the top three rows of a 4x4 matrix
        look_at,       ///< eye, target, up
        motion,        ///< world-space travel while the shutter is open
    };
    Kind kind = Kind::translate;
    bool is_timed = false;          ///< From `during`: the span's start and end follow the values.
    std::uint32_t first_value = 0;  ///< Into `Graph::values`.
    Offset offset = nowhere;
};

/// The number of values that `kind` takes, without a span.
constexpr std::size_t value_count(Transform::Kind kind) {
    constexpr std::array<std::size_t, 8> counts{3, 3, 4, 7, 12, 12, 9, 3};
    return counts[static_cast<std::size_t>(kind)];
}

struct NodeId {
    enum class Kind : std::uint8_t { shape, mesh, light, camera, group };
    Kind kind = Kind::group;
    std::uint32_t index = 0;  ///< Into the graph's vector for `kind`.
};

/// An edge of the DAG.
struct Instance {
    std::string label;
    NodeId target;
    std::uint32_t first_transform = 0, transform_count = 0;  ///< Into `Graph::transforms`; the first acts first.
    Offset offset = nowhere;
    std::optional<MaterialId> material;  ///< Replaces the materials below it. The nearest such instance wins.
};

struct GroupNode : Definition {
    std::vector<Instance> instances;
};

enum class Dialect { cs184, cs148 };

struct SceneSettings {
    PictureSettings picture;
    Dialect dialect = Dialect::cs184;  ///< Light types are already resolved; this sets mirror tint and default depth.
    std::optional<int> frames;
    bool shadows = true;
    bool jitter = false;  ///< With several samples, each takes a random place in its cell of the grid.
    Triple background{0, 0, 0};
    std::optional<TextureId> backdrop;  ///< Stretched over the picture, behind everything.
    Normalize normalize = Normalize::off;
    double exposure = 1;
    double gamma = 1;  ///< Or `srgb_curve`.
    double exr_scale = 1;
    Compatibility compatibility;
};

struct Graph {
    std::shared_ptr<const Source> source;
    SceneSettings settings;
    std::optional<NodeId> root;  ///< Absent only after an error.

    std::vector<TextureNode> textures;
    std::vector<MaterialNode> materials;
    std::vector<ShapeNode> shapes;
    std::vector<MeshNode> meshes;
    std::vector<LightNode> lights;
    std::vector<CameraNode> cameras;
    std::vector<GroupNode> groups;

    std::vector<Transform> transforms;
    std::vector<Value> values;
    std::vector<Expression> expressions;

    std::vector<std::string> asset_files;  ///< Set by `load_assets`: every file that it read or looked for.
};

const Definition& definition_of(const Graph& graph, NodeId node);

std::span<const Transform> transforms_of(const Graph& graph, const Instance& instance);

/// The transform's values, followed by its span if it is timed.
std::span<const Value> values_of(const Graph& graph, const Transform& transform);

/// Appends a step to `instance`, which must have none yet or own the graph's last one. A span may follow the values.
void add_transform(Graph& graph, Instance& instance, Transform::Kind kind, std::span<const Value> values,
                   Offset offset);

}  // namespace rt
