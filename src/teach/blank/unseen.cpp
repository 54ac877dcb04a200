// Finds out why no camera ray hits anything.
#include <fmt/format.h>

#include <algorithm>

#include "src/teach/blank/blank_picture.h"
#include "src/teach/labels.h"

namespace rt {
namespace {

/// A shape's position as the camera sees it.
struct ViewPosition {
    ShapeId shape = no_shape;
    Vector3 center;  ///< The shape's centre, in the camera's space.
    double least_depth = -infinity;

    /// Returns 1 for a shape that is straight ahead, and -1 for one that is straight behind.
    double cosine_to_view() const { return -center.stableNormalized().z(); }
};

ViewPosition view_position_of(const BlankPicture& blank, ShapeId id, const Affine& camera_from_world) {
    const Box box = bounds_of(blank.accel, id);
    if (box.isEmpty() || !box.sizes().allFinite()) {
        const Affine placement = invert(blank.world.shapes[id].object_from_world).value_or(Affine::Identity());
        return {id, camera_from_world * Vector3(placement.translation())};
    }
    ViewPosition position{id, camera_from_world * Vector3(box.center())};
    const double half_depth = camera_from_world.linear().row(2).cwiseAbs().dot(box.sizes()) / 2;
    position.least_depth = -position.center.z() - half_depth;
    return position;
}

/// Returns words that complete "the shape is ...".
std::string describe_position(const ViewPosition& position, const Camera& camera) {
    const double depth = -position.center.z();
    if (depth < 0) return "behind the camera";
    const double scale = camera.perspective ? depth / camera.distance : 1;
    const auto beyond = [&](double place, double from, double to) {
        return (place - scale * (from + to) / 2) * (from < to ? 1 : -1) / (scale * std::abs(to - from) / 2);
    };
    const double across = beyond(position.center.x(), camera.left, camera.right);
    const double up = beyond(position.center.y(), camera.bottom, camera.top);
    if (std::abs(across) > 1 && !(std::abs(up) > std::abs(across))) {
        return fmt::format("outside the camera's view, to the {}", across > 0 ? "right" : "left");
    }
    if (std::abs(up) > 1) return fmt::format("outside the camera's view, {} it", up > 0 ? "above" : "below");
    if (depth < camera.near_depth) {
        return fmt::format("too close: the camera sees nothing nearer than {}", to_text(camera.near_depth));
    }
    if (position.least_depth > camera.far_depth) {
        return fmt::format("too far: the camera sees nothing beyond {}", to_text(camera.far_depth));
    }
    return "in view, but smaller than a pixel, edge-on or culled";
}

}  // namespace

void note_why_unseen(BlankPicture& blank) {
    const World& world = blank.world;
    const Affine& world_from_camera = world.camera.world_from_camera;
    const Vector3 eye = world_from_camera.translation();
    if (const std::vector<ShapeId> around = blank.shapes_around(eye); !around.empty()) {
        return blank.note_camera_inside(around.front(), "no shape is seen");
    }

    const Affine camera_from_world = invert(world_from_camera).value_or(Affine::Identity());
    ViewPosition best = view_position_of(blank, 0, camera_from_world);
    for (ShapeId id = 1; id < world.shapes.size(); ++id) {
        const ViewPosition position = view_position_of(blank, id, camera_from_world);
        if (position.cosine_to_view() > best.cosine_to_view()) best = position;
    }
    const InstanceId source = world.shapes[best.shape].source;
    blank.note(blank.instance_offset(source),
               fmt::format("no shape is seen: {}{} is {}", blank.name_of(source),
                           world.shapes.size() > 1 ? ", the nearest to the line of sight," : "",
                           describe_position(best, world.camera)),
               fmt::format("it is at {}; the camera is at {} and looks along {}",
                           to_text(Vector3(world_from_camera * best.center)), to_text(eye),
                           to_text(Vector3(-world_from_camera.linear().col(2).stableNormalized()))));
}

}  // namespace rt
