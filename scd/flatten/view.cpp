// The camera's lens and the picture's settings.
#include <cmath>

#include "scd/flatten/definitions.h"
#include "scd/vocabulary/samples.h"

namespace rt {
namespace {

constexpr int default_width = 512;
constexpr int default_samples = 4;
constexpr int default_paths = 64;

bool has_angle_of_view(const CameraNode& node) { return node.fov || node.horizontal_fov; }

/// `aspect` is the image's width over its height.
void set_window(Camera& camera, const CameraNode& node, double aspect, const Frame& frame) {
    camera.distance = frame.number(node.distance);
    camera.left = frame.number(node.left);
    camera.right = frame.number(node.right);
    camera.bottom = frame.number(node.bottom);
    camera.top = frame.number(node.top);
    if (!has_angle_of_view(node)) return;
    const auto half_extent = [&](const Value& angle) {
        return camera.distance * std::tan(radians(frame.number(angle) / 2));
    };
    if (node.fov) camera.top = half_extent(*node.fov);
    camera.right = node.horizontal_fov ? half_extent(*node.horizontal_fov) : camera.top * aspect;
    if (!node.fov) camera.top = camera.right / aspect;
    camera.left = -camera.right;
    camera.bottom = -camera.top;
}

void set_size(World& world, const CameraNode& node, const FlattenOptions& options, const Frame& frame) {
    const auto& size = node.picture.size ? node.picture.size : frame.graph().settings.picture.size;
    Camera window;
    set_window(window, node, size ? double((*size)[0]) / (*size)[1] : 1, frame);
    const int width = options.width.value_or(size ? (*size)[0] : default_width);
    double height =
        std::max(1.0, std::round(width * std::abs((window.top - window.bottom) / (window.right - window.left))));
    if (size && !options.width) height = (*size)[1];
    if (options.height) height = *options.height;

    if (const std::string problem = image_size_problem(width, height); !problem.empty()) {
        frame.error(node.offset, problem, "the height follows this camera's window; give both sides with --size WxH");
        return;
    }
    world.settings.width = width;
    world.settings.height = static_cast<int>(height);
}

}  // namespace

bool check_camera(const CameraNode& node, const Frame& frame) {
    bool is_valid = true;
    const auto require = [&](bool holds, const Value& value, const char* message) {
        if (!holds) frame.error(value.offset == nowhere ? node.offset : value.offset, message);
        is_valid &= holds;
    };
    if (node.perspective || has_angle_of_view(node)) {
        require(frame.number(node.distance) > 0, node.distance, "a perspective camera needs 'n' above 0");
    }
    for (const auto& angle : {node.fov, node.horizontal_fov}) {
        if (!angle) continue;
        const double degrees = frame.number(*angle);
        require(degrees > 0 && degrees < 180, *angle, "an angle of view must be between 0 and 180 degrees");
    }
    if (!has_angle_of_view(node)) {
        require(frame.number(node.left) != frame.number(node.right), node.right,
                "the camera's window is empty: 'l' equals 'r'");
        require(frame.number(node.bottom) != frame.number(node.top), node.top,
                "the camera's window is empty: 'b' equals 't'");
    }
    if (node.clip) {
        const auto& [nearest, farthest] = *node.clip;
        require(frame.number(nearest) >= 0 || !node.perspective, nearest, "the near depth cannot be negative");
        require(frame.number(nearest) < frame.number(farthest), farthest, "the far depth must be beyond the near one");
    }
    require(frame.number(node.aperture) >= 0, node.aperture, "'aperture' cannot be negative");
    require(frame.number(node.lens_radius) >= 0, node.lens_radius, "'lensradius' cannot be negative");
    const bool is_square = frame.number(node.aperture) > 0, is_round = frame.number(node.lens_radius) > 0;
    require(!is_square || !is_round, node.lens_radius,
            "a lens is round with 'lensradius' or square with 'aperture', and cannot be both");
    if (is_square || is_round) {
        const Value focus = node.focus.value_or(node.distance);
        require(frame.number(focus) > 0, focus, "the depth in focus must be above 0");
    }
    return is_valid;
}

RenderSettings make_settings(const CameraNode& node, const FlattenOptions& options, const Frame& frame) {
    const SceneSettings& scene = frame.graph().settings;
    const auto chosen = [&](auto member) {
        return node.picture.*member ? node.picture.*member : scene.picture.*member;
    };
    RenderSettings settings;
    settings.integrator = chosen(&PictureSettings::integrator).value_or(IntegratorSettings{});
    const bool is_path = settings.integrator.kind == IntegratorKind::path;
    const int usual_depth = is_path ? limits::depth : scene.dialect == Dialect::cs148 ? 2 : 0;
    settings.depth = options.depth.value_or(chosen(&PictureSettings::depth).value_or(usual_depth));
    settings.samples =
        options.samples.value_or(chosen(&PictureSettings::samples).value_or(is_path ? default_paths : default_samples));
    if (const std::string problem = sample_count_problem(settings.samples);
        !problem.empty() && !is_path && !options.samples) {
        frame.error(chosen(&PictureSettings::samples_offset).value_or(nowhere), problem);
    }
    settings.shadows = scene.shadows && !options.no_shadows;
    settings.jitter = scene.jitter;
    settings.background = frame.color(scene.background);
    settings.backdrop = scene.backdrop;
    settings.compatibility = scene.compatibility;
    settings.film = {scene.normalize, scene.exr_scale, chosen(&PictureSettings::tone_map), scene.gamma, scene.exposure};
    return settings;
}

void set_view(World& world, const CameraNode& node, const FlattenOptions& options, const Frame& frame) {
    const RenderSettings& settings = world.settings;
    if (!check_camera(node, frame)) return;

    Camera& camera = world.camera;
    set_size(world, node, options, frame);
    set_window(camera, node, double(settings.width) / settings.height, frame);
    camera.perspective = node.perspective;
    camera.near_depth = node.clip ? frame.number((*node.clip)[0]) : camera.distance;
    camera.far_depth = node.clip ? frame.number((*node.clip)[1]) : infinity;
    camera.has_round_lens = frame.number(node.lens_radius) > 0;
    camera.aperture = camera.has_round_lens ? 2 * frame.number(node.lens_radius) : frame.number(node.aperture);
    camera.focus_depth = frame.number(node.focus.value_or(node.distance));
}

}  // namespace rt
