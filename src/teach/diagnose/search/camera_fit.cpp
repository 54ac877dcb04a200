#include "src/teach/diagnose/search/camera_fit.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rt {
namespace {

using Eigen::Vector2d;

constexpr std::size_t fewest_edges = 16;

/// A camera, and the edges that it puts in place.
struct CameraTrial {
    Hypothesis forms;
    EdgeMatches matches;
};

CameraTrial try_camera(Imitator& imitator, const SharpEdges& edges, const Hypothesis& forms) {
    if (!imitator.adopt(forms)) return {forms, {std::vector<bool>(edges.size())}};
    return {forms, edges.match(imitator)};
}

bool matches_nearly_all(const CameraTrial& trial) {
    return 10 * trial.matches.count >= 9 * trial.matches.is_matched.size();
}

std::size_t count_matched_only_by(const CameraTrial& trial, const CameraTrial& other) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < trial.matches.is_matched.size(); ++i) {
        count += trial.matches.is_matched[i] && !other.matches.is_matched[i];
    }
    return count;
}

/// A camera is shown if it puts at least that `share` of the edges in place, and moves hardly any out of place that
/// were right `before`.
bool improves_on(const CameraTrial& trial, const CameraTrial& before, double share) {
    return static_cast<double>(trial.matches.count) >= share * static_cast<double>(trial.matches.is_matched.size()) &&
           count_matched_only_by(trial, before) >= fewest_edges + 5 * count_matched_only_by(before, trial);
}

std::vector<const MistakeForm*> forms_of_part(Imitator& imitator, std::string_view part) {
    std::vector<const MistakeForm*> forms;
    for (const MistakeForm& form : mistake_forms()) {
        if (form.part == part && form.shows_in(imitator.scene_traits())) forms.push_back(&form);
    }
    return forms;
}

/// Returns the camera of `start` with the shift of the samples that suits it best.
CameraTrial with_best_shift(Imitator& imitator, const SharpEdges& edges, const CameraTrial& start) {
    CameraTrial best = start;
    for (const MistakeForm* shift : forms_of_part(imitator, "sample place")) {
        CameraTrial shifted = try_camera(imitator, edges, with_form(start.forms, shift));
        if (shifted.matches.count > best.matches.count) best = std::move(shifted);
    }
    return best;
}

/// A window can be wrong in its size, its width or its height.
const std::array<Vector2d, 3> ways_to_scale{Vector2d(1, 1), Vector2d(1, 0), Vector2d(0, 1)};

Vector2d scaled_along(const Vector2d& scale, const Vector2d& way, double logarithm) {
    return {scale.x() * std::exp(way.x() * logarithm), scale.y() * std::exp(way.y() * logarithm)};
}

/// Finds a window to within a pixel or two, by laying the picture's edges over those of the right picture. That needs
/// no rays, so it can try thousands. A negative scale is a flip.
Vector2d find_rough_window(Imitator& imitator, const std::vector<Vector2d>& places, double reach) {
    const int width = imitator.settings().width, height = imitator.settings().height;
    imitator.adopt({});
    const std::vector<bool> is_near =
        find_pixels_near_edges(imitator.draw({0, 0, width, height}, {.per_pixel = 1, .margin = 0}, 0));
    const auto count_near = [&](const Vector2d& scale) {
        return std::count_if(places.begin(), places.end(), [&](const Vector2d& place) {
            const double x = width / 2.0 + scale.x() * place.x(), y = height / 2.0 + scale.y() * place.y();
            if (x < 0 || y < 0 || x >= width || y >= height) return false;
            return bool{is_near[std::size_t(y) * std::size_t(width) + std::size_t(x)]};
        });
    };
    const auto best_near = [&](const Vector2d& start) {
        constexpr double largest_logarithm = 1.5;
        Vector2d best = start;
        auto most = count_near(best) * 9 / 8;  // Among so many trials, a few edges are always gained by chance.
        for (const Vector2d& way : ways_to_scale) {
            for (int step = 1; step < largest_logarithm * reach; ++step) {
                for (const int sign : {-1, 1}) {
                    const Vector2d scale = scaled_along(start, way, sign * step / reach);
                    const auto count = count_near(scale);
                    if (count <= most) continue;
                    most = count;
                    best = scale;
                }
            }
        }
        return best;
    };
    // Many scenes are nearly symmetric, so a flip must match far more edges.
    Vector2d best = best_near({1, 1});
    for (const Vector2d& flip : {Vector2d(1, -1), Vector2d(-1, 1), Vector2d(-1, -1)}) {
        const Vector2d flipped = best_near(flip);
        if (2 * count_near(flipped) > 3 * count_near(best)) best = flipped;
    }
    return best_near(best);  // The width and the height may both be wrong.
}

