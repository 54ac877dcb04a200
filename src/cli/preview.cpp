#include "src/cli/preview.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/explain/explanation.h"

namespace rt {
namespace {

constexpr std::size_t most_bytes_of_frames = std::size_t{256} << 20;
constexpr auto paint_interval = std::chrono::milliseconds(15);

}  // namespace

std::unique_ptr<Preview> Preview::open(const RenderRequest& request) {
    try {
        return std::make_unique<Preview>(request);
    } catch (const Error& error) {
        print_message(Severity::warning, fmt::format("--show: {}; rendering without it", error.what()));
        return nullptr;
    }
}

Preview::Preview(const RenderRequest& request)
    : request_(request), window_(std::make_unique<Window>()), window_thread_([this] { run_window(); }) {}

Preview::~Preview() {
    is_closed_ = true;
    window_thread_.join();
}

void Preview::start_picture(std::shared_ptr<const Graph> graph, const FlattenOptions& options,
                            const RenderSettings& settings) {
    const Rectangle area = request_.render.crop.value_or(Rectangle{0, 0, settings.width, settings.height});
    const std::scoped_lock lock(changing_);
    if (graph != subject_.graph) kept_frames_ = KeptFrames(most_bytes_of_frames);
    playing_since_.reset();
    subject_ = {std::move(graph), options, area};
    // The new picture fills in over the last, which shows what a change of the scene does.
    if (canvas_.width != area.width || canvas_.height != area.height) canvas_ = Bitmap(area.width, area.height);
    is_canvas_new_ = true;
}

void Preview::add_tile(const Rectangle& place, const Image& colors, const FilmSettings& film) {
    if (is_closed_) return;
    const std::scoped_lock lock(changing_);
    const Bitmap tile = develop(colors, {.gamma = film.gamma, .exposure = film.exposure});
    // A crop of a picture that is developed as a whole also renders tiles outside it.
    const Rectangle& area = subject_.area;
    const int left = std::max(place.x, area.x), right = std::min(place.x + place.width, area.x + area.width);
    const int top = std::max(place.y, area.y), bottom = std::min(place.y + place.height, area.y + area.height);
    for (int y = top; y < bottom && left < right; ++y) {
        std::copy_n(tile.at(left - place.x, y - place.y), 3 * (right - left), canvas_.at(left - area.x, y - area.y));
    }
    is_canvas_new_ = true;
}

void Preview::finish_picture(const Bitmap& picture) {
    if (is_closed_) return;
    const std::scoped_lock lock(changing_);
    canvas_ = picture;
    is_canvas_new_ = true;
    if (request_.is_animation()) kept_frames_.add(subject_.options.frame, picture);
}

void Preview::play() {
    const std::scoped_lock lock(changing_);
    if (kept_frames_.length() > 1) playing_since_ = Clock::now();
}

void Preview::wait_until_closed() {
    if (const std::scoped_lock lock(changing_); !subject_.graph) return;
    is_closed_.wait(false);
}

void Preview::run_window() {
    for (; !is_closed_ && !window_->is_closed(); std::this_thread::sleep_for(paint_interval)) {
        try {
            if (const auto click = window_->take_click()) explain_click((*click)[0], (*click)[1]);
            window_->keep_fresh();
            paint();
        } catch (const std::exception& error) {
            print_message(Severity::warning, fmt::format("--show: {}", error.what()));
            break;
        }
    }
    window_.reset();
    is_closed_ = true;
    is_closed_.notify_all();
}

void Preview::paint() {
    const std::scoped_lock lock(changing_);
    if (playing_since_) {
        const double seconds = std::chrono::duration<double>(Clock::now() - *playing_since_).count();
        const KeptFrames::Frame& due =
            kept_frames_.at(static_cast<std::size_t>(seconds * request_.frames_per_second) % kept_frames_.length());
        if (std::exchange(subject_.options.frame, due.frame) != due.frame) {
            canvas_ = due.picture;
            is_canvas_new_ = true;
        }
    }
    if (!std::exchange(is_canvas_new_, false)) return;
    const std::string frame = request_.is_animation() ? fmt::format(", frame {}", subject_.options.frame) : "";
    window_->show(canvas_, fmt::format("raytracer: {}{}", printable(request_.scene), frame));
}

void Preview::explain_click(double across, double down) {
    std::unique_lock lock(changing_);
    const Subject subject = subject_;
    lock.unlock();

    // The render's own world may be gone, or belong to a later frame, so the scene is flattened again.
    if (graph_of_cache_.lock() != subject.graph) accel_cache_ = {};
    graph_of_cache_ = subject.graph;
    Diagnostics already_reported;
    const World world = flatten(*subject.graph, subject.options, already_reported);
    const SceneAccel accel(world, request_.render.threads, &accel_cache_);
    const Rectangle area = request_.render.crop.value_or(Rectangle{0, 0, world.settings.width, world.settings.height});
    const int x = area.x + std::min(static_cast<int>(across * area.width), area.width - 1);
    const int y = area.y + std::min(static_cast<int>(down * area.height), area.height - 1);
    print_result(to_text(explain_pixel(*subject.graph, accel, request_.render, x, y)) + '\n');
    std::fflush(stdout);
}

}  // namespace rt
