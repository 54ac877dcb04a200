// One fault costs one step: the others are shown right by a detour, or are blocked, and are never called wrong.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <utility>

#include "scd/flatten/flatten.h"
#include "src/reference/reference.h"
#include "tests/unit/teach/coached.h"

namespace rt::test {
namespace {

TEST_CASE("coach: a bug that cannot be imitated blocks later steps, and does not make them wrong") {
    const Coached coached("cs184", "normal-swizzled");
    CHECK(coached.wrong() == "diffuse");
    CHECK(coached.at("specular").outcome == coach::Outcome::blocked);
    CHECK(coached.at("specular").blocked_by->id == "diffuse");
    CHECK(coached.at("antialiasing").outcome == coach::Outcome::right);
}

TEST_CASE("coach: w in a normal costs only its own step") {
    const Coached coached("cs184", "normal-keeps-w", 7);
    CHECK(coached.wrong() == "normals:normal-keeps-w");
    CHECK(coached.with(coach::Outcome::blocked).empty());
}

TEST_CASE("coach: a mistake that hides a probe's highlight does not hide a mistake in the highlight") {
    const Coached coached("cs184", "normal-keeps-w view-from-origin", 7);
    CHECK(coached.wrong() == "specular:view-from-origin normals:normal-keeps-w");
}

TEST_CASE("coach: a crash fails its own step, with the program's output") {
    const coach::Course course = coach::make_course("cse167");
    const auto draw = [](const coach::SceneFile& scene) -> coach::Attempt {
        if (scene.text.find("\nrotate") != std::string::npos) return {.failure = "crashed", .output = "bad axis"};
        return {student_mirrors(scene.text, "")};
    };
    const coach::Report report = coach::judge_program(course, draw);
    CHECK(report.next()->step->id == "rotation");
    CHECK(report.next()->output == "bad axis");
    for (const coach::StepReport& each : report.steps) {
        if (each.step->id != "rotation" && each.step->id != "together") CHECK(each.outcome == coach::Outcome::right);
    }
    CHECK(report.steps.back().blocked_by->id == "rotation");
}

TEST_CASE("coach: a program that has no spheres is judged on triangles, by scenes that the grader is told of") {
    const Coached coached("cse167", "without-sphere view-at-camera-in-mirror", 2);
    INFO(to_text(coached.report));
    CHECK(coached.with(coach::Outcome::unwritten) == "spheres");
    CHECK(coached.wrong() == "mirror:view-at-camera-in-mirror");
    CHECK(coached.with(coach::Outcome::blocked) == "normals");

    std::map<std::string, std::string> listed;
    std::vector<std::vector<coach::SceneFile>> lists = coach::detour_scenes_of(coached.course);
    for (const coach::Step& step : coached.course.steps) lists.push_back(coach::scenes_of(step));
    for (const std::vector<coach::SceneFile>& scenes : lists) {
        for (const coach::SceneFile& scene : scenes) CHECK(listed.emplace(scene.name, scene.text).second);
    }
    for (const coach::SceneFile& scene : coached.drawn) CHECK(listed[scene.name] == scene.text);
}

TEST_CASE("coach: a program that has no point lights is judged under directional ones") {
    const Coached coached("cse167", "without-point", 4);
    INFO(to_text(coached.report));
    CHECK(coached.with(coach::Outcome::unwritten) == "diffuse");
    CHECK(coached.wrong().empty());
    CHECK(coached.with(coach::Outcome::blocked) == "attenuation reach together");
}

TEST_CASE("coach: a step that is written before one that it needs is right, and earns no other step anything") {
    const Coached coached("cse167", "without-diffuse");
    INFO(to_text(coached.report));
    CHECK(coached.at("specular").outcome == coach::Outcome::right);
    for (const char* id : {"lights", "normals", "shadows", "attenuation"})
        CHECK(coached.at(id).outcome == coach::Outcome::blocked);
    const Coached unlit("cs184", "no-ambient", 0, {"antialiasing"});
    CHECK(unlit.at("antialiasing").outcome == coach::Outcome::right);
    CHECK(Coached("cs184", "no-ambient no-antialiasing", 0, {"antialiasing"}).with(coach::Outcome::unwritten) ==
          "antialiasing");
}

TEST_CASE("coach: mirror rays that leave matte surfaces too are blamed on the mirror alone") {
    const Coached coached("cse167", "", 1, {"emission", "lights", "mirror"},
                          misreading("specular 0 0 0\nshininess 1\n", "specular 0.6 0.6 0.6\nshininess 9999999\n"));
    INFO(to_text(coached.report));
    CHECK(coached.next() == "mirror");
    CHECK(coached.with(coach::Outcome::blocked).empty());
}

TEST_CASE("coach: a picture that is written by columns is named, and blocks nothing") {
    const auto by_columns = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        const Bitmap right = stand_in(scene).picture.value();
        Bitmap written = right;
        for (int i = 0; i < right.width * right.height; ++i)
            std::copy_n(right.at(i / right.height, i % right.height), 3, written.at(i % right.width, i / right.width));
        return {written};
    };
    for (const char* course : {"cs184", "cse167"}) {
        const Coached coached(course, "", 0, {"orientation", "diffuse"}, by_columns);
        CHECK(coached.wrong() == "orientation:transposed");
        CHECK(coached.at("diffuse").outcome == coach::Outcome::right);
    }
}

TEST_CASE("coach: a background that differs from scene to scene costs one step") {
    const auto paints = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        Bitmap picture = stand_in(scene).picture.value();
        const std::array<std::uint8_t, 3> color{200, static_cast<std::uint8_t>(10 * scene.name.size()), 90};
        for (auto levels = picture.channels.begin(); levels != picture.channels.end(); levels += 3) {
            if (levels[0] + levels[1] + levels[2] == 0) std::copy(color.begin(), color.end(), levels);
        }
        return {picture};
    };
    const Coached coached("cse167", "", 0, {"rotation", "emission"}, paints);
    CHECK(coached.wrong() == "output:background-not-black");
    CHECK(coached.with(coach::Outcome::blocked).empty());
}

