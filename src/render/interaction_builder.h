// From the hits of a packet to their `SurfaceInteraction`s.
#pragma once

#include "src/render/interaction.h"
#include "src/render/textures/texture_maps.h"

namespace rt::RT_ISA {

/// A hit's error is a few roundings of the largest number that went into it, which is the shape's reach or the ray's
/// length. The clearance is this share of their sum, which allows for some thousands.
inline constexpr float clearance_share = 0x1p-40F;

/// Fills in what follows from the rays alone. `travelled` is the length of the path from the camera to their origins.
RT_INLINE void start_interaction(const Rays& rays, const Floats& travelled, SurfaceInteraction& surface) {
    const FloatVec direction = to_floats(rays.direction);
    const Floats speed = length(direction), distance = to_floats(rays.end) * speed;
    surface.point = fma(rays.direction, rays.end, rays.origin);
    surface.to_viewer = direction * (-1 / speed);
    surface.travelled = travelled + distance;
    surface.clearance = distance * clearance_share;
    surface.has_edges = surface.has_bulge = surface.is_final = surface.is_unlit = surface.is_hollow = 0;
}

/// The normal, in its own space, of a shape that has a formula, at a `point` of the world.
RT_OUT_OF_LINE FloatVec object_normal_at(const SceneAccel& accel, const ShapeInstance& instance, const DoubleVec& point,
                                         const Floats& time) {
    const DoubleVec own = to_object(accel, instance, point, time);
    return visit_shape(accel.world, instance, [&](const auto& shape) { return shape.normal(own); });
}

/// Fills in all that `start_interaction` has not, but `to_lights`. It takes the hits one shape at a time, and then
/// one material at a time, so that what those hits share is looked up once.
class InteractionBuilder {
public:
    RT_INLINE InteractionBuilder(const RenderContext& context, const Packet& packet, const PerPart<Hits>& hits,
                                 RayMask hit, Surfaces& surfaces)
        : context_(context), world_(context.world), packet_(packet), hits_(hits), hit_(hit), surfaces_(surfaces) {}

    RT_INLINE void describe() {
        surfaces_.shapes.clear();
        surfaces_.materials.clear();
        surfaces_.has_light_origins = 0;
        const auto shape_at = [&](int part) -> const Ints& { return hits_[part].shape; };
        for_each_group(hit_, shape_at, [&](ShapeId id, RayMask rays) {
            surfaces_.shapes.append({id, rays});
            const ShapeInstance& instance = world_.shapes[id];
            const bool faces_viewer = instance.kind == ShapeKind::sphere ? describe_sphere(id, rays)
                                      : instance.kind == ShapeKind::mesh ? describe_mesh(id, rays)
                                                                         : describe_other_shape(id, rays);
            for (const auto [part, lanes] : parts_of(instance.is_hollow ? rays : 0)) surfaces_[part].is_hollow |= lanes;
            if (instance.has_file_materials) {
                paint_file_materials(id, rays, faces_viewer);
            } else {
                paint({id, instance.material, rays, faces_viewer});
            }
        });
    }

private:
    /// Hits on one shape with one material.
    struct Patch {
        ShapeId shape;
        MaterialId material;
        RayMask rays;
        bool faces_viewer;  ///< As in `ShapeTraits`.
        bool has_vertex_colors = false;
    };

    // Each of the next three sets the normals and the clearance, and returns whether the shape `faces_viewer`.

    RT_OUT_OF_LINE bool describe_sphere(ShapeId id, RayMask rays) {
        const ShapeInstance& instance = world_.shapes[id];
        const Ball& ball = context_.accel.balls[id];
        const bool is_round = ball.is_round();
        const Floats scale = static_cast<float>(1 / ball.outer_radius), reach = context_.accel.reach[id];
        const Ints convex_shape = static_cast<std::int32_t>(id);
        for (const auto [part, lanes] : parts_of(rays)) {
            const DoubleVec point = before_motion(context_.accel, instance, surfaces_[part].point, packet_[part].time);
            const FloatVec normal =
                is_round
                    ? to_floats(point - broadcast(ball.center)) * scale
                    : normal_to_world(instance, Sphere::normal(transform_point(instance.object_from_world, point)));
            store_shape(part, lanes, {normal, normal, convex_shape, reach});
        }
        return Sphere::faces_viewer;
    }

