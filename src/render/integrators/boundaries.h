// What lies on the two sides of each hit on glass.
#pragma once

#include "src/render/accel/nearest_hit.h"
#include "src/render/interaction_builder.h"
#include "src/render/media.h"

namespace rt::RT_ISA {

/// Fills in the `Boundary` of the hits of one part.
class BoundaryFinder {
public:
    /// `medium` is that of the rays that arrived.
    RT_INLINE BoundaryFinder(const RenderContext& context, Media& media, const Ints& medium,
                             SurfaceInteraction& surface)
        : context_(context),
          world_(context.world),
          media_(media),
          medium_(medium),
          surface_(surface),
          exits_((dot(surface.outward, surface.to_viewer) < 0) ^ surface.is_hollow) {}

    RT_OUT_OF_LINE void cross_own_faces(LaneMask lanes) {
        surface_.boundary = {1, medium_, medium_, 0, 0};
        for_each_distinct(surface_.material, lanes, [&](MaterialId id, LaneMask of_material) {
            const std::optional<Glass>& glass = world_.materials[id].glass;
            if (!glass) return;
            if (glass->facet_width > 0) surface_.boundary.is_rough |= of_material;
            for (const bool is_exit : {false, true}) {
                const LaneMask crossing = of_material & (is_exit ? exits_ : ~exits_);
                for_each_distinct(medium_, crossing, [&](std::uint32_t from, LaneMask same) {
                    store(media_.cross(static_cast<std::int32_t>(from), {id, is_exit}), same);
                });
            }
        });
    }

    /// Where a face of other glass lies against the one that was hit, the ray crosses both at once. `lanes` have a
    /// contact, which a nearer hit may have outdated.
    RT_OUT_OF_LINE void cross_touching_faces(const Rays& rays, const Hits& hits, const Contacts& contacts,
                                             LaneMask lanes) {
        const Doubles gap = abs(contacts.t - rays.end);
        lanes &= gap <= abs(rays.end) * (2 * contact_share);
        for_each_distinct(contacts.hits.shape, lanes, [&](ShapeId shape, LaneMask same) {
            const FloatVec outward = outward_of(shape, rays, contacts.hits, same);
            const Floats facing_viewer = dot(outward, surface_.to_viewer);
            LaneMask joined = 0;
            for (const int lane : set_bits(same & (abs(dot(outward, surface_.outward)) > 0.999F))) {
                const Face own = face_of(hits, lane), other = face_of(contacts.hits, lane);
                if (!bound_different_glass(world_, own, other)) continue;
                const GlassFace first{material_of(world_, own), (exits_ >> lane & 1) != 0};
                const GlassFace second{material_of(world_, other),
                                       (facing_viewer[lane] < 0) != world_.shapes[shape].is_hollow};
                const bool is_inner = !first.is_exit && !second.is_exit && is_larger(context_.accel, other, own);
                store(media_.cross(medium_[lane], first, second, is_inner), 1U << lane);
                joined |= 1U << lane;
            }
            const Floats thickness = to_floats(gap) * abs(dot(to_floats(rays.direction), outward));
            surface_.clearance = select(joined, fma(thickness, 2, surface_.clearance), surface_.clearance);
        });
    }

    /// A seam shows nothing. Between equal indices facets bend nothing, so there glass counts as smooth.
    RT_INLINE void finish() {
        Boundary& boundary = surface_.boundary;
        boundary.is_rough &= abs(boundary.ratio - 1) > 1e-3F;
        if (boundary.is_seam == 0) return;
        surface_.is_unlit |= boundary.is_seam;
        surface_.colors.mirror = select(boundary.is_seam, gray(0), surface_.colors.mirror);
    }

private:
    RT_INLINE void store(const Passage& passage, LaneMask lanes) {
        Boundary& boundary = surface_.boundary;
        boundary.ratio = select(lanes, passage.ratio, boundary.ratio);
        boundary.near_medium = select(lanes, Ints(passage.before), boundary.near_medium);
        boundary.far_medium = select(lanes, Ints(passage.after), boundary.far_medium);
        boundary.is_seam = passage.is_seam ? boundary.is_seam | lanes : boundary.is_seam & ~lanes;
    }

    RT_INLINE FloatVec outward_of(ShapeId id, const Rays& rays, const Hits& hits, LaneMask lanes) const {
        const ShapeInstance& instance = world_.shapes[id];
        if (const Model* model = model_of(world_, instance))
            return normal_to_world(instance, mesh_normals(*model, hits, lanes).flat);
        return normal_to_world(instance, object_normal_at(context_.accel, instance, surface_.point, rays.time));
    }

    const RenderContext& context_;
    const World& world_;
    Media& media_;
    const Ints& medium_;
    SurfaceInteraction& surface_;
    LaneMask exits_;  ///< The rays that leave the glass that they hit.
};

}  // namespace rt::RT_ISA
