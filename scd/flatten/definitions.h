// From the graph's definitions to the world's plain numbers. Values that make no sense are reported.
#pragma once

#include "scd/flatten/flatten.h"
#include "scd/flatten/frame.h"

namespace rt {

/// Adds the graph's textures. One that anything uses as a colour is prepared as a colour. `world.settings` must be set.
void add_textures(World& world, const Frame& frame);

/// Gives `material` the maps of `node` and its cut-out. Where one needs a texture in another form, that is added.
void attach_maps(const MaterialNode& node, Material& material, World& world, const Frame& frame);

/// Whether colours that are stored as levels, in images and at vertices, are decoded from sRGB for this picture.
bool decodes_srgb(const RenderSettings& settings);

/// Adds the graph's materials, and then black. Unless `is_depth_given`, a world of depth 0 takes the greatest
/// `default_depth` of them, and those that have none lose their mirror and glass.
void add_materials(World& world, bool is_depth_given, const Frame& frame);

/// Returns the light in its own space.
Light make_light(const LightNode& node, const Frame& frame);

/// Returns nothing if the light needs a direction and `world_from_light` gives it none.
std::optional<Light> place_light(Light light, const Affine& world_from_light);

/// Reports what is wrong with a camera wherever it is placed. Returns true if nothing is.
bool check_camera(const CameraNode& node, const Frame& frame);

/// Makes each emitting shape a light, if the integrator samples those.
void add_shape_lights(World& world, const Frame& frame);

/// Returns all the settings but the picture's size. `node` is the camera in use.
RenderSettings make_settings(const CameraNode& node, const FlattenOptions& options, const Frame& frame);

/// Fills in the picture's size and the camera's lens, which depend on each other through the image's aspect.
void set_view(World& world, const CameraNode& node, const FlattenOptions& options, const Frame& frame);

}  // namespace rt
