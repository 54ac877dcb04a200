// The header of a PLY file, which describes the records that follow it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "parser/mesh/line_reader.h"
#include "parser/mesh/mesh_file.h"

namespace rt {

struct PlyType {
    enum class Kind : std::uint8_t { signed_integer, unsigned_integer, real } kind;
    std::uint8_t bytes;
};

struct PlyProperty {
    std::string_view name;
    PlyType type;
    std::optional<PlyType> count_type;  ///< The type of a list's length. It is absent for a single value.
};

struct PlyElement {
    std::string_view name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
    Offset offset = nowhere;  ///< Where the header gives `count`.
};

struct PlyHeader {
    enum class Format { ascii, little_endian, big_endian } format = Format::ascii;
    std::vector<PlyElement> elements;
    std::vector<Mention> textures;  ///< From `comment TextureFile`, as MeshLab writes it.
};

/// Leaves `line` on `end_header`. Throws `Malformed`, also for counts that the file cannot hold.
PlyHeader read_ply_header(LineReader& line, const Source& source, Diagnostics& diagnostics);

}  // namespace rt
