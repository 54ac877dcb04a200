// The ray tracer: what each of its functions must do. You write them in tracer.cpp.
// They are a suggestion. Only the pictures are graded, so change them if you see a better way.
// The rest of the starter needs only World's camera, place(), pixel_color() and render(), which main.cpp uses.
#pragma once

#include <optional>
#include <vector>

#include "../support/image.h"
#include "scene.h"

namespace cs184 {

// From the graph to the world

/// Every shape is the sphere of radius 1 around the origin of its own space, and a matrix that takes it to the world.
struct PlacedSphere {
    Mat4 to_world, to_object;  ///< Each is the other's inverse.
    Material material;
};

struct PlacedLight {
    Light light;
    Mat4 to_world;
};

/// The leaves of the graph, each as often as it is used, in their places.
struct World {
    Camera camera;
    Mat4 camera_to_world;
    std::vector<PlacedSphere> spheres;
    std::vector<PlacedLight> lights;  ///< All but the ambient ones.
    Color ambient;                    ///< The sum of the ambient lights.
};

Mat4 translation(const Vec3& offset);
Mat4 scaling(const Vec3& factors);

/// Turns anticlockwise, as seen from the tip of `axis`. The axis may have any length.
Mat4 rotation(const Vec3& axis, double degrees);

/// Returns the one matrix that does all the transforms of `instance`.
Mat4 instance_matrix(const Instance& instance);

/// Adds `node`, and all that lies beneath it, to `world`. `to_world` takes the node's own space to the world.
void place(const Node& node, const Mat4& to_world, World& world);

// Rays

struct Hit {
    double t;  ///< The hit is at ray.at(t).
    const PlacedSphere* sphere;
};

/// Returns the ray from the eye through a point of the window, in the world and with a direction of length 1.
/// `across` is 0 at the window's left side and 1 at its right. `up` is 0 at its bottom and 1 at its top.
Ray camera_ray(const World& world, double across, double up);

/// Returns the least t above `t_min` at which `ray` meets `sphere`, or std::nullopt if there is none.
std::optional<double> intersect(const PlacedSphere& sphere, const Ray& ray, double t_min);

/// Returns the first hit with a t above `t_min`, or std::nullopt if there is none.
std::optional<Hit> nearest_hit(const World& world, const Ray& ray, double t_min);

// Shading

/// What one light sends to one point, if nothing is in the way.
struct IncomingLight {
    Vec3 to_light;        ///< It has length 1.
    double distance = 0;  ///< It is `infinity` for a directional light.
    Color color;
};

/// Returns the outward normal at a point of `sphere`. Both are in the world, and the normal has length 1.
Vec3 normal_at(const PlacedSphere& sphere, const Vec3& point);

IncomingLight incoming_light(const PlacedLight& placed, const Vec3& point);

/// Returns whether a shape lies between `point` and the light.
bool is_shadowed(const World& world, const Vec3& point, const IncomingLight& incoming);

/// Returns the colour that the surface at `hit` sends back along `ray`.
Color shade(const World& world, const Ray& ray, const Hit& hit);

/// Returns the colour that `ray` sees.
Color trace(const World& world, const Ray& ray);

// The picture

/// Returns the colour of one pixel of a picture of that size. Pixel (0, 0) is at the top left.
Color pixel_color(const World& world, int x, int y, int width, int height);

Pixel to_pixel(const Color& color);

Image render(const World& world, int width, int height);

}  // namespace cs184
