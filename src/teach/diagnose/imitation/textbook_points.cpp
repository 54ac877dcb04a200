#include "src/teach/diagnose/imitation/textbook_points.h"

#include <algorithm>
#include <utility>

#include "framework/platform/parallel.h"

namespace rt {
namespace {

constexpr int block_side = 4;

/// Fills one row of blocks of `image`, which starts at the row `top`.
void fill_blocks(reference::Tracer& tracer, const Rectangle& area, const Lattice& lattice, int top, Image& image) {
    constexpr float smooth = 3 / 255.0F;
    const auto trace = [&](int x, int y) {
        return trace_textbook_point(tracer, area.x + (x + 0.5 - lattice.margin) / lattice.per_pixel,
                                    area.y + (y + 0.5 - lattice.margin) / lattice.per_pixel);
    };
    Color top_right = trace(0, top), bottom_right = trace(0, top + block_side);
    for (int left = 0; left < image.width; left += block_side) {
        const Color top_left = std::exchange(top_right, trace(left + block_side, top));
        const Color bottom_left = std::exchange(bottom_right, trace(left + block_side, top + block_side));
        const Color low = top_left.min(top_right).min(bottom_left).min(bottom_right);
        const Color high = top_left.max(top_right).max(bottom_left).max(bottom_right);
        const bool is_smooth = (high - low < smooth).all();
        for (int y = top; y < std::min(top + block_side, image.height); ++y) {
            for (int x = left; x < std::min(left + block_side, image.width); ++x) {
                const float across = float(x - left) / block_side, down = float(y - top) / block_side;
                const Color blend = (1 - down) * (top_left + across * (top_right - top_left)) +
                                    down * (bottom_left + across * (bottom_right - bottom_left));
                const Color color = is_smooth ? blend : trace(x, y);
                std::copy_n(color.data(), 3, image.at(x, y));
            }
        }
    }
}

}  // namespace

Color trace_textbook_point(reference::Tracer& tracer, double x, double y) {
    constexpr double brightest = 1e12;  // A vector that is not unit can raise a highlight past the largest float.
    const RenderSettings& settings = tracer.world.settings;
    const reference::Ray ray = tracer.steps.camera_ray(tracer.world.camera, x / settings.width, y / settings.height);
    return reference::trace_whitted(tracer, ray).min(brightest).cast<float>();
}

Image draw_textbook_points(const reference::Scene& scene, const reference::Steps& steps, const Rectangle& area,
                           const Lattice& lattice, int threads) {
    Image image(lattice.points_along(area.width), lattice.points_along(area.height));
    const int bands = (image.height + block_side - 1) / block_side;
    share_jobs(static_cast<std::size_t>(bands), std::min(threads, 1 + bands / 8), [&](const NextJob& next_job) {
        reference::Tracer tracer{scene, scene.world, steps};
        while (const auto band = next_job())
            fill_blocks(tracer, area, lattice, static_cast<int>(*band) * block_side, image);
    });
    return image;
}

}  // namespace rt
