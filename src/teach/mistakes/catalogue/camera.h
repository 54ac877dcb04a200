// Mistakes of the camera. Each is an edit of where it stands or of its window.
#pragma once

#include <cmath>

#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

inline bool is_oblong(const SceneTraits& scene) { return !scene.is_square; }
inline bool has_fovy(const SceneTraits& scene) { return scene.has_fovy; }
inline bool has_oblong_fovy(const SceneTraits& scene) { return scene.has_fovy && !scene.is_square; }

/// Scales the window about its centre. A negative factor mirrors it.
inline void scale_window(Camera& camera, double wider, double taller) {
    const auto scale = [](double& low, double& high, double factor) {
        const double middle = (low + high) / 2, half = factor * (high - low) / 2;
        low = middle - half;
        high = middle + half;
    };
    scale(camera.left, camera.right, wider);
    scale(camera.bottom, camera.top, taller);
}

/// The window's width over its height.
inline double aspect_of(const Camera& camera) {
    return std::abs((camera.right - camera.left) / (camera.top - camera.bottom));
}

/// The factor by which the window grows if its vertical angle is multiplied by `factor`.
inline double growth_with_fovy(const Camera& camera, double factor) {
    constexpr double widest = 1e4;  // A right angle would make the window endless.
    const double tangent = (camera.top - camera.bottom) / (2 * camera.distance);
    return std::clamp(std::tan(factor * std::atan(tangent)), -widest, widest) / tangent;
}

inline void zoom_out(Camera& camera, double factor) { scale_window(camera, factor, factor); }

inline const Mistake camera_transform_ignored{
    .id = "camera-transform-ignored",
    .stage = Stage::outline,
    .summary = "The scene is seen from the origin, not from where the camera is placed.",
    .advice =
        "Keep the matrix with which the traversal reaches the camera, and apply it to each camera ray: to the origin "
        "as a point and to the direction as a vector.",
    .forms = {{.part = "camera",
               .moves_everything = true,
               .edit_world = [](World& world) { world.camera.world_from_camera = Affine::Identity(); }}},
};

/// The program takes the window's height for its width too, or its width for its height.
inline const Mistake aspect_ignored{
    .id = "aspect-ignored",
    .stage = Stage::outline,
    .summary = "The picture is stretched: a square window is used for an image that is not square.",
    .advice =
        "The window's width over its height must be the image's. Take all of l, r, b and t, or multiply tan(fovy / 2) "
        "by width / height, in floating point.",
    .forms = {{.part = "window",
               .can_show = is_oblong,
               .edit_world = [](World& world) { scale_window(world.camera, 1 / aspect_of(world.camera), 1); }},
              {.part = "window",
               .can_show = is_oblong,
               .edit_world = [](World& world) { scale_window(world.camera, 1, aspect_of(world.camera)); }}},
};

inline const Mistake fovy_horizontal{
    .id = "fovy-horizontal",
    .stage = Stage::outline,
    .summary = "The angle of view is taken as horizontal.",
    .advice =
        "fovy is the vertical angle: the top of the window is at tan(fovy / 2), and its side is that times width / "
        "height.",
    .forms = {{.part = "window",
               .can_show = has_oblong_fovy,
               .edit_world = [](World& world) { zoom_out(world.camera, 1 / aspect_of(world.camera)); }}},
};

inline const Mistake fovx_proportional{
    .id = "fovx-proportional",
    .stage = Stage::outline,
    .summary = "The picture is squeezed sideways, since the horizontal angle is scaled by the aspect.",
    .advice =
        "Tangents are in proportion to the sides, and angles are not: tan(fovx / 2) = tan(fovy / 2) * width / height.",
    .forms = {{.part = "window",
               .can_show = has_oblong_fovy,
               .edit_world =
                   [](World& world) {
                       const double aspect = aspect_of(world.camera);
                       scale_window(world.camera, growth_with_fovy(world.camera, aspect) / aspect, 1);
                   }}},
};

inline const Mistake fovy_in_radians{
    .id = "fovy-in-radians",
    .stage = Stage::outline,
    .summary = "The angle of view is taken as radians.",
    .advice = "fovy is in degrees, but tan takes radians.",
    .forms = {{.part = "fovy",
               .can_show = has_fovy,
               .edit_world =
                   [](World& world) { zoom_out(world.camera, growth_with_fovy(world.camera, 1 / radians(1))); }}},
};

inline const Mistake fovy_half_angle{
    .id = "fovy-half-angle",
    .stage = Stage::outline,
    .summary = "Everything is too small: the angle of view is twice too wide.",
    .advice = "fovy is the full angle, so the top of the window is at tan(fovy / 2).",
    .forms = {{.part = "fovy",
               .can_show = has_fovy,
               .edit_world = [](World& world) { zoom_out(world.camera, growth_with_fovy(world.camera, 2)); }}},
};

inline void scale_window_as_measured(World& world, const SceneTraits& scene) {
    const Vector2 scale = scene.window_scale.value_or(Vector2(1, 1));
    scale_window(world.camera, scale.x(), scale.y());
}

