// The textbook renderer's table of contents: what each chapter offers, in the order in which to read them.
//
// Each thing that a student writes is one short function. The chapters call those through the table `Steps`, at the end
// of this file, so that any one of them can be replaced. That is how src/teach/mistakes makes a mistake.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "src/reference/scene.h"

namespace rt::reference {

struct Steps;

/// What every ray needs. Each pixel has its own, for the sake of the random numbers.
struct Tracer {
    const Scene& scene;
    const World& world;  ///< The same as `scene.world`.
    const Steps& steps;
    Random random{};
};

// Chapter 1, scene_graph.cpp: where everything stands.

Affine compose(const Affine& world_from_parent, const Affine& parent_from_child);
void place(const Graph& graph, const Steps& steps, World& world);

// Chapter 2, camera.cpp: from a pixel to its rays.

Vector2 sample_position(Tracer& tracer, int sample);
Ray camera_ray(const Camera& camera, double across, double down);

// Chapter 3, shapes.cpp: where a ray meets one shape.

std::optional<Crossing> intersect_sphere(const Ray& ray);
std::optional<Crossing> intersect_triangle(const Ray& ray, const Vector3& a, const Vector3& b, const Vector3& c);
std::optional<Crossing> intersect_shape(const Steps& steps, const PlacedShape& shape, const Ray& ray);
std::optional<double> reach_of(ShapeKind kind, const ShapeParameters& parameters);

// Chapter 4 is tree.h. Chapter 5, hits.cpp: where a ray meets the scene.

void for_each_hit(const Tracer& tracer, const Ray& ray, const std::function<void(const Hit&)>& visit);
std::optional<Hit> nearest_hit(const Tracer& tracer, const Ray& ray);
Vector3 world_normal(const PlacedShape& shape, const Vector3& normal);
Vector3 to_viewer(const Ray& ray, double t);
Surface surface_at(const Tracer& tracer, const Ray& ray, const Hit& hit);
Ray ray_from(const Tracer& tracer, const Surface& at, const Vector3& side, const Vector3& direction);

// Chapter 6, lights.cpp: the light that arrives at a surface.

Rgb ambient_light(const World& world);
Vector3 to_light(const Light& light, const Vector3& point);
double falloff(const Light& light, const Vector3& point);
Ray shadow_ray(const Tracer& tracer, const Light& light, const Surface& at);
Rgb visibility(const Tracer& tracer, const Ray& ray);

// Chapter 7, shading.cpp: what a surface makes of that light.

Rgb ambient(const Tracer& tracer, const Surface& at);
bool faces_light(const Surface& at, const Vector3& to_light);
Rgb diffuse(const Surface& at, const Vector3& to_light);
Rgb highlight(const Surface& at, const Vector3& to_light);
Rgb reflected(const Tracer& tracer, const Surface& at, const Vector3& to_light);
Rgb lit_by(const Tracer& tracer, const Light& light, const Surface& at);
Rgb direct_light(const Tracer& tracer, const Surface& at);

// Chapter 8, whitted.cpp: mirrors, glass and the recursion.

/// A ray that leaves a mirror or glass, and the share of its colour that the surface passes on.
struct SpecularRay {
    Ray ray;
    Rgb share;
};

bool is_specular(const Material& material);
Ray mirror_ray(const Tracer& tracer, const Surface& at);
std::optional<Ray> refracted_ray(const Tracer& tracer, const Surface& at);
std::array<SpecularRay, 2> specular_rays(const Tracer& tracer, const Surface& at);
Rgb bounce(Tracer& tracer, const Surface& at);
Rgb trace_whitted(Tracer& tracer, const Ray& ray);

// Chapter 9, film.cpp: from samples to a pixel's levels.

Rgb average(std::span<const Rgb> samples, const FilmSettings& film);
Rgb develop(const Rgb& color, const FilmSettings& film);
Rgb trace_pixel(Tracer& tracer, int x, int y);

// Chapter 10, brdf.cpp: physical materials, and the random directions in which they scatter.

/// A BRDF's value for one pair of directions, per steradian.
struct BrdfValue {
    Rgb diffuse, specular;

