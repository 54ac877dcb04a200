// A reader's program from Peter Shirley's "Ray Tracing in One Weekend", as a plain value: the numbers that they typed,
// and the small functions that they wrote. A mistake replaces one of those functions.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "src/reference/ray.h"

namespace rt::weekend {

using reference::Rgb;

/// The things that a reader gives a colour or a place. All but the last two are spheres.
enum Part : std::size_t { ground, center, left, right, zenith, horizon };
inline constexpr std::size_t sphere_parts = 4, all_parts = 6;

/// A colour for each `Part`. The sky blends from `horizon`, straight down, to `zenith`, straight up.
using Palette = std::array<Rgb, all_parts>;

/// How a sphere is shaded. A flat colour and the normal's colour end a path.
enum class MaterialKind { flat, normals, diffuse, metal, glass };

struct Sphere {
    Part part = center;
    MaterialKind material = MaterialKind::diffuse;
    Vector3 position{0, 0, -1};
    double radius = 0.5;
    double fuzz = 0, index = 1.5;
    double bubble = 0;  ///< The radius of the ball of air inside hollow glass, or 0.
};

/// Where a pixel's rays go, beside edition 4's rule.
struct PixelPlace {
    int short_by = 0;          ///< This is 1 if the program divides a column by width - 1, and a row by height - 1.
    double right = 0, up = 0;  ///< In pixels.

    bool operator==(const PixelPlace&) const = default;
};

struct View {
    Vector3 eye{0, 0, 0}, target{0, 0, -1};
    double angle = 90;  ///< The vertical field of view, in degrees.
    double focus = 1;   ///< The distance of the window.
    double lens = 0;    ///< The lens's radius.
    double aspect = 0;  ///< The window's width over its height. The book takes it from the picture.

    /// The edges of the picture in the window, which runs from -1 to 1 to the right and up.
    double left_edge = -1, right_edge = 1, bottom_edge = -1, top_edge = 1;
    PixelPlace place;
};

/// The pixels of a reader's picture.
struct Film {
    int width = 0, height = 0;
    bool is_jagged = false;  ///< Each pixel has one ray, and not several.
};

/// The random numbers of one bounce. Those in `uniform` are spread evenly over the paths, so they are used first.
struct BounceNumbers {
    Vector3 uniform;
    reference::Random& more;
};

/// What a material is told of a hit.
struct HitRecord {
    Vector3 point;
    Vector3 arriving;  ///< The ray's direction, which is not unit.
    Vector3 normal;    ///< It is turned against the ray.
    bool is_front = true;
};

struct Program;
using Roots = std::array<double, 2>;

// These are the book's functions, as a right program has them.

Roots sphere_roots(double a, double half_b, double c);
Vector3 outward_normal(const Vector3& from_center, double radius);
void turn_against_ray(HitRecord& hit);
void keep_outward(HitRecord& hit);
Rgb normal_color(const Vector3& normal);
double sky_blend(const Vector3& direction, const Vector3& camera_direction);
void move_onto_lens(reference::Ray& ray, const Vector3& offset);

Vector3 random_vector(const BounceNumbers& numbers, bool is_unit);
Vector3 scatter_on_hemisphere(const Program& program, const HitRecord& hit, const BounceNumbers& numbers);
Vector3 scatter_through_ball(const Program& program, const HitRecord& hit, const BounceNumbers& numbers);
Vector3 scatter_lambertian(const Program& program, const HitRecord& hit, const BounceNumbers& numbers);

Vector3 mirrored(const Vector3& direction, const Vector3& normal);
Vector3 metal_direction(const HitRecord& hit);
double index_ratio(double index, bool is_front);
Vector3 refracted(const HitRecord& hit, double ratio);
double schlick_reflectance(double cosine, double ratio);
double schlick_reflectance_of_2016(double cosine, double ratio);
double no_reflectance(double cosine, double ratio);

/// What glass does with a ray for which Snell's law has no solution.
enum class PastCriticalAngle { reflects, refracts, absorbs };

struct Program {
    std::vector<Sphere> spheres;  ///< In the order of the book's list.
    Palette colors;
    View view;
    int max_depth = 50;  ///< The most rays in a path.
    double gamma = 2, gain = 1;

    bool has_one_reflectance = false;  ///< There are no materials yet, and every sphere has the colour of `center`.
    bool has_five_strips = false;      ///< That reflectance is 0.1, 0.3, 0.5, 0.7 and 0.9 from left to right.
    std::optional<Rgb> ramp;           ///< No ray is traced. Red rises to the right, green upward, and this is blue.

    double t_min = 0.001;
    bool has_acne = false;  ///< Hits count from t = 0, so by rounding a ray may hit the point that it leaves.
    double ground_acne = 0.24, ball_acne = 0.39;  ///< The chances of that. They depend on the program's arithmetic.
    bool keeps_nearest_hit = true;
    bool has_unit_fuzz = true;  ///< Fuzz is a point on the unit sphere. Otherwise it is a point inside.
    bool inverts_bubble = true;
    PastCriticalAngle past_critical_angle = PastCriticalAngle::reflects;

    decltype(&sphere_roots) roots = sphere_roots;
    decltype(&outward_normal) normal = outward_normal;
    decltype(&turn_against_ray) face = turn_against_ray;
    decltype(&normal_color) show_normal = normal_color;
    decltype(&sky_blend) blend = sky_blend;
    decltype(&move_onto_lens) defocus = move_onto_lens;
    decltype(&random_vector) random = random_vector;
    decltype(&scatter_lambertian) scatter = scatter_lambertian;
    decltype(&metal_direction) mirror = metal_direction;
    decltype(&index_ratio) ratio = index_ratio;
    decltype(&refracted) refract = refracted;
    decltype(&schlick_reflectance) reflectance = schlick_reflectance;

    /// Returns null if the scene has no such sphere.
    const Sphere* find(Part part) const;
    Sphere& sphere(Part part);  ///< The scene must have it.

    bool has(MaterialKind material) const;
    bool has_bounces() const {
        return has(MaterialKind::diffuse) || has(MaterialKind::metal) || has(MaterialKind::glass);
    }
    Part color_of(const Sphere& shape) const { return has_one_reflectance ? center : shape.part; }
};

/// Returns the direction in which a path leaves `sphere`, or nothing if the sphere absorbs it. `index` is that of the
/// surface that was hit, which for a bubble is not the sphere's.
std::optional<Vector3> next_direction(const Program& program, const Sphere& sphere, double index, const HitRecord& hit,
                                      const BounceNumbers& numbers);

}  // namespace rt::weekend
