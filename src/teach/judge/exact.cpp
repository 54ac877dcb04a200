#include "src/teach/judge/exact.h"

#include <algorithm>
#include <cmath>

#include "framework/image/tone_mapping.h"
#include "framework/math/algebra.h"

namespace rt {
namespace {

/// Above this level, levels that wrap round change so fast that they would fit any picture.
constexpr float highest_wrapped_level = 16 * 256;

/// This finds details that are too thin for the default lattice. It too reaches about a quarter of a pixel past the
/// edges. Its points include the pixel's centre and a 3 by 3 grid, where many programs put their samples.
constexpr Lattice fine_lattice{9, 3};

/// A pixel that does not fit so far, with the range of levels that the model has shown around it.
struct Misfit {
    int x = 0, y = 0;
    Color low = Color::Constant(std::numeric_limits<float>::infinity()), high = -low;
    float excess = 0;  ///< The levels by which the pixel misses that range, beyond the tolerance.
};

/// Cuts a picture into the areas that are drawn at one time, so that the points of a lattice need little memory.
std::vector<Rectangle> areas_to_draw(const StudentModel& model, int width, int height) {
    if (model.traits().needs_whole_image) return {{0, 0, width, height}};
    constexpr int side = 63;  // With its margin, this is a whole number of the renderer's tiles.
    std::vector<Rectangle> areas;
    for (int y = 0; y < height; y += side) {
        for (int x = 0; x < width; x += side) {
            areas.push_back({x, y, std::min(side, width - x), std::min(side, height - y)});
        }
    }
    return areas;
}

/// `misfits` must be in the picture's order.
Rectangle bounds_of(const std::vector<Misfit>& misfits) {
    const auto [left, right] =
        std::minmax_element(misfits.begin(), misfits.end(), [](const Misfit& a, const Misfit& b) { return a.x < b.x; });
    return {left->x, misfits.front().y, right->x - left->x + 1, misfits.back().y - misfits.front().y + 1};
}

/// Returns the mean of the points inside one pixel. `x` and `y` count from the corner of the area that was drawn.
Color mean_in_pixel(const Image& points, const Lattice& lattice, int x, int y) {
    const int side = lattice.per_pixel;
    Color sum = Color::Zero();
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            sum += Color(points.at(lattice.margin + x * side + column, lattice.margin + y * side + row));
        }
    }
    return sum / static_cast<float>(side * side);
}

double cost_of(const Misfit& misfit) { return 1 + std::log2(1 + misfit.excess / 4); }

class MisfitFinder {
public:
    MisfitFinder(StudentModel& model, const Bitmap& picture, const Tolerance& tolerance)
        : model_(model), traits_(model.traits()), picture_(picture), tolerance_(tolerance) {}

    /// Returns the pixels of `area` that do not fit on the tolerance's lattice, in the picture's order.
    std::vector<Misfit> find_misfits(const Rectangle& area, bool tries_every_variant) {
        const Lattice& lattice = tolerance_.lattice;
        const Image points = model_.draw(area, lattice, 0);
        std::vector<Misfit> misfits;
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) {
                const int error = error_of(mean_in_pixel(points, lattice, x - area.x, y - area.y), picture_.at(x, y));
                if (error <= tolerance_.levels) continue;
                distance += std::min(error, 32);
                Misfit misfit{x, y};
                if (!widen_range(misfit, points, area, lattice)) misfits.push_back(misfit);
            }
        }
        for (std::size_t variant = 1; variant < traits_.variants && tries_every_variant; ++variant) {
            if (misfits.empty() || !is_worth_drawing(variant, misfits)) continue;
            const Rectangle part = traits_.needs_whole_image ? area : bounds_of(misfits);
            const Image more = model_.draw(part, lattice, variant);
            std::vector<Misfit> remaining;
            for (Misfit& misfit : misfits) {
                if (!widen_range(misfit, more, part, lattice)) remaining.push_back(misfit);
            }
            misfits = std::move(remaining);
        }
        return misfits;
    }

    /// Returns true if the pixel shows a thin detail, which the program's samples met and the lattice missed.
    bool fits_fine_lattice(Misfit misfit) {
        for (std::size_t variant = 0; variant < traits_.variants && can_trace_one_pixel(); ++variant) {
            if (draw_and_widen(misfit, fine_lattice, variant)) return true;
        }
        return false;
    }

    double distance = 0;  ///< `Comparison::distance` of the areas so far.

