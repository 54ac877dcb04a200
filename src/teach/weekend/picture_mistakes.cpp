// Readers' mistakes in the output, the camera and the sky.
#include <algorithm>
#include <cmath>

#include "src/teach/weekend/variations.h"

namespace rt::weekend {
namespace {

bool any_image(const BookImage& /*image*/) { return true; }

/// The reader has just written or rewritten the camera. Nobody carries a gross mistake of it further.
bool follows_new_camera(const BookImage& image) {
    return traces_rays(image) && (image.number <= 6 || image.number >= 19);
}

void set_edges(Program& program, double left_edge, double right_edge, double bottom_edge, double top_edge) {
    View& view = program.view;
    view.left_edge = left_edge;
    view.right_edge = right_edge;
    view.bottom_edge = bottom_edge;
    view.top_edge = top_edge;
}

void scale_edges(Program& program, double wider, double taller) { set_edges(program, -wider, wider, -taller, taller); }

/// The program takes the tangent of `angle`, in radians, where half the field of view belongs.
void take_tangent_of(Program& program, double angle) {
    const double factor = std::clamp(std::tan(angle), -1e4, 1e4) / std::tan(radians(program.view.angle) / 2);
    scale_edges(program, factor, factor);
}

void swap_red_and_blue(Program& program) {
    for (Rgb& color : program.colors) std::swap(color[0], color[2]);
    program.show_normal = [](const Vector3& normal) { return normal_color({normal.z(), normal.y(), normal.x()}); };
}

void add_output_mistakes(std::vector<BookMistake>& all) {
    all.push_back(
        {{.id = "flipped-vertically",
          .stage = Stage::output,
          .summary = "The picture is upside down.",
          .advice = "A PPM's first row is the top one. Edition 4 counts rows down, with a viewport_v that points down. "
                    "Older editions count them from image_height - 1 to 0. Do not mix the two."},
         "Sending Rays Into the Scene",
         "rows",
         any_image,
         true,
         {[](Program& program) { std::swap(program.view.bottom_edge, program.view.top_edge); }}});
    all.push_back(
        {{.id = "flipped-horizontally",
          .stage = Stage::outline,
          .summary = "The picture is mirrored left to right.",
          .advice = "The camera's u is cross(vup, w), in that order, and w points from lookat to lookfrom. Check the "
                    "signs in your cross product too."},
         "Positioning and Orienting the Camera",
         "columns",
         any_image,
         true,
         {[](Program& program) { std::swap(program.view.left_edge, program.view.right_edge); }}});
    all.push_back({{.id = "gamma-missing",
                    .stage = Stage::output,
                    .summary = "The picture is too dark, since it has no gamma correction.",
                    .advice = "Take the square root of each channel of the pixel's mean, and write that."},
                   "Using Gamma Correction for Accurate Color Intensity",
                   "gamma",
                   [](const BookImage& image) { return image.program.gamma == 2; },
                   true,
                   {[](Program& program) { program.gamma = 1; }}});
    all.push_back({{.id = "samples-not-averaged",
                    .stage = Stage::output,
                    .summary = "Nearly all of the picture is as bright as it can be.",
                    .advice = "Divide the sum of a pixel's samples by samples_per_pixel, in floating point."},
                   "Generating Pixels with Multiple Samples",
                   "the factor on each pixel's light",
                   [](const BookImage& image) { return image.is_antialiased(); },
                   true,
                   {[](Program& program) { program.gain = 100; }, [](Program& program) { program.gain = 10; }}});
    all.push_back({{.id = "red-blue-swapped",
                    .stage = Stage::output,
                    .summary = "Red and blue are exchanged.",
                    .advice = "Write red, then green, then blue. Some image libraries want the opposite order."},
                   "Color Utility Functions",
                   "channels",
                   traces_rays,
                   false,
                   {swap_red_and_blue}});
    all.push_back(
        {{.id = "rows-off-by-one",
          .stage = Stage::output,
          .summary = "The picture is one row out of place.",
          .advice = "The rows run from image_height - 1 to 0, or from 0 to image_height - 1. Look at both ends of your "
                    "loop, and for image_height - j where image_height - 1 - j belongs."},
         "The PPM Image Format",
         "pixel place",
         [](const BookImage& image) { return image.number >= 3; },
         false,
         {[](Program& program) { program.view.place.up += 1; }, [](Program& program) { program.view.place.up -= 1; }}});
}

void add_camera_mistakes(std::vector<BookMistake>& all) {
    const auto has_angle = [](const BookImage& image) { return image.number >= 19; };
    all.push_back(
        {{.id = "aspect-ignored",
          .stage = Stage::outline,
          .summary = "The picture is stretched, since the viewport does not have the image's shape.",
          .advice = "viewport_width is viewport_height times image_width / image_height. Divide in floating point: in "
                    "integers, 400 / 225 and 16 / 9 are 1."},
         "Sending Rays Into the Scene",
         "the viewport's width over its height",
         traces_rays,
         true,
         {[](Program& program) { program.view.aspect = 1; },
          [](Program& program) { scale_edges(program, 1, program.view.aspect); },
          [](Program& program) { scale_edges(program, 1 / program.view.aspect, program.view.aspect); },
          [](Program& program) { program.view.aspect = 1 / program.view.aspect; }}});
    all.push_back(
        {{.id = "viewport-misplaced",
          .stage = Stage::outline,
          .summary = "The viewport is not centred on the direction of view.",
          .advice = "Its corner is half its width and half its height from its centre, and the pixels span all of "
                    "both. Check each term of the corner, and that dividing a vector does not change that vector."},
         "Sending Rays Into the Scene",
         "window",
         follows_new_camera,
         true,
         {[](Program& program) { set_edges(program, -1, 0, -1, 0); },
          [](Program& program) { set_edges(program, -1, 0, 0, 1); },
          [](Program& program) { set_edges(program, 0, 2, -1, 1); },
          [](Program& program) { set_edges(program, -2, 0, -1, 1); },
          [](Program& program) { set_edges(program, 1, 3, -1, 1); },
          [](Program& program) { set_edges(program, -1, 1, 0, 2); },
          [](Program& program) { set_edges(program, -1, 1, -2, 0); },
          [](Program& program) { set_edges(program, -1, 1, 1, 3); },
          [](Program& program) { set_edges(program, -1, 1, -3, -1); }}});
    all.push_back({{.id = "fovy-in-radians",
                    .stage = Stage::outline,
                    .summary = "The field of view is taken as radians.",
                    .advice = "vfov is in degrees, and tan takes radians. Multiply it by pi / 180."},
                   "Camera Viewing Geometry",
                   "the vertical field of view",
                   has_angle,
                   true,
                   {[](Program& program) { take_tangent_of(program, program.view.angle / 2); }}});
    all.push_back({{.id = "fovy-half-angle",
                    .stage = Stage::outline,
                    .summary = "Everything is too small: the field of view is twice too wide.",
                    .advice = "vfov is the whole angle, so h is tan(theta / 2)."},
                   "Camera Viewing Geometry",
                   "the vertical field of view",
                   [](const BookImage& image) { return image.number >= 21; },
                   true,
                   {[](Program& program) { take_tangent_of(program, radians(program.view.angle)); }}});
    all.push_back(
        {{.id = "nothing-in-focus",
          .stage = Stage::outline,
          .summary =
              "Nothing is in focus, since a ray's origin and its direction do not use the same point of the lens.",
          .advice = "The ray starts at the random point of the lens. Its direction is the pixel's sample minus that "
                    "same point."},
         "Generating Sample Rays",
         "the focus distance",
         [](const BookImage& image) { return image.program.view.lens > 0; },
         true,
         {[](Program& program) {
              program.defocus = [](reference::Ray& ray, const Vector3& offset) { ray.direction -= offset; };
          },
          [](Program& program) {
              program.defocus = [](reference::Ray& ray, const Vector3& offset) { ray.origin += offset; };
          }}});
    all.push_back({{.id = "viewport-not-at-focus",
                    .stage = Stage::outline,
                    .summary = "Everything is blurred, since the viewport is not at the focus distance.",
                    .advice = "Multiply the viewport's distance, its width and its height by focus_dist."},
                   "Generating Sample Rays",
                   "the focus distance",
                   [](const BookImage& image) { return image.program.view.lens > 0; },
                   true,
                   {[](Program& program) { program.view.focus = 1; }}});
}

void add_sky_mistakes(std::vector<BookMistake>& all) {
    using Direction = const Vector3&;
    all.push_back(
        {{.id = "sky-direction-not-unit",
          .stage = Stage::ambient,
          .summary = "The sky is blended by the y of a direction that is not a unit vector.",
          .advice = "Take unit_vector of the ray's direction first, and use its result. It divides by the length, and "
                    "not by the length squared."},
         "Sending Rays Into the Scene",
         "sky",
         traces_rays,
         false,
         {[](Program& program) { program.blend = [](Direction ray, Direction) { return (ray.y() + 1) / 2; }; },
          [](Program& program) {
              program.blend = [](Direction ray, Direction) { return (ray.y() / ray.squaredNorm() + 1) / 2; };
          }}});
    all.push_back(
        {{.id = "sky-of-camera-ray",
          .stage = Stage::bounce,
          .summary = "A bounced ray gets the colour of the sky that lies along the camera's ray.",
          .advice = "Blend the sky by the direction of the ray that missed. In a loop, check that you use the current "
                    "ray and not the first."},
         "A Simple Diffuse Material",
         "sky",
         [](const BookImage& image) { return image.program.has_bounces(); },
         false,
         {[](Program& program) {
             program.blend = [](Direction, Direction first) { return sky_blend(first, first); };
         }}});
    all.push_back(
        {{.id = "sky-blend",
          .stage = Stage::ambient,
          .summary = "The sky does not blend from white, straight down, to blue, straight up.",
          .advice = "The share of blue is a = 0.5 * (y + 1), and that of white is 1 - a. Check the brackets, and which "
                    "colour has which share."},
         "Sending Rays Into the Scene",
         "sky",
         traces_rays,
         false,
         {[](Program& program) { program.blend = [](Direction ray, Direction) { return 1 - sky_blend(ray, ray); }; },
          [](Program& program) { program.blend = [](Direction ray, Direction) { return sky_blend(ray, ray) + 0.5; }; },
          [](Program& program) { program.blend = [](Direction ray, Direction) { return 2 * sky_blend(ray, ray); }; },
          [](Program& program) { program.blend = [](Direction ray, Direction) { return ray.normalized().y(); }; },
          [](Program& program) {
              program.blend = [](Direction ray, Direction) { return (ray.normalized().x() + 1) / 2; };
          }}});
}

}  // namespace

std::vector<BookMistake> picture_mistakes() {
    std::vector<BookMistake> all;
    add_output_mistakes(all);
    add_camera_mistakes(all);
    add_sky_mistakes(all);
    return all;
}

}  // namespace rt::weekend