    RT_OUT_OF_LINE bool describe_other_shape(ShapeId id, RayMask rays) {
        const ShapeInstance& instance = world_.shapes[id];
        const auto [has_edges, faces_viewer, is_convex] = visit_shape(world_, instance, [](const auto& shape) {
            return std::array{shape.has_edges, shape.faces_viewer, shape.is_convex};
        });
        const Ints convex_shape = is_convex ? static_cast<std::int32_t>(id) : none;
        for (const auto [part, lanes] : parts_of(rays)) {
            SurfaceInteraction& surface = surfaces_[part];
            const FloatVec outward = normal_to_world(
                instance, object_normal_at(context_.accel, instance, surface.point, packet_[part].time));
            const FloatVec normal = faces_viewer ? facing(outward, surface.to_viewer) : outward;
            // A shape without end has no reach of its own.
            const Floats reach = max(to_floats(largest_magnitude(surface.point)), context_.accel.reach[id]);
            store_shape(part, lanes, {normal, outward, from_outside(convex_shape, normal, outward), reach});
            if (has_edges) surface.has_edges |= lanes;
        }
        return faces_viewer;
    }

    RT_OUT_OF_LINE bool describe_mesh(ShapeId id, RayMask rays) {
        const ShapeInstance& instance = world_.shapes[id];
        const Model& model = world_.models[instance.definition];
        const bool faces_viewer = model.backface == Backface::flip;
        const Ints convex_shape = is_flat(instance) ? static_cast<std::int32_t>(id) : none;
        const bool bulges = model.normals && world_.settings.compatibility.smooths_shadows;
        const Distinct first = first_distinct(rays, [&](int part) -> const Ints& { return hits_[part].triangle; });
        const bool has_one_normal = !model.normals && first.rays == rays;
        if (model.normals && std::has_single_bit(first.rays)) fetch_normals(model, rays);
        const Floats reach = context_.accel.reach[id];
        FloatVec outward{0, 0, 1};
        if (has_one_normal)
            outward =
                normal_to_world(instance, flat_normal(corners_of(*model.mesh, model.mesh->triangles[first.value])));
        for (const auto [part, lanes] : parts_of(rays)) {
            SurfaceInteraction& surface = surfaces_[part];
            FloatVec normal = outward;
            if (!has_one_normal) {
                const Normals normals = mesh_normals(model, hits_[part], lanes);
                outward = normal_to_world(instance, normals.flat);
                normal = model.normals ? normal_to_world(instance, normals.shading) : outward;
                if (bulges) {
                    const Floats side = dot(normal, facing(outward, surface.to_viewer));
                    add_bulge(id, normals, outward, faces_viewer ? side : 1, lanes, surface);
                }
            }
            if (faces_viewer) normal = facing(normal, facing(outward, surface.to_viewer));
            store_shape(part, lanes, {normal, outward, from_outside(convex_shape, normal, outward), reach});
            surface.has_edges |= lanes;
        }
        return faces_viewer;
    }

    /// Scattered hits each have a triangle of their own. Asking for all of their normals at once overlaps the waits.
    RT_INLINE void fetch_normals(const Model& model, RayMask rays) const {
        for (const int ray : set_bits(rays)) {
            for (const Vector3f* normal : values_at(*model.mesh, *model.normals, triangle_of(ray))) prefetch(*normal);
        }
    }

    RT_INLINE std::uint32_t triangle_of(int ray) const {
        return static_cast<std::uint32_t>(hits_[ray / lane_count].triangle[ray % lane_count]);
    }

    /// Whether a mesh lies in a plane across one of its axes, as most floors and walls do. It is then convex.
    RT_INLINE bool is_flat(const ShapeInstance& instance) const {
        const Box& box = context_.accel.mesh_bvhs[instance.definition]->bounds;
        const ScalarVec size = to_scalars(box.max()) - to_scalars(box.min());
        return size.x == 0 || size.y == 0 || size.z == 0;
    }

    /// Keeps `convex_shape` on the outer side alone. On the inner one, a normal can face a light that the shape hides.
    RT_INLINE static Ints from_outside(const Ints& convex_shape, const FloatVec& normal, const FloatVec& outward) {
        return select(LaneMask{dot(normal, outward) < 0}, none, convex_shape);
    }

    /// Only a surface that curves away from the side on which it is shaded has a bulge. `side` is positive where that
    /// is the side of the mesh's own normals.
    RT_INLINE void add_bulge(ShapeId id, const Normals& normals, const FloatVec& outward, const Floats& side,
                             LaneMask lanes, SurfaceInteraction& surface) const {
        const auto above = [&](const Floats& depth) { return max(times_sign(depth, side), 0); };
        const Floats height = above(normals.depths.x) + above(normals.depths.y) + above(normals.depths.z);
        const FloatVec unit_height = transform(context_.accel.world_from_object[id], normalized(normals.flat));
        surface.bulge = select(lanes, height * abs(dot(unit_height, outward)), surface.bulge);
        surface.has_bulge |= lanes & (height > 0);
    }

