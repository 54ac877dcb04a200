// Chapter 9: the film. A pixel is the mean of its samples, and only that mean is clamped and turned into levels.
#include <vector>

#include "src/reference/steps.h"

namespace rt::reference {

/// The mean of several rays through different points of a pixel is what smooths the edges of shapes.
Rgb average(std::span<const Rgb> samples, const FilmSettings& /*film*/) {
    Rgb sum = Rgb::Zero();
    for (const Rgb& sample : samples) sum += sample;
    return sum / static_cast<double>(samples.size());
}

/// The levels of an 8-bit picture. `to_level` clamps to 0..1, multiplies by 255 and truncates.
Rgb develop(const Rgb& color, const FilmSettings& film) {
    Rgb levels;
    for (int c = 0; c < 3; ++c)
        levels[c] = to_level(apply_gamma(static_cast<float>(film.exposure * color[c]), film.gamma));
    return levels;
}

/// The linear colour of the pixel in column `x` and row `y`, which count from the top left.
Rgb trace_pixel(Tracer& tracer, int x, int y) {
    const RenderSettings& settings = tracer.world.settings;
    std::vector<Rgb> samples;
    for (int sample = 0; sample < settings.samples; ++sample) {
        const Vector2 point = Vector2(x, y) + tracer.steps.sample_position(tracer, sample);
        const Ray ray =
            tracer.steps.camera_ray(tracer.world.camera, point.x() / settings.width, point.y() / settings.height);
        const bool is_path = settings.integrator.kind == IntegratorKind::path;
        samples.push_back(is_path ? trace_path(tracer, ray) : trace_whitted(tracer, ray));
    }
    return tracer.steps.average(samples, settings.film);
}

}  // namespace rt::reference
