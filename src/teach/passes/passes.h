// One term or fact of every pixel, as a picture. docs/debugging.md gives each formula for students to copy.
#pragma once

#include <array>
#include <string_view>

#include "src/render/render.h"

namespace rt {

struct NamedPass {
    std::string_view name;
    Pass pass;
};

/// The passes stand in the order in which a student writes them.
inline constexpr std::array<NamedPass, 9> named_passes{{
    {"shape", Pass::shape},
    {"depth", Pass::distance},
    {"normals", Pass::normal},
    {"ambient", Pass::ambient},
    {"diffuse", Pass::diffuse},
    {"highlight", Pass::highlight},
    {"shadow", Pass::shadow},
    {"bounce", Pass::bounce},
    {"albedo", Pass::albedo},
}};

/// Sets the number of samples for `pass`. Shapes' numbers have no mean, so that pass takes one; the rest take a grid.
void prepare_for_pass(RenderSettings& settings, Pass pass);

/// This is `render_pictures` for any `options.pass`. The bitmap is made to be looked at, and the EXR holds the values
/// themselves. The world's settings must have been through `prepare_for_pass`.
Pictures render_pass(const SceneAccel& accel, const RenderOptions& options, const PicturesWanted& wanted,
                     const TileListener& listener = {}, RayCounts* counts = nullptr);

}  // namespace rt
