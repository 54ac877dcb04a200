#include "scd/flatten/definitions.h"

namespace rt {
namespace {

constexpr float least_alpha = 1e-3F;  // The least GGX roughness. Floats cannot hold a sharper peak.

Color non_negative(const Triple& values, std::string_view key, const Frame& frame) {
    return {frame.non_negative(values[0], key), frame.non_negative(values[1], key), frame.non_negative(values[2], key)};
}

ComplexIndex conductor_of(const MaterialNode& node, const Frame& frame) {
    return {frame.non_negative(node.conductor[0], "conductor"), frame.non_negative(node.conductor[1], "conductor")};
}

Brdf make_brdf(const MaterialNode& node, const Frame& frame) {
    const float exponent = frame.non_negative(node.ksp, "ksp");
    const HighlightForm modified = node.normalized ? HighlightForm::normalized : HighlightForm::modified;
    switch (node.brdf) {
        case BrdfKind::phong:
            break;
        case BrdfKind::blinn:
            return BlinnBrdf{exponent};
        case BrdfKind::modified_phong:
            return PhongBrdf{exponent, modified};
        case BrdfKind::modified_blinn:
            return BlinnBrdf{exponent, modified};
        case BrdfKind::torrance_sparrow:
            return TorranceSparrowBrdf{exponent, conductor_of(node, frame), node.kd_fresnel};
        case BrdfKind::ggx:
            return GgxBrdf{std::max(frame.single(node.roughness), least_alpha)};
    }
    return PhongBrdf{exponent};
}

std::optional<Glass> make_glass(const MaterialNode& node, int depth, const Frame& frame) {
    const float kt = frame.single(node.kt);
    const float index = frame.non_negative(node.ktn, "ktn");
    const Color tint = frame.color(node.transmit_color.value_or(Triple{1, 1, 1}));
    const bool passes_shadow_rays = depth > 0 && !node.compatibility.opaque_shadow;
    const Glass glass{.transmission = kt * tint,
                      .refraction_index = index == 0 ? 1 : index,
                      .has_fresnel = node.fresnel == Fresnel::dielectric,
                      .absorption = non_negative(node.absorption, "absorption", frame),
                      .shadow_transmission = (kt * tint.min(1)).max(0) * (passes_shadow_rays ? 1 : 0)};
    return kt != 0 ? std::optional(glass) : std::nullopt;
}

/// On glass, `(brdf ggx)` describes the facets of the glass itself. They reflect too, so there is no mirror beside
/// rough ones, and no highlight unless `ks` asks for one.
void put_facets_on_glass(const MaterialNode& node, const Frame& frame, Material& material) {
    if (frame.number(node.ks) == 0) material.brdf = PhongBrdf{0, HighlightForm::normalized};
    if (material.roughness == 0) return;
    material.glass->facet_width = std::max(material.roughness, least_alpha);
    material.mirror = {};
    if (node.kr && frame.number(*node.kr) != 0) {
        frame.warning(node.kr->offset, "rough glass has no mirror ray, so 'kr' is not used",
                      "with (fresnel dielectric), its facets reflect");
    }
}

/// The `depth` decides whether shadows pass through glass.
Material make_material(const MaterialNode& node, int depth, IntegratorKind integrator, const Frame& frame) {
    const auto given_or = [&](const std::optional<Triple>& given, const Reflectance& otherwise) {
        return given ? Reflectance{frame.color(*given), Color::Zero()} : otherwise;
    };
    const auto times = [&](const Value& factor, const Reflectance& color) {
        return Reflectance{frame.single(factor) * color.fixed, frame.single(factor) * color.tinted};
    };
    const float metalness = frame.single(node.ksm);
    const Reflectance color{Color::Zero(), frame.color(node.color)};
    const Reflectance highlight =
        given_or(node.specular_color, {Color::Constant(1 - metalness), metalness * color.tinted});
    const Reflectance& mirror_tint = frame.graph().settings.dialect == Dialect::cs184 ? highlight : color;

    Material material;
    material.ambient = times(node.ka, given_or(node.ambient_color, color));
    material.diffuse = times(node.kd, color);
    material.specular = times(node.ks, highlight);
    material.brdf = make_brdf(node, frame);
    // Where the highlight is a true reflection, a mirror ray of the same strength would count it twice.
    const bool is_path = integrator == IntegratorKind::path;
    const bool highlight_reflects = node.brdf == BrdfKind::ggx || (is_path && is_normalized(material.brdf));
    material.mirror =
        times(node.kr.value_or(highlight_reflects ? 0 : node.ks), given_or(node.mirror_color, mirror_tint));

    if (const ComplexIndex index = conductor_of(node, frame); node.fresnel == Fresnel::conductor)
        material.metal = index;
    material.glass = make_glass(node, depth, frame);
    material.roughness = frame.non_negative(node.roughness, "roughness");
    if (material.glass && node.brdf == BrdfKind::ggx && !frame.graph().settings.compatibility.simple_glass)
        put_facets_on_glass(node, frame, material);
    if (const Color radiance = non_negative(node.emission, "emission", frame); (radiance > 0).any()) {
        material.emission = Emission{radiance, node.two_sided};
    }
    material.compatibility = node.compatibility;

    const bool lacks_ks = node.ks.offset == nowhere && frame.number(node.ks) == 0;
    if (node.kr && frame.number(*node.kr) != 0 && lacks_ks && !node.mirror_color && depth == 0) {
        frame.warning(node.kr->offset, "'kr' is the strength of mirror rays, and there are none at depth 0",
                      "the assignment's \"kr\" is 'ks' here; for mirrors, use --depth");
    }
    return material;
}

}  // namespace

void add_materials(World& world, bool is_depth_given, const Frame& frame) {
    RenderSettings& settings = world.settings;
    const bool takes_default_depths = settings.depth == 0 && !is_depth_given;
    const std::vector<MaterialNode>& nodes = frame.graph().materials;
    if (takes_default_depths) {
        for (const MaterialNode& node : nodes) settings.depth = std::max(settings.depth, node.default_depth);
    }
    for (const MaterialNode& node : nodes) {
        const int depth = takes_default_depths ? node.default_depth : settings.depth;
        Material& material = world.materials.emplace_back(make_material(node, depth, settings.integrator.kind, frame));
        attach_maps(node, material, world, frame);
        if (depth == 0 && settings.depth > 0) {
            material.mirror = {};
            material.glass.reset();
        }
    }
    world.materials.emplace_back();
}

}  // namespace rt
