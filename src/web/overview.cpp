#include "src/web/overview.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "framework/image/tone_mapping.h"

namespace rt::web {
namespace {

Camera camera_of(const SideCamera& side, double near_depth) {
    Camera camera;
    camera.world_from_camera.matrix() << side.right, side.up, side.back, side.eye;
    camera.top = side.half_height;
    camera.right = side.half_height * side.width / side.height;
    camera.bottom = -camera.top;
    camera.left = -camera.right;
    camera.near_depth = near_depth;
    return camera;
}

/// The depth halfway between the subject and the last surface before it. Returns nothing if it is in plain sight.
std::optional<double> depth_to_cut(Shot& shot, const SideCamera& side) {
    // One ray, from the subject to the eye. Its start leaves out the surface that the subject lies on.
    const Vector3 to_eye = side.eye - side.subject;
    Camera probe;
    probe.world_from_camera.matrix() << side.right, side.up, -to_eye.normalized(), side.subject;
    probe.near_depth = 1e-3 * to_eye.norm();
    probe.far_depth = to_eye.norm();
    const Image hit = shot.geometry_pass(probe, 1, 1, 1, Pass::distance);
    if (hit.channels[2] == 0) return std::nullopt;
    return (1 - hit.channels[0] / to_eye.norm() / 2) * to_eye.dot(side.back);
}

/// Glass and mirrors have no albedo of their own, and are shown in pale blue.
Color tint_of(const Color& albedo) {
    return albedo.isZero(0) ? Color(0.7F, 0.8F, 0.9F) : Color(0.25F + 0.75F * albedo);
}

struct Layer {
    Image colors, depths;
};

/// Draws what lies past `near_depth`.
Layer draw_layer(Shot& shot, const SideCamera& side, double near_depth) {
    const Camera camera = camera_of(side, near_depth);
    const auto draw_pass = [&](Pass pass) {
        return shot.geometry_pass(camera, side.width, side.height, side.samples, pass);
    };
    const Color background(0.07F, 0.075F, 0.09F);
    const auto subject_depth = static_cast<float>((side.eye - side.subject).norm());
    const Image normals = draw_pass(Pass::normal);
    Layer layer{draw_pass(Pass::albedo), draw_pass(Pass::distance)};
    for (int y = 0; y < side.height; ++y) {
        for (int x = 0; x < side.width; ++x) {
            // A pass is a mean over the samples, in which those that miss count as 0.
            const float covered = layer.depths.at(x, y)[2];
            const Vector3 to_eye = side.back - camera.right * (2 * (x + 0.5) / side.width - 1) * side.right -
                                   camera.top * (1 - 2 * (y + 0.5) / side.height) * side.up;
            const Vector3 normal = Vector3(Color(normals.at(x, y)).cast<double>()).normalized();
            const auto facing = static_cast<float>(std::abs(normal.dot(to_eye.normalized())));
            const float depth =
                covered > 0 ? layer.depths.at(x, y)[1] / covered : std::numeric_limits<float>::infinity();
            // What lies beyond the subject fades, which sets the objects off from their backdrop.
            const float clarity = covered * std::min(1.0F, subject_depth * subject_depth / (depth * depth));
            const Color lit = (0.25F + 0.55F * facing) * tint_of(Color(layer.colors.at(x, y)));
            const Color color = background + clarity * (lit - background);
            std::copy_n(color.data(), 3, layer.colors.at(x, y));
            std::fill_n(layer.depths.at(x, y), 3, depth);
        }
    }
    return layer;
}

}  // namespace

Overview draw_overview(Shot& shot, const SideCamera& side) {
    constexpr float opacity_of_cut = 0.25F;
    Layer whole = draw_layer(shot, side, 0);
    const std::optional<double> cut = depth_to_cut(shot, side);
    if (!cut) return {develop(whole.colors, {}), std::move(whole.depths)};

    Layer behind = draw_layer(shot, side, *cut);
    std::vector<float>& colors = behind.colors.channels;
    std::transform(colors.begin(), colors.end(), whole.colors.channels.begin(), colors.begin(),
                   [](float solid, float front) { return solid + opacity_of_cut * (front - solid); });
    return {develop(behind.colors, {}), std::move(behind.depths)};
}

}  // namespace rt::web
