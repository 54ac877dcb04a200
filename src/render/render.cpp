#include "src/render/render.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>
#include <mutex>
#include <vector>

#include "framework/io/limits.h"
#include "framework/platform/large_pages.h"
#include "framework/platform/parallel.h"
#include "src/render/kernel/entry_points.h"

namespace rt {
namespace {

Rectangle area_of(const SceneAccel& accel, const RenderOptions& options) {
    return options.crop.value_or(Rectangle{0, 0, accel.world.settings.width, accel.world.settings.height});
}

/// Is told of each finished tile and its colours, which it may change if they were exposed. Returning false abandons
/// the sweep.
using StoreTile = std::function<bool(const Rectangle& place, Image& colors, bool is_exposed)>;

/// Takes some samples of every pixel of an area, tile by tile.
class Sweep {
public:
    Sweep(const RenderContext& context, const RenderOptions& options, SampleRange samples, const StoreTile& store)
        : context_(context),
          options_(options),
          area_(area_of(context.accel, options)),
          samples_(samples),
          store_(store),
          side_(samples.count <= 16    ? 32
                : context.traces_paths ? 16
                                       : 8),
          columns_((area_.width + side_ - 1) / side_) {}

    /// Returns false if it was abandoned.
    bool run(RayCounts* counts, PixelTrace* trace) {
        std::mutex counting;
        const int rows = (area_.height + side_ - 1) / side_;
        share_jobs(std::size_t(columns_) * std::size_t(rows), options_.threads, [&](const NextJob& next_job) {
            Share share(*this, next_job);
            const RayCounts cast = kernel_for(options_.isa).render_tiles(context_, share, trace);
            const std::scoped_lock lock(counting);
            if (counts)
                *counts = {counts->camera + cast.camera, counts->shadow + cast.shadow, counts->bounce + cast.bounce};
        });
        return !is_abandoned_;
    }

private:
    class Share final : public TileQueue {
    public:
        Share(Sweep& sweep, const NextJob& next_job) : sweep_(sweep), next_job_(next_job) {}

        bool take(Tile& tile) override {
            const auto index = next_job_();
            if (!index || sweep_.is_abandoned_) return false;
            place_ = sweep_.place_of(static_cast<int>(*index));
            if (!is_black_ || colors_.width != place_.width || colors_.height != place_.height)
                colors_ = Image(place_.width, place_.height);
            tile = {place_, sweep_.samples_, colors_.channels.data()};
            return true;
        }

        void finish(bool is_exposed) override {
            is_black_ = !is_exposed;
            if (!sweep_.store_(place_, colors_, is_exposed)) sweep_.is_abandoned_ = true;
        }

    private:
        Sweep& sweep_;
        const NextJob& next_job_;
        Rectangle place_;
        Image colors_;
        bool is_black_ = false;  ///< The colours can serve the next tile as they are.
    };

    Rectangle place_of(int index) const {
        const int x = index % columns_ * side_, y = index / columns_ * side_;
        return {area_.x + x, area_.y + y, std::min(side_, area_.width - x), std::min(side_, area_.height - y)};
    }

    const RenderContext& context_;
    const RenderOptions& options_;
    Rectangle area_;
    SampleRange samples_;
    const StoreTile& store_;
    int side_, columns_;
    std::atomic<bool> is_abandoned_ = false;
};

double share_of(const Rectangle& tile, const Rectangle& area) {
    return double(tile.width) * tile.height / (double(area.width) * area.height);
}

/// A picture that starts black, and that threads fill tile by tile. Its memory is cleared as the tiles reach it, so the
/// threads share that work too.
template <class Channel>
class TiledPicture {
public:
    TiledPicture(int width, int height) : filled_(std::size_t(height)) {
        picture_.width = width;
        picture_.height = height;
        reserve_large(picture_.channels, start_of(height));
        channels_ = picture_.channels.data();
    }

    /// Comes before the tile's pixels are touched.
    void start(const Rectangle& tile) { extend_to(tile.y + tile.height); }

    Channel* at(int x, int y) const { return channels_ + start_of(y) + 3 * std::size_t(x); }

