#include "src/teach/rubric/corrections.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/diagnose/suspects/edges.h"
#include "src/teach/mistakes/picture_edit.h"

namespace rt {
namespace {

using Levels = std::array<int, 3>;

constexpr std::array<std::string_view, 3> layout_ids{"flipped-vertically", "flipped-horizontally", "red-blue-swapped"};
constexpr std::string_view background_id = "background-not-black", stretch_id = "field-of-view";
constexpr double least_stretch = 1.005, most_stretch = 3;

std::array<Levels, 4> corners_of(const Bitmap& picture) {
    const auto at = [&](int x, int y) { return Levels{picture.at(x, y)[0], picture.at(x, y)[1], picture.at(x, y)[2]}; };
    const int right = picture.width - 1, bottom = picture.height - 1;
    return {at(0, 0), at(0, bottom), at(right, 0), at(right, bottom)};
}

/// Finds a background if three corners share a colour that is not black.
std::optional<Correction> measure_background(const Bitmap& picture) {
    const std::array<Levels, 4> corners = corners_of(picture);
    for (const Levels& color : corners) {
        if (std::count(corners.begin(), corners.end(), color) < 3 || color == Levels{} || is_blank(picture)) continue;
        return make_correction(background_id, {color.begin(), color.end()});
    }
    return std::nullopt;
}

/// Keeps the share of each pixel that white shapes cover, as the background's darkest channel shows it.
Bitmap coverage_against(Bitmap picture, const Levels& background) {
    const auto darkest =
        static_cast<std::size_t>(std::min_element(background.begin(), background.end()) - background.begin());
    const double scale = 255.0 / std::max(1, 255 - background[darkest]);
    for (std::size_t i = 0; i < picture.channels.size(); i += 3) {
        const long level = std::lround(std::max(0, picture.channels[i + darkest] - background[darkest]) * scale);
        std::fill_n(&picture.channels[i], 3, static_cast<std::uint8_t>(level));
    }
    return picture;
}

/// A pixel beside the background may be a blend of it and a shape. It is taken as right, unless blends are measured.
Bitmap without_background(const Bitmap& picture, Levels color, const RowJudge& row) {
    // Red and blue may have been put right since the background was measured.
    const std::array<Levels, 4> corners = corners_of(picture);
    if (std::count(corners.begin(), corners.end(), Levels{color[2], color[1], color[0]}) > 0)
        std::swap(color[0], color[2]);
    if (row.measure == Measure::edges) return coverage_against(picture, color);

    const auto is_background = [&](int x, int y) {
        const std::uint8_t* const levels =
            picture.at(std::clamp(x, 0, picture.width - 1), std::clamp(y, 0, picture.height - 1));
        return std::equal(color.begin(), color.end(), levels,
                          [&](int a, int b) { return std::abs(a - b) <= row.tolerances.levels; });
    };
    const auto touches_background = [&](int x, int y) {
        for (int i = 0; i < 9; ++i) {
            if (is_background(x - 1 + i % 3, y - 1 + i / 3)) return true;
        }
        return false;
    };
    const std::vector<bool> fails = row.compare(picture).is_misfit;
    Bitmap result = picture;
    std::size_t pixel = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x, ++pixel) {
            if (is_background(x, y)) {
                if (fails[pixel]) std::fill_n(result.at(x, y), 3, std::uint8_t{0});
            } else if (touches_background(x, y)) {
                std::copy_n(row.expected().at(x, y), 3, result.at(x, y));
            }
        }
    }
    return result;
}

/// Returns the root mean square distance of the lit pixels from the centre, across and down.
Eigen::Array2d spread_of(const Bitmap& picture) {
    Eigen::Array2d squares = Eigen::Array2d::Zero();
    double lit = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (*std::max_element(picture.at(x, y), picture.at(x, y) + 3) < least_lit_level) continue;
            squares += Eigen::Array2d(x + 0.5 - picture.width / 2.0, y + 0.5 - picture.height / 2.0).square();
            ++lit;
        }
    }
    return (squares / std::max(lit, 1.0)).sqrt();
}

