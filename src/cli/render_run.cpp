#include "src/cli/render_run.h"

#include <fmt/format.h>

#include <utility>

#include "framework/image/image_file.h"
#include "framework/platform/platform.h"
#include "scd/assets/assets.h"
#include "src/reference/reference.h"
#include "src/render/exposure.h"
#include "src/teach/blank/blank.h"
#include "src/teach/passes/passes.h"

namespace rt {
namespace {

void check_crop(const std::optional<Rectangle>& crop, const RenderSettings& settings) {
    if (!crop || (crop->x + crop->width <= settings.width && crop->y + crop->height <= settings.height)) return;
    throw UsageError(fmt::format("--crop: it reaches outside the image of {}x{}", settings.width, settings.height));
}

void check_time_limit(const RenderOptions& options, const RenderSettings& settings) {
    if (!options.seconds || settings.integrator.kind == IntegratorKind::path) return;
    throw UsageError("--time: this scene is not path traced; add --integrator path, or give --samples");
}

void warn_of_fast_gif(double frames_per_second) {
    if (frames_per_second <= GifWriter::most_frames_per_second) return;
    print_message(
        Severity::warning,
        fmt::format("--fps: the GIF will play at {} frames a second, not {}, since browsers slow down a faster one",
                    GifWriter::most_frames_per_second, frames_per_second));
}

Pictures render_by_reference(const Graph& graph, const World& world, const RenderOptions& options,
                             const TileListener& listener) {
    const double rows = options.crop ? options.crop->height : world.settings.height;
    const auto after_row = [&](const Rectangle& place, const Image& colors) { listener(place, colors, 1 / rows); };
    reference::Picture picture =
        reference::render(graph, world, {options.threads, options.seed, options.crop, after_row});
    return {std::move(picture.bitmap), develop_linear(std::move(picture.linear), world.settings.film)};
}

}  // namespace

void RenderRun::run() {
    if (request_.denoise) denoiser_.emplace();
    load();
    const std::vector<Shot> shots = plan_shots(request_, *graph_);
    const bool is_talkative = !request_.quiet && stderr_is_terminal();
    const bool has_gif = makes_one_gif(request_) && !shots.empty();
    if (has_gif) warn_of_fast_gif(request_.frames_per_second);
    FrameWriter writer(statistics_,
                       has_gif ? std::make_unique<GifWriter>(request_.output, request_.frames_per_second) : nullptr);
    {
        ProgressBar progress(shots.size(), is_talkative);
        for (const Shot& shot : shots) render(shot, &shot == &shots.back(), progress, writer);
        writer.finish();
    }
    if (request_.stats) statistics_.print(request_.render);
    if (is_talkative) print_summary(shots);
    if (observers_.preview) observers_.preview->play();
}

void RenderRun::load() {
    Diagnostics& diagnostics = reporter_.diagnostics();
    *graph_ = statistics_.timed(Phase::parse, [&] {
        return parse_scene(read_text_or_mesh(request_.scene, Pipes::allowed), request_.scene_options.load, diagnostics);
    });
    statistics_.timed(Phase::assets, [&] { load_assets(*graph_, diagnostics); });
    if (observers_.after_loading) observers_.after_loading(*graph_);
    // Flattening finds the rest of a broken scene's problems, so that one run reports them all.
    if (diagnostics.has_errors()) flatten(*graph_, request_.scene_options.flatten, diagnostics);
    if (diagnostics.has_errors()) reporter_.flush();
}

World RenderRun::flatten_for(const Shot& shot) {
    FlattenOptions options = request_.scene_options.flatten;
    options.frame = shot.frame;
    options.camera = shot.camera;
    if (last_size_ && makes_one_gif(request_)) {
        // A GIF has one size, even if the camera's window changes its shape.
        options.width = (*last_size_)[0];
        options.height = (*last_size_)[1];
    }
    World world = statistics_.timed(Phase::flatten, [&] { return flatten(*graph_, options, reporter_.diagnostics()); });
    check_samples(options, world);
    reporter_.flush();
    check_crop(request_.render.crop, world.settings);
    check_time_limit(request_.render, world.settings);
    prepare_for_pass(world.settings, request_.render.pass);
    statistics_.count_contents(world);
    const Rectangle whole{0, 0, world.settings.width, world.settings.height};
    const Rectangle area = world.settings.film.needs_whole_image() ? whole : request_.render.crop.value_or(whole);
    pixels_traced_ += double(area.width) * area.height;
    last_size_ = {world.settings.width, world.settings.height};
    if (observers_.preview) observers_.preview->start_picture(graph_, options, world.settings);
    return world;
}

void RenderRun::note_if_burnt_out(const Bitmap& picture, World& world, const SceneAccel& accel) {
    if (request_.quiet || has_noted_exposure_) return;
    const std::optional<double> exposure = suggest_exposure(picture, world, accel, request_.render);
    if (!exposure) return;
    has_noted_exposure_ = true;
    print_message(Severity::note,
                  fmt::format("much of this picture is brighter than white; try --exposure {:.2g}", *exposure));
}

void RenderRun::render(const Shot& shot, bool is_last, ProgressBar& progress, FrameWriter& writer) {
    World world = flatten_for(shot);
    std::optional<SceneAccel> accel;
    statistics_.timed(Phase::build, [&] { accel.emplace(world, request_.render.threads, &accel_cache_); });
    const bool wants_exr = output_format(shot.paths.front()) == ImageFormat::exr;
    const bool wants_bitmap = output_format(shot.paths.back()) != ImageFormat::exr;
    Preview* const preview = observers_.preview;
    progress.start_picture(request_.render.seconds);
    EarlyBmp early(shot.paths.back());
    const TileListener listener = [&](const Rectangle& place, const Image& colors, double share) {
        progress.advance(share);
        early.give_up_if_slow();
        if (preview) preview->add_tile(place, colors, world.settings.film);
        if (observers_.after_tile) observers_.after_tile();
        return true;
    };
    Pictures pictures = statistics_.timed(Phase::trace, [&] {
        if (request_.renderer == Renderer::reference)
            return render_by_reference(*graph_, world, request_.render, listener);
        const PicturesWanted wanted{wants_bitmap || preview, wants_exr,
                                    [&](const FinishedRows& rows) { early.write(rows); }};
        if (!denoiser_) return render_pass(*accel, request_.render, wanted, listener, statistics_.ray_counts());
        return render_pictures(
            *accel, request_.render, wanted, listener, statistics_.ray_counts(),
            [&](Image& linear, const RenderOptions& options) { denoiser_->clean(linear, world, *accel, options); });
    });
    if (preview) preview->finish_picture(pictures.bitmap);

    const bool is_whole_picture = !request_.render.crop && request_.render.pass == Pass::picture;
    if (is_whole_picture && wants_bitmap) note_if_burnt_out(pictures.bitmap, world, *accel);
    // One frame of an animation may be blank by design, so an animation gets a note only if every frame is blank.
    // An edit of the reference renderer can blank a picture too, and the scene must not be blamed for that.
    may_be_blank_ = request_.renderer == Renderer::fast && (may_be_blank_ || !request_.is_animation()) &&
                    is_whole_picture && may_be_blank(pictures, world.settings);
    if (may_be_blank_ && (is_last || !request_.is_animation())) {
        accel.reset();
        note_why_blank(*graph_, std::move(world), request_.render, reporter_.diagnostics(), &accel_cache_);
        reporter_.flush();
    }
    if (wants_exr) writer.write(shot.paths.front(), std::move(pictures.exr));
    if (wants_bitmap && !writer.commit(early)) writer.write(shot.paths.back(), std::move(pictures.bitmap));
}

void RenderRun::print_summary(const std::vector<Shot>& shots) const {
    if (!last_size_) return print_status("Nothing to do: every output exists");
    const std::string& first = shots.front().paths.front();
    const std::string& last = shots.back().paths.back();
    const auto& crop = request_.render.crop;
    const int width = crop ? crop->width : (*last_size_)[0], height = crop ? crop->height : (*last_size_)[1];
    const double samples = static_cast<double>(statistics_.camera_rays()) / pixels_traced_;
    print_status(fmt::format("Wrote {}{} ({}{}x{}{}) in {:.2f} s", first, first == last ? "" : " ... " + last,
                             shots.size() > 1 ? fmt::format("{} pictures, ", shots.size()) : "", width, height,
                             request_.render.seconds ? fmt::format(", {:.0f} samples", samples) : "",
                             statistics_.seconds_so_far()));
}

}  // namespace rt