    /// Returns true for the last tile of its rows.
    bool finish(const Rectangle& tile) { return (filled_[std::size_t(tile.y)] += tile.width) == picture_.width; }

    Pixels<Channel> take() {
        extend_to(picture_.height);
        return std::move(picture_);
    }

private:
    std::size_t start_of(int row) const { return 3 * std::size_t(picture_.width) * std::size_t(row); }

    void extend_to(int rows) {
        const std::scoped_lock lock(extending_);
        const std::size_t size = picture_.channels.size();
        if (size >= start_of(rows)) return;
        map_pages(channels_ + size, (start_of(rows) - size) * sizeof(Channel));
        picture_.channels.resize(start_of(rows));
    }

    Pixels<Channel> picture_;
    Channel* channels_;
    std::vector<std::atomic<int>> filled_;  ///< For the top row of each tile, the width that is finished.
    std::mutex extending_;
};

/// Renders all samples of each tile at once. `convert(linear values, count, to)` stores a row of a tile, and must keep
/// 0 as 0. `on_rows(first, count, channels)` follows the last tile of some rows.
template <class Channel, class Convert, class OnRows>
Pixels<Channel> render_at_once(const RenderContext& context, const RenderOptions& options, const TileListener& listener,
                               RayCounts* counts, PixelTrace* trace, Convert convert, OnRows on_rows) {
    const Rectangle area = area_of(context.accel, options);
    TiledPicture<Channel> picture(area.width, area.height);
    const StoreTile store = [&](const Rectangle& place, const Image& colors, bool is_exposed) {
        const Rectangle tile{place.x - area.x, place.y - area.y, place.width, place.height};
        picture.start(tile);
        for (int y = 0; is_exposed && y < tile.height; ++y)
            convert(colors.at(0, y), 3 * tile.width, picture.at(tile.x, tile.y + y));
        if (picture.finish(tile)) on_rows(tile.y, tile.height, picture.at(0, tile.y));
        return !listener || listener(place, colors, share_of(place, area));
    };
    Sweep(context, options, {0, context.grid_side * context.grid_side}, store).run(counts, trace);
    return picture.take();
}

/// For a film on which a pixel's level follows from its own colour.
Bitmap render_levels(const SceneAccel& accel, const RenderOptions& options, const PicturesWanted& wanted,
                     const TileListener& listener, RayCounts* counts) {
    const FilmSettings& film = accel.world.settings.film;
    const Rectangle area = area_of(accel, options);
    const Kernel& kernel = kernel_for(options.isa);
    const auto exposure = static_cast<float>(film.exposure);
    const auto convert = [&, is_plain = film.is_plain()](const float* values, int count, std::uint8_t* levels) {
        if (is_plain) return kernel.to_levels(values, count, levels);
        for (int i = 0; i < count; ++i) levels[i] = to_level(apply_gamma(values[i] * exposure, film.gamma));
    };
    const auto on_rows = [&](int first, int count, const std::uint8_t* levels) {
        if (wanted.on_rows) wanted.on_rows({area.width, area.height, first, count, levels});
    };
    return render_at_once<std::uint8_t>(RenderContext(accel, options), options, listener, counts, nullptr, convert,
                                        on_rows);
}

/// Sweeps the area again and again with more samples, and keeps their mean. Unless time is the limit, the sweeps are
/// always the same, and so are the roundings.
Image render_progressively(const RenderContext& context, const RenderOptions& options, const TileListener& listener,
                           RayCounts* counts, PixelTrace* trace) {
    constexpr int most_at_once = 64;
    const Rectangle area = area_of(context.accel, options);
    const SampleRange all =
        options.samples.value_or(SampleRange{0, options.seconds ? limits::samples : context.world.settings.samples});
    const auto start = std::chrono::steady_clock::now();
    Image mean(area.width, area.height);
    for (int done = 0; done < all.count;) {
        double expected = all.count;
        if (options.seconds && done > 0) {
            const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            expected = std::min(expected, done * *options.seconds / spent);
            if (expected < done + 1) break;
        }
        const int usual = done > 0 ? std::min(done, most_at_once) : options.seconds ? 1 : 4;
        const int count = std::min(usual, static_cast<int>(expected) - done);
        const StoreTile store = [&](const Rectangle& tile, Image& colors, bool is_exposed) {
            const float share = static_cast<float>(count) / static_cast<float>(done + count);
            for (int y = 0; is_exposed && y < tile.height; ++y) {
                float* kept = mean.at(tile.x - area.x, tile.y - area.y + y);
                float* added = colors.at(0, y);
                for (int i = 0; i < 3 * tile.width; ++i) added[i] = kept[i] += (added[i] - kept[i]) * share;
            }
            return !listener || listener(tile, colors, share_of(tile, area) * count / expected);
        };
        if (!Sweep(context, options, {all.first + done, count}, store).run(counts, trace)) break;
        done += count;
    }
    return mean;
}

Image render_floats(const RenderContext& context, const RenderOptions& options, const TileListener& listener,
                    RayCounts* counts, PixelTrace* trace) {
    if (context.traces_paths) return render_progressively(context, options, listener, counts, trace);
    const auto copy = [](const float* values, int count, float* to) { std::copy_n(values, count, to); };
    return render_at_once<float>(context, options, listener, counts, trace, copy, [](int, int, const float*) {});
}

template <class Channel>
void cut_to(const Rectangle& crop, Pixels<Channel>& picture) {
    if (picture.channels.empty()) return;
    const std::size_t row_size = 3 * std::size_t(crop.width);
    for (int y = 0; y < crop.height; ++y) {
        std::memmove(&picture.channels[row_size * std::size_t(y)], picture.at(crop.x, crop.y + y),
                     row_size * sizeof(Channel));
    }
    picture.channels.resize(row_size * std::size_t(crop.height));
    picture.width = crop.width;
    picture.height = crop.height;
}

}  // namespace

Image render_linear(const SceneAccel& accel, const RenderOptions& options, const TileListener& listener,
                    RayCounts* counts) {
    return render_floats(RenderContext(accel, options), options, listener, counts, nullptr);
}

Bitmap render_bitmap(const SceneAccel& accel, const RenderOptions& options, const TileListener& listener,
                     RayCounts* counts) {
    return render_pictures(accel, options, {.bitmap = true}, listener, counts).bitmap;
}

Pictures render_pictures(const SceneAccel& accel, const RenderOptions& options, const PicturesWanted& wanted,
                         const TileListener& listener, RayCounts* counts, const Retouch& retouch) {
    const FilmSettings& film = accel.world.settings.film;
    if (!wanted.exr && !retouch && !film.needs_whole_image() &&
        accel.world.settings.integrator.kind != IntegratorKind::path)
        return {render_levels(accel, options, wanted, listener, counts)};
    RenderOptions rendered = options;
    rendered.keeps_floats |= wanted.exr;
    if (film.needs_whole_image()) rendered.crop.reset();
    Image linear = render_linear(accel, rendered, listener, counts);
    if (retouch) retouch(linear, rendered);

    Pictures pictures;
    if (wanted.bitmap) pictures.bitmap = develop(linear, film);
    if (wanted.exr) pictures.exr = develop_linear(std::move(linear), film);
    if (options.crop && !rendered.crop) {
        cut_to(*options.crop, pictures.bitmap);
        cut_to(*options.crop, pictures.exr);
    }
    return pictures;
}

PixelTrace trace_pixel(const SceneAccel& accel, const RenderOptions& options, int x, int y) {
    const RenderContext context(accel,
                                {.seed = options.seed, .pass = options.pass, .keeps_floats = options.keeps_floats});
    const RenderSettings& settings = accel.world.settings;
    PixelTrace trace;
    trace.samples.resize(context.traces_paths
                             ? std::size_t(settings.samples) * std::size_t(settings.integrator.splitting)
                             : context.shuffled_cells.size());
    const Image pixel =
        render_floats(context, {.isa = options.isa, .crop = Rectangle{x, y, 1, 1}}, {}, nullptr, &trace);
    trace.color = Color(pixel.at(0, 0));
    return trace;
}

}  // namespace rt
