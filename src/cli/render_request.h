// What the user asked the main command for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/cli/frames.h"
#include "src/cli/scene_options.h"

namespace rt {

enum class Renderer { fast, reference };

struct RenderRequest {
    std::string scene;
    std::string output;  ///< Empty if the scene or the default decides.
    SceneOptions scene_options;
    RenderOptions render;
    Renderer renderer = Renderer::fast;
    bool denoise = false;

    std::optional<FrameRange> frames;
    bool all_frames = false;
    double frames_per_second = 25;
    bool skip_existing = false;

    bool stats = false, quiet = false;
    bool show = false, watch = false;

    bool is_animation() const { return frames || all_frames; }
};

/// Throws `UsageError` or `HelpWanted`.
RenderRequest parse_render_request(std::vector<std::string> words);

}  // namespace rt
