// The steps of `cse168`. All its probes have the same camera, which looks down at a floor.
#include <fmt/format.h>

#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

const Vector3 eye_above_floor(0.5, 2.2, 3.3);
const ProbeMaterial plaster{.color = {0.9, 0.85, 0.75}, .diffuse = 0.8},
    brick{.color = {0.9, 0.5, 0.35}, .diffuse = 0.9};
const ProbeMaterial lacquer{.color = {0.5, 0.7, 0.9}, .diffuse = 0.25, .specular = 0.6, .shininess = 31};

SceneBuilder with_floor(SceneBuilder scene, const ProbeMaterial& material) {
    return scene.quad(material, {-9, 0, 6}, {9, 0, 6}, {9, 0, -9}, {-9, 0, -9});
}

/// A floor, a wall and a ball. Light bounces between them, and soon escapes.
SceneBuilder corner(const SceneBuilder& scene) {
    return with_floor(scene, plaster)
        .quad(brick, {-9, 0, -1.3}, {9, 0, -1.7}, {9, 2.7, -1.7}, {-9, 2.7, -1.3})
        .ball(plaster, {-0.6, 0.65, 0.2}, 0.6);
}

// These lamps hang above the camera's view, and shine down.

SceneBuilder small_lamp(SceneBuilder scene) {
    return scene.quad_light({-1.7, 2.9, -0.3}, {0, 0.2, 1.3}, {1.5, 0, 0}, {9, 8.5, 7});
}

/// A path finds this one often enough without being aimed at it.
SceneBuilder wide_lamp(SceneBuilder scene) {
    return scene.quad_light({-2.4, 2.8, -1.2}, {0, 0, 3.9}, {4.6, 0, 0}, {1.3, 1.25, 1.1});
}

/// The camera sees this one's highlight on the floor.
SceneBuilder far_lamp(SceneBuilder scene) {
    return scene.quad_light({-2.9, 2.5, -5.5}, {0, 0.7, 2.6}, {4.4, 0, 0}, {2.2, 2, 1.7});
}

/// This one stands behind the camera, and its light grazes the floor.
SceneBuilder low_lamp(SceneBuilder scene) {
    return scene.quad_light({-1.1, 0.8, 7.5}, {3, 0, 0}, {0, 1.2, 0}, {330, 310, 270});
}

/// Adds a dim lamp that faces the camera, and leans back so that the others shine on it.
SceneBuilder with_seen_lamp(SceneBuilder scene) {
    return scene.quad_light({0.3, 0.2, 0.1}, {0, 0.9, -0.5}, {1.3, 0, 0}, {0.45, 0.3, 0.2});
}

/// That lamp alone, with a strip of floor that lies wholly before it.
SceneBuilder lamp_in_view(SceneBuilder scene) {
    return with_seen_lamp(scene.quad(plaster, {-9, 0, 6}, {9, 0, 6}, {9, 0, 0.6}, {-9, 0, 0.6}));
}

// The course's files leave out a setting that is off, and its starter code stops at a command that it does not know.

std::string direct(int samples, bool stratifies = false) {
    return fmt::format("integrator direct\nlightsamples {}\n{}", samples, stratifies ? "lightstratify on\n" : "");
}

std::string paths(int samples, std::string_view next_event, std::string_view more = "") {
    return fmt::format("integrator pathtracer\nspp {}\n{}{}", samples,
                       next_event == "off" ? "" : fmt::format("nexteventestimation {}\n", next_event), more);
}

const std::string analytic = "integrator analyticdirect\n";

std::string under(const std::string& settings, SceneBuilder scene) { return scene.set(settings).text(); }

Probe noisy_probe(const std::string& name, std::string_view shows, const std::string& scene,
                  const std::vector<std::string>& unwritten = {}, const std::string& control = "") {
    return {.name = name,
            .shows = std::string(shows),
            .scene = scene,
            .aspect = Aspect::means,
            .unwritten = unwritten,
            .control = control};
}

const Ids lamp_mistakes{"emission-lost", "light-two-sided", "lamp-is-shaded"};

