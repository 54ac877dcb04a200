#include "scd/import/model/model_stage.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "framework/io/limits.h"
#include "scd/import/model/lamp_survey.h"
#include "scd/import/model/room.h"

namespace rt {
namespace {

/// Rounds to three decimals, which keeps a converted scene easy to read.
Triple rounded(const Vector3& point) { return triple_of((point * 1000).array().round() / 1000); }

/// How the model is looked at. The defaults are for an object.
struct Viewpoint {
    Vector3 front = Vector3::UnitZ(), up = Vector3::UnitY();  ///< The model's own axes.
    Vector3 toward_eye{0.5, 0.35, 1};                         ///< To the right, up and to the front.
    double fov = 30;                                          ///< In degrees.
    double filling = 0.9;  ///< The share of the picture's side that the model may span.

    /// Takes a direction that is given as `toward_eye` is.
    Vector3 in_world(const Vector3& direction) const {
        return direction.x() * up.cross(front) + direction.y() * up + direction.z() * front;
    }
};

Viewpoint viewpoint_into(const Room& room, const std::optional<LampSurvey>& lamps) {
    const Vector3 front = room.is_closed() ? Vector3::UnitZ() : room.toward_opening;
    if (!room.is_closed() && !room.is_seen_straight_on()) return {.front = front, .toward_eye = {0, 0.45, 1}};
    // A room that opens along y was modelled with z up, or with z down if its lamps are there.
    const bool hangs_lamps_low = lamps && lamps->center.z() < -0.5 * room.bounds.max().z();
    const Vector3 up = front.y() == 0 ? Vector3::UnitY() : Vector3(0, 0, hangs_lamps_low ? -1 : 1);
    return {front, up, Vector3::UnitZ(), 40, 0.98};
}

/// Returns the eye and the point at which it looks.
std::pair<Vector3, Vector3> frame_model(const Mesh& mesh, const Affine& world_from_mesh, const Viewpoint& view) {
    Matrix3 world_from_view;
    world_from_view.col(2) = view.in_world(view.toward_eye).normalized();
    world_from_view.col(0) = view.up.cross(world_from_view.col(2)).normalized();
    world_from_view.col(1) = world_from_view.col(2).cross(world_from_view.col(0));
    const Affine view_from_mesh(world_from_view.transpose() * world_from_mesh);

    // Each side of the view is a plane, which moves in until it touches a corner.
    const double slope = view.filling * std::tan(radians(view.fov / 2));
    Eigen::Array2d low = Eigen::Array2d::Constant(std::numeric_limits<double>::infinity());
    Eigen::Array2d high = -low;
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            const Vector3 seen = view_from_mesh * mesh.positions[corner];
            low = low.min(seen.head<2>().array() - slope * seen.z());
            high = high.max(seen.head<2>().array() + slope * seen.z());
        }
    }
    Vector3 target = Vector3::Zero();
    target.head<2>() = (low + high) / 2;
    const Vector3 eye = target + std::max((high - low).maxCoeff() / (2 * slope), 1.0) * Vector3::UnitZ();
    return {world_from_view * eye, world_from_view * target};
}

void add_point_light(const std::string& name, const Vector3& position, const Vector3& color, FlatScene& scene) {
    LightNode light;
    light.kind = LightKind::point;
    light.color = triple_of(color);
    const Step move = make_step(Transform::Kind::translate, {rounded(position)}, nowhere);
    scene.add_light(light, name, {&move, 1}, nowhere);
}

/// There is no ambient light: exporters give `Ka` as black or as white, whatever the colour. Instead one light shines
/// from the camera's side, so that no shadow in view is black. Together they give a surface at most 0.85, which leaves
/// room for the light that paths add, from the background and from the model itself.
void add_studio_lights(const Viewpoint& view, FlatScene& scene) {
    const auto add = [&](const std::string& name, const Vector3& from, const Triple& color) {
        LightNode light;
        light.kind = LightKind::directional;
        light.color = color;
        const Step aim =
            make_step(Transform::Kind::look_at, {rounded(view.in_world(from)), {0, 0, 0}, triple_of(view.up)}, nowhere);
        scene.add_light(light, name, {&aim, 1}, nowhere);
    };
    add("key", {-2, 5, 3}, {0.66, 0.64, 0.6});
    add("front", {2, 1.4, 4}, {0.24, 0.24, 0.24});
    add("fill", {4, -0.5, 1}, {0.1, 0.11, 0.13});
    add("rim", {1, 3, -4}, {0.2, 0.2, 0.2});
}

