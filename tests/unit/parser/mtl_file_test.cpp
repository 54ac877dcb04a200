#include "parser/mesh/mtl_file.h"

#include "tests/unit/parser/mesh_checks.h"

namespace rt::test {
namespace {

MtlFile clean_mtl(const std::string& text) {
    Diagnostics diagnostics;
    MtlFile file = parse_mtl({"a.mtl", text}, diagnostics);
    REQUIRE(reports_of(diagnostics) == "");
    return file;
}

TEST_CASE("an MTL file gives colours, amounts and maps") {
    const MtlFile file = clean_mtl(
        "newmtl a b\nKa .5\nkd .1 .2 .3\nKs 1 0 1\nNs 30\nNi 0\nd 7\nillum 5\nnewmtl c\n"
        "map_Kd -clamp on -s 2 3 1 -o .5 my maps\\wood 2.png\r\nbump old wall.png -bm .25\ndisp -s 2 2.png\n");
    REQUIRE(file.materials.size() == 2);
    const MtlMaterial& first = file.materials[0];
    CHECK(first.name == "a b");
    CHECK(first.ambient == Vector3(0.5, 0.5, 0.5));
    CHECK(first.diffuse == Vector3(0.1, 0.2, 0.3));
    CHECK(first.specular == Vector3(1, 0, 1));
    CHECK(first.shininess == 30);
    CHECK(first.index == 1);
    CHECK(first.dissolve == 1);
    CHECK(first.illumination == 5);
    const MtlMaterial& second = file.materials[1];
    CHECK(second.diffuse_map.value().file.text == "my maps\\wood 2.png");
    CHECK(second.diffuse_map.value().tiles == std::array{2.0, 3.0});
    CHECK(second.bump_map.value().file.text == "old wall.png");
    CHECK(second.bump_map.value().strength == 0.25);
    CHECK(second.diffuse_map.value().origin == std::array{0.5, 0.0});
    REQUIRE(second.skipped.size() == 2);
    CHECK(second.skipped[0].text == "-clamp");
    CHECK(second.skipped[1].text == "disp");
    CHECK(file.images.at(2).text == "2.png");
}

TEST_CASE("a bad MTL line is a located warning, and costs that line alone") {
    const auto reports = [](const std::string& line) {
        Diagnostics diagnostics;
        const MtlFile file = parse_mtl({"a.mtl", "newmtl a\nNs 9\n" + line + "\nKs 1\nnewmtl b\n"}, diagnostics);
        CHECK(file.materials.size() == 2);
        CHECK(file.materials.at(0).shininess == 9);
        CHECK(file.materials.at(0).specular == Vector3::Ones());
        CHECK_FALSE(file.materials.at(0).diffuse);
        return replace_all(reports_of(diagnostics), "; this line is skipped\n", "");
    };
    CHECK(reports("Kd 1 x 1") == "3:6: warning: 'x' is not a number");
    CHECK(reports("Kd 1 1") == "3:1: warning: 'Kd' needs three numbers");
    CHECK(reports("Ns -1") == "3:4: warning: 'Ns' cannot be negative");
    CHECK(reports("map_Kd") == "3:1: warning: 'map_Kd' needs a file name");
    CHECK(reports("map_Kd -s 1 1 1") == "3:1: warning: 'map_Kd' needs a file name");
    CHECK(reports("Kd spectral a.rfl") == "3:4: warning: only RGB colours are read");
    CHECK(reports("map_Kd C:\\").empty());
}

}  // namespace
}  // namespace rt::test
