#include "src/teach/diagnose/search/sharp_edges.h"

#include <algorithm>
#include <cmath>

#include "src/teach/diagnose/suspects/survey.h"

namespace rt {
namespace {

constexpr int run_length = 4;

/// Returns true if the middle of a run has a step of `height` levels or more, and `steepness` times those beside it.
template <class Channel>
bool has_step(const Pixels<Channel>& picture, const Rectangle& run, float height, float steepness) {
    const auto rise = [&](int i) {
        const auto at = [&](int j) {
            return run.width > 1 ? picture.at(run.x + j, run.y) : picture.at(run.x, run.y + j);
        };
        const auto level = [&](int j, int c) { return std::clamp(static_cast<float>(at(j)[c]), 0.0F, 255.0F); };
        float most = 0;
        for (int c = 0; c < 3; ++c) most = std::max(most, std::abs(level(i + 1, c) - level(i, c)));
        return most;
    };
    const float step = rise(1);
    return step >= height && step >= steepness * std::max(rise(0), rise(2));
}

bool has_sharp_step(const Bitmap& picture, const Rectangle& run) { return has_step(picture, run, 12, 4); }
bool has_faint_step(const Image& levels, const Rectangle& run) { return has_step(levels, run, 3, 2); }

/// Returns true if the step goes on in the next row or column to that `side`. An edge does, and a speck does not.
bool step_goes_on(const Bitmap& picture, Rectangle run, int side) {
    const bool is_row = run.width > 1;
    (is_row ? run.y : run.x) += side;
    int& along = is_row ? run.x : run.y;
    const int last = along + 1;
    for (--along; along <= last; ++along) {
        if (has_sharp_step(picture, run)) return true;
    }
    return false;
}

/// Visits the runs that lie a pixel or more inside a picture of that size.
template <class Visit>
void for_each_run(int width, int height, Visit visit) {
    for (int y = 1; y + run_length < height; ++y) {
        for (int x = 1; x + run_length < width; ++x) {
            visit(Rectangle{x, y, run_length, 1});
            visit(Rectangle{x, y, 1, run_length});
        }
    }
}

}  // namespace

SharpEdges::SharpEdges(const Bitmap& picture) : center_(picture.width / 2.0, picture.height / 2.0) {
    constexpr std::size_t most_edges = 200;
    std::vector<Rectangle> all;
    std::vector<std::size_t> numbers;
    for_each_run(picture.width, picture.height, [&](const Rectangle& run) {
        if (!has_sharp_step(picture, run) || !step_goes_on(picture, run, -1) || !step_goes_on(picture, run, 1)) return;
        numbers.push_back(all.size());
        all.push_back(run);
    });
    total_ = all.size();
    for (const std::size_t number : thin_out(numbers, most_edges)) runs_.push_back(all[number]);
}

std::vector<Eigen::Vector2d> SharpEdges::places() const {
    std::vector<Eigen::Vector2d> places;
    places.reserve(runs_.size());
    for (const Rectangle& run : runs_) {
        places.emplace_back(Eigen::Vector2d(run.x + run.width / 2.0, run.y + run.height / 2.0) - center_);
    }
    return places;
}

EdgeMatches SharpEdges::match(Imitator& imitator) const {
    EdgeMatches matches;
    for (const Rectangle& run : runs_) {
        const Image ours = imitator.draw(run, {.per_pixel = 1, .margin = 0}, 0);
        matches.is_matched.push_back(has_faint_step(ours, {0, 0, run.width, run.height}));
        matches.count += matches.is_matched.back();
    }
    return matches;
}

std::vector<bool> find_pixels_near_edges(const Image& levels) {
    std::vector<bool> is_near(levels.channels.size() / 3);
    for_each_run(levels.width, levels.height, [&](const Rectangle& run) {
        if (!has_faint_step(levels, run)) return;
        for (int y = run.y; y < run.y + run.height; ++y) {
            std::fill_n(is_near.begin() + std::ptrdiff_t{y} * levels.width + run.x, run.width, true);
        }
    });
    return is_near;
}

}  // namespace rt
