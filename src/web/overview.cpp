#include "src/web/overview.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "framework/image/tone_mapping.h"

namespace rt::web {
namespace {

Camera camera_of(const Onlooker& onlooker, double near_depth) {
    Camera camera;
    camera.world_from_camera.matrix() << onlooker.right, onlooker.up, onlooker.back, onlooker.eye;
    camera.top = onlooker.half_height;
    camera.right = onlooker.half_height * onlooker.width / onlooker.height;
    camera.bottom = -camera.top;
    camera.left = -camera.right;
    camera.near_depth = near_depth;
    return camera;
}

/// The depth halfway between the subject and the last surface before it. Returns nothing if it is in plain sight.
std::optional<double> depth_to_cut(Shot& shot, const Onlooker& onlooker) {
    // One ray, from the subject to the eye. Its start leaves out the surface that the subject lies on.
    const Vector3 to_eye = onlooker.eye - onlooker.subject;
    Camera probe;
    probe.world_from_camera.matrix() << onlooker.right, onlooker.up, -to_eye.normalized(), onlooker.subject;
    probe.near_depth = 1e-3 * to_eye.norm();
    probe.far_depth = to_eye.norm();
    const Image hit = shot.survey(probe, 1, 1, 1, Pass::distance);
    if (hit.channels[2] == 0) return std::nullopt;
    return (1 - hit.channels[0] / to_eye.norm() / 2) * to_eye.dot(onlooker.back);
}

/// Glass and mirrors have no albedo of their own, and are shown in pale blue.
Color tint_of(const Color& albedo) {
    return albedo.isZero(0) ? Color(0.7F, 0.8F, 0.9F) : Color(0.25F + 0.75F * albedo);
}

struct Layer {
    Image colors, depths;
};

/// Draws what lies past `near_depth`.
Layer draw_layer(Shot& shot, const Onlooker& onlooker, double near_depth) {
    const Camera camera = camera_of(onlooker, near_depth);
    const auto survey = [&](Pass pass) {
        return shot.survey(camera, onlooker.width, onlooker.height, onlooker.samples, pass);
    };
    const Color background(0.07F, 0.075F, 0.09F);
    const auto subject_depth = static_cast<float>((onlooker.eye - onlooker.subject).norm());
    const Image normals = survey(Pass::normal);
    Layer layer{survey(Pass::albedo), survey(Pass::distance)};
    for (int y = 0; y < onlooker.height; ++y) {
        for (int x = 0; x < onlooker.width; ++x) {
            // A pass is a mean over the samples, in which those that miss count as 0.
            const float covered = layer.depths.at(x, y)[2];
            const Vector3 to_eye = onlooker.back -
                                   camera.right * (2 * (x + 0.5) / onlooker.width - 1) * onlooker.right -
                                   camera.top * (1 - 2 * (y + 0.5) / onlooker.height) * onlooker.up;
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

Overview draw_overview(Shot& shot, const Onlooker& onlooker) {
    constexpr float opacity_of_cut = 0.25F;
    Layer whole = draw_layer(shot, onlooker, 0);
    const std::optional<double> cut = depth_to_cut(shot, onlooker);
    if (!cut) return {develop(whole.colors, {}), std::move(whole.depths)};

    Layer behind = draw_layer(shot, onlooker, *cut);
    std::vector<float>& colors = behind.colors.channels;
    std::transform(colors.begin(), colors.end(), whole.colors.channels.begin(), colors.begin(),
                   [](float solid, float front) { return solid + opacity_of_cut * (front - solid); });
    return {develop(behind.colors, {}), std::move(behind.depths)};
}

}  // namespace rt::web
