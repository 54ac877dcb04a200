// Each call fills the kernel's narrowest lanes with one line, so a new shape needs nothing here.
#include "src/teach/diagnose/imitation/unit_shapes.h"

#define RT_ISA baseline
#include "src/render/shapes/shapes.h"

namespace rt {

std::optional<Roots> find_roots(const World& world, const ShapeInstance& shape, const Vector3& origin,
                                const Vector3& direction) {
    const auto next_past = [&](double after) {
        return baseline::visit_shape(world, shape, [&](const auto& unit) {
            return unit.intersect(baseline::broadcast(origin), baseline::broadcast(direction), after,
                                  baseline::all_lanes);
        });
    };
    const baseline::Crossing first = next_past(-infinity);
    if (first.lanes == 0) return std::nullopt;
    const baseline::Crossing second = next_past(first.t[0]);
    return Roots{first.t[0], (second.lanes == 0 ? first : second).t[0]};
}

Vector3 normal_of(const World& world, const ShapeInstance& shape, const Vector3& point) {
    const baseline::FloatVec normal =
        baseline::visit_shape(world, shape, [&](const auto& unit) { return unit.normal(baseline::broadcast(point)); });
    return {normal.x[0], normal.y[0], normal.z[0]};
}

bool faces_viewer(const World& world, const ShapeInstance& shape) {
    if (const Model* model = model_of(world, shape)) return model->backface == Backface::flip;
    return baseline::visit_shape(world, shape, [](const auto& unit) { return unit.faces_viewer; });
}

}  // namespace rt