/// No light from outside gets past a ceiling. Walls pass light on to each other, so paths need less of it.
void add_room_lights(const Room& room, const Viewpoint& view, bool traces_paths, FlatScene& scene) {
    const auto at = [&](const Vector3& place) -> Vector3 {
        return view.in_world(place).cwiseProduct(room.bounds.max());
    };
    add_point_light("key", at({-0.2, 0.7, 0.5}), Vector3::Constant(traces_paths ? 0.15 : 0.45), scene);
    add_point_light("front", at({0, 0, 1.8}), Vector3::Constant(traces_paths ? 0.06 : 0.22), scene);
}

/// `Ke` has no unit. Lamps that would give a very dark or a burnt-out picture are brought into range.
double exposure_for(const LampSurvey& lamps) {
    const double exposure = std::clamp(lamps.level, 0.3, 0.5) / lamps.level;
    return std::clamp(exposure, limits::least_factor, limits::greatest_factor);
}

}  // namespace

void stage_model(const MeshNode& model, const Affine& world_from_mesh, std::optional<IntegratorKind> integrator,
                 FlatScene& scene) {
    constexpr double faint = 0.02, unseen = 1e-6;  // Bounds on `LampSurvey::level`.
    const std::optional<LampSurvey> lamps = survey_lamps(model, world_from_mesh, scene.graph);
    std::optional<Room> room = find_room(*model.mesh, world_from_mesh);
    // Without lamps that shine into it, a closed room is a box, and one that is open along y is a crate or a lid.
    const bool is_lit_within = lamps && lamps->level > unseen;
    if (room && !is_lit_within && (room->is_closed() || room->toward_opening.y() != 0)) room.reset();
    // Under `whitted`, a lamp only glows.
    const bool is_lit_by_lamps =
        integrator != IntegratorKind::whitted && (room ? is_lit_within : lamps && lamps->level > faint);

    const Viewpoint view = room ? viewpoint_into(*room, lamps) : Viewpoint{};
    const auto [eye, target] = frame_model(*model.mesh, world_from_mesh, view);
    // This depth is just inside a room's front wall. In a closed room, the camera clips that wall away.
    const double front_depth = room ? 0.8 * view.front.cwiseAbs().dot(room->bounds.max()) : 0;
    CameraNode camera;
    camera.fov = view.fov;
    camera.clip = {room && room->is_closed() ? eye.z() - front_depth : 0, std::numeric_limits<double>::infinity()};
    const Step aim = make_step(Transform::Kind::look_at, {rounded(eye), rounded(target), triple_of(view.up)}, nowhere);
    scene.place({NodeId::Kind::camera, scene.define(scene.graph.cameras, camera, "camera", nowhere)}, {&aim, 1},
                nowhere);

    SceneSettings& settings = scene.graph.settings;
    settings.gamma = srgb_curve;
    if (is_lit_within) settings.picture.integrator = IntegratorSettings{IntegratorKind::direct, 4};
    const bool traces_paths = integrator == IntegratorKind::path;
    if (is_lit_by_lamps) {
        settings.exposure = exposure_for(*lamps);
        const Vector3 position = room ? Vector3(view.front * front_depth * (room->is_closed() ? 1 : 2)) : eye;
        if (!traces_paths)
            add_point_light("bounce", position, lamps->color * lamps->level * (room ? 0.35 : 0.1), scene);
        return;
    }
    settings.background = {0.073, 0.095, 0.133};
    room && room->walls >= 5 ? add_room_lights(*room, view, traces_paths, scene) : add_studio_lights(view, scene);
}

}  // namespace rt
