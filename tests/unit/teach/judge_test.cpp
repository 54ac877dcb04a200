// The judge's two rules, on pictures whose answers can be worked out on paper.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/judge/exact.h"
#include "src/teach/judge/noisy.h"
#include "tests/scenes.h"

namespace rt::test {
namespace {

/// Returns a grey picture that is 100 before column `edge`, and `right` from there on.
Bitmap step_at(int edge, int right = 200) {
    Bitmap picture(130, 70);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) std::fill_n(picture.at(x, y), 3, x < edge ? 100 : right);
    }
    return picture;
}

TEST_CASE("judge: a pixel fits within the range of its neighbours, also across the areas that are drawn") {
    const Bitmap ours = step_at(63);
    PictureModel model({&ours});
    CHECK(compare_exact(model, step_at(64), Tolerance::of_pixels(2, 0)).misfits == 70);
    CHECK(compare_exact(model, step_at(64), Tolerance::of_pixels(2, 1)).misfits == 0);
    CHECK(compare_exact(model, step_at(62), Tolerance::of_pixels(2, 1)).misfits == 0);
    const Comparison moved = compare_exact(model, step_at(66), Tolerance::of_pixels(2, 1));
    CHECK(moved.misfits == 2 * 70);
    CHECK((moved.error[63] == 0 && moved.error[64] == 100 && moved.is_misfit[65] && !moved.is_misfit[66]));
    CHECK(compare_exact(model, step_at(63, 202), Tolerance::of_pixels(2, 1)).misfits == 0);
    CHECK(compare_exact(model, step_at(63, 203), Tolerance::of_pixels(2, 1)).misfits == 67 * 70);
}

TEST_CASE("judge: the range covers every variant, however few pixels one of them mends") {
    const Bitmap first = step_at(0, 100), second = step_at(129);
    PictureModel model({&first, &second});
    CHECK(compare_exact(model, step_at(0, 150), Tolerance::of_pixels(0, 0)).misfits == 129 * 70);
}

TEST_CASE("judge: noise with the same mean fits, and a mean that is 5% off does not") {
    std::mt19937 dice(1);
    const auto noise_about = [&](unsigned mean) {
        Bitmap picture(64, 64);
        for (std::uint8_t& level : picture.channels) level = static_cast<std::uint8_t>(mean - 30 + dice() % 61);
        return picture;
    };
    CHECK(compare_regions(noise_about(100), noise_about(100), {}).fits());
    CHECK_FALSE(compare_regions(noise_about(105), noise_about(100), {}).fits());
}

TEST_CASE("judge: each sampled effect is right with other random numbers, and wrong if it is left out") {
    struct Effects {
        std::string light, camera, mirror, ball;
    };
    const auto scene = [](const Effects& effects) {
        return graph_of(scene_text(
            fmt::format(R"((Settings (size 96 96) (samples 16) (depth 1)) (Camera c (l -.5) (r .5) (b -.5) (t .5) {})
                (Light lamp (type 1) (color 1 1 1) {}) (Light fill (type 3) (color 1 1 1))
                (Material red (color 1 .3 .2) (ka .6) (kd .4))
                (Material floor (color 1 1 1) (kd .5) (ks .5) (ksp 50) {})
                (Sphere ball (material red)) (Sphere floor (radius 100) (material floor)))",
                        effects.camera, effects.light, effects.mirror),
            fmt::format("(I c c) (I lamp lamp (R -90 1 0 0) (T -2 4 -5)) (I floor floor (T 0 -101.5 -6))"
                        "(I fill fill) (I ball ball (T 0 0 -6) {})",
                        effects.ball)));
    };
    const auto flat = [](const Graph& graph) {
        Diagnostics diagnostics;
        return flatten(graph, {}, diagnostics);
    };
    const auto draw = [&](const Graph& graph) { return render_bitmap(SceneAccel(flat(graph)), {.seed = 7}); };
    const Graph plain = scene({});
    CHECK_FALSE(has_noise(flat(plain)));
    for (const Effects& effects : {Effects{.light = "(side 5)"}, Effects{.camera = "(aperture 1) (focus 2)"},
                                   Effects{.mirror = "(roughness .8)"}, Effects{.ball = "(motion 1 0 0)"}}) {
        CAPTURE(effects.light + effects.camera + effects.mirror + effects.ball);
        const Graph graph = scene(effects);
        CHECK(has_noise(flat(graph)));
        CHECK(diagnose(graph, {}, {}, draw(graph)).verdict == Verdict::correct);
        CHECK(is_wrong(graph, {}, {}, draw(plain)));
    }
}

}  // namespace
}  // namespace rt::test
