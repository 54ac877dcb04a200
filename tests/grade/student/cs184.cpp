// The starter's tracer.cpp for cs184, with its gaps filled. With no habit on, it is what the handout asks for.
#include <random>
#include <set>

#include "gaps.h"
#include "src/grade/kit/starter/cs184/tracer.h"

namespace cs184 {

using student::Habits;
using student::habits;

Mat4 translation(const Vec3& offset) { return student::translation_matrix(offset); }

Mat4 scaling(const Vec3& factors) { return student::scale_matrix(factors); }

Mat4 rotation(const Vec3& axis, double degrees) { return student::rotation_matrix(axis, degrees); }

Mat4 instance_matrix(const Instance& instance) {
    Mat4 product;
    for (const auto& [kind, vector, degrees, given] : instance.transforms) {
        Mat4 matrix = given;
        if (kind == Transform::Kind::translate) matrix = translation(vector);
        if (kind == Transform::Kind::scale && !habits().lacks("scale"))
            matrix = scaling(habits().scale_uniform ? Vec3{vector.x, vector.x, vector.x} : vector);
        if (kind == Transform::Kind::rotate && !habits().lacks("rotation")) matrix = rotation(vector, degrees);
        product = habits().transform_order ? product * matrix : matrix * product;
    }
    return product;
}

namespace {

void place_leaf(const Node& node, const Mat4& to_world, World& world) {
    if (node.kind == Node::Kind::sphere) {
        const double radius = habits().radius_ignored ? 1 : node.sphere.radius;
        const Mat4 matrix = to_world * scaling({radius, radius, radius});
        world.spheres.push_back({matrix, inverse(matrix), node.sphere.material});
    } else if (node.kind == Node::Kind::camera) {
        world.camera = node.camera;
        if (!habits().camera_transform_ignored) world.camera_to_world = to_world;
    } else if (node.light.type == Light::Type::ambient) {
        world.ambient += node.light.color;
    } else if (!habits().lacks(node.light.type == Light::Type::directional ? "directional" : "diffuse")) {
        world.lights.push_back({node.light, to_world});
    }
}

void visit(const Node& node, const Mat4& to_world, World& world, std::set<const Node*>& visited) {
    if (node.kind != Node::Kind::group) return place_leaf(node, to_world, world);
    if (!visited.insert(&node).second && habits().shared_group_drawn_once) return;
    if (visited.size() > 1 && habits().lacks("groups")) return;
    for (const Instance& instance : node.instances) {
        const Mat4 own = instance_matrix(instance);
        visit(*instance.target, habits().group_order ? own * to_world : to_world * own, world, visited);
    }
}

}  // namespace

void place(const Node& node, const Mat4& to_world, World& world) {
    std::set<const Node*> visited;
    visit(node, to_world, world, visited);
}

Ray camera_ray(const World& world, double across, double up) {
    const auto& [left, right, bottom, top, distance] = world.camera;
    const Vec3 target{left + across * (right - left), bottom + up * (top - bottom), -distance};
    const Ray ray = student::transform_ray(world.camera_to_world, {{}, target});
    return {ray.origin, normalized(ray.direction)};
}

std::optional<double> intersect(const PlacedSphere& sphere, const Ray& ray, double t_min) {
    return student::cross_sphere(student::transform_ray(sphere.to_object, ray), 1, t_min);
}

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, double t_min) {
    std::optional<Hit> nearest;
    double least = infinity;
    for (const PlacedSphere& sphere : world.spheres) {
        const Ray own = student::transform_ray(sphere.to_object, ray);
        const std::optional<double> t = student::cross_sphere(own, 1, t_min, habits().far_root);
        if (!t) continue;
        const double distance = habits().object_ray_normalized ? *t * length(own.direction) : *t;
        if (distance >= least && !habits().last_hit_wins) continue;
        nearest = Hit{*t, &sphere};
        least = distance;
    }
    return nearest;
}

Vec3 normal_at(const PlacedSphere& sphere, const Vec3& point) {
    const Vec3 own = transform_point(sphere.to_object, point);
    if (habits().normal_not_transformed) return normalized(own);
    if (habits().normal_not_inverse_transposed) return normalized(transform_direction(sphere.to_world, own));
    const Vec3 normal = transform_direction(transpose(sphere.to_object), habits().normal_inward ? -own : own);
    if (habits().normal_keeps_w)
        return normal / std::hypot(length(normal), dot(transform_point(sphere.to_object, {}), own));
    if (habits().normal_swizzled) return normalized({normal.y, normal.x, normal.z});
    return habits().normal_not_normalised ? normal : normalized(normal);
}

IncomingLight incoming_light(const PlacedLight& placed, const Vec3& point) {
    const auto& [light, to_world] = placed;
    if (light.type == Light::Type::directional) {
        const Vec3 axis = habits().directional_light_as_point ? transform_point(to_world, {0, 0, -1})
                                                              : transform_direction(to_world, {0, 0, -1});
        return {normalized(habits().directional_light_reversed ? axis : -axis), infinity, light.color};
    }
    const Vec3 offset = (habits().point_light_as_direction ? Vec3{} : transform_point(to_world, {})) - point;
    const double distance = length(offset), dead_distance = habits().dead_distance_ignored ? 0 : light.dead_distance;
    if (light.falloff == 0 || habits().no_falloff) return {offset / distance, distance, light.color};
    const double divisor = habits().falloff_of_square ? std::pow(distance, light.falloff) + dead_distance
                                                      : std::pow(distance + dead_distance, light.falloff);
    return {offset / distance, distance, light.color / divisor};
}

