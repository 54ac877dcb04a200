// The steps from a first picture to shapes that are in their places, without transforms.
#include <utility>

#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

/// The three have different sizes in the picture and no symmetry, and stay in view under a somewhat wrong window. Each
/// seed puts them elsewhere, so that no window makes its picture fit another seed's.
SceneBuilder three_balls(SceneBuilder scene, double radius = 1) {
    int channel = 0;
    for (const Vector3& center : {Vector3(-1.5, 1.1, -8), Vector3(2.6, 1.3, -11), Vector3(0.4, -3.3, -13)})
        scene.ball(marker(channel++), radius * scene.spun(center), radius);
    return scene;
}

SceneBuilder three_triangles(SceneBuilder scene) {
    // They do not lie in one plane, which would leave a grid or a tree's box with no thickness.
    const auto at = [&](double x, double y, double depth) { return scene.spun(Vector3(x, y, -8) * depth / 8); };
    return scene.triangle(marker(0), at(-2.8, 0.2, 7), at(-0.3, 0.4, 8), at(-1.7, 2.3, 9))
        .triangle(marker(1), at(1.1, 0.3, 9.5), at(2.9, 0.6, 8.5), at(1.9, 1.8, 10))
        .triangle(marker(2), at(-0.5, -2.5, 6.5), at(1.2, -2.4, 7.5), at(0.2, -1.3, 8));
}

SceneBuilder without_translations(SceneBuilder scene) {
    return scene.ambient_light({1, 1, 1}).ball(marker(0), {0, 0, 0});
}

}  // namespace

ProbeMaterial marker(int channel) {
    return {.color = Vector3::Unit(channel), .ambient = 0.45, .diffuse = 0.2, .emission = 0.15};
}

Probe geometry_probe(std::string name, std::string_view shows, SceneBuilder scene, Aspect aspect, const Vector3& eye) {
    Probe probe{.name = std::move(name), .shows = std::string(shows), .aspect = aspect};
    probe.scene = scene.ambient_light({1, 1, 1}).text();
    scene.point_light(eye + Vector3(0.02, 0.03, 0), {0.8, 0.8, 0.8}).directional_light({0, 0, 1}, {0.5, 0.5, 0.5});
    probe.lit = scene.text();
    return probe;
}

Step output_step(Probe probe) {
    return {.id = "output",
            .title = "Writes a picture",
            .stage = Stage::output,
            .formula = "A level is 255 times the colour. A ray that hits nothing is black.",
            .mistakes = {"background-not-black", "gamma-applied"},
            .method = Method::file,
            .probes = {std::move(probe)}};
}

Step first_output_step(const SceneBuilder& blank) {
    return output_step(geometry_probe("output", "one ball", SceneBuilder(blank).ball(marker(0), {0, 0, -5})));
}

Step outline_step(const SceneBuilder& blank, std::vector<Probe> probes) {
    return {
        .id = "outline",
        .title = "Camera rays, and a first outline",
        .needs = {"output"},
        .formula = blank.is_scd() ? "A ray goes from the eye through (x, y, -n), with x from l to r and y from b to "
                                    "t. It hits the unit sphere where |origin + t direction| = 1."
                                  : "The ray of pixel (i, j) has the direction a u + b v - w, where "
                                    "a = tan(fovy / 2) (i + 0.5 - width / 2) / (height / 2) and "
                                    "b = tan(fovy / 2) (height / 2 - j - 0.5) / (height / 2).",
        .mistakes = {"aspect-ignored", "fovy-horizontal", "fovx-proportional", "fovy-in-radians", "fovy-half-angle"},
        .method = Method::window,
        .probes = std::move(probes)};
}

Step first_outline_step(const SceneBuilder& blank) {
    std::vector probes{geometry_probe("outline", "a red, a green and a blue ball of radius 1", three_balls(blank))};
    if (blank.is_scd()) {
        probes.front().unwritten = {without_translations(blank).text()};
    } else {
        probes.push_back(
            geometry_probe("outline-triangles", "a red, a green and a blue triangle", three_triangles(blank)));
    }
    // A program that draws balls too small may show none of radius 1.
    probes.push_back(
        geometry_probe("outline-large", "a red, a green and a blue ball of radius 3", three_balls(blank, 3)));
    return outline_step(blank, probes);
}

Step orientation_step() {
    return {.id = "orientation",
            .title = "Orientation and channel order",
            .stage = Stage::output,
            .needs = {"outline"},
            .formula = "The top row shows the top of the window, and the first column its left side.",
            .method = Method::orientation};
}

Step sphere_step(const SceneBuilder& blank) {
    const auto balls = [&](double small, double large) {
        return SceneBuilder(blank).ball(marker(0), {-1.2, 0.7, -3.6}, small).ball(marker(1), {1.4, -0.9, -9}, large);
    };
    Probe probe = geometry_probe(std::string(balls_id(blank)), "a small ball and a large one", balls(0.45, 2.2));
    if (!blank.is_scd()) probe.unwritten = {blank.text()};
    return {.id = balls_id(blank),
            .title = blank.is_scd() ? "Translation and radius" : "Spheres",
            .needs = {"outline"},
            .formula = "Solve |origin + t direction - centre| = radius for t.",
            .mistakes = {"radius-ignored", "numbers-cut-to-integers", "quadratic-precedence"},
            .detours = {Detour::faceted},
            .probes = {probe}};
}

