// Mistakes in the three vectors of shading: N, L and V.
#pragma once

#include <cmath>

#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

/// The program takes normals to the world by the matrix that `wrong_matrix` makes of a shape's `world_from_object`.
inline MistakeForm transform_normals_by(Matrix3 (*wrong_matrix)(const Affine& world_from_object)) {
    const auto make = [wrong_matrix](Steps& steps) {
        steps.world_normal = [wrong_matrix](const PlacedShape& shape, const Vector3& normal) -> Vector3 {
            return (wrong_matrix(shape.world_from_object) * normal).normalized();
        };
    };
    const auto edit_shapes = [wrong_matrix](World& world) {
        for (std::size_t i = 0, count = world.shapes.size(); i < count; ++i) {
            ShapeInstance& shape = world.shapes[i];
            const Matrix3 matrix = wrong_matrix(invert(shape.object_from_world).value_or(Affine::Identity()));
            const Matrix3f wrong = (matrix / matrix.cwiseAbs().maxCoeff()).cast<float>();
            if (wrong.isApprox(shape.world_from_object_normal)) continue;
            shape.world_from_object_normal = wrong;
            const std::optional<Glass>& glass = world.materials[shape.material].glass;
            const bool is_opaque = !glass || glass->shadow_transmission.isZero(0);
            if (is_opaque && shape.kind == ShapeKind::sphere) world.shapes.push_back(core_of(shape));
        }
    };
    return {.part = "normals", .make = make, .edit_for_fast_renderer = edit_shapes};
}

/// The same for one kind of shape. Many programs take a triangle's corners to the world, and handle spheres apart.
inline MistakeForm transform_normals_of(ShapeKind kind, Matrix3 (*wrong_matrix)(const Affine& world_from_object)) {
    const auto make = [=](Steps& steps) {
        steps.world_normal = [=](const PlacedShape& shape, const Vector3& normal) -> Vector3 {
            if (shape.kind != kind) return world_normal(shape, normal);
            return (wrong_matrix(shape.world_from_object) * normal).normalized();
        };
    };
    return {.part = "normals", .make = make};
}

inline Matrix3 same_matrix(const Affine& world_from_object) { return world_from_object.linear(); }
inline Matrix3 inverse_alone(const Affine& world_from_object) { return world_from_object.linear().inverse(); }
inline Matrix3 no_matrix(const Affine& /*world_from_object*/) { return Matrix3::Identity(); }

/// Normals go to the world by the shape's matrix. That is right for a sphere, and wrong for an ellipsoid.
inline const Mistake normal_not_inverse_transposed{
    .id = "normal-not-inverse-transposed",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Unevenly scaled shapes have the right outline but the wrong shading.",
    .advice =
        "Normals go to the world by the inverse transpose of the shape's matrix, not by the matrix or its "
        "inverse alone. Normalise afterwards.",
    .forms = {transform_normals_by(same_matrix), transform_normals_of(ShapeKind::sphere, same_matrix),
              transform_normals_of(ShapeKind::sphere, inverse_alone)},
};

inline const Mistake normal_not_transformed{
    .id = "normal-not-transformed",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Turned or scaled shapes are shaded as if they were not.",
    .advice =
        "The normal stays in the shape's own space. Take it to the world by the inverse transpose of the shape's "
        "matrix.",
    .forms = {transform_normals_by(no_matrix), transform_normals_of(ShapeKind::sphere, no_matrix),
              transform_normals_of(ShapeKind::mesh, no_matrix)},
};

inline MistakeForm turn_normals_inward(bool only_on_spheres) {
    const auto make = [only_on_spheres](Steps& steps) {
        steps.world_normal = [only_on_spheres](const PlacedShape& shape, const Vector3& normal) -> Vector3 {
            return world_normal(shape, normal) * (only_on_spheres && shape.kind != ShapeKind::sphere ? 1 : -1);
        };
    };
    return {.part = "normals", .can_show = has_faces, .make = make};
}

