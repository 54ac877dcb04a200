// Your ray tracer. tracer.h says what each function must do, and handout.html how.
//
// Each TODO names a step of the handout, which is also a line of `make check`. Most functions grow over several steps,
// so work step by step and not from the top down. The return statements are only there to let the file compile.
#include "tracer.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace cse167 {

// Transforms

Mat4 translation(const Vec3& offset) {
    // TODO(translation): Build the matrix.
    return Mat4{};
}

Mat4 scaling(const Vec3& factors) {
    // TODO(scale): Build the matrix.
    return Mat4{};
}

Mat4 rotation(const Vec3& axis, double degrees) {
    // TODO(rotation): Build the matrix.
    return Mat4{};
}

void MatrixStack::apply(const Mat4& transform) {
    // TODO(translation): Combine the top matrix with `transform`. The order matters.
}

void MatrixStack::push() {
    // TODO(stack): Save the top matrix.
}

void MatrixStack::pop() {
    // TODO(stack): Bring back the matrix that was saved last.
}

// Rays

Ray camera_ray(const Scene& scene, int x, int y) {
    // TODO(outline): Aim through the pixel's centre, from an eye that looks along -z.
    // TODO(orientation): Mind that y grows downwards.
    // TODO(camera): Use the target and the up vector of scene.camera.
    return Ray{};
}

std::optional<Hit> intersect(const Sphere& sphere, const Ray& ray, double t_min) {
    // TODO(outline): Solve for t.
    // TODO(spheres): Make sure that it works for any radius.
    // TODO(nearest): Choose the right one of the two roots.
    // TODO(translation): First take the ray into the sphere's own space.
    // TODO(diffuse): Find the normal.
    // TODO(normals): Make it right for an ellipsoid.
    return std::nullopt;
}

std::optional<Hit> intersect(const Triangle& triangle, const Ray& ray, double t_min) {
    // TODO(triangles): Solve for t, and test that the point is inside.
    // TODO(translation): First take the ray into the triangle's own space.
    // TODO(facets): Find the normal.
    // TODO(normals): Make it right under any transform.
    return std::nullopt;
}

std::optional<Hit> nearest_hit(const Scene& scene, const Ray& ray, double t_min) {
    // TODO(outline): Try each sphere.
    // TODO(triangles): Try each triangle.
    // TODO(nearest): Keep the nearest hit.
    return std::nullopt;
}

// Shading

IncomingLight incoming_light(const Light& light, const Vec3& point) {
    // TODO(diffuse): Handle a point light.
    // TODO(directional): Handle a directional light.
    // TODO(attenuation): Dim a point light with distance.
    return IncomingLight{};
}

bool is_shadowed(const Scene& scene, const Vec3& point, const IncomingLight& incoming) {
    // TODO(shadows): Trace a ray towards the light.
    // TODO(reach): Ignore what lies beyond the light.
    // TODO(contact): Start the ray only just off the surface.
    return false;
}

Color shade(const Scene& scene, const Ray& ray, const Hit& hit) {
    // TODO(outline): Return the material's ambient colour, so that there is something to see.
    // TODO(ambient): Keep that colour as the first term of the sum.
    // TODO(emission): Add the emission.
    // TODO(diffuse): Add the diffuse term.
    // TODO(lights): Do so for every light.
    // TODO(specular): Add the highlight.
    // TODO(shadows): Leave out each light that is hidden.
    return Color{};
}

Color trace(const Scene& scene, const Ray& ray, int bounces) {
    // TODO(outline): Shade the nearest hit. A ray that hits nothing is black.
    // TODO(mirror): Add what the mirror ray sees.
    // TODO(depth): Stop at the scene's depth.
    return Color{};
}

// The picture

Color pixel_color(const Scene& scene, int x, int y) { return trace(scene, camera_ray(scene, x, y), 0); }

Pixel to_pixel(const Color& color) {
    // TODO(output): Turn each channel into a level.
    // TODO(clamping): Keep the levels in range.
    return Pixel{};
}

Image render(const Scene& scene) {
    Image image(scene.width, scene.height);
    for (int y = 0; y < scene.height; ++y) {
        for (int x = 0; x < scene.width; ++x) image.at(x, y) = to_pixel(pixel_color(scene, x, y));
    }
    return image;
}

}  // namespace cse167
