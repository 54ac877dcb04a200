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

/// Any other wrong window. The grader measures how far a picture is stretched, and this form is just an example.
inline const Mistake field_of_view{
    .id = "field-of-view",
    .stage = Stage::outline,
    .summary = "Shapes are too large or too small, or they are stretched.",
    .advice = "The picture shows the window from l to r and from b to t, at the distance n. Check each of those five.",
    .forms = {{.sought_in = SoughtIn::neither, .edit_world = [](World& world) { zoom_out(world.camera, 1.25); }}},
};

}  // namespace rt::mistakes
