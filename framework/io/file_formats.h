// Formats that are not scenes or meshes that we read. They are listed so that a message can name them.
#pragma once

#include <string>
#include <string_view>

namespace rt {

struct FileFormat {
    enum class Holds { image, model, scene, materials, archive };

    std::string_view name;
    Holds holds;
    std::string_view extensions;  ///< In lower case, each followed by a space.
    std::string_view signature;   ///< How such a file starts, if that can tell it from a scene or a mesh.
};

/// Both return null for a scene or mesh that we read, and for a format that is not listed.
const FileFormat* format_by_extension(const std::string& path);
const FileFormat* format_by_signature(std::string_view bytes);

}  // namespace rt
