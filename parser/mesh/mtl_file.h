// Wavefront MTL, the materials of an OBJ file.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "parser/mesh/mesh_file.h"

namespace rt {

struct MtlMap {
    Mention file;
    std::array<double, 2> tiles{1, 1};   ///< `-s`
    std::array<double, 2> origin{0, 0};  ///< `-o`
    double strength = 1;                 ///< `-bm`
    std::optional<bool> is_srgb;         ///< `-colorspace`
};

/// A `newmtl` entry as it is written. Exporters disagree on what its lines mean: see `scd/assets/mtl_surface.h`.
struct MtlMaterial {
    std::string name;
    Offset offset = nowhere;
    Vector3 ambient = Vector3::Zero();   ///< `Ka`
    std::optional<Vector3> diffuse;      ///< `Kd`
    Vector3 specular = Vector3::Zero();  ///< `Ks`
    Vector3 emission = Vector3::Zero();  ///< `Ke`
    Vector3 filter = Vector3::Ones();    ///< `Tf`
    double shininess = 0;                ///< `Ns`, which is not negative
    double index = 1;                    ///< `Ni`, which is positive
    std::optional<double> dissolve;      ///< `d`, from 0 to 1
    std::optional<double> transparency;  ///< `Tr`, from 0 to 1
    int illumination = 2;                ///< `illum`

    std::optional<MtlMap> ambient_map, diffuse_map, specular_map, emission_map, opacity_map, bump_map, normal_map;

    std::vector<Mention> skipped;  ///< The keywords and options that would change the picture, and are not kept.
};

struct MtlFile {
    std::vector<MtlMaterial> materials;
    std::vector<Mention> images;  ///< Every one that any line names.
};

/// A bad line gets a warning, and is left out.
MtlFile parse_mtl(const Source& source, Diagnostics& diagnostics);

}  // namespace rt
