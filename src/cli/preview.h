// What `--show` shows.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <thread>

#include "framework/image/kept_frames.h"
#include "framework/platform/window.h"
#include "src/cli/render_request.h"

namespace rt {

/// The window, with a thread of its own that paints it, plays animations and explains the pixels that are clicked.
/// Closing the window does not stop a render. Any thread may call the members.
class Preview {
public:
    /// Null, after a warning, if no window can be opened. `request` must outlive the preview.
    static std::unique_ptr<Preview> open(const RenderRequest& request);

    /// Throws `Error` if no window can be opened.
    explicit Preview(const RenderRequest& request);
    ~Preview();

    /// `graph`, flattened with `options`, is about to be rendered with `settings`.
    /// Another graph than the last starts a new animation.
    void start_picture(std::shared_ptr<const Graph> graph, const FlattenOptions& options,
                       const RenderSettings& settings);
    void add_tile(const Rectangle& place, const Image& colors, const FilmSettings& film);
    void finish_picture(const Bitmap& picture);

    /// Plays the pictures of the latest graph in a loop, if they are an animation.
    void play();

    bool is_closed() const { return is_closed_; }

    /// Returns at once if there has been nothing to show.
    void wait_until_closed();

private:
    using Clock = std::chrono::steady_clock;

    /// What the window shows a picture of.
    struct Subject {
        std::shared_ptr<const Graph> graph;
        FlattenOptions options;
        Rectangle area;  ///< The part of the full image that is shown.
    };

    void run_window();
    void paint();
    void explain_click(double across, double down);

    const RenderRequest& request_;
    std::unique_ptr<Window> window_;  ///< After construction, only `window_thread_` uses this and the next two.
    AccelCache accel_cache_;
    std::weak_ptr<const Graph> graph_of_cache_;

    std::mutex changing_;  ///< Guards the members down to `playing_since_`.
    Subject subject_;
    Bitmap canvas_;
    bool is_canvas_new_ = false;
    KeptFrames kept_frames_{0};
    std::optional<Clock::time_point> playing_since_;

    std::atomic<bool> is_closed_ = false;
    std::thread window_thread_;
};

}  // namespace rt
