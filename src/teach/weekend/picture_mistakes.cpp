// Readers' mistakes in the output, the camera and the sky.
#include <algorithm>
#include <cmath>

#include "src/teach/weekend/book_mistakes.h"

namespace rt::weekend {
namespace {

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

constexpr BookMistake output_list[] = {
    {.id = "flipped-vertically",
     .stage = Stage::output,
     .summary = "The picture is upside down.",
     .advice = "A PPM's first row is the top one. Edition 4 counts rows down, with a viewport_v that points down. "
               "Older editions count them from image_height - 1 to 0. Do not mix the two.",
     .section = "Sending Rays Into the Scene",
     .part = "rows",
     .applies = any_image,
     .moves_everything = true,
     .forms = {[](Program& program) { std::swap(program.view.bottom_edge, program.view.top_edge); }}},
    {.id = "flipped-horizontally",
     .stage = Stage::outline,
     .summary = "The picture is mirrored left to right.",
     .advice = "The camera's u is cross(vup, w), in that order, and w points from lookat to lookfrom. Check the "
               "signs in your cross product too.",
     .section = "Positioning and Orienting the Camera",
     .part = "columns",
     // In the images between these, balls that have changed places give the same picture.
     .applies = [](const BookImage& image) { return image.number <= 6 || image.number >= 20; },
     .moves_everything = true,
     .forms = {[](Program& program) { std::swap(program.view.left_edge, program.view.right_edge); }}},
    {.id = "gamma-missing",
     .stage = Stage::output,
     .summary = "The picture is too dark, since it has no gamma correction.",
     .advice = "Take the square root of each channel of the pixel's mean, and write that.",
     .section = "Using Gamma Correction for Accurate Color Intensity",
     .part = "gamma",
     .applies = [](const BookImage& image) { return image.program.gamma == 2; },
     .moves_everything = true,
     .forms = {[](Program& program) { program.gamma = 1; }}},
    {.id = "samples-not-averaged",
     .stage = Stage::output,
     .summary = "Nearly all of the picture is as bright as it can be.",
     .advice = "Divide the sum of a pixel's samples by samples_per_pixel, in floating point.",
     .section = "Generating Pixels with Multiple Samples",
     .part = "the factor on each pixel's light",
     .applies = [](const BookImage& image) { return image.is_antialiased(); },
     .moves_everything = true,
     .forms = {[](Program& program) { program.gain = 100; }, [](Program& program) { program.gain = 10; }}},
    {.id = "red-blue-swapped",
     .stage = Stage::output,
     .summary = "Red and blue are exchanged.",
     .advice = "Write red, then green, then blue. Some image libraries want the opposite order.",
     .section = "Color Utility Functions",
     .part = "channels",
     .applies = traces_rays,
     .forms = {swap_red_and_blue}},
    {.id = "rows-off-by-one",
     .stage = Stage::output,
     .summary = "The picture is one row out of place.",
     .advice = "The rows run from image_height - 1 to 0, or from 0 to image_height - 1. Look at both ends of your "
               "loop, and for image_height - j where image_height - 1 - j belongs.",
     .section = "The PPM Image Format",
     .part = "pixel place",
     .applies = [](const BookImage& image) { return image.number >= 3; },
     .forms = {[](Program& program) { program.view.place.up += 1; },
               [](Program& program) { program.view.place.up -= 1; }}},
};

bool has_lens(const BookImage& image) { return image.program.view.lens > 0; }
bool has_angle(const BookImage& image) { return image.number >= 19; }

constexpr BookMistake camera_list[] = {
    {.id = "aspect-ignored",
     .stage = Stage::outline,
     .summary = "The picture is stretched, since the viewport does not have the image's shape.",
     .advice = "viewport_width is viewport_height times image_width / image_height. Divide in floating point: in "
               "integers, 400 / 225 and 16 / 9 are 1.",
     .section = "Sending Rays Into the Scene",
     .part = "the viewport's width over its height",
     .applies = traces_rays,
     .moves_everything = true,
     .forms = {[](Program& program) { program.view.aspect = 1; },
               [](Program& program) { scale_edges(program, 1, program.view.aspect); },
               [](Program& program) { scale_edges(program, 1 / program.view.aspect, program.view.aspect); },
               [](Program& program) { program.view.aspect = 1 / program.view.aspect; }}},
    {.id = "viewport-misplaced",
     .stage = Stage::outline,
     .summary = "The viewport is not centred on the direction of view.",
     .advice = "Its corner is half its width and half its height from its centre, and the pixels span all of "
               "both. Check each term of the corner, and that dividing a vector does not change that vector.",
     .section = "Sending Rays Into the Scene",
     .part = "window",
     .applies = follows_new_camera,
     .moves_everything = true,
     .forms = {[](Program& program) { set_edges(program, -1, 0, -1, 0); },
               [](Program& program) { set_edges(program, -1, 0, 0, 1); },
               [](Program& program) { set_edges(program, 0, 2, -1, 1); },
               [](Program& program) { set_edges(program, -2, 0, -1, 1); },
               [](Program& program) { set_edges(program, 1, 3, -1, 1); },
               [](Program& program) { set_edges(program, -1, 1, 0, 2); },
               [](Program& program) { set_edges(program, -1, 1, -2, 0); },
               [](Program& program) { set_edges(program, -1, 1, 1, 3); },
               [](Program& program) { set_edges(program, -1, 1, -3, -1); }}},
    {.id = "fovy-in-radians",
     .stage = Stage::outline,
     .summary = "The field of view is taken as radians.",
     .advice = "vfov is in degrees, and tan takes radians. Multiply it by pi / 180.",
     .section = "Camera Viewing Geometry",
     .part = "the vertical field of view",
     .applies = has_angle,
     .moves_everything = true,
     .forms = {[](Program& program) { take_tangent_of(program, program.view.angle / 2); }}},
    {.id = "fovy-half-angle",
     .stage = Stage::outline,
     .summary = "Everything is too small: the field of view is twice too wide.",
     .advice = "vfov is the whole angle, so h is tan(theta / 2).",
     .section = "Camera Viewing Geometry",
     .part = "the vertical field of view",
     .applies = [](const BookImage& image) { return image.number >= 21; },
     .moves_everything = true,
     .forms = {[](Program& program) { take_tangent_of(program, radians(program.view.angle)); }}},
    {.id = "nothing-in-focus",
     .stage = Stage::outline,
     .summary = "Nothing is in focus, since a ray's origin and its direction do not use the same point of the lens.",
     .advice = "The ray starts at the random point of the lens. Its direction is the pixel's sample minus that "
               "same point.",
     .section = "Generating Sample Rays",
     .part = "the focus distance",
     .applies = has_lens,
     .moves_everything = true,
     .forms = {[](Program& program) {
                   program.defocus = [](reference::Ray& ray, const Vector3& offset) { ray.direction -= offset; };
               },
               [](Program& program) {
                   program.defocus = [](reference::Ray& ray, const Vector3& offset) { ray.origin += offset; };
               }}},
    {.id = "viewport-not-at-focus",
     .stage = Stage::outline,
     .summary = "Everything is blurred, since the viewport is not at the focus distance.",
     .advice = "Multiply the viewport's distance, its width and its height by focus_dist.",
     .section = "Generating Sample Rays",
     .part = "the focus distance",
     .applies = has_lens,
     .moves_everything = true,
     .forms = {[](Program& program) { program.view.focus = 1; }}},
};

using Direction = const Vector3&;

constexpr BookMistake sky_list[] = {
    {.id = "sky-direction-not-unit",
     .stage = Stage::ambient,
     .summary = "The sky is blended by the y of a direction that is not a unit vector.",
     .advice = "Take unit_vector of the ray's direction first, and use its result. It divides by the length, and "
               "not by the length squared.",
     .section = "Sending Rays Into the Scene",
     .part = "sky",
     .applies = traces_rays,
     .forms = {[](Program& program) { program.blend = [](Direction ray, Direction) { return (ray.y() + 1) / 2; }; },
               [](Program& program) {
                   program.blend = [](Direction ray, Direction) { return (ray.y() / ray.squaredNorm() + 1) / 2; };
               }}},
    {.id = "sky-of-camera-ray",
     .stage = Stage::bounce,
     .summary = "A bounced ray gets the colour of the sky that lies along the camera's ray.",
     .advice = "Blend the sky by the direction of the ray that missed. In a loop, check that you use the current "
               "ray and not the first.",
     .section = "A Simple Diffuse Material",
     .part = "sky",
     .applies = has_bounces,
     .forms = {[](Program& program) {
         program.blend = [](Direction, Direction first) { return sky_blend(first, first); };
     }}},
    {.id = "sky-blend",
     .stage = Stage::ambient,
     .summary = "The sky does not blend from white, straight down, to blue, straight up.",
     .advice = "The share of blue is a = 0.5 * (y + 1), and that of white is 1 - a. Check the brackets, and which "
               "colour has which share.",
     .section = "Sending Rays Into the Scene",
     .part = "sky",
     .applies = traces_rays,
     .forms = {
         [](Program& program) { program.blend = [](Direction ray, Direction) { return 1 - sky_blend(ray, ray); }; },
         [](Program& program) { program.blend = [](Direction ray, Direction) { return sky_blend(ray, ray) + 0.5; }; },
         [](Program& program) { program.blend = [](Direction ray, Direction) { return 2 * sky_blend(ray, ray); }; },
         [](Program& program) { program.blend = [](Direction ray, Direction) { return ray.normalized().y(); }; },
         [](Program& program) {
             program.blend = [](Direction ray, Direction) { return (ray.normalized().x() + 1) / 2; };
         }}},
};

}  // namespace

std::span<const BookMistake> output_mistakes() { return output_list; }
std::span<const BookMistake> camera_mistakes() { return camera_list; }
std::span<const BookMistake> sky_mistakes() { return sky_list; }

}  // namespace rt::weekend