    /// Splits hits on a mesh by the materials of their triangles.
    RT_OUT_OF_LINE void paint_file_materials(ShapeId id, RayMask rays, bool faces_viewer) {
        const ShapeInstance& instance = world_.shapes[id];
        const Mesh& mesh = *world_.models[instance.definition].mesh;
        std::int32_t materials[packet_size] = {};
        for (const int ray : set_bits(rays))
            materials[ray] = static_cast<std::int32_t>(material_of(instance, mesh, triangle_of(ray)));
        const auto material_at = [&](int part) { return Ints::load(materials + part * lane_count); };
        for_each_group(rays, material_at, [&](MaterialId material, RayMask same) {
            paint({id, material, same, faces_viewer, !mesh.colors.values.empty()});
        });
    }

    /// Sets the material and its colours.
    RT_OUT_OF_LINE void paint(const Patch& patch) {
        const Material& material = world_.materials[patch.material];
        surfaces_.materials.merge({patch.material, patch.rays});
        if (material.maps.empty() && !patch.has_vertex_colors) {
            const SurfaceColors colors = colors_of(material, gray(1));
            const Ints number = static_cast<std::int32_t>(patch.material);
            for (const auto [part, lanes] : parts_of(patch.rays)) store_material(part, lanes, number, colors);
        } else {
            for (const auto [part, lanes] : parts_of(patch.rays)) paint_each_hit(patch, material, part, lanes);
        }
        for (const auto [part, lanes] : parts_of(material.compatibility.lit_inside ? 0 : patch.rays))
            surfaces_[part].is_unlit |= lanes & (dot(surfaces_[part].outward, surfaces_[part].to_viewer) < 0);
    }

    /// For colours that come from vertices or textures. Some textures also bend the normal.
    RT_OUT_OF_LINE void paint_each_hit(const Patch& patch, const Material& material, int part, LaneMask lanes) {
        const ShapeInstance& instance = world_.shapes[patch.shape];
        const Model* model = model_of(world_, instance);
        const Rays& rays = packet_[part];
        SurfaceInteraction& surface = surfaces_[part];
        Colors tint = patch.has_vertex_colors ? mesh_colors(*model->mesh, hits_[part], lanes) : gray(1);
        if (patch.has_vertex_colors && model->has_srgb_colors) tint = from_srgb(tint);

        const RayCone cone{surface.to_viewer, fma(surface.travelled, context_.camera.spread, context_.camera.width)};
        TexturedPatch textured(context_, patch.shape, hits_[part], lanes, rays, rays.end, &cone);
        SurfaceColors colors;
        if (textured.paint(material, tint, colors)) surface.is_final |= lanes;
        store_material(part, lanes, static_cast<std::int32_t>(patch.material), colors);
        if (!textured.bends(material)) return;

        FloatVec normal =
            textured.bend(material, model ? mesh_normals(*model, hits_[part], lanes).shading
                                          : object_normal_at(context_.accel, instance, surface.point, rays.time));
        if (patch.faces_viewer) normal = facing(normal, facing(surface.outward, surface.to_viewer));
        surface.normal = select(lanes, normal, surface.normal);
        surface.convex_shape =
            select(lanes, from_outside(surface.convex_shape, normal, surface.outward), surface.convex_shape);
    }

    struct ShapeAtHits {
        const FloatVec &normal, &outward;
        const Ints& convex_shape;
        const Floats& reach;
    };

    RT_INLINE void store_shape(int part, LaneMask lanes, const ShapeAtHits& shape) {
        SurfaceInteraction& surface = surfaces_[part];
        store_lanes(part, lanes, [&](auto set) {
            set(surface.normal, shape.normal);
            set(surface.outward, shape.outward);
            set(surface.convex_shape, shape.convex_shape);
            set(surface.clearance, fma(shape.reach, clearance_share, surface.clearance));
        });
    }

    RT_INLINE void store_material(int part, LaneMask lanes, const Ints& material, const SurfaceColors& colors) {
        SurfaceInteraction& surface = surfaces_[part];
        store_lanes(part, lanes, [&](auto set) {
            set(surface.material, material);
            set(surface.colors.ambient, colors.ambient);
            set(surface.colors.diffuse, colors.diffuse);
            set(surface.colors.specular, colors.specular);
            if (context_.has_mirrors) set(surface.colors.mirror, colors.mirror);
        });
    }

    /// Calls `store(set)`, where `set(target, value)` changes the `lanes` of the target. Mostly those are all the hits
    /// of their part, and it is quicker to change every lane.
    template <class Store>
    RT_INLINE void store_lanes(int part, LaneMask lanes, Store store) const {
        if (lanes == lanes_of(hit_, part)) {
            store([](auto& target, const auto& value) { target = value; });
        } else {
            store([lanes](auto& target, const auto& value) { target = select(lanes, value, target); });
        }
    }

    const RenderContext& context_;
    const World& world_;
    const Packet& packet_;
    const PerPart<Hits>& hits_;
    RayMask hit_;
    Surfaces& surfaces_;
};

}  // namespace rt::RT_ISA
