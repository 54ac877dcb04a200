// What the textbook renderer leaves to the fast one. It refuses a scene that has any of it, since a picture drawn
// without a feature would pass for the right one.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scd/vocabulary/keywords.h"
#include "src/reference/reference.h"

namespace rt::reference {
namespace {

/// Names, each once, in the order in which they were found.
struct Features {
    std::vector<std::string> names;

    void add_if(bool is_used, std::string_view name) {
        if (is_used && std::find(names.begin(), names.end(), name) == names.end()) names.emplace_back(name);
    }
};

bool traces_paths(const World& world) { return world.settings.integrator.kind == IntegratorKind::path; }

bool has_bounces(const World& world) { return world.settings.depth > 0 || traces_paths(world); }

void check_settings(const World& world, Features& unknown) {
    const RenderSettings& settings = world.settings;
    const IntegratorKind kind = settings.integrator.kind;
    const std::set known{IntegratorKind::whitted, IntegratorKind::path, IntegratorKind::direct,
                         IntegratorKind::analytic};
    unknown.add_if(!known.contains(kind),
                   fmt::format("the integrator '{}'", keywords::integrators[static_cast<std::size_t>(kind)]));
    unknown.add_if(traces_paths(world) && settings.integrator.splitting != 1, "paths with 'splitting'");
    unknown.add_if(traces_paths(world) && settings.integrator.sample_limit > 0, "paths with a 'samplelimit'");
    unknown.add_if(settings.backdrop.has_value(), "a 'backdrop'");
    unknown.add_if(settings.film.normalize != Normalize::off, "a picture with 'normalize'");
    unknown.add_if(settings.film.tone_map.has_value(), "a 'tonemap'");
    unknown.add_if(has_bounces(world) && !settings.compatibility.mirrors_from_behind, "mirrors with (backmirrors 0)");
    unknown.add_if(world.camera.aperture > 0,
                   world.camera.has_round_lens ? "a camera with a 'lensradius'" : "a camera with an 'aperture'");
}

void check_light(const Light& light, Features& unknown) {
    const auto* spot = std::get_if<SpotLight>(&light.emitter);
    unknown.add_if(light.kind() == LightKind::environment, "an 'environment' light");
    unknown.add_if(light.point() && light.point()->edges, "a light with a 'side'");
    unknown.add_if(spot && spot->cone, "a spot light with a 'cone'");
    unknown.add_if(spot && spot->two_sided, "a 'twosided' spot light");
}

bool is_known(const Brdf& brdf) {
    if (const auto* phong = std::get_if<PhongBrdf>(&brdf)) return phong->form != HighlightForm::modified;
    if (const auto* blinn = std::get_if<BlinnBrdf>(&brdf)) return blinn->form == HighlightForm::plain;
    return std::holds_alternative<GgxBrdf>(brdf);
}

void check_material(const World& world, const Material& material, Features& unknown) {
    unknown.add_if(!material.maps.empty() || material.cutout || (material.emission && material.emission->map),
                   "a texture");
    unknown.add_if(!is_known(material.brdf), "a 'brdf' other than phong, blinn, ggx and the normalised modifiedphong");
    unknown.add_if(!material.compatibility.lit_inside, "glass with (litinside 0)");
    const Rgb mirror = rgb(material.mirror).abs();
    if (!has_bounces(world) || !is_specular(material)) return;

    unknown.add_if(material.roughness > 0, "a mirror or glass with 'roughness'");
    unknown.add_if(material.metal.has_value(), "a 'conductor'");
    if (!material.glass) return;
    unknown.add_if(material.glass->has_fresnel, "glass with 'fresnel'");
    unknown.add_if(!material.glass->absorption.isZero(0), "glass with 'absorption'");
    // The rays of such glass double at each hit and never grow faint.
    const double gain = mirror.maxCoeff() + rgb(material.glass->transmission).abs().maxCoeff();
    unknown.add_if(!traces_paths(world) && world.settings.depth > 16 && gain > 1.001,
                   "glass that passes on more light than it receives, at a depth above 16");
}

void check_shape(const World& world, const ShapeInstance& shape, Features& unknown) {
    unknown.add_if(!shape.motion.isZero(0), "'motion' blur");
    const Model* model = model_of(world, shape);
    if (!model) {
        if (!reach_of(shape.kind, world.shape_parameters[shape.definition]))
            unknown.add_if(true, fmt::format("a {}", statement_of(shape.kind).noun));
        return;
    }
    unknown.add_if(shape.has_file_materials && !model->mesh->colors.values.empty(), "a mesh with vertex colours");
    unknown.add_if(model->normals && traces_paths(world), "paths on a smooth mesh");
    const bool has_lamps = !world.lights.empty() && world.lights.back().kind() >= LightKind::shape;
    unknown.add_if(model->normals && has_lamps && !traces_paths(world) && !world.settings.compatibility.simple_lamps,
                   "the light of emitting shapes on a smooth mesh");
    unknown.add_if(model->normals && world.settings.shadows && world.settings.compatibility.smooths_shadows,
                   "a smooth mesh without (Settings (smoothshadows 0))");
}

void check_lamp(const ShapeInstance& lamp, Features& unknown) {
    if (lamp.kind == ShapeKind::quad || lamp.kind == ShapeKind::sphere) return;
    const std::string_view noun = lamp.kind == ShapeKind::mesh ? "mesh" : statement_of(lamp.kind).noun;
    unknown.add_if(true, fmt::format("the light of an emitting {}", noun));
}

/// The materials that some shape has.
std::set<MaterialId> materials_in_use(const World& world) {
    std::set<MaterialId> used;
    for (const ShapeInstance& shape : world.shapes) {
        const Model* model = model_of(world, shape);
        const std::size_t slots = model && shape.has_file_materials ? model->mesh->material_slots.size() : 0;
        if (slots == 0) used.insert(shape.material);
        for (std::uint32_t i = 0; i < slots; ++i) used.insert(material_of(shape, *model->mesh, i));
    }
    return used;
}

}  // namespace

std::vector<std::string> unknown_features(const World& world) {
    Features unknown;
    check_settings(world, unknown);
    for (const ShapeInstance& shape : world.shapes) check_shape(world, shape, unknown);
    for (const MaterialId material : materials_in_use(world)) check_material(world, world.materials[material], unknown);
    for (const Light& light : world.lights) {
        check_light(light, unknown);
        if (const auto* lamp = std::get_if<ShapeLight>(&light.emitter)) check_lamp(world.shapes[lamp->shape], unknown);
    }
    return unknown.names;
}

}  // namespace rt::reference
