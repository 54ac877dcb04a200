#include "src/web/pivot.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace rt::web {
namespace {

/// The depth of the centre of a shape's box. Returns nothing for a floor or a wall, which is larger than the view.
std::optional<double> depth_of_object(const Box& box, const Camera& camera) {
    const std::optional<Affine> camera_from_world = invert(camera.world_from_camera);
    if (!camera_from_world || !box.sizes().allFinite()) return std::nullopt;
    const double depth = -(*camera_from_world * Vector3(box.center().cast<double>())).z();
    const double view_height = height_of_view(camera, depth) * camera.world_from_camera.linear().col(1).norm();
    if (depth <= 0 || box.sizes().maxCoeff() > 1.5 * std::abs(view_height)) return std::nullopt;
    return depth;
}

double median_depth(std::vector<double> depths) {
    std::sort(depths.begin(), depths.end());
    return depths[depths.size() / 2];
}

}  // namespace

double find_pivot(Shot& shot) {
    constexpr int side = 32;
    const Camera& camera = shot.own_camera();
    const Image shapes = shot.geometry_pass(camera, side, side, 1, Pass::shape);
    const Image distances = shot.geometry_pass(camera, side, side, 1, Pass::distance);

    // Each pixel of the middle of the picture votes. The objects in it count before their surroundings.
    std::vector<double> objects, surfaces;
    for (int y = side / 8; y < side - side / 8; ++y) {
        for (int x = side / 8; x < side - side / 8; ++x) {
            if (distances.at(x, y)[2] == 0) continue;
            surfaces.push_back(distances.at(x, y)[1]);
            const auto shape = static_cast<ShapeId>(shapes.at(x, y)[0]) - 1;
            if (const auto depth = depth_of_object(bounds_of(shot.accel(), shape), camera)) objects.push_back(*depth);
        }
    }
    if (surfaces.empty()) return 10 * std::max(std::abs(camera.distance), 1.0);
    return median_depth(objects.empty() ? surfaces : objects);
}

}  // namespace rt::web
