// Lights, in world space.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "framework/math/algebra.h"
#include "scd/vocabulary/choices.h"

namespace rt {

struct AmbientLight {};

struct DirectionalLight {
    Vector3 axis = -Vector3::UnitZ();  ///< The unit direction in which it shines.
};

struct PointLight {
    Vector3 position = Vector3::Zero();
    float falloff_exponent = 0, dead_distance = 0;
    std::optional<std::array<float, 3>> attenuation;  ///< It replaces that falloff: 1 / (c0 + c1 d + c2 d^2).
    std::optional<std::array<Vector3, 2>> edges;      ///< The light is spread over this square.
};

struct SpotLight : PointLight {
    struct Cone {
        float cos_inner = 1, cos_outer = -1;  ///< The cosines of its two half angles.
    };
    Vector3 axis = -Vector3::UnitZ();
    float angular_exponent = 0;
    bool two_sided = false;
    std::optional<Cone> cone;
};

struct EnvironmentLight {
    std::optional<TextureId> image;
    Matrix3f light_from_world = Matrix3f::Identity();  ///< A rotation.
    std::optional<std::array<Color, 2>> gradient;      ///< Its factors at -y and +y. Between them it is linear in y.
};

/// A shape that emits. Its materials give the radiance, which the light's colour multiplies.
struct ShapeLight {
    ShapeId shape = no_shape;
};

/// A flat light that is integrated exactly. It shines to the side from which its corners run anticlockwise.
struct PolygonLight {
    std::vector<Vector3> corners;
    bool two_sided = false;
};

/// The list of lights, in the order of `LightKind`. Each has its `sample` in src/render/lights/.
using Emitter =
    std::variant<AmbientLight, DirectionalLight, PointLight, SpotLight, EnvironmentLight, ShapeLight, PolygonLight>;

struct Light {
    Emitter emitter;
    Color color = Color::Zero();
    double shadow_start = 0;  ///< The distance along a shadow ray before which nothing blocks it.
    double shadow_reach = 1;  ///< The share of the way to the light that is tested. 0 casts no shadows.
    InstanceId source = no_instance;

    LightKind kind() const { return static_cast<LightKind>(emitter.index()); }

    /// Null unless it is a point or spot light.
    const PointLight* point() const {
        const SpotLight* spot = std::get_if<SpotLight>(&emitter);
        return spot ? spot : std::get_if<PointLight>(&emitter);
    }
    PointLight* point() { return const_cast<PointLight*>(std::as_const(*this).point()); }

    /// Null unless it is a directional or spot light.
    const Vector3* axis() const {
        if (const auto* spot = std::get_if<SpotLight>(&emitter)) return &spot->axis;
        const auto* directional = std::get_if<DirectionalLight>(&emitter);
        return directional ? &directional->axis : nullptr;
    }
};

}  // namespace rt
