// What a shape offers. Each works in a unit space of its own, into which rays are taken. It need not be convex.
//
//   intersect(origin, direction, after, lanes)
//       The nearest crossing of each ray with t > after. The direction is not unit. To find a ray's next crossing, the
//       caller passes the last t as `after`, so a crossing's t must not depend on `after`.
//   normal(point), parameterization(point)
//       The outward normal, of any length, and the texture coordinates at a point of the shape.
//   bounds(x, y, z)
//       The greatest |p . (x, y, z)| over the shape's points p. This gives its box under any transform.
//   sample(from, random), pdf(from, point)
//       For a shape that emits: a random point of it, and the density of the direction to that point. The point may be
//       one that the shape itself hides.
#pragma once

#include "scd/world.h"
#include "src/render/kernel/warps.h"

namespace rt::RT_ISA {

/// A shape derives from this, and restates the members in which it differs.
struct ShapeTraits {
    static constexpr bool has_edges = true;     ///< A hit may lie on an edge, where another face or shape meets it.
    static constexpr bool faces_viewer = true;  ///< The normal is turned round when the shape is seen from behind.
    /// A ray that leaves the outer side cannot meet the shape again. Saying so only saves a test of such rays.
    static constexpr bool is_convex = false;
    /// From outside, `sample` gives only points that face that way. From its centre it gives any.
    static constexpr bool samples_near_side = false;
};

/// Where rays cross a surface: at origin + t direction.
struct Crossing {
    Doubles t;
    LaneMask lanes;  ///< The rays that cross it. In the other lanes, `t` means nothing.
};

/// For a shape that the lines of `lanes` enter at `entry` and leave at `exit`: the first of those that is past `after`.
RT_INLINE Crossing first_past(const Doubles& after, const Doubles& entry, const Doubles& exit, LaneMask lanes) {
    const Doubles t = select(entry > after, entry, exit);
    return {t, lanes & (t > after)};
}

/// v = 0 is the top row of an image.
struct TextureCoordinates {
    Floats u, v;
};

/// How an image lies on a surface. Seen from outside, u runs to the right and v downward.
struct Parameterization {
    TextureCoordinates uv;
    FloatVec dpdu, dpdv;
};

/// One whole image on the square of side 2 about the axis that `normal` lies on. It is upright on a wall, and has
/// its top towards -z on a floor.
RT_INLINE Parameterization parameterize_face(const FloatVec& point, const FloatVec& normal) {
    const FloatVec down = select(equal(normal.y, 0), FloatVec{0, -1, 0}, FloatVec{0, 0, normal.y});
    const FloatVec right = cross(normal, down);
    constexpr float below_one = 1 - 0x1p-24F;  // 1 would wrap to the other edge.
    const auto along = [&](const FloatVec& axis) {
        const Floats share = fma(dot(point, axis), 0.5F, 0.5F);
        return select(equal(share, 1), below_one, share);
    };
    return {{along(right), along(down)}, right * 2, down * 2};
}

/// The density of the direction from `from` to `point`, per unit of solid angle, if the point was drawn with
/// `area_density` from a surface with the unit `normal`.
RT_INLINE Floats solid_angle_density(const FloatVec& from, const FloatVec& point, const FloatVec& normal,
                                     const Floats& area_density) {
    const FloatVec offset = point - from;
    const Floats distance = length(offset);
    return area_density * distance * distance * (distance / abs(dot(offset, normal)));
}

}  // namespace rt::RT_ISA
