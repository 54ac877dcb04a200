// Mesh files: OBJ with its MTL, PLY and SMF.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "framework/diagnostics.h"
#include "framework/mesh.h"

namespace rt {

/// A name or path, and where its file gave it.
struct Mention {
    std::string text;
    Offset offset = nowhere;
};

struct MeshFile {
    Mesh mesh;
    std::vector<Mention> material_libraries;  ///< From `mtllib`.
    std::vector<Mention> slot_materials;      ///< The `usemtl` name of each slot; empty text for faces before any.
};

/// Parses `source` as its extension says. On an error, reports it and returns nothing.
std::optional<MeshFile> parse_mesh(const Source& source, Diagnostics& diagnostics);

}  // namespace rt
