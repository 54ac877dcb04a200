// The camera and lights of a model's own scene.
#pragma once

#include "scd/import/flat_scene.h"

namespace rt {

/// Aims a camera that just holds `model`, lights it and chooses the picture's brightness. The model lies from -1 to 1
/// at its widest. What stands in for bounced light is left out if the integrator finds the real thing.
void stage_model(const MeshNode& model, const Affine& world_from_mesh, IntegratorKind integrator, FlatScene& scene);

}  // namespace rt
