// Shapes that emit. A point is chosen in the shape's own space, and its density is then taken to the world.
#pragma once

#include "src/render/lights/choice.h"
#include "src/render/lights/light.h"
#include "src/render/shapes/instance.h"
#include "src/render/shapes/triangle_mesh.h"
#include "src/render/textures/texture_maps.h"

namespace rt::RT_ISA {

/// An affine map turns a narrow cone of directions into another. Both cones' volumes, the solid angle times the cube of
/// the length over 3, differ by the map's determinant.
RT_INLINE Floats density_in_world(const LightTable& table, const Floats& object_density, const DoubleVec& object_offset,
                                  const Floats& world_distance) {
    const Doubles stretch = to_doubles(world_distance) / length(object_offset);
    return object_density * to_floats(stretch * stretch * stretch * (1 / table.volume_scale));
}

/// In a mesh's own space, the density of the direction to a point of a triangle with these `edges`.
RT_INLINE Floats triangle_density(const EmittingTriangles& emitting, const Colors& radiance, const Edges& edges,
                                  const DoubleVec& offset) {
    const DoubleVec normal = cross(edges.to_second, edges.to_third);
    const Doubles squared = dot(offset, offset);
    const Doubles geometry = squared * sqrt(squared * dot(normal, normal)) / abs(dot(offset, normal));
    return to_floats(geometry * (1 / (3 * emitting.total))) * (radiance.x + radiance.y + radiance.z);
}

/// A point of a light, in its own space.
struct PointOfShape {
    DoubleVec point;
    Floats density;   ///< The density of the direction to it, per unit of solid angle.
    Colors radiance;  ///< Before its material's textures.
    Ints material;
    Hits hits;  ///< Set for a mesh.
};

RT_OUT_OF_LINE PointOfShape sample_mesh(const World& world, const ShapeInstance& instance,
                                        const EmittingTriangles& emitting, const DoubleVec& from,
                                        const UnitSquare& random, LaneMask lanes) {
    const Mesh& mesh = *world.models[instance.definition].mesh;
    const Choice choice = choose(emitting.sums.data(), 0, static_cast<int>(emitting.triangles.size()), random.u);
    const Ints triangles = Ints::gather(
        [&](int lane) { return static_cast<std::int32_t>(emitting.triangles[std::size_t(choice.index[lane])]); });
    const Floats reach = sqrt(choice.remainder);
    const Hits hits{0, triangles, reach * (1 - random.v), reach * random.v};
    const Edges edges = edges_of(mesh, hits, lanes);
    DoubleVec corner{0, 0, 0};
    Ints materials = 0;
    for_each_distinct(hits.triangle, lanes, [&](std::uint32_t triangle, LaneMask same) {
        corner = select(same, broadcast(mesh.positions[mesh.triangles[triangle][0]]), corner);
        materials = select(same, Ints(static_cast<std::int32_t>(material_of(instance, mesh, triangle))), materials);
    });
    const DoubleVec point =
        fma(edges.to_second, to_doubles(hits.second_share), fma(edges.to_third, to_doubles(hits.third_share), corner));
    const LaneMask is_outside = dot(cross(edges.to_second, edges.to_third), from - point) > 0;
    Colors radiance = gray(0);
    for_each_distinct(materials, lanes, [&](MaterialId id, LaneMask same) {
        const Emission& emission = *world.materials[id].emission;
        if (!shines_from_behind(world, instance, emission)) same &= is_outside;
        radiance = select(same, broadcast(emission.radiance), radiance);
    });
    return {point, triangle_density(emitting, radiance, edges, point - from), radiance, materials, hits};
}

/// Whether the far side of a closed lamp can be seen shining, through its cut-outs.
RT_INLINE bool shows_inside(const World& world, const Material& material) {
    return material.cutout && material.emission->two_sided && !world.settings.compatibility.simple_lamps;
}

/// The density of the direction from `from` to `point`. A lamp that `shows_inside` is sampled as from its centre.
template <class Shape>
RT_INLINE Floats density_of_point(const Shape& shape, bool shows_inside, const FloatVec& from, const FloatVec& point) {
    if (!Shape::samples_near_side || !shows_inside) return shape.pdf(from, point);
    const FloatVec normal = normalized(shape.normal(to_doubles(point)));
    const Floats area_density = shape.pdf(gray(0), point) / solid_angle_density(gray(0), point, normal, 1);
    return solid_angle_density(from, point, normal, area_density);
}

/// The crossing that is nearest to `from + direction`, a point that lies on the shape but for its rounding.
template <class Shape>
RT_INLINE Crossing crossing_at_end(const Shape& shape, const DoubleVec& from, const DoubleVec& direction,
                                   LaneMask lanes) {
    constexpr double rounding = 1e-5;  // In the shape's unit space.
    const Doubles length_squared = dot(direction, direction);
    Crossing nearest{0, 0};
    while (lanes != 0) {
        const Crossing next = shape.intersect(from, direction, nearest.t, lanes);
        const Doubles shortfall = 1 - next.t;
        const LaneMask is_nearer = next.lanes & (~nearest.lanes | (abs(shortfall) < 1 - nearest.t));
        nearest = {select(is_nearer, next.t, nearest.t), nearest.lanes | is_nearer};
        lanes = is_nearer & (shortfall * abs(shortfall) * length_squared > rounding * rounding);
    }
    return nearest;
}

template <class Shape>
RT_OUT_OF_LINE PointOfShape sample_shape(const Shape& shape, const World& world, MaterialId id, const DoubleVec& from,
                                         const UnitSquare& random, LaneMask lanes) {
    const Material& material = world.materials[id];
    const bool is_open = shows_inside(world, material);
    const FloatVec rough_from = to_floats(from);
    const FloatVec rough_point = shape.sample(Shape::samples_near_side && is_open ? gray(0) : rough_from, random);
    // A float is not exactly on the surface, so the shape might hide it. The crossing nearest to it is.
    const DoubleVec direction = to_doubles(rough_point) - from;
    const Crossing crossing = crossing_at_end(shape, from, direction, lanes);
    const DoubleVec point = fma(direction, crossing.t, from);
    const LaneMask is_outside = dot(shape.normal(point), to_floats(direction)) < 0;
    const LaneMask shines = crossing.lanes & (material.emission->two_sided ? all_lanes : is_outside);
    return {point,
            density_of_point(shape, is_open, rough_from, rough_point),
            select(shines, broadcast(material.emission->radiance), gray(0)),
            static_cast<std::int32_t>(id),
            {0, 0, 0, 0}};
}

/// The radiance of the `chosen` points, after their cut-outs and emission maps. `shadow` reaches them at t = 1.
RT_OUT_OF_LINE Colors textured_radiance(const RenderContext& context, ShapeId shape, const PointOfShape& chosen,
                                        const Rays& shadow, LaneMask lanes) {
    Colors radiance = chosen.radiance;
    for_each_distinct(chosen.material, lanes, [&](MaterialId id, LaneMask same) {
        const Material& material = context.world.materials[id];
        TexturedPatch patch(context, shape, chosen.hits, same, shadow, select(same, Doubles(1), 0));
        if (const auto& map = material.emission->map)
            radiance = select(same, radiance * patch.color_of(*map), radiance);
        if (material.cutout && !context.world.settings.compatibility.simple_lamps)
            radiance = select(same & ~patch.solid_lanes(*material.cutout), gray(0), radiance);
    });
    return radiance;
}

RT_OUT_OF_LINE LightSample sample(const ShapeLight& light, const LightQuery& query, Rays& shadow) {
    const RenderContext& context = query.context;
    const World& world = context.world;
    const ShapeInstance& instance = world.shapes[light.shape];
    const LightTable& table = context.table_of(query.light);
    const DoubleVec from = to_object(context.accel, instance, query.surface.to_lights.point, shadow.time);
    PointOfShape chosen =
        table.triangles ? sample_mesh(world, instance, *table.triangles, from, query.random, query.lanes)
                        : visit_shape(world, instance, [&](const auto& shape) {
                              return sample_shape(shape, world, instance.material, from, query.random, query.lanes);
                          });
    const DoubleVec offset = chosen.point - from;
    shadow.direction = transform_direction(table.world_from_object, offset);
    shadow.end = query.light.shadow_reach * short_of_light;
    const FloatVec to_point = to_floats(shadow.direction);
    const Floats distance = length(to_point);
    const Floats density = density_in_world(table, chosen.density, offset, distance);
    const LaneMask shines = (largest_magnitude(chosen.radiance) > 0) & (density > 0) & (distance > 0);
    if (context.has_cutouts || context.has_emission_maps) {
        shadow.origin = query.surface.to_lights.point;
        chosen.radiance = textured_radiance(context, light.shape, chosen, shadow, query.lanes & shines);
    }
    return {to_point * (1 / distance), distance, select(shines, 1 / density, 0),
            chosen.radiance * broadcast(query.light.color)};
}

/// The density with which `sample` would have given `rays`, which hit the light where it has those emitting
/// `materials`.
RT_OUT_OF_LINE Floats pdf(const ShapeLight& light, const LightTable& table, const RenderContext& context,
                          const Rays& rays, const Hits& hits, const Ints& materials, LaneMask lanes) {
    const World& world = context.world;
    const ShapeInstance& instance = world.shapes[light.shape];
    const DoubleVec from = to_object(context.accel, instance, rays.origin, rays.time);
    const DoubleVec offset = transform_direction(instance.object_from_world, rays.direction) * rays.end;
    Floats density;
    if (table.triangles) {
        Colors radiance = gray(0);
        for_each_distinct(materials, lanes, [&](MaterialId id, LaneMask same) {
            radiance = select(same, broadcast(world.materials[id].emission->radiance), radiance);
        });
        const Edges edges = edges_of(*world.models[instance.definition].mesh, hits, lanes);
        density = triangle_density(*table.triangles, radiance, edges, offset);
    } else {
        const bool is_open = shows_inside(world, world.materials[instance.material]);
        density = visit_shape(world, instance, [&](const auto& shape) {
            return density_of_point(shape, is_open, to_floats(from), to_floats(from + offset));
        });
    }
    return density_in_world(table, density, offset, to_floats(rays.end) * length(to_floats(rays.direction)));
}

}  // namespace rt::RT_ISA