/// An inward normal faces only the lights that its own sphere hides. So on spheres it gives no light at all, or only
/// highlights if the program tests N.L for the diffuse term alone.
inline const Mistake normal_inward{
    .id = "normal-inward",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Surfaces that face a light are not lit by it.",
    .advice = "N may point into the shape. On a sphere it is hit minus centre; on a triangle it is (B - A) x (C - A).",
    .forms = {{.part = "loop", .edit_world = remove_direct_light},
              {.part = "diffuse", .edit_world = remove_diffuse},
              turn_normals_inward(/*only_on_spheres=*/false),
              turn_normals_inward(/*only_on_spheres=*/true)},
};

/// The highlight of a program that forgets to normalise N or L, but does normalise R, or the vectors that make H.
inline Rgb highlight_of_unit_vectors(const Surface& at, const Vector3& to_light) {
    const auto* phong = std::get_if<PhongBrdf>(&at.material->brdf);
    if (!phong) return highlight(at, to_light.normalized());
    const Vector3 mirrored = reflect(to_light, at.normal).normalized();
    return rgb(at.material->specular) * std::pow(std::max(0.0, mirrored.dot(at.to_viewer)), phong->exponent);
}

/// The choices of a program that decide what becomes of a normal that is not made unit.
struct RawNormal {
    /// This is 0 if a sphere's radius is in its matrix. If it is not, this is 1 for a normal that is unit in the
    /// sphere's own space, and 2 for one that is the hit minus the centre.
    int radius_power = 0;
    bool moves_triangles = false;  ///< Their corners go to the world first, so their normals are right.
    bool normalises_highlight = false;
};

inline MistakeForm keep_normals_raw(RawNormal program) {
    const auto differs_from_plain_form = [program](const SceneTraits& scene) {
        return (program.radius_power == 0 || scene.has_radii) && (!program.moves_triangles || scene.has_meshes);
    };
    const auto make = [program](Steps& steps) {
        steps.world_normal = [program](const PlacedShape& shape, const Vector3& normal) -> Vector3 {
            if (program.moves_triangles && shape.model) return world_normal(shape, normal);
            return shape.object_from_world.linear().transpose() * normal.normalized() *
                   std::pow(shape.radius, program.radius_power);
        };
        if (program.normalises_highlight) steps.highlight = highlight_of_unit_vectors;
    };
    return {.part = "normals", .can_show = differs_from_plain_form, .make = make};
}

inline const Mistake normal_not_normalised{
    .id = "normal-not-normalised",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Shapes are too dark or too bright according to their scale.",
    .advice = "The inverse transpose changes the length of N. Normalise N after it.",
    .forms =
        {
            keep_normals_raw({}),
            keep_normals_raw({.normalises_highlight = true}),
            keep_normals_raw({.radius_power = 1}),
            keep_normals_raw({.radius_power = 1, .normalises_highlight = true}),
            keep_normals_raw({.radius_power = 2}),
            keep_normals_raw({.radius_power = 2, .normalises_highlight = true}),
            keep_normals_raw({.moves_triangles = true}),
            keep_normals_raw({.radius_power = 1, .moves_triangles = true}),
            keep_normals_raw({.radius_power = 2, .moves_triangles = true}),
        },
};

inline Vector3 raw_to_light(const Light& light, const Vector3& point) {
    return light.point() ? Vector3(light.point()->position - point) : to_light(light, point);
}

inline const Mistake light_vector_not_normalised{
    .id = "light-vector-not-normalised",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Point lights are far too bright, and more so with distance.",
    .advice = "L is light minus hit, divided by its length. Keep the length for the falloff and the shadow ray.",
    .forms = {{.make = [](Steps& steps) { steps.to_light = raw_to_light; }},
              {.make =
                   [](Steps& steps) {
                       steps.to_light = raw_to_light;
                       steps.highlight = highlight_of_unit_vectors;
                   }}},
};

// V as the difference of two points, or as the ray's direction just as it comes.

