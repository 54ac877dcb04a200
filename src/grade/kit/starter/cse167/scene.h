// A scene as its .test file describes it.
#pragma once

#include <string>
#include <vector>

#include "../support/color.h"
#include "../support/mat4.h"

namespace cse167 {

struct Material {
    Color ambient{0.2, 0.2, 0.2}, emission, diffuse;
    Color specular;        ///< It weights both the highlight and the mirror ray.
    double shininess = 1;  ///< The highlight's exponent. A larger one gives a smaller highlight.
};

/// Where a shape stands: the top of the matrix stack when the shape was read.
struct Placement {
    Mat4 to_world, to_object;  ///< Each is the other's inverse.
};

/// The centre and the radius are in the sphere's own space.
struct Sphere {
    Vec3 center;
    double radius = 1;
    Placement placement;
    Material material;
};

/// The corners are in the triangle's own space. They run anticlockwise, as seen from its front.
struct Triangle {
    Vec3 a, b, c;
    Placement placement;
    Material material;
};

struct Attenuation {
    double constant = 1, linear = 0, quadratic = 0;
};

struct Light {
    enum class Type { directional, point };

    Type type = Type::point;
    Vec3
        vector;  ///< In the world: a point light's position, or the direction towards a directional one, of any length.
    Color color;
    Attenuation attenuation;  ///< It counts only for a point light.
};

struct Camera {
    Vec3 eye, target{0, 0, -1};
    Vec3 up{0, 1, 0};  ///< It need not have length 1, or be at right angles to the line of sight.
    double fovy = 45;  ///< The angle from the top of the picture to its bottom, in degrees.
};

struct Scene {
    int width = 512, height = 512;
    std::string output = "raytrace.png";
    int max_depth = 5;  ///< The most mirror bounces after the camera's ray.
    Camera camera;
    std::vector<Sphere> spheres;
    std::vector<Triangle> triangles;
    std::vector<Light> lights;
};

}  // namespace cse167
