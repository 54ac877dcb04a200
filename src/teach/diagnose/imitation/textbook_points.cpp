#include "src/teach/diagnose/imitation/textbook_points.h"

#include <algorithm>
#include <utility>

#include "framework/platform/parallel.h"

namespace rt {
namespace {

constexpr int block_side = 4;

Color trace_center(reference::Tracer& tracer, int x, int y) {
    constexpr double brightest = 1e12;  // A vector that is not unit can raise a highlight past the largest float.
    const RenderSettings& settings = tracer.world.settings;
    const reference::Ray ray =
        tracer.steps.camera_ray(tracer.world.camera, (x + 0.5) / settings.width, (y + 0.5) / settings.height);
    return reference::trace_whitted(tracer, ray).min(brightest).cast<float>();
}

/// Fills one row of blocks of `image`, which starts at the row `top`.
void fill_blocks(reference::Tracer& tracer, const Rectangle& crop, int top, Image& image) {
    constexpr float smooth = 3 / 255.0F;
    const auto trace = [&](int x, int y) { return trace_center(tracer, crop.x + x, crop.y + y); };
    Color top_right = trace(0, top), bottom_right = trace(0, top + block_side);
    for (int left = 0; left < crop.width; left += block_side) {
        const Color top_left = std::exchange(top_right, trace(left + block_side, top));
        const Color bottom_left = std::exchange(bottom_right, trace(left + block_side, top + block_side));
        const Color low = top_left.min(top_right).min(bottom_left).min(bottom_right);
        const Color high = top_left.max(top_right).max(bottom_left).max(bottom_right);
        const bool is_smooth = (high - low < smooth).all();
        for (int y = top; y < std::min(top + block_side, crop.height); ++y) {
            for (int x = left; x < std::min(left + block_side, crop.width); ++x) {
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

Image draw_textbook_points(const reference::Scene& scene, const reference::Steps& steps, const Rectangle& crop,
                           int threads) {
    Image image(crop.width, crop.height);
    const int bands = (crop.height + block_side - 1) / block_side;
    share_jobs(static_cast<std::size_t>(bands), std::min(threads, 1 + bands / 8), [&](const NextJob& next_job) {
        reference::Tracer tracer{scene, scene.world, steps};
        while (const auto band = next_job()) fill_blocks(tracer, crop, static_cast<int>(*band) * block_side, image);
    });
    return image;
}

}  // namespace rt
