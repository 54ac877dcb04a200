// One reader per statement. Each takes its form with the keyword and the name already consumed.
#pragma once

#include "scd/read/properties.h"

namespace rt {

TextureNode read_texture(Form& statement);
MaterialNode read_material(Form& statement);

/// The texture that the next value of `form` names. It is an error if there is none.
std::optional<TextureId> read_texture_name(Form& form);

/// Adds a nameless texture for the image file, and its properties, that are left in `form`.
std::optional<TextureId> read_implied_image(Form& form);

SphereNode read_sphere(Form& statement);
MeshNode read_include(Form& statement);
MeshNode read_inline_mesh(Form& statement);
MeshNode read_geosphere(Form& statement);

LightNode read_light(Form& statement);
CameraNode read_camera(Form& statement);
void read_settings(Form& statement);

GroupNode read_group(Form& statement);

}  // namespace rt
