#include "scd/assets/mtl_surface.h"

namespace rt {
namespace {

/// Enough bounces to see through a glass and what it holds.
constexpr int model_depth = 8;

Triple as_triple(const Vector3& color) { return {color.x(), color.y(), color.z()}; }

/// MeshLab writes `Tr 1` for an opaque surface.
double stated_opacity(const MtlMaterial& entry) {
    const double transparency = entry.transparency.value_or(0);
    return entry.dissolve.value_or(transparency == 1 ? 1 : 1 - transparency);
}

/// Models 6 and 7 refract. Model 4 is glass too, but Maya gives it to everything, so it needs a `d` as well.
bool is_glass(const MtlMaterial& entry) {
    const int model = entry.illumination;
    return entry.index != 1 && (model == 6 || model == 7 || (model == 4 && stated_opacity(entry) < 1));
}

bool is_mirror(const MtlMaterial& entry) {
    const int model = entry.illumination;
    return model == 3 || model == 5 || model == 8 || ((model == 6 || model == 7) && !is_glass(entry));
}

/// Beside an image, exporters write black for a colour that is not in use.
Vector3 beside_image(const std::optional<Vector3>& color) {
    return color && !color->isZero(0) ? *color : Vector3::Ones();
}

Vector3 diffuse_of(const MtlMaterial& entry, const MtlImages& images, double plain) {
    if (images.has_diffuse) return beside_image(entry.diffuse);
    const bool is_unused = !entry.diffuse || (entry.diffuse_map && entry.diffuse->isZero(0));
    return is_unused ? Vector3::Constant(plain) : *entry.diffuse;
}

void add_transmission(const MtlMaterial& entry, MaterialNode& material) {
    material.kt = 1 - opacity_of(entry);
    // Exporters disagree on whether a bright `Tf` is clear or opaque, so only its hue is taken.
    if (!entry.filter.isZero(0)) material.transmit_color = as_triple(entry.filter / entry.filter.maxCoeff());
    if (!is_glass(entry)) return;
    material.ktn = entry.index;
    material.fresnel = Fresnel::dielectric;
}

}  // namespace

double opacity_of(const MtlMaterial& entry) {
    const double stated = stated_opacity(entry);
    if (is_glass(entry)) return stated == 1 ? 0 : stated;
    return stated == 0 && entry.opacity_map ? 1 : stated;
}

MaterialNode surface_of(const MtlMaterial& entry, const MtlImages& images, double plain) {
    const double opacity = opacity_of(entry);
    MaterialNode material;
    material.color = as_triple(diffuse_of(entry, images, plain));
    material.kd = opacity;
    material.ka = opacity * (images.tints_ambient ? entry.ambient.mean() : 1);
    if (!images.tints_ambient) material.ambient_color = as_triple(entry.ambient);

    material.specular_color = as_triple(images.has_specular ? beside_image(entry.specular) : entry.specular);
    // An exponent near 0 would spread the highlight over the whole surface.
    material.ks = entry.illumination >= 2 && entry.shininess >= 1 ? 1 : 0;
    material.ksp = entry.shininess;
    material.kr = is_mirror(entry) ? opacity : 0;
    if (is_mirror(entry)) material.mirror_color = as_triple(entry.specular);
    if (opacity < 1) add_transmission(entry, material);
    if (opacity < 1 || is_mirror(entry)) material.default_depth = model_depth;

    // Beside an image, `Ke` is only its factor.
    if (images.has_emission) material.emission = as_triple(beside_image(entry.emission));
    if (!entry.emission_map) material.emission = as_triple(entry.emission);
    return material;
}

}  // namespace rt
