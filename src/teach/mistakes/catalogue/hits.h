// Mistakes in finding a ray's hit.
#pragma once

#include <cmath>
#include <tuple>

#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

inline std::optional<Crossing> intersect_far_side(const Ray& ray) {
    Ray beyond = ray;
    std::optional<Crossing> first = intersect_sphere(ray);
    if (!first || first->normal.dot(ray.direction) > 0) return first;
    beyond.t_min = first->t;
    return intersect_sphere(beyond);
}

inline const Mistake far_root{
    .id = "far-root",
    .stage = Stage::outline,
    .summary = "Spheres show their far side, from within.",
    .advice = "Take the smaller root of the quadratic, and the larger only if the smaller is behind the ray.",
    .forms = {{.part = "hit", .make = [](Steps& steps) { steps.intersect_sphere = intersect_far_side; }},
              {.part = "hit",
               .can_show = has_bounces,
               .make =
                   [](Steps& steps) {
                       steps.intersect_sphere = [](const Ray& ray) {
                           return ray.depth == 0 ? intersect_far_side(ray) : intersect_sphere(ray);
                       };
                   }}},
};

/// The rays for which a program chooses the wrong hit. Many programs have a separate, right loop for shadow rays.
enum class Rays { camera, camera_and_bounces, all };

using FindHit = std::function<std::optional<Hit>(const Tracer&, const Ray&)>;

/// The t that a program believes a hit to have.
using BelievedT = std::function<double(const Ray&, const Hit&)>;

inline double true_t(const Ray& /*ray*/, const Hit& hit) { return hit.t; }

/// Has `rays` take the hit that `find` gives. A shadow ray is blocked if that hit seems to lie before the light.
inline auto choose_hits(Rays rays, const FindHit& find, const BelievedT& believed_t = true_t) {
    return [=](Steps& steps) {
        steps.nearest_hit = [=](const Tracer& tracer, const Ray& ray) {
            return ray.depth == 0 || rays != Rays::camera ? find(tracer, ray) : nearest_hit(tracer, ray);
        };
        if (rays != Rays::all) return;
        steps.visibility = [=](const Tracer& tracer, const Ray& ray) -> Rgb {
            if (!tracer.world.settings.shadows || ray.t_max == 0) return Rgb::Ones();
            Ray endless = ray;
            endless.t_max = infinity;
            const std::optional<Hit> hit = find(tracer, endless);
            if (!hit || believed_t(ray, *hit) >= ray.t_max) return Rgb::Ones();
            return tracer.scene.material_at(*hit).glass ? visibility(tracer, ray) : Rgb::Zero();
        };
    };
}

/// The least t wins, however negative it is. Only the surface that the ray leaves is passed over.
inline std::optional<Hit> find_hit_behind_too(const Tracer& tracer, const Ray& ray) {
    Ray behind = ray;
    behind.t_min = -infinity;
    behind.t_max = ray.depth == 0 ? ray.t_min : -std::max(ray.t_min, own_surface_reach(ray.origin));
    const std::optional<Hit> hit = nearest_hit(tracer, behind);
    return hit ? hit : nearest_hit(tracer, ray);
}

inline const Mistake hits_behind_camera{
    .id = "hits-behind-camera",
    .stage = Stage::outline,
    .summary = "Shapes behind a ray are hit too.",
    .advice = "Reject a root whose t is negative, before you compare it with the nearest so far.",
    .forms = {{.part = "hit", .make = choose_hits(Rays::camera, find_hit_behind_too)},
              {.part = "hit",
               .can_show = has_bounces,
               .make = choose_hits(Rays::camera_and_bounces, find_hit_behind_too)},
              {.part = "hit", .make = choose_hits(Rays::all, find_hit_behind_too)}},
};

/// Returns the nearest hit on the last shape or triangle of the scene that the ray meets.
inline std::optional<Hit> find_last_hit(const Tracer& tracer, const Ray& ray) {
    const auto order = [](const Hit& hit) { return std::tuple(hit.shape->id, hit.triangle, -hit.t); };
    std::optional<Hit> last;
    for_each_hit(tracer, ray, [&](const Hit& hit) {
        if (!last || order(hit) > order(*last)) last = hit;
    });
    return last;
}

