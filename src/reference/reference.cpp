// The loop over pixels.
#include "src/reference/reference.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "framework/io/error.h"
#include "framework/platform/parallel.h"

namespace rt::reference {

Picture render(const Scene& scene, const Steps& steps, const Options& options) {
    const World& world = scene.world;
    if (const std::vector<std::string> unknown = unknown_features(world); !unknown.empty()) {
        throw Error(fmt::format("the reference renderer does not draw {}", fmt::join(unknown, ", or ")));
    }

    const Rectangle area = options.crop.value_or(Rectangle{0, 0, world.settings.width, world.settings.height});
    const std::uint32_t seed = mix(mix(0, options.seed), static_cast<std::uint32_t>(world.frame));
    Picture picture{Image(area.width, area.height), Bitmap(area.width, area.height)};
    const auto render_row = [&](int row) {
        Image colors(area.width, 1);
        for (int column = 0; column < area.width; ++column) {
            const int x = area.x + column, y = area.y + row;
            const auto pixel = static_cast<std::uint32_t>(y * world.settings.width + x);
            Tracer tracer{scene, world, steps, Random(mix(seed, pixel))};
            const Rgb color = trace_pixel(tracer, x, y);
            const Rgb levels = steps.develop(color, world.settings.film);
            for (int c = 0; c < 3; ++c) {
                colors.at(column, 0)[c] = static_cast<float>(color[c]);
                picture.bitmap.at(column, row)[c] = static_cast<std::uint8_t>(static_cast<int>(levels[c]));
            }
        }
        std::copy(colors.channels.begin(), colors.channels.end(), picture.linear.at(0, row));
        if (options.after_row) options.after_row({area.x, area.y + row, area.width, 1}, colors);
    };
    share_jobs(static_cast<std::size_t>(area.height), options.threads, [&](const NextJob& next_row) {
        while (const std::optional<std::size_t> row = next_row()) render_row(static_cast<int>(*row));
    });
    return picture;
}

Picture render(const Graph& graph, World world, const Options& options) {
    const Steps steps;
    place(graph, steps, world);
    return render(Scene(graph, world), steps, options);
}

}  // namespace rt::reference
