// Scenes whose answer can be worked out on paper: one ray, and the colour that it must bring back.
#pragma once

#include <string>
#include <string_view>

#include "tests/scenes.h"

namespace rt::test {

/// A picture of one pixel and one sample. By default its ray comes down the z axis from z = 10.
///
/// These are defined already, and `m` is left to the test:
///   `ball`   the unit sphere, of material `m`
///   `tile`   the square from (-1, -1, 0) to (1, 1, 0), of `m`, facing +z, with u and v from 0 to 1 along x and y
///   `box`    the cube from -1 to 1, of `m`
///   `sun`    a white directional light; `sky`, a white ambient one; `bulb`, a white point light without falloff
///   `stone`  a black unit sphere; `glow`, one that is (1, .5, .25) under `sky`
struct Probe {
    std::string definitions;
    std::string instances;
    std::string eye = "(T 0 0 10)";  ///< The camera's transforms.
    std::string settings;            ///< Properties of `Settings`.
    std::string camera;              ///< Properties of the camera.

    std::string text() const;
};

/// The inside of a `Mesh` statement for `tile` and `box`.
extern const std::string tile_geometry, box_geometry;

inline const Color glow_color(1, 0.5F, 0.25F);

inline Color grey(double value) { return Color::Constant(static_cast<float>(value)); }
inline Color rgb(double red, double green, double blue) { return Eigen::Array3d(red, green, blue).cast<float>(); }

/// Checks the probe's colour on every vector path. `tolerance` is absolute up to 1, and relative above.
void check_color(const Probe& probe, const Color& expected, double tolerance = 1e-4);

/// Checks, on every vector path, that every pixel of the scene has this colour.
void check_every_pixel(std::string_view text, const Color& expected, double tolerance = 1e-4);

}  // namespace rt::test
