#include "src/teach/mistakes/mistakes.h"

#include <fmt/format.h>

#include <algorithm>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/mistakes/catalogue/bounces.h"
#include "src/teach/mistakes/catalogue/camera.h"
#include "src/teach/mistakes/catalogue/files.h"
#include "src/teach/mistakes/catalogue/hits.h"
#include "src/teach/mistakes/catalogue/loader.h"
#include "src/teach/mistakes/catalogue/normals.h"
#include "src/teach/mistakes/catalogue/output.h"
#include "src/teach/mistakes/catalogue/paths.h"
#include "src/teach/mistakes/catalogue/shading.h"
#include "src/teach/mistakes/catalogue/shadows.h"
#include "src/teach/mistakes/catalogue/transforms.h"
#include "src/teach/weekend/book_mistakes.h"

namespace rt {
namespace mistakes {

constexpr const Mistake* list[] = {
    &flipped_vertically,
    &flipped_horizontally,
    &red_blue_swapped,
    &no_shadows,
    &shadow_past_light,
    &shadow_acne,
    &no_falloff,
    &no_ambient,
    &emission_ignored,
    &no_specular,
    &camera_transform_ignored,
    &transform_order,
    &normal_not_inverse_transposed,
    &no_clamp,
    &shadow_stops_short,
    &shadow_offset_large,
    &shadow_skips_lights,
    &normal_not_transformed,
    &half_vector_highlight,
    &reflection_vector_highlight,
    &ksm_ignored,
    &dead_distance_ignored,
    &directional_light_reversed,
    &one_light_only,
    &radius_ignored,
    &rotation_reversed,
    &rotation_in_radians,
    &no_bounces,
    &depth_off_by_one,
    &gamma_applied,
    &aspect_ignored,
    &fovy_horizontal,
    &fovx_proportional,
    &fovy_in_radians,
    &fovy_half_angle,
    &matrix_stack,
    &background_not_black,
    &samples_not_averaged,
    &mirror_acne,
    &no_diffuse,
    &flat_shading,
    &normal_inward,
    &always_shadowed,
    &normal_not_normalised,
    &light_vector_not_normalised,
    &view_vector_not_normalised,
    &diffuse_not_clamped,
    &far_root,
    &hits_behind_camera,
    &last_hit_wins,
    &object_space_distance,
    &no_antialiasing,

    // Only path tracers make these.
    &missing_pi,
    &extra_pi,
    &missing_cosine,
    &wrong_light_density,
    &emission_lost,
    &light_two_sided,
    &wrong_density,
    &no_indirect_light,
    &roulette_without_weight,
    &emission_counted_twice,
    &too_noisy,
    &mis_weights,
    &clamp_before_averaging,
    &gamma_before_averaging,
    &gamma_missing,

    // Rubrics use these, and `diagnose` does not search for them. It measures the first.
    &field_of_view,
    &scale_uniform,
    &group_order,
    &shared_group_drawn_once,
    &antialiasing_one_axis,
    &blurred,

    // These were seen in real programs. Several wrap a step that an earlier mistake replaces, so they come last.
    &pixel_corners,
    &rows_off_by_one,
    &edge_not_written,
    &rays_not_from_eye,
    &first_hit_wins,
    &back_faces_culled,
    &shape_missing,
    &ray_direction_as_point,
    &quadratic_precedence,
    &sphere_centre_only,
    &transforms_ignored,
    &axis_not_normalised,
    &point_light_as_direction,
    &directional_light_as_point,
    &normal_keeps_w,
    &ambient_per_light,
    &no_n_dot_l,
    &light_color_ignored,
    &falloff_inverted,
    &highlight_on_unlit_side,
    &highlight_not_clamped,
    &half_vector_of_raw_vectors,
    &view_from_origin,
    &shadows_of_one_kind,
    &shadow_distance_units,
    &shadow_darkens_ambient,
    &shadow_negative_t,
    &shadow_ray_reversed,
    &shadow_ray_at_direction,
    &shadow_overwrites_hit,
    &view_at_camera_in_mirror,
    &black_when_mirror_misses,
    &mirror_weight_of_far_surface,
    &mirror_unweighted,
    &mirror_hit_nearest_to_camera,
    &mirror_per_light,
    &depth_too_low,
    &last_material,
    &attenuation_reset,
    &numbers_cut_to_integers,
    &lamp_is_shaded,
    &nan_samples_dropped,
    &fresnel_of_normal,

    // These show in the file itself.
    &transposed,
    &levels_over_maximum,
    &levels_negative,
    &levels_nan,
    &levels_not_whole,
    &too_many_levels,
    &text_in_picture,
    &text_mode,
    &bmp_offset,
    &bmp_header_padded,
    &bmp_rows_not_padded,
};

}  // namespace mistakes

std::span<const Mistake* const> all_mistakes() {
    static const std::vector<const Mistake*> listed = [] {
        std::vector<const Mistake*> all(std::begin(mistakes::list), std::end(mistakes::list));
        // Those that only readers of "Ray Tracing in One Weekend" make have their wrong code in src/teach/weekend.
        for (const weekend::BookMistake& mistake : weekend::book_mistakes()) {
            const auto has_its_id = [&](const Mistake* other) { return other->id == mistake.id; };
            if (std::none_of(all.begin(), all.end(), has_its_id)) all.push_back(&weekend::words_of(mistake));
        }
        return all;
    }();
    return listed;
}

const Mistake& find_mistake(std::string_view id) {
    for (const Mistake* mistake : all_mistakes()) {
        if (id == mistake->id || (id == mistake->other_id && !id.empty())) return *mistake;
    }
    throw Error(fmt::format("{} is not the id of a mistake; 'raytracer mistakes' lists them", in_quotes(id)));
}

std::span<const MistakeForm> mistake_forms() {
    static const std::vector<MistakeForm> listed = [] {
        std::vector<MistakeForm> forms;
        for (const Mistake* mistake : all_mistakes()) {
            for (MistakeForm form : mistake->forms) {
                reference::Steps steps;
                if (form.make) form.make(steps);
                form.mistake = mistake;
                form.replaces_compose = steps.compose.is_replaced();
                forms.push_back(std::move(form));
            }
        }
        std::stable_partition(forms.begin(), forms.end(), [](const MistakeForm& form) { return !form.is_rare; });
        return forms;
    }();
    return listed;
}

Hypothesis with_form(Hypothesis hypothesis, const MistakeForm* form) {
    std::erase_if(hypothesis, [&](const MistakeForm* rival) {
        return rival->mistake == form->mistake || (rival->part == form->part && !form->part.empty());
    });
    hypothesis.insert(form);
    return hypothesis;
}

Hypothesis without_form(Hypothesis hypothesis, const MistakeForm* form) {
    hypothesis.erase(form);
    return hypothesis;
}

}  // namespace rt