/// Finds a stretch if the shapes are too wide or too tall, as a mistake in the camera's window makes them.
std::optional<Correction> measure_stretch(const Bitmap& picture, const Bitmap& expected) {
    const Eigen::Array2d theirs = spread_of(picture), ours = spread_of(expected);
    if (theirs.min(ours).minCoeff() == 0) return std::nullopt;
    const double largest = (theirs / ours).max(ours / theirs).maxCoeff();
    if (largest <= least_stretch || largest >= most_stretch) return std::nullopt;
    return make_correction(stretch_id, {theirs.x() / ours.x(), theirs.y() / ours.y()});
}

Bitmap unstretched(const Bitmap& picture, double across, double down, const Bitmap& expected) {
    const auto stretched = [](int place, int size, double stretch) {
        return static_cast<int>(std::floor(size / 2.0 + stretch * (place + 0.5 - size / 2.0)));
    };
    Bitmap result = expected;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const int column = stretched(x, picture.width, across), row = stretched(y, picture.height, down);
            if (column < 0 || column >= picture.width || row < 0 || row >= picture.height) continue;
            std::copy_n(picture.at(column, row), 3, result.at(x, y));
        }
    }
    return result;
}

}  // namespace

bool Correction::resamples() const { return mistake->id == stretch_id; }

Correction make_correction(std::string_view id, std::vector<double> numbers) {
    const auto takes = [&](std::size_t count, double least, double most) {
        const auto is_in_range = [&](double number) { return number >= least && number <= most; };
        if (numbers.size() == count && std::all_of(numbers.begin(), numbers.end(), is_in_range)) return;
        throw Error(count == 0 ? fmt::format("{} takes no numbers", id)
                               : fmt::format("{} takes {} numbers from {:.3g} to {:.3g}", id, count, least, most));
    };
    if (id == background_id) {
        takes(3, 0, 255);
    } else if (id == stretch_id) {
        takes(2, 1 / most_stretch, most_stretch);
    } else if (std::find(layout_ids.begin(), layout_ids.end(), id) != layout_ids.end()) {
        takes(0, 0, 0);
    } else {
        throw Error(fmt::format("{} is not a mistake that can be undone", in_quotes(id)));
    }
    return {&find_mistake(id), std::move(numbers)};
}

Bitmap corrected(Bitmap picture, std::span<const Correction> corrections, const RowJudge& row) {
    for (const auto& [mistake, numbers] : corrections) {
        if (mistake->id == background_id) {
            picture = without_background(picture, {int(numbers[0]), int(numbers[1]), int(numbers[2])}, row);
        } else if (mistake->id == stretch_id) {
            picture = unstretched(picture, numbers[0], numbers[1], row.expected());
        } else {
            apply(mistake->forms.front().edit_picture, picture);  // A flip or a swap is its own inverse.
        }
    }
    return picture;
}

std::vector<Correction> find_corrections(const Bitmap& picture, const std::vector<Correction>& known,
                                         const RowJudge& row) {
    const auto add_if_new = [&](std::vector<Correction>& corrections, const std::optional<Correction>& found) {
        const auto is_same = [&](const Correction& other) { return other.mistake == found->mistake; };
        if (found && std::none_of(known.begin(), known.end(), is_same)) corrections.push_back(*found);
    };
    const auto passes = [&](const std::vector<Correction>& corrections) {
        return row.judge(corrected(picture, corrections, row)).passes();
    };

    // Each bit stands for one of `layout_ids`, and the sets with the fewest come first.
    for (const unsigned layout : {0b000U, 0b001U, 0b010U, 0b100U, 0b011U, 0b101U, 0b110U, 0b111U}) {
        std::vector<Correction> corrections;
        for (std::size_t i = 0; i < layout_ids.size(); ++i) {
            if (layout >> i & 1) add_if_new(corrections, make_correction(layout_ids[i], {}));
        }
        corrections.insert(corrections.end(), known.begin(), known.end());
        add_if_new(corrections, measure_background(corrected(picture, corrections, row)));
        if (passes(corrections)) return corrections;
    }
    std::vector<Correction> corrections = known;
    add_if_new(corrections, measure_stretch(corrected(picture, known, row), row.expected()));
    return passes(corrections) ? corrections : known;
}

}  // namespace rt
