// Mesh files: OBJ, PLY, SMF and STL.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/io/diagnostics.h"
#include "framework/math/mesh.h"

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
    std::vector<Mention> textures;            ///< From a PLY file's `comment TextureFile`.

    /// Warnings of colours and materials that are not read. They are shown only if the scene gives no material.
    std::vector<Mention> unread_colors;
};

/// True for `.obj`, `.ply`, `.smf` and `.stl`, in any letter case.
bool has_mesh_extension(const std::string& path);

/// As `read_text`, but leaves the bytes of an STL file alone, since a binary one may start with any.
/// Throws `Error` for a file of a format that is known and is not read, such as glTF or an image.
Source read_text_or_mesh(const std::string& path, Pipes pipes = Pipes::refused);

/// Parses PLY, SMF or STL if the extension says so, and else OBJ. On an error, reports it and returns nothing.
std::optional<MeshFile> parse_mesh(const Source& source, Diagnostics& diagnostics);

}  // namespace rt
