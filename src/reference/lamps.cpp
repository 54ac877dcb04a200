// Chapter 11: lamps, which are shapes that emit light. A surface can find a lamp in two ways: by a shadow ray to a
// random point of it, or by a bounce that happens to hit it. The two must not both count in full.
#include <algorithm>
#include <cmath>
#include <vector>

#include "src/reference/steps.h"

namespace rt::reference {
namespace {

struct LampPoint {
    Vector3 point, normal;
};

/// A point of a quad or a sphere, uniform over the shape in its own space, for a uniform point of the unit square.
LampPoint point_on_lamp(const PlacedShape& lamp, const Vector2& random) {
    const double first = 2 * random.x() - 1, second = 2 * random.y() - 1;
    LampPoint own{{first, 0, second}, Vector3::UnitY()};
    if (lamp.kind == ShapeKind::sphere) {
        const double radius = std::sqrt(1 - first * first);
        own.point = own.normal = {radius * std::cos(pi * second), first, radius * std::sin(pi * second)};
    }
    return {lamp.world_from_object * own.point, world_normal(lamp, own.normal)};
}

/// The lamp's area, if all of it were stretched as it is where it has that `normal`. That is 1 over the density of
/// `point_on_lamp` there.
double lamp_area(const PlacedShape& lamp, const Vector3& normal) {
    const Matrix3 matrix = lamp.world_from_object.linear();
    const double own_area = lamp.kind == ShapeKind::sphere ? 4 * pi : 4;
    return own_area * std::abs(matrix.determinant()) / (matrix.transpose() * normal).norm();
}

/// The density per steradian with which a lamp's samples find a direction. A patch dA of the lamp fills the solid
/// angle dA cos / distance^2.
double lamp_density(const IntegratorSettings& integrator, double area, double lamp_cosine, double distance) {
    return integrator.light_samples.value_or(1) * distance * distance / (area * lamp_cosine);
}

/// Multiple importance sampling: the weight of a direction that one way finds with the density `own`, and the other
/// with `other`. The two weights add up to 1. Veach and Guibas, "Optimally Combining Sampling Techniques" (1995).
double mis_heuristic(LightSampling sampling, double own, double other) {
    if (sampling == LightSampling::balance) return own / (own + other);
    return own * own / (own * own + other * other);
}

/// Stratified samples each keep to their own cell of a grid, which spreads them evenly and lowers the noise.
Vector2 lamp_random(Tracer& tracer, int sample, int samples) {
    const int side = samples_per_side(samples);
    if (!tracer.world.settings.integrator.stratifies_lights || side * side != samples) return tracer.random.point();
    const int column = sample % side, row = sample / side;
    return (Vector2(column, row) + tracer.random.point()) / side;
}

/// Glass squeezes light into a narrower cone, so radiance in it is the square of its index times that in air. The
/// camera is in air, and this is the share that it sees of the radiance along `ray`.
double radiance_scale(const Tracer& tracer, const Ray& ray) {
    return tracer.world.settings.compatibility.simple_glass ? 1 : 1 / (ray.index * ray.index);
}

/// The part of a convex polygon that lies above the surface's horizon.
std::vector<Vector3> above_horizon(const std::vector<Vector3>& corners, const Surface& at) {
    std::vector<Vector3> kept;
    Vector3 last = corners.back();
    for (const Vector3& next : corners) {
        const double from = at.normal.dot(last - at.point), to = at.normal.dot(next - at.point);
        if ((from < 0) != (to < 0)) kept.emplace_back(last + (next - last) * from / (from - to));
        if (to >= 0) kept.push_back(next);
        last = next;
    }
    return kept;
}

/// What one point of a lamp adds to the colour of a surface.
Rgb lit_by_lamp(const Tracer& tracer, const Light& light, const PlacedShape& lamp, const Vector2& random,
                const Surface& at) {
    const IntegratorSettings& integrator = tracer.world.settings.integrator;
    const bool is_path = integrator.kind == IntegratorKind::path;
    const Emission emission = tracer.scene.material_at({.shape = &lamp}).emission.value_or(Emission{});
    const LampPoint source = point_on_lamp(lamp, random);
    const Vector3 to_light = (source.point - at.point).normalized();
    const double cosine = at.normal.dot(to_light), signed_cosine = -source.normal.dot(to_light);
    const double lamp_cosine = emission.two_sided ? std::abs(signed_cosine) : signed_cosine;
    if (cosine <= 0 || lamp_cosine <= 0) return Rgb::Zero();

    // Glass stops a path's shadow rays, because its bounces find the light that comes through.
    Ray shadow = ray_from(tracer, at, at.normal, to_light);
    shadow.direction = source.point - shadow.origin;
    shadow.t_max = light.shadow_reach * (1 - 1e-7);
    const bool is_stopped = is_path && tracer.world.settings.shadows && tracer.steps.nearest_hit(tracer, shadow);
    const Rgb visible = is_path ? Rgb::Constant(is_stopped ? 0 : 1) : tracer.steps.visibility(tracer, shadow);

    LampSample sample{.radiance = visible * rgb(light.color) * rgb(emission.radiance),
                      .brdf = tracer.steps.brdf(at, to_light),
                      .cosine = cosine,
                      .lamp_cosine = lamp_cosine,
                      .distance = (source.point - at.point).norm(),
                      .area = lamp_area(lamp, source.normal),
                      .samples = integrator.light_samples.value_or(1),
                      .lamps = static_cast<int>(tracer.world.lights.size())};
    if (!is_path && tracer.world.settings.compatibility.simple_lamps && !is_normalized(at.material->brdf)) {
        sample.brdf = {tracer.steps.diffuse(at, to_light) / cosine, tracer.steps.highlight(at, to_light) / cosine};
    }
    if (is_path && integrator.light_sampling != LightSampling::on) {
        sample.mis_weight = mis_heuristic(integrator.light_sampling,
                                          lamp_density(integrator, sample.area, lamp_cosine, sample.distance),
                                          scatter_chance(at) * tracer.steps.brdf_density(tracer, at, to_light));
    }
    return tracer.steps.lamp_estimate(sample);
}

}  // namespace

/// The Monte Carlo estimate: each sample stands for an equal share of the solid angle that the lamp fills.
Rgb lamp_estimate(const LampSample& sample) {
    const double solid_angle = sample.area * sample.lamp_cosine / (sample.distance * sample.distance);
    return sample.radiance * sample.brdf.sum() * sample.cosine * solid_angle * sample.mis_weight / sample.samples;
}

/// The light that a surface reflects straight from the lamps. In a path tracer this is next-event estimation.
Rgb lamp_light(Tracer& tracer, const Surface& at) {
    const int samples = tracer.world.settings.integrator.light_samples.value_or(1);
    Rgb sum = Rgb::Zero();
    for (const Light& light : tracer.world.lights) {
        const auto* lamp = std::get_if<ShapeLight>(&light.emitter);
        for (int sample = 0; lamp && sample < samples; ++sample) {
            sum +=
                lit_by_lamp(tracer, light, tracer.scene.shapes[lamp->shape], lamp_random(tracer, sample, samples), at);
        }
    }
    return sum * radiance_scale(tracer, at.ray);
}

/// The share of a lamp's radiance that counts when a ray hits it. No sample of the lamp stands in for a ray from the
/// camera, a mirror or glass, so those count in full.
double emission_weight(const LampHit& hit) {
    if (hit.is_on_back && !hit.is_two_sided) return 0;
    return hit.is_scattered ? hit.mis_weight : 1;
}

/// What a surface emits along the ray that hit it. A BRDF chose that ray with `density`, which is 0 for any other ray.
Rgb emitted(const Tracer& tracer, const Surface& at, double density) {
    const std::optional<Emission>& emission = at.material->emission;
    if (!emission) return Rgb::Zero();
    const IntegratorSettings& integrator = tracer.world.settings.integrator;
    const double cosine = -at.outward.dot(at.ray.direction.normalized());
    LampHit hit{at.ray.depth, density > 0, cosine < 0, emission->two_sided};
    if (hit.is_scattered && integrator.light_sampling != LightSampling::off) {
        const double distance = (at.point - at.ray.origin).norm();
        const double other = lamp_density(integrator, lamp_area(*at.shape, at.outward), std::abs(cosine), distance);
        const bool has_mis = integrator.light_sampling != LightSampling::on;
        hit.mis_weight = has_mis ? mis_heuristic(integrator.light_sampling, density, other) : 0;
    }
    return rgb(emission->radiance) * radiance_scale(tracer, at.ray) * tracer.steps.emission_weight(hit);
}

/// Flat lamps without sampling or shadows, by Lambert's formula. Each edge adds half the angle that it spans, times the
/// normal of its plane through the point. The polygon then lights a matte surface as one light along that sum would.
Rgb polygon_light(const Tracer& tracer, const Surface& at) {
    const bool is_simple = tracer.world.settings.compatibility.simple_lamps;
    Rgb sum = Rgb::Zero();
    for (const Light& light : tracer.world.lights) {
        const auto* polygon = std::get_if<PolygonLight>(&light.emitter);
        if (!polygon) continue;
        const std::vector<Vector3>& whole = polygon->corners;
        const bool is_in_front = (whole[1] - whole[0]).cross(whole[2] - whole[0]).dot(at.point - whole[0]) > 0;
        const std::vector<Vector3> corners = is_simple ? whole : above_horizon(whole, at);
        if (corners.empty() || !(is_in_front || polygon->two_sided)) continue;

        Vector3 irradiance = Vector3::Zero(), last = (corners.back() - at.point).normalized();
        for (const Vector3& corner : corners) {
            const Vector3 next = (corner - at.point).normalized(), across = next.cross(last);
            irradiance += std::atan2(across.norm(), last.dot(next)) / 2 * across.normalized();
            last = next;
        }
        const Vector3 to_light = irradiance.normalized() * (is_in_front ? 1 : -1);
        const double cosine = at.normal.dot(to_light);
        if (cosine <= 0) continue;
        const Rgb share =
            is_simple ? reflected(tracer, at, to_light) : Rgb(tracer.steps.brdf(at, to_light).diffuse * cosine);
        sum += rgb(light.color) * irradiance.norm() * share;
    }
    return sum * radiance_scale(tracer, at.ray);
}

/// What lamps add under the `direct` and `analytic` integrators, which is what they add at the first hit of a path.
Rgb direct_lamp_light(Tracer& tracer, Surface at) {
    const bool is_simple = tracer.world.settings.compatibility.simple_lamps;
    if (!is_simple) at.normal = facing(at.normal, at.to_viewer);
    return (lamp_light(tracer, at) + polygon_light(tracer, at)) * (is_simple ? 1 : energy_scale(*at.material));
}

}  // namespace rt::reference
