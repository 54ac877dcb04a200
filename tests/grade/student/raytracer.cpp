// A stand-in for a student's submission, which makes classic mistakes on request (see habits.h).
// The grader runs it to learn which pixels each mistake changes, and the grader's tests hand it in.
// Like a real submission, it uses nothing of the project.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <random>

#include "scene.h"

namespace {

constexpr double never = 1e30;

/// The first crossing of `sphere` after `start`, along a unit direction.
double distance_to(const Sphere& sphere, const Vector& from, const Vector& along, double start) {
    const Vector origin = sphere.to_object * from, direction = sphere.to_object.linear() * along;
    const double a = direction.dot(direction), half_b = origin.dot(direction);
    const double discriminant = half_b * half_b - a * (origin.dot(origin) - 1);
    if (discriminant < 0) return never;
    const double entry = (-half_b - std::sqrt(discriminant)) / a, exit = (-half_b + std::sqrt(discriminant)) / a;
    return entry > start ? entry : exit > start ? exit : never;
}

bool is_shadowed(const Scene& scene, Vector point, const Vector& normal, const Vector& to_light, double distance) {
    if (habits::no_shadows) return false;
    if (habits::offset_along_normal) point += 0.01 * normal;
    if (habits::shadow_stops_short) distance /= 2;
    if (habits::shadow_past_light) distance = never;
    const double start = habits::shadow_offset_large ? 0.1 : habits::offset_along_ray ? 0.01 : 1e-6;
    return std::any_of(scene.spheres.begin(), scene.spheres.end(),
                       [&](const Sphere& sphere) { return distance_to(sphere, point, to_light, start) < distance; });
}

Vector normal_at(const Sphere& sphere, const Vector& point) {
    const Vector own = sphere.to_object * point;
    if (habits::normal_not_transformed) return own.normalized();
    if (habits::normal_not_inverse_transposed) return (sphere.to_world.linear() * own).normalized();
    return (sphere.to_object.linear().transpose() * own).normalized();
}

Vector shade(const Scene& scene, const Sphere& sphere, const Vector& point, const Vector& to_eye) {
    const Vector normal = normal_at(sphere, point);
    const double metal = habits::ksm_ignored ? 0 : sphere.ksm;
    const Vector highlight_color = metal * sphere.color + (1 - metal) * Vector::Ones();
    Vector color = (habits::no_ambient ? 0 : sphere.ka) * sphere.color.cwiseProduct(scene.ambient);
    bool is_type_skipped[2] = {};
    for (const Light& light : scene.lights) {
        if (habits::one_light_only && &light != &scene.lights.front()) break;
        Vector to_light = (habits::directional_light_reversed ? 1 : -1) * light.direction;
        double distance = never, strength = 1;
        if (light.type == Light::point) {
            distance = (light.position - point).norm();
            to_light = (light.position - point) / distance;
            const double dead_distance = habits::dead_distance_ignored ? 0 : light.dead_distance;
            if (!habits::no_falloff && light.falloff != 0)
                strength = std::pow(distance + dead_distance, -light.falloff);
        }
        const double cosine = normal.dot(to_light);
        if (cosine <= 0 || is_type_skipped[light.type]) continue;
        if (is_shadowed(scene, point, normal, to_light, distance)) {
            is_type_skipped[light.type] = habits::shadow_skips_lights;
            continue;
        }
        Vector reflected = sphere.kd * cosine * sphere.color;
        if (sphere.ks != 0 && !habits::no_specular) {
            const double aim = habits::half_vector_highlight ? normal.dot((to_light + to_eye).normalized())
                                                             : to_eye.dot(2 * cosine * normal - to_light);
            reflected += sphere.ks * std::pow(std::max(0.0, aim), sphere.ksp) * highlight_color;
        }
        color += strength * light.color.cwiseProduct(reflected);
    }
    return color;
}

/// `across` and `up` run from 0 to 1 over the window.
Vector trace(const Scene& scene, double across, double up) {
    const Vector target(scene.left + across * (scene.right - scene.left),
                        scene.bottom + up * (scene.top - scene.bottom), -scene.near);
    const Vector eye = scene.camera_to_world.translation();
    const Vector direction = (scene.camera_to_world.linear() * target).normalized();
    const Sphere* seen = nullptr;
    double seen_distance = never, seen_rank = never;
    for (const Sphere& sphere : scene.spheres) {
        const double distance = distance_to(sphere, eye, direction, 0);
        if (distance == never) continue;
        const double unit = habits::object_ray_normalized ? (sphere.to_object.linear() * direction).norm() : 1;
        if (distance * unit >= seen_rank && !habits::last_hit_wins) continue;
        seen = &sphere;
        seen_distance = distance;
        seen_rank = distance * unit;
    }
    return seen ? shade(scene, *seen, eye + seen_distance * direction, -direction) : Vector::Zero();
}

/// Places in a pixel, from its bottom left corner.
std::vector<Eigen::Vector2d> sample_places() {
    if (habits::no_antialiasing) return {{.5, .5}};
    if (habits::antialiasing_one_axis) return {{.25, .5}, {.75, .5}};
    if (habits::corner_samples) return {{0, 0}, {.5, 0}, {0, .5}, {.5, .5}};
    if (habits::third_samples) return {{0, 1. / 3}, {.5, 1. / 3}, {0, 5. / 6}, {.5, 5. / 6}};
    const int side = habits::many_samples ? 4 : habits::blurred ? 3 : 2;
    const double spread = habits::blurred ? 3 : 1;  // The centres of the pixel and its neighbours.
    std::vector<Eigen::Vector2d> places;
    for (int j = 0; j < side; ++j) {
        for (int i = 0; i < side; ++i) {
            places.emplace_back(.5 + spread * ((i + .5) / side - .5), .5 + spread * ((j + .5) / side - .5));
        }
    }
    return places;
}

char to_byte(double value) {
    if (!habits::no_clamp) value = std::min(value, 1.0);
    return static_cast<char>(static_cast<int>(255 * value + (habits::rounding ? .5 : 0)));
}

void write_bmp(const Scene& scene, const char* path, int width, int height) {
    const int stride = (3 * width + 3) / 4 * 4;
    std::string bytes = "BM";
    for (const int field : {54 + stride * height, 0, 54, 40, width, height, 1 | 24 << 16, 0, 0, 0, 0, 0, 0}) {
        for (int i = 0; i < 4; ++i) bytes += static_cast<char>(field >> 8 * i);
    }
    const std::vector<Eigen::Vector2d> places = sample_places();
    std::minstd_rand random;
    const auto shake = [&] { return habits::jitter ? double(random() % 1000) / 2000 - .25 : 0; };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            Vector sum = Vector::Zero();
            for (const Eigen::Vector2d& place : places) {
                const double across = (x + place.x() + shake()) / width, up = (y + place.y() + shake()) / height;
                const Vector color = trace(scene, habits::flipped_horizontally ? 1 - across : across,
                                           habits::flipped_vertically ? 1 - up : up);
                sum += color.cwiseMin(habits::clamp_each_sample ? 1 : never);
            }
            for (const int c : {2, 1, 0}) {
                bytes += to_byte(sum[habits::red_blue_swapped ? 2 - c : c] / double(places.size()));
            }
        }
        bytes.append(stride - 3 * width, '\0');
    }
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) throw std::runtime_error("cannot write");
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 5) throw std::runtime_error("usage: raytracer SCENE OUTPUT [WIDTH HEIGHT]");
    write_bmp(Scene(argv[1]), argv[2], argc == 5 ? std::stoi(argv[3]) : 512, argc == 5 ? std::stoi(argv[4]) : 512);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
