// Chapter 3: shapes. Each function takes a ray in the shape's own space, and gives the first crossing that the ray
// reaches. To add a shape, write such a function and give it a case in each of the two lists at the end.
#include <algorithm>
#include <cmath>

#include "src/reference/steps.h"

namespace rt::reference {

/// The sphere of radius 1 about the origin: solve |origin + t direction|^2 = 1.
///
/// The two roots lie equally far before and after the ray's closest approach to the centre. Finding them from there
/// is the quadratic formula rearranged, so that b^2 - 4ac does not cancel to nothing for a distant or thin sphere.
std::optional<Crossing> intersect_sphere(const Ray& ray) {
    const double a = ray.direction.squaredNorm();
    const double closest = -ray.origin.dot(ray.direction) / a;
    const double discriminant = 1 - ray.at(closest).squaredNorm();
    if (discriminant < 0) return std::nullopt;
    const double half_chord = std::sqrt(discriminant / a);
    for (const double t : {closest - half_chord, closest + half_chord}) {
        if (ray.reaches(t)) return Crossing{t, ray.at(t)};
    }
    return std::nullopt;
}

/// Solves origin + t direction = a + u (b - a) + v (c - a) by Cramer's rule, as in Moller and Trumbore, "Fast, Minimum
/// Storage Ray-Triangle Intersection" (1997). The corners run anticlockwise when seen from outside.
std::optional<Crossing> intersect_triangle(const Ray& ray, const Vector3& a, const Vector3& b, const Vector3& c) {
    constexpr double overlap = 1e-9;  // Closes the cracks that rounding would leave between neighbours.
    const Vector3 normal = (b - a).cross(c - a);
    const Vector3 sweep = (ray.origin - a).cross(ray.direction);
    const double determinant = -ray.direction.dot(normal);
    const double t = (ray.origin - a).dot(normal) / determinant;
    const double u = (c - a).dot(sweep) / determinant;
    const double v = (a - b).dot(sweep) / determinant;
    const bool is_inside = u >= -overlap && v >= -overlap && u + v <= 1 + overlap;
    if (!is_inside || !ray.reaches(t)) return std::nullopt;
    return Crossing{t, normal, u, v};
}

namespace {

/// The plane y = 0, which faces +y.
std::optional<Crossing> intersect_plane(const Ray& ray) {
    const double t = -ray.origin.y() / ray.direction.y();
    if (!ray.reaches(t)) return std::nullopt;
    return Crossing{t, Vector3::UnitY()};
}

/// The part of that plane from -1 to 1 in x and z.
std::optional<Crossing> intersect_quad(const Ray& ray) {
    const std::optional<Crossing> crossing = intersect_plane(ray);
    return crossing && ray.at(crossing->t).cwiseAbs().maxCoeff() <= 1 ? crossing : std::nullopt;
}

/// The part of that plane within 1 of the origin.
std::optional<Crossing> intersect_disc(const Ray& ray) {
    const std::optional<Crossing> crossing = intersect_plane(ray);
    return crossing && ray.at(crossing->t).norm() <= 1 ? crossing : std::nullopt;
}

/// For a shape of several faces: keeps a crossing of one of them if it is the first so far.
void keep_first(std::optional<Crossing>& first, const Ray& ray, double t, const Vector3& normal) {
    if (ray.reaches(t) && (!first || t < first->t)) first = Crossing{t, normal};
}

/// The cube from -1 to 1.
std::optional<Crossing> intersect_box(const Ray& ray) {
    std::optional<Crossing> first;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            const double t = (side - ray.origin[axis]) / ray.direction[axis];
            const Vector3 normal = side * Vector3::Unit(axis);
            if ((ray.at(t) - normal).cwiseAbs().maxCoeff() <= 1) keep_first(first, ray, t, normal);
        }
    }
    return first;
}

/// The cone about y whose radius is 1 at y = -1 and `top` at y = 1. Its side is x^2 + z^2 = radius(y)^2.
std::optional<Crossing> intersect_cone(const Ray& ray, double top, bool is_capped) {
    const double slope = (top - 1) / 2;
    const auto radius = [&](double y) { return 1 + slope * (y + 1); };
    const Vector3 &o = ray.origin, &d = ray.direction;
    const double a = d.x() * d.x() + d.z() * d.z() - slope * d.y() * slope * d.y();
    const double half_b = o.x() * d.x() + o.z() * d.z() - slope * d.y() * radius(o.y());
    const double c = o.x() * o.x() + o.z() * o.z() - radius(o.y()) * radius(o.y());

    // This form of the quadratic formula also holds if a is 0. Roots that do not exist are NaN, and fail every test.
    const double q = -half_b - std::copysign(std::sqrt(half_b * half_b - a * c), half_b);
    std::optional<Crossing> first;
    for (const double t : {q / a, c / q}) {
        const Vector3 p = ray.at(t);
        if (std::abs(p.y()) <= 1) keep_first(first, ray, t, {p.x(), -slope * radius(p.y()), p.z()});
    }
    for (const double y : {-1.0, 1.0}) {
        const double t = (y - o.y()) / d.y();
        const Vector3 centre(0, y, 0);
        if (is_capped && (ray.at(t) - centre).norm() <= radius(y)) keep_first(first, ray, t, centre);
    }
    return first;
}

}  // namespace

/// The list of shapes that have a formula. scd/vocabulary/shape_kinds.h says what their parameters are.
std::optional<Crossing> intersect_shape(const Steps& steps, const PlacedShape& shape, const Ray& ray) {
    switch (shape.kind) {
        case ShapeKind::sphere:
            return steps.intersect_sphere(ray);
        case ShapeKind::plane:
            return intersect_plane(ray);
        case ShapeKind::quad:
            return intersect_quad(ray);
        case ShapeKind::disc:
            return intersect_disc(ray);
        case ShapeKind::box:
            return intersect_box(ray);
        case ShapeKind::cylinder:
            return intersect_cone(ray, 1, shape.parameters[0] != 0);
        case ShapeKind::cone:
            return intersect_cone(ray, shape.parameters[0], shape.parameters[1] != 0);
        default:
            return std::nullopt;
    }
}

/// How far a shape reaches along any axis of its own space, for the tree. A shape that is not listed is refused.
std::optional<double> reach_of(ShapeKind kind, const ShapeParameters& parameters) {
    switch (kind) {
        case ShapeKind::sphere:
        case ShapeKind::quad:
        case ShapeKind::disc:
        case ShapeKind::box:
        case ShapeKind::cylinder:
            return 1;
        case ShapeKind::cone:
            return std::max(1.0, parameters[0]);
        case ShapeKind::plane:
            return infinity;
        default:
            return std::nullopt;
    }
}

}  // namespace rt::reference
