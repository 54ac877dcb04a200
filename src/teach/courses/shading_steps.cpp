// The steps of Phong's model. A probe has only the term that it is about, and no shape in it shadows another.
#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

const ProbeMaterial clay{.color = {0.95, 0.7, 0.5}, .diffuse = 0.85},
    slate{.color = {0.55, 0.75, 0.95}, .diffuse = 0.9};
const Vector3 warm_light(0.95, 0.8, 0.6), beside_eye(-2.2, 1.7, -0.6);

/// They stand at different distances from the light and from the origin, so that fading can be told from a wrong cosine
/// or a short normal.
SceneBuilder two_matte_balls(SceneBuilder scene) {
    return scene.ball(clay, {-0.7, -0.5, -3.7}).ball(slate, {2.1, 1.6, -7});
}

SceneBuilder two_facets(SceneBuilder scene) {
    return scene.triangle(clay, {-3.1, -1.9, -5.2}, {-0.2, -2.3, -6.6}, {-1.7, 2.2, -6})
        .triangle(slate, {0.5, -1.8, -6.4}, {3.2, -0.9, -5.3}, {1.3, 2.4, -7.1});
}

SceneBuilder glossy_ball(SceneBuilder scene, int shininess, double metallic = 0) {
    const ProbeMaterial gloss{
        .color = {0.9, 0.55, 0.3}, .specular = 0.85, .shininess = shininess, .metallic = metallic};
    return scene.ball(gloss, {0.3, -0.2, -2.9});
}

Probe color_probe(const std::string& name, std::string_view shows, const SceneBuilder& scene, const Ids& needs = {}) {
    return {.name = name, .shows = std::string(shows), .scene = scene.text(), .needs = needs};
}

}  // namespace

SceneBuilder with_wall(SceneBuilder blank, const ProbeMaterial& material) {
    if (blank.takes(Detour::faceted))
        return blank.triangle(material, {-21, -9, -10}, {22, -9, -10.6}, {0.4, 21, -10.3});
    return blank.ball(material, {0, 0, -22}, 12);
}

Step ambient_step(const SceneBuilder& blank) {
    SceneBuilder scene = blank;
    scene.ambient_light({0.9, 0.75, 0.8})
        .ball({.color = {0.9, 0.6, 0.3}, .ambient = 0.8}, {-1.1, 0.5, -4.4})
        .ball({.color = {0.25, 0.5, 0.85}, .ambient = 0.35}, {1.2, -0.7, -4.8});
    const Probe alone = color_probe("ambient", "two balls that have only an ambient colour", scene);
    scene.point_light({-0.6, 0.4, -0.3}, warm_light).point_light({0.5, 0.7, 0.2}, {0.4, 0.5, 0.7});
    Probe lit = color_probe("ambient-lights", "the same ambient colours, whatever other lights there are", scene);
    lit.counts_only_if_named = true;
    return {.id = "ambient",
            .title = "Ambient term",
            .stage = Stage::ambient,
            .needs = {balls_id(blank)},
            .formula = blank.is_scd() ? "Add ka * C * ambient light, once for each hit."
                                      : "Add the material's ambient colour as it is, once for each hit.",
            .absences = blank.is_scd() ? Ids{"no-ambient", "flat-shading"} : Ids{"no-ambient"},
            .mistakes = {"ambient-per-light", "last-material"},
            .term = Term::ambient,
            .probes = {covering(lit, {"ambient"}), alone}};
}

Step emission_step(const SceneBuilder& blank) {
    const SceneBuilder scene = SceneBuilder(blank)
                                   .ball({.color = {0.9, 0.6, 0.3}, .emission = 0.8}, {-1.1, 0.5, -4.4})
                                   .ball({.color = {0.25, 0.5, 0.85}, .emission = 0.4}, {1.2, -0.7, -4.8});
    const SceneBuilder both = SceneBuilder(blank)
                                  .ball({.color = {0.9, 0.6, 0.3}, .emission = 0.8}, {-1.1, 0.5, -4.4})
                                  .ball({.color = {0.4, 0.9, 0.6}, .ambient = 0.3, .emission = 0.5}, {1.2, -0.7, -4.8});
    return {
        .id = "emission",
        .title = "Emission",
        .stage = Stage::ambient,
        .needs = {"spheres"},
        .affected_by = {"ambient"},
        .formula = "Add the material's emission once for each hit, beside its ambient colour.",
        .absences = {"emission-ignored"},
        .mistakes = {"last-material"},
        .probes = {color_probe("emission", "two balls that glow", scene),
                   covering(color_probe("emission-ambient", "two balls that glow, one with an ambient colour", both),
                            {"emission"}, {"ambient"})}};
}

