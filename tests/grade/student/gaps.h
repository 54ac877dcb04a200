// What the solutions of the two courses share.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "habits.h"
#include "src/grade/kit/starter/support/color.h"
#include "src/grade/kit/starter/support/image.h"
#include "src/grade/kit/starter/support/mat4.h"

namespace student {

inline const Habits habits_of_environment{std::getenv("STUDENT_HABITS") ? std::getenv("STUDENT_HABITS") : ""};

/// The starter's functions have no parameter for habits, so they find them here.
inline thread_local const Habits* current_habits = &habits_of_environment;
inline const Habits& habits() { return *current_habits; }

inline Mat4 translation_matrix(const Vec3& v) {
    return {{{1, 0, 0, v.x}, {0, 1, 0, v.y}, {0, 0, 1, v.z}, {0, 0, 0, 1}}};
}

inline Mat4 scale_matrix(const Vec3& v) { return {{{v.x, 0, 0, 0}, {0, v.y, 0, 0}, {0, 0, v.z, 0}, {0, 0, 0, 1}}}; }

inline Mat4 rotation_matrix(const Vec3& axis, double degrees) {
    const auto [x, y, z] = habits().axis_not_normalised ? axis : normalized(axis);
    const double angle = radians(habits().rotation_reversed ? -degrees : degrees);
    const double c = std::cos(angle), s = std::sin(angle), k = 1 - c;
    return {{{c + k * x * x, k * x * y - s * z, k * x * z + s * y, 0},
             {k * x * y + s * z, c + k * y * y, k * y * z - s * x, 0},
             {k * x * z - s * y, k * y * z + s * x, c + k * z * z, 0},
             {0, 0, 0, 1}}};
}

inline Ray transform_ray(const Mat4& matrix, const Ray& ray) {
    return {transform_point(matrix, ray.origin), transform_direction(matrix, ray.direction)};
}

/// The first crossing after `t_min` of a sphere around the origin.
inline std::optional<double> cross_sphere(const Ray& ray, double radius, double t_min, bool skips_entry = false) {
    const double a = dot(ray.direction, ray.direction), half_b = dot(ray.origin, ray.direction);
    const double discriminant = half_b * half_b - a * (dot(ray.origin, ray.origin) - radius * radius);
    if (discriminant < 0) return std::nullopt;
    const double entry = (-half_b - std::sqrt(discriminant)) / a, exit = (-half_b + std::sqrt(discriminant)) / a;
    if (entry > t_min && !skips_entry) return entry;
    return exit > t_min ? std::optional(exit) : std::nullopt;
}

inline Pixel levels_of(const Color& color) {
    const auto level = [](double channel) {
        const double value = std::clamp(channel, 0.0, habits().no_clamp ? 1e6 : 1);
        return static_cast<std::uint8_t>(static_cast<int>(255 * value + (habits().rounding ? .5 : 0)));
    };
    if (habits().red_blue_swapped) return {level(color.b), level(color.g), level(color.r)};
    return {level(color.r), level(color.g), level(color.b)};
}

}  // namespace student
