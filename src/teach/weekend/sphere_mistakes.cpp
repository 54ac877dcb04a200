// Readers' mistakes in hitting spheres.
#include <cmath>

#include "src/teach/weekend/book_mistakes.h"

namespace rt::weekend {
namespace {

bool has_first_spheres(const BookImage& image) { return image.number >= 3 && image.number <= 12; }
bool shows_normals(const BookImage& image) { return image.program.has(MaterialKind::normals); }
bool uses_normals(const BookImage& image) { return image.number >= 4; }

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

constexpr BookMistake sphere_list[] = {
    {.id = "normal-not-normalised",
     .stage = Stage::diffuse,
     .summary = "A sphere's normal is not a unit vector.",
     .advice = "The outward normal is the hit point minus the centre, and all of that divided by the radius.",
     .section = "Shading with Surface Normals",
     .part = "normal",
     .applies = uses_normals,
     .forms = {
         [](Program& program) { program.normal = [](const Vector3& offset, double) -> Vector3 { return offset; }; },
         [](Program& program) {
             program.normal = [](const Vector3& offset, double) -> Vector3 { return offset / offset.squaredNorm(); };
         }}},
    {.id = "quadratic-formula",
     .stage = Stage::outline,
     .summary = "The distance to a sphere is wrong, as it is when the formulas with b and with half of b are mixed.",
     .advice = "With b, the discriminant is b*b - 4*a*c and the root is divided by (2*a), in brackets. With half "
               "of b, which edition 4 calls h, it is h*h - a*c and the root is divided by a.",
     .section = "Simplifying the Ray-Sphere Intersection Code",
     .part = "roots",
     .applies = has_first_spheres,
     .moves_everything = true,
     .forms = {scale_roots<2, 1>, scale_roots<1, 2>,
               [](Program& program) {
                   program.roots = [](double a, double b, double c) { return sphere_roots(a, 2 * b, c); };
               },
               [](Program& program) {  // It divides by 2 and then multiplies by a.
                   program.roots = [](double a, double half_b, double c) {
                       return sphere_roots(1 / a, half_b, a * a * c);
                   };
               },
               [](Program& program) {  // It takes no square root.
                   program.roots = [](double a, double half_b, double c) {
                       const double discriminant = half_b * half_b - a * c;
                       return discriminant < 0 ? Roots{NAN, NAN}
                                               : Roots{(-half_b - discriminant) / a, (discriminant - half_b) / a};
                   };
               }}},
    {.id = "second-root-missing",
     .stage = Stage::outline,
     .summary = "A ray inside a sphere never finds its far side.",
     .advice = "If the first root is out of range, try the second, which adds the discriminant's "
               "square root where the first subtracts it.",
     .section = "An Abstraction for Hittable Objects",
     .part = "roots",
     .applies = has_glass,
     .imitates_other_image = true,
     .forms = {repeat_root<0>}},
    {.id = "far-root",
     .stage = Stage::outline,
     .summary = "Spheres show their far side, from within.",
     .advice = "Try the root that subtracts the discriminant's square root first.",
     .section = "An Abstraction for Hittable Objects",
     .part = "roots",
     .applies = has_first_spheres,
     .moves_everything = true,
     .forms = {repeat_root<1>}},
    {.id = "last-hit-wins",
     .stage = Stage::outline,
     .summary = "Spheres that come later in the list cover nearer ones.",
     .advice = "After each hit, lower closest_so_far to its t, and give that to the next sphere as the "
               "end of the ray.",
     .section = "A List of Hittable Objects",
     .part = "list",
     .applies = [](const BookImage& image) { return image.number >= 5; },
     .forms = {[](Program& program) { program.keeps_nearest_hit = false; }}},
    {.id = "hits-behind-camera",
     .stage = Stage::outline,
     .summary = "Spheres behind the camera are hit too.",
     .advice = "Accept a root only if it lies between the ray's least and greatest t.",
     .section = "An Abstraction for Hittable Objects",
     .part = "acne",
     .applies = shows_normals,
     .moves_everything = true,
     .forms = {[](Program& program) { program.t_min = -infinity; }}},
    {.id = "normal-inward",
     .stage = Stage::diffuse,
     .summary = "Normals point into the spheres.",
     .advice = "The outward normal is the hit point minus the centre. A ray is on the front face if "
               "its dot product with that is negative, and the normal is then kept as it is.",
     .section = "Front Faces Versus Back Faces",
     .part = "face",
     .applies = shows_normals,
     .moves_everything = true,
     .forms = {[](Program& program) { program.face = [](HitRecord& hit) { hit.normal = -hit.normal; }; }}},
    {.id = "normal-color",
     .stage = Stage::diffuse,
     .summary = "A normal's parts are not mapped from -1..1 to 0..1.",
     .advice = "The colour is 0.5 * (normal + (1, 1, 1)). Check the brackets.",
     .section = "Shading with Surface Normals",
     .part = "normal",
     .applies = shows_normals,
     .forms = {[](Program& program) { program.show_normal = [](const Vector3& normal) -> Rgb { return normal; }; },
               [](Program& program) {
                   program.show_normal = [](const Vector3& normal) -> Rgb { return normal.array() + 1; };
               },
               [](Program& program) {
                   program.show_normal = [](const Vector3& normal) -> Rgb { return normal_color(normal) + 0.5; };
               }}},
    {.id = "radius-not-squared",
     .stage = Stage::outline,
     .summary = "The ball is too large, since its radius is not squared.",
     .advice = "In the quadratic, c is the squared distance to the centre minus radius * radius.",
     .section = "Ray-Sphere Intersection",
     .part = "roots",
     .applies = [](const BookImage& image) { return image.number == 3 || image.number == 4; },
     .moves_everything = true,
     .forms = {[](Program& program) {
         for (Sphere& sphere : program.spheres) sphere.radius = std::sqrt(sphere.radius);
     }}},
};

}  // namespace

std::span<const BookMistake> sphere_mistakes() { return sphere_list; }

}  // namespace rt::weekend
