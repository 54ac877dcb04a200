// Chapter 5: hits. A ray is taken into each shape's own space, and what it finds there is brought back to the world.
#include "src/reference/steps.h"

namespace rt::reference {
namespace {

/// The direction is not made unit again, so that a value of t means the same point in both spaces.
Ray to_object(const PlacedShape& shape, Ray ray) {
    ray.origin = shape.object_from_world * ray.origin;
    ray.direction = shape.object_from_world.linear() * ray.direction;
    return ray;
}

/// The normals of a smooth triangle's corners, weighted as the corners are in the hit.
Vector3 shading_normal(const Hit& hit) {
    const Model* model = hit.shape->model;
    if (!model || !model->normals) return hit.normal;
    const CornerValues<Vector3f>& normals = *model->normals;
    const Triangle& corners = (normals.indices.empty() ? model->mesh->triangles : normals.indices)[hit.triangle];
    const auto at_corner = [&](std::size_t i) -> Vector3 { return normals.values[corners[i]].cast<double>(); };
    const Vector3 blend = (1 - hit.u - hit.v) * at_corner(0) + hit.u * at_corner(1) + hit.v * at_corner(2);
    return blend.isZero(0) ? hit.normal : blend;
}

/// Whether the normal of `shape` is turned round when it is seen from behind. A sphere's always points outward.
bool turns_to_viewer(const PlacedShape& shape) {
    return shape.model ? shape.model->backface == Backface::flip : shape.kind != ShapeKind::sphere;
}

}  // namespace

/// Calls `visit` for every crossing that `ray` reaches, in no order. `visit` may lower the `t_max` of `ray`.
void for_each_hit(const Tracer& tracer, const Ray& ray, const std::function<void(const Hit&)>& visit) {
    const auto search_formula = [&](const PlacedShape& shape, Ray local) {
        while (const std::optional<Crossing> crossing = intersect_shape(tracer.steps, shape, local)) {
            visit({*crossing, &shape});
            local.t_max = ray.t_max;
            if (!local.reaches(crossing->t)) return;
            local.t_min = crossing->t;
        }
    };
    const auto search_mesh = [&](const PlacedShape& shape, Ray local) {
        const Mesh& mesh = *shape.model->mesh;
        shape.triangles->search(local, [&](std::uint32_t triangle) {
            const auto corner = [&](std::size_t i) { return mesh.positions[mesh.triangles[triangle][i]]; };
            const auto crossing = tracer.steps.intersect_triangle(local, corner(0), corner(1), corner(2));
            if (!crossing) return;
            if (shape.model->backface == Backface::cull && crossing->normal.dot(local.direction) > 0) return;
            visit({*crossing, &shape, triangle});
            local.t_max = ray.t_max;
        });
    };
    tracer.scene.tree.search(ray, [&](ShapeId id) {
        const PlacedShape& shape = tracer.scene.shapes[id];
        shape.model ? search_mesh(shape, to_object(shape, ray)) : search_formula(shape, to_object(shape, ray));
    });
}

/// Each hit ends the ray there, so that only a nearer one can follow.
std::optional<Hit> nearest_hit(const Tracer& tracer, const Ray& ray) {
    std::optional<Hit> nearest;
    Ray shortened = ray;
    for_each_hit(tracer, shortened, [&](const Hit& hit) {
        nearest = hit;
        shortened.t_max = hit.t;
    });
    return nearest;
}

/// A normal must stay at right angles to the surface. Only the inverse transpose of the shape's matrix keeps it so.
Vector3 world_normal(const PlacedShape& shape, const Vector3& normal) {
    return (shape.object_from_world.linear().transpose() * normal).normalized();
}

/// V, for the point of `ray` at `t`. In a reflection it points to the mirror, and not to the camera.
Vector3 to_viewer(const Ray& ray, double /*t*/) { return -ray.direction.normalized(); }

Surface surface_at(const Tracer& tracer, const Ray& ray, const Hit& hit) {
    Surface at{.ray = ray,
               .shape = hit.shape,
               .material = &tracer.scene.material_at(hit),
               .point = ray.at(hit.t),
               .outward = world_normal(*hit.shape, hit.normal),
               .normal = tracer.steps.world_normal(*hit.shape, shading_normal(hit)),
               .to_viewer = tracer.steps.to_viewer(ray, hit.t)};
    if (turns_to_viewer(*hit.shape) && at.outward.dot(ray.direction) > 0) at.normal = -at.normal;
    return at;
}

/// A ray that leaves a surface, from the side to which the unit vector `side` points.
///
/// Rounding puts a hit a little above or below the true surface, and a ray from below would hit it again at once. So
/// the ray starts a small step away. That step suits scenes of everyday size. A scene may ask for a larger one.
Ray ray_from(const Tracer& tracer, const Surface& at, const Vector3& side, const Vector3& direction) {
    const double epsilon = 1e-9 * (1 + at.point.cwiseAbs().maxCoeff());
    const Vector3 step = epsilon * facing(at.outward, side) + tracer.world.settings.compatibility.ray_offset * side;
    return {.origin = at.point + step, .direction = direction, .depth = at.ray.depth + 1, .index = at.ray.index};
}

}  // namespace rt::reference
