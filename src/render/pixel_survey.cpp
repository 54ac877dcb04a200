#include "src/render/pixel_survey.h"

#include "framework/platform/parallel.h"
#include "src/render/kernel/entry_points.h"

namespace rt {
namespace {

/// One thread's pixels, each as a tile.
class PixelQueue final : public TileQueue {
public:
    PixelQueue(const RenderContext& context, std::span<const PixelPlace> pixels, const NextJob& next_job,
               const TraceListener& listener)
        : pixels_(pixels),
          next_job_(next_job),
          listener_(listener),
          samples_(context.traces_paths ? context.world.settings.samples : context.grid_side * context.grid_side) {
        const int splitting = context.traces_paths ? context.world.settings.integrator.splitting : 1;
        trace.samples.resize(std::size_t(samples_) * std::size_t(splitting));
    }

    bool take(Tile& tile) override {
        const auto index = next_job_();
        if (!index) return false;
        index_ = *index;
        for (SampleTrace& sample : trace.samples) sample.rays.clear();
        trace.color = Color::Zero();
        tile = {{pixels_[index_].x, pixels_[index_].y, 1, 1}, {0, samples_}, trace.color.data()};
        return true;
    }

    void finish(bool) override { listener_(index_, trace); }

    PixelTrace trace;

private:
    std::span<const PixelPlace> pixels_;
    const NextJob& next_job_;
    const TraceListener& listener_;
    int samples_;
    std::size_t index_ = 0;
};

}  // namespace

void survey_pixels(const SceneAccel& accel, const RenderOptions& options, std::span<const PixelPlace> pixels,
                   const TraceListener& listener) {
    const RenderContext context(accel, {.seed = options.seed, .keeps_floats = options.keeps_floats});
    share_jobs(pixels.size(), options.threads, [&](const NextJob& next_job) {
        PixelQueue queue(context, pixels, next_job, listener);
        kernel_for(options.isa).render_tiles(context, queue, &queue.trace);
    });
}

}  // namespace rt
