// The parts from which the courses are put together. Each probe starts as a copy of the sketch `blank`.
#pragma once

#include "src/teach/courses/course.h"
#include "src/teach/courses/sketch.h"

namespace rt::coach {

/// The ladder of `cs184` if `blank` is in SCD, and else that of `cse167`.
std::vector<Step> whitted_ladder(const Sketch& blank);

/// The ladder of `cse168`.
std::vector<Step> path_ladder(const Sketch& blank);

// geometry_steps.cpp

/// Returns a paint that shows whichever terms a program has so far. `channel` is 0 for red, 1 for green or 2 for blue.
Paint marker(int channel);

/// Returns a probe of geometry. Its scene has no lights but the ambient one, and its `lit` scene has two at `eye`.
Probe geometry_probe(std::string name, std::string_view shows, Sketch sketch, Aspect aspect = Aspect::outline,
                     const Vector3& eye = Vector3::Zero());

Step output_step(Probe probe);
Step outline_step(const Sketch& blank, std::vector<Probe> probes);
Step orientation_step();
Step first_output_step(const Sketch& blank);
Step first_outline_step(const Sketch& blank);
Step sphere_step(const Sketch& blank);
Step edges_step(const Sketch& blank);
Step triangles_step(const Sketch& blank);
Step nearest_step(const Sketch& blank);
Step camera_step(const Sketch& blank);
Step crowd_step(const Sketch& blank);
Step antialiasing_step(const Sketch& blank);

// transform_steps.cpp

Step translate_step(const Sketch& blank);
Step scale_step(const Sketch& blank);
Step rotation_step(const Sketch& blank);
Step hierarchy_step(const Sketch& blank);

// shading_steps.cpp

/// The id of the step that shows balls of any radius and place to be right.
inline std::string_view balls_id(const Sketch& blank) { return blank.is_scd() ? "translation" : "spheres"; }

/// Returns `blank` with a matte wall behind z = -10. It is a large ball, since SCD has no other shape.
Sketch with_wall(Sketch blank, const Paint& paint = {.color = {0.9, 0.9, 0.9}, .diffuse = 0.9});

Step ambient_step(const Sketch& blank);
Step emission_step(const Sketch& blank);
Step diffuse_step(const Sketch& blank);
Step facets_step(const Sketch& blank);
Step directional_step(const Sketch& blank);
Step lights_step(const Sketch& blank);
Step specular_step(const Sketch& blank);
Step clamping_step(const Sketch& blank);
Step falloff_step(const Sketch& blank);
Step normals_step(const Sketch& blank);

// ray_steps.cpp

Step shadows_step(const Sketch& blank);
Step reach_step(const Sketch& blank);
Step contact_step(const Sketch& blank);
Step mirror_step(const Sketch& blank);
Step depth_step(const Sketch& blank);

}  // namespace rt::coach
