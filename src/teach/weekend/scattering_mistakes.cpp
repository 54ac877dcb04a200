// Readers' mistakes in scattering rays.
#include <algorithm>
#include <cmath>

#include "src/teach/weekend/book_mistakes.h"

namespace rt::weekend {
namespace {

bool has_diffuse(const BookImage& image) { return image.program.has(MaterialKind::diffuse); }

Vector3 point_of_cube(const BounceNumbers& numbers) { return 2 * numbers.uniform - Vector3::Ones(); }

Vector3 point_outside_ball(const BounceNumbers& numbers, bool is_unit) {
    Vector3 point = point_of_cube(numbers);
    while (point.squaredNorm() < 1) {
        for (int i = 0; i < 3; ++i) point[i] = 2 * numbers.more.number() - 1;
    }
    return is_unit ? point.normalized() : point;
}

constexpr BookMistake diffuse_list[] = {
    {.id = "shadow-acne",
     .stage = Stage::shadow,
     .summary = "Surfaces are too dark, since bounced rays hit the point that they leave.",
     .advice = "Count hits from t = 0.001 and not from 0. Check that the sphere tests both of its roots "
               "against that bound.",
     .section = "Fixing Shadow Acne",
     .part = "acne",
     .applies = [](const BookImage& image) { return image.program.has_bounces() && !image.program.has_acne; },
     .imitates_other_image = true,
     .forms = {[](Program& program) { program.has_acne = true; },
               [](Program& program) {  // Our own rounding decides, which is like that of most programs in doubles.
                   program.has_acne = true;
                   program.t_min = 0;
               }}},
    {.id = "rejection-reversed",
     .stage = Stage::bounce,
     .summary = "Random points lie in the cube outside the unit ball, and not inside the ball.",
     .advice = "Draw again while the point's squared length is 1 or more, and return the first that is "
               "less.",
     .section = "A Simple Diffuse Material",
     .part = "random",
     .applies = has_diffuse,
     .forms = {[](Program& program) { program.random = point_outside_ball; }}},
    {.id = "random-vector-one-sided",
     .stage = Stage::bounce,
     .summary = "Random vectors lean to one side, so the shadows do too.",
     .advice = "Each part of the random point runs from -1 to 1, and not from 0 to 1. random_double(min, max) is "
               "min + (max - min) * random_double().",
     .section = "A Simple Diffuse Material",
     .part = "random",
     .applies = has_diffuse,
     .forms = {[](Program& program) {
                   program.random = [](const BounceNumbers& numbers, bool is_unit) -> Vector3 {
                       return random_vector(numbers, is_unit).cwiseAbs();
                   };
               },
               [](Program& program) {
                   program.random = [](const BounceNumbers& numbers, bool is_unit) -> Vector3 {
                       return -random_vector(numbers, is_unit).cwiseAbs();
                   };
               }}},
    {.id = "scatter-direction",
     .stage = Stage::bounce,
     .summary = "A diffuse ray's direction is not the normal plus a random vector.",
     .advice = "The direction has just those two terms. If you compute a target point from the hit point, "
               "subtract the hit point again.",
     .section = "True Lambertian Reflection",
     .part = "diffuse",
     .applies = has_diffuse,
     .forms = {
         [](Program& program) {
             program.scatter = [](const Program& own, const HitRecord& hit, const BounceNumbers& numbers) -> Vector3 {
                 return hit.point + scatter_lambertian(own, hit, numbers);
             };
         },
         [](Program& program) {
             program.scatter = [](const Program& own, const HitRecord&, const BounceNumbers& numbers) {
                 return own.random(numbers, true);
             };
         },
         [](Program& program) {
             program.scatter = [](const Program&, const HitRecord& hit, const BounceNumbers&) { return hit.normal; };
         }}},
};

constexpr BookMistake metal_list[] = {
    {.id = "fuzz-on-long-direction",
     .stage = Stage::bounce,
     .summary = "Fuzz is added to a mirror direction that is not a unit vector, so its strength varies.",
     .advice = "Take unit_vector of the reflected direction, and then add fuzz times the random vector.",
     .section = "Fuzzy Reflection",
     .part = "mirror",
     .applies = has_metal,
     .imitates_other_image = true,
     .forms = {[](Program& program) {
         program.mirror = [](const HitRecord& hit) { return mirrored(hit.arriving, hit.normal); };
     }}},
    {.id = "reflection-formula",
     .stage = Stage::bounce,
     .summary = "Metal sends rays in the wrong direction.",
     .advice = "The mirror direction is v - 2 * dot(v, n) * n, where v is the arriving direction.",
     .section = "Mirrored Light Reflection",
     .part = "mirror",
     .applies = has_metal,
     .imitates_other_image = true,
     .forms = {[](Program& program) {  // The sign is wrong.
                   program.mirror = [](const HitRecord& at) -> Vector3 {
                       return 2 * at.arriving.normalized() - metal_direction(at);
                   };
               },
               [](Program& program) {  // The 2 is missing.
                   program.mirror = [](const HitRecord& at) -> Vector3 {
                       return (at.arriving.normalized() + metal_direction(at)) / 2;
                   };
               }}},
};

bool has_bubble(const BookImage& image) { return has_glass(image) && image.number >= 18; }

constexpr BookMistake glass_list[] = {
    {.id = "total-reflection-missing",
     .stage = Stage::bounce,
     .summary = "Glass does not reflect the rays that it cannot refract.",
     .advice = "If the ratio of the indices times sin_theta is over 1, reflect the ray. Glass always "
               "scatters, so scatter returns true.",
     .section = "Total Internal Reflection",
     .part = "critical angle",
     .applies = [](const BookImage& image) { return has_glass(image) && image.number >= 17; },
     .imitates_other_image = true,
     .forms = {[](Program& program) { program.past_critical_angle = PastCriticalAngle::absorbs; },
               [](Program& program) { program.past_critical_angle = PastCriticalAngle::refracts; }}},
    {.id = "index-ratio",
     .stage = Stage::bounce,
     .summary = "Glass bends rays by the wrong ratio of indices.",
     .advice = "The ratio is 1 / index on the front face, and index on the back. Check that the sphere sets "
               "front_face, and that the hit record keeps it.",
     .section = "Snell's Law",
     .part = "the left ball's index of refraction",
     .applies = has_glass,
     .imitates_other_image = true,
     .forms = {[](Program& program) {
                   program.ratio = [](double index, bool is_front) { return index_ratio(index, !is_front); };
               },
               [](Program& program) { program.ratio = [](double index, bool) { return index; }; },
               [](Program& program) { program.ratio = [](double index, bool) { return 1 / index; }; }}},
    {.id = "normal-not-turned",
     .stage = Stage::bounce,
     .summary = "Inside glass, the normal still points outward.",
     .advice = "Call set_face_normal for each root. It turns the normal against the ray, and records "
               "which face was hit.",
     .section = "Front Faces Versus Back Faces",
     .part = "face",
     .applies = has_glass,
     .imitates_other_image = true,
     .forms = {[](Program& program) { program.face = keep_outward; },
               [](Program& program) {
                   program.face = [](HitRecord& hit) { hit.is_front = hit.arriving.dot(hit.normal) < 0; };
               }}},
    {.id = "refraction-formula",
     .stage = Stage::bounce,
     .summary = "Glass sends refracted rays in the wrong direction.",
     .advice = "refract takes a unit direction uv, and cos_theta is dot(-uv, n). The part along the normal is "
               "minus the square root of 1 less the other part's squared length, times n.",
     .section = "Snell's Law",
     .part = "refraction",
     .applies = has_glass,
     .imitates_other_image = true,
     .forms = {[](Program& program) {  // The direction is not unit.
                   program.refract = [](const HitRecord& at, double ratio) -> Vector3 {
                       const Vector3 along =
                           ratio * (at.arriving + std::min(-at.arriving.dot(at.normal), 1.0) * at.normal);
                       return along - std::sqrt(std::abs(1 - along.squaredNorm())) * at.normal;
                   };
               },
               [](Program& program) {  // The cosine has the wrong sign.
                   program.refract = [](const HitRecord& at, double ratio) -> Vector3 {
                       const Vector3 unit = at.arriving.normalized(),
                                     along = ratio * (unit + unit.dot(at.normal) * at.normal);
                       return along - std::sqrt(std::abs(1 - along.squaredNorm())) * at.normal;
                   };
               },
               [](Program& program) {  // The part along the normal has the wrong sign.
                   program.refract = [](const HitRecord& at, double ratio) {
                       return mirrored(refracted(at, ratio), at.normal);
                   };
               },
               [](Program& program) {  // That part has no square root.
                   program.refract = [](const HitRecord& at, double ratio) -> Vector3 {
                       const Vector3 right_way = refracted(at, ratio);
                       const double inward = -right_way.dot(at.normal);
                       return right_way + (inward - inward * inward) * at.normal;
                   };
               }}},
    {.id = "schlick-reflectance",
     .stage = Stage::bounce,
     .summary = "Glass reflects too many of its rays.",
     .advice = "r0 is ((1 - index) / (1 + index)) squared, and the reflectance is r0 + (1 - r0) * (1 - cosine)^5. "
               "Reflect if that is greater than a random number.",
     .section = "Schlick Approximation",
     .part = "reflectance",
     .applies = has_glass,
     .imitates_other_image = true,
     .forms = {[](Program& program) {
                   program.reflectance = [](double cosine, double ratio) {
                       return 1 - schlick_reflectance(cosine, ratio);
                   };
               },
               [](Program& program) { program.reflectance = [](double, double) { return 1.0; }; },
               [](Program& program) {
                   program.reflectance = [](double cosine, double ratio) {
                       const double root = (1 - ratio) / (1 + ratio);
                       return root + (1 - root) * std::pow(1 - cosine, 5);
                   };
               }}},
    {.id = "schlick-missing",
     .stage = Stage::bounce,
     .summary = "Glass reflects only the rays that it cannot refract.",
     .advice = "Reflect also if Schlick's reflectance is greater than a random number.",
     .section = "Schlick Approximation",
     .part = "reflectance",
     .applies = has_bubble,
     .imitates_other_image = true,
     .forms = {[](Program& program) { program.reflectance = no_reflectance; }}},
    {.id = "bubble-not-inverted",
     .stage = Stage::bounce,
     .summary = "The inner sphere of the hollow glass acts as more glass, and not as air.",
     .advice = "In edition 4 its index is 1 / 1.5. In older editions its radius is negative, which "
               "turns its normal only if you divide by the radius and do not normalise.",
     .section = "Modeling a Hollow Glass Sphere",
     .part = "bubble",
     .applies = has_bubble,
     .imitates_other_image = true,
     .forms = {[](Program& program) { program.inverts_bubble = false; }}},
};

}  // namespace

std::span<const BookMistake> diffuse_mistakes() { return diffuse_list; }
std::span<const BookMistake> metal_mistakes() { return metal_list; }
std::span<const BookMistake> glass_mistakes() { return glass_list; }

}  // namespace rt::weekend