private:
    bool can_trace_one_pixel() const { return traits_.traces_rays && !traits_.needs_whole_image; }

    /// Where there are many misfits, a few of them tell whether `variant` is worth the time of a render.
    bool is_worth_drawing(std::size_t variant, const std::vector<Misfit>& misfits) {
        constexpr std::size_t many = 128, probes = 8;
        if (misfits.size() < many || !can_trace_one_pixel()) return true;
        for (std::size_t i = 0; i < probes; ++i) {
            Misfit probe = misfits[(2 * i + 1) * misfits.size() / (2 * probes)];
            if (draw_and_widen(probe, tolerance_.lattice, variant)) return true;
        }
        return false;
    }

    int error_of(const Color& expected, const std::uint8_t* levels) const {
        int error = 0;
        for (int c = 0; c < 3; ++c) {
            error = std::max(error, std::abs(stored_level(expected[c], traits_.wraps_levels) - levels[c]));
        }
        return error;
    }

    bool draw_and_widen(Misfit& misfit, const Lattice& lattice, std::size_t variant) {
        const Rectangle pixel{misfit.x, misfit.y, 1, 1};
        return widen_range(misfit, model_.draw(pixel, lattice, variant), pixel, lattice);
    }

    /// Widens the misfit's range by the `points` around it, which were drawn for `area`. Returns true if it now fits.
    bool widen_range(Misfit& misfit, const Image& points, const Rectangle& area, const Lattice& lattice) const {
        const int side = lattice.points_along(1);
        for (int row = 0; row < side; ++row) {
            const float* point =
                points.at((misfit.x - area.x) * lattice.per_pixel, (misfit.y - area.y) * lattice.per_pixel + row);
            for (int column = 0; column < side; ++column, point += 3) {
                misfit.low = misfit.low.min(Color(point));
                misfit.high = misfit.high.max(Color(point));
            }
        }
        const std::uint8_t* const levels = picture_.at(misfit.x, misfit.y);
        misfit.excess = 0;
        for (int c = 0; c < 3; ++c) {
            misfit.excess = std::max(misfit.excess, excess_of(levels[c], misfit.low[c], misfit.high[c]));
        }
        return misfit.excess == 0;
    }

    float excess_of(float level, float low, float high) const {
        const float brightest = traits_.wraps_levels ? highest_wrapped_level : 255;
        low = std::floor(std::clamp(low, 0.0F, brightest)) - static_cast<float>(tolerance_.levels);
        high = std::floor(std::clamp(high, 0.0F, brightest)) + static_cast<float>(tolerance_.levels);
        if (traits_.wraps_levels && high > 255) {
            level += 256 * std::max(0.0F, std::round(((low + high) / 2 - level) / 256));
        }
        return std::max({low - level, level - high, 0.0F});
    }

    StudentModel& model_;
    StudentModel::Traits traits_;
    const Bitmap& picture_;
    Tolerance tolerance_;
};

Color heat_of(int error) {
    const float heat = std::log2(static_cast<float>(error)) / 4;
    return heat < 1 ? Color(heat, 0.25F * (1 - heat), 1 - heat) : Color(1, heat - 1, 0);
}

}  // namespace

int stored_level(float value, bool wraps_levels) {
    return static_cast<int>(std::clamp(std::isnan(value) ? 0 : value, 0.0F, wraps_levels ? 1e9F : 255.0F)) & 255;
}