Step diffuse_step(const SceneBuilder& blank) {
    const SceneBuilder scene = two_matte_balls(SceneBuilder(blank).point_light({2.6, -0.9, -2.7}, warm_light));
    return {.id = "diffuse",
            .title = "Diffuse term, from a point light",
            .stage = Stage::diffuse,
            .needs = {balls_id(blank)},
            .affected_by = {"ambient"},
            .formula = blank.is_scd()
                           ? "Add kd * C * I * max(0, N.L), where I is the light's colour, and N and L are unit."
                           : "Add diffuse * I * max(0, N.L), where I is the light's colour, and N and L are unit.",
            .absences = {"no-diffuse", "flat-shading"},
            .mistakes = {"light-vector-not-normalised", "light-color-ignored", "no-n-dot-l", "point-light-as-direction",
                         "normal-inward", "last-material"},
            .term = Term::diffuse,
            .detours = {Detour::faceted, Detour::sunlit},
            .probes = {color_probe("diffuse", "two matte balls under a point light that does not fade", scene),
                       color_probe("diffuse-radius", "a small and a large matte ball under a point light",
                                   SceneBuilder(blank)
                                       .point_light({1.6, 2.4, -0.9}, warm_light)
                                       .ball(clay, {-0.8, 0.5, -2.8}, 0.55)
                                       .ball(slate, {1.5, -1.1, -8}, 2.2)),
                       color_probe("diffuse-camera", "a matte ball, from a camera that is not at the origin",
                                   SceneBuilder(blank)
                                       .camera({4.1, 1.3, -0.4}, 0, 0)
                                       .point_light({5.6, 2.7, -0.9}, warm_light)
                                       .ball(clay, {4.3, 1.2, -3.5}),
                                   {"camera"}),
                       overview(color_probe("diffuse-all", "a small and a large matte ball, from a moved camera",
                                            SceneBuilder(blank)
                                                .camera({4.1, 1.3, -0.4}, 0, 0)
                                                .point_light({6.3, 3.4, -1.7}, warm_light)
                                                .ball(clay, {3.4, 1.8, -3.1}, 0.55)
                                                .ball(slate, {5.6, 0.2, -8.4}, 2.2)),
                                {"diffuse", "diffuse-radius", "diffuse-camera"}, {"camera"})}};
}

Step facets_step(const SceneBuilder& blank) {
    Probe probe = color_probe("facets", "two matte triangles under a point light",
                              two_facets(SceneBuilder(blank).point_light({-0.8, 1.2, -1.5}, warm_light)));
    return {.id = "facets",
            .title = "Normals of triangles",
            .stage = Stage::diffuse,
            .needs = {"triangles", "diffuse"},
            .formula = "A triangle's normal is (B - A) x (C - A), normalised.",
            .probes = {probe}};
}

Step directional_step(const SceneBuilder& blank) {
    const Vector3 toward(-0.9, 1.1, 1.5);
    Probe balls = color_probe("directional", "two matte balls under a directional light",
                              two_matte_balls(SceneBuilder(blank).directional_light(toward, warm_light)));
    balls.unwritten = {two_matte_balls(blank).text()};
    Step step{.id = "directional",
              .title = "Directional lights",
              .stage = Stage::diffuse,
              .needs = {"diffuse"},
              .formula = blank.is_scd() ? "A directional light shines along its own -z, so L is its matrix times "
                                          "(0, 0, 1, 0), normalised. No translation acts on that."
                                        : "L is the light's vector, normalised. It points towards the light.",
              .mistakes = {"directional-light-reversed", "directional-light-as-point"},
              .term = Term::diffuse,
              .probes = {balls}};
    if (blank.is_scd()) {
        const Move turn = rotated(48, -0.8, -0.6, 0), shift = translated(1.7, -0.9, -0.4);
        step.probes.push_back(color_probe(
            "directional-turned", "a directional light that is rotated",
            two_matte_balls(SceneBuilder(blank).directional_light(toward, warm_light, {turn})), {"rotation"}));
        step.probes.push_back(color_probe(
            "directional-moved", "a directional light that is rotated and translated",
            two_matte_balls(SceneBuilder(blank).directional_light(toward, warm_light, {turn, shift})), {"rotation"}));
        step.probes.back() = special_case(covering(step.probes.back(), {"directional", "directional-turned"}));
    } else {
        step.probes.push_back(
            color_probe("directional-facets", "two matte triangles under a directional light",
                        two_facets(SceneBuilder(blank).directional_light({-0.3, 0.6, 1.5}, warm_light)), {"facets"}));
        step.probes.back().unwritten = balls.unwritten;
    }
    return step;
}

