// What the numbers of an MTL entry mean. Where exporters disagree, the reading that suits the most of them wins.
#pragma once

#include "parser/mesh/mtl_file.h"
#include "scd/graph.h"

namespace rt {

/// The colour of a model that gives none.
inline constexpr double model_grey = 0.8;

/// Which of the entry's images could be read.
struct MtlImages {
    bool has_diffuse = false, has_specular = false, has_emission = false;
    bool tints_ambient = false;  ///< `map_Ka` is the same image as `map_Kd`.
};

/// The entry's material, without its maps. `plain` is the colour of an entry with neither `Kd` nor an image.
MaterialNode surface_of(const MtlMaterial& entry, const MtlImages& images, double plain);

/// From 0 to 1: how much of what is seen is the surface, and not what lies behind it.
double opacity_of(const MtlMaterial& entry);

}  // namespace rt