double Comparison::percent_fitting() const {
    return 100 * static_cast<double>(is_misfit.size() - misfits) / static_cast<double>(is_misfit.size());
}

Comparison compare_exact(StudentModel& model, const Bitmap& picture, const Tolerance& tolerance) {
    const std::size_t pixels = picture.channels.size() / 3;
    Comparison comparison{.is_misfit = std::vector<bool>(pixels), .error = std::vector<std::uint8_t>(pixels)};
    const auto count = [&](const Misfit& misfit) {
        const std::size_t pixel = std::size_t(misfit.y) * std::size_t(picture.width) + std::size_t(misfit.x);
        comparison.is_misfit[pixel] = true;
        comparison.error[pixel] =
            static_cast<std::uint8_t>(std::min(misfit.excess + static_cast<float>(tolerance.levels), 255.0F));
        comparison.cost += cost_of(misfit);
        ++comparison.misfits;
    };

    // The fine lattice is slow, so it is used only while there are few misfits, or while it saves as many as it fails.
    constexpr std::size_t few = 96, most_in_area = 400;
    std::size_t saved = 0;
    MisfitFinder finder(model, picture, tolerance);
    for (const Rectangle& area : areas_to_draw(model, picture.width, picture.height)) {
        const std::vector<Misfit> misfits = finder.find_misfits(area, true);
        const std::size_t most_misfits = misfits.size() <= most_in_area ? few : few / 8;
        for (const Misfit& misfit : misfits) {
            if (comparison.misfits < most_misfits + saved && finder.fits_fine_lattice(misfit)) {
                ++saved;
            } else {
                count(misfit);
            }
        }
    }
    comparison.distance = finder.distance;
    return comparison;
}

double estimate_cost(StudentModel& model, const Bitmap& picture, std::span<const Patch> patches, double enough) {
    MisfitFinder finder(model, picture, {});
    const bool tries_every_variant = model.traits().variants_differ_widely;
    double cost = 0;
    for (const auto& [area, weight] : patches) {
        for (const Misfit& misfit : finder.find_misfits(area, tries_every_variant)) cost += weight * cost_of(misfit);
        if (cost > enough) break;
    }
    return cost;
}

LikeliestPictures draw_likeliest(StudentModel& model, int width, int height) {
    constexpr Lattice lattice{2, 1};
    const bool wraps_levels = model.traits().wraps_levels;
    const auto store = [&](const Color& color, std::uint8_t* levels) {
        for (int c = 0; c < 3; ++c) levels[c] = static_cast<std::uint8_t>(stored_level(color[c], wraps_levels));
    };
    LikeliestPictures pictures{Bitmap(width, height), Bitmap(width, height)};
    for (const Rectangle& area : areas_to_draw(model, width, height)) {
        const Image points = model.draw(area, lattice, 0);
        for (int y = 0; y < area.height; ++y) {
            for (int x = 0; x < area.width; ++x) {
                store(mean_in_pixel(points, lattice, x, y), pictures.smooth.at(area.x + x, area.y + y));
                store(Color(points.at(2 * x + 1, 2 * y + 1)), pictures.jagged.at(area.x + x, area.y + y));
            }
        }
    }
    return pictures;
}

Bitmap draw_heat_map(const Bitmap& picture, const Comparison& comparison) {
    Bitmap map(picture.width, picture.height);
    for (std::size_t pixel = 0; pixel < comparison.error.size(); ++pixel) {
        const std::uint8_t* const own = &picture.channels[3 * pixel];
        if (comparison.is_misfit[pixel]) {
            const Color heat = heat_of(comparison.error[pixel]);
            std::transform(heat.data(), heat.data() + 3, &map.channels[3 * pixel], to_level);
        } else {
            std::fill_n(&map.channels[3 * pixel], 3, static_cast<std::uint8_t>((own[0] + own[1] + own[2]) / 12));
        }
    }
    return map;
}

}  // namespace rt
