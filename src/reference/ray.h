// The plain values that the chapters of the textbook renderer pass to each other.
#pragma once

#include "framework/math/hash.h"
#include "scd/world.h"

namespace rt::reference {

using Vector2 = Eigen::Vector2d;

/// Linear red, green and blue. Products of two are taken channel by channel.
using Rgb = Eigen::Array3d;

inline Rgb rgb(const Color& color) { return color.cast<double>(); }
inline Rgb rgb(const Reflectance& reflectance) { return rgb(reflectance.untextured()); }

/// The points origin + t * direction, for t between `t_min` and `t_max`. The direction need not be unit.
struct Ray {
    Vector3 origin, direction;
    double t_min = 0, t_max = infinity;
    int depth = 0;      ///< 0 for a camera ray, and one more for each surface since.
    double weight = 1;  ///< The most that this ray's colour counts for in its pixel.
    double index = 1;   ///< The index of refraction of what it travels through.

    Vector3 at(double t) const { return origin + t * direction; }
    bool reaches(double t) const { return t > t_min && t < t_max; }
};

/// Where a ray crosses a shape, in that shape's own space.
struct Crossing {
    double t = 0;
    Vector3 normal;       ///< It points outward, and need not be unit.
    double u = 0, v = 0;  ///< On a triangle, the barycentric weights of the second and third corner.
};

struct PlacedShape;

/// A crossing, and the shape of the scene that it is on.
struct Hit : Crossing {
    const PlacedShape* shape = nullptr;
    std::uint32_t triangle = 0;
};

/// All that shading needs to know about a hit, in world space. Its directions are unit.
struct Surface {
    Ray ray;  ///< The ray that arrived here.
    const PlacedShape* shape = nullptr;
    const Material* material = nullptr;
    Vector3 point;
    Vector3 outward;    ///< The normal of the true surface, on its outer side.
    Vector3 normal;     ///< N, the normal for shading.
    Vector3 to_viewer;  ///< V, which points back along the ray.
};

/// Random numbers that depend on nothing but their seed, so that a picture is the same on any number of threads.
class Random {
public:
    explicit Random(std::uint32_t seed = 0) : seed_(seed) {}

    /// A uniform number in [0, 1).
    double number() { return mix(mix(0, drawn_++), seed_) * 0x1p-32; }

    /// A uniform point of the unit square.
    Vector2 point() {
        const double x = number();
        return {x, number()};
    }

private:
    std::uint32_t seed_, drawn_ = 0;
};

/// `vector` or its opposite, whichever lies on the same side as `side`.
inline Vector3 facing(const Vector3& vector, const Vector3& side) {
    return vector.dot(side) < 0 ? Vector3(-vector) : vector;
}

/// `direction` mirrored about the unit `normal`. Both it and the result point away from the surface.
inline Vector3 reflect(const Vector3& direction, const Vector3& normal) {
    return 2 * direction.dot(normal) * normal - direction;
}

}  // namespace rt::reference