inline const Mistake last_hit_wins{
    .id = "last-hit-wins",
    .stage = Stage::outline,
    .summary = "Shapes that come later in the scene cover nearer ones.",
    .advice = "Keep a hit only if its t is less than the least so far, and then lower that bound.",
    .forms = {{.part = "hit", .make = choose_hits(Rays::camera_and_bounces, find_last_hit)},
              {.part = "hit", .make = choose_hits(Rays::all, find_last_hit)},
              {.part = "hit", .can_show = has_bounces, .make = choose_hits(Rays::camera, find_last_hit)}},
};

/// Returns the nearest hit on the first shape or triangle of the scene that the ray meets.
inline std::optional<Hit> find_first_hit(const Tracer& tracer, const Ray& ray) {
    const auto order = [](const Hit& hit) { return std::tuple(hit.shape->id, hit.triangle, hit.t); };
    std::optional<Hit> first;
    for_each_hit(tracer, ray, [&](const Hit& hit) {
        if (!first || order(hit) < order(*first)) first = hit;
    });
    return first;
}

inline const Mistake first_hit_wins{
    .id = "first-hit-wins",
    .stage = Stage::outline,
    .summary = "Shapes that come earlier in the scene cover nearer ones.",
    .advice =
        "Test every shape, and keep the hit with the least t. Look for a return or break at the first hit, and for a "
        "distance that is always the same, as GLM's v.length() is.",
    .forms = only_in_probes({{.part = "hit", .make = choose_hits(Rays::camera_and_bounces, find_first_hit)}}),
};

/// Shadow rays may have a test of their own, which is right.
inline MistakeForm cull_back_faces(bool spares_shadow_rays) {
    const auto make = [spares_shadow_rays](Steps& steps) {
        steps.intersect_triangle = [](const Ray& ray, const Vector3& a, const Vector3& b, const Vector3& c) {
            return (b - a).cross(c - a).dot(ray.direction) < 0 ? intersect_triangle(ray, a, b, c) : std::nullopt;
        };
        if (!spares_shadow_rays) return;
        steps.visibility = [right = Steps()](const Tracer& tracer, const Ray& ray) -> Rgb {
            return visibility({tracer.scene, tracer.world, right}, ray);
        };
    };
    return {.can_show = has_faces, .make = make};
}

inline const Mistake back_faces_culled{
    .id = "back-faces-culled",
    .stage = Stage::outline,
    .summary = "Triangles cannot be seen from behind.",
    .advice = "A ray hits a triangle from either side. Reject it only if N.D is near 0, whatever its sign.",
    .forms = only_in_probes({cull_back_faces(false), cull_back_faces(true)}),
};

/// The choices of a program that decide what distances in a shape's own space come to.
struct ObjectSpace {
    bool keeps_radius_apart = false;  ///< A sphere's radius is in its equation, and not in its matrix.
    bool moves_triangles = false;     ///< Their corners go to the world first, so their distances are right.
    bool starts_at_eye = false;       ///< Otherwise camera rays start at the window.
};

/// The program makes the ray's direction unit in each shape's own space, and compares the distances that it gets there.
inline MistakeForm compare_in_object_space(Rays rays, ObjectSpace program) {
    const auto believed_t = [program](const Ray& ray, const Hit& hit) {
        const PlacedShape& shape = *hit.shape;
        const double t = hit.t - (ray.depth == 0 ? ray.t_min : 0);
        if (program.moves_triangles && shape.model) return t;
        const double stretch = (shape.object_from_world.linear() * ray.direction).norm() / ray.direction.norm();
        return t * stretch * (program.keeps_radius_apart ? shape.radius : 1);
    };
    const auto find = [believed_t](const Tracer& tracer, const Ray& ray) {
        std::optional<Hit> best;
        for_each_hit(tracer, ray, [&](const Hit& hit) {
            if (!best || believed_t(ray, hit) < believed_t(ray, *best)) best = hit;
        });
        return best;
    };
    const auto differs_from_plain_form = [program](const SceneTraits& scene) {
        return (!program.keeps_radius_apart || scene.has_radii) && (!program.moves_triangles || scene.has_meshes) &&
               (!program.starts_at_eye || scene.has_near_window);
    };
    const auto start_rays = [program](World& world) {
        if (program.starts_at_eye) world.camera.near_depth = 0;
    };
    return {.part = "hit",
            .can_show = differs_from_plain_form,
            .edit_world = start_rays,
            .make = choose_hits(rays, find, believed_t)};
}

