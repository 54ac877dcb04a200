#include "src/teach/diagnose/search/sample_place.h"

#include <algorithm>
#include <array>

#include "src/teach/diagnose/suspects/survey.h"

namespace rt {
namespace {

constexpr int run_length = 4;

/// Returns the pixels that are numbered `number`. Each pixel starts two runs: one along its row, and one down.
Rectangle run_numbered(std::size_t number, int width) {
    const bool is_row = number % 2 == 0;
    const auto columns = static_cast<std::size_t>(width);
    return {static_cast<int>(number / 2 % columns), static_cast<int>(number / 2 / columns), is_row ? run_length : 1,
            is_row ? 1 : run_length};
}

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

/// Returns the numbers of the runs that cross a sharp edge. An edge goes on in the next line, and a speck does not.
std::vector<std::size_t> find_sharp_edges(const Bitmap& picture) {
    const auto is_sharp = [&](const Rectangle& run) { return has_step(picture, run, 12, 4); };
    const auto goes_on = [&](Rectangle run, int side) {
        const bool is_row = run.width > 1;
        (is_row ? run.y : run.x) += side;
        int& along = is_row ? run.x : run.y;
        const int last = along + 1;
        for (--along; along <= last; ++along) {
            if (is_sharp(run)) return true;
        }
        return false;
    };
    std::vector<std::size_t> edges;
    for (int y = 1; y + run_length < picture.height; ++y) {
        for (int x = 1; x + run_length < picture.width; ++x) {
            const std::size_t first = 2 * (std::size_t(y) * std::size_t(picture.width) + std::size_t(x));
            for (const std::size_t number : {first, first + 1}) {
                const Rectangle run = run_numbered(number, picture.width);
                if (is_sharp(run) && goes_on(run, -1) && goes_on(run, 1)) edges.push_back(number);
            }
        }
    }
    return edges;
}

/// Says of each edge whether the adopted program, with one ray in each pixel, has an edge just there.
std::vector<bool> match_edges(Imitator& imitator, const std::vector<std::size_t>& edges, int width) {
    std::vector<bool> matches;
    for (const std::size_t number : edges) {
        const Rectangle run = run_numbered(number, width);
        const Image ours = imitator.draw(run, {.per_pixel = 1, .margin = 0}, 0);
        matches.push_back(has_step(ours, {0, 0, run.width, run.height}, 3, 2));
    }
    return matches;
}

std::size_t count_matches(const std::vector<bool>& matches) {
    return static_cast<std::size_t>(std::count(matches.begin(), matches.end(), true));
}

}  // namespace

SamplePlace measure_sample_place(Imitator& imitator, const Hypothesis& others, const Bitmap& picture) {
    constexpr std::size_t most_edges = 200, fewest_edges = 16;
    std::vector<const MistakeForm*> shifts;
    for (const MistakeForm& form : mistake_forms()) {
        if (shifts_samples(&form) && form.shows_in(imitator.scene_traits())) shifts.push_back(&form);
    }
    if (shifts.empty()) return {.is_right = true};
    const std::vector<std::size_t> all = find_sharp_edges(picture), edges = thin_out(all, most_edges);
    if (edges.size() < fewest_edges || !imitator.adopt(others)) return {};

    const std::vector<bool> centered = match_edges(imitator, edges, picture.width);
    if (10 * count_matches(centered) >= 9 * edges.size()) return {.is_right = true};
    std::vector<bool> best = centered;
    const MistakeForm* best_shift = nullptr;
    for (const MistakeForm* shift : shifts) {
        imitator.adopt(with_form(others, shift));
        std::vector<bool> matches = match_edges(imitator, edges, picture.width);
        if (count_matches(matches) <= count_matches(best)) continue;
        best = std::move(matches);
        best_shift = shift;
    }

    // A shift is shown if it puts most edges in place, and moves hardly any out of place that were right without it.
    std::size_t gained = 0, lost = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        gained += best[i] && !centered[i];
        lost += centered[i] && !best[i];
    }
    if (2 * count_matches(best) < edges.size()) return {};
    if (gained < fewest_edges + 5 * lost) return {.is_right = best_shift == nullptr};
    return {.shift = best_shift, .pixels = gained * all.size() / edges.size()};
}

}  // namespace rt
