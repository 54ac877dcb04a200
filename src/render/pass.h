#pragma once

namespace rt {

/// What a render puts in its pixels. All but `picture` are about the hit of the camera ray, under the Whitted
/// integrator, and are 0 where there is none. Like the picture, each is the mean of the pixel's samples.
enum class Pass {
    picture,
    // With the background, these four add up to the picture.
    ambient,  ///< With the surface's emission.
    diffuse,
    highlight,
    bounce,  ///< All that the mirror and refracted rays bring.

    albedo,    ///< The share of light that the surface scatters, and that those in its mirror and glass do.
    shadow,    ///< The mean over the lights of the share that arrives: 0 if blocked or behind the surface.
    normal,    ///< The unit normal for shading, in the world.
    distance,  ///< From the ray's origin; the depth along the camera's axis; and 1.
    shape,     ///< 1 + the `ShapeId`; 1 + the `MaterialId`; and 1.
};

}  // namespace rt
