// Chapter 2: the camera. In its own space the eye is the origin and looks along -z, through a window that lies on
// z = -distance. The picture is that window, cut into pixels.
#include <cmath>

#include "src/reference/steps.h"

namespace rt::reference {

/// Where a pixel's sample number `sample` lies, from (0, 0) at the pixel's top left corner to (1, 1).
/// Paths start anywhere in the pixel. Other samples each have a cell of a square grid.
Vector2 sample_position(Tracer& tracer, int sample) {
    const RenderSettings& settings = tracer.world.settings;
    if (settings.integrator.kind == IntegratorKind::path) return tracer.random.point();
    const int side = samples_per_side(settings.samples);
    const int column = sample % side, row = sample / side;
    const Vector2 in_cell = settings.jitter && side > 1 ? tracer.random.point() : Vector2(0.5, 0.5);
    return (Vector2(column, row) + in_cell) / side;
}

/// The ray through one point of the window. `across` and `down` run from 0 to 1, from its top left corner.
Ray camera_ray(const Camera& camera, double across, double down) {
    const double x = std::lerp(camera.left, camera.right, across);
    const double y = std::lerp(camera.top, camera.bottom, down);
    const Vector3 origin = camera.perspective ? Vector3(0, 0, 0) : Vector3(x, y, 0);
    const Vector3 direction = camera.perspective ? Vector3(x, y, -camera.distance) : Vector3(0, 0, -1);
    const double depth_per_t = -direction.z();
    return {.origin = camera.world_from_camera * origin,
            .direction = camera.world_from_camera.linear() * direction,
            .t_min = camera.near_depth / depth_per_t,
            .t_max = camera.far_depth / depth_per_t};
}

}  // namespace rt::reference
