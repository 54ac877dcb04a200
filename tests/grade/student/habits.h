// The ways in which this program can differ from the reference. $STUDENT_HABITS lists those that are on.
#pragma once

#include <cstdlib>
#include <string>

namespace habits {

inline bool has(const std::string& id) {
    const char* listed = std::getenv("STUDENT_HABITS");
    return listed && (' ' + std::string(listed) + ' ').find(' ' + id + ' ') != std::string::npos;
}

// Choices that the assignment leaves open.
inline const bool corner_samples = has("corner-samples");  ///< At 0 and 1/2, with y up.
inline const bool third_samples = has("third-samples");    ///< As those, but y at 1/3 and 5/6.
inline const bool jitter = has("jitter");
inline const bool many_samples = has("many-samples");
inline const bool rounding = has("rounding");
inline const bool clamp_each_sample = has("clamp-each-sample");
inline const bool offset_along_ray = has("offset-along-ray");  ///< Shadow rays start 0.01 on.
inline const bool offset_along_normal = has("offset-along-normal");

// Mistakes. Those that `raytracer diagnose` knows have its ids.
inline const bool flipped_vertically = has("flipped-vertically");
inline const bool flipped_horizontally = has("flipped-horizontally");
inline const bool red_blue_swapped = has("red-blue-swapped");
inline const bool no_ambient = has("no-ambient");
inline const bool directional_light_reversed = has("directional-light-reversed");
inline const bool one_light_only = has("one-light-only");
inline const bool no_specular = has("no-specular");
inline const bool half_vector_highlight = has("half-vector-highlight");
inline const bool ksm_ignored = has("ksm-ignored");
inline const bool no_clamp = has("no-clamp");
inline const bool radius_ignored = has("radius-ignored");
inline const bool last_hit_wins = has("last-hit-wins");
inline const bool object_ray_normalized = has("object-ray-normalized");
inline const bool scale_uniform = has("scale-uniform");
inline const bool rotation_reversed = has("rotation-reversed");
inline const bool transform_order = has("transform-order");
inline const bool normal_not_inverse_transposed = has("normal-not-inverse-transposed");
inline const bool normal_not_transformed = has("normal-not-transformed");
inline const bool group_order = has("group-order");
inline const bool shared_group_drawn_once = has("shared-group-drawn-once");
inline const bool camera_transform_ignored = has("camera-transform-ignored");
inline const bool no_shadows = has("no-shadows");
inline const bool shadow_skips_lights = has("shadow-skips-lights");
inline const bool shadow_past_light = has("shadow-past-light");
inline const bool shadow_stops_short = has("shadow-stops-short");
inline const bool shadow_offset_large = has("shadow-offset-large");
inline const bool no_falloff = has("no-falloff");
inline const bool dead_distance_ignored = has("dead-distance-ignored");
inline const bool no_antialiasing = has("no-antialiasing");
inline const bool antialiasing_one_axis = has("antialiasing-one-axis");
inline const bool blurred = has("blurred");

}  // namespace habits
