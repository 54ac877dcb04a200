// One pass of the main command: read the scene once, then flatten, render and write each shot.
#pragma once

#include "src/cli/frame_writer.h"
#include "src/cli/progress.h"
#include "src/cli/shots.h"

namespace rt {

class RenderRun {
public:
    explicit RenderRun(const RenderRequest& request) : request_(request), reporter_(request.scene_options.strict) {}

    /// Throws if the scene or an output fails. The frames written before that stay.
    void run();

private:
    void load();
    World flatten_for(const Shot& shot);
    void render(const Shot& shot, ProgressBar& progress, FrameWriter& writer);
    void print_summary(const std::vector<Shot>& shots) const;

    const RenderRequest& request_;
    Reporter reporter_;
    Statistics statistics_;
    Graph graph_;
    TreeCache trees_;
    std::optional<std::array<int, 2>> last_size_;
};

}  // namespace rt
