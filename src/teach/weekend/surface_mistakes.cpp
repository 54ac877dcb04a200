// Readers' mistakes in hitting spheres and in scattering rays.
#include <algorithm>
#include <cmath>

#include "src/teach/weekend/variations.h"

namespace rt::weekend {
namespace {

bool has_first_spheres(const BookImage& image) { return image.number >= 3 && image.number <= 12; }
bool shows_normals(const BookImage& image) { return image.program.has(Finish::normals); }
bool uses_normals(const BookImage& image) { return image.number >= 4; }
bool has_diffuse(const BookImage& image) { return image.program.has(Finish::diffuse); }
bool has_metal(const BookImage& image) { return image.program.has(Finish::metal); }
bool has_glass(const BookImage& image) { return image.program.has(Finish::glass); }

/// The program's roots are the right ones times `Numerator / Denominator`.
template <int Numerator, int Denominator>
void scale_roots(Program& program) {
    program.roots = [](double a, double half_b, double c) {
        const Roots roots = sphere_roots(a, half_b, c);
        return Roots{roots[0] * Numerator / Denominator, roots[1] * Numerator / Denominator};
    };
}

/// The program computes root number `Which` twice.
template <std::size_t Which>
void repeat_root(Program& program) {
    program.roots = [](double a, double half_b, double c) {
        const double root = sphere_roots(a, half_b, c)[Which];
        return Roots{root, root};
    };
}

void add_sphere_mistakes(std::vector<BookMistake>& all) {
    all.push_back(
        {{.id = "normal-not-normalised",
          .stage = Stage::diffuse,
          .summary = "A sphere's normal is not a unit vector.",
          .advice = "The outward normal is the hit point minus the centre, and all of that divided by the radius."},
         "Shading with Surface Normals",
         "normal",
         uses_normals,
         false,
         {[](Program& program) { program.normal = [](const Vector3& offset, double) -> Vector3 { return offset; }; },
          [](Program& program) {
              program.normal = [](const Vector3& offset, double) -> Vector3 { return offset / offset.squaredNorm(); };
          }}});
    all.push_back(
        {{.id = "quadratic-formula",
          .stage = Stage::outline,
          .summary =
              "The distance to a sphere is wrong, as it is when the formulas with b and with half of b are mixed.",
          .advice = "With b, the discriminant is b*b - 4*a*c and the root is divided by (2*a), in brackets. With half "
                    "of b, which edition 4 calls h, it is h*h - a*c and the root is divided by a."},
         "Simplifying the Ray-Sphere Intersection Code",
         "roots",
         has_first_spheres,
         true,
         {scale_roots<2, 1>, scale_roots<1, 2>,
          [](Program& program) {
              program.roots = [](double a, double b, double c) { return sphere_roots(a, 2 * b, c); };
          },
          [](Program& program) {  // It divides by 2 and then multiplies by a.
              program.roots = [](double a, double half_b, double c) { return sphere_roots(1 / a, half_b, a * a * c); };
          },
          [](Program& program) {  // It takes no square root.
              program.roots = [](double a, double half_b, double c) {
                  const double discriminant = half_b * half_b - a * c;
                  return discriminant < 0 ? Roots{NAN, NAN}
                                          : Roots{(-half_b - discriminant) / a, (discriminant - half_b) / a};
              };
          }}});
    all.push_back({{.id = "second-root-missing",
                    .stage = Stage::outline,
                    .summary = "A ray inside a sphere never finds its far side.",
                    .advice = "If the first root is out of range, try the second, which adds the discriminant's "
                              "square root where the first subtracts it."},
                   "An Abstraction for Hittable Objects",
                   "roots",
                   has_glass,
                   false,
                   {repeat_root<0>}});
    all.push_back({{.id = "far-root",
                    .stage = Stage::outline,
                    .summary = "Spheres show their far side, from within.",
                    .advice = "Try the root that subtracts the discriminant's square root first."},
                   "An Abstraction for Hittable Objects",
                   "roots",
                   has_first_spheres,
                   true,
                   {repeat_root<1>}});
    all.push_back({{.id = "last-hit-wins",
                    .stage = Stage::outline,
                    .summary = "Spheres that come later in the list cover nearer ones.",
                    .advice = "After each hit, lower closest_so_far to its t, and give that to the next sphere as the "
                              "end of the ray."},
                   "A List of Hittable Objects",
                   "list",
                   [](const BookImage& image) { return image.number >= 5; },
                   false,
                   {[](Program& program) { program.keeps_nearest_hit = false; }}});
    all.push_back({{.id = "hits-behind-camera",
                    .stage = Stage::outline,
                    .summary = "Spheres behind the camera are hit too.",
                    .advice = "Accept a root only if it lies between the ray's least and greatest t."},
                   "An Abstraction for Hittable Objects",
                   "acne",
                   shows_normals,
                   true,
                   {[](Program& program) { program.t_min = -infinity; }}});
    all.push_back(
        {{.id = "normal-inward",
          .stage = Stage::diffuse,
          .summary = "Normals point into the spheres.",
          .advice = "The outward normal is the hit point minus the centre. A ray is on the front face if "
                    "its dot product with that is negative, and the normal is then kept as it is."},
         "Front Faces Versus Back Faces",
         "face",
         shows_normals,
         true,
         {[](Program& program) { program.face = [](Contact& contact) { contact.normal = -contact.normal; }; }}});
    all.push_back({{.id = "normal-color",
                    .stage = Stage::diffuse,
                    .summary = "A normal's parts are not mapped from -1..1 to 0..1.",
                    .advice = "The colour is 0.5 * (normal + (1, 1, 1)). Check the brackets."},
                   "Shading with Surface Normals",
                   "normal",
                   shows_normals,
                   false,
                   {[](Program& program) { program.show_normal = [](const Vector3& normal) -> Rgb { return normal; }; },
                    [](Program& program) {
                        program.show_normal = [](const Vector3& normal) -> Rgb { return normal.array() + 1; };
                    },
                    [](Program& program) {
                        program.show_normal = [](const Vector3& normal) -> Rgb { return normal_color(normal) + 0.5; };
                    }}});
    all.push_back({{.id = "radius-not-squared",
                    .stage = Stage::outline,
                    .summary = "The ball is too large, since its radius is not squared.",
                    .advice = "In the quadratic, c is the squared distance to the centre minus radius * radius."},
                   "Ray-Sphere Intersection",
                   "roots",
                   [](const BookImage& image) { return image.number == 3 || image.number == 4; },
                   false,
                   {[](Program& program) {
                       for (Sphere& sphere : program.spheres) sphere.radius = std::sqrt(sphere.radius);
                   }}});
}

Vector3 point_of_cube(const Dice& dice) { return 2 * dice.uniform - Vector3::Ones(); }

Vector3 point_outside_ball(const Dice& dice, bool is_unit) {
    Vector3 point = point_of_cube(dice);
    while (point.squaredNorm() < 1) {
        for (int i = 0; i < 3; ++i) point[i] = 2 * dice.more.number() - 1;
    }
    return is_unit ? point.normalized() : point;
}

void add_diffuse_mistakes(std::vector<BookMistake>& all) {
    all.push_back({{.id = "shadow-acne",
                    .stage = Stage::shadow,
                    .summary = "Surfaces are too dark, since bounced rays hit the point that they leave.",
                    .advice = "Count hits from t = 0.001 and not from 0. Check that the sphere tests both of its roots "
                              "against that bound."},
                   "Fixing Shadow Acne",
                   "acne",
                   [](const BookImage& image) { return image.program.has_bounces() && !image.program.has_acne; },
                   false,
                   {[](Program& program) { program.has_acne = true; }}});
    all.push_back({{.id = "rejection-reversed",
                    .stage = Stage::bounce,
                    .summary = "Random points lie in the cube outside the unit ball, and not inside the ball.",
                    .advice = "Draw again while the point's squared length is 1 or more, and return the first that is "
                              "less."},
                   "A Simple Diffuse Material",
                   "random",
                   has_diffuse,
                   false,
                   {[](Program& program) { program.random = point_outside_ball; }}});
    all.push_back(
        {{.id = "random-vector-one-sided",
          .stage = Stage::bounce,
          .summary = "Random vectors lean to one side, so the shadows do too.",
          .advice = "Each part of the random point runs from -1 to 1, and not from 0 to 1. random_double(min, max) is "
                    "min + (max - min) * random_double()."},
         "A Simple Diffuse Material",
         "random",
         has_diffuse,
         false,
         {[](Program& program) {
              program.random = [](const Dice& dice, bool is_unit) -> Vector3 {
                  return random_vector(dice, is_unit).cwiseAbs();
              };
          },
          [](Program& program) {
              program.random = [](const Dice& dice, bool is_unit) -> Vector3 {
                  return -random_vector(dice, is_unit).cwiseAbs();
              };
          }}});
    all.push_back(
        {{.id = "scatter-direction",
          .stage = Stage::bounce,
          .summary = "A diffuse ray's direction is not the normal plus a random vector.",
          .advice = "The direction has just those two terms. If you compute a target point from the hit point, "
                    "subtract the hit point again."},
         "True Lambertian Reflection",
         "diffuse",
         has_diffuse,
         false,
         {[](Program& program) {
              program.scatter = [](const Program& own, const Contact& contact, const Dice& dice) -> Vector3 {
                  return contact.point + scatter_lambertian(own, contact, dice);
              };
          },
          [](Program& program) {
              program.scatter = [](const Program& own, const Contact&, const Dice& dice) {
                  return own.random(dice, true);
              };
          },
          [](Program& program) {
              program.scatter = [](const Program&, const Contact& contact, const Dice&) { return contact.normal; };
          }}});
}

void add_metal_mistakes(std::vector<BookMistake>& all) {
    all.push_back(
        {{.id = "fuzz-on-long-direction",
          .stage = Stage::bounce,
          .summary = "Fuzz is added to a mirror direction that is not a unit vector, so its strength varies.",
          .advice = "Take unit_vector of the reflected direction, and then add fuzz times the random vector."},
         "Fuzzy Reflection",
         "mirror",
         has_metal,
         false,
         {[](Program& program) {
             program.mirror = [](const Contact& contact) { return mirrored(contact.arriving, contact.normal); };
         }}});
    all.push_back({{.id = "reflection-formula",
                    .stage = Stage::bounce,
                    .summary = "Metal sends rays in the wrong direction.",
                    .advice = "The mirror direction is v - 2 * dot(v, n) * n, where v is the arriving direction."},
                   "Mirrored Light Reflection",
                   "mirror",
                   has_metal,
                   false,
                   {[](Program& program) {  // The sign is wrong.
                        program.mirror = [](const Contact& at) -> Vector3 {
                            return 2 * at.arriving.normalized() - metal_direction(at);
                        };
                    },
                    [](Program& program) {  // The 2 is missing.
                        program.mirror = [](const Contact& at) -> Vector3 {
                            return (at.arriving.normalized() + metal_direction(at)) / 2;
                        };
                    }}});
}

void add_glass_mistakes(std::vector<BookMistake>& all) {
    const auto has_bubble = [](const BookImage& image) { return has_glass(image) && image.number >= 18; };
    all.push_back({{.id = "total-reflection-missing",
                    .stage = Stage::bounce,
                    .summary = "Glass does not reflect the rays that it cannot refract.",
                    .advice = "If the ratio of the indices times sin_theta is over 1, reflect the ray. Glass always "
                              "scatters, so scatter returns true."},
                   "Total Internal Reflection",
                   "critical angle",
                   [](const BookImage& image) { return has_glass(image) && image.number >= 17; },
                   false,
                   {[](Program& program) { program.past_critical_angle = PastCriticalAngle::absorbs; },
                    [](Program& program) { program.past_critical_angle = PastCriticalAngle::refracts; }}});
    all.push_back(
        {{.id = "index-ratio",
          .stage = Stage::bounce,
          .summary = "Glass bends rays by the wrong ratio of indices.",
          .advice = "The ratio is 1 / index on the front face, and index on the back. Check that the sphere sets "
                    "front_face, and that the hit record keeps it."},
         "Snell's Law",
         "the left ball's index of refraction",
         has_glass,
         false,
         {[](Program& program) {
              program.ratio = [](double index, bool is_front) { return index_ratio(index, !is_front); };
          },
          [](Program& program) { program.ratio = [](double index, bool) { return index; }; },
          [](Program& program) { program.ratio = [](double index, bool) { return 1 / index; }; }}});
    all.push_back({{.id = "normal-not-turned",
                    .stage = Stage::bounce,
                    .summary = "Inside glass, the normal still points outward.",
                    .advice = "Call set_face_normal for each root. It turns the normal against the ray, and records "
                              "which face was hit."},
                   "Front Faces Versus Back Faces",
                   "face",
                   has_glass,
                   false,
                   {[](Program& program) { program.face = keep_outward; },
                    [](Program& program) {
                        program.face = [](Contact& contact) {
                            contact.is_front = contact.arriving.dot(contact.normal) < 0;
                        };
                    }}});
    all.push_back(
        {{.id = "refraction-formula",
          .stage = Stage::bounce,
          .summary = "Glass sends refracted rays in the wrong direction.",
          .advice = "refract takes a unit direction uv, and cos_theta is dot(-uv, n). The part along the normal is "
                    "minus the square root of 1 less the other part's squared length, times n."},
         "Snell's Law",
         "refraction",
         has_glass,
         false,
         {[](Program& program) {  // The direction is not unit.
              program.refract = [](const Contact& at, double ratio) -> Vector3 {
                  const Vector3 along = ratio * (at.arriving + std::min(-at.arriving.dot(at.normal), 1.0) * at.normal);
                  return along - std::sqrt(std::abs(1 - along.squaredNorm())) * at.normal;
              };
          },
          [](Program& program) {  // The cosine has the wrong sign.
              program.refract = [](const Contact& at, double ratio) -> Vector3 {
                  const Vector3 unit = at.arriving.normalized(),
                                along = ratio * (unit + unit.dot(at.normal) * at.normal);
                  return along - std::sqrt(std::abs(1 - along.squaredNorm())) * at.normal;
              };
          },
          [](Program& program) {  // The part along the normal has the wrong sign.
              program.refract = [](const Contact& at, double ratio) {
                  return mirrored(refracted(at, ratio), at.normal);
              };
          },
          [](Program& program) {  // That part has no square root.
              program.refract = [](const Contact& at, double ratio) -> Vector3 {
                  const Vector3 right_way = refracted(at, ratio);
                  const double inward = -right_way.dot(at.normal);
                  return right_way + (inward - inward * inward) * at.normal;
              };
          }}});
    all.push_back(
        {{.id = "schlick-reflectance",
          .stage = Stage::bounce,
          .summary = "Glass reflects too many of its rays.",
          .advice = "r0 is ((1 - index) / (1 + index)) squared, and the reflectance is r0 + (1 - r0) * (1 - cosine)^5. "
                    "Reflect if that is greater than a random number."},
         "Schlick Approximation",
         "reflectance",
         has_glass,
         false,
         {[](Program& program) {
              program.reflectance = [](double cosine, double ratio) { return 1 - schlick_reflectance(cosine, ratio); };
          },
          [](Program& program) { program.reflectance = [](double, double) { return 1.0; }; },
          [](Program& program) {
              program.reflectance = [](double cosine, double ratio) {
                  const double root = (1 - ratio) / (1 + ratio);
                  return root + (1 - root) * std::pow(1 - cosine, 5);
              };
          }}});
    all.push_back({{.id = "schlick-missing",
                    .stage = Stage::bounce,
                    .summary = "Glass reflects only the rays that it cannot refract.",
                    .advice = "Reflect also if Schlick's reflectance is greater than a random number."},
                   "Schlick Approximation",
                   "reflectance",
                   has_bubble,
                   false,
                   {[](Program& program) { program.reflectance = no_reflectance; }}});
    all.push_back({{.id = "bubble-not-inverted",
                    .stage = Stage::bounce,
                    .summary = "The inner sphere of the hollow glass acts as more glass, and not as air.",
                    .advice = "In edition 4 its index is 1 / 1.5. In older editions its radius is negative, which "
                              "turns its normal only if you divide by the radius and do not normalise."},
                   "Modeling a Hollow Glass Sphere",
                   "bubble",
                   has_bubble,
                   false,
                   {[](Program& program) { program.inverts_bubble = false; }}});
}

}  // namespace

std::vector<BookMistake> surface_mistakes() {
    std::vector<BookMistake> all;
    add_sphere_mistakes(all);
    add_diffuse_mistakes(all);
    add_metal_mistakes(all);
    add_glass_mistakes(all);
    return all;
}

}  // namespace rt::weekend
