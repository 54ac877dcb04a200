#include <bit>

#include "tests/unit/framework/image_testing.h"
#include "tests/unit/parser/mesh_checks.h"

namespace rt::test {
namespace {

const std::string stl_text =
    "solid two words\n facet normal nan 0 0\n  outer loop\n   vertex 0 0 0\n   vertex 1e0 0 0\n   vertex 0 1 0\n"
    "  endloop\n endfacet\nendsolid\n"
    "SOLID\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 1 -0 0\nVERTEX 1 1 0\nVERTEX 0 1 0\nENDLOOP\nENDFACET\nENDSOLID";

std::string stl_binary(std::string header, int count = 2) {
    header.resize(80, ' ');
    std::string bytes = header + little_endian_bytes(count);
    for (const auto& facet : {std::array<float, 12>{0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0},
                              std::array<float, 12>{0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 0}}) {
        for (const float number : facet) bytes += little_endian_bytes(std::bit_cast<std::uint32_t>(number));
        bytes += little_endian_bytes(0, 2);
    }
    return bytes;
}

TEST_CASE("STL is read as text or binary, whatever its header says, and its vertices are joined") {
    for (const std::string& bytes : {stl_text, "\xEF\xBB\xBF" + replace_all(stl_text, "\n", "\r\n"), stl_binary(""),
                                     stl_binary("solid part\n"), stl_binary("solid", 0), stl_binary("solid") + "\r\n",
                                     stl_binary(std::string("\0x", 2)), stl_binary("\xFF\xFE")}) {
        const Mesh mesh = clean_mesh("a.STL", read_text_or_mesh(Scratch().write("a.STL", bytes)).bytes).mesh;
        CHECK(mesh.positions == std::vector<Vector3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
        CHECK(mesh.triangles == Triangles{{0, 1, 2}, {1, 3, 2}});
    }
}

TEST_CASE("a binary STL file has its facets' colours as VisCAM or as Magics writes them") {
    const auto has_colors = [](const std::string& header, int first_bits, int second_bits, const Color& first,
                               const Color& second) {
        std::string bytes = stl_binary(header);
        bytes.replace(132, 2, little_endian_bytes(first_bits, 2)).replace(182, 2, little_endian_bytes(second_bits, 2));
        const CornerValues<Color> colors = clean_mesh("a.stl", bytes).mesh.colors;
        return colors.values.at(colors.indices.at(0)[2]).isApprox(first) &&
               colors.values.at(colors.indices.at(1)[0]).isApprox(second);
    };
    CHECK(has_colors("", 0x801F, 0x001F, {0, 0, 1}, {1, 1, 1}));
    CHECK(has_colors("COLOR=\x33\xFF\x33\xFF", 0x801F, 0x001F, {0.2F, 1, 0.2F}, {1, 0, 0}));
    CHECK(has_colors("part COLOR=\x33\xFF\x33\xFF", 0, 0, {0.2F, 1, 0.2F}, {0.2F, 1, 0.2F}));
    CHECK(clean_mesh("a.stl", stl_binary("")).mesh.colors.values.empty());
}

TEST_CASE("mistakes in an STL file are errors") {
    const std::string binary = stl_binary("solid");
    for (std::size_t size = 0; size < binary.size(); ++size) {
        CHECK(mesh_reports("a.stl", binary.substr(0, size)) == Holding("error"));
    }
    CHECK(mesh_reports("a.stl", stl_binary("", 2'000'000'000)) == Holding("declares 2000000000 facets but holds 2"));
    CHECK(mesh_reports("a.stl", replace_all(binary, "\x80\x3F", "\xC0\x7F")) == Holding("at byte 108 is nan"));
    CHECK(mesh_reports("a.stl", replace_all(stl_text, "1e0", "1,0")) == Holding("5:11: error: '1,0' is not a number"));
    CHECK(mesh_reports("a.stl", stl_text.substr(0, stl_text.find("endloop"))) == Holding("cut short"));
    CHECK(mesh_reports("a.stl", replace_all(stl_text, "vertex 0 0 0", "")) ==
          Holding("7:3: error: a facet needs three"));
    CHECK(mesh_reports("a.stl", "<html>") == "1:1: error: '<html>' does not belong in an STL file\n");
}

}  // namespace
}  // namespace rt::test