Step lights_step(const SceneBuilder& blank) {
    SceneBuilder scene = blank;
    scene.ball({.color = {0.9, 0.85, 0.8}, .diffuse = 0.9}, {0.2, -0.1, -3});
    scene.point_light({-3.5, 1.2, -1.4}, {0.6, 0.3, 0.1}).point_light({3.2, -1.6, -1.1}, {0.1, 0.35, 0.6});
    const Probe points = color_probe("lights", "a matte ball between two point lights", scene);
    scene.directional_light({0.2, 1.4, 0.9}, {0.25, 0.3, 0.2});
    return {.id = "lights",
            .title = "Several lights",
            .stage = Stage::diffuse,
            .needs = {"diffuse"},
            .formula = "Add up the terms of all the lights. A light behind the surface adds nothing.",
            .mistakes = {"one-light-only", "diffuse-not-clamped"},
            .probes = {points, covering(color_probe("lights-mixed", "two point lights and a directional one", scene),
                                        {"lights"}, {"directional"})}};
}

Step specular_step(const SceneBuilder& blank) {
    // The light stands on the camera's side, where it cannot matter whether a program tests N.L for the highlight.
    const SceneBuilder lit = SceneBuilder(blank).point_light({-2.6, 2.1, 1.8}, warm_light);
    const int wide = blank.is_scd() ? 4 : 12;

    SceneBuilder both = lit;
    both.ball({.color = {0.4, 0.6, 0.9}, .diffuse = 0.5, .specular = 0.45, .shininess = 3 * wide + 1},
              {0.3, -0.2, -2.9});
    both.ball({.shininess = 1},
              {-3.4, -2.6, -9});  // It is black, and shows only if its shininess is taken for the first.
    Step step{.id = "specular",
              .title = "Specular term",
              .stage = Stage::highlight,
              .needs = {"diffuse"},
              .formula = blank.is_scd() ? "Add ks * S * I * max(0, R.V)^ksp, where R = 2 (N.L) N - L, V is the unit "
                                          "vector back along the ray, and S = ksm * C + (1 - ksm) * white."
                                        : "Add specular * I * max(0, N.H)^shininess, where H is L + V, normalised, and "
                                          "V is the unit vector back along the ray.",
              .absences = {"no-specular"},
              .mistakes = {"half-vector-highlight", "reflection-vector-highlight", "view-vector-not-normalised",
                           "half-vector-of-raw-vectors", "view-from-origin", "ksm-ignored", "highlight-on-unlit-side",
                           "highlight-not-clamped", "last-material"},
              .term = Term::highlight,
              .probes = {color_probe("specular", "a ball that has only a highlight", glossy_ball(lit, wide)),
                         color_probe("specular-matte", "a smaller highlight on a matte colour", both, {"diffuse"}),
                         color_probe("specular-metal", "a highlight that has a colour", glossy_ball(lit, wide, 0.8))}};
    // This ball stands so near the origin that a w left in its normal does not put out its highlight. The origin lies
    // before it, so that a V which points there gives a highlight too.
    SceneBuilder moved = SceneBuilder(blank).camera({0.5, 0.25, 1.15}, 0, 0).point_light({1.9, 2.3, 4.2}, warm_light);
    moved.ball({.specular = 0.85, .shininess = wide}, {0.3, 0.1, -0.35}, 0.3);
    step.probes.push_back(
        color_probe("specular-camera", "a highlight, from a camera that is not at the origin", moved, {"camera"}));
    step.probes.push_back(color_probe(
        "specular-directional", "the highlight of a directional light",
        glossy_ball(SceneBuilder(blank).directional_light({-0.6, 0.5, 1.7}, warm_light), wide), {"directional"}));
    SceneBuilder all = SceneBuilder(blank).camera({3.1, 1.4, 1.2}, 0, 0);
    all.point_light({0.2, 3.6, 2.9}, {0.75, 0.7, 0.6}).directional_light({0.7, -0.5, 1.7}, {0.3, 0.4, 0.5});
    all.ball({.color = {0.9, 0.55, 0.3}, .diffuse = 0.2, .specular = 0.7, .shininess = wide, .metallic = 0.5},
             {3.4, 1.2, -1.7});
    all.ball({.shininess = 1}, {-0.3, -1.2, -7.8});
    step.probes.push_back(
        overview(color_probe("specular-all", "the highlights of two lights, from a moved camera", all),
                 {"specular", "specular-matte", "specular-metal", "specular-camera", "specular-directional"},
                 {"diffuse", "camera", "directional", "lights"}));
    return step;
}

