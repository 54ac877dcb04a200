// The steps in which rays leave a surface: shadows and mirrors.
#include <optional>

#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

const ProbeMaterial blocker{.color = {0.9, 0.8, 0.7}, .diffuse = 0.8};
const Vector3 white_light(0.95, 0.95, 0.9);

Probe shadow_probe(const std::string& name, std::string_view shows, const SceneBuilder& scene, const Ids& needs = {}) {
    return {
        .name = name, .shows = std::string(shows), .scene = scene.text(), .aspect = Aspect::shadows, .needs = needs};
}

/// A flat mirror that turns the camera's rays to the right.
SceneBuilder slanted_mirror(SceneBuilder scene) {
    const ProbeMaterial silver{.color = {0.9, 0.8, 0.7}, .specular = 0.85, .shininess = 100, .metallic = 1};
    return scene.depth(4).triangle(silver, {-3.4, -3.6, -3.2}, {3.6, -3.6, -7.2}, {-0.6, 4.6, -4.8});
}

}  // namespace

Step shadows_step(const SceneBuilder& blank) {
    // The ball stands well clear of the wall and of the light, which leaves near blockers to the next two steps.
    const Vector3 place(-1.3, 0.9, -7.3), light(-5.2, 3.1, -0.4);
    const auto scene = [&](const SceneBuilder& lights) { return with_wall(lights).ball(blocker, place); };
    const SceneBuilder colored = SceneBuilder(blank)
                                     .point_light(light, {0.9, 0, 0})
                                     .point_light({3.4, 2.6, -0.2}, {0, 0.9, 0})
                                     .point_light({-1.4, -3.6, -0.6}, {0, 0, 0.9});
    // In SCD the light shines along -z, and the ball stands aside so that it does not hide its own shadow.
    const SceneBuilder sun =
        with_wall(SceneBuilder(blank).directional_light({0.4, 0.3, 1.6}, white_light)).ball(blocker, {1.9, 1.2, -5});

    const ProbeMaterial dusky{.color = {0.9, 0.85, 0.8}, .ambient = 0.3, .diffuse = 0.6};
    const SceneBuilder ambient =
        with_wall(SceneBuilder(blank).ambient_light({0.9, 0.9, 0.9}).point_light(light, white_light), dusky)
            .ball(dusky, place);
    const SceneBuilder behind = SceneBuilder(blank)
                                    .point_light({-4.2, 1.6, -9}, white_light)
                                    .ball({.specular = 0.9, .shininess = 2}, {0.2, -0.1, -2.9});
    Step step{.id = "shadows",
              .title = "Shadows",
              .stage = Stage::shadow,
              .needs = {"diffuse"},
              .affected_by = {"nearest"},
              .formula =
                  "For each light, trace a ray from the hit towards it, starting a small step off the surface. If "
                  "that ray hits anything, leave out that light and nothing else.",
              .absences = {"no-shadows"},
              .mistakes = {"shadow-acne", "shadow-skips-lights", "shadows-of-one-kind", "shadow-ray-reversed",
                           "shadow-negative-t", "shadow-overwrites-hit", "shadow-darkens-ambient",
                           "shadow-ray-at-direction", "always-shadowed"},
              .detours = {Detour::sunlit},
              .probes = {shadow_probe("shadows", "a ball's shadow on a wall",
                                      scene(SceneBuilder(blank).point_light(light, white_light))),
                         shadow_probe("shadows-directional", "a shadow from a directional light", sun, {"directional"}),
                         shadow_probe("shadows-colors", "the shadows of a red, a green and a blue light",
                                      scene(colored), {"lights"}),
                         {.name = "shadows-ambient",
                          .shows = "a shadow that keeps the ambient term",
                          .scene = ambient.text(),
                          .needs = {"ambient", "diffuse"}},
                         {.name = "shadows-far-side",
                          .shows = "a glossy ball that hides a light behind it",
                          .scene = behind.text(),
                          .needs = {"specular"},
                          .counts_only_if_named = true}}};
    // A program whose shadow rays end early has shadows here, and so is not taken to have none.
    const SceneBuilder close =
        with_wall(SceneBuilder(blank).point_light(light, white_light)).ball(blocker, {0.3, 0.2, -9.1}, 0.7);
    step.probes.push_back(shadow_probe("shadows-near", "the shadow of a ball that is close to the wall", close));
    const Vector3 aside(3.6, 1.3, 0.4);
    const SceneBuilder general = with_wall(SceneBuilder(blank).camera(aside, 19, -6).point_light(light, white_light))
                                     .move({scaled(0.9, 0.5, 0.6), translated(-1.7, 1.1, -7.2)})
                                     .ball(blocker, {0, 0, 0});
    step.probes.push_back(shadow_probe("shadows-ellipsoid", "an ellipsoid's shadow, from a camera that is moved",
                                       general, {"camera", "rotation", "normals"}));
    SceneBuilder all = SceneBuilder(blank).camera(aside, 19, -6).ambient_light({0.9, 0.9, 0.9});
    all.point_light(light, {0.9, 0.1, 0.1}).point_light({-1.4, -3.6, -0.6}, {0.1, 0.9, 0.1});
    all = with_wall(all.directional_light({0.4, 0.3, 1.6}, {0.1, 0.1, 0.9}), dusky);
    all.move({scaled(1.2, 0.7, 0.8), translated(-1.7, 0.9, -6.6)}).ball(dusky, {0, 0, 0});
    step.probes.push_back(overview(
        {.name = "shadows-all", .shows = "an ellipsoid's shadows from three lights", .scene = all.text()},
        {"shadows", "shadows-directional", "shadows-colors", "shadows-ambient", "shadows-near", "shadows-ellipsoid"},
        {"ambient", "camera", "normals", "directional", "lights"}));
    if (blank.is_scd()) return step;
    const SceneBuilder facets = SceneBuilder(blank)
                                    .point_light(light, white_light)
                                    .triangle(blocker, {-7, -4.6, -10}, {7.5, -4.2, -10.6}, {0.4, 6.5, -10.3})
                                    .triangle(blocker, {-2.6, 0.2, -7.6}, {-0.2, -0.4, -7.9}, {-1.3, 2.3, -7.7});
    step.probes.push_back(shadow_probe("shadows-triangles", "one triangle's shadow on another", facets, {"facets"}));
    return step;
}

