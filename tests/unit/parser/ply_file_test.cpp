#include "tests/unit/parser/mesh_checks.h"

namespace rt::test {
namespace {

using namespace std::string_literals;

std::string ply_reports(const std::string& bytes) { return mesh_reports("a.ply", bytes); }

/// Nine lines.
std::string ply_header(const std::string& format, const std::string& vertices = "3", const std::string& faces = "1") {
    return "ply\nformat " + format + " 1.0\nelement vertex " + vertices +
           "\nproperty float x\nproperty double y\nproperty short z\nelement face " + faces +
           "\nproperty list uint8 int vertex_indices\nend_header\n";
}

const std::string ply_text_vertices = "1 0 -2\n0 2 0\n0 0 256\n";

/// The same as `ply_text_vertices` and the face 2 1 0.
std::string binary_ply(bool is_big_endian) {
    const std::string zero4(4, '\0');
    const std::string zero8(8, '\0');
    std::string bytes = ply_header(is_big_endian ? "binary_big_endian" : "binary_little_endian");
    for (std::string value : {"\x3F\x80\0\0"s, zero8, "\xFF\xFE"s, zero4, "\x40\0\0\0\0\0\0\0"s, "\0\0"s, zero4, zero8,
                              "\x01\0"s, "\x03"s, "\0\0\0\x02"s, "\0\0\0\x01"s, zero4}) {
        if (!is_big_endian) std::reverse(value.begin(), value.end());
        bytes += value;
    }
    return bytes;
}

TEST_CASE("PLY gives the same mesh as text and in both byte orders") {
    for (const std::string& bytes :
         {ply_header("ascii") + ply_text_vertices + "3 2 1 0", binary_ply(false), binary_ply(true)}) {
        const Mesh mesh = clean_mesh("a.ply", bytes).mesh;
        CHECK(mesh.positions == std::vector<Vector3>{{1, 0, -2}, {0, 2, 0}, {0, 0, 256}});
        CHECK(mesh.triangles == Triangles{{2, 1, 0}});
    }
}

TEST_CASE("PLY properties come in any order, and unknown ones are skipped") {
    const Mesh mesh =
        clean_mesh("a.ply",
                   "ply\nformat ascii 1.0\ncomment C:\\models\\\nelement nothing 99999999999999\n"
                   "element face 1\nproperty list uchar float junk\nproperty list uchar uint vertex_index\n"
                   "element vertex 4\nproperty float t\nproperty float s\nproperty float quality\n"
                   "property float z\nproperty float y\nproperty float x\n"
                   "property float nx\nproperty float ny\nproperty float nz\nend_header\n"
                   "2 .5 .5 4 0 1 2 3\n.25 .75 nan 3 0 0 0 0 2\n0 0 0 3 0 1 0 0 1\n0 0 0 3 1 1 0 0 1\n"
                   "0 0 0 3 1 0 0 0 0\n")
            .mesh;
    CHECK(mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
    CHECK(mesh.positions[1] == Vector3(1, 0, 3));
    CHECK(mesh.uvs.values[0] == Vector2f(0.75F, 0.25F));
    CHECK(mesh.normals.values[0] == Vector3f(0, 0, 1));
    CHECK(mesh.normals.values[3] == Vector3f(0, 0, 0));
}

TEST_CASE("a PLY count is checked against the size of the file") {
    for (const char* format : {"ascii", "binary_little_endian"}) {
        for (const char* count : {"4000000000", "18446744073709551615", "999999999999999999999999"}) {
            CHECK(ply_reports(ply_header(format, count) + ply_text_vertices) ==
                  Holding("3:16: error: the 21 bytes after the header cannot hold this many of 'vertex'"));
        }
    }
    CHECK(ply_reports(ply_header("ascii", "3", "-1")) == "7:14: error: a count cannot be negative\n");
}

TEST_CASE("a binary PLY file that is cut anywhere is an error") {
    const std::string bytes = binary_ply(false);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CHECK(ply_reports(bytes.substr(0, size)) == Holding("error"));
    }
    CHECK(ply_reports(bytes.substr(0, bytes.size() - 1)) == Holding("is incomplete: the file is cut short"));
}

TEST_CASE("mistakes in a PLY file are located") {
    const std::string start = ply_header("ascii") + ply_text_vertices;
    CHECK(ply_reports("solid\n") == "1:1: error: a PLY file must start with 'ply'\n");
    CHECK(ply_reports(ply_header("binary")) == Holding("2:8: error: the format must be"));
    CHECK(ply_reports(replace_all(start, "short", "word")) == "6:10: error: 'word' is not a type of PLY\n");
    CHECK(ply_reports(replace_all(start, "short z", "short w")) == Holding("need the properties x, y and z"));
    CHECK(ply_reports(replace_all(start, "vertex_indices", "corners") + "0") == Holding("faces need the list"));
    CHECK(ply_reports(start + "3 0 1") == "13:6: error: 'face' 1 of 1 is incomplete: the file is cut short\n");
    CHECK(ply_reports(start + "3 0 1 2 0\n") == "13:9: error: 'face' 1 of 1 has more values than properties\n");
    CHECK(ply_reports(start + "-3 0 1 2\n") == "13:1: error: 'face' 1 of 1 has a list of negative length\n");
    CHECK(ply_reports(start + "3 0 1 3\n") == "13:1: warning: 1 face has an index out of range, and is skipped\n");
    CHECK(ply_reports(start + "3 0 1 2\n3 0 1 2\n") == Holding("14:1: warning: the header's counts end"));
    CHECK(ply_reports(replace_all(binary_ply(true), "\x3F\x80", "\x7F\xC0")) == Holding("has the value nan"));
}

TEST_CASE("a stray line in a PLY header costs only a warning, but a lost end_header is an error") {
    const std::string text = ply_header("ascii") + ply_text_vertices + "3 0 1 2\n";
    CHECK(ply_reports(replace_all(text, "element vertex", "Created by Blender\nelement vertex")) ==
          "3:1: warning: 'Created' does not belong in a PLY header; this line is skipped\n");
    CHECK(ply_reports(replace_all(text, "end_header\n", "")) == Holding("which ends with 'end_header'"));
}

TEST_CASE("PLY strips alternate their winding, and start again after -1") {
    const std::string text =
        "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\n"
        "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
        "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 2 0\n10 0 1 2 3 4 -1 4 3 2 -1\n";
    CHECK(clean_mesh("a.ply", text).mesh.triangles == Triangles{{0, 1, 2}, {2, 1, 3}, {2, 3, 4}, {4, 3, 2}});
}

TEST_CASE("PLY colours follow their type, and faces may bring uvs and a texture") {
    const std::string text =
        "ply\nformat ascii 1.0\ncomment TextureFile my scan.png\nelement vertex 3\nproperty float x\nproperty float y\n"
        "property float z\nproperty uchar red\nproperty ushort green\nproperty float blue\nproperty float nx\n"
        "element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
        "0 0 0 51 13107 .2 nan\n1 0 0 0 0 0 0\n0 1 0 0 0 0 0\n3 2 1 0 6 1 2 3 4 5 6\n";
    const MeshFile file = clean_mesh("a.ply", text);
    CHECK(file.mesh.colors.values.at(0).isApprox(Color::Constant(0.2F)));
    CHECK(file.mesh.uvs.values == std::vector<Vector2f>{{1, 2}, {3, 4}, {5, 6}});
    CHECK(file.mesh.uvs.indices == Triangles{{0, 1, 2}});
    CHECK(file.textures.at(0).text == "my scan.png");
}

TEST_CASE("a PLY comment may end in a backslash") {
    for (const std::string comment : {"comment C:\\scans\\\n", "comment a \\\r\n"}) {
        const std::string header = replace_all(ply_header("ascii"), "element vertex", comment + "element vertex");
        CHECK(clean_mesh("a.ply", header + ply_text_vertices + "3 0 1 2\n").mesh.triangles == Triangles{{0, 1, 2}});
    }
}

}  // namespace
}  // namespace rt::test