Step clamping_step(const SceneBuilder& blank) {
    SceneBuilder scene = blank;
    // The ambient term keeps it too bright even where another mistake dims the lights.
    scene.ambient_light({1, 1, 1}).ball({.color = {0.95, 0.75, 0.4}, .ambient = 0.9, .diffuse = 0.95}, {0.2, -0.1, -3});
    scene.point_light({-0.9, 0.6, 0.3}, {0.95, 0.9, 0.9}).point_light({0.4, 0.9, 0.2}, {0.9, 0.9, 0.95});
    return {.id = "clamping",
            .title = "Clamping",
            .stage = Stage::output,
            .needs = {"lights"},
            .formula = "Clamp each channel to 0..1, and then multiply it by 255.",
            .mistakes = {"no-clamp"},
            .probes = {color_probe("clamping", "a ball that two lights make brighter than white", scene)}};
}

Step falloff_step(const SceneBuilder& blank) {
    const auto wall = [&](const Vector3& color, const std::vector<double>& fading) {
        return with_wall(SceneBuilder(blank).point_light({-1.3, 0.8, -8.3}, color, fading));
    };
    if (blank.is_scd()) {
        return {.id = "falloff",
                .title = "Falloff",
                .stage = Stage::falloff,
                .needs = {"diffuse"},
                .formula = "At the distance d, a point light gives color * (1 / (d + deaddistance))^falloff.",
                .absences = {"no-falloff"},
                .mistakes = {"dead-distance-ignored"},
                .term = Term::falloff,
                .shuns = {Detour::sunlit},
                .probes = {
                    color_probe("falloff", "a wall under a light whose falloff is 1", wall({2.6, 2.2, 1.5}, {1, 0.7})),
                    color_probe("falloff-square", "a wall under a light whose falloff is 2",
                                wall({5.6, 4.6, 3.1}, {2, 0.6}))}};
    }
    SceneBuilder far = blank;
    far.point_light({0, 0, 0}, {0, 0, 0}, {0.6, 0.2, 0.1}).directional_light({-0.3, 0.6, 1.5}, warm_light);
    return {
        .id = "attenuation",
        .title = "Attenuation",
        .stage = Stage::falloff,
        .needs = {"diffuse"},
        .formula =
            "At the distance d, a point light gives its colour / (c0 + c1 d + c2 d^2). The default is 1 0 0, "
            "and a directional light does not fade.",
        .absences = {"no-falloff"},
        .term = Term::falloff,
        .shuns = {Detour::sunlit},
        .probes = {
            color_probe("attenuation", "a wall under a light that has all three terms",
                        wall(warm_light, {0.45, 0.2, 0.09})),
            color_probe("attenuation-default", "a wall under a light that has no attenuation", wall(warm_light, {})),
            special_case(color_probe("attenuation-directional", "a directional light, which no attenuation may change",
                                     two_matte_balls(far), {"directional"}))}};
}

Step normals_step(const SceneBuilder& blank) {
    const Move stretch = scaled(2.1, 0.8, 1.2), turn = rotated(40, 2.0 / 7, 3.0 / 7, 6.0 / 7);
    const Move away = translated(0.3, -0.2, -5.2);
    const auto after = [&](const Moves& moves) {
        return SceneBuilder(blank).point_light(beside_eye, warm_light).move(moves);
    };
    Step step{.id = "normals",
              .title = "Normals of ellipsoids",
              .stage = Stage::diffuse,
              .needs = {"diffuse", "scale"},
              .formula =
                  "N = normalise(transpose(inverse(M)) n), where n is the normal in the shape's own space. Set w "
                  "to 0 before you normalise.",
              .mistakes = {"normal-not-inverse-transposed", "normal-not-transformed", "normal-not-normalised",
                           "normal-keeps-w"},
              .shuns = {Detour::faceted},
              .probes = {color_probe("normals", "a matte ellipsoid", after({stretch, away}).ball(clay, {0, 0, 0})),
                         covering(color_probe("normals-turned", "a matte ellipsoid that is rotated",
                                              after({stretch, turn, away}).ball(clay, {0, 0, 0})),
                                  {"normals"}, {"rotation"})}};
    if (blank.is_scd()) return step;
    step.probes.push_back(
        color_probe("normals-triangle", "a matte triangle that is scaled and rotated",
                    after({stretch, turn, away}).triangle(slate, {-0.9, -1.4, 0.4}, {1.1, -0.8, -0.6}, {0.1, 1.7, 0.2}),
                    {"rotation", "facets"}));
    return step;
}

}  // namespace rt::coach
