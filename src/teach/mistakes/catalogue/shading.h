// Mistakes in the terms of Phong's model, and in the lights.
#pragma once

#include <utility>

#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

inline const Mistake no_ambient{
    .id = "no-ambient",
    .stage = Stage::ambient,
    .summary = "The ambient term is missing, so what no light reaches is black.",
    .advice =
        "Add the ambient term once for each hit, outside the loop over lights and whatever the shadow rays say. Check "
        "that the loader keeps the ambient colour or light.",
    .forms = {{.edit_world =
                   [](World& world) {
                       std::erase_if(world.lights,
                                     [](const Light& light) { return light.kind() == LightKind::ambient; });
                   }}},
};

inline const Mistake emission_ignored{
    .id = "emission-ignored",
    .stage = Stage::ambient,
    .summary = "Shapes do not glow.",
    .advice = "Add the material's emission once for each hit, beside its ambient colour.",
    .forms = {{.edit_world =
                   [](World& world) {
                       for (Material& material : world.materials) {
                           if (material.emission) material.emission->radiance = Color::Zero();
                       }
                   }}},
};

inline const Mistake no_diffuse{
    .id = "no-diffuse",
    .stage = Stage::diffuse,
    .summary = "The diffuse term is missing.",
    .advice =
        "For each light add its colour times the diffuse colour times max(0, N.L). If you do, check that N points out "
        "of the shape, and L towards the light.",
    .forms = {{.part = "diffuse", .edit_world = remove_diffuse}},
};

/// The shapes that can hide a light that is behind the surface, in a program that lets its negative N.L count.
enum class HiddenBy { nothing, other_shapes, all_shapes };

inline Rgb visibility_from_behind(const Tracer& tracer, const Light& light, const Surface& at, HiddenBy blockers) {
    if (blockers == HiddenBy::nothing || !tracer.world.settings.shadows) return Rgb::Ones();
    Ray ray = tracer.steps.shadow_ray(tracer, light, at);
    ray.t_min = std::max(ray.t_min, own_surface_reach(at.point));
    if (blockers == HiddenBy::all_shapes) return tracer.steps.visibility(tracer, ray);
    Rgb share = Rgb::Ones();
    for_each_hit(tracer, ray, [&](const Hit& hit) {
        if (hit.shape != at.shape || hit.shape->model)  // Each triangle counts as a shape of its own.
            share *= rgb(tracer.scene.material_at(hit).glass.value_or(Glass{}).shadow_transmission);
    });
    return share;
}

inline MistakeForm count_negative_cosines(HiddenBy blockers) {
    const auto lit_from_both_sides = [blockers](const Tracer& tracer, const Light& light, const Surface& at) -> Rgb {
        const double cosine = at.normal.dot(tracer.steps.to_light(light, at.point));
        if (cosine >= 0) return lit_by(tracer, light, at);
        const Rgb intensity = rgb(light.color) * tracer.steps.falloff(light, at.point);
        const Rgb visible = visibility_from_behind(tracer, light, at, blockers);
        return lit_by(tracer, light, at) + visible * intensity * rgb(at.material->diffuse) * cosine;
    };
    return {.part = "diffuse", .make = [=](Steps& steps) { steps.lit_by = lit_from_both_sides; }};
}

inline const Mistake diffuse_not_clamped{
    .id = "diffuse-not-clamped",
    .stage = Stage::diffuse,
    .summary = "Lights behind a surface darken it.",
    .advice = "Use max(0, N.L), or skip a light whose N.L is negative.",
    .forms = {count_negative_cosines(HiddenBy::nothing), count_negative_cosines(HiddenBy::other_shapes),
              count_negative_cosines(HiddenBy::all_shapes)},
};

inline const Mistake no_specular{
    .id = "no-specular",
    .stage = Stage::highlight,
    .summary = "There are no highlights.",
    .advice =
        "For each light add a highlight. If you do, check that V points from the hit back to the eye, and R or H away "
        "from the surface.",
    .forms = {{.part = "highlight",
               .edit_world =
                   [](World& world) {
                       for (Material& material : world.materials) material.specular = {};
                   }},
              {.sought_in = SoughtIn::paths, .make = drop_specular_lobes}},
};

/// Gives each material that has the plain highlight `Right` the highlight `Wrong`, with the same exponent.
template <class Right, class Wrong>
void exchange_highlights(World& world) {
    for (Material& material : world.materials) {
        const auto* right = std::get_if<Right>(&material.brdf);
        if (right && right->form == HighlightForm::plain) material.brdf = Wrong{right->exponent};
    }
}