Probe needing(const Ids& needs, Probe probe) {
    probe.needs = needs;
    return probe;
}

/// Returns a probe that shows a lamp itself. Each integrator has code of its own for that.
Probe lamp_probe(const std::string& name, std::string_view shows, const std::string& scene, const Ids& needs) {
    Probe probe = needing(needs, special_case(noisy_probe(name, shows, scene)));
    probe.suspects = lamp_mistakes;
    return probe;
}

/// A program may have any of the integrators and lack the others, so there is a probe for each.
std::vector<Probe> outline_probes(const SceneBuilder& blank) {
    SceneBuilder scene = blank;
    scene.ball(marker(0), {-0.9, 0.6, 0.1}, 0.45)
        .ball(marker(1), {0.8, 0.4, -0.5}, 0.4)
        .ball(marker(2), {0.3, 0.1, 1.1}, 0.25);
    const std::string whitted = scene.text();
    scene.quad_light(eye_above_floor + Vector3(-0.3, -0.2, 0.3), {0.6, 0, 0}, {0, 0.5, -0.2}, {60, 60, 60});
    const auto probe = [](const std::string& name, const std::string& text) -> Probe {
        return {.name = name, .shows = "a red, a green and a blue ball", .scene = text, .aspect = Aspect::outline};
    };
    return {probe("outline", under(direct(4), scene)), probe("outline-analytic", under(analytic, scene)),
            probe("outline-paths", under(paths(8, "on"), scene)), probe("outline-whitted", whitted)};
}

std::vector<Step> direct_steps(const SceneBuilder& blank) {
    const SceneBuilder floor = small_lamp(with_floor(blank, plaster));
    const SceneBuilder shadowed = small_lamp(with_floor(blank, plaster).ball(brick, {-0.5, 0.9, 0.2}, 0.5));
    const SceneBuilder glossy = far_lamp(with_floor(blank, lacquer));
    const SceneBuilder matte = far_lamp(with_floor(blank, {.color = lacquer.color, .diffuse = lacquer.diffuse}));
    const SceneBuilder wide = wide_lamp(with_floor(blank, plaster));
    const SceneBuilder two = far_lamp(floor);
    const SceneBuilder seen = lamp_in_view(blank);
    const SceneBuilder upward = SceneBuilder(floor).quad_light({0.4, 2.7, -0.9}, {1.4, 0, 0}, {0, 0, 1.2}, {8, 8, 8});
    return {
        {.id = "analytic",
         .title = "Analytic direct light",
         .stage = Stage::diffuse,
         .needs = {"outline"},
         .formula = "diffuse / pi * radiance * (N . Phi), where Phi is half the sum over the lamp's edges of the angle "
                    "that each spans, times the unit normal of its plane through the hit.",
         .probes = {noisy_probe("analytic", "a matte floor under one lamp", under(analytic, floor), {floor.text()}),
                    special_case(
                        noisy_probe("analytic-lamps", "a matte floor under two lamps", under(analytic, two)))}},
        {.id = "direct",
         .title = "Direct light by Monte Carlo",
         .stage = Stage::diffuse,
         .needs = {"outline"},
         .formula =
             "radiance * area / n * the sum over n points of the lamp of BRDF * cos at the hit * cos at the lamp "
             "* visibility / distance^2, where a matte BRDF is diffuse / pi.",
         .mistakes = {"missing-pi", "extra-pi", "missing-cosine", "wrong-light-density", "no-shadows"},
         .probes = {noisy_probe("direct", "a ball's soft shadow on a matte floor", under(direct(9), shadowed),
                                {shadowed.text(), under(analytic, shadowed)}),
                    noisy_probe("direct-lamps", "a matte floor under two lamps", under(direct(9), two), {},
                                under(direct(1), two))}},
        {.id = "lamps",
         .title = "Lamps that the camera sees",
         .stage = Stage::ambient,
         .needs = {"outline"},
         .formula = "A ray that hits a lamp returns its radiance, once. A lamp shines only towards ac x ab, and "
                    "reflects nothing.",
         .mistakes = lamp_mistakes,
         .probes = {lamp_probe("lamps", "a lamp that the camera sees", under(direct(4), seen), {"direct"}),
                    lamp_probe("lamps-analytic", "a lamp that the camera sees, with analytic light",
                               under(analytic, seen), {"analytic"}),
                    lamp_probe("lamps-back", "a floor under two lamps, of which one shines upward",
                               under(direct(4), upward), {"direct"}),
                    covering(lamp_probe("lamps-two", "a lamp on which another one shines",
                                        under(direct(4), small_lamp(seen)), {"direct"}),
                             {"lamps"})}},
        {.id = "stratified",
         .title = "Stratified samples",
         .stage = Stage::diffuse,
         .needs = {"direct"},
         .formula = "Cut the lamp into a grid of sqrt(n) by sqrt(n) cells, and take one random point in each.",
         .probes = {noisy_probe("stratified", "a matte floor under a wide lamp", under(direct(9, true), wide), {},
                                under(direct(9), wide))}},
        {.id = "phong",
         .title = "The modified Phong BRDF",
         .stage = Stage::highlight,
         .needs = {"direct"},
         .formula = "diffuse / pi + specular * (shininess + 2) / (2 pi) * max(0, R.L)^shininess, where R is V mirrored "
                    "about N.",
         .mistakes = {"nan-samples-dropped"},
         .probes = {noisy_probe("phong", "a lamp's highlight on a glossy floor", under(direct(16), glossy),
                                {under(direct(16), matte)})}},
    };
}

