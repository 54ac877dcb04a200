// The ray tracer: what each of its functions must do. You write them in tracer.cpp.
// They are a suggestion. Only the pictures are graded, so change them if you see a better way.
// The rest of the starter needs only the transforms (in loader.h), and pixel_color() and render() (in main.cpp).
#pragma once

#include <optional>
#include <vector>

#include "../support/image.h"
#include "scene.h"

namespace cse167 {

// Transforms, which the loader calls

Mat4 translation(const Vec3& offset);
Mat4 scaling(const Vec3& factors);

/// Turns anticlockwise, as seen from the tip of `axis`. The axis may have any length.
Mat4 rotation(const Vec3& axis, double degrees);

class MatrixStack {
public:
    /// The matrix that takes the next shape from its own space to the world.
    const Mat4& top() const { return matrices_.back(); }

    /// Changes the top matrix, so that `transform` acts on a shape before all the transforms so far.
    void apply(const Mat4& transform);

    /// Saves the top matrix, for the matching pop() to bring back.
    void push();
    void pop();

private:
    std::vector<Mat4> matrices_{Mat4{}};
};

// Rays

struct Hit {
    double t;     ///< The hit is at ray.at(t).
    Vec3 normal;  ///< It is in the world, and has length 1. Nothing needs it before the step `diffuse`.
    const Material* material;
};

/// Returns the ray through the centre of a pixel, in the world and with a direction of length 1.
/// Pixel (0, 0) is at the top left.
Ray camera_ray(const Scene& scene, int x, int y);

/// Each returns the first hit with a t above `t_min`, or std::nullopt if there is none.
std::optional<Hit> intersect(const Sphere& sphere, const Ray& ray, double t_min);
std::optional<Hit> intersect(const Triangle& triangle, const Ray& ray, double t_min);
std::optional<Hit> nearest_hit(const Scene& scene, const Ray& ray, double t_min);

// Shading

/// What one light sends to one point, if nothing is in the way.
struct IncomingLight {
    Vec3 to_light;        ///< It has length 1.
    double distance = 0;  ///< It is `infinity` for a directional light.
    Color color;
};

IncomingLight incoming_light(const Light& light, const Vec3& point);

/// Returns whether a shape lies between `point` and the light.
bool is_shadowed(const Scene& scene, const Vec3& point, const IncomingLight& incoming);

/// Returns the colour that the surface at `hit` sends back along `ray`, without what it mirrors.
Color shade(const Scene& scene, const Ray& ray, const Hit& hit);

/// Returns the colour that `ray` sees. `bounces` counts the mirrors that came before it, so it is 0 for a camera's ray.
Color trace(const Scene& scene, const Ray& ray, int bounces);

// The picture

Color pixel_color(const Scene& scene, int x, int y);

Pixel to_pixel(const Color& color);

Image render(const Scene& scene);

}  // namespace cse167
