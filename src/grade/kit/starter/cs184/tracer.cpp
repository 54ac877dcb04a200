// Your ray tracer. tracer.h says what each function must do, and handout.html how.
//
// Each TODO names a step of the handout, which is also a line of `make check`. Most functions grow over several steps,
// so work step by step and not from the top down. The return statements are only there to let the file compile.
#include "tracer.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace cs184 {

// From the graph to the world

Mat4 translation(const Vec3& offset) {
    // TODO(outline): Build the matrix.
    return Mat4{};
}

Mat4 scaling(const Vec3& factors) {
    // TODO(translation): Build the matrix. A sphere's radius is its first use.
    return Mat4{};
}

Mat4 rotation(const Vec3& axis, double degrees) {
    // TODO(rotation): Build the matrix.
    return Mat4{};
}

Mat4 instance_matrix(const Instance& instance) {
    // TODO(outline): Multiply the matrices of the instance's translations.
    // TODO(scale): Take in its scales, in the right order.
    // TODO(rotation): Take in its rotations, and the matrices that it gives outright.
    return Mat4{};
}

void place(const Node& node, const Mat4& to_world, World& world) {
    // TODO(outline): Store a sphere or the camera in `world`. For a group, place the target of each instance.
    // TODO(translation): Make the sphere's radius a part of its matrix.
    // TODO(ambient): Add an ambient light to world.ambient.
    // TODO(groups): Check the order in which a group's matrix and an instance's are multiplied.
    // TODO(diffuse): Store the other lights.
}

// Rays

Ray camera_ray(const World& world, double across, double up) {
    // TODO(outline): Aim from the origin at that point of the window.
    // TODO(camera): Take the ray from the camera's space to the world.
    return Ray{};
}

std::optional<double> intersect(const PlacedSphere& sphere, const Ray& ray, double t_min) {
    // TODO(outline): Take the ray into the sphere's own space, and solve for t there.
    // TODO(nearest): Choose the right one of the two roots.
    return std::nullopt;
}

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, double t_min) {
    // TODO(outline): Try each sphere.
    // TODO(nearest): Keep the nearest hit.
    return std::nullopt;
}

// Shading

Vec3 normal_at(const PlacedSphere& sphere, const Vec3& point) {
    // TODO(diffuse): Find the normal of a round sphere.
    // TODO(normals): Make it right for an ellipsoid.
    return Vec3{};
}

IncomingLight incoming_light(const PlacedLight& placed, const Vec3& point) {
    // TODO(diffuse): Handle a point light.
    // TODO(directional): Handle a directional light.
    // TODO(falloff): Dim a point light with distance.
    return IncomingLight{};
}

bool is_shadowed(const World& world, const Vec3& point, const IncomingLight& incoming) {
    // TODO(shadows): Trace a ray towards the light.
    // TODO(reach): Ignore what lies beyond the light.
    // TODO(contact): Start the ray only just off the surface.
    return false;
}

Color shade(const World& world, const Ray& ray, const Hit& hit) {
    // TODO(outline): Return the material's colour, so that there is something to see.
    // TODO(ambient): Return the ambient term instead.
    // TODO(diffuse): Add the diffuse term.
    // TODO(lights): Do so for every light that is in front of the surface.
    // TODO(specular): Add the highlight.
    // TODO(shadows): Leave out each light that is hidden.
    return Color{};
}

Color trace(const World& world, const Ray& ray) {
    // TODO(outline): Shade the nearest hit. A ray that hits nothing is black.
    return Color{};
}

// The picture

Color pixel_color(const World& world, int x, int y, int width, int height) {
    // TODO(outline): Trace the ray through the pixel's centre.
    // TODO(orientation): Mind that y grows downwards, and `up` upwards.
    // TODO(antialiasing): Average several rays.
    return Color{};
}

Pixel to_pixel(const Color& color) {
    // TODO(output): Turn each channel into a level.
    // TODO(clamping): Keep the levels in range.
    return Pixel{};
}

Image render(const World& world, int width, int height) {
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) image.at(x, y) = to_pixel(pixel_color(world, x, y, width, height));
    }
    return image;
}

}  // namespace cs184
