// The order of the steps of `cs184` and `cse167`.
#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

/// This step catches a fault that shows only where features meet, such as a light within a group.
Step together_step(const SceneBuilder& blank) {
    const ProbeMaterial matte{.color = {0.9, 0.7, 0.5}, .ambient = 0.12, .diffuse = 0.7};
    const ProbeMaterial glossy{
        .color = {0.5, 0.7, 0.9}, .ambient = 0.1, .diffuse = 0.4, .specular = 0.45, .shininess = 9};
    const Moves group{rotated(25, 0, 0, 1), translated(0.3, 0.2, -5.5)};
    const Moves egg{scaled(1.5, 0.7, 0.9), rotated(35, 2.0 / 7, 3.0 / 7, 6.0 / 7), translated(-0.9, 0.3, 0)};
    SceneBuilder start = blank;
    start.camera({2.4, 1.6, 0.9}, 21, -11, 6).depth(3).ambient_light({0.8, 0.9, 0.7});
    start.directional_light({0.3, 0.6, 1.5}, {0.3, 0.35, 0.4}, {rotated(24, -0.8, 0.6, 0)});

    // A `.test` scene's lights stand outside all transforms.
    const auto scene = [&](SceneBuilder around, const ProbeMaterial& material) {
        around.open(group);
        if (blank.is_scd()) {
            around.point_light({-1.4, 3.2, 4.1}, {3.1, 2.9, 2.4}, {1, 0.6});
        } else {
            around.point_light({-2.3, 2.5, -1.4}, {0.9, 0.85, 0.7}, {0.9, 0.1, 0.02});
        }
        return around.open(egg).ball(material, {0, 0, 0}).close();
    };
    // In SCD nothing glossy stands near another shape, so that a program may have mirrors, which the assignment lacks.
    SceneBuilder shadowed = scene(with_wall(start, matte), blank.is_scd() ? matte : glossy);
    shadowed.ball(matte, {1.7, -0.6, 0.6}, 0.6);
    if (!blank.is_scd()) shadowed.triangle(matte, {-2.4, -2.3, 0.4}, {0.3, -2.6, 0.7}, {-0.9, -1.3, 0.1});
    Step step{.id = "together",
              .title = "Everything together",
              .stage = Stage::diffuse,
              .needs = {"camera", "ambient", "nearest", "rotation", "normals", "directional", "lights", "specular",
                        "shadows"},
              .formula =
                  "Each step works as it did alone. Take the hit, N, L and V in the world's space, and give each "
                  "light and shape the product of all the matrices above it.",
              .method = Method::combination,
              .probes = {{.name = "together",
                          .shows = "shapes in a group, before a wall, under two lights",
                          .scene = shadowed.close().text()}}};
    if (blank.is_scd()) {
        step.probes.push_back({.name = "together-glossy",
                               .shows = "a glossy ellipsoid in a group",
                               .scene = scene(start, glossy).close().text()});
    }
    step.needs =
        joined(step.needs, blank.is_scd() ? Ids{"groups", "falloff"} : Ids{"stack", "facets", "attenuation", "depth"});
    return step;
}

}  // namespace

std::vector<Step> whitted_ladder(const SceneBuilder& blank) {
    if (blank.is_scd()) {
        return {first_output_step(blank), first_outline_step(blank), orientation_step(),       sphere_step(blank),
                edges_step(blank),        ambient_step(blank),       nearest_step(blank),      scale_step(blank),
                rotation_step(blank),     hierarchy_step(blank),     camera_step(blank),       crowd_step(blank),
                diffuse_step(blank),      directional_step(blank),   lights_step(blank),       specular_step(blank),
                clamping_step(blank),     normals_step(blank),       shadows_step(blank),      reach_step(blank),
                contact_step(blank),      falloff_step(blank),       antialiasing_step(blank), together_step(blank)};
    }
    return {first_output_step(blank), first_outline_step(blank), orientation_step(),      sphere_step(blank),
            edges_step(blank),        full_size_step(blank),     triangles_step(blank),   camera_step(blank),
            ambient_step(blank),      nearest_step(blank),       translate_step(blank),   scale_step(blank),
            rotation_step(blank),     hierarchy_step(blank),     crowd_step(blank),       emission_step(blank),
            diffuse_step(blank),      facets_step(blank),        directional_step(blank), lights_step(blank),
            specular_step(blank),     clamping_step(blank),      falloff_step(blank),     normals_step(blank),
            shadows_step(blank),      reach_step(blank),         contact_step(blank),     mirror_step(blank),
            depth_step(blank),        together_step(blank)};
}

}  // namespace rt::coach
