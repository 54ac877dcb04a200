#include <cmath>

#include "scd/flatten/definitions.h"

namespace rt {
namespace {

PointLight make_point(const LightNode& node, const Frame& frame) {
    PointLight point{.falloff_exponent = frame.single(node.falloff),
                     .dead_distance = frame.non_negative(node.dead_distance, "deaddistance")};
    if (const std::optional<Triple>& terms = node.attenuation) {
        const auto term = [&](std::size_t i) { return frame.non_negative((*terms)[i], "attenuation"); };
        point.attenuation = {term(0), term(1), term(2)};
        if (point.attenuation == std::array<float, 3>{}) {
            frame.error(terms->front().offset, "'attenuation' divides the light, so it cannot be 0 0 0");
        }
    }
    if (const double side = frame.non_negative(node.side, "side"); side > 0) {
        point.edges = {side * Vector3::UnitX(), side * Vector3::UnitY()};
    }
    return point;
}

SpotLight make_spot(const LightNode& node, const Frame& frame) {
    SpotLight spot{make_point(node, frame)};
    spot.angular_exponent = frame.single(node.angular_falloff);
    spot.two_sided = node.two_sided;
    if (!node.cone) return spot;
    const double inner = frame.number((*node.cone)[0]);
    const double outer = frame.number((*node.cone)[1]);
    if (!(0 <= inner && inner <= outer && outer <= 360)) {
        frame.error((*node.cone)[0].offset, "a cone takes an inner and then an outer angle, from 0 to 360 degrees");
    }
    spot.cone = {static_cast<float>(std::cos(radians(inner / 2))), static_cast<float>(std::cos(radians(outer / 2)))};
    return spot;
}

EnvironmentLight make_environment(const LightNode& node, const Frame& frame) {
    EnvironmentLight environment{node.environment};
    const Triple white{1, 1, 1};
    if (node.below || node.above)
        environment.gradient = {frame.color(node.below.value_or(white)), frame.color(node.above.value_or(white))};
    return environment;
}

}  // namespace

Light make_light(const LightNode& node, const Frame& frame) {
    Light light{.color = frame.color(node.color)};
    const SpotLight spot = make_spot(node, frame);  // Its mistakes are reported whatever the type.
    if (node.kind == LightKind::directional) light.emitter = DirectionalLight{};
    if (node.kind == LightKind::point) light.emitter = static_cast<const PointLight&>(spot);
    if (node.kind == LightKind::spot) light.emitter = spot;
    if (node.kind == LightKind::environment) light.emitter = make_environment(node, frame);
    return light;
}

std::optional<Light> place_light(Light light, const Affine& world_from_light) {
    const Matrix3 linear = world_from_light.linear();
    if (linear.col(2).isZero(0) && light.axis()) return std::nullopt;
    const Vector3 axis = -(linear.col(2).isZero(0) ? Vector3::UnitZ() : Vector3(linear.col(2)).stableNormalized());

    // Course files aim lights with matrices whose other two columns are zero. Any axes across the light serve then.
    const Vector3 across = linear.col(0) - linear.col(0).dot(axis) * axis;
    const bool has_axes = !linear.col(0).cross(linear.col(1)).isZero(0) && !across.isZero(0);
    Matrix3 turn;
    turn.col(0) = has_axes ? across.stableNormalized() : axis.unitOrthogonal();
    turn.col(2) = -axis;
    turn.col(1) = turn.col(2).cross(turn.col(0));

    if (PointLight* point = light.point()) {
        point->position = world_from_light.translation();
        if (point->edges) {
            for (Vector3& edge : *point->edges) edge = (has_axes ? linear : turn) * edge;
        }
    }
    if (auto* spot = std::get_if<SpotLight>(&light.emitter)) spot->axis = axis;
    if (auto* directional = std::get_if<DirectionalLight>(&light.emitter)) directional->axis = axis;
    if (auto* environment = std::get_if<EnvironmentLight>(&light.emitter)) {
        environment->light_from_world = turn.transpose().cast<float>();
    }
    return light;
}

}  // namespace rt
