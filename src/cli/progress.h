#pragma once

#include <chrono>
#include <mutex>
#include <optional>

namespace rt {

/// A bar with the time left. It appears once the work has lasted half a second, and is erased at the end.
class ProgressBar {
public:
    ProgressBar(std::size_t pictures, bool is_shown) : pictures_(static_cast<double>(pictures)), is_shown_(is_shown) {}
    ~ProgressBar();

    /// A picture with a time limit is as far on as the clock says, or further if its samples run out first.
    void start_picture(std::optional<double> seconds);

    /// Adds `share` of the current picture to what is done. Any thread may call this.
    void advance(double share);

private:
    using Clock = std::chrono::steady_clock;

    std::mutex updating_;
    double pictures_;
    int started_ = 0;
    double share_ = 0;  ///< This and the next two members describe the current picture.
    std::optional<double> seconds_;
    Clock::time_point picture_start_;
    bool is_shown_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace rt
