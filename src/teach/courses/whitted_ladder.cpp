// The order of the steps of `cs184` and `cse167`.
#include "src/teach/courses/ladders.h"

namespace rt::coach {

std::vector<Step> whitted_ladder(const Sketch& blank) {
    if (blank.is_scd()) {
        return {first_output_step(blank), first_outline_step(blank), orientation_step(),      sphere_step(blank),
                edges_step(blank),        ambient_step(blank),       nearest_step(blank),     scale_step(blank),
                rotation_step(blank),     hierarchy_step(blank),     camera_step(blank),      crowd_step(blank),
                diffuse_step(blank),      directional_step(blank),   lights_step(blank),      specular_step(blank),
                clamping_step(blank),     normals_step(blank),       shadows_step(blank),     reach_step(blank),
                contact_step(blank),      falloff_step(blank),       antialiasing_step(blank)};
    }
    return {first_output_step(blank), first_outline_step(blank), orientation_step(),   sphere_step(blank),
            edges_step(blank),        triangles_step(blank),     camera_step(blank),   ambient_step(blank),
            nearest_step(blank),      translate_step(blank),     scale_step(blank),    rotation_step(blank),
            hierarchy_step(blank),    crowd_step(blank),         emission_step(blank), diffuse_step(blank),
            facets_step(blank),       directional_step(blank),   lights_step(blank),   specular_step(blank),
            clamping_step(blank),     falloff_step(blank),       normals_step(blank),  shadows_step(blank),
            reach_step(blank),        contact_step(blank),       mirror_step(blank),   depth_step(blank)};
}

}  // namespace rt::coach