TEST_CASE("coach: a window that is wrong in a way of its own costs one step") {
    const auto widens = [](coach::SceneFile scene, const coach::DrawScene& stand_in) {
        const std::size_t end = scene.text.find('\n', scene.text.find("\ncamera ") + 1);
        scene.text.replace(end - 2, 2, "59");  // Every angle of view has two digits.
        return stand_in(scene);
    };
    CHECK(Coached("cse167", "", 0, {"camera"}, widens).wrong() == "outline:field-of-view");
}

TEST_CASE("coach: a wrong window that depends on the picture's size costs one step") {
    const auto widens = [](coach::SceneFile scene, const coach::DrawScene& stand_in) {
        const std::size_t end = scene.text.find('\n', scene.text.find("\ncamera ") + 1);
        scene.text.replace(end - 2, 2, scene.name == "full-size" ? "70" : "59");
        return stand_in(scene);
    };
    const Coached coached("cse167", "", 0, {"full-size"}, widens);
    CHECK(coached.wrong() == "outline:field-of-view");
    CHECK(coached.at("full-size").outcome == coach::Outcome::right);
}

TEST_CASE("coach: a sky that turns with the camera is not taken for shapes") {
    const auto paints = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        Bitmap picture = stand_in(scene).picture.value();
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 0; x < picture.width; ++x) {
                std::uint8_t* const levels = picture.at(x, y);
                if (levels[0] + levels[1] + levels[2] == 0)
                    std::fill_n(levels, 3, (scene.name.starts_with("camera") ? 90 : 60) + y / 2);
            }
        }
        return {picture};
    };
    CHECK(Coached("cse167", "", 0, {"camera"}, paints).wrong() == "output:background-not-black");
}

