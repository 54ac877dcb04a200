// `--denoise`, by way of the program in src/denoiser/.
#pragma once

#include <filesystem>

#include "src/render/render.h"

namespace rt {

class Denoiser {
public:
    /// Throws `Error`, with the command that gets it, if the program has not been built.
    Denoiser();

    /// Cleans `colors`, which were rendered with `options`. `world` is that of `accel`, and is as it was afterwards.
    void clean(Image& colors, World& world, const SceneAccel& accel, const RenderOptions& options) const;

private:
    std::filesystem::path program_;
};

}  // namespace rt
