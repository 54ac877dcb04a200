#pragma once

#include <chrono>
#include <mutex>

namespace rt {

/// A bar with the time left. It appears once the work has lasted half a second, and is erased at the end.
class ProgressBar {
public:
    /// `total` is the work to do, in any unit.
    ProgressBar(double total, bool is_shown) : total_(total), is_shown_(is_shown) {}
    ~ProgressBar();

    /// Any thread may call this.
    void advance(double amount);

private:
    using Clock = std::chrono::steady_clock;

    std::mutex updating_;
    double total_;
    double done_ = 0;
    bool is_shown_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace rt