inline const Mistake object_space_distance{
    .id = "object-space-distance",
    .other_id = "object-ray-normalized",
    .stage = Stage::outline,
    .summary = "Scaled shapes are put in front of or behind the wrong things.",
    .advice =
        "If you normalise a ray's direction in a shape's own space, its t is in that shape's units. Leave the "
        "direction as the inverse matrix gives it, or compare distances in the world.",
    .forms =
        {
            compare_in_object_space(Rays::camera_and_bounces, {.starts_at_eye = true}),
            compare_in_object_space(Rays::camera_and_bounces, {}),
            compare_in_object_space(Rays::camera_and_bounces, {.keeps_radius_apart = true}),
            compare_in_object_space(Rays::camera_and_bounces, {.keeps_radius_apart = true, .starts_at_eye = true}),
            compare_in_object_space(Rays::camera_and_bounces, {.moves_triangles = true}),
            compare_in_object_space(Rays::camera_and_bounces, {.keeps_radius_apart = true, .moves_triangles = true}),
            compare_in_object_space(Rays::all, {}),
            compare_in_object_space(Rays::all, {.starts_at_eye = true}),
            compare_in_object_space(Rays::all, {.keeps_radius_apart = true}),
            compare_in_object_space(Rays::all, {.keeps_radius_apart = true, .starts_at_eye = true}),
            compare_in_object_space(Rays::all, {.moves_triangles = true}),
            compare_in_object_space(Rays::all, {.keeps_radius_apart = true, .moves_triangles = true}),
        },
};

/// The program divides by 2 and then multiplies by a, so each root is a^2 times too large. Here a is the squared length
/// of the ray's direction in the sphere's own space.
inline MistakeForm multiply_roots_by_a(bool has_unit_rays, bool keeps_radius_apart) {
    const auto believed_t = [=](const Ray& ray, const Hit& hit) {
        if (hit.shape->kind != ShapeKind::sphere) return hit.t;
        const Vector3 direction = has_unit_rays ? ray.direction.normalized() : ray.direction;
        const double length = (hit.shape->object_from_world.linear() * direction).norm();
        return hit.t * std::pow(length * (keeps_radius_apart ? hit.shape->radius : 1), 4);
    };
    const auto find = [believed_t](const Tracer& tracer, const Ray& ray) {
        std::optional<Hit> best;
        for_each_hit(tracer, ray, [&](Hit hit) {
            hit.t = believed_t(ray, hit);
            if (!best || hit.t < best->t) best = hit;
        });
        if (best && best->shape->kind == ShapeKind::sphere)
            best->normal = best->shape->object_from_world * ray.at(best->t);
        return best;
    };
    return {.part = "hit", .make = choose_hits(Rays::camera_and_bounces, find)};
}

inline const Mistake quadratic_precedence{
    .id = "quadratic-precedence",
    .stage = Stage::outline,
    .summary = "Spheres have the right outlines, but their hits lie before or behind the surface.",
    .advice = "The roots are (-b +- sqrt(b b - 4 a c)) / (2 * a). Without the brackets, / 2 * a multiplies by a.",
    .forms = only_in_probes({multiply_roots_by_a(true, true), multiply_roots_by_a(true, false),
                             multiply_roots_by_a(false, true), multiply_roots_by_a(false, false)}),
};

/// The program has lost the shapes for which `is_lost(shape, number of shapes)` is true.
inline MistakeForm lose_shapes(const std::function<bool(const PlacedShape&, std::size_t)>& is_lost) {
    const auto find = [is_lost](const Tracer& tracer, const Ray& ray) {
        std::optional<Hit> nearest;
        for_each_hit(tracer, ray, [&](const Hit& hit) {
            if (!is_lost(*hit.shape, tracer.scene.shapes.size()) && (!nearest || hit.t < nearest->t)) nearest = hit;
        });
        return nearest;
    };
    return {.part = "hit", .make = choose_hits(Rays::all, find)};
}

