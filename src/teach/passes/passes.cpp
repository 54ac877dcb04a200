#include "src/teach/passes/passes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rt {
namespace {

/// Returns `values` with each pixel replaced by `convert(pixel, x, y)`.
template <class Convert>
Image converted(Image values, Convert convert) {
    for (int y = 0; y < values.height; ++y) {
        for (int x = 0; x < values.width; ++x) {
            const Color color = convert(Color(values.at(x, y)), x, y);
            std::copy_n(color.data(), 3, values.at(x, y));
        }
    }
    return values;
}

/// The third channel of the distance pass is the share of samples that hit, and the first counts misses as 0.
float mean_distance(const Color& pixel) { return pixel[2] > 0 ? pixel[0] / pixel[2] : 0; }

float least_distance(const Image& distances) {
    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < distances.channels.size(); i += 3) {
        const float distance = mean_distance(Color(&distances.channels[i]));
        if (distance > 0) least = std::min(least, distance);
    }
    return least;
}

/// The steps are near 199 times those of the R3 sequence, which keeps the colours of close numbers far apart.
Color color_of_shape(std::int64_t number) {
    if (number == 0) return Color::Zero();
    const auto channel = [&](int step) { return static_cast<float>(56 + number * step % 199) / 255; };
    return {channel(163), channel(134), channel(109)};
}

Image to_colors(const Image& values, const SceneAccel& accel, RenderOptions options, RayCounts* counts) {
    const Pass pass = std::exchange(options.pass, Pass::distance);
    if (pass == Pass::shape) {
        return converted(values, [](const Color& pixel, int, int) { return color_of_shape(std::llround(pixel[0])); });
    }
    if (pass == Pass::normal) {
        const Image hits = render_linear(accel, options, {}, counts);
        return converted(values, [&](const Color& mean, int x, int y) { return Color((mean + hits.at(x, y)[2]) / 2); });
    }
    if (pass != Pass::distance) return values;
    const bool is_crop = std::exchange(options.crop, std::nullopt).has_value();
    const float least = is_crop ? least_distance(render_linear(accel, options, {}, counts)) : least_distance(values);
    return converted(values, [&](const Color& pixel, int, int) {
        const float distance = mean_distance(pixel);
        return Color(Color::Constant(distance > 0 ? pixel[2] * least / distance : 0));
    });
}

Image to_exr_values(Image values, Pass pass) {
    if (pass != Pass::distance && pass != Pass::shape) return values;
    return converted(std::move(values),
                     [](const Color& pixel, int, int) { return Color(Color::Constant(mean_distance(pixel))); });
}

bool is_light(Pass pass) {
    return pass != Pass::albedo && pass != Pass::shadow && pass != Pass::normal && pass != Pass::distance &&
           pass != Pass::shape;
}

}  // namespace

void prepare_for_pass(RenderSettings& settings, Pass pass) {
    if (pass == Pass::picture) return;
    const int side = pass == Pass::shape ? 1 : static_cast<int>(std::sqrt(settings.samples));
    settings.samples = side * side;
}

Pictures render_pass(const SceneAccel& accel, const RenderOptions& options, const PicturesWanted& wanted,
                     const TileListener& listener, RayCounts* counts) {
    if (is_light(options.pass)) return render_pictures(accel, options, wanted, listener, counts);
    Image values = render_linear(accel, options, listener, counts);
    Pictures pictures;
    if (wanted.bitmap) pictures.bitmap = develop(to_colors(values, accel, options, counts), {});
    if (wanted.exr) pictures.exr = to_exr_values(std::move(values), options.pass);
    return pictures;
}

}  // namespace rt
