// The camera and lights that a model gets as a scene by itself.
#include <doctest/doctest.h>

#include "scd/load.h"
#include "scd/write/write.h"
#include "tests/reports.h"
#include "tests/scenes.h"
#include "tests/scratch.h"

namespace rt::test {
namespace {

/// The model's own, and paths.
constexpr std::optional<IntegratorKind> both_integrators[] = {std::nullopt, IntegratorKind::path};

struct RoomFolder : Scratch {
    Diagnostics diagnostics;

    /// A cube that is open toward +z, with a red wall at -x, a green one at +x and a lamp under its ceiling.
    /// `turn` acts on each vertex, and `more` may add faces.
    void write_room(const std::string& lamp, const Matrix3& turn = Matrix3::Identity(), const std::string& more = "") {
        write("a.mtl",
              "newmtl white\nKd .7\nnewmtl red\nKd .7 0 0\nnewmtl green\nKd 0 .7 0\nnewmtl lamp\nKd .7\n" + lamp);
        std::string text = "mtllib a.mtl\n";
        const auto add = [&](const Vector3& point) {
            const Vector3 turned = turn * point;
            text += fmt::format("v {} {} {}\n", turned.x(), turned.y(), turned.z());
        };
        for (int i = 0; i < 8; ++i) add({i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, i & 4 ? 1.0 : -1.0});
        for (const auto& [x, z] : {std::pair{-.2, .2}, {-.2, -.2}, {.2, -.2}, {.2, .2}}) add({x, 0.99, z});
        write("a.obj", text + "usemtl white\nf 1 2 4 3\nf 1 5 6 2\nf 3 4 8 7\n" + more +
                           "usemtl red\nf 1 3 7 5\nusemtl green\nf 2 6 8 4\nusemtl lamp\nf 9 10 11 12\n");
    }

    Graph load(const std::string& name, std::optional<IntegratorKind> integrator) {
        return load_scene(read_text(path(name)), {.integrator = integrator}, diagnostics);
    }
    Bitmap draw(const Graph& graph) { return bitmap_of(flatten(graph, {.width = 20, .samples = 16}, diagnostics)); }

    /// The red wall is on the left, the green on the right, and the back wall is neither dark nor burnt out.
    void check_seen_from_its_front() {
        for (const std::optional<IntegratorKind> integrator : both_integrators) {
            const Bitmap picture = draw(load("a.obj", integrator));
            const std::uint8_t *left = picture.at(2, 10), *right = picture.at(17, 10), *back = picture.at(10, 10);
            CHECK((left[0] > 60 && left[1] == 0));
            CHECK((right[1] > 60 && right[0] == 0));
            CHECK((back[0] > 80 && back[0] < 230));
        }
        CHECK(reports_of(diagnostics) == "");
    }
};

TEST_CASE_FIXTURE(RoomFolder, "a room is seen from its open side, with its own lamp or without") {
    for (const char* lamp : {"Ke 20", ""}) {
        for (const double degrees : {0, 90, 180}) {
            CAPTURE(degrees);
            write_room(lamp, Eigen::AngleAxisd(radians(degrees), Vector3::UnitY()).matrix());
            check_seen_from_its_front();
        }
    }
}

TEST_CASE_FIXTURE(RoomFolder, "a room with a lamp may be closed, have z up, and have a lamp of any strength") {
    write_room("Ke 20", Matrix3::Identity(), "f 5 7 8 6\n");
    check_seen_from_its_front();
    write_room("Ke 20", Eigen::AngleAxisd(radians(90), Vector3::UnitX()).matrix());
    check_seen_from_its_front();
    for (const char* lamp : {"Ke .5", "Ke 5000"}) {
        write_room(lamp);
        check_seen_from_its_front();
    }
}

TEST_CASE_FIXTURE(RoomFolder, "a model's lamp is its only light, and its scene converts") {
    write_room("Ke 0 0 20");
    for (const std::optional<IntegratorKind> integrator : both_integrators) {
        const Graph graph = load("a.obj", integrator);
        const Bitmap picture = draw(graph);
        CHECK((picture.at(10, 10)[0] == 0 && picture.at(10, 10)[2] > 80));
        write("a.scd", write_scd(graph, path("a.scd")));
        CHECK(draw(load("a.scd", std::nullopt)) == picture);
    }
}

TEST_CASE_FIXTURE(RoomFolder, "a room whose lamp only glows, under whitted, gets white lights") {
    for (const char* front_wall : {"", "f 5 7 8 6\n"}) {
        write_room("Ke 0 0 20", Matrix3::Identity(), front_wall);
        const Graph graph = load("a.obj", IntegratorKind::whitted);
        CHECK(flatten(graph, {}, diagnostics).settings.integrator.kind == IntegratorKind::whitted);
        CHECK(draw(graph).at(10, 10)[0] > 80);
    }
}

TEST_CASE_FIXTURE(RoomFolder, "an object is about as bright under both integrators, even with a glowing patch") {
    write("a.mtl", "newmtl white\nKd 1\nnewmtl lamp\nKe 0 0 9\n");
    write("a.obj",
          "mtllib a.mtl\nv 1 0 0\nv 0 0 -1\nv -1 0 0\nv 0 0 1\nv 0 1 0\nv 0 -1 0\nusemtl white\n"
          "f 1 2 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\nusemtl lamp\nf 2 3 5\n");
    const int by_whitted = *draw(load("a.obj", IntegratorKind::whitted)).at(11, 8);
    const int by_paths = *draw(load("a.obj", IntegratorKind::path)).at(11, 8);
    CHECK(by_whitted > 150);
    CHECK((by_paths >= by_whitted && by_paths < by_whitted + 20 && by_paths < 250));
}

TEST_CASE_FIXTURE(RoomFolder, "a model's vertex colours are sRGB") {
    const auto light_from = [&](const std::string& grey) {
        const std::string color = fmt::format(" {0} {0} {0}\n", grey);
        write("a.obj", "v -1 -1 0" + color + "v 1 -1 0" + color + "v 0 1 0" + color + "f 1 2 3\n");
        return *image_of(flatten(load("a.obj", std::nullopt), {.width = 9}, diagnostics)).at(4, 4);
    };
    CHECK(light_from(".5") / light_from("1") == doctest::Approx(std::pow(0.555 / 1.055, 2.4)).epsilon(1e-3));
}

}  // namespace
}  // namespace rt::test
