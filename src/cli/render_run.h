// One pass of the main command: read the scene once, then flatten, render and write each shot.
#pragma once

#include "src/cli/denoiser.h"
#include "src/cli/frame_writer.h"
#include "src/cli/preview.h"
#include "src/cli/progress.h"
#include "src/cli/shots.h"

namespace rt {

/// What is told of the progress of a run. Any member may be null.
struct RunObservers {
    Preview* preview = nullptr;
    std::function<void(const Graph&)> after_loading;  ///< Even of a broken scene.
    std::function<void()> after_tile;                 ///< From any thread. It may throw to end the run.
};

class RenderRun {
public:
    RenderRun(const RenderRequest& request, RunObservers observers)
        : request_(request), observers_(std::move(observers)), reporter_(request.scene_options.strict) {}

    /// Throws if the scene or an output fails. The frames written before that stay.
    void run();

private:
    void load();
    World flatten_for(const Shot& shot);
    void note_if_burnt_out(const Bitmap& picture, World& world, const SceneAccel& accel);
    void render(const Shot& shot, bool is_last, ProgressBar& progress, FrameWriter& writer);
    void print_summary(const std::vector<Shot>& shots) const;

    const RenderRequest& request_;
    RunObservers observers_;
    Reporter reporter_;
    Statistics statistics_;
    std::shared_ptr<Graph> graph_ = std::make_shared<Graph>();  ///< The preview may keep it for longer.
    AccelCache accel_cache_;
    std::optional<Denoiser> denoiser_;
    std::optional<std::array<int, 2>> last_size_;
    double pixels_traced_ = 0;
    bool has_noted_exposure_ = false;
    bool may_be_blank_ = true;  ///< The latest picture, and in an animation all before it.
};

}  // namespace rt
