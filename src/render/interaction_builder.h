// From a hit to its `SurfaceInteraction`.
#pragma once

#include "src/render/interaction.h"
#include "src/render/textures/texture_maps.h"

namespace rt::RT_ISA {

/// Fills in what follows from the rays alone. `travelled` is the length of the path from the camera to their origins.
RT_INLINE void start_interaction(const Rays& rays, const Floats& travelled, SurfaceInteraction& surface) {
    const FloatVec direction = to_floats(rays.direction);
    const Floats speed = length(direction), distance = to_floats(rays.end) * speed;
    surface.point = fma(rays.direction, rays.end, rays.origin);
    surface.to_viewer = direction * (-1 / speed);
    surface.travelled = travelled + distance;
    surface.clearance = distance;
    surface.has_edges = surface.has_bulge = surface.is_moved = surface.is_final = surface.is_unlit = 0;
    surface.is_hollow = 0;
}

/// Describes the hits of one part, one shape at a time.
class InteractionBuilder {
public:
    RT_INLINE InteractionBuilder(const RenderContext& context, const Rays& rays, const Hits& hits,
                                 SurfaceInteraction& surface)
        : context_(context), world_(context.world), rays_(rays), hits_(hits), surface_(surface) {}

    /// Fills in all that `start_interaction` has not, but `to_lights`.
    RT_INLINE void describe(LaneMask lanes) {
        const Floats distance = surface_.clearance;
        for_each_distinct(hits_.shape, lanes, [&](ShapeId id, LaneMask same) {
            const ShapeKind kind = world_.shapes[id].kind;
            if (kind == ShapeKind::sphere) {
                describe_shape(id, same, [](auto visit) { return visit(Sphere()); });
            } else if (kind == ShapeKind::mesh) {
                describe_mesh(id, same);
            } else {
                describe_other_shape(id, same);
            }
        });
        // A hit's error is a few roundings of the largest number that went into it, which is the shape's reach or the
        // ray's length. This allows for some thousands.
        surface_.clearance = (distance + surface_.clearance) * 0x1p-40F;
    }

private:
    /// Hits on one shape with one material.
    struct Patch {
        ShapeId shape;
        MaterialId material;
        LaneMask lanes;
        const FloatVec& object_normal;  ///< For shading.
        const FloatVec &normal, &outward;
        bool faces_viewer, is_convex;  ///< As in `ShapeTraits`.
    };

    /// `with_shape(visit)` calls `visit` with the unit shape.
    template <class WithShape>
    RT_INLINE void describe_shape(ShapeId id, LaneMask lanes, WithShape with_shape) {
        const ShapeInstance& instance = world_.shapes[id];
        const DoubleVec point = to_object(context_.accel, instance, surface_.point, rays_.time);
        if (instance.is_hollow) surface_.is_hollow |= lanes;
        bool faces_viewer = false, is_convex = false;
        const FloatVec object_normal = with_shape([&](const auto& shape) {
            faces_viewer = shape.faces_viewer;
            is_convex = shape.is_convex;
            if (shape.has_edges) surface_.has_edges |= lanes;
            return shape.normal(point);
        });
        const bool is_done = instance.kind == ShapeKind::sphere && keeps_normals(instance);
        const FloatVec normal = is_done ? object_normal : normal_to_world(instance, object_normal);
        add({id, instance.material, lanes, object_normal, normal, normal, faces_viewer, is_convex}, gray(1));
    }

    RT_OUT_OF_LINE void describe_other_shape(ShapeId id, LaneMask lanes) {
        describe_shape(id, lanes, [&](auto visit) { return visit_shape(world_, world_.shapes[id], visit); });
        // A shape without end has no reach of its own.
        surface_.clearance =
            select(lanes, max(surface_.clearance, to_floats(largest_magnitude(surface_.point))), surface_.clearance);
        forget_convexity_inside(lanes);
    }

    /// On the inner side, a bent normal can face a light that the shape itself hides.
    RT_INLINE void forget_convexity_inside(LaneMask lanes) {
        surface_.convex_shape =
            select(lanes & (dot(surface_.normal, surface_.outward) < 0), none, surface_.convex_shape);
    }

    /// Whether a mesh lies in a plane across one of its axes, as most floors and walls do. It is then convex.
    RT_INLINE bool is_flat(const ShapeInstance& instance) const {
        const Box& box = context_.accel.mesh_bvhs[instance.definition]->bounds;
        const ScalarVec size = to_scalars(box.max()) - to_scalars(box.min());
        return size.x == 0 || size.y == 0 || size.z == 0;
    }

    RT_OUT_OF_LINE void describe_mesh(ShapeId id, LaneMask lanes) {
        const ShapeInstance& instance = world_.shapes[id];
        const Model& model = world_.models[instance.definition];
        const Normals normals = mesh_normals(model, hits_, lanes);
        const FloatVec outward = normal_to_world(instance, normals.flat);
        const FloatVec normal = model.normals ? normal_to_world(instance, normals.shading) : outward;
        const Patch patch{id,
                          instance.material,
                          lanes,
                          normals.shading,
                          normal,
                          outward,
                          model.backface == Backface::flip,
                          is_flat(instance)};
        if (instance.has_file_materials) {
            add_file_materials(patch);
        } else {
            add(patch, gray(1));
        }
        surface_.has_edges |= lanes;
        if (patch.is_convex) forget_convexity_inside(lanes);
        if (model.normals && world_.settings.compatibility.smooths_shadows) add_bulge(id, normals, normal, lanes);
    }

