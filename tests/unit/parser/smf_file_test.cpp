#include "framework/io/limits.h"
#include "tests/unit/parser/mesh_checks.h"

namespace rt::test {
namespace {

const std::string smf_corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

std::string smf_reports(const std::string& text) { return mesh_reports("a.smf", text); }

TEST_CASE("SMF vertex numbers restart in a scope, and its correction ends with it") {
    const Mesh mesh =
        clean_mesh("a.smf", "#$SMF 1.0\n" + smf_corners + "begin\n" + smf_corners +
                                "t 1 2 3\nset vertex_correction 1\nf 2 1 0\nf -1 -3 -2\nend\ntex a.ppm\nf 1 2 3")
            .mesh;
    CHECK(mesh.triangles == Triangles{{3, 4, 5}, {5, 4, 3}, {5, 3, 4}, {0, 1, 2}});
}

TEST_CASE("the SMF transform written last acts first, until the scope ends") {
    const Mesh mesh =
        clean_mesh("a.smf", "begin\ntrans 10 0 0\nrot z 90\nscale 2 3 4\nv 1 1 1\nend\nv 1 1 1\nf 1 2 2\n").mesh;
    CHECK(mesh.positions[0].isApprox(Vector3(7, 2, 4)));
    CHECK(mesh.positions[1] == Vector3(1, 1, 1));
}

TEST_CASE("a mirroring SMF transform keeps the outside out") {
    const Mesh mesh = clean_mesh("a.smf", "scale -1 1 1\n" + smf_corners + "f 1 2 3\n").mesh;
    CHECK(compute_normals(mesh, NormalWeights::equal).values[0] == Vector3f(0, 0, 1));
}

TEST_CASE("SMF normals and uvs are bound to vertices or to faces") {
    const Mesh mesh = clean_mesh("a.smf", smf_corners +
                                              "f 1 2 3\nf 3 2 1\nbind n face\nn 0 0 2\nn 0 0 -1\n"
                                              "bind c face\nc 1 0 0\nc 0 1 0\nbind r vertex\nr 0 0\nr 1 0\nr 0 1\n")
                          .mesh;
    CHECK(mesh.normals.values == std::vector<Vector3f>{{0, 0, 1}, {0, 0, -1}});
    CHECK(mesh.normals.indices == Triangles{{0, 0, 0}, {1, 1, 1}});
    CHECK(mesh.uvs.values == std::vector<Vector2f>{{0, 0}, {1, 0}, {0, 1}});
    CHECK(mesh.uvs.indices.empty());
    CHECK(mesh.colors.indices == Triangles{{0, 0, 0}, {1, 1, 1}});
}

TEST_CASE("an OBJ file renamed to SMF gives its faces") {
    CHECK(clean_mesh("a.smf", "mtllib a.mtl\no a\n" + smf_corners + "f 1//1 2//1 3//1\n").mesh.triangles ==
          Triangles{{0, 1, 2}});
}

TEST_CASE("mistakes in an SMF file are located") {
    CHECK(smf_reports(smf_corners + "f 0 0 0\n") == "4:1: warning: 1 face has an index out of range, and is skipped\n");
    CHECK(smf_reports(smf_corners + "f 1 2 3\nbind n vertex\nn 0 0 1\n") ==
          "5:1: warning: there are 1 normals for 3 vertices; they are not used\n");
    CHECK(smf_reports("v 1 2\n") == "1:1: error: 'v' needs three numbers\n");
    CHECK(smf_reports("rot w 90\n") == "1:5: error: the axis must be x, y or z\n");
    CHECK(smf_reports("end\n") == "1:1: error: this 'end' has no 'begin'\n");
    CHECK(smf_reports("begin\n" + smf_corners) == "1:1: error: this 'begin' has no 'end'\n");
    CHECK(smf_reports("scale 1e10 1 1\nv 1e10 0 0\n") == Holding("2:1: error: this vertex is moved past"));
    CHECK(smf_reports("\u200Bv 0 0 0\n") == Holding("zero-width space"));
}

TEST_CASE("SMF scopes nest up to the limit") {
    std::string text = smf_corners + "f 1 2 3\n";
    for (int i = 0; i < limits::nesting; ++i) text = "begin\n" + text + "end\n";
    CHECK(smf_reports(text) == "");
    CHECK(smf_reports("begin\n" + text + "end\n") == "257:1: error: scopes are nested past the limit of 256\n");
}

}  // namespace
}  // namespace rt::test
