// Measurements that need only the program's picture.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "src/teach/coach/measurements.h"

namespace rt::coach {
namespace {

int brightness_at(const Bitmap& picture, int x, int y) {
    return *std::max_element(picture.at(x, y), picture.at(x + 1, y));
}

/// Reads a picture by rows, or by columns as if they were rows.
struct Lines {
    const Bitmap& picture;
    bool are_rows = true;

    int count() const { return are_rows ? picture.height : picture.width; }
    int length() const { return are_rows ? picture.width : picture.height; }
    const std::uint8_t* at(int line, int place) const {
        return are_rows ? picture.at(place, line) : picture.at(line, place);
    }
};

int difference(const std::uint8_t* a, const std::uint8_t* b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

/// Counts the in-between pixels where `line` first meets a disc, from its start if `step` is 1 and its end if it is -1.
std::optional<int> blends_at_crossing(const Lines& lines, int line, int step, const Background& background) {
    const int widest = std::max(lines.length() / 50, 4);
    int place = step > 0 ? unjudged_border : lines.length() - 1 - unjudged_border;
    if (!background.holds(lines.at(line, place))) return std::nullopt;
    while (step * (lines.length() / 2 - place) > 0 && background.holds(lines.at(line, place))) place += step;
    const auto height_at = [&](int inward) {
        return difference(lines.at(line, place + step * inward), lines.at(line, place - step));
    };
    // A disc that grows brighter towards its middle has in-between pixels all over.
    const int height = height_at(widest);
    if (height < 16 || 20 * height_at(2 * widest) > 21 * height) return std::nullopt;
    int blends = 0;
    for (int inward = 0; inward < widest; ++inward)
        blends += 20 * height_at(inward) > height && 20 * height_at(inward) < 19 * height;
    return blends;
}

/// The disc's radius, as a share of the picture's side.
constexpr double disc_radius = 0.37;

/// Only this many lines on each side of the middle count, since they cross the edge nearly at right angles. They are
/// just enough for the edge to curve away by two pixels, so that they meet it at every place within a pixel.
int middle_lines(int count) { return std::min(count * 11 / 100, static_cast<int>(2 * std::sqrt(disc_radius * count))); }

std::optional<double> blends_along(const Lines& lines, const Background& background) {
    int blends = 0, crossings = 0;
    const int middle = lines.count() / 2, reach = middle_lines(lines.count());
    for (int line = middle - reach; line < middle + reach; ++line) {
        for (const int step : {1, -1}) {
            const std::optional<int> own = blends_at_crossing(lines, line, step, background);
            if (!own) return std::nullopt;
            blends += *own;
            ++crossings;
        }
    }
    return double(blends) / crossings;
}

using ColorCounts = std::map<std::array<std::uint8_t, 3>, int>;

ColorCounts pixels_by_color(const Bitmap& picture) {
    ColorCounts counts;
    for (std::size_t i = 0; i < picture.channels.size(); i += 3)
        ++counts[{picture.channels[i], picture.channels[i + 1], picture.channels[i + 2]}];
    return counts;
}

bool has_many_specks(const Bitmap& picture, bool counts_bright_ones) {
    int lit = 0, specks = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 1; x + 1 < picture.width; ++x) {
            const int own = brightness_at(picture, x, y);
            const int left = brightness_at(picture, x - 1, y), right = brightness_at(picture, x + 1, y);
            lit += own > 0;
            if (std::abs(left - right) > 10 || left == 0) continue;
            specks += 5 * own < 4 * left - 30 || (counts_bright_ones && 4 * own > 5 * left + 30);
        }
    }
    return specks > 8 + lit / 200;
}

}  // namespace

std::vector<std::string> unwritten_edges(const Bitmap& picture) {
    std::vector<std::string> edges;
    for (const bool are_rows : {true, false}) {
        const Lines lines{picture, are_rows};
        for (const bool is_last : {false, true}) {
            const auto line = [&](int inward) { return is_last ? lines.count() - 1 - inward : inward; };
            int unlike = 0;
            for (int place = 0; place < lines.length(); ++place) {
                const std::uint8_t* const inner = lines.at(line(unjudged_border), place);
                const int step = difference(lines.at(line(0), place), inner);
                const int brightness = *std::max_element(inner, inner + 3);
                // An antialiased edge row may rightly be somewhat darker, where its samples fall outside the window.
                unlike += step > 8 && 10 * step > 9 * std::min(brightness, 255 - brightness);
            }
            if (10 * unlike < 9 * lines.length()) continue;
            edges.emplace_back(are_rows ? (is_last ? "the bottom row" : "the top row")
                                        : (is_last ? "the right column" : "the left column"));
        }
    }
    return edges;
}

std::optional<Blends> count_blends(const Bitmap& picture, const Background& background) {
    const std::optional<double> rows = blends_along({picture, true}, background);
    const std::optional<double> columns = blends_along({picture, false}, background);
    if (!rows || !columns) return std::nullopt;
    const int side = std::min(picture.width, picture.height);
    return Blends{*rows, *columns, middle_lines(side) / (2 * disc_radius * side)};
}

bool has_dark_specks(const Bitmap& picture) { return has_many_specks(picture, false); }
bool has_specks(const Bitmap& picture) { return has_many_specks(picture, true); }

std::size_t count_colors(const Bitmap& picture) { return pixels_by_color(picture).size(); }

bool has_flat_colors(const Bitmap& picture, const Background& background) {
    ColorCounts counts = pixels_by_color(picture);
    std::erase_if(counts, [&](const auto& entry) { return background.holds(entry.first.data()); });
    int shown = 0;
    std::array<int, 3> most{};
    for (const auto& entry : counts) {
        shown += entry.second;
        most[0] = entry.second;
        std::sort(most.begin(), most.end());
    }
    // A light that is far too bright also gives one colour, which is white.
    return shown > 0 && 100 * (most[1] + most[2]) > 88 * shown && 2 * counts[{255, 255, 255}] < shown;
}

}  // namespace rt::coach