bool is_shadowed(const World& world, const Vec3& point, const IncomingLight& incoming) {
    if (habits().no_shadows) return false;
    const double t_min = habits().shadow_offset_large ? habits().large_offset
                         : habits().offset_along_ray  ? 0.01
                         : habits().shadow_acne       ? 0
                                                      : 1e-6;
    const double t_max = habits().shadow_past_light    ? infinity
                         : habits().shadow_stops_short ? incoming.distance / 2
                                                       : incoming.distance;
    return std::any_of(world.spheres.begin(), world.spheres.end(), [&](const PlacedSphere& sphere) {
        return intersect(sphere, {point, incoming.to_light}, t_min).value_or(infinity) < t_max;
    });
}

Color shade(const World& world, const Ray& ray, const Hit& hit) {
    const Habits& own = habits();
    const Material& material = hit.sphere->material;
    if (own.flat_shading) return material.color;
    const Vec3 point = ray.at(hit.t), normal = normal_at(*hit.sphere, point);
    Vec3 to_eye = -ray.direction * (own.view_vector_not_normalised ? hit.t : 1);
    if (own.view_from_origin) to_eye = -normalized(point);
    if (own.view_fixed) to_eye = {0, 0, 1};
    const Color white{1, 1, 1};
    const double metal = own.ksm_ignored ? 0 : material.ksm;
    const Color highlight_color = metal * material.color + (1 - metal) * white;

    Color color = (own.no_ambient ? 0 : material.ka) * world.ambient * (own.white_ambient ? white : material.color);
    bool is_kind_skipped[2] = {};
    for (const PlacedLight& light : world.lights) {
        const bool is_first = &light == &world.lights.front(), is_point = light.light.type == Light::Type::point;
        if (own.one_light_only && !is_first) break;
        const IncomingLight incoming = incoming_light(light, point);
        const Vec3 to_light = incoming.to_light * (own.light_vector_not_normalised && is_point ? incoming.distance : 1);
        const double cosine = dot(normal, to_light);
        if (cosine < 0 && own.diffuse_not_clamped) color += material.kd * cosine * incoming.color * material.color;
        if (cosine <= 0 || is_kind_skipped[is_point]) continue;
        const bool casts_shadows = !own.last_light_unshadowed || &light != &world.lights.back();
        if (casts_shadows && is_shadowed(world, own.offset_along_normal ? point + 0.01 * normal : point, incoming)) {
            is_kind_skipped[is_point] = own.shadow_skips_lights;
            continue;
        }
        Color reflected = material.kd * cosine * (own.cosine_squared ? cosine : 1) * material.color;
        if (material.ks != 0 && !own.no_specular) {
            const double aim = own.half_vector_highlight ? dot(normal, normalized(to_light + to_eye))
                                                         : dot(to_eye, 2 * cosine * normal - to_light);
            const double ks = material.ks * (own.first_highlight_doubled && is_first ? 2 : 1);
            reflected += ks * std::pow(std::max(0.0, aim), material.ksp) * highlight_color;
        }
        color += incoming.color * reflected;
    }
    return color;
}

Color trace(const World& world, const Ray& ray) {
    const std::optional<Hit> hit = nearest_hit(world, ray, habits().hits_behind_camera ? -infinity : 0);
    if (!hit) return habits().background_not_black ? Color{.2, .3, .5} : Color{};
    return shade(world, ray, *hit);
}

namespace {

struct SamplePlace {
    double across, up;  ///< From the pixel's bottom left corner.
};

std::vector<SamplePlace> sample_places() {
    if (habits().no_antialiasing) return {{.5, .5}};
    if (habits().antialiasing_one_axis) return {{.25, .5}, {.75, .5}};
    if (habits().corner_samples) return {{0, 0}, {.5, 0}, {0, .5}, {.5, .5}};
    if (habits().third_samples) return {{0, 1. / 3}, {.5, 1. / 3}, {0, 5. / 6}, {.5, 5. / 6}};
    const int side = habits().many_samples ? 4 : habits().blurred ? 3 : 2;
    const double spread = habits().blurred ? 3 : 1;  // The centres of the pixel and its neighbours.
    std::vector<SamplePlace> places;
    places.reserve(side * side);
    for (int j = 0; j < side; ++j) {
        for (int i = 0; i < side; ++i)
            places.push_back({.5 + spread * ((i + .5) / side - .5), .5 + spread * ((j + .5) / side - .5)});
    }
    return places;
}

}  // namespace

Color pixel_color(const World& world, int x, int y, int width, int height) {
    const std::vector<SamplePlace> places = sample_places();
    std::minstd_rand random(1 + y * width + x);
    const auto shake = [&] { return habits().jitter ? double(random() % 1000) / 2000 - .25 : 0; };
    Color sum;
    for (const SamplePlace& each : places) {
        const double across = (x + each.across + shake()) / width, up = (height - 1 - y + each.up + shake()) / height;
        const Color seen = trace(world, camera_ray(world, habits().flipped_horizontally ? 1 - across : across,
                                                   habits().flipped_vertically ? 1 - up : up));
        const double most = habits().clamp_each_sample ? 1 : infinity;
        sum += {std::min(seen.r, most), std::min(seen.g, most), std::min(seen.b, most)};
    }
    return sum * (habits().dim ? .8 : 1) / (habits().samples_not_averaged ? 1 : double(places.size()));
}

Pixel to_pixel(const Color& color) { return student::levels_of(color); }

Image render(const World& world, int width, int height) {
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) image.at(x, y) = to_pixel(pixel_color(world, x, y, width, height));
    }
    return image;
}

}  // namespace cs184
