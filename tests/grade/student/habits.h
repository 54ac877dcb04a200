// The ways in which this program can differ from the reference.
#pragma once

#include <string>

namespace student {

struct Habits {
    std::string listed;  ///< The ids of the habits that are on, with spaces between them.

    bool has(const std::string& id) const { return (' ' + listed + ' ').find(' ' + id + ' ') != std::string::npos; }

    /// "without-shadows" leaves that feature unwritten, as in a program that is not finished and has no bug.
    bool lacks(const std::string& feature) const { return has("without-" + feature); }

    bool lacks_colors = lacks("colors"), lacks_mirror = lacks("mirror");  ///< These are asked for each ray.

    // Choices that the assignment leaves open.
    bool corner_samples = has("corner-samples");  ///< At 0 and 1/2, with y up.
    bool third_samples = has("third-samples");    ///< As those, but y at 1/3 and 5/6.
    bool jitter = has("jitter");
    bool many_samples = has("many-samples");
    bool rounding = has("rounding");
    bool clamp_each_sample = has("clamp-each-sample");
    bool offset_along_ray = has("offset-along-ray");  ///< Shadow rays start 0.01 on.
    bool offset_along_normal = has("offset-along-normal");

    // Mistakes that src/teach/mistakes lists, under the same ids.
    bool flipped_vertically = has("flipped-vertically");
    bool flipped_horizontally = has("flipped-horizontally");
    bool red_blue_swapped = has("red-blue-swapped");
    bool no_ambient = has("no-ambient");
    bool directional_light_reversed = has("directional-light-reversed");
    bool one_light_only = has("one-light-only");
    bool no_specular = has("no-specular");
    bool half_vector_highlight = has("half-vector-highlight");
    bool ksm_ignored = has("ksm-ignored");
    bool no_clamp = has("no-clamp");
    bool radius_ignored = has("radius-ignored");
    bool last_hit_wins = has("last-hit-wins");
    bool object_ray_normalized = has("object-ray-normalized") || has("object-space-distance");
    bool scale_uniform = has("scale-uniform");
    bool rotation_reversed = has("rotation-reversed");
    bool transform_order = has("transform-order");
    bool normal_not_inverse_transposed = has("normal-not-inverse-transposed");
    bool normal_not_transformed = has("normal-not-transformed");
    bool group_order = has("group-order");
    bool shared_group_drawn_once = has("shared-group-drawn-once");
    bool camera_transform_ignored = has("camera-transform-ignored");
    bool no_shadows = has("no-shadows");
    bool shadow_skips_lights = has("shadow-skips-lights");
    bool shadow_past_light = has("shadow-past-light");
    bool shadow_stops_short = has("shadow-stops-short");
    bool shadow_offset_large = has("shadow-offset-large");
    double large_offset = has("offset-doubled") ? 0.2 : 0.1;  ///< For a scene in which 0.1 would not show.
    bool no_falloff = has("no-falloff");
    bool dead_distance_ignored = has("dead-distance-ignored");
    bool no_antialiasing = has("no-antialiasing");
    bool antialiasing_one_axis = has("antialiasing-one-axis");
    bool blurred = has("blurred");
    bool shadow_acne = has("shadow-acne");
    bool normal_not_normalised = has("normal-not-normalised");
    bool normal_inward = has("normal-inward");
    bool light_vector_not_normalised = has("light-vector-not-normalised");
    bool view_vector_not_normalised = has("view-vector-not-normalised");
    bool diffuse_not_clamped = has("diffuse-not-clamped");
    bool far_root = has("far-root");
    bool hits_behind_camera = has("hits-behind-camera");
    bool background_not_black = has("background-not-black");
    bool samples_not_averaged = has("samples-not-averaged");

    bool axis_not_normalised = has("axis-not-normalised");
    bool flat_shading = has("flat-shading");
    bool normal_keeps_w = has("normal-keeps-w");
    bool point_light_as_direction = has("point-light-as-direction");
    bool directional_light_as_point = has("directional-light-as-point");
    bool view_from_origin = has("view-from-origin");
    bool half_vector_of_raw_vectors = has("half-vector-of-raw-vectors");
    bool highlight_on_unlit_side = has("highlight-on-unlit-side");
    bool shadows_of_one_kind = has("shadows-of-one-kind");
    bool shadow_distance_units = has("shadow-distance-units");
    bool shadow_negative_t = has("shadow-negative-t");
    bool shadow_darkens_ambient = has("shadow-darkens-ambient");
    bool black_when_mirror_misses = has("black-when-mirror-misses");
    bool mirror_weight_of_far_surface = has("mirror-weight-of-far-surface");
    bool mirror_per_light = has("mirror-per-light");
    bool mirror_unweighted = has("mirror-unweighted");
    bool view_at_camera_in_mirror = has("view-at-camera-in-mirror");
    bool pixel_corners = has("pixel-corners");

    // Mistakes that it does not list.
    bool falloff_of_square = has("falloff-of-square");  ///< 1 / (d^falloff + deaddistance).
    bool normal_swizzled = has("normal-swizzled");      ///< Its x and y are exchanged.
    bool dim = has("dim");
    bool white_ambient = has("white-ambient");
    bool cosine_squared = has("cosine-squared");
    bool view_fixed = has("view-fixed");
    bool first_highlight_doubled = has("first-highlight-doubled");
    bool last_light_unshadowed = has("last-light-unshadowed");

    // Mistakes that only show in paths. All but the last two are listed, some under an id that covers several.
    bool bounce_too_many = has("bounce-too-many");
    bool bounce_too_few = has("bounce-too-few");
    bool missing_pi = has("missing-pi");
    bool no_cosine_at_lamp = has("no-cosine-at-lamp");
    bool no_cosine_in_bounce = has("no-cosine-in-bounce");
    bool wrong_density = has("wrong-density");
    bool no_lamp_area = has("no-lamp-area");
    bool emission_counted_twice = has("emission-counted-twice");
    bool emission_lost = has("emission-lost");
    bool roulette_without_weight = has("roulette-without-weight");
    bool mis_averaged = has("mis-averaged");
    bool light_two_sided = has("light-two-sided");
    bool gamma_before_averaging = has("gamma-before-averaging");
    bool clamp_before_averaging = has("clamp-before-averaging");
    bool gamma_missing = has("gamma-missing");
    bool eighth_of_samples = has("eighth-of-samples");
    bool next_event_ignored = has("next-event-ignored");
    bool tenth_too_dark = has("tenth-too-dark");
    bool dim_bounces = has("dim-bounces");
};

}  // namespace student