Step reach_step(const SceneBuilder& blank) {
    const Vector3 light(0.4, 0.3, -4.6);
    const SceneBuilder wall = with_wall(SceneBuilder(blank).point_light(light, white_light));
    const SceneBuilder between = SceneBuilder(wall).ball(blocker, {0.85, 0.6, -5.7}, 0.25);
    const SceneBuilder both = SceneBuilder(between).ball(blocker, {-1.9, 1.7, -0.6});
    const SceneBuilder shrunk = SceneBuilder(wall)
                                    .ball(blocker, {-1.9, 1.7, -0.6})
                                    .move({scaled(0.25, 0.3, 0.2), translated(0.85, 0.6, -5.7)})
                                    .ball(blocker, {0, 0, 0});
    return {
        .id = "reach",
        .title = "Shadow rays end at the light",
        .stage = Stage::shadow,
        .needs = {"shadows"},
        .formula = "A hit blocks a point light only if it is nearer than the light, with both in the same unit.",
        .mistakes = {"shadow-past-light", "shadow-stops-short", "shadow-distance-units"},
        .shuns = {Detour::sunlit},
        .probes = {shadow_probe("reach-near", "the shadow of a bead that is close to the light", between),
                   shadow_probe("reach", "a bead's shadow, and out of sight a ball beyond the light", both),
                   covering(shadow_probe("reach-scaled",
                                         "a scaled bead's shadow, and out of sight a ball beyond the light", shrunk),
                            {"reach-near", "reach"}, {"scale", "normals"})}};
}

Step contact_step(const SceneBuilder& blank) {
    // The beads touch the wall. They are so small that a ray which starts 0.1 on is already past them.
    constexpr double radius = 0.028, distance = 1.25;
    const double wall_radius = blank.takes(Detour::faceted) ? 1000 : 6;
    const Vector3 center(0, 0, -distance - wall_radius);
    SceneBuilder scene = blank;
    scene.point_light({-3.2, 2.4, 1.6}, white_light).exactly();
    if (blank.takes(Detour::faceted)) {
        scene.triangle(blocker, {-3, -1, -distance - 0.005}, {3, -1, 0.003 - distance}, {0, 3, 0.002 - distance});
    } else {
        scene.ball(blocker, center, wall_radius);
    }
    for (int i = 0; i < 16; ++i) {
        const int column = i % 4, row = i / 4;
        const Vector3 outward = Vector3(0.24 * (column - 1.5), 0.24 * (row - 1.5), wall_radius).normalized();
        scene.bead({}, center + (wall_radius + radius) * outward, radius);
    }
    return {.id = "contact",
            .title = "Shadows close to a surface",
            .stage = Stage::shadow,
            .needs = {"shadows"},
            .formula = "Start a shadow ray only just off the surface: 1e-4 is enough in floats.",
            .mistakes = {"shadow-offset-large"},
            .probes = {{.name = "contact",
                        .shows = "the shadows of tiny black beads that touch a wall",
                        .scene = scene.text(),
                        .aspect = Aspect::shadows}}};
}

