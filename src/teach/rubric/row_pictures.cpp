#include "src/teach/rubric/row_pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "framework/image/image_file.h"
#include "framework/io/path.h"
#include "scd/load.h"
#include "src/reference/reference.h"
#include "src/teach/judge/noisy.h"
#include "src/teach/mistakes/drawing.h"

namespace rt {
namespace {

/// The SCD assignment that follows the spheres adds mirror rays, and some students hand that program in. So a scene
/// that leaves the depth open may also be drawn with this many bounces.
constexpr int open_depth = 8;

bool leaves_depth_open(const Graph& graph, const FlattenOptions& options) {
    const auto has_depth = [](const CameraNode& camera) { return camera.picture.depth.has_value(); };
    return is_scd(graph.source->path) && !options.depth && !graph.settings.picture.depth &&
           std::none_of(graph.cameras.begin(), graph.cameras.end(), has_depth);
}

/// Returns the first of the old pixels along one side that a new pixel covers, and the one after the last.
std::array<int, 2> covered_by(int place, int new_size, int old_size) {
    const double scale = double(old_size) / new_size;
    const auto edge_at = [&](int new_edge) { return static_cast<int>(std::lround(new_edge * scale)); };
    const auto under_center = static_cast<int>((place + 0.5) * scale);
    return scale > 1 ? std::array{edge_at(place), edge_at(place + 1)} : std::array{under_center, under_center + 1};
}

}  // namespace

RowPictures draw_row_pictures(const RowKeys& row, const Graph& graph, const World& world, const FlattenOptions& options,
                              const RenderOptions& render_options, const std::string& cache_folder) {
    const RenderSettings& settings = world.settings;
    const auto cached = [&](std::string_view name, auto draw) -> Bitmap {
        if (cache_folder.empty()) return draw();
        const std::string path = fmt::format("{}/{}x{}-{}.bmp", cache_folder, settings.width, settings.height, name);
        if (!std::filesystem::exists(to_path(path))) write_image(path, draw());
        return std::get<Bitmap>(read_image(path));
    };
    const auto draw_fast = [&](const World& drawn) {
        return render_bitmap(SceneAccel(drawn, render_options.threads), render_options);
    };
    const auto draw_expected = [&] {
        // A picture with noise takes many samples, and the textbook renderer would take minutes over them.
        if (!row.prefers_reference || has_noise(world) || !reference::unknown_features(world).empty()) {
            return draw_fast(world);
        }
        return reference::render(graph, world, {.threads = render_options.threads}).bitmap;
    };
    const auto draw_deeper = [&] {
        World deeper = world;
        deeper.settings.depth = open_depth;
        return draw_fast(deeper);
    };

    RowPictures pictures{.right = {row.image ? *row.image : cached("expected", draw_expected)}};
    if (!row.image && row.measure == Measure::colors && settings.depth < open_depth &&
        leaves_depth_open(graph, options)) {
        pictures.right.push_back(cached("deeper", draw_deeper));
    }
    if (has_noise(world)) pictures.noise_gamma = gamma_of(settings.film);
    // The mistakes of antialiasing stay within each pixel's range, which is why `edges` counts grey pixels instead.
    if (row.measure == Measure::edges) return pictures;
    for (const Mistake* const& mistake : row.mistakes) {
        const auto draw = [&] { return draw_with_mistakes(graph, options, std::span(&mistake, 1), render_options); };
        pictures.mistaken.push_back({mistake->id, cached(mistake->id, draw)});
    }
    return pictures;
}

Bitmap box_filtered(const Bitmap& picture, int width, int height) {
    if (picture.width == width && picture.height == height) return picture;
    Bitmap result(width, height);
    for (int y = 0; y < height; ++y) {
        const auto [top, bottom] = covered_by(y, height, picture.height);
        for (int x = 0; x < width; ++x) {
            const auto [left, right] = covered_by(x, width, picture.width);
            for (int channel = 0; channel < 3; ++channel) {
                double sum = 0;
                for (int row = top; row < bottom; ++row) {
                    for (int column = left; column < right; ++column) sum += picture.at(column, row)[channel];
                }
                result.at(x, y)[channel] =
                    static_cast<std::uint8_t>(std::lround(sum / (bottom - top) / (right - left)));
            }
        }
    }
    return result;
}

}  // namespace rt