Step edges_step(const SceneBuilder& blank) {
    const SceneBuilder scene =
        SceneBuilder(blank).ball(marker(1), {0, 0, blank.takes(Detour::faceted) ? -13 : -14.5}, 12);
    return {.id = "edges",
            .title = "Every row and column",
            .stage = Stage::output,
            .needs = {balls_id(blank)},
            .formula = "Columns run from 0 to width - 1, and rows from 0 to height - 1.",
            .method = Method::edges,
            .probes = {geometry_probe("edges", "a ball that fills the picture", scene)}};
}

Step triangles_step(const SceneBuilder& blank) {
    Probe front = geometry_probe("triangles", "two triangles that face the camera",
                                 SceneBuilder(blank)
                                     .triangle(marker(0), {-3.3, -1.9, -5.5}, {0.4, -2.6, -7}, {-1.6, 2.4, -6.2})
                                     .triangle(marker(1), {0.9, -1.2, -4.4}, {3.6, 0.3, -6.5}, {0.7, 2.1, -5.2}));
    front.unwritten = {blank.text()};
    // The first one's bounding box has no thickness, like those of the walls in the course's scenes.
    const Probe back =
        geometry_probe("triangles-back", "a triangle from behind and square on, with another one behind the camera",
                       SceneBuilder(blank)
                           .triangle(marker(2), {-2.9, -1.7, -6.2}, {-1.4, 2.2, -6.2}, {0.3, -2.3, -6.2})
                           .triangle(marker(1), {-0.9, -1.2, 4.4}, {-2.6, 0.3, 5.5}, {-0.7, 2.1, 5.2}));
    return {.id = "triangles",
            .title = "Triangles",
            .needs = {"outline"},
            .formula =
                "Solve origin + t direction = A + u (B - A) + v (C - A). It is a hit if u >= 0, v >= 0, "
                "u + v <= 1 and t > 0, from either side.",
            .mistakes = {"back-faces-culled"},
            .probes = {front, special_case(back, Part::triangles)}};
}

Step nearest_step(const SceneBuilder& blank) {
    // Neither the first nor the last of the scene is the nearest, and two of the balls cut into each other.
    const SceneBuilder balls = SceneBuilder(blank)
                                   .ball(marker(0), {-0.7, 0.3, -4.9})
                                   .ball(marker(1), {0.2, -0.3, -4.2})
                                   .ball(marker(2), {1.3, 0.9, -6});
    const SceneBuilder behind = SceneBuilder(blank).ball(marker(0), {-0.9, 0.4, -5}).ball(marker(1), {-0.8, 0.6, 4.5});
    Step step{
        .id = "nearest",
        .title = "The nearest hit",
        .needs = {balls_id(blank)},
        .formula = "Of all hits with t > 0, keep the one with the least t.",
        .mistakes = {"last-hit-wins", "first-hit-wins", "far-root", "hits-behind-camera"},
        .probes = {geometry_probe("nearest", "three balls that overlap", balls, Aspect::nearest),
                   special_case(geometry_probe("nearest-behind", "a ball, with another one behind the camera", behind),
                                blank.takes(Detour::faceted) ? Part::triangles : Part::spheres)}};
    const SceneBuilder all = SceneBuilder(balls).ball(marker(0), {-1.5, 1.1, 4.5});
    step.probes.push_back(overview(
        geometry_probe("nearest-all", "three balls that overlap, with one behind the camera", all, Aspect::nearest),
        {"nearest", "nearest-behind"}));
    if (blank.is_scd()) return step;
    const SceneBuilder cut = SceneBuilder(blank)
                                 .triangle(marker(0), {-2.8, -1.7, -4.4}, {2.4, -1.4, -6.3}, {-0.2, 2.2, -5.4})
                                 .ball(marker(1), {0.3, 0.2, -5.6})
                                 .triangle(marker(2), {-2.6, -0.6, -7}, {2.2, -1.3, -4.3}, {2.1, 0.4, -4.6});
    step.probes.push_back(
        geometry_probe("nearest-triangles", "a ball and two triangles that cut into each other", cut, Aspect::nearest));
    step.probes.back().needs = {"triangles"};
    return step;
}

