// Experiments on pictures that are random estimates.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/reference/reference.h"
#include "src/render/render.h"
#include "src/teach/coach/experiment.h"
#include "src/teach/judge/regions.h"

namespace rt::coach {
namespace {

using reference::Rgb;

/// A smaller difference of means is never blamed, however sure it is. Offsets and floats can account for that much.
constexpr double least_share = 0.035, least_light = 1.5 / 255;

constexpr std::uint32_t own_seed = 0x5eed;  // The picture may be one of ours, and must not have the same noise.

Rgb light_at(const Bitmap& picture, const LightOfLevel& light, int x, int y) {
    const std::uint8_t* const levels = picture.at(x, y);
    return {light[levels[0]], light[levels[1]], light[levels[2]]};
}

Rgb mean_light(const Bitmap& picture, const LightOfLevel& light, const Rectangle& area) {
    Rgb sum = Rgb::Zero();
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) sum += light_at(picture, light, x, y);
    }
    return sum / (area.width * area.height);
}

Bitmap without_border(const Bitmap& picture) {
    Bitmap inner(picture.width - 2 * unjudged_border, picture.height - 2 * unjudged_border);
    for (int y = 0; y < inner.height; ++y)
        std::copy_n(picture.at(unjudged_border, y + unjudged_border), 3 * inner.width, inner.at(0, y));
    return inner;
}

class NoisyExperiment : public Experiment {
public:
    NoisyExperiment(const Setup& setup, int threads)
        : Experiment(setup),
          seen_(thinned(*setup.picture)),
          gamma_(gamma_of(scene().traits().settings.film)),
          light_(light_of_levels(gamma_)),
          threads_(threads) {}

    Fit compare(const ProgramModel& program) override {
        std::optional<ModelledScene> modelled = as_seen_by(program);
        if (!modelled) return {};
        const Bitmap theirs = without_border(in_right_channels(program)), ours = without_border(draw(*modelled));
        RegionComparison regions = compare_regions(theirs, ours, {.gamma = gamma_});
        std::erase_if(regions.misfits, [&](const Rectangle& area) {
            const Rgb our = mean_light(ours, light_, area);
            return ((mean_light(theirs, light_, area) - our).abs() <= least_share * our + least_light).all();
        });
        if (regions.fits()) return {Fit::Kind::agrees};

        const Rectangle worst = regions.misfits.front(), all{0, 0, ours.width, ours.height};
        const int x = worst.x + worst.width / 2, y = worst.y + worst.height / 2;
        Fit fit{Fit::Kind::differs, regions.misfit_pixels() * picture().channels.size() / seen_.channels.size(),
                wrong_pixel(program, (x + unjudged_border) * picture().width / seen_.width,
                            (y + unjudged_border) * picture().height / seen_.height)};
        const Rgb their = mean_light(theirs, light_, worst), our = mean_light(ours, light_, worst);
        for (std::size_t c = 0; c < 3; ++c) {
            const auto level = [&](const Rgb& light) {
                return static_cast<int>(255 * apply_gamma(static_cast<float>(light[static_cast<int>(c)]), gamma_));
            };
            fit.pixel->theirs[c] = level(their);
            fit.pixel->expected[c] = level(our);
        }
        const double ratio = mean_light(theirs, light_, all).sum() / mean_light(ours, light_, all).sum();
        fit.facts = fmt::format("there is {:.2f} times the right light, and the means are off over {}% of the area.",
                                ratio, std::max<std::size_t>(300 * regions.misfit_pixels() / ours.channels.size(), 1));
        double error = 0;
        for (const Rectangle& area : regions.misfits)
            error += area.width * area.height *
                     (mean_light(theirs, light_, area) - mean_light(ours, light_, area)).abs().sum();
        fit.closeness = std::max(1 - 2 * error / (all.width * all.height * mean_light(ours, light_, all).sum()), 0.0);
        return fit;
    }

    /// Compares the sums of a few scattered pixels in each quarter of the picture.
    bool may_agree(const ProgramModel& program) override {
        constexpr int stride = 7;
        constexpr double most_deviations = 4.5;
        std::optional<ModelledScene> modelled = as_seen_by(program);
        if (!modelled) return false;
        const World& world = modelled->scene.world;
        const reference::Scene textbook(*modelled->scene.graph, world);
        const Bitmap theirs = in_right_channels(program);
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int left = quarter % 2 * seen_.width / 2, top = quarter / 2 * seen_.height / 2;
            double error = 0, variance = 0, last = 0, total = 0;
            for (int y = top + 3; y < top + seen_.height / 2 - 2; y += stride) {
                for (int x = left + 3; x < left + seen_.width / 2 - 2; x += stride) {
                    reference::Tracer tracer{textbook, world, modelled->steps,
                                             reference::Random(mix(own_seed, std::uint32_t(y * seen_.width + x)))};
                    const Rgb color = modelled->picture.gain * reference::trace_pixel(tracer, x, y);
                    const Rgb levels = modelled->steps.develop(color, world.settings.film);
                    double our = 0;
                    for (int c = 0; c < 3; ++c) our += light_[static_cast<std::uint8_t>(levels[c])];
                    const double own = light_at(theirs, light_, x, y).sum() - our;
                    error += own;
                    variance += (own - last) * (own - last) / 2;
                    last = own;
                    total += least_share * our + 3 * least_light;
                }
            }
            if (std::abs(error) > total + most_deviations * std::sqrt(variance)) return false;
        }
        return true;
    }

private:
    std::optional<ModelledScene> as_seen_by(const ProgramModel& program) {
        std::optional<ModelledScene> modelled = scene().as_seen_by(program);
        if (!modelled) return std::nullopt;
        modelled->scene.world.settings.width = seen_.width;
        modelled->scene.world.settings.height = seen_.height;
        return modelled;
    }

    Bitmap in_right_channels(const ProgramModel& program) const {
        Bitmap sorted = seen_;
        for (std::size_t i = 0; i < sorted.channels.size(); ++i)
            sorted.channels[i] = seen_.channels[i - i % 3 + static_cast<std::size_t>(program.channels[i % 3])];
        return sorted;
    }

    Bitmap draw(ModelledScene& modelled) const {
        World& world = modelled.scene.world;
        world.settings.film.exposure *= modelled.picture.gain;
        if (!modelled.needs_textbook)
            return render_bitmap(SceneAccel(world, threads_), {.threads = threads_, .seed = own_seed});
        const reference::Scene textbook(*modelled.scene.graph, world);
        return reference::render(textbook, modelled.steps, {threads_, own_seed}).bitmap;
    }

    Bitmap seen_;  ///< The thinned picture.
    double gamma_;
    LightOfLevel light_;
    int threads_;
};

}  // namespace

std::unique_ptr<Experiment> noisy_experiment(const Setup& setup, int threads) {
    return std::make_unique<NoisyExperiment>(setup, threads);
}

}  // namespace rt::coach
