// The camera and lights of a model's own scene.
#pragma once

#include "scd/import/flat_scene.h"

namespace rt {

/// Aims a camera that just holds `model`, lights it and chooses the picture's brightness. The model lies from -1 to 1
/// at its widest. The lights suit `integrator`, if the user chose one. Otherwise a model with lamps gets `direct`.
void stage_model(const MeshNode& model, const Affine& world_from_mesh, std::optional<IntegratorKind> integrator,
                 FlatScene& scene);

}  // namespace rt