    /// Splits hits on a mesh by the materials of their triangles.
    RT_OUT_OF_LINE void add_file_materials(Patch patch) {
        const ShapeInstance& instance = world_.shapes[patch.shape];
        const Model& model = world_.models[instance.definition];
        const Mesh& mesh = *model.mesh;
        const LaneMask lanes = patch.lanes;
        Colors tint = mesh.colors.empty() ? gray(1) : mesh_colors(mesh, hits_, lanes);
        if (!mesh.colors.empty() && model.has_srgb_colors) tint = from_srgb(tint);
        const Ints materials = Ints::gather([&](int lane) {
            const auto triangle = static_cast<std::uint32_t>((lanes >> lane & 1) != 0 ? hits_.triangle[lane] : 0);
            return static_cast<std::int32_t>(material_of(instance, mesh, triangle));
        });
        for_each_distinct(materials, lanes, [&](MaterialId material, LaneMask same) {
            patch.material = material;
            patch.lanes = same;
            add(patch, tint);
        });
    }

    /// Sets `bulge`. Only a surface that curves away from the side on which it is shaded has a bulge.
    RT_INLINE void add_bulge(ShapeId id, const Normals& normals, const FloatVec& world_normal, LaneMask lanes) {
        const Floats side = dot(world_normal, surface_.normal);
        const auto above = [&](const Floats& depth) { return max(times_sign(depth, side), 0); };
        const Floats height = above(normals.depths.x) + above(normals.depths.y) + above(normals.depths.z);
        const FloatVec unit_height = transform(context_.accel.world_from_object[id], normalized(normals.flat));
        surface_.bulge = select(lanes, height * abs(dot(unit_height, surface_.outward)), surface_.bulge);
        surface_.has_bulge |= lanes & (height > 0);
    }

    RT_INLINE void add(const Patch& patch, const Colors& tint) {
        const Material& material = world_.materials[patch.material];
        if (material.maps.empty()) {
            store(patch, patch.normal, colors_of(material, tint));
        } else {
            // Copies go to the call, so that the usual case can keep its normals in registers.
            const FloatVec object_normal = patch.object_normal, outward = patch.outward;
            add_textured({patch.shape, patch.material, patch.lanes, object_normal, outward, outward, patch.faces_viewer,
                          patch.is_convex},
                         material, Colors(tint));
        }
        if (!material.compatibility.lit_inside)
            surface_.is_unlit |= patch.lanes & (dot(patch.outward, surface_.to_viewer) < 0);
    }

    RT_OUT_OF_LINE void add_textured(const Patch& patch, const Material& material, const Colors& tint) {
        const RayCone cone{surface_.to_viewer, fma(surface_.travelled, context_.camera.spread, context_.camera.width)};
        TexturedPatch textured(context_, patch.shape, hits_, patch.lanes, rays_, rays_.end, &cone);
        SurfaceColors colors;
        if (textured.paint(material, tint, colors)) surface_.is_final |= patch.lanes;
        store(patch, textured.bend(material, patch.object_normal), colors);
    }

    RT_INLINE void store(const Patch& patch, const FloatVec& normal, const SurfaceColors& colors) {
        // The first patch, which is mostly the only one, can fill every lane.
        if (is_first_patch_) {
            store_lanes<true>(patch, normal, colors);
        } else {
            store_lanes<false>(patch, normal, colors);
        }
        is_first_patch_ = false;
    }

    template <bool fills_all>
    RT_INLINE void store_lanes(const Patch& patch, const FloatVec& normal, const SurfaceColors& colors) {
        const auto set = [&](auto& target, const auto& value) {
            target = fills_all ? value : select(patch.lanes, value, target);
        };
        set(surface_.normal, patch.faces_viewer ? facing(normal, facing(patch.outward, surface_.to_viewer)) : normal);
        set(surface_.outward, patch.outward);
        set(surface_.clearance, Floats(context_.accel.reach[patch.shape]));
        set(surface_.material, Ints(static_cast<std::int32_t>(patch.material)));
        set(surface_.convex_shape, Ints(patch.is_convex ? static_cast<std::int32_t>(patch.shape) : none));
        set(surface_.colors.ambient, colors.ambient);
        set(surface_.colors.diffuse, colors.diffuse);
        set(surface_.colors.specular, colors.specular);
        if (context_.has_mirrors) set(surface_.colors.mirror, colors.mirror);
    }

    const RenderContext& context_;
    const World& world_;
    const Rays& rays_;
    const Hits& hits_;
    SurfaceInteraction& surface_;
    bool is_first_patch_ = true;
};

}  // namespace rt::RT_ISA
