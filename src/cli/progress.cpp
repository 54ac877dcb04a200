#include "src/cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/cli/console.h"

namespace rt {
namespace {

std::string format_duration(double seconds) {
    const auto whole = static_cast<long long>(std::ceil(std::min(seconds, 1e9)));
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

ProgressBar::~ProgressBar() {
    if (is_shown_) show_passing_line("");
}

void ProgressBar::advance(double amount) {
    if (!is_shown_) return;
    const std::scoped_lock lock(updating_);
    done_ += amount;
    const Clock::time_point now = Clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + std::chrono::milliseconds(100);

    constexpr std::size_t width = 40;
    const double share = std::min(done_ / total_, 1.0);
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    show_passing_line(fmt::format("[{:<{}}] {:3.0f}%  {} left",
                                  std::string(static_cast<std::size_t>(share * width), '#'), width,
                                  std::floor(100 * share), format_duration(elapsed * (1 - share) / share)));
}

}  // namespace rt
