// The enumerations that the graph and the world share.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rt {

using MaterialId = std::uint32_t;
using TextureId = std::uint32_t;

/// A node's number in the order of the walk from the root, which is 0. `InstancePaths` turns it into a path.
using InstanceId = std::uint32_t;
inline constexpr InstanceId no_instance = ~InstanceId{0};

/// Into `World::shapes`.
using ShapeId = std::uint32_t;
inline constexpr ShapeId no_shape = ~ShapeId{0};

/// The last two have no `Light` statement: they are emitting shapes.
enum class LightKind { ambient, directional, point, spot, environment, shape, polygon };

/// What a ray sees when it meets a triangle from behind: a normal turned to face it, the normal as it is, or nothing.
enum class Backface { flip, keep, cull };

/// Where v = 0 lies in a texture image.
enum class UvOrigin { bottom, top };

enum class BrdfKind { phong, blinn, modified_phong, modified_blinn, torrance_sparrow, ggx };

enum class Fresnel { none, dielectric, conductor };

enum class TextureKind { image, perlin, checker };
/// `trilinear` averages the texels under a pixel.
enum class Filter { nearest, bilinear, trilinear };
/// What an image's values mean. `automatic` leaves that to its file, its use and the picture's gamma.
enum class ColorSpace { automatic, srgb, linear };
enum class NoiseStyle { patchy, veiny };
enum class TextureSpace { object, world };

/// What a texture drives.
enum class MapMode {
    color,      ///< Multiplies the material's colour, C.
    diffuse,    ///< Replaces kd C.
    blend,      ///< Is averaged with kd C.
    specular,   ///< Replaces ks S.
    all,        ///< Is the surface's final colour.
    normal,     ///< Holds normals in tangent space.
    bump,       ///< Holds heights.
    highlight,  ///< Multiplies ks S.
    opacity,    ///< Cuts the surface out where its alpha, or else its mean, is under 1/2.
    emission,   ///< Multiplies the radiance that it emits.
};

struct TextureMap {
    TextureId texture = 0;
    MapMode mode = MapMode::color;
};

}  // namespace rt