/// Moves the traits' `window_scale` and the samples' place in turn, until the edges match no better.
CameraTrial refine_window(Imitator& imitator, const SharpEdges& edges, const Hypothesis& forms, double reach) {
    constexpr double pixels_per_step = 0.4;
    constexpr int steps = 5, most_rounds = 3;
    std::optional<Vector2d>& scale = imitator.scene_traits().window_scale;
    CameraTrial best = try_camera(imitator, edges, forms);
    for (int round = 0; round < most_rounds; ++round) {
        best = with_best_shift(imitator, edges, best);
        const std::size_t before = best.matches.count;
        const Vector2d start = scale.value();
        Vector2d best_scale = start;
        for (const Vector2d& way : ways_to_scale) {
            for (int step = -steps; step <= steps; ++step) {
                scale = scaled_along(start, way, step * pixels_per_step / reach);
                CameraTrial trial = try_camera(imitator, edges, best.forms);
                if (trial.matches.count <= best.matches.count) continue;
                best = std::move(trial);
                best_scale = *scale;
            }
        }
        scale = best_scale;
        if (best.matches.count == before) break;
    }
    // Edges that all run one way leave the other factor open. An even zoom is then the simpler account.
    const Vector2d fitted = scale.value();
    for (const double factor : {fitted.x(), fitted.y()}) {
        scale = Vector2d(factor, factor);
        CameraTrial even = try_camera(imitator, edges, best.forms);
        if (even.matches.count >= best.matches.count) return even;
    }
    scale = fitted;
    return best;
}

const MistakeForm* last_form_of(std::string_view id) {
    const MistakeForm* last = nullptr;
    for (const MistakeForm& form : mistake_forms()) {
        if (form.mistake->id == id) last = &form;
    }
    return last;
}

/// Returns the simplest known mistakes that match the edges about as well as the `fitted` camera does, if any do.
std::optional<CameraTrial> find_known_window(Imitator& imitator, const SharpEdges& edges, const Hypothesis& flips,
                                             const CameraTrial& fitted) {
    std::vector<Hypothesis> candidates{flips};
    for (const Hypothesis& start : std::set<Hypothesis>{{}, flips}) {
        for (const std::string_view part : {"window", "fovy"}) {
            for (const MistakeForm* form : forms_of_part(imitator, part)) {
                if (!fitted.forms.contains(form)) candidates.push_back(with_form(start, form));
            }
        }
    }
    for (const Hypothesis& candidate : candidates) {
        CameraTrial trial = with_best_shift(imitator, edges, try_camera(imitator, edges, candidate));
        if (20 * trial.matches.count >= 19 * fitted.matches.count) return trial;
    }
    return std::nullopt;
}

}  // namespace

SamplePlace measure_sample_place(Imitator& imitator, const SharpEdges& edges, const Hypothesis& others) {
    if (forms_of_part(imitator, "sample place").empty()) return {.is_right = true};
    if (edges.size() < fewest_edges) return {};
    const CameraTrial centered = try_camera(imitator, edges, others);
    if (matches_nearly_all(centered)) return {.is_right = true};
    const CameraTrial best = with_best_shift(imitator, edges, centered);
    if (!improves_on(best, centered, 0.5))
        return {.is_right = best.forms == others && 2 * best.matches.count >= edges.size()};
    return {.shift = *std::find_if(best.forms.begin(), best.forms.end(), shifts_samples),
            .pixels = count_matched_only_by(best, centered) * edges.total() / edges.size()};
}

Hypothesis measure_window(Imitator& imitator, const SharpEdges& edges) {
    if (edges.size() < 2 * fewest_edges) return {};
    CameraTrial unscaled = try_camera(imitator, edges, {});
    if (!matches_nearly_all(unscaled)) unscaled = with_best_shift(imitator, edges, unscaled);
    if (matches_nearly_all(unscaled)) return {};

    // The distances of the farthest edges from the centre turn a change of scale into pixels.
    const std::vector<Vector2d> places = edges.places();
    Vector2d farthest(1, 1);
    for (const Vector2d& place : places) farthest = farthest.cwiseMax(place.cwiseAbs());
    const Vector2d rough = find_rough_window(imitator, places, farthest.maxCoeff());
    Hypothesis flips;
    if (rough.x() < 0) flips.insert(last_form_of("flipped-horizontally"));
    if (rough.y() < 0) flips.insert(last_form_of("flipped-vertically"));

    std::optional<Vector2d>& scale = imitator.scene_traits().window_scale;
    scale = rough.cwiseAbs();
    const Hypothesis measured = with_form(flips, last_form_of("field-of-view"));
    const CameraTrial fitted = refine_window(imitator, edges, measured, farthest.maxCoeff());
    if (fitted.matches.count < unscaled.matches.count + fewest_edges) return {};

    // Other shapes may be out of place too. A known window has no number to fit, so fewer edges are enough to show it.
    if (std::optional<CameraTrial> known = find_known_window(imitator, edges, flips, fitted)) {
        std::erase_if(known->forms, shifts_samples);
        return improves_on(*known, unscaled, 0.3) ? known->forms : Hypothesis{};
    }
    // Where a right program puts its samples can move an edge by most of a pixel.
    const double pixels_moved = (scale.value() - Vector2d(1, 1)).cwiseProduct(farthest).cwiseAbs().maxCoeff();
    if (!improves_on(fitted, unscaled, 0.7)) return {};
    return pixels_moved >= 1 ? measured : flips;
}

}  // namespace rt
