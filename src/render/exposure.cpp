#include "src/render/exposure.h"

#include <algorithm>
#include <vector>

#include "framework/io/limits.h"

namespace rt {
namespace {

constexpr int thumbnail_side = 32;

/// The brightest channel of each pixel that is not black, from a grid of pixels the size of a thumbnail.
template <class Channel>
std::vector<double> lit_values(const Pixels<Channel>& picture) {
    std::vector<double> values;
    for (int row = 0; row < thumbnail_side; ++row) {
        for (int column = 0; column < thumbnail_side; ++column) {
            const Channel* rgb = picture.at((2 * column + 1) * picture.width / (2 * thumbnail_side),
                                            (2 * row + 1) * picture.height / (2 * thumbnail_side));
            if (const double value = std::max({rgb[0], rgb[1], rgb[2]}); value > 0) values.push_back(value);
        }
    }
    return values;
}

bool over_a_quarter_reach(const std::vector<double>& values, double level) {
    const auto reaching = std::count_if(values.begin(), values.end(), [&](double value) { return value >= level; });
    return 4 * static_cast<std::size_t>(reaching) > values.size();
}

Image render_thumbnail(World& world, const SceneAccel& accel, const RenderOptions& options) {
    const RenderSettings own = world.settings;
    world.settings.width = world.settings.height = thumbnail_side;
    if (own.integrator.kind != IntegratorKind::path) world.settings.samples = 1;
    world.settings.samples = std::min(world.settings.samples, 64);
    Image thumbnail = render_linear(accel, {.isa = options.isa, .threads = options.threads});
    world.settings = own;
    return thumbnail;
}

}  // namespace

std::optional<double> suggest_exposure(const Bitmap& picture, World& world, const SceneAccel& accel,
                                       const RenderOptions& options) {
    constexpr double well_past_white = 1.25;
    const FilmSettings& film = world.settings.film;
    // A scene that has an exposure or a tone map, or is normalised, has chosen its brightness.
    if (film.exposure != 1 || film.needs_whole_image()) return std::nullopt;
    if (!over_a_quarter_reach(lit_values(picture), 255)) return std::nullopt;

    std::vector<double> light = lit_values(render_thumbnail(world, accel, options));
    if (!over_a_quarter_reach(light, well_past_white)) return std::nullopt;
    std::sort(light.begin(), light.end());
    return std::max(1 / light[light.size() * 9 / 10], limits::least_factor);
}

}  // namespace rt
