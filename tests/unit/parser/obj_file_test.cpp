#include "tests/unit/parser/mesh_checks.h"

namespace rt::test {
namespace {

const std::string obj_square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

std::string obj_reports(const std::string& text) { return mesh_reports("a.obj", text); }

TEST_CASE("OBJ vertices take two numbers or more") {
    const Mesh mesh = clean_mesh("a.OBJ", "v 1 2\nv .5 -2. +3e1 1\nv 4 5 6 .1 .2 .3 #3\nf 1 2 3").mesh;
    CHECK(mesh.positions == std::vector<Vector3>{{1, 2, 0}, {0.5, -2, 30}, {4, 5, 6}});
    CHECK(mesh.triangles == Triangles{{0, 1, 2}});
    CHECK(mesh.material_slots.empty());
}

TEST_CASE("a negative OBJ index counts back from its own line, and a positive one may point ahead") {
    const Mesh mesh = clean_mesh("a.obj", "f 1 2 5\n" + obj_square + "f -4 -3 \\\n -2 -1\nv 9 9 9\nf -1 -2 -3\n").mesh;
    CHECK(mesh.triangles == Triangles{{0, 1, 4}, {0, 1, 2}, {0, 2, 3}, {4, 3, 2}});
}

TEST_CASE("OBJ corners have their own uvs and normals, and zero where they name none") {
    const Mesh mesh =
        clean_mesh("a.obj", obj_square + "vt .25\nvt .5 .75 0\nvn 0 3 4\nf 1/2/1 2/1/1 3/-1/1 4/1/-1\nf 1//1 2/1 3\n")
            .mesh;
    CHECK(mesh.uvs.values == std::vector<Vector2f>{{0.25F, 0}, {0.5F, 0.75F}, {0, 0}});
    CHECK(mesh.uvs.indices == Triangles{{1, 0, 1}, {1, 1, 0}, {2, 0, 2}});
    CHECK(mesh.normals.values == std::vector<Vector3f>{{0, 0.6F, 0.8F}, {0, 0, 0}});
    CHECK(mesh.normals.indices == Triangles{{0, 0, 0}, {0, 0, 0}, {0, 1, 1}});
}

TEST_CASE("OBJ normals that no face names leave the mesh flat") {
    CHECK(clean_mesh("a.obj", obj_square + "vn 0 0 1\nf 1 2 3\n").mesh.normals.values.empty());
}

TEST_CASE("OBJ materials get a slot each") {
    const MeshFile file = clean_mesh("a.obj", "mtllib my paints.mtl b.MTL\n" + obj_square +
                                                  "f 1 2 3\nusemtl Material #2\nf 1 2 3 4\nusemtl red # warm\nf 1 2 3\n"
                                                  "usemtl Material #2\nf 1 2 3\n");
    REQUIRE(file.material_libraries.size() == 2);
    CHECK(file.material_libraries[0].text == "my paints.mtl");
    CHECK(file.material_libraries[1].text == "b.MTL");
    REQUIRE(file.slot_materials.size() == 3);
    CHECK(file.slot_materials[0].text == "");
    CHECK(file.slot_materials[1].text == "Material #2");
    CHECK(file.slot_materials[2].text == "red");
    CHECK(file.mesh.material_slots == std::vector<std::uint32_t>{0, 1, 1, 2, 1});
}

TEST_CASE("OBJ faces with an index out of range share one warning") {
    const std::string text = obj_square + "vt 0 0\nf 1 2 3\nf 0 1 2\nf 1 2 5\nf -5 1 2\nf 1/2 2/1 3/1\n" +
                             "f 1 2 4294967299\nf 1 2 99999999999999999999999\n";
    CHECK(obj_reports(text) ==
          "7:3: note: OBJ counts from 1, so 0 is no index\n"
          "7:1: warning: 6 faces have an index out of range, and are skipped; this is the first\n");
    Diagnostics diagnostics;
    CHECK(parse_mesh({"a.obj", text}, diagnostics)->mesh.triangles == Triangles{{0, 1, 2}});
}

TEST_CASE("mistakes in an OBJ file are located") {
    CHECK(obj_reports("v 0 0 0\nv 1 nan 0\n") == "2:5: error: 'nan' is not a number\n");
    CHECK(obj_reports("v 1,5 2 3\n") == Holding("1:3: error: '1,5' is not a number; decimals take a point"));
    CHECK(obj_reports("v 1 2 1e18\n") == Holding("1:7: error: '1e18' is past the limit"));
    CHECK(obj_reports("v 1\n") == "1:1: error: 'v' needs two numbers or more\n");
    CHECK(obj_reports(obj_square + "f 1 2") ==
          "5:1: error: 'f' needs three corners or more; the file looks cut short\n");
    CHECK(obj_reports(obj_square + "f 1 2/x 3\n") == "5:7: error: 'x' is not a whole number\n");
    CHECK(obj_reports(obj_square + "f 1 2.5 3\n") == "5:5: error: '2.5' is not a whole number\n");
    CHECK(obj_reports(obj_square + "f 1 2x/1 3\n") == "5:5: error: '2x' is not a whole number\n");
    CHECK(obj_reports(obj_square + "f 1 0000000000000000000002/ +3\n").empty());
    CHECK(obj_reports(obj_square + "f 1 /2 3\n") == "5:5: error: '' is not a whole number\n");
    CHECK(obj_reports("") == Holding("error: this file has no vertices"));
    CHECK(obj_reports(obj_square) == "0:0: warning: this mesh has no faces\n");
    CHECK(obj_reports(obj_square + "curv 1 2\nsurf 1\nf 1 2 3\n") == Holding("5:1: warning: 'curv' is not read"));
}

TEST_CASE("OBJ vertex colours are out of 1 or of 255, and a vertex without one is white") {
    const auto colors = [](const std::string& first) {
        return clean_mesh("a.obj", "v 0 0 0 1\nv 1 0 0 " + first + "\nv 0 1 0\nf 1 2 3\n").mesh.colors.values;
    };
    for (const char* written : {"1 .2 0", "255 51 0"}) {
        REQUIRE(colors(written).size() == 3);
        CHECK(colors(written)[0].isApprox(Color::Ones()));
        CHECK(colors(written)[1].isApprox(Color(1, 0.2F, 0)));
        CHECK(colors(written)[2].isApprox(Color::Ones()));
    }
    CHECK(colors("").empty());
    CHECK(colors("nan nan nan").empty());
}

TEST_CASE("an OBJ normal or uv that is not finite keeps its number, and is zero") {
    for (const std::string bad : {"nan nan nan", "-nan(ind) 0 INF", "-1.#IND00 -1.#IND00 1.#QNAN0"}) {
        const std::string text = obj_square + "vn " + bad + "\nvn 0 1 0\nvt " + bad + "\nf 1/1/2 2/1/2 3/1/2\n";
        const Mesh mesh = clean_mesh("a.obj", text).mesh;
        CHECK(mesh.normals.values == std::vector<Vector3f>{{0, 0, 0}, {0, 1, 0}});
        CHECK(mesh.uvs.values == std::vector<Vector2f>{{0, 0}});
    }
}

TEST_CASE("a backslash continues an OBJ line straight after a word too") {
    CHECK(clean_mesh("a.obj", obj_square + "f 1 2\\\r\n3\n").mesh.triangles == Triangles{{0, 1, 2}});
}

}  // namespace
}  // namespace rt::test
