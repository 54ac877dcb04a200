// The list of mistakes, and the pictures that they draw.
#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "framework/io/error.h"
#include "src/teach/mistakes/drawing.h"
#include "src/teach/weekend/book_mistakes.h"
#include "tests/reports.h"
#include "tests/scenes.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

Bitmap drawn_with(const std::string& scene, const std::vector<std::string>& ids) {
    std::vector<const Mistake*> mistakes;
    mistakes.reserve(ids.size());
    for (const std::string& id : ids) mistakes.push_back(&find_mistake(id));
    return draw_with_mistakes(graph_of(scene), {.width = 64, .height = 64}, mistakes);
}

/// The student draws what the list does, and that is not the right picture.
void check_against_student(const std::string& scene, const std::vector<std::string>& ids) {
    INFO(ids.front());
    const Bitmap theirs = student_picture(64, 64, {ids.begin(), ids.end()}, scene);
    CHECK(count_differing(drawn_with(scene, ids), theirs, 1) <= 1);
    CHECK(count_differing(drawn_with(scene, {}), theirs, 1) > 8);
}

std::string scene_of_row(const std::string& name) { return read_text("tests/grade/scenes/" + name + ".scd").bytes; }

TEST_CASE("mistakes: every id of the last release resolves, and an unknown one is an error") {
    std::istringstream released(
        "camera-transform-ignored aspect-ignored fovy-horizontal fovy-in-radians fovy-half-angle "
        "fovx-proportional transform-order matrix-stack rotation-reversed rotation-in-radians radius-ignored "
        "far-root hits-behind-camera last-hit-wins object-space-distance no-ambient emission-ignored no-diffuse "
        "diffuse-not-clamped normal-not-inverse-transposed normal-not-transformed normal-not-normalised "
        "normal-inward light-vector-not-normalised directional-light-reversed one-light-only no-specular "
        "half-vector-highlight reflection-vector-highlight view-vector-not-normalised ksm-ignored no-falloff "
        "dead-distance-ignored no-shadows shadow-past-light shadow-stops-short shadow-offset-large "
        "shadow-skips-lights shadow-acne always-shadowed no-bounces depth-off-by-one mirror-acne "
        "flipped-vertically flipped-horizontally red-blue-swapped no-clamp gamma-applied no-antialiasing "
        "samples-not-averaged background-not-black missing-pi extra-pi missing-cosine wrong-density "
        "wrong-light-density emission-counted-twice emission-lost roulette-without-weight mis-weights "
        "no-indirect-light light-two-sided gamma-before-averaging clamp-before-averaging gamma-missing too-noisy "
        "object-ray-normalized scale-uniform group-order shared-group-drawn-once antialiasing-one-axis blurred "
        "field-of-view ");
    for (std::string id; released >> id;) {
        CHECK(find_mistake(id).id == (id == "object-ray-normalized" ? "object-space-distance" : id));
    }
    CHECK_THROWS_WITH_AS(find_mistake("banana"), "'banana' is not the id of a mistake; 'raytracer mistakes' lists them",
                         Error);
    CHECK_THROWS_AS(find_mistake(""), Error);
}

TEST_CASE("mistakes: each has an id of its own, words and wrong code") {
    const auto books = weekend::book_mistakes();
    for (const Mistake* mistake : all_mistakes()) {
        const auto is_it = [&](const weekend::BookMistake& own) { return &weekend::words_of(own) == mistake; };
        if (std::any_of(books.begin(), books.end(), is_it)) continue;  // weekend_test.cpp checks those.
        const std::string id(mistake->id);
        INFO(id);
        CHECK(&find_mistake(id) == mistake);
        CHECK(mistake->summary.ends_with('.'));
        CHECK(mistake->advice.ends_with('.'));
        CHECK((!mistake->forms.empty() || mistake->stage == Stage::output));  // The file itself shows some.
    }
}

TEST_CASE("mistakes: each draws what the stand-in student draws with it") {
    std::istringstream ids(
        "flipped-vertically flipped-horizontally red-blue-swapped no-ambient one-light-only no-specular "
        "half-vector-highlight no-clamp last-hit-wins object-ray-normalized scale-uniform "
        "normal-not-inverse-transposed normal-not-transformed camera-transform-ignored no-shadows "
        "shadow-skips-lights shadow-past-light shadow-stops-short no-falloff dead-distance-ignored "
        "no-antialiasing antialiasing-one-axis blurred normal-not-normalised normal-inward "
        "light-vector-not-normalised view-vector-not-normalised diffuse-not-clamped far-root hits-behind-camera "
        "background-not-black samples-not-averaged ");
    for (std::string id; ids >> id;) check_against_student(student_scene(), {id});
    check_against_student(scene_of_row("diffuse"), {"directional-light-reversed"});
    check_against_student(scene_of_row("specular"), {"ksm-ignored"});
    check_against_student(scene_of_row("translation"), {"radius-ignored"});
    check_against_student(scene_of_row("rotation"), {"rotation-reversed"});
    check_against_student(scene_of_row("rotation"), {"transform-order"});
    check_against_student(scene_of_row("groups"), {"group-order"});
    check_against_student(scene_of_row("groups"), {"shared-group-drawn-once"});
    check_against_student(scene_of_row("contact"), {"shadow-offset-large"});
}

TEST_CASE("mistakes: those of the scene, the steps and the picture combine") {
    check_against_student(student_scene(), {"scale-uniform", "no-falloff", "normal-not-normalised",
                                            "diffuse-not-clamped", "flipped-vertically"});
}

TEST_CASE("mistakes: one that the scene cannot show changes nothing") {
    CHECK(drawn_with(student_scene(), {"matrix-stack", "fovy-in-radians", "no-bounces"}) ==
          drawn_with(student_scene(), {}));
}

TEST_CASE("mistakes: in a scene that the textbook renderer refuses, edits are drawn and replaced steps are an error") {
    // Normalising is one such feature, and a picture whose brightest channel is 1 stays the same under it.
    const std::string scene = scene_text(
        R"((Settings (normalize 1)) (Material m (color 1 .4 0) (ka 1)) (Sphere ball (material m)) (Camera view)
           (Light fill (type ambient) (color 1 1 1)))",
        "(I e view) (I l fill) (I b ball (T 0 0 -5))");
    const Bitmap swapped = drawn_with(scene, {"red-blue-swapped"});
    CHECK(std::vector<int>(swapped.at(32, 32), swapped.at(33, 32)) == std::vector{0, 102, 255});
    CHECK(drawn_with(scene, {"no-ambient"}) == Bitmap(64, 64));
    CHECK_THROWS_WITH_AS(
        drawn_with(scene, {"far-root"}),
        "only the reference renderer can make the mistake 'far-root', and it does not draw a picture with 'normalize'",
        Error);
}

}  // namespace
}  // namespace rt::test
