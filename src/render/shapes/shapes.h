// The list of shapes that have a formula. Meshes are in triangle_mesh.h.
#pragma once

#include "src/render/shapes/box.h"
#include "src/render/shapes/cone.h"
#include "src/render/shapes/flat.h"
#include "src/render/shapes/sphere.h"
#include "src/render/shapes/torus.h"

namespace rt::RT_ISA {

/// Returns `visit(shape)` for the unit shape that `instance` places, which is no mesh.
template <class Visit>
RT_INLINE auto visit_shape(const World& world, const ShapeInstance& instance, Visit visit) {
    const auto parameter = [&](std::size_t index) { return world.shape_parameters[instance.definition][index]; };
    // clang-format off
    switch (instance.kind) {
        case ShapeKind::box:      return visit(UnitBox());
        case ShapeKind::cylinder: return visit(Cone(1, parameter(0)));
        case ShapeKind::cone:     return visit(Cone(parameter(0), parameter(1)));
        case ShapeKind::disc:     return visit(Disc());
        case ShapeKind::quad:     return visit(Quad());
        case ShapeKind::plane:    return visit(Plane());
        case ShapeKind::torus:    return visit(Torus(parameter(0)));
        case ShapeKind::sphere:
        case ShapeKind::mesh:     break;
    }
    // clang-format on
    return visit(Sphere());
}

}  // namespace rt::RT_ISA