Step mirror_step(const SceneBuilder& blank) {
    // A black light gives no highlight, and serves a program that traces its mirror ray inside the loop over lights.
    const SceneBuilder dark = SceneBuilder(blank).point_light({0.3, 2.6, 0.4}, {0, 0, 0});
    const ProbeMaterial silver{
        .color = {0.9, 0.8, 0.6}, .ambient = 0.12, .specular = 0.8, .shininess = 50, .metallic = 1};
    const ProbeMaterial red{.color = {0.9, 0.35, 0.25}, .ambient = 0.7, .specular = 0.2};
    const ProbeMaterial blue{.color = {0.25, 0.5, 0.9}, .ambient = 0.6};
    SceneBuilder curved = dark;
    if (blank.takes(Detour::faceted)) {
        // A few flat facets would reflect next to nothing of the other shapes.
        curved = slanted_mirror(dark).ball(red, {4.7, 0.1, -2.6}, 1.7);
    } else {
        curved.depth(4).ball(silver, {0.1, -0.2, -6.4}, 2.7);
        curved.ball(red, {-3.6, 1.1, -1.7}, 1.6).ball(blue, {3.9, -0.8, -1.4}, 1.7);
    }

    // The second ball is further along the mirror rays, but nearer to the camera.
    const SceneBuilder in_line = slanted_mirror(dark)
                                     .ball(blue, {0.63, 0.1, -4.17}, 0.42)
                                     .ball({.color = {0.9, 0.35, 0.25}, .ambient = 0.7}, {2.2, 0.15, -3.05}, 0.8);
    const ProbeMaterial gloss{.color = {0.4, 0.8, 0.5}, .diffuse = 0.25, .specular = 0.6, .shininess = 14};
    const SceneBuilder shiny = slanted_mirror(SceneBuilder(blank).point_light({1.6, 1.9, -4.9}, white_light))
                                   .ball(gloss, {4.7, 0.1, -2.6}, 1.7);
    return {.id = "mirror",
            .title = "Mirror rays",
            .stage = Stage::bounce,
            .needs = {"spheres"},
            .affected_by = {"specular", "nearest"},
            .formula =
                "Add specular * the colour of the ray along D - 2 (D.N) N, which starts a small step off the "
                "surface. What it hits is shaded as seen from the mirror.",
            .absences = {"no-bounces"},
            .mistakes = {"mirror-acne", "mirror-weight-of-far-surface", "mirror-unweighted", "black-when-mirror-misses",
                         "view-at-camera-in-mirror", "mirror-hit-nearest-to-camera"},
            .probes = {
                {.name = "mirror",
                 .shows = "flat-coloured shapes in a mirror",
                 .scene = curved.text(),
                 .needs = {"ambient"}},
                special_case(covering({.name = "mirror-lights",
                                       .shows = "the same mirror under two black lights, which may not add to it",
                                       .scene = SceneBuilder(curved).point_light({-0.4, -1.9, 0.3}, {0, 0, 0}).text()},
                                      {"mirror"}, {"ambient"})),
                {.name = "mirror-highlight",
                 .shows = "a glossy ball in a flat mirror",
                 .scene = shiny.text(),
                 .needs = {"specular", "facets", "shadows"}},
                {.name = "mirror-nearest",
                 .shows = "one ball before another in a flat mirror",
                 .scene = in_line.text(),
                 .needs = {"ambient", "facets", "nearest"}}}};
}

Step depth_step(const SceneBuilder& blank) {
    // Each bounce between the two mirrors adds their ambient colour once more.
    const auto between_mirrors = [&](std::optional<int> depth) {
        const ProbeMaterial silver{.color = {0.9, 0.8, 0.7}, .ambient = 0.13, .specular = 0.92, .shininess = 50};
        return SceneBuilder(blank)
            .depth(depth)
            .point_light({0.3, 0.4, -0.2}, {0, 0, 0})
            .triangle(silver, {-30, -20, -1.3}, {31, -21, -1.7}, {0.5, 35, -1.5})
            .triangle(silver, {-30, -20, 0.7}, {0.5, 35, 0.4}, {31, -21, 0.8})
            .text();
    };
    return {
        .id = "depth",
        .title = "Depth of recursion",
        .stage = Stage::bounce,
        .needs = {"mirror", "ambient", "triangles"},
        .affected_by = {"facets"},
        .formula = "maxdepth n allows n mirror bounces after the camera ray. The default is 5.",
        .mistakes = {"depth-off-by-one"},
        .probes = {
            {.name = "depth",
             .shows = "two mirrors that face each other, with maxdepth 2",
             .scene = between_mirrors(2),
             .unwritten = {between_mirrors(5), between_mirrors(4)},
             .is_own_feature = true},
            {.name = "depth-default", .shows = "the same mirrors, with no maxdepth", .scene = between_mirrors({})}}};
}

}  // namespace rt::coach
