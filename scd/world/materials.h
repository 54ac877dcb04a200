// Textures and materials, as plain numbers.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "framework/image/image.h"
#include "framework/math/algebra.h"
#include "scd/vocabulary/choices.h"
#include "scd/vocabulary/compatibility.h"

namespace rt {

/// See `TextureNode` for the members' meanings.
struct Texture {
    TextureKind kind = TextureKind::image;
    float gain = 1, bump = 1;

    std::shared_ptr<const Raster> raster;
    Filter filter = Filter::bilinear;
    TexelOrigin origin = TexelOrigin::center;
    float tiles_u = 1, tiles_v = 1;
    float shift_u = 0, shift_v = 0;
    bool is_srgb = false;  ///< Each texel is decoded from sRGB before it is filtered.

    TextureSpace space = TextureSpace::object;
    double scale = 1, shift = 0;
    Color dark = Color::Zero(), light = Color::Ones();
    NoiseStyle style = NoiseStyle::patchy;
    std::vector<int> permutation;
};

/// A coefficient of the shading formula: `fixed + tinted * texel`, where the texel is a colour map's, or else white.
struct Reflectance {
    Color fixed = Color::Zero();
    Color tinted = Color::Zero();

    Color untextured() const { return fixed + tinted; }
};

/// A metal's index of refraction: `real` + i `imaginary`.
struct ComplexIndex {
    float real = 1, imaginary = 0;
};

/// The highlight as the assignment has it; the same times N.L; or that, scaled to conserve energy.
enum class HighlightForm { plain, modified, normalized };

struct PhongBrdf {
    float exponent = 0;
    HighlightForm form = HighlightForm::plain;
};

struct BlinnBrdf {
    float exponent = 0;
    HighlightForm form = HighlightForm::plain;
};

struct TorranceSparrowBrdf {
    float exponent = 0;
    ComplexIndex index;
    bool dims_diffuse = false;  ///< The diffuse term loses the share that the facets reflect.
};

struct GgxBrdf {
    float alpha = 1;
};

/// The list of BRDFs. Each has its `evaluate`, `sample` and `pdf` in src/render/materials/.
using Brdf = std::variant<PhongBrdf, BlinnBrdf, TorranceSparrowBrdf, GgxBrdf>;

/// Whether `brdf` is meant to reflect no more light than it receives.
inline bool is_normalized(const Brdf& brdf) {
    if (const auto* phong = std::get_if<PhongBrdf>(&brdf)) return phong->form == HighlightForm::normalized;
    if (const auto* blinn = std::get_if<BlinnBrdf>(&brdf)) return blinn->form == HighlightForm::normalized;
    return true;
}

/// Whether `brdf` is made of microfacets, which reflect at a grazing angle whatever their colour.
inline bool has_facets(const Brdf& brdf) {
    return std::holds_alternative<GgxBrdf>(brdf) || std::holds_alternative<TorranceSparrowBrdf>(brdf);
}

struct Glass {
    Color transmission = Color::Zero();
    float refraction_index = 1;
    bool has_fresnel = false;  ///< Whether part of `transmission` is mirrored, as Fresnel's equations have it.
    Color absorption = Color::Zero();
    Color shadow_transmission = Color::Zero();  ///< The share of a shadow ray that passes one surface.
    float facet_width = 0;                      ///< GGX's alpha, or 0 for smooth glass.
};

struct Emission {
    Color radiance = Color::Zero();
    bool two_sided = false;
    std::optional<TextureId> map;  ///< Multiplies the radiance.
};

/// The default is black.
struct Material {
    Reflectance ambient;   ///< ka C
    Reflectance diffuse;   ///< kd C
    Reflectance specular;  ///< ks S
    Reflectance mirror;
    Brdf brdf;

    std::optional<ComplexIndex> metal;  ///< This metal's reflectance scales the mirror ray.
    std::optional<Glass> glass;
    float roughness = 0;  ///< It blurs the mirror and refracted rays.
    std::optional<Emission> emission;

    std::vector<TextureMap> maps;
    std::optional<TextureId> cutout;  ///< The surface is not there where this is under 1/2.
    Compatibility::OfMaterial compatibility;
};

}  // namespace rt