inline Vector3 hit_to_eye(const Ray& ray, double t) { return ray.origin - ray.at(t); }
inline Vector3 hit_to_start_of_ray(const Ray& ray, double t) { return ray.at(ray.t_min) - ray.at(t); }
inline Vector3 against_ray(const Ray& ray, double /*t*/) { return -ray.direction; }

inline const Mistake view_vector_not_normalised{
    .id = "view-vector-not-normalised",
    .stage = Stage::highlight,
    .summary = "Highlights have the wrong size or place, and may be blown out.",
    .advice =
        "V is the unit vector from the hit back along the ray. Normalise it: neither eye minus hit nor a ray's "
        "direction need be unit.",
    .forms = {{.make = [](Steps& steps) { steps.to_viewer = hit_to_eye; }},
              {.make = [](Steps& steps) { steps.to_viewer = hit_to_start_of_ray; }},
              {.make = [](Steps& steps) { steps.to_viewer = against_ray; }}},
};

/// What a program does with the four numbers that the inverse transpose of a 4x4 matrix gives for a normal.
enum class FourthNumber { counts_in_length, divides_the_rest };

/// `w` is the fourth number of the normal in the shape's own space.
inline MistakeForm keep_w(FourthNumber use, double w, bool keeps_radius_apart) {
    const auto make = [=](Steps& steps) {
        steps.world_normal = [=](const PlacedShape& shape, const Vector3& normal) -> Vector3 {
            const Vector3 own = normal.normalized() * (keeps_radius_apart ? shape.radius : 1);
            const Vector3 three = shape.object_from_world.linear().transpose() * own;
            const double fourth = shape.object_from_world.translation().dot(own) + w;
            if (use == FourthNumber::divides_the_rest) return (three / fourth).normalized();
            return three / std::hypot(three.norm(), fourth);
        };
    };
    return {.part = "normals", .make = make};
}

inline const Mistake normal_keeps_w{
    .id = "normal-keeps-w",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Translated shapes are too dark or are lit on the wrong side, since w is left in the normal.",
    .advice =
        "The inverse transpose of a matrix that translates puts a number into the normal's w. Set w to 0 after it, "
        "and only then normalise or convert to three numbers.",
    .forms = {keep_w(FourthNumber::counts_in_length, 0, false), keep_w(FourthNumber::counts_in_length, 1, false),
              keep_w(FourthNumber::counts_in_length, 1, true), keep_w(FourthNumber::divides_the_rest, 0, false),
              keep_w(FourthNumber::divides_the_rest, 1, false), keep_w(FourthNumber::divides_the_rest, 1, true)},
};

/// Gives V the length that makes the sum of it and a unit L point as the sum of the program's own two vectors does.
inline MistakeForm add_raw_vectors(bool is_view_raw, bool is_light_raw) {
    const auto edit = [=](const Tracer&, const Light& light, Surface& at) {
        if (!std::holds_alternative<BlinnBrdf>(at.material->brdf)) return;
        if (is_view_raw) at.to_viewer = at.to_viewer.normalized() * (at.ray.origin - at.point).norm();
        if (is_light_raw) at.to_viewer /= raw_to_light(light, at.point).norm();
    };
    return {.make = before_lighting(edit)};
}

inline const Mistake half_vector_of_raw_vectors{
    .id = "half-vector-of-raw-vectors",
    .stage = Stage::highlight,
    .summary = "Highlights are out of place, since H is made from a V and an L that are not unit.",
    .advice = "L + V lies halfway between the two only if they have the same length. Normalise each, and then the sum.",
    .forms = {add_raw_vectors(true, true), add_raw_vectors(false, true)},
};

inline const Mistake view_from_origin{
    .id = "view-from-origin",
    .stage = Stage::highlight,
    .summary = "Highlights are out of place once the camera leaves the origin.",
    .advice = "V is the ray's origin minus the hit, normalised. Minus the hit alone is right only for an eye at 0.",
    .forms = {{.part = "viewer", .make = before_lighting([](const Tracer&, const Light&, Surface& at) {
                                     at.to_viewer = -at.point.normalized();
                                 })}},
};

}  // namespace rt::mistakes
