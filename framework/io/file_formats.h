// Formats that people give us by mistake or in hope, so that a message can call each by its name.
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

/// Each is null for the formats of scenes and meshes that are read, and for those that are not known.
const FileFormat* format_by_extension(const std::string& path);
const FileFormat* format_by_signature(std::string_view bytes);

}  // namespace rt
