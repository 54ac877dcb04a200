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
    CHECK(obj_reports(obj_square + "f 1 /2 3\n") == "5:5: error: '' is not a whole number\n");
    CHECK(obj_reports("") == Holding("error: this file has no vertices"));
    CHECK(obj_reports(obj_square) == "0:0: warning: this mesh has no faces\n");
    CHECK(obj_reports(obj_square + "curv 1 2\nsurf 1\nf 1 2 3\n") == Holding("5:1: warning: 'curv' is not read"));
}

TEST_CASE("MTL entries give colours, shininess and a texture") {
    Diagnostics diagnostics;
    const std::vector<MtlMaterial> materials =
        parse_mtl({"a.mtl",
                   "newmtl a b\nKa .5\nkd .1 .2 .3\nKs 1 0 1\nNs 30\nillum 2\nnewmtl c\n"
                   "map_Kd -clamp on -s 2 3 1 -o .5 my maps\\wood 2.png\r\n"},
                  diagnostics);
    CHECK(reports_of(diagnostics) == "");
    REQUIRE(materials.size() == 2);
    CHECK(materials[0].name == "a b");
    CHECK(materials[0].ambient == Vector3(0.5, 0.5, 0.5));
    CHECK(materials[0].diffuse == Vector3(0.1, 0.2, 0.3));
    CHECK(materials[0].specular == Vector3(1, 0, 1));
    CHECK(materials[0].shininess == 30);
    CHECK(materials[1].diffuse_map.text == "my maps\\wood 2.png");
    CHECK(materials[1].tiles == std::array{2.0, 3.0});
}

TEST_CASE("mistakes in an MTL file are located") {
    const auto reports = [](const std::string& line) {
        Diagnostics diagnostics;
        parse_mtl({"a.mtl", "newmtl a\n" + line + "\n"}, diagnostics);
        return reports_of(diagnostics);
    };
    CHECK(reports("Kd 1 x 1") == "2:6: error: 'x' is not a number\n");
    CHECK(reports("Kd 1 1") == "2:1: error: 'Kd' needs three numbers\n");
    CHECK(reports("Ns -1") == "2:4: error: 'Ns' cannot be negative\n");
    CHECK(reports("map_Kd") == "2:1: error: 'map_Kd' needs a file name\n");
    CHECK(reports("Kd spectral a.rfl") == "2:4: warning: only RGB colours are read; this is skipped\n");
}

TEST_CASE("a backslash continues an OBJ line straight after a word too") {
    CHECK(clean_mesh("a.obj", obj_square + "f 1 2\\\r\n3\n").mesh.triangles == Triangles{{0, 1, 2}});
}

}  // namespace
}  // namespace rt::test
