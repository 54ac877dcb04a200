// A scene as its SCD file describes it: a graph of groups, whose leaves are spheres, lights and a camera.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../support/color.h"
#include "../support/mat4.h"

namespace cs184 {

struct Material {
    Color color;
    double ka = 0, kd = 0, ks = 0;  ///< The weights of the ambient, diffuse and specular terms.
    double ksp = 0;                 ///< The highlight's exponent. A larger one gives a smaller highlight.
    double ksm = 0;                 ///< The highlight is white at 0, and has the material's colour at 1.
    double kt = 0, ktn = 1;         ///< Transparency and the index of refraction. No milestone needs them.
};

/// Its centre is the origin of its own space.
struct Sphere {
    double radius = 1;
    Material material;
};

/// In its own space, it sits at the origin and shines along -z.
struct Light {
    enum class Type { directional, point, spot, ambient };

    Type type = Type::ambient;
    Color color;
    double falloff = 0, dead_distance = 0.1;
    double angular_falloff = 0;  ///< For spot lights, which no milestone needs.
};

/// In its own space, the eye is the origin and looks along -z, with y up. It sees through a window on the plane
/// z = -distance.
struct Camera {
    double left = -0.33, right = 0.33, bottom = -0.33, top = 0.33, distance = 1;
};

struct Transform {
    enum class Kind { translate, scale, rotate, matrix };

    Kind kind = Kind::matrix;
    Vec3 vector;         ///< The offset, the three factors, or the axis, which may have any length.
    double degrees = 0;  ///< Of a rotation.
    Mat4 matrix;         ///< Of Kind::matrix.
};

struct Node;

/// One use of a node by a group. Several instances may share a target.
struct Instance {
    std::shared_ptr<const Node> target;
    std::vector<Transform> transforms;  ///< In the order in which the file lists them.
};

/// `kind` says which of the last four members it uses.
struct Node {
    enum class Kind { sphere, light, camera, group };

    Kind kind = Kind::group;
    std::string name;
    Sphere sphere;
    Light light;
    Camera camera;
    std::vector<Instance> instances;
};

}  // namespace cs184
