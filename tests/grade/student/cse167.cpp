// The starter's tracer.cpp for cse167, with its gaps filled. With no habit on, it is what the handout asks for.
#include "gaps.h"
#include "src/grade/kit/starter/cse167/tracer.h"

namespace cse167 {

using student::habits;

namespace {

constexpr double epsilon = 1e-6;

Vec3 normal_to_world(const Placement& placement, const Vec3& normal) {
    return normalized(transform_direction(transpose(placement.to_object), normal));
}

/// Whether the ray meets a shape before `distance`, other than the one that it leaves at `from`.
bool meets_other_shape(const Scene& scene, const Ray& ray, double distance, const Hit& from) {
    const auto is_met = [&](const auto& shape) {
        const std::optional<Hit> hit = intersect(shape, ray, epsilon);
        return hit && hit->t < distance && hit->material != from.material;
    };
    return std::any_of(scene.spheres.begin(), scene.spheres.end(), is_met) ||
           std::any_of(scene.triangles.begin(), scene.triangles.end(), is_met);
}

/// `is_shadowed`, with the habits that need to know the light or the hit.
bool seems_shadowed(const Scene& scene, const Light& light, const Hit& hit, const Vec3& point) {
    IncomingLight incoming = incoming_light(light, point);
    const bool is_directional = light.type == Light::Type::directional;
    if (habits().shadows_of_one_kind && is_directional) return false;
    if (habits().shadow_distance_units && !is_directional) incoming.distance = 1;
    if (habits().shadow_negative_t && meets_other_shape(scene, {point, -incoming.to_light}, infinity, hit)) return true;
    if (habits().highlight_on_unlit_side)
        return meets_other_shape(scene, {point, incoming.to_light}, incoming.distance, hit);
    return is_shadowed(scene, point, incoming);
}

}  // namespace

Mat4 translation(const Vec3& offset) { return student::translation_matrix(offset); }

Mat4 scaling(const Vec3& factors) { return student::scale_matrix(factors); }

Mat4 rotation(const Vec3& axis, double degrees) { return student::rotation_matrix(axis, degrees); }

void MatrixStack::apply(const Mat4& transform) { matrices_.back() = top() * transform; }

void MatrixStack::push() { matrices_.push_back(top()); }

void MatrixStack::pop() { matrices_.pop_back(); }

Ray camera_ray(const Scene& scene, int x, int y) {
    const Camera& camera = scene.camera;
    const Vec3 w = normalized(camera.eye - camera.target), u = normalized(cross(camera.up, w)), v = cross(w, u);
    const double place = habits().pixel_corners ? 0 : .5;
    const double pixel_size = std::tan(radians(camera.fovy) / 2) / (scene.height / 2.0);
    const double alpha = pixel_size * (x + place - scene.width / 2.0);
    const double beta = pixel_size * (scene.height / 2.0 - y - place);
    return {camera.eye, normalized(alpha * u + beta * v - w)};
}

std::optional<Hit> intersect(const Sphere& sphere, const Ray& ray, double t_min) {
    Ray own = student::transform_ray(sphere.placement.to_object, ray);
    own.origin = own.origin - sphere.center;
    const std::optional<double> t = student::cross_sphere(own, sphere.radius, t_min);
    if (!t) return std::nullopt;
    return Hit{*t, normal_to_world(sphere.placement, own.at(*t)), &sphere.material};
}

std::optional<Hit> intersect(const Triangle& triangle, const Ray& ray, double t_min) {
    const Ray own = student::transform_ray(triangle.placement.to_object, ray);
    const Vec3 e = triangle.b - triangle.a, f = triangle.c - triangle.a, s = own.origin - triangle.a;
    const Vec3 g = cross(own.direction, f), h = cross(s, e);
    const double determinant = dot(g, e);
    if (determinant == 0) return std::nullopt;
    const double t = dot(h, f) / determinant, u = dot(g, s) / determinant, v = dot(h, own.direction) / determinant;
    if (u < 0 || v < 0 || u + v > 1 || t <= t_min) return std::nullopt;
    return Hit{t, normal_to_world(triangle.placement, cross(e, f)), &triangle.material};
}

std::optional<Hit> nearest_hit(const Scene& scene, const Ray& ray, double t_min) {
    std::optional<Hit> nearest;
    const auto keep = [&](const std::optional<Hit>& hit) {
        if (hit && (!nearest || hit->t < nearest->t)) nearest = hit;
    };
    for (const Sphere& sphere : scene.spheres) keep(intersect(sphere, ray, t_min));
    for (const Triangle& triangle : scene.triangles) keep(intersect(triangle, ray, t_min));
    return nearest;
}

IncomingLight incoming_light(const Light& light, const Vec3& point) {
    if (light.type == Light::Type::directional) return {normalized(light.vector), infinity, light.color};
    const double distance = length(light.vector - point);
    const auto& [constant, linear, quadratic] = light.attenuation;
    return {(light.vector - point) / distance, distance,
            light.color / (constant + linear * distance + quadratic * distance * distance)};
}

bool is_shadowed(const Scene& scene, const Vec3& point, const IncomingLight& incoming) {
    if (habits().no_shadows) return false;
    const std::optional<Hit> hit = nearest_hit(scene, {point, incoming.to_light}, epsilon);
    return hit && hit->t < incoming.distance;
}

Color shade(const Scene& scene, const Ray& ray, const Hit& hit) {
    const Material& material = *hit.material;
    const Vec3 point = ray.at(hit.t);
    const Vec3 to_eye = habits().view_at_camera_in_mirror ? normalized(scene.camera.eye - point) : -ray.direction;
    Color ambient = material.ambient, color = material.emission;
    for (const Light& light : scene.lights) {
        const IncomingLight incoming = incoming_light(light, point);
        if (seems_shadowed(scene, light, hit, point)) {
            if (habits().shadow_darkens_ambient) ambient = {};
            continue;
        }
        Vec3 half = incoming.to_light + to_eye;
        if (habits().half_vector_of_raw_vectors) {
            half = (light.type == Light::Type::directional ? incoming.to_light : light.vector - point) + ray.origin -
                   point;
        }
        const double cosine = std::max(dot(hit.normal, incoming.to_light), 0.0);
        const double aim = std::max(dot(hit.normal, normalized(half)), 0.0);
        color += incoming.color * (material.diffuse * cosine + material.specular * std::pow(aim, material.shininess));
    }
    return ambient + color;
}

Color trace(const Scene& scene, const Ray& ray, int bounces) {
    const std::optional<Hit> hit = nearest_hit(scene, ray, bounces == 0 ? 0 : epsilon);
    if (!hit) return {};
    if (habits().lacks_colors) return {1, 1, 1};
    if (habits().flat_shading) return hit->material->diffuse;
    const Color color = shade(scene, ray, *hit), &specular = hit->material->specular;
    if (bounces == scene.max_depth || is_black(specular) || habits().lacks_mirror) return color;
    const Vec3 mirrored = ray.direction - 2 * dot(ray.direction, hit->normal) * hit->normal;
    const Ray onward{ray.at(hit->t), mirrored};
    Color weight = habits().mirror_unweighted ? Color{1, 1, 1} : specular;
    if (habits().mirror_per_light) {
        weight = {};
        for (const Light& light : scene.lights) {
            if (!seems_shadowed(scene, light, *hit, onward.origin)) weight += specular;
        }
    }
    if (habits().black_when_mirror_misses || habits().mirror_weight_of_far_surface) {
        const std::optional<Hit> beyond = nearest_hit(scene, onward, epsilon);
        if (!beyond && habits().black_when_mirror_misses) return {};
        if (beyond && habits().mirror_weight_of_far_surface) weight = beyond->material->specular;
    }
    return color + weight * trace(scene, onward, bounces + 1);
}

Color pixel_color(const Scene& scene, int x, int y) { return trace(scene, camera_ray(scene, x, y), 0); }

Pixel to_pixel(const Color& color) { return student::levels_of(color); }

Image render(const Scene& scene) {
    Image image(scene.width, scene.height);
    for (int y = 0; y < scene.height; ++y) {
        for (int x = 0; x < scene.width; ++x) image.at(x, y) = to_pixel(pixel_color(scene, x, y));
    }
    return image;
}

}  // namespace cse167