inline const Mistake half_vector_highlight{
    .id = "half-vector-highlight",
    .stage = Stage::highlight,
    .summary = "Highlights are too wide.",
    .advice = "They follow Blinn's (N.H)^ksp. This scene asks for Phong's (R.V)^ksp, where R is L mirrored about N.",
    .forms = {{.part = "highlight", .moves_everything = true, .edit_world = exchange_highlights<PhongBrdf, BlinnBrdf>}},
};

inline const Mistake reflection_vector_highlight{
    .id = "reflection-vector-highlight",
    .stage = Stage::highlight,
    .summary = "Highlights are too narrow.",
    .advice =
        "They follow Phong's (R.V)^shininess. This scene asks for Blinn's (N.H)^shininess, where H is L + V, "
        "normalised.",
    .forms = {{.part = "highlight", .edit_world = exchange_highlights<BlinnBrdf, PhongBrdf>}},
};

/// The power is taken before the clamp, so an even exponent turns a negative R.V into light.
inline Rgb highlight_of_signed_cosine(const Surface& at, const Vector3& to_light) {
    const auto* phong = std::get_if<PhongBrdf>(&at.material->brdf);
    if (!phong) return highlight(at, to_light);
    const double lobe = std::pow(reflect(to_light, at.normal).dot(at.to_viewer), phong->exponent);
    return rgb(at.material->specular) * (lobe > 0 ? lobe : 0);
}

inline const Mistake highlight_not_clamped{
    .id = "highlight-not-clamped",
    .stage = Stage::highlight,
    .summary = "A second highlight shows near the rim, where R points away from the viewer.",
    .advice = "Take max(0, R.V) before the power. An even power of a negative number is positive.",
    .forms = {{.part = "highlight", .make = [](Steps& steps) { steps.highlight = highlight_of_signed_cosine; }}},
};

inline const Mistake ksm_ignored{
    .id = "ksm-ignored",
    .stage = Stage::highlight,
    .summary = "Highlights on metals are white.",
    .advice = "The highlight's colour is S = ksm * C + (1 - ksm) * white.",
    .forms = {{.edit_graph =
                   [](Graph& graph, int /*frame*/) {
                       for (MaterialNode& material : graph.materials) material.ksm = 0;
                   }}},
};

inline const Mistake directional_light_reversed{
    .id = "directional-light-reversed",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Directional lights shine from the opposite side.",
    .advice =
        "L points towards the light. In SCD that is the light's +z axis, and in a .test scene its vector as written.",
    .forms = {{.edit_world =
                   [](World& world) {
                       for (Light& light : world.lights) {
                           if (auto* sun = std::get_if<DirectionalLight>(&light.emitter)) sun->axis = -sun->axis;
                       }
                   }}},
};

template <class Iterator>
void darken_all_but_first(Iterator light, Iterator end) {
    bool has_kept_one = false;
    for (; light != end; ++light) {
        if (light->kind() != LightKind::ambient && std::exchange(has_kept_one, true)) light->color = Color::Zero();
    }
}

/// Only the first light shines, or only the last.
inline const Mistake one_light_only{
    .id = "one-light-only",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Besides the ambient term, only one light shines.",
    .advice =
        "Check that the traversal keeps every light, and that the loop over lights adds to the colour and does not "
        "assign it.",
    .forms = {{.part = "loop",
               .edit_world = [](World& world) { darken_all_but_first(world.lights.begin(), world.lights.end()); }},
              {.part = "loop",
               .edit_world = [](World& world) { darken_all_but_first(world.lights.rbegin(), world.lights.rend()); }}},
};

inline const Mistake no_falloff{
    .id = "no-falloff",
    .stage = Stage::falloff,
    .summary = "Point lights do not fade with distance: their falloff or attenuation is ignored.",
    .advice =
        "Multiply the light's colour by (1 / (distance + deaddistance))^falloff or, in a .test scene, by 1 / (c0 + c1 "
        "d + c2 d^2). Take the distance before normalising the vector to the light.",
    .forms = {{.part = "falloff",
               .edit_world =
                   [](World& world) {
                       for (Light& light : world.lights) {
                           if (!light.point()) continue;
                           light.point()->falloff_exponent = 0;
                           light.point()->attenuation.reset();
                       }
                   }}},
};

inline double inverse_of_falloff(const Light& light, const Vector3& point) {
    return light.kind() == LightKind::point ? 1 / falloff(light, point) : falloff(light, point);
}

