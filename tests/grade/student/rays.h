// The ray tracer of the sphere assignment.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>

#include "scene.h"

namespace student {

inline constexpr double never = 1e30;

/// The first crossing of a unit sphere after `start`, along a unit direction.
inline double distance_to(const Matrix& to_object, const Vector& from, const Vector& along, double start,
                          bool skips_entry = false) {
    const Vector origin = to_object * from, direction = to_object.linear() * along;
    const double a = direction.dot(direction), half_b = origin.dot(direction);
    const double discriminant = half_b * half_b - a * (origin.dot(origin) - 1);
    if (discriminant < 0) return never;
    const double entry = (-half_b - std::sqrt(discriminant)) / a, exit = (-half_b + std::sqrt(discriminant)) / a;
    return entry > start && !skips_entry ? entry : exit > start ? exit : never;
}

inline bool is_shadowed(const Scene& scene, Vector point, const Vector& normal, const Vector& to_light,
                        double distance) {
    const Habits& habits = scene.habits;
    if (habits.no_shadows) return false;
    if (habits.offset_along_normal) point += 0.01 * normal;
    if (habits.shadow_stops_short) distance /= 2;
    if (habits.shadow_past_light) distance = never;
    const double start = habits.shadow_offset_large ? habits.large_offset
                         : habits.offset_along_ray  ? 0.01
                         : habits.shadow_acne       ? 0
                                                    : 1e-6;
    return std::any_of(scene.spheres.begin(), scene.spheres.end(), [&](const Sphere& sphere) {
        return distance_to(sphere.to_object, point, to_light, start) < distance;
    });
}

inline Vector normal_at(const Habits& habits, const Sphere& sphere, const Vector& point) {
    const Vector own = sphere.to_object * point;
    if (habits.normal_not_transformed) return own.normalized();
    if (habits.normal_not_inverse_transposed) return (sphere.to_world.linear() * own).normalized();
    const Vector normal = sphere.to_object.linear().transpose() * own * (habits.normal_inward ? -1 : 1);
    if (habits.normal_keeps_w) return normal / std::hypot(normal.norm(), sphere.to_object.translation().dot(own));
    if (habits.normal_swizzled) return Vector(normal.y(), normal.x(), normal.z()).normalized();
    return habits.normal_not_normalised ? normal : normal.normalized();
}

inline Vector shade(const Scene& scene, const Sphere& sphere, const Vector& point, const Vector& to_eye) {
    const Habits& habits = scene.habits;
    if (habits.flat_shading) return sphere.color;
    const Vector normal = normal_at(habits, sphere, point);
    const double metal = habits.ksm_ignored ? 0 : sphere.ksm;
    const Vector highlight_color = metal * sphere.color + (1 - metal) * Vector::Ones();
    Vector color = (habits.no_ambient ? 0 : sphere.ka) * scene.ambient;
    if (!habits.white_ambient) color = color.cwiseProduct(sphere.color);
    bool is_type_skipped[2] = {};
    for (const Light& light : scene.lights) {
        if (habits.one_light_only && &light != &scene.lights.front()) break;
        Vector to_light = (habits.directional_light_reversed ? 1 : -1) * light.direction;
        double distance = never, strength = 1;
        if (light.type == Light::point) {
            distance = (light.position - point).norm();
            to_light = (light.position - point) / distance;
            const double dead_distance = habits.dead_distance_ignored ? 0 : light.dead_distance;
            if (!habits.no_falloff && light.falloff != 0) strength = std::pow(distance + dead_distance, -light.falloff);
            if (habits.falloff_of_square && light.falloff != 0)
                strength = 1 / (std::pow(distance, light.falloff) + dead_distance);
        }
        const Vector shadow_direction = to_light;
        if (habits.light_vector_not_normalised && light.type == Light::point) to_light *= distance;
        const double cosine = normal.dot(to_light);
        if (cosine < 0 && habits.diffuse_not_clamped)
            color += strength * sphere.kd * cosine * light.color.cwiseProduct(sphere.color);
        if (cosine <= 0 || is_type_skipped[light.type]) continue;
        const bool casts_shadows = !habits.last_light_unshadowed || &light != &scene.lights.back();
        if (casts_shadows && is_shadowed(scene, point, normal, shadow_direction, distance)) {
            is_type_skipped[light.type] = habits.shadow_skips_lights;
            continue;
        }
        Vector reflected = sphere.kd * cosine * (habits.cosine_squared ? cosine : 1) * sphere.color;
        if (sphere.ks != 0 && !habits.no_specular) {
            const double aim = habits.half_vector_highlight ? normal.dot((to_light + to_eye).normalized())
                                                            : to_eye.dot(2 * cosine * normal - to_light);
            const double ks = sphere.ks * (habits.first_highlight_doubled && &light == &scene.lights.front() ? 2 : 1);
            reflected += ks * std::pow(std::max(0.0, aim), sphere.ksp) * highlight_color;
        }
        color += strength * light.color.cwiseProduct(reflected);
    }
    return color;
}

/// `across` and `up` run from 0 to 1 over the window.
inline Vector trace(const Scene& scene, double across, double up) {
    const Habits& habits = scene.habits;
    const Vector target(scene.left + across * (scene.right - scene.left),
                        scene.bottom + up * (scene.top - scene.bottom), -scene.depth);
    const Vector eye = scene.camera_to_world.translation();
    const Vector direction = (scene.camera_to_world.linear() * target).normalized();
    const Sphere* seen = nullptr;
    double seen_distance = never, seen_rank = never;
    for (const Sphere& sphere : scene.spheres) {
        const double distance =
            distance_to(sphere.to_object, eye, direction, habits.hits_behind_camera ? -never : 0, habits.far_root);
        if (distance == never) continue;
        const double unit = habits.object_ray_normalized ? (sphere.to_object.linear() * direction).norm() : 1;
        if (distance * unit >= seen_rank && !habits.last_hit_wins) continue;
        seen = &sphere;
        seen_distance = distance;
        seen_rank = distance * unit;
    }
    if (!seen) return habits.background_not_black ? Vector(.2, .3, .5) : Vector(0, 0, 0);
    Vector to_eye = -direction * (habits.view_vector_not_normalised ? seen_distance : 1);
    if (habits.view_from_origin) to_eye = -(eye + seen_distance * direction).normalized();
    return shade(scene, *seen, eye + seen_distance * direction, habits.view_fixed ? Vector(0, 0, 1) : to_eye);
}

/// Places in a pixel, from its bottom left corner.
inline std::vector<Eigen::Vector2d> sample_places(const Habits& habits) {
    if (habits.no_antialiasing) return {{.5, .5}};
    if (habits.antialiasing_one_axis) return {{.25, .5}, {.75, .5}};
    if (habits.corner_samples) return {{0, 0}, {.5, 0}, {0, .5}, {.5, .5}};
    if (habits.third_samples) return {{0, 1. / 3}, {.5, 1. / 3}, {0, 5. / 6}, {.5, 5. / 6}};
    const int side = habits.many_samples ? 4 : habits.blurred ? 3 : 2;
    const double spread = habits.blurred ? 3 : 1;  // The centres of the pixel and its neighbours.
    std::vector<Eigen::Vector2d> places;
    for (int j = 0; j < side; ++j) {
        for (int i = 0; i < side; ++i) {
            places.emplace_back(.5 + spread * ((i + .5) / side - .5), .5 + spread * ((j + .5) / side - .5));
        }
    }
    return places;
}

/// Returns the levels of red, green and blue of each pixel, with the top row first.
inline std::vector<unsigned char> trace_rays(const Scene& scene, int width, int height) {
    const Habits& habits = scene.habits;
    const std::vector<Eigen::Vector2d> places = sample_places(habits);
    const double gain = (habits.dim ? .8 : 1) / (habits.samples_not_averaged ? 1 : double(places.size()));
    std::minstd_rand random;
    const auto shake = [&] { return habits.jitter ? double(random() % 1000) / 2000 - .25 : 0; };
    std::vector<unsigned char> levels;
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x) {
            Vector sum = Vector::Zero();
            for (const Eigen::Vector2d& place : places) {
                const double across = (x + place.x() + shake()) / width, up = (y + place.y() + shake()) / height;
                const Vector color = trace(scene, habits.flipped_horizontally ? 1 - across : across,
                                           habits.flipped_vertically ? 1 - up : up);
                sum += color.cwiseMin(habits.clamp_each_sample ? 1 : never);
            }
            for (int c = 0; c < 3; ++c) {
                const double value =
                    std::clamp(gain * sum[habits.red_blue_swapped ? 2 - c : c], 0.0, habits.no_clamp ? 1e6 : 1);
                levels.push_back(
                    static_cast<unsigned char>(static_cast<int>(255 * value + (habits.rounding ? .5 : 0))));
            }
        }
    }
    return levels;
}

}  // namespace student
