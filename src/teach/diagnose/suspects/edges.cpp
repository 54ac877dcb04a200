#include "src/teach/diagnose/suspects/edges.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "src/teach/diagnose/suspects/survey.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

/// Five pixels in a row or a column.
struct Crossing {
    static constexpr int reach = 2;

    int x = 0, y = 0;
    bool is_row = true;

    int x_at(int step) const { return is_row ? x + step : x; }
    int y_at(int step) const { return is_row ? y : y + step; }
    int level(const Bitmap& picture, int step, int channel) const {
        return picture.at(x_at(step), y_at(step))[channel];
    }

    /// Returns the height of the step in the middle, less what the slopes on both sides would give.
    int sharpness(const Bitmap& picture) const {
        int most = 0;
        for (int c = 0; c < 3; ++c) {
            const auto rise = [&](int from, int to) {
                return std::abs(level(picture, to, c) - level(picture, from, c));
            };
            most = std::max(most, std::max({rise(-1, 1), rise(-1, 0), rise(0, 1)}) - rise(-2, -1) - rise(1, 2));
        }
        return most;
    }

    /// Returns true if the picture is so dark or so bright on both sides that an edge might not show.
    bool is_clamped(const Bitmap& picture) const {
        const auto is_at_limit = [&](int c) {
            const int before = level(picture, -1, c), after = level(picture, 1, c);
            return std::min(before, after) == 255 || std::max(before, after) < 8;
        };
        return is_at_limit(0) && is_at_limit(1) && is_at_limit(2);
    }

    /// Returns true if all five pixels are alike, as those of a program without shading are.
    bool is_flat(const Bitmap& picture) const {
        for (int step = -reach; step < reach; ++step) {
            const std::uint8_t* const pixel = picture.at(x_at(step), y_at(step));
            if (!std::equal(pixel, pixel + 3, picture.at(x_at(step + 1), y_at(step + 1)))) return false;
        }
        return true;
    }
};

/// Numbers the crossings of a picture, two to a pixel.
class Crossings {
public:
    Crossings(const Bitmap& picture, const std::vector<bool>& is_wrong)
        : width_(picture.width), height_(picture.height), is_wrong_(is_wrong) {}

    Crossing operator[](std::size_t number) const {
        const auto width = static_cast<std::size_t>(width_);
        return {static_cast<int>(number / 2 % width), static_cast<int>(number / 2 / width), number % 2 == 0};
    }

    bool is_wrong(const Crossing& crossing, int step) const {
        return is_wrong_[std::size_t(crossing.y_at(step)) * std::size_t(width_) + std::size_t(crossing.x_at(step))];
    }

    /// Returns the numbers of the crossings that lie inside the picture and pass `test`.
    template <class Test>
    std::vector<std::size_t> find(Test test) const {
        std::vector<std::size_t> found;
        for (int y = Crossing::reach; y < height_ - Crossing::reach; ++y) {
            for (int x = Crossing::reach; x < width_ - Crossing::reach; ++x) {
                const std::size_t number = 2 * (std::size_t(y) * std::size_t(width_) + std::size_t(x));
                if (test(Crossing{x, y, true})) found.push_back(number);
                if (test(Crossing{x, y, false})) found.push_back(number + 1);
            }
        }
        return found;
    }

private:
    int width_, height_;
    const std::vector<bool>& is_wrong_;
};

/// A silhouette has the background on one side. An inner outline parts two shapes, or two faces that meet at an angle.
enum class Outline { none, inner, silhouette };

/// Returns the outline between the pixels that lie `steps` to either side.
Outline outline_at(const SceneAccel& accel, const RenderOptions& options, const Crossing& crossing, int steps) {
    const auto hit_at = [&](int step) {
        return trace_pixel(accel, options, crossing.x_at(step), crossing.y_at(step)).samples.front().rays.front().hit;
    };
    const std::optional<HitTrace> before = hit_at(-steps), after = hit_at(steps);
    if (!before || !after) return before || after ? Outline::silhouette : Outline::none;
    const bool is_bumpy = !accel.world.materials[before->material].maps.empty();
    const bool has_crease = !is_bumpy && before->normal.dot(after->normal) < 0.7;
    return before->shape != after->shape || has_crease ? Outline::inner : Outline::none;
}

}  // namespace

EdgeEvidence compare_edges(World& world, const SceneAccel& accel, const RenderOptions& options, const Bitmap& ours,
                           const Bitmap& theirs, const std::vector<bool>& is_wrong) {
    constexpr int plain = 12, faint = 3;  // These are heights of a step, in levels.
    constexpr std::size_t most_traced = 400;
    const Crossings crossings(ours, is_wrong);
    const auto edges_of = [&](const Bitmap& picture) {
        return crossings.find([&](const Crossing& at) {
            const bool touches = crossings.is_wrong(at, -1) || crossings.is_wrong(at, 0) || crossings.is_wrong(at, 1);
            return touches && at.sharpness(picture) >= plain;
        });
    };
    const auto for_some = [&](const std::vector<std::size_t>& edges, const auto& weigh) {
        const std::vector<std::size_t> some = thin_out(edges, most_traced);
        for (const std::size_t edge : some) weigh(crossings[edge], double(edges.size()) / double(some.size()));
    };

    TrialSettings trial(world);
    trial->samples = 1;
    trial->depth = 0;
    trial->shadows = false;
    EdgeEvidence evidence;
    for_some(edges_of(ours), [&](const Crossing& edge, double weight) {
        const Outline outline = outline_at(accel, options, edge, 1);
        if (outline == Outline::none) return;
        const bool cannot_show = edge.is_clamped(theirs) || (outline == Outline::inner && edge.is_flat(theirs));
        (edge.sharpness(theirs) >= faint ? evidence.kept : cannot_show ? evidence.hidden : evidence.lost) += weight;
    });
    for_some(edges_of(theirs), [&](const Crossing& edge, double weight) {
        if (edge.sharpness(ours) < faint && outline_at(accel, options, edge, 2) == Outline::none)
            evidence.added += weight;
    });
    return evidence;
}

bool is_blank(const Bitmap& picture) {
    return std::equal(picture.channels.begin() + 3, picture.channels.end(), picture.channels.begin());
}

bool has_speckles(const Bitmap& ours, const Bitmap& theirs, const std::vector<bool>& is_wrong) {
    const Crossings crossings(ours, is_wrong);
    double speckles = 0;
    const std::vector<std::size_t> smooth =
        crossings.find([&](const Crossing& at) { return crossings.is_wrong(at, 0) && at.sharpness(ours) < 3; });
    for (const std::size_t number : smooth) {
        const Crossing at = crossings[number];
        const auto sum_at = [&](const Bitmap& picture, int step) {
            return at.level(picture, step, 0) + at.level(picture, step, 1) + at.level(picture, step, 2);
        };
        const auto error = [&](int step) { return sum_at(theirs, step) - sum_at(ours, step); };
        const int middle = error(0), before = error(-1) - middle, after = error(1) - middle;
        const int jump = std::min(std::abs(before), std::abs(after));
        const int our_bend = std::abs(sum_at(ours, -1) - 2 * sum_at(ours, 0) + sum_at(ours, 1));
        speckles += before * after > 0 && jump >= 6 + std::abs(middle) / 16 + 2 * our_bend;
    }
    return speckles > 0.08 * (static_cast<double>(smooth.size()) + 20);
}

}  // namespace rt