inline const Mistake falloff_inverted{
    .id = "falloff-inverted",
    .stage = Stage::falloff,
    .summary = "Point lights grow brighter with distance.",
    .advice = "Divide the light's colour by c0 + c1 d + c2 d^2, or by (distance + deaddistance)^falloff, just once.",
    .forms = {{.part = "falloff", .make = [](Steps& steps) { steps.falloff = inverse_of_falloff; }}},
};

inline const Mistake dead_distance_ignored{
    .id = "dead-distance-ignored",
    .stage = Stage::falloff,
    .summary = "Surfaces near a point light are too bright.",
    .advice = "Add the light's deaddistance to the distance before raising it to falloff.",
    .forms = {{.part = "falloff",
               .edit_world =
                   [](World& world) {
                       for (Light& light : world.lights) {
                           if (light.point()) light.point()->dead_distance = 0;
                       }
                   }}},
};

inline void paint_flat(Steps& steps) {
    steps.ambient = [](const Tracer&, const Surface& at) -> Rgb { return rgb(at.material->diffuse); };
}

/// The first form draws each material's own colour, and the second has the ambient term alone.
inline const Mistake flat_shading{
    .id = "flat-shading",
    .stage = Stage::diffuse,
    .second_stage = Stage::ambient,
    .summary = "Each shape has one flat colour: no light is worked out yet.",
    .advice = "For each light add its colour times the diffuse colour times max(0, N.L) to the ambient term.",
    .forms = {{.part = "loop",
               .edit_graph =
                   [](Graph& graph, int /*frame*/) {
                       for (MaterialNode& material : graph.materials) material.kd = 1;
                   },
               .edit_world = remove_direct_light,
               .make = paint_flat},
              {.part = "loop", .edit_world = remove_direct_light}},
};

inline Rgb ambient_for_each_light(const Tracer& tracer, const Surface& at) {
    const std::vector<Light>& lights = tracer.world.lights;
    const auto shines = [](const Light& light) { return light.point() || light.axis(); };
    return ambient(tracer, at) * static_cast<double>(std::count_if(lights.begin(), lights.end(), shines));
}

inline const Mistake ambient_per_light{
    .id = "ambient-per-light",
    .stage = Stage::ambient,
    .summary = "The ambient term is added once for each of the other lights.",
    .advice = "Add the ambient term once for each hit, outside the loop over lights.",
    .forms = {{.make = [](Steps& steps) { steps.ambient = ambient_for_each_light; }}},
};

inline Rgb diffuse_without_cosine(const Surface& at, const Vector3& /*to_light*/) { return rgb(at.material->diffuse); }

inline const Mistake no_n_dot_l{
    .id = "no-n-dot-l",
    .stage = Stage::diffuse,
    .summary = "Lit surfaces are equally bright at every slant.",
    .advice = "Multiply the diffuse term by max(0, N.L).",
    .forms = {{.part = "diffuse", .make = [](Steps& steps) { steps.diffuse = diffuse_without_cosine; }}},
};

inline const Mistake light_color_ignored{
    .id = "light-color-ignored",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Every light shines white, at full strength.",
    .advice = "Multiply the diffuse term and the highlight by the light's colour, channel by channel.",
    .forms = {{.edit_world =
                   [](World& world) {
                       for (Light& light : world.lights) {
                           if (light.point() || light.axis()) light.color = Color::Ones();
                       }
                   }}},
};

/// The program does not test N.L for the highlight, and its shadow rays pass over the shape that they leave.
inline void leak_highlights(Steps& steps) {
    steps.lit_by = [lit = steps.lit_by](const Tracer& tracer, const Light& light, const Surface& at) -> Rgb {
        const Vector3 direction = tracer.steps.to_light(light, at.point);
        if (faces_light(at, direction)) return lit(tracer, light, at);
        return visibility_from_behind(tracer, light, at, HiddenBy::other_shapes) * rgb(light.color) *
               tracer.steps.falloff(light, at.point) * tracer.steps.highlight(at, direction);
    };
}

inline const Mistake highlight_on_unlit_side{
    .id = "highlight-on-unlit-side",
    .stage = Stage::highlight,
    .second_stage = Stage::shadow,
    .summary = "Highlights show on the side of a shape that faces away from the light.",
    .advice =
        "A shape hides a light from its own far side. Skip a light whose N.L is negative, or let shadow rays hit the "
        "shape that they leave.",
    .forms = {{.make = leak_highlights}},
};

}  // namespace rt::mistakes
