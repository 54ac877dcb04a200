// The steps in which transforms put shapes in their places.
#include "src/teach/courses/ladders.h"

namespace rt::coach {
namespace {

SceneBuilder ball_after(SceneBuilder scene, const Moves& moves, const Vector3& center, double radius) {
    return scene.move(moves).ball(marker(0), center, radius);
}

SceneBuilder triangle_after(SceneBuilder scene, const Moves& moves) {
    return scene.move(moves).triangle(marker(1), {-1.7, -1.2, -6.4}, {2.1, -0.7, -7}, {0.4, 1.6, -6.1});
}

/// Returns a probe of one ball under `moves`. A program that is unwritten leaves out the first of them.
Probe moved_ball(const SceneBuilder& blank, const std::string& name, std::string_view shows, const Moves& moves,
                 const Vector3& center, double radius) {
    Probe probe = geometry_probe(name, shows, ball_after(blank, moves, center, radius));
    probe.unwritten = {ball_after(blank, {moves.begin() + 1, moves.end()}, center, radius).text()};
    probe.is_own_feature = true;
    return probe;
}

/// Likewise. Many programs move triangles by other code than balls, and write one before the other.
Probe moved_triangle(const SceneBuilder& blank, const std::string& name, std::string_view shows, const Move& move) {
    Probe probe = geometry_probe(name, shows, triangle_after(blank, {move}));
    probe.unwritten = {triangle_after(blank, {}).text()};
    probe.needs = {"triangles"};
    probe.is_own_feature = true;
    return probe;
}

}  // namespace

Step translate_step(const SceneBuilder& blank) {
    const Move move = translated(1.3, -0.8, 1.2);
    return {.id = "translation",
            .title = "Translation",
            .needs = {"spheres"},
            .formula =
                "Take the ray into the shape's own space by the inverse of its matrix: the origin with w = 1, and "
                "the direction with w = 0.",
            .mistakes = {"ray-direction-as-point"},
            .detours = {Detour::faceted},
            .probes = {moved_ball(blank, "translation", "a translated ball", {move}, {-0.4, 0.5, -7}, 1.6),
                       moved_triangle(blank, "translation-triangle", "a translated triangle", move)}};
}

Step scale_step(const SceneBuilder& blank) {
    const Move stretch = scaled(1.9, 0.7, 1.3), away = translated(0.4, -0.3, -6);
    Step step{.id = "scale",
              .title = "Non-uniform scale",
              .needs = {"translation"},
              .formula =
                  "Take the ray into the shape's own space by the inverse of its whole matrix. Do not normalise "
                  "the direction there, so that t means the same in both spaces.",
              .mistakes = {"scale-uniform", "object-space-distance", "sphere-centre-only"}};
    if (blank.is_scd()) {
        step.mistakes.emplace_back("ray-direction-as-point");
        step.probes = {moved_ball(blank, "scale", "a scaled ball", {stretch, away}, {0, 0, 0}, 1)};
    } else {
        step.probes = {moved_ball(blank, "scale", "a scaled ball", {stretch}, {0.3, -0.5, -5}, 1.2),
                       moved_triangle(blank, "scale-triangle", "a scaled triangle", stretch)};
    }
    const SceneBuilder overlap = SceneBuilder(blank)
                                     .ball(marker(1), {-0.9, 0.4, -5})
                                     .move({scaled(3.2, 2.1, 2.6), translated(0.7, -0.2, -10)})
                                     .ball(marker(2), blank.is_scd() ? Vector3(0, 0, 0) : Vector3(0.2, -0.3, 0));
    const Probe before = geometry_probe("scale-nearest", "a ball before a large ellipsoid", overlap, Aspect::nearest);
    step.probes.push_back(special_case(covering(before, {"scale"}, {"nearest"})));
    return step;
}

Step rotation_step(const SceneBuilder& blank) {
    const Move about_z = rotated(35, 0, 0, 1), slanted = rotated(40, 2.0 / 7, 3.0 / 7, 6.0 / 7);
    const Move stretch = scaled(2.3, 0.6, 0.9), away = translated(0.5, -0.3, -6.5);
    const auto egg = [&](const std::string& name, std::string_view shows, const Move& turn) {
        Probe probe = geometry_probe(name, shows, ball_after(blank, {stretch, turn, away}, {0, 0, 0}, 1));
        probe.unwritten = {ball_after(blank, {stretch, away}, {0, 0, 0}, 1).text()};
        probe.needs = {"scale"};
        return probe;
    };
    const auto swung = [&](const std::string& name, std::string_view shows, const Move& turn) {
        Probe probe = geometry_probe(name, shows, ball_after(blank, {turn}, {1.9, -0.4, -6}, 1));
        probe.unwritten = {ball_after(blank, {}, {1.9, -0.4, -6}, 1).text()};
        return probe;
    };
    Step step{
        .id = "rotation",
        .title = "Rotation, and the order of transforms",
        .needs = {"translation"},
        .formula = blank.is_scd()
                       ? "An instance's transforms act in the order written, so each new matrix goes on the left. "
                         "A rotation is anticlockwise, in degrees, about the normalised axis."
                       : "R = cos I + (1 - cos) a a^T + sin [a]x, for the normalised axis a and an angle in "
                         "degrees. Each command makes M = M T, so the last one written acts first.",
        .mistakes = {"rotation-reversed", "rotation-in-radians", "transform-order", "axis-not-normalised"},
        .probes = {swung("rotation", "a ball that is swung about the z axis", about_z),
                   swung("rotation-slanted", "a ball that is swung about a slanted unit axis", slanted)}};
    if (!blank.is_scd())
        step.probes.push_back(moved_triangle(blank, "rotation-triangle", "a rotated triangle", slanted));
    step.probes.push_back(egg("rotation-order", "a ball that is scaled, then rotated, then translated", slanted));
    step.probes.push_back(special_case(
        swung("rotation-axis", "a ball that is swung about an axis that is not unit", rotated(38, 0.3, 0.5, 1.7))));
    step.probes.push_back(overview(
        egg("rotation-all", "an ellipsoid that is rotated about an axis that is not unit", rotated(43, 0.7, 0.9, 1.7)),
        {"rotation", "rotation-slanted", "rotation-order", "rotation-axis"}));
    return step;
}

Step hierarchy_step(const SceneBuilder& blank) {
    // Each level has one kind of transform, so that only the order of the levels matters.
    SceneBuilder nested = blank;
    nested.open({translated(-0.9, 0.6, -9)}).ball(marker(0), {0, 0, 0});
    nested.open({rotated(60, 0, 0, 1)}).ball(marker(1), {2.4, 0, 0}).close();
    nested.ball(marker(2), {2.7, -0.6, 0}).close();
    nested.ball(marker(1), {-1.9, -2.6, -9.5});

    SceneBuilder moved = blank;
    moved.open({translated(-1.6, 1.3, -9)}).ball(marker(0), {0, 0, 0});
    moved.open({translated(2.4, 0.5, 0)}).ball(marker(1), {0, 0, 0}).close();
    moved.ball(marker(2), {0.3, -2.2, 0}).close(blank.is_scd() ? Moves{translated(2.3, -1.9, -13)} : Moves{});
    moved.ball(marker(1), {-3.2, -3.9, -12});

    Probe turned =
        geometry_probe(blank.is_scd() ? "groups-turned" : "stack-turned", "a rotation within a translation", nested);
    turned.needs = {"rotation"};
    if (blank.is_scd()) {
        Probe first = geometry_probe("groups", "a group within a group that is used twice", moved);
        first.unwritten = {SceneBuilder(blank).ball(marker(1), {-3.2, -3.9, -12}).text()};
        return {.id = "groups",
                .title = "Nested and shared groups",
                .needs = {"translation"},
                .formula = "Walk a group once for each instance of it, with world = parent * instance.",
                .mistakes = {"group-order", "shared-group-drawn-once"},
                .probes = {first, turned}};
    }
    return {.id = "stack",
            .title = "The matrix stack",
            .needs = {"translation"},
            .formula = "pushTransform copies the top matrix, and popTransform brings back the one beneath.",
            .mistakes = {"matrix-stack"},
            .probes = {geometry_probe("stack", "balls before, within and after two pushes", moved),
                       covering(turned, {"stack"})}};
}

}  // namespace rt::coach