TEST_CASE("coach: a step that is not written is not blamed for a highlight that only its probe has") {
    const Coached coached("cse167", "without-mirror", 0, {"mirror"}, misreading("shininess 100", "shininess 60"));
    CHECK(coached.wrong().empty());
    CHECK(coached.next() == "mirror");
}

TEST_CASE("coach: the black back of a triangle is no fault of a program that has only diffuse light") {
    const Coached coached("cse167", "without-emission", 0, {"triangles"},
                          misreading("\nambient ", "\nambient 0 0 0\n# "));
    CHECK(coached.at("triangles").account.find("triangles-back") != std::string::npos);
    CHECK(coached.wrong().empty());
}

TEST_CASE("coach: a black triangle is not called missing in a program that has only diffuse light") {
    const auto reverses = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) {
        const auto draws = [&](const coach::SceneFile& unlit) {
            if (!scene.name.starts_with("triangles")) return stand_in(unlit);
            return misreading("tri 3 4 5", "tri 5 4 3")(unlit, stand_in);
        };
        return misreading("\nambient ", "\nambient 0 0 0\n# ")(scene, draws);
    };
    const Coached coached("cse167", "without-emission", 0, {"triangles"}, reverses);
    INFO(to_text(coached.report));
    CHECK(coached.wrong().empty());
    CHECK(coached.at("triangles").outcome == coach::Outcome::blocked);
}

TEST_CASE("coach: an unlisted fault does not make wrong a later step whose probe shows it too") {
    // Ambient colours are squared. The probe of clamping has one, though that step does not need the ambient term.
    const auto squares = [](coach::SceneFile scene, const coach::DrawScene& stand_in) {
        std::istringstream lines(std::exchange(scene.text, {}));
        for (std::string line, word; std::getline(lines, line); scene.text += line + '\n') {
            double red = 0, green = 0, blue = 0;
            if (std::istringstream(line) >> word >> red >> green >> blue && word == "ambient")
                line = fmt::format("ambient {} {} {}", red * red, green * green, blue * blue);
        }
        return stand_in(scene);
    };
    const Coached coached("cse167", "", 0, {"emission", "clamping"}, squares);
    CHECK(coached.wrong() == "ambient");
    CHECK(coached.at("clamping").outcome == coach::Outcome::blocked);
}

TEST_CASE("coach: false shadows are not named while rays meet shapes behind them in an unlisted way") {
    const auto phantoms = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        coach::Attempt attempt = stand_in(scene);
        if (scene.name.starts_with("nearest-behind") || scene.name == "nearest-all") {
            for (int y = 80; y < 100; ++y) std::fill_n(attempt.picture->at(120, y), 60, 200);
        }
        return attempt;
    };
    const Coached coached("cse167", "shadow-skips-lights", 0, {"shadows"}, phantoms);
    CHECK(coached.wrong() == "nearest");
}

TEST_CASE("coach: balls that shadow themselves, while rays meet spheres behind them, are lit as triangles") {
    const auto phantoms = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        const bool has_ball = scene.text.find("\nsphere ") != std::string::npos;
        coach::Attempt attempt = has_ball ? misreading("\npoint ", "\n# ")(scene, stand_in) : stand_in(scene);
        if (scene.name.starts_with("nearest-behind") || scene.name.starts_with("nearest-all")) {
            for (int y = 80; y < 100; ++y) std::fill_n(attempt.picture->at(120, y), 60, 200);
        }
        return attempt;
    };
    const Coached coached("cse167", "", 0, {"nearest", "specular", "normals"}, phantoms);
    INFO(to_text(coached.report));
    CHECK(coached.wrong() == "nearest");
    CHECK(coached.at("diffuse").outcome == coach::Outcome::right);
    CHECK(coached.at("specular").outcome == coach::Outcome::right);
    REQUIRE(coached.with(coach::Outcome::blocked) == "normals");
    CHECK(coached.at("normals").blocked_by->id == "nearest");
}