    Rgb sum() const { return diffuse + specular; }
};

BrdfValue brdf(const Surface& at, const Vector3& to_light);
Vector3 sample_brdf(Tracer& tracer, const Surface& at);
double brdf_density(const Tracer& tracer, const Surface& at, const Vector3& direction);
double energy_scale(const Material& material);

// Chapter 11, lamps.cpp: shapes that emit light.

/// A random point of a lamp, as a surface that it lights sees it.
struct LampSample {
    Rgb radiance;
    BrdfValue brdf;
    double cosine = 1, lamp_cosine = 1;  ///< Of the angles between the shadow ray and the normals at its two ends.
    double distance = 1, area = 1;
    double mis_weight = 1;
    int samples = 1;  ///< The number of points that are taken on each lamp.
    int lamps = 1;    ///< The number of lights in the scene.
};

/// A ray's hit on a lamp.
struct LampHit {
    int depth = 0;              ///< The depth of the ray that hit the lamp.
    bool is_scattered = false;  ///< Whether a BRDF chose the ray, and not the camera, a mirror or glass.
    bool is_on_back = false, is_two_sided = false;
    double mis_weight = 1;
};

Rgb lamp_estimate(const LampSample& sample);
double emission_weight(const LampHit& hit);
Rgb lamp_light(Tracer& tracer, const Surface& at);
Rgb emitted(const Tracer& tracer, const Surface& at, double density);
Rgb polygon_light(const Tracer& tracer, const Surface& at);
Rgb direct_lamp_light(Tracer& tracer, Surface at);

// Chapter 12, path.cpp: all the light, however often it has bounced.

/// A random direction in which a BRDF sends a path on.
struct Scattering {
    BrdfValue brdf;
    double cosine = 1;   ///< The cosine between the direction and the normal.
    double density = 1;  ///< The probability density of the direction, per steradian.
};

/// One step of a path.
struct Bounce {
    Ray ray;
    Rgb weight;          ///< Multiplies all that the ray finds.
    double density = 0;  ///< The probability density of the ray's direction. It is 0 for a mirror or glass.
};

Rgb scattering_weight(const Scattering& scattering);
double survival_chance(double throughput, double survival);
double roulette_weight(double survival);
double scatter_chance(const Surface& at);
Bounce choose_bounce(Tracer& tracer, const Surface& at);
Rgb sky(const World& world, const Ray& ray, bool has_scattered);
Rgb trace_path(Tracer& tracer, Ray ray);

/// An entry of the table. It calls `Right` until another function is assigned to it. A lambda must state its result's
/// type if that is a vector or a colour, since Eigen would otherwise return a formula that refers to dead variables.
template <auto Right>
struct Step : std::function<std::remove_pointer_t<decltype(Right)>> {
    using Function = std::function<std::remove_pointer_t<decltype(Right)>>;

    Step() : Function(Right) {}

    template <class Replacement>
    Step& operator=(Replacement replacement) {
        Function::operator=(std::move(replacement));
        return *this;
    }

    bool is_replaced() const {
        const auto* const held = this->template target<decltype(Right)>();
        return !held || *held != Right;
    }
};

struct Steps {
    Step<reference::compose> compose;

    Step<reference::sample_position> sample_position;
    Step<reference::camera_ray> camera_ray;

    Step<reference::intersect_sphere> intersect_sphere;
    Step<reference::intersect_triangle> intersect_triangle;
    Step<reference::nearest_hit> nearest_hit;
    Step<reference::world_normal> world_normal;
    Step<reference::to_viewer> to_viewer;

    Step<reference::to_light> to_light;
    Step<reference::falloff> falloff;
    Step<reference::shadow_ray> shadow_ray;
    Step<reference::visibility> visibility;

    Step<reference::ambient> ambient;
    Step<reference::faces_light> faces_light;
    Step<reference::diffuse> diffuse;
    Step<reference::highlight> highlight;
    Step<reference::lit_by> lit_by;
    Step<reference::direct_light> direct_light;

    Step<reference::mirror_ray> mirror_ray;
    Step<reference::refracted_ray> refracted_ray;
    Step<reference::bounce> bounce;

    Step<reference::average> average;
    Step<reference::develop> develop;

    Step<reference::brdf> brdf;
    Step<reference::sample_brdf> sample_brdf;
    Step<reference::brdf_density> brdf_density;
    Step<reference::lamp_estimate> lamp_estimate;
    Step<reference::emission_weight> emission_weight;
    Step<reference::emitted> emitted;
    Step<reference::scattering_weight> scattering_weight;
    Step<reference::survival_chance> survival_chance;
    Step<reference::roulette_weight> roulette_weight;
    Step<reference::choose_bounce> choose_bounce;
    Step<reference::sky> sky;
};

}  // namespace rt::reference
