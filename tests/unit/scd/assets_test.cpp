#include "scd/assets/assets.h"

#include "framework/image/image_file.h"
#include "scd/load.h"
#include "tests/scratch.h"
#include "tests/unit/scd/import_checks.h"

namespace rt::test {
namespace {

const std::string plain_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const std::string one_pixel_ppm = "P6\n1 1\n255\nabc";

/// Loads scenes that are saved as scenes/a.scd in a folder of its own.
struct AssetFolder : Scratch {
    Diagnostics diagnostics;

    Graph load(const std::string& statements) {
        return load_scene({write("scenes/a.scd", ""), statements + "\n(G all) (Render all)"}, {}, diagnostics);
    }
};

TEST_CASE_FIXTURE(AssetFolder, "a file is read once, however it is named") {
    write("scenes/parts/a.obj", plain_obj);
    write("scenes/t.ppm", one_pixel_ppm);
    const Graph graph = load(R"((Include a "parts/a.obj" (smooth 1)) (Include b "..\scenes\parts\a.obj" (smooth 1))
        (Include c "parts/a.obj") (Texture t (image "t.ppm")) (Material m (texture "./t.ppm")))");
    REQUIRE(reports_of(diagnostics) == "");
    CHECK(graph.meshes.at(0).mesh->triangles.size() == 1);
    CHECK(graph.meshes[0].mesh == graph.meshes.at(1).mesh);
    CHECK(graph.meshes[0].normals->values.at(0) == Vector3f(0, 0, 1));
    CHECK(graph.meshes[0].normals == graph.meshes[1].normals);
    CHECK(graph.meshes.at(2).normals == nullptr);
    CHECK(std::get<Bitmap>(*graph.textures.at(0).raster).channels.at(2) == 'c');
    CHECK(graph.textures[0].raster == graph.textures.at(1).raster);
}

TEST_CASE_FIXTURE(AssetFolder, "a mesh's own normals make it smooth unless the scene says not") {
    write("scenes/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 1 0 0\nf 1//1 2//1 3//1\n");
    const Graph graph = load(R"((Include a "a.obj") (Include b "a.obj" (smooth 0)))");
    CHECK(graph.meshes.at(0).normals->values.at(0) == Vector3f(1, 0, 0));
    CHECK(graph.meshes.at(1).normals == nullptr);
}

TEST_CASE_FIXTURE(AssetFolder, "normalscale gives the normals of the stretched mesh") {
    // Two faces of a box meet at vertex 1. Once it is stretched, the normal there must still be halfway between them.
    const Graph graph = load(
        "(Mesh box (v 0 0 0) (v -1 0 0) (v 0 -1 0) (v 0 0 1) (f 1 4 3) (f 1 2 4)"
        "  (smooth 1) (normalscale 4 1 1))");
    const Vector3f in_world = graph.meshes.at(0).normals->values.at(0).cwiseQuotient(Vector3f(4, 1, 1));
    CHECK(in_world.normalized().isApprox(Vector3f(1, 1, 0).normalized()));
}

TEST_CASE_FIXTURE(AssetFolder, "a path is tried beside the scene, then in the working folder") {
    const std::string in_project = "scd/examples/assets/gem.obj";
    const std::string scene = "(Include a \"" + in_project + "\")";
    CHECK(load(scene).meshes.at(0).file.found == in_project);
    const std::string beside = write("scenes/" + in_project, read_source(in_project).bytes);
    CHECK(load(scene).meshes.at(0).file.found == beside);
    CHECK(reports_of(diagnostics) == "");
}

TEST_CASE_FIXTURE(AssetFolder, "a file that is missing or is no file is an error at its name") {
    write("scenes/folder.obj/a", "");
    write("scenes/cut.ppm", one_pixel_ppm.substr(0, one_pixel_ppm.size() - 1));
    const Graph graph = load("(Include a \"none.obj\")\n(Include b \"folder.obj\")\n(Texture t (image \"cut.ppm\"))");
    const std::string reports = reports_of(diagnostics);
    CHECK(reports == Holding("1:12: error: cannot find '" + path("scenes/none.obj") + "' or 'none.obj'"));
    CHECK(reports == Holding("2:12: error: cannot read '" + path("scenes/folder.obj") + "': it is a folder"));
    CHECK(reports == Holding("3:19: error: cannot read '" + path("scenes/cut.ppm")));
    CHECK(std::count(graph.asset_files.begin(), graph.asset_files.end(), path("scenes/none.obj")) == 1);
}

TEST_CASE_FIXTURE(AssetFolder, "a mistake in a mesh names its file, its place and the scene's line") {
    write("scenes/a.obj", "v 0 0 0\nv 1 x 0\n");
    load("\n\n(Include a \"a.obj\")");
    const std::vector<Diagnostic> reports = diagnostics.take();
    REQUIRE(reports.size() == 1);
    CHECK(format_diagnostic(reports[0]) == Holding("a.obj:2:5: error: 'x' is not a number"));
    CHECK(format_diagnostic(reports[0]) == Holding("a.scd:3:12: note: included from here"));
}

TEST_CASE_FIXTURE(AssetFolder, "MTL materials serve where the scene names none") {
    write("scenes/parts/a.obj", "mtllib lib/a.mtl\nusemtl wood\n" + plain_obj + "usemtl red\nf 1 2 3\n");
    write("scenes/parts/lib/a.mtl",
          "newmtl red\nKa 0 0 .5\nKd 1 0 0\nKs 0 .25 0\nNs 9\nnewmtl wood\nmap_Kd t.ppm\n"
          "newmtl unused\nmap_Kd none.ppm\n");
    write("scenes/parts/lib/t.ppm", one_pixel_ppm);
    const Graph graph = load(R"((Material own) (Include a "parts/a.obj" (material own)) (Include b "parts/a.obj"))");
    REQUIRE(reports_of(diagnostics) == "");
    CHECK_FALSE(graph.meshes.at(0).first_slot_material);
    REQUIRE(graph.meshes.at(1).first_slot_material == 1);
    REQUIRE(graph.materials.size() == 3);
    CHECK(numbers_of(graph.materials[1].color) == Numbers{1, 1, 1});
    CHECK(graph.textures.at(graph.materials[1].maps.at(0).texture).raster != nullptr);
    const MaterialNode& red = graph.materials[2];
    CHECK(numbers_of(red.color) == Numbers{1, 0, 0});
    CHECK(numbers_of(*red.ambient_color) == Numbers{0, 0, 0.5});
    CHECK(numbers_of(*red.specular_color) == Numbers{0, 0.25, 0});
    CHECK(numbers_of(std::array{red.ka, red.kd, red.ks, red.ksp, *red.kr}) == Numbers{1, 1, 1, 9, 0});
}

TEST_CASE_FIXTURE(AssetFolder, "a missing MTL file, entry or texture is a warning") {
    write("scenes/a.obj", "mtllib a.mtl\nusemtl wood\n" + plain_obj);
    std::string expected;
    SUBCASE("the file") { expected = "1:8: warning: cannot find"; }
    SUBCASE("the file, which was renamed with the model") {
        write("scenes/a.obj", "mtllib old.mtl\nusemtl wood\n" + plain_obj);
        write("scenes/a.mtl", "newmtl wood\n");
        expected = "'old.mtl'; 'a.mtl' is used instead";
    }
    SUBCASE("the entry") {
        write("scenes/a.mtl", "newmtl oak\n");
        expected = "2:8: warning: no MTL file defines 'wood'";
    }
    SUBCASE("the texture") {
        write("scenes/a.mtl", "\n\nnewmtl wood\nmap_Kd none.png\n");
        expected = "4:8: warning: cannot find";
    }
    const Graph graph = load(R"((Include a "a.obj"))");
    CHECK(reports_of(diagnostics) == Holding(expected));
    CHECK(diagnostics.count(Severity::warning) == 1);
    CHECK_FALSE(diagnostics.has_errors());
    CHECK(graph.materials.at(0).maps.empty());
}

TEST_CASE_FIXTURE(AssetFolder, "too many triangles are refused before any is built") {
    std::string statements;  // 24 times 8 * 4^10 is 201,326,592.
    for (int i = 0; i < 24; ++i) statements += fmt::format("(Geosphere g{} (level 10))\n", i);
    const Graph graph = load(statements);
    CHECK(reports_of(diagnostics) == "24:12: error: this is past the limit of 200 million triangles\n");
    CHECK(graph.meshes.at(0).mesh == nullptr);
}

TEST_CASE_FIXTURE(AssetFolder, "a texture that a later one replaces is not read") {
    write("scenes/t.ppm", one_pixel_ppm);
    const Graph graph = load(R"((Material m (texture "absent.ppm") (texture "t.ppm")))");
    CHECK(reports_of(diagnostics) == "");
    CHECK(graph.textures.size() == 1);
}

TEST_CASE_FIXTURE(AssetFolder, "a mesh whose material is undefined is black, whatever its file says") {
    write("scenes/a.mtl", "newmtl red\nKd 1 0 0\n");
    write("scenes/a.obj", "mtllib a.mtl\nusemtl red\n" + plain_obj);
    const Graph graph = load(R"((Include a "a.obj" (material gone)))");
    CHECK(reports_of(diagnostics) == Holding("will be black"));
    CHECK(numbers_of(graph.materials.at(graph.meshes.at(0).material.value()).color) == Numbers{0, 0, 0});
}

#ifndef RT_MINIMAL
TEST_CASE_FIXTURE(AssetFolder, "texels that are not finite become so") {
    Image image(1, 1);
    image.channels = {std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN(), 1e6F};
    write_image(write("scenes/sky.exr", ""), image);
    const Graph graph = load(R"((Texture t (image "sky.exr")))");
    CHECK(std::get<Image>(*graph.textures.at(0).raster).channels == std::vector<float>{65504, 0, 1e6F});
}
#endif

}  // namespace
}  // namespace rt::test
