// The book's ways of hitting a sphere and of scattering a ray.
#include "src/teach/weekend/program.h"

#include <algorithm>
#include <cmath>

namespace rt::weekend {

/// Solves a t^2 + 2 half_b t + c = 0, with the nearer root first. Both are NaN if the ray misses.
Roots sphere_roots(double a, double half_b, double c) {
    const double discriminant = half_b * half_b - a * c;
    if (discriminant < 0) return {NAN, NAN};
    const double root = std::sqrt(discriminant), scale = 1 / a;
    return {(-half_b - root) * scale, (-half_b + root) * scale};
}

Vector3 outward_normal(const Vector3& from_center, double radius) { return from_center / radius; }

/// `hit` arrives with the outward normal.
void turn_against_ray(HitRecord& hit) {
    hit.is_front = hit.arriving.dot(hit.normal) < 0;
    if (!hit.is_front) hit.normal = -hit.normal;
}

/// Before the book tells the two faces apart, every hit is taken to be on the front.
void keep_outward(HitRecord& /*hit*/) {}

Rgb normal_color(const Vector3& normal) { return (normal.array() + 1) / 2; }

/// Returns the share of the zenith's colour that a ray sees, if it hits nothing.
double sky_blend(const Vector3& direction, const Vector3& /*camera_direction*/) {
    return (direction.y() / direction.norm() + 1) / 2;
}

/// The ray starts at a point of the lens, and still goes through the same point of the window.
void move_onto_lens(reference::Ray& ray, const Vector3& offset) {
    ray.origin += offset;
    ray.direction -= offset;
}

/// Returns a uniform point on the unit sphere, or inside it. The book finds the same by rejection.
Vector3 random_vector(const BounceNumbers& numbers, bool is_unit) {
    const double y = 1 - 2 * numbers.uniform[0], ring = std::sqrt(1 - y * y);
    const auto turn = static_cast<float>(2 * pi * numbers.uniform[1]);
    const double length = is_unit ? 1 : std::cbrt(numbers.uniform[2]);
    return length * Vector3(ring * std::cos(turn), y, ring * std::sin(turn));
}

Vector3 scatter_on_hemisphere(const Program& program, const HitRecord& hit, const BounceNumbers& numbers) {
    return reference::facing(program.random(numbers, true), hit.normal);
}

/// The density of these directions is in proportion to the cube of the cosine.
Vector3 scatter_through_ball(const Program& program, const HitRecord& hit, const BounceNumbers& numbers) {
    return hit.normal + program.random(numbers, false);
}

/// The density of these directions is in proportion to the cosine.
Vector3 scatter_lambertian(const Program& program, const HitRecord& hit, const BounceNumbers& numbers) {
    return hit.normal + program.random(numbers, true);
}

Vector3 mirrored(const Vector3& direction, const Vector3& normal) { return reference::reflect(-direction, normal); }

Vector3 metal_direction(const HitRecord& hit) { return mirrored(hit.arriving.normalized(), hit.normal); }

/// Returns the index that the ray leaves, over the one that it enters.
double index_ratio(double index, bool is_front) { return is_front ? 1 / index : index; }

/// Snell's law. Past the critical angle it has no solution, and the book's formula then gives a direction all the same.
Vector3 refracted(const HitRecord& hit, double ratio) {
    const Vector3 unit = hit.arriving.normalized();
    const Vector3 along_surface = ratio * (unit - unit.dot(hit.normal) * hit.normal);
    return along_surface - std::sqrt(std::abs(1 - along_surface.squaredNorm())) * hit.normal;
}

double schlick_reflectance(double cosine, double ratio) {
    const double root = (1 - ratio) / (1 + ratio), head_on = root * root, rest = 1 - cosine;
    return head_on + (1 - head_on) * rest * rest * rest * rest * rest;
}

/// The first edition multiplies the cosine by the index where a ray leaves glass.
double schlick_reflectance_of_2016(double cosine, double ratio) {
    return schlick_reflectance(cosine * std::max(ratio, 1.0), ratio);
}

double no_reflectance(double /*cosine*/, double /*ratio*/) { return 0; }

std::optional<Vector3> next_direction(const Program& program, const Sphere& sphere, double index, const HitRecord& hit,
                                      const BounceNumbers& numbers) {
    if (sphere.material == MaterialKind::diffuse) return program.scatter(program, hit, numbers);
    if (sphere.material == MaterialKind::metal) {
        Vector3 direction = program.mirror(hit);
        if (sphere.fuzz > 0) direction += sphere.fuzz * program.random(numbers, program.has_unit_fuzz);
        return direction.dot(hit.normal) > 0 ? std::optional(direction) : std::nullopt;
    }
    if (sphere.material != MaterialKind::glass) return std::nullopt;

    const Vector3 unit = hit.arriving.normalized();
    const double ratio = program.ratio(index, hit.is_front), cosine = std::min(-unit.dot(hit.normal), 1.0);
    if (ratio * ratio * (1 - cosine * cosine) > 1) {
        if (program.past_critical_angle == PastCriticalAngle::absorbs) return std::nullopt;
        if (program.past_critical_angle == PastCriticalAngle::reflects) return mirrored(unit, hit.normal);
    }
    const bool reflects = numbers.uniform[2] < program.reflectance(cosine, ratio);
    return reflects ? mirrored(unit, hit.normal) : program.refract(hit, ratio);
}

const Sphere* Program::find(Part part) const {
    for (const Sphere& shape : spheres) {
        if (shape.part == part) return &shape;
    }
    return nullptr;
}

Sphere& Program::sphere(Part part) { return spheres.at(static_cast<std::size_t>(find(part) - spheres.data())); }

bool Program::has(MaterialKind material) const {
    return std::any_of(spheres.begin(), spheres.end(), [&](const Sphere& shape) { return shape.material == material; });
}

}  // namespace rt::weekend
