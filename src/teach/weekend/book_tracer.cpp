#include "src/teach/weekend/book_tracer.h"

#include <algorithm>
#include <cmath>

namespace rt::weekend {
namespace {

Camera camera_of(const View& view) {
    const Vector3 back = (view.eye - view.target).normalized(), side = Vector3::UnitY().cross(back).normalized();
    const double half_height = view.focus * std::tan(radians(view.angle) / 2), half_width = view.aspect * half_height;
    Camera camera{.left = view.left_edge * half_width,
                  .right = view.right_edge * half_width,
                  .bottom = view.bottom_edge * half_height,
                  .top = view.top_edge * half_height,
                  .distance = view.focus,
                  .near_depth = 0};
    camera.world_from_camera.linear().col(0) = side;
    camera.world_from_camera.linear().col(1) = back.cross(side);
    camera.world_from_camera.linear().col(2) = back;
    camera.world_from_camera.translation() = view.eye;
    return camera;
}

// A path's random numbers have these uses. Each bounce has four, from `first_bounce_use` on.
constexpr std::size_t lens_use = 2, first_bounce_use = 4, uses_per_bounce = 4;

/// From one path to the next, each use's number advances by its own irrational share of 2^32, which spreads it evenly.
/// The first two are Roberts' R2 sequence, and the rest are the fractions of the square roots of primes.
constexpr std::array<std::uint32_t, 12> sample_strides{0xC13FA9A9, 0x91E10DA5, 0x510E527F, 0x9B05688C,
                                                       0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                                       0x5BE0CD19, 0xCBBB9D5D, 0x629A292A, 0x9159015A};

}  // namespace

Rgb PathRecord::light(const Palette& colors) const {
    Rgb product = own_light + zenith_share * colors[zenith] + horizon_share * colors[horizon];
    for (std::size_t part = 0; part < sphere_parts; ++part) {
        for (int i = 0; i < bounces[part]; ++i) product *= colors[part];
    }
    return product;
}

BookTracer::BookTracer(const Program& program, const Film& film)
    : program_(program), film_(film), scene_(Graph(), world_), tracer_{scene_, world_, steps_} {
    using reference::Ray, reference::Surface, reference::Tracer;
    for (const Sphere& sphere : program.spheres) {
        if (sphere.radius > 0) balls_.push_back({&sphere, sphere.radius, sphere.index});
        const double inner_index = program.inverts_bubble ? 1 / sphere.index : sphere.index;
        if (sphere.bubble > 0) balls_.push_back({&sphere, sphere.bubble, inner_index});
    }
    // The replaced steps know the spheres and their materials, so the scene's own shapes only number them.
    for (ShapeId id = 0; id < balls_.size(); ++id) {
        scene_.shapes.push_back(
            {.id = id, .world_from_object = Affine::Identity(), .object_from_world = Affine::Identity()});
    }
    world_.shapes.resize(balls_.size(), ShapeInstance{Affine::Identity(), Matrix3f::Identity(), Vector3f::Zero()});
    world_.materials = {Material{.brdf = GgxBrdf{}}};
    world_.camera = camera_of(program.view);
    world_.settings.depth = program.max_depth - 2;  // The textbook counts neither the camera's ray nor the last.
    world_.settings.integrator = {
        .kind = IntegratorKind::path, .light_sampling = LightSampling::off, .roulette = false};

    steps_.nearest_hit = [this](const Tracer&, const Ray& ray) { return nearest_hit(ray); };
    steps_.world_normal = [](const reference::PlacedShape&, const Vector3& normal) -> Vector3 { return normal; };
    steps_.to_viewer = [](const Ray& ray, double) -> Vector3 { return -ray.direction; };
    steps_.choose_bounce = [this](Tracer&, const Surface& at) { return bounce(at); };
    steps_.emitted = [this](const Tracer&, const Surface& at, double) -> Rgb {
        const Sphere& sphere = *balls_[at.shape->id].sphere;
        if (at.ray.depth == 0) record_.first_hit = sphere.part;
        if (sphere.material == MaterialKind::normals) return program_.show_normal(hit_record(at).normal).max(0).min(1);
        return Rgb::Constant(sphere.material == MaterialKind::flat ? 1 : 0);
    };
    // The sky's light goes into the record, which keeps its two colours apart.
    steps_.sky = [this](const World&, const Ray& ray, bool) -> Rgb {
        if (const double blend = program_.blend(ray.direction, camera_direction_); std::isfinite(blend)) {
            record_.zenith_share = weight_ * blend;
            record_.horizon_share = weight_ * (1 - blend);
        }
        return Rgb::Zero();
    };
}

double BookTracer::uniform(std::size_t use) {
    if (use >= sample_strides.size()) return tracer_.random.number();
    return (mix(seed_, static_cast<std::uint32_t>(use)) + sample_ * sample_strides[use]) * 0x1p-32;
}

reference::Ray BookTracer::camera_ray(double across, double down) {
    reference::Ray ray = steps_.camera_ray(world_.camera, across, down);
    if (program_.view.lens > 0) {
        const double radius = program_.view.lens * std::sqrt(uniform(lens_use));
        const auto turn = static_cast<float>(2 * pi * uniform(lens_use + 1));
        const Vector3 on_lens(radius * std::cos(turn), radius * std::sin(turn), 0);
        program_.defocus(ray, world_.camera.world_from_camera.linear() * on_lens);
    }
    ray.t_min = program_.t_min;
    return ray;
}

std::optional<reference::Hit> BookTracer::nearest_hit(const reference::Ray& ray) {
    ++record_.rays;
    const double a = ray.direction.squaredNorm();
    double nearest = infinity;
    std::size_t found = balls_.size();
    for (std::size_t i = 0; i < balls_.size(); ++i) {
        const Vector3 from_center = ray.origin - balls_[i].sphere->position;
        const double c = from_center.squaredNorm() - balls_[i].radius * balls_[i].radius;
        const Roots roots = program_.roots(a, from_center.dot(ray.direction), c);
        const double t = roots[0] > ray.t_min ? roots[0] : roots[1];
        if (t > ray.t_min && (t < nearest || !program_.keeps_nearest_hit)) {
            nearest = t;
            found = i;
        }
    }
    if (found == balls_.size()) return std::nullopt;
    return reference::Hit{{nearest, ray.at(nearest) - balls_[found].sphere->position}, &scene_.shapes[found]};
}

HitRecord BookTracer::hit_record(const reference::Surface& at) const {
    const Ball& ball = balls_[at.shape->id];
    HitRecord hit{at.point, at.ray.direction, program_.normal(at.point - ball.sphere->position, ball.radius)};
    program_.face(hit);
    return hit;
}

reference::Bounce BookTracer::bounce(const reference::Surface& at) {
    const Ball& ball = balls_[at.shape->id];
    const Sphere& sphere = *ball.sphere;
    // A ray that has got inside an opaque ball would take all fifty bounces, with hardly any light left.
    const bool is_spent =
        sphere.material != MaterialKind::glass && at.ray.depth >= 12 && at.outward.dot(at.ray.direction) > 0;
    if (sphere.material == MaterialKind::normals || is_spent) return {at.ray, Rgb::Zero()};
    const Part color = program_.color_of(sphere);
    ++record_.bounces[color];
    weight_ *= strip_weight_;

    const std::size_t use = first_bounce_use + uses_per_bounce * static_cast<std::size_t>(at.ray.depth);
    BounceNumbers numbers{{}, tracer_.random};
    for (int i = 0; i < 3; ++i) numbers.uniform[i] = uniform(use + static_cast<std::size_t>(i));
    const std::optional<Vector3> direction = next_direction(program_, sphere, ball.index, hit_record(at), numbers);
    if (!direction) return {at.ray, Rgb::Zero()};

    reference::Ray ray{.origin = at.point, .direction = *direction, .t_min = program_.t_min, .depth = at.ray.depth + 1};
    if (program_.has_acne && program_.t_min > 0) {
        // Rounding leaves the point on one side of the surface or the other. Here chance decides which.
        const double chance = sphere.part == ground ? program_.ground_acne : program_.ball_acne;
        ray.origin += (uniform(use + 3) < chance ? -1e-8 : 1e-8) * reference::facing(at.outward, *direction);
        ray.t_min = 0;
    }
    // The record holds the colours, so that the path goes on even where the book's colour is black.
    return {ray, Rgb::Ones()};
}

const PathRecord& BookTracer::trace(const Rectangle& area, std::uint32_t seed, std::uint32_t sample) {
    seed_ = seed;
    sample_ = sample;
    tracer_.random = reference::Random(mix(~seed, sample));
    record_ = {};

    double x = area.x + area.width * uniform(0), y = area.y + area.height * uniform(1);
    if (film_.is_jagged) {
        x = std::floor(x) + 0.5;
        y = std::floor(y) + 0.5;
    }
    const PixelPlace& place = program_.view.place;
    const double across = (x + place.right) / (film_.width - place.short_by);
    const double up = (film_.height - y + place.up) / (film_.height - place.short_by);
    const reference::Ray ray = camera_ray(across, 1 - up);
    if (program_.ramp) {
        const double red = ray.direction.x() / program_.view.aspect;
        record_.own_light = *program_.ramp + Rgb(red + 1, ray.direction.y() + 1, 0) / 2;
        return record_;
    }

    camera_direction_ = ray.direction;
    weight_ = 1;
    strip_weight_ = program_.has_five_strips ? 0.2 + 0.4 * std::floor(5 * x / film_.width) : 1;
    record_.own_light = reference::trace_path(tracer_, ray);
    return record_;
}

Bitmap draw(const Program& program, const Film& film, int reduction, int samples, const Rounding& rounding) {
    BookTracer tracer(program, film);
    Bitmap picture(film.width / reduction, film.height / reduction);
    std::uint32_t pixel = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const Rectangle area{x * reduction, y * reduction, reduction, reduction};
            const std::uint32_t seed = mix(1, pixel++);
            Rgb sum = Rgb::Zero();
            for (int sample = 0; sample < samples; ++sample) {
                sum += tracer.trace(area, seed, static_cast<std::uint32_t>(sample)).light(program.colors);
            }
            for (int c = 0; c < 3; ++c) {
                const double shown = std::pow(std::clamp(program.gain * sum[c] / samples, 0.0, 1.0), 1 / program.gamma);
                picture.at(x, y)[c] = static_cast<std::uint8_t>(rounding.scale * shown + rounding.offset);
            }
        }
    }
    return picture;
}

}  // namespace rt::weekend