/// Any other wrong window. The first form is just an example, and the second takes its numbers from the picture.
inline const Mistake field_of_view{
    .id = "field-of-view",
    .stage = Stage::outline,
    .summary = "Shapes are too large or too small, or they are stretched.",
    .advice =
        "The picture shows the window from l to r and from b to t, at the distance n. Check each of those five. With "
        "an angle of view, check tan(fovy / 2), the aspect, and that the camera's axes are unit vectors.",
    .forms = {{.sought_in = SoughtIn::neither, .edit_world = [](World& world) { zoom_out(world.camera, 1.25); }},
              {.part = "window",
               .can_show = [](const SceneTraits& scene) { return scene.window_scale.has_value(); },
               .sought_in = SoughtIn::neither,
               .copy_from_picture = scale_window_as_measured}},
};

/// Moves every camera ray by that many pixels, to the right and down. `diagnose` measures this apart from its search.
inline MistakeForm shift_rays(double right, double down) {
    const auto shift = [right, down](World& world) {
        Camera& camera = world.camera;
        const double x = right * (camera.right - camera.left) / world.settings.width;
        const double y = down * (camera.bottom - camera.top) / world.settings.height;
        camera.left += x;
        camera.right += x;
        camera.top += y;
        camera.bottom += y;
    };
    return {.part = "sample place", .can_show = is_test_scene, .sought_in = SoughtIn::neither, .edit_world = shift};
}

/// The sphere assignment leaves the samples' places open, so this is a mistake only in a `.test` scene.
inline const Mistake pixel_corners{
    .id = "pixel-corners",
    .stage = Stage::outline,
    .summary = "Rays go through the corners or edges of pixels, so the picture is half a pixel out of place.",
    .advice = "The ray of column i and row j goes through (i + 0.5, j + 0.5). Add the halves in floating point.",
    .forms = {shift_rays(-0.5, -0.5), shift_rays(-0.5, 0.5), shift_rays(0.5, -0.5), shift_rays(0.5, 0.5),
              shift_rays(-0.5, 0), shift_rays(0.5, 0), shift_rays(0, -0.5), shift_rays(0, 0.5)},
};

/// The last four forms have their rays through the corners or edges of pixels too.
inline const Mistake rows_off_by_one{
    .id = "rows-off-by-one",
    .stage = Stage::output,
    .second_stage = Stage::outline,
    .summary = "The picture is a whole row or column out of place.",
    .advice =
        "Counted from the other end, row j is height - 1 - j, and not height - j. Check also that the half pixel is "
        "added to the row and not taken from it.",
    .forms = {shift_rays(0, 1), shift_rays(0, -1), shift_rays(1, 0), shift_rays(-1, 0), shift_rays(-0.5, 1.5),
              shift_rays(-0.5, -1.5), shift_rays(-0.5, 1), shift_rays(-0.5, -1)},
};

/// The camera rays of the first or last row or column see nothing.
inline MistakeForm skip_edge(bool is_row, bool is_last) {
    const auto make = [=](Steps& steps) {
        steps.nearest_hit = [=, find = steps.nearest_hit](const Tracer& tracer, const Ray& ray) -> std::optional<Hit> {
            const Camera& camera = tracer.world.camera;
            if (ray.depth > 0 || !camera.perspective) return find(tracer, ray);
            const Vector3 own = camera.world_from_camera.linear().inverse() * ray.direction;
            const Vector3 point = own * camera.distance / -own.z();
            const double share = is_row ? (camera.top - point.y()) / (camera.top - camera.bottom)
                                        : (point.x() - camera.left) / (camera.right - camera.left);
            const int pixels = is_row ? tracer.world.settings.height : tracer.world.settings.width;
            if ((is_last ? 1 - share : share) * pixels < 1) return std::nullopt;
            return find(tracer, ray);
        };
    };
    return {.make = make};
}

inline const Mistake edge_not_written{
    .id = "edge-not-written",
    .stage = Stage::output,
    .second_stage = Stage::outline,
    .summary = "A row or column at the picture's edge is never written.",
    .advice =
        "The loops run from 0 to width - 1 and height - 1. Look at their bounds, at a sampler that steps before its "
        "first pixel, and at height - j where height - 1 - j belongs.",
    .forms = {skip_edge(true, true), skip_edge(true, false), skip_edge(false, true), skip_edge(false, false)},
};

inline MistakeForm edit_camera_rays(void (*edit)(const Vector3& eye, Ray& ray)) {
    const auto make = [edit](Steps& steps) {
        steps.camera_ray = [edit](const Camera& camera, double across, double down) {
            Ray ray = camera_ray(camera, across, down);
            edit(camera.world_from_camera.translation(), ray);
            return ray;
        };
    };
    return {.part = "camera", .moves_everything = true, .make = make};
}

inline const Mistake rays_not_from_eye{
    .id = "rays-not-from-eye",
    .stage = Stage::outline,
    .summary = "Camera rays start somewhere else than the eye, or aim as if they did.",
    .advice =
        "A camera ray starts at the eye. Its direction is a point of the window minus the eye, so the eye's place is "
        "no part of it.",
    .forms = {edit_camera_rays([](const Vector3&, Ray& ray) { ray.origin.setZero(); }),
              edit_camera_rays([](const Vector3& eye, Ray& ray) { ray.origin = -eye; }),
              edit_camera_rays([](const Vector3& eye, Ray& ray) { ray.direction += eye; }),
              edit_camera_rays([](const Vector3& eye, Ray& ray) { ray.direction -= eye; })},
};

}  // namespace rt::mistakes
