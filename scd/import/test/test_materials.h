// The material of a `.test` scene, which commands change one part at a time.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "scd/import/flat_scene.h"

namespace rt {

/// The format adds a material's `ambient` as it is. Here that is one ambient light of this strength, with ambient
/// colours that make up for it. It is well below 1 because the path tracer turns ambient light into a sky.
inline constexpr double test_ambient_light = 0.25;

struct TestMaterial {
    Triple ambient{0.2, 0.2, 0.2};
    Triple diffuse{0, 0, 0}, specular{0, 0, 0}, emission{0, 0, 0};
    Value shininess = 1, roughness = 0;
    bool is_ggx = false;
};

/// Gives each distinct state that a shape uses one material of the graph.
class TestMaterials {
public:
    explicit TestMaterials(FlatScene& scene) : scene_(scene) {}

    /// The current state, for the command at `offset` to change.
    TestMaterial& edit(Offset offset);

    MaterialId current();

    /// Gives the materials the meaning that they have under CSE 168's integrators: BRDFs, with no mirror ray.
    void make_physical();

private:
    FlatScene& scene_;
    TestMaterial state_;
    Offset last_edit_ = nowhere;
    std::optional<MaterialId> current_;
    std::map<std::array<double, 15>, MaterialId> ids_;
    std::map<MaterialId, Value> ggx_roughness_;
};

}  // namespace rt