Step camera_step(const SceneBuilder& blank) {
    const auto balls = [](SceneBuilder scene) {
        return scene.ball(marker(0), {-1.6, 0.6, -6}).ball(marker(1), {1.2, 0.9, -8}).ball(marker(2), {0.3, -1.7, -7});
    };
    const Vector3 eye(3.1, 1.9, -0.8), moved(0.9, -0.6, 1.4);
    Probe shifted = geometry_probe("camera", "three balls, from a camera that is moved",
                                   balls(SceneBuilder(blank).camera(moved, 0, 0)), Aspect::outline, moved);
    Probe turned = geometry_probe("camera-turned", "three balls, from a camera that is moved and turned",
                                  balls(SceneBuilder(blank).camera(eye, 27, -15, 14)), Aspect::outline, eye);
    if (blank.is_scd()) turned.needs = {"rotation"};
    Probe window = geometry_probe("camera-window", "three balls, through a window of another size and shape",
                                  balls(SceneBuilder(blank).size(120, 150).odd_window(0.62)));
    Probe all =
        overview(geometry_probe("camera-all", "three balls, from a turned camera that has another window",
                                balls(SceneBuilder(blank).camera(eye, 27, -15, 14).size(120, 150).odd_window(0.62)),
                                Aspect::outline, eye),
                 {"camera", "camera-turned", "camera-window"}, turned.needs);
    window.has_own_window = all.has_own_window = true;
    return {.id = "camera",
            .title = "Moved camera, and its window",
            .needs = {balls_id(blank)},
            .formula = blank.is_scd()
                           ? "The camera's matrix acts on a ray's origin as a point, and on its direction as "
                             "a vector. The window reaches from l to r and from b to t, at z = -n."
                           : "w = normalise(eye - target), u = normalise(up x w) and v = w x u. Rays start at "
                             "the eye, and fovy is the whole vertical angle.",
            .absences = {"camera-transform-ignored"},
            .mistakes = {"rays-not-from-eye"},
            .probes = {shifted, turned, window, all}};
}

Step crowd_step(const SceneBuilder& blank) {
    // An SCD program chooses its own size, often 512 by 512 with several samples, so it gets fewer balls.
    const int side = blank.is_scd() || blank.takes(Detour::faceted) ? 4 : 11;
    const double middle = (side - 1) / 2.0;
    SceneBuilder scene = blank;
    for (int i = 0; i < side * side; ++i) {
        // The order is scattered, so that a tree has to sort them.
        const int place = i * 37 % (side * side), column = place % side, row = place / side;
        const double depth = 2.73 * side + i % 4;
        scene.bead(marker(1), depth * Vector3(0.85 / side * (column - middle), 0.85 / side * (row - middle), -1));
    }
    Step step{.id = "crowd",
              .title = "Many shapes",
              .needs = {balls_id(blank)},
              .formula = "Every shape of the scene is tested, however many there are.",
              .mistakes = {"shape-missing"},
              .probes = {geometry_probe("crowd", std::to_string(side * side) + " balls in a square", scene)}};
    if (blank.is_scd()) return step;

    // The picture is small, since a program without a tree tests each triangle for each pixel.
    constexpr int squares = 23;
    SceneBuilder sheet = SceneBuilder(blank).size(36, 102).exactly();
    const auto corner = [](int column, int row) {
        return Vector3(0.37 * column - 4.31, 1.03 * row - 11.93, 0.11 * row - 32);
    };
    for (int row = 0; row < squares; ++row) {
        for (int column = 0; column < squares; ++column)
            sheet.quad(marker(1), corner(column, row), corner(column + 1, row), corner(column + 1, row + 1),
                       corner(column, row + 1));
    }
    step.probes.push_back(geometry_probe("crowd-triangles", "a sheet of 1,058 triangles", sheet));
    step.probes.back().needs = {"triangles", "camera"};
    step.probes.back().has_own_window = true;
    return step;
}

Step full_size_step(const SceneBuilder& blank) {
    const SceneBuilder large = SceneBuilder(blank).size(640, 480);
    const SceneBuilder scene = blank.takes(Detour::faceted) ? three_triangles(large) : three_balls(large);
    Probe probe = geometry_probe("full-size", "three shapes at 640 by 480", scene);
    probe.has_own_size = true;
    return {
        .id = "full-size",
        .title = "The course's size, 640 by 480",
        .stage = Stage::output,
        .needs = {"spheres"},
        .formula = "The picture has the size that the scene gives. One of 640 by 480 may be too large for the stack.",
        .probes = {probe}};
}

Step antialiasing_step(const SceneBuilder& blank) {
    // It is dim, so that a sum of four samples does not overflow.
    const ProbeMaterial grey{.ambient = 0.22};
    const SceneBuilder scene = SceneBuilder(blank).ambient_light({1, 1, 1}).ball(grey, {0.04, -0.07, -2.9});
    // Lights from four sides make a matte ball brightest at its rim, where the blends are counted.
    SceneBuilder lit = SceneBuilder(blank).ball({.diffuse = 0.2}, {0.04, -0.07, -2.9});
    for (const Vector3& side : {Vector3(9, 0, 0), Vector3(-9, 0, 0), Vector3(0, 9, 0), Vector3(0, -9, 0)})
        lit.point_light(side + Vector3(0, 0, -1.4), {1, 1, 1});
    return {
        .id = "antialiasing",
        .title = "Antialiasing",
        .stage = Stage::output,
        .needs = {"outline"},
        .formula = "A pixel is the mean of several rays through different points of it, such as a grid of 2 by 2.",
        .mistakes = {"samples-not-averaged"},
        .method = Method::antialiasing,
        .probes = {{.name = "antialiasing", .shows = "a flat grey disc", .scene = scene.text(), .lit = lit.text()}}};
}

}  // namespace rt::coach