inline MistakeForm keep_at_most(std::size_t shapes) {
    return lose_shapes([shapes](const PlacedShape& shape, std::size_t) { return shape.id >= shapes; });
}

inline MistakeForm lose_all_of(ShapeKind kind) {
    MistakeForm form = lose_shapes([kind](const PlacedShape& shape, std::size_t) { return shape.kind == kind; });
    form.can_show = has_faces;
    return form;
}

inline const Mistake shape_missing{
    .id = "shape-missing",
    .stage = Stage::outline,
    .summary = "Some shapes are not drawn at all.",
    .advice =
        "Count the shapes after loading. Look for an array of fixed size, a loop that starts at 1 or ends early, and "
        "a tree that loses a shape when it splits or whose boxes are too small.",
    .forms = {lose_shapes([](const PlacedShape& shape, std::size_t count) { return shape.id + 1 == count; }),
              lose_shapes([](const PlacedShape& shape, std::size_t) { return shape.id == 0; }), keep_at_most(10),
              keep_at_most(50), keep_at_most(100), lose_all_of(ShapeKind::sphere), lose_all_of(ShapeKind::mesh)},
};

/// Returns the search of a program that tests each sphere by `intersect`. Its other shapes are right, since a
/// triangle's corners usually go to the world instead.
inline FindHit with_sphere_test(std::optional<Crossing> (*intersect)(const PlacedShape&, const Ray&)) {
    return [intersect](const Tracer& tracer, const Ray& ray) {
        std::optional<Hit> nearest;
        const auto keep = [&](const Hit& hit) {
            if (!nearest || hit.t < nearest->t) nearest = hit;
        };
        for_each_hit(tracer, ray, [&](const Hit& hit) {
            if (hit.shape->kind != ShapeKind::sphere) keep(hit);
        });
        for (const PlacedShape& shape : tracer.scene.shapes) {
            if (shape.kind != ShapeKind::sphere) continue;
            if (const std::optional<Crossing> crossing = intersect(shape, ray)) keep({*crossing, &shape});
        }
        return nearest;
    };
}

inline std::optional<Crossing> intersect_with_moved_direction(const PlacedShape& shape, const Ray& ray) {
    return intersect_sphere(
        {shape.object_from_world * ray.origin, shape.object_from_world * ray.direction.normalized()});
}

inline const Mistake ray_direction_as_point{
    .id = "ray-direction-as-point",
    .stage = Stage::outline,
    .summary = "A ray's direction is translated on its way into a shape's own space.",
    .advice = "A ray's origin is a point, with w = 1. Its direction has w = 0, so that no translation acts on it.",
    .forms = {{.part = "hit", .make = choose_hits(Rays::camera, with_sphere_test(intersect_with_moved_direction))}},
};

/// The sphere has its centre in the right place, but stays round and keeps its radius as written.
inline std::optional<Crossing> intersect_around_moved_centre(const PlacedShape& shape, const Ray& ray) {
    Ray own = ray;
    own.origin = (ray.origin - shape.world_from_object.translation()) / shape.radius;
    own.direction /= shape.radius;
    std::optional<Crossing> crossing = intersect_sphere(own);
    // The normal is already in the world, so this cancels the inverse transpose that will act on it.
    if (crossing) crossing->normal = shape.world_from_object.linear().transpose() * crossing->normal;
    return crossing;
}

inline const Mistake sphere_centre_only{
    .id = "sphere-centre-only",
    .stage = Stage::outline,
    .summary = "A transform moves a sphere's centre, but does not scale or turn the sphere.",
    .advice =
        "A scaled sphere is an ellipsoid. Take the ray into the sphere's own space by the inverse of its matrix, and "
        "intersect it there.",
    .forms = {{.part = "hit", .make = choose_hits(Rays::all, with_sphere_test(intersect_around_moved_centre))}},
};

}  // namespace rt::mistakes