TEST_CASE("coach: a later step's mistake that only some shapes have is not blamed on those shapes") {
    // Wherever the scene has a triangle, a pixel goes black if its mirror ray misses, whatever the depth.
    const auto blackens = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        if (scene.text.find("\ntri ") == std::string::npos) return stand_in(scene);
        const auto draws = [](const coach::SceneFile& deep) -> coach::Attempt {
            const Graph graph = coach::load_probe(deep.text, ".test");
            Diagnostics diagnostics;
            const World world = flatten(graph, {}, diagnostics);
            reference::Steps steps;
            find_mistake("black-when-mirror-misses").forms.back().make(steps);
            return {reference::render(reference::Scene(graph, world), steps, {1, 0}).bitmap};
        };
        return misreading("maxdepth 0", "maxdepth 1")(scene, draws);
    };
    const Coached coached("cse167", "", 0, {"triangles"}, blackens);
    CHECK(coached.wrong() == "mirror:black-when-mirror-misses");
    CHECK(coached.at("triangles").outcome == coach::Outcome::blocked);
}

TEST_CASE("coach: a fault in the shadows of point lights alone leaves near shadows to directional ones") {
    const auto smudges = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) {
        coach::Attempt attempt = stand_in(scene);
        const bool has_shadow = scene.name.starts_with("shadows") || scene.name.starts_with("contact");
        if (has_shadow && scene.text.find("\npoint ") != std::string::npos) {
            for (int y = 20; y < 40; ++y) std::fill_n(attempt.picture->at(90, y), 60, 0);
        }
        return attempt;
    };
    const Coached coached("cse167", "", 0, {"contact"}, smudges);
    CHECK(coached.wrong() == "shadows");
    CHECK(coached.at("contact").outcome == coach::Outcome::right);
}

TEST_CASE("coach: triangles that stand in for balls still show that mirrors are not written") {
    const Coached coached("cse167", "without-sphere without-mirror", 0, {"mirror"});
    CHECK(coached.with(coach::Outcome::unwritten) == "spheres mirror");
}

TEST_CASE("coach: a crash in the direct integrator hides no step of the path tracer") {
    const auto crashes = [](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        if (scene.text.find("integrator direct") != std::string::npos) return {.failure = "crashed"};
        return stand_in(scene);
    };
    const Coached coached("cse168", "own", 0, {"ggx", "mis"}, crashes);
    CHECK(coached.with(coach::Outcome::failed) == "direct");
    for (const char* id : {"brdf", "ggx", "mis"}) CHECK(coached.at(id).outcome == coach::Outcome::right);
}

TEST_CASE("coach: probes with detours that nobody has drawn are asked for, and fail no step") {
    std::set<std::string> drawn;
    const auto draws_given = [&](const coach::SceneFile& scene, const coach::DrawScene& stand_in) -> coach::Attempt {
        return drawn.contains(scene.name) ? stand_in(scene)
                                          : coach::Attempt{.failure = "left none", .is_untried = true};
    };
    for (const coach::Step& step : coach::make_course("cse167").steps) {
        for (const coach::SceneFile& scene : coach::scenes_of(step)) drawn.insert(scene.name);
    }
    for (int round = 0; round < 3; ++round) {
        const Coached coached("cse167", "without-sphere", 0, {"lights"}, draws_given);
        INFO(round, "\n", to_text(coached.report));
        CHECK((coached.wrong() + coached.with(coach::Outcome::failed)).empty());
        CHECK(coached.report.wanted.empty() == (round == 2));
        CHECK(coached.at("lights").outcome == (round == 2 ? coach::Outcome::right : coach::Outcome::blocked));
        for (const coach::SceneFile& scene : coached.report.wanted) drawn.insert(scene.name);
    }
}

}  // namespace
}  // namespace rt::test
