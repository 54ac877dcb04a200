// The interaction with a mesh, in its own space.
#pragma once

#include "src/render/shapes/shape.h"
#include "src/render/shapes/triangle.h"

namespace rt::RT_ISA {

RT_INLINE Corners corners_of(const Mesh& mesh, const Triangle& indices) {
    return {mesh.positions[indices[0]], mesh.positions[indices[1]], mesh.positions[indices[2]]};
}

/// Normals point outward and need not be unit.
struct Normals {
    FloatVec flat;     ///< Of the true surface.
    FloatVec shading;  ///< Interpolated from a mesh's vertices, or else the same.

    /// For each corner, its weight times the hit's depth under the plane across that corner's normal. Their sum is
    /// the height of the curved surface that the normals stand for: Hanika, "Hacking the Shadow Terminator" (2021).
    FloatVec depths;
};

/// The three corners' values of one triangle.
template <class T>
RT_INLINE std::array<const T*, 3> values_at(const Mesh& mesh, const CornerValues<T>& corners, std::uint32_t triangle) {
    const Triangle& indices = corners.indices.empty() ? mesh.triangles[triangle] : corners.indices[triangle];
    return {&corners.values[indices[0]], &corners.values[indices[1]], &corners.values[indices[2]]};
}

/// The edges from the first corner of each lane's triangle.
struct Edges {
    DoubleVec to_second, to_third;
};

RT_INLINE Edges edges_of(const Mesh& mesh, const Hits& hits, LaneMask lanes) {
    Edges edges{{0, 0, 0}, {0, 0, 0}};
    for_each_distinct(hits.triangle, lanes, [&](std::uint32_t triangle, LaneMask same) {
        const Corners corners = corners_of(mesh, mesh.triangles[triangle]);
        const auto from_first = [&](const Vector3& to) {
            const double* a = corners.a.data();
            return DoubleVec{to.data()[0] - a[0], to.data()[1] - a[1], to.data()[2] - a[2]};
        };
        edges = {select(same, from_first(corners.b), edges.to_second),
                 select(same, from_first(corners.c), edges.to_third)};
    });
    return edges;
}

/// The mean of three corners' values, by the hits' barycentric weights.
RT_INLINE FloatVec interpolate(const Hits& hits, const FloatVec& a, const FloatVec& b, const FloatVec& c) {
    const Floats first_share = 1 - hits.second_share - hits.third_share;
    return fma(a, first_share, fma(b, hits.second_share, c * hits.third_share));
}

/// It is scaled to a size near 1, since a triangle's area may be too large or too small for a float.
RT_INLINE FloatVec flat_normal(const Corners& corners) {
    const ScalarVec a = to_scalars(corners.a), area = cross(to_scalars(corners.b) - a, to_scalars(corners.c) - a);
    return to_floats(area * (1 / sum_of_magnitudes(area)));
}

RT_OUT_OF_LINE Normals mesh_normals(const Model& model, const Hits& hits, LaneMask lanes) {
    const Mesh& mesh = *model.mesh;
    FloatVec flat{0, 0, 1};
    if (!model.normals) {
        for_each_distinct(hits.triangle, lanes, [&](std::uint32_t triangle, LaneMask same) {
            flat = select(same, flat_normal(corners_of(mesh, mesh.triangles[triangle])), flat);
        });
        return {flat, flat, {0, 0, 0}};
    }

    FloatVec to_second = flat, to_third = flat, first = flat, second = flat, third = flat;
    for_each_distinct(hits.triangle, lanes, [&](std::uint32_t triangle, LaneMask same) {
        const Corners corners = corners_of(mesh, mesh.triangles[triangle]);
        const auto [a, b, c] = values_at(mesh, *model.normals, triangle);
        flat = select(same, flat_normal(corners), flat);
        to_second = select(same, to_floats(to_scalars(corners.b) - to_scalars(corners.a)), to_second);
        to_third = select(same, to_floats(to_scalars(corners.c) - to_scalars(corners.a)), to_third);
        first = select(same, broadcast(*a), first);
        second = select(same, broadcast(*b), second);
        third = select(same, broadcast(*c), third);
    });
    const FloatVec smooth = interpolate(hits, first, second, third);
    const FloatVec to_hit = fma(to_second, hits.second_share, to_third * hits.third_share);
    return {flat,
            select(dot(smooth, smooth) > 1e-12F, smooth, flat),
            {dot(to_hit, first) * (hits.second_share + hits.third_share - 1),
             dot(to_second - to_hit, second) * hits.second_share, dot(to_third - to_hit, third) * hits.third_share}};
}

/// The mesh has colours at its vertices or faces.
RT_OUT_OF_LINE Colors mesh_colors(const Mesh& mesh, const Hits& hits, LaneMask lanes) {
    Colors colors = gray(1);
    for_each_distinct(hits.triangle, lanes, [&](std::uint32_t triangle, LaneMask same) {
        const auto [a, b, c] = values_at(mesh, mesh.colors, triangle);
        colors = select(same, interpolate(hits, broadcast(*a), broadcast(*b), broadcast(*c)), colors);
    });
    return colors;
}

/// A mesh with no coordinates of its own gives each triangle the same half of the image.
RT_OUT_OF_LINE Parameterization mesh_parameterization(const Model& model, const Hits& hits, LaneMask lanes) {
    const Mesh& mesh = *model.mesh;
    FloatVec u{0, 1, 0};  // At the three corners.
    FloatVec v{0, 0, 1};
    for_each_distinct(hits.triangle, mesh.uvs.values.empty() ? 0 : lanes, [&](std::uint32_t triangle, LaneMask same) {
        const auto [a, b, c] = values_at(mesh, mesh.uvs, triangle);
        u = select(same, FloatVec{a->data()[0], b->data()[0], c->data()[0]}, u);
        v = select(same, FloatVec{a->data()[1], b->data()[1], c->data()[1]}, v);
    });
    if (model.uv_origin == UvOrigin::bottom) v = gray(1) - v;

    const TextureCoordinates second{u.y - u.x, v.y - v.x};
    const TextureCoordinates third{u.z - u.x, v.z - v.x};
    const Floats inverse_area = 1 / (second.u * third.v - third.u * second.v);
    const Edges edges = edges_of(mesh, hits, lanes);
    const FloatVec to_second = to_floats(edges.to_second) * inverse_area;
    const FloatVec to_third = to_floats(edges.to_third) * inverse_area;
    return {{fma(second.u, hits.second_share, fma(third.u, hits.third_share, u.x)),
             fma(second.v, hits.second_share, fma(third.v, hits.third_share, v.x))},
            to_second * third.v - to_third * second.v,
            to_third * second.u - to_second * third.u};
}

}  // namespace rt::RT_ISA
