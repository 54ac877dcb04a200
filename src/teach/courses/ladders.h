// The parts from which the courses are put together. Each probe starts as a copy of the builder `blank`.
#pragma once

#include "src/teach/courses/course.h"
#include "src/teach/courses/scene_builder.h"

namespace rt::coach {

/// The ladder of `cs184` if `blank` is in SCD, and else that of `cse167`.
std::vector<Step> whitted_ladder(const SceneBuilder& blank);

/// The ladder of `cse168`.
std::vector<Step> path_ladder(const SceneBuilder& blank);

/// Returns `probe`, marked as a special case.
inline Probe special_case(Probe probe) {
    probe.is_special_case = true;
    return probe;
}

/// Likewise, for a case that rays which leave a surface meet in any scene with that `part`.
inline Probe special_case(Probe probe, Part part) {
    probe.concerns = part;
    return special_case(probe);
}

/// Returns `probe`, marked as making the simpler probes `names` needless once the steps `needs` work.
inline Probe covering(Probe probe, const Ids& names, const Ids& needs = {}) {
    probe.covers = names;
    probe.needs = joined(probe.needs, needs);
    return probe;
}

/// Likewise, for a probe that shows too much at once to be judged by itself.
inline Probe overview(Probe probe, const Ids& names, const Ids& needs = {}) {
    probe.is_overview = true;
    return covering(probe, names, needs);
}

// geometry_steps.cpp

/// Returns a material that shows whichever terms a program has so far. `channel` is 0 for red, 1 for green or 2 for
/// blue.
ProbeMaterial marker(int channel);

/// Returns a probe of geometry. Its scene has no lights but the ambient one, and its `lit` scene has two at `eye`.
Probe geometry_probe(std::string name, std::string_view shows, SceneBuilder scene, Aspect aspect = Aspect::outline,
                     const Vector3& eye = Vector3::Zero());

Step output_step(Probe probe);
Step outline_step(const SceneBuilder& blank, std::vector<Probe> probes);
Step orientation_step();
Step first_output_step(const SceneBuilder& blank);
Step first_outline_step(const SceneBuilder& blank);
Step sphere_step(const SceneBuilder& blank);
Step edges_step(const SceneBuilder& blank);
Step triangles_step(const SceneBuilder& blank);
Step nearest_step(const SceneBuilder& blank);
Step camera_step(const SceneBuilder& blank);
Step crowd_step(const SceneBuilder& blank);
Step full_size_step(const SceneBuilder& blank);
Step antialiasing_step(const SceneBuilder& blank);

// transform_steps.cpp

Step translate_step(const SceneBuilder& blank);
Step scale_step(const SceneBuilder& blank);
Step rotation_step(const SceneBuilder& blank);
Step hierarchy_step(const SceneBuilder& blank);

// shading_steps.cpp

/// The id of the step that shows balls of any radius and place to be right.
inline std::string_view balls_id(const SceneBuilder& blank) { return blank.is_scd() ? "translation" : "spheres"; }

/// Returns `blank` with a matte wall behind z = -10. It is a large ball if it can be, since SCD has no other shape.
SceneBuilder with_wall(SceneBuilder blank, const ProbeMaterial& material = {.color = {0.9, 0.9, 0.9}, .diffuse = 0.9});

Step ambient_step(const SceneBuilder& blank);
Step emission_step(const SceneBuilder& blank);
Step diffuse_step(const SceneBuilder& blank);
Step facets_step(const SceneBuilder& blank);
Step directional_step(const SceneBuilder& blank);
Step lights_step(const SceneBuilder& blank);
Step specular_step(const SceneBuilder& blank);
Step clamping_step(const SceneBuilder& blank);
Step falloff_step(const SceneBuilder& blank);
Step normals_step(const SceneBuilder& blank);

// ray_steps.cpp

Step shadows_step(const SceneBuilder& blank);
Step reach_step(const SceneBuilder& blank);
Step contact_step(const SceneBuilder& blank);
Step mirror_step(const SceneBuilder& blank);
Step depth_step(const SceneBuilder& blank);

}  // namespace rt::coach
