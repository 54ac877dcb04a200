// The stages of a ray tracer, as `diagnose` tells them apart.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace rt {

enum class Stage {
    outline,  ///< This covers the camera, transforms and intersection.
    ambient,  ///< This covers emission too.
    diffuse,
    highlight,
    shadow,
    falloff,
    bounce,
    texture,
    output,  ///< This covers all from a ray's colour to the file.
};

constexpr std::string_view name_of(Stage stage) {
    constexpr std::array<std::string_view, 9> names{"outline", "ambient", "diffuse", "highlight", "shadow",
                                                    "falloff", "bounce",  "texture", "output"};
    return names[static_cast<std::size_t>(stage)];
}

}  // namespace rt
