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

/// The material that the next value of `form` names, or else a black one. A warning calls what uses it `owner`.
std::optional<MaterialId> read_material_name(Form& form, std::string_view owner);

/// Nothing unless `statement` is one of `shape_statements`.
std::optional<ShapeKind> shape_kind_of(const Form& statement);

/// Students add shapes of their own, with the same keywords as ours. Such a statement is known by numbers that our
/// shape does not take, and this returns the first of them. The name in `statement` must not have been consumed.
std::optional<Item> find_foreign_property(Form statement);

ShapeNode read_shape(Form& statement);
MeshNode read_include(Form& statement);
MeshNode read_inline_mesh(Form& statement);
MeshNode read_geosphere(Form& statement);

LightNode read_light(Form& statement);
CameraNode read_camera(Form& statement);
void read_settings(Form& statement);

GroupNode read_group(Form& statement);

}  // namespace rt