std::vector<Step> path_steps(const SceneBuilder& blank) {
    // Without next-event estimation the course leaves open how maxdepth counts, so it is too high to matter.
    const SceneBuilder deep = SceneBuilder(blank).depth(10);
    const SceneBuilder wide = wide_lamp(corner(deep)), small = small_lamp(corner(deep)),
                       open = wide_lamp(with_floor(deep, plaster));
    const SceneBuilder dim = wide_lamp(with_floor(deep, {.color = plaster.color, .diffuse = 0.35}));
    const SceneBuilder glossy = far_lamp(with_floor(deep, lacquer));
    const SceneBuilder polished = far_lamp(with_floor(deep, {.diffuse = 0.05, .specular = 0.35, .shininess = 400}));
    const auto rough = [&](const std::string& brdf, const std::string& sampling) {
        return under(
            paths(16, sampling == "on" ? "on" : "off", "importancesampling brdf\n" + brdf),
            far_lamp(with_floor(deep, {.color = lacquer.color, .diffuse = 0.25, .specular = 0.3, .shininess = 30})));
    };
    const std::string ggx = "brdf ggx\nroughness 0.27\n", by_brdf = "importancesampling brdf\n";
    const std::string by_cosine = "importancesampling cosine\n", evenly = "importancesampling hemisphere\n";
    const std::string roulette = "russianroulette on\n";

    Probe survivors = noisy_probe("roulette", "a floor, a wall and a ball, with roulette",
                                  under(paths(16, "on", roulette), small), {}, under(paths(16, "on"), small));
    survivors.lowers_noise = false;
    Probe endless = noisy_probe("roulette-endless", "paths that only roulette ends",
                                under(paths(8, "on", roulette), SceneBuilder(small).depth(-1)));
    endless.unwritten = {small.text(), under(paths(8, "on"), SceneBuilder(small).depth(1))};
    const std::string_view sees_lamp = "a lamp that the camera sees";
    const SceneBuilder upward = SceneBuilder(open).quad_light({-2.4, 2.6, -5.4}, {4.6, 0, 0}, {0, 0, 3.9}, {3, 3, 3});
    const std::string_view sees_highlight = "a lamp's highlight on a glossy floor";
    const Probe glossy_lit = noisy_probe("next-event-glossy", sees_highlight, under(paths(16, "on"), glossy));
    const SceneBuilder matte = far_lamp(with_floor(deep, {.color = lacquer.color, .diffuse = lacquer.diffuse}));
    const SceneBuilder satin = far_lamp(
        with_floor(deep, {.color = lacquer.color, .diffuse = lacquer.diffuse, .specular = 0.45, .shininess = 15}));
    const Probe glossy_paths =
        noisy_probe("paths-glossy", sees_highlight, under(paths(24, "off"), satin), {under(paths(24, "off"), matte)});
    const SceneBuilder grazed = low_lamp(with_floor(SceneBuilder(blank).depth(1), {.diffuse = 0.05, .specular = 0.25}));
    const Probe grazing_light = noisy_probe("ggx-grazing", "a very rough floor, under light that grazes it",
                                            under(paths(4, "on", by_brdf + "brdf ggx\nroughness 0.8\n"), grazed));
    const SceneBuilder glossy_corner =
        wide_lamp(with_floor(deep, lacquer).quad(brick, {-9, 0, -1.3}, {9, 0, -1.7}, {9, 2.7, -1.7}, {-9, 2.7, -1.3}));
    const Probe mirrored_wall =
        noisy_probe("brdf-next-event", "a lit wall in a glossy floor", under(paths(16, "on", by_brdf), glossy_corner));
    return {
        {.id = "paths",
         .title = "Plain path tracing",
         .stage = Stage::bounce,
         .needs = {"outline"},
         .formula = "At each hit go on in a uniform direction of the hemisphere, and multiply the path's weight by "
                    "2 pi * BRDF * cos. A path that hits a lamp returns its radiance times that weight.",
         .mistakes = {"wrong-density", "no-indirect-light", "samples-not-averaged", "clamp-before-averaging"},
         .probes = {noisy_probe("paths", "a floor, a wall and a ball under a wide lamp", under(paths(32, "off"), wide),
                                {wide.text(), under(direct(1), wide), under(analytic, wide)}),
                    lamp_probe("paths-back",
                               "a floor under two lamps, of which one shines upward and is black from below",
                               under(paths(8, "off"), upward), {}),
                    needing({"phong"}, special_case(glossy_paths, Part::gloss))}},
        {.id = "next-event",
         .title = "Next-event estimation",
         .stage = Stage::bounce,
         .needs = {"paths"},
         .formula = "At each hit add the direct light, times the path's weight. A lamp's own radiance then counts only "
                    "for the camera ray.",
         .mistakes = {"emission-counted-twice"},
         .probes = {noisy_probe("next-event", "a floor, a wall and a ball under a small lamp",
                                under(paths(8, "on"), small), {under(paths(8, "off"), small)},
                                under(paths(8, "off"), small)),
                    needing({"phong"}, glossy_lit),
                    lamp_probe("next-event-lamp", sees_lamp, under(paths(8, "on"), lamp_in_view(deep)), {"lamps"})}},
        {.id = "depth",
         .title = "Depth of paths",
         .stage = Stage::bounce,
         .needs = {"next-event"},
         .formula = "With next-event estimation, maxdepth n takes direct light at n hits. So 1 is direct light alone.",
         .mistakes = {"depth-off-by-one"},
         .probes = {noisy_probe("depth", "direct light alone, with maxdepth 1",
                                under(paths(8, "on"), SceneBuilder(small).depth(1))),
                    noisy_probe("depth-two", "one bounce, with maxdepth 2",
                                under(paths(8, "on"), SceneBuilder(small).depth(2)))}},
        {.id = "roulette",
         .title = "Russian roulette",
         .stage = Stage::bounce,
         .needs = {"next-event"},
         .formula = "Go on with the chance p = min(1, the weight's largest channel), and divide the weight by p. A "
                    "maxdepth of -1 is no limit.",
         .mistakes = {"roulette-without-weight"},
         .probes = {survivors, endless}},
        {.id = "cosine",
         .title = "Cosine sampling",
         .stage = Stage::bounce,
         .needs = {"paths"},
         .formula = "Take cos(theta) = sqrt(u). The density is cos / pi, so a bounce weighs pi * BRDF.",
         .probes = {noisy_probe("cosine", "a matte floor under a wide lamp", under(paths(16, "off", by_cosine), open),
                                {}, under(paths(16, "off", evenly), open)),
                    noisy_probe("cosine-corner", "surfaces that face every way",
                                under(paths(16, "off", by_cosine), wide))}},
        {.id = "brdf",
         .title = "Sampling the Phong BRDF",
         .stage = Stage::bounce,
         .needs = {"cosine"},
         .affected_by = {"phong"},
         .formula = "With the chance t = specular / (diffuse + specular), take cos = u^(1 / (shininess + 1)) about R. "
                    "Divide by the mixture's density, (1 - t) N.L / pi + t (shininess + 1) / (2 pi) (R.L)^shininess.",
         .probes = {noisy_probe("brdf", sees_highlight, under(paths(32, "off", by_brdf), glossy),
                                {under(paths(32, "off", by_cosine), glossy), under(paths(32, "off", evenly), glossy),
                                 under(paths(32, "off", by_cosine), matte)},
                                under(paths(32, "off", by_cosine), glossy)),
                    needing({"next-event"}, mirrored_wall)}},
        {.id = "ggx",
         .title = "The GGX BRDF, and its sampling",
         .stage = Stage::highlight,
         .needs = {"brdf"},
         .formula = "diffuse / pi + F G D / (4 N.L N.V), with alpha = roughness. A sampled H gives L the density "
                    "D N.H / (4 H.L).",
         .mistakes = {"fresnel-of-normal"},
         .probes = {needing({"next-event"}, noisy_probe("ggx", "a rough floor, lit by light samples", rough(ggx, "on"),
                                                        {rough("", "on")})),
                    needing({"next-event"}, grazing_light),
                    noisy_probe("ggx-sampled", "a rough floor, lit only by bounces", rough(ggx, "off"),
                                {rough("", "off")})}},
        {.id = "mis",
         .title = "Multiple importance sampling",
         .stage = Stage::highlight,
         .needs = {"brdf", "next-event"},
         .formula = "Add a light sample and a BRDF sample. Weigh each by p^2 / (p^2 + q^2), where p is its own density "
                    "and q the other's, both per unit of solid angle.",
         .mistakes = {"mis-weights"},
         .probes =
             {noisy_probe("mis", "a wide lamp in a polished floor",
                          under(paths(16, "mis", by_brdf), SceneBuilder(polished).depth(1)),
                          {under(paths(16, "on", by_brdf), SceneBuilder(polished).depth(1)),
                           // A program may take `mis` for `off`, and then count maxdepth so that no light arrives.
                           under(paths(16, "off", by_brdf), with_floor(deep, plaster))},
                          under(paths(16, "on", by_brdf), SceneBuilder(polished).depth(1))),
              noisy_probe(
                  "mis-matte", "a matte floor under a small lamp",
                  under(paths(8, "mis", by_brdf), small_lamp(with_floor(SceneBuilder(blank).depth(1), plaster))),
                  {under(paths(8, "off", by_brdf), small_lamp(with_floor(SceneBuilder(blank).depth(1), plaster)))}),
              lamp_probe("mis-lamp", sees_lamp,
                         under(paths(8, "mis", by_brdf), lamp_in_view(SceneBuilder(blank).depth(1))), {"lamps"})}},
        {.id = "gamma",
         .title = "Gamma",
         .stage = Stage::output,
         .needs = {"paths"},
         .formula = "Average a pixel's samples, and then raise each channel to the power 1 / gamma.",
         .absences = {"gamma-missing"},
         .mistakes = {"gamma-before-averaging"},
         .probes = {noisy_probe("gamma", "a dark floor, with a gamma of 2.2",
                                under(paths(32, "off", "gamma 2.2\n"), dim))}},
    };
}

}  // namespace

std::vector<Step> path_ladder(const SceneBuilder& blank) {
    SceneBuilder start = blank;
    start.camera(eye_above_floor, 8, -30);
    std::vector<Probe> outlines = outline_probes(start);
    Probe first = outlines.back();
    first.name = "output";
    first.lit = outlines.front().scene;
    std::vector steps{output_step(first), outline_step(blank, outlines), orientation_step()};
    for (const std::vector<Step>& more : {direct_steps(start), path_steps(start)})
        steps.insert(steps.end(), more.begin(), more.end());
    return steps;
}

}  // namespace rt::coach
