// Triangles: their sides, their normals and their seams.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

/// `sheet` is a tile with this back-face mode, whose ambient term is .1 and whose diffuse term is N.L.
Probe sheet_scene(const std::string& mode, const std::string& instances) {
    return {fmt::format("(Material m (color 1 1 1) (ka .1) (kd 1)) (Mesh sheet (material m) (backface {}) {})", mode,
                        tile_geometry),
            instances + "(I l sky) (I b glow (T 0 0 -9))"};
}

}  // namespace

TEST_CASE("from behind, a triangle is turned round, kept as it is, or not seen") {
    const std::string lit_from_both_sides = "(I l bulb (T 3 0 4)) (I l bulb (T 4 0 -3))";
    for (const std::string mirroring : {"", "(S -1 1 1)"}) {
        const std::string front = "(I a sheet " + mirroring + ")" + lit_from_both_sides;
        const std::string back = "(I a sheet " + mirroring + "(R 180 1 0 0))" + lit_from_both_sides;
        for (const char* mode : {"flip", "keep", "cull"}) check_color(sheet_scene(mode, front), grey(.9));
        check_color(sheet_scene("flip", back), grey(.9));
        check_color(sheet_scene("keep", back), grey(.7));
        check_color(sheet_scene("cull", back), glow_color);
    }
}

TEST_CASE("a culled triangle still casts its shadow") {
    for (const std::string turn : {"", "(R 180 1 0 0)"}) {
        check_color(sheet_scene("cull", "(I f tile) (I l bulb (T 8 0 6)) (I a sheet " + turn + " (T 4 0 3))"),
                    grey(.1));
    }
}

TEST_CASE("a ray inside glass is not culled") {
    check_color({"(Material m (kt .5)) (Mesh block (material m) (backface cull) " + box_geometry + ")",
                 "(I l sky) (I a block) (I b glow (T 0 0 -9))", "(T .2 0 10)", "(depth 2)"},
                Color(.25F * glow_color));
}

TEST_CASE("a smooth triangle interpolates its corners' normals") {
    // At (.25, .5) the corners weigh .25, .25 and .5, which gives (.15, .4, .75).
    const auto with = [](const std::string& property, const std::string& light_turn) {
        return Probe{
            "(Material m (color 1 1 1) (kd 1)) (Mesh facet (material m) (v 0 0 0) (v 1 0 0) (v 0 1 0)"
            "  (vn 0 0 1) (vn .6 0 .8) (vn 0 .8 .6) (f 1 2 3) " +
                property + ")",
            "(I a facet) (I l sun " + light_turn + ")", "(T .25 .5 10)"};
    };
    const double length = std::sqrt(.15 * .15 + .4 * .4 + .75 * .75);
    check_color(with("", ""), grey(.75 / length));
    check_color(with("", "(R -45 1 0 0)"), grey(1.15 * std::sqrt(.5) / length));
    check_color(with("(smooth 0)", ""), grey(1));
}

TEST_CASE("a smooth mesh has no dark fringe at its silhouette") {
    // The light comes from the eye, so every point that is seen faces it, and none is in shadow.
    const World world =
        world_of(Probe{"(Material m (color 1 1 1) (kd 1)) (Geosphere gem (level 2) (smooth 1) "
                       "(material m))",
                       "(I a gem) (I l sun)", "(T 0 0 10)", "(size 64 64) (background 1 1 1)",
                       "(perspective 0) (l -1) (r 1) (b -1) (t 1)"}
                     .text());
    for (const Isa isa : supported_isas()) {
        const Image image = image_of(world, {.isa = isa});
        const float darkest = *std::min_element(image.channels.begin(), image.channels.end());
        CHECK(darkest > 0);
        CHECK(darkest < .3);
    }
}

TEST_CASE("a camera inside a closed mesh sees no background through its edges or vertices") {
    // With an odd size, rows, columns and diagonals of rays run exactly along edges, and the middle one at a vertex.
    const std::string shapes = "(Material m (color 1 1 1) (ka .5)) (Geosphere gem (level 3) (material m))";
    for (const char* shape : {"box", "gem"}) {
        for (const char* placement : {"", "(R 33 1 2 3)", "(S 1 -3 .1) (R 70 3 1 2) (T 1e5 -2e4 .3)"}) {
            for (const char* view : {"", "(R 45 0 1 0)", "(LookAt 0 0 0  1 1 1  0 1 0)"}) {
                check_color({shapes, fmt::format("(I l sky) (I a {} (S 5) {})", shape, placement),
                             fmt::format("{} {}", view, placement), "(size 33 33) (background 1 0 0)", "(fov 120)"},
                            grey(.5));
            }
        }
    }
}

TEST_CASE("no light leaks into a closed mesh") {
    check_color({"(Material m (color 1 1 1) (kd 1)) (Geosphere gem (level 3) (material m))",
                 "(I a gem (S 20)) (I f tile (S 5)) (I l sun) (I l bulb (T 0 0 50))", "(T 0 0 10)", "(size 33 33)"},
                grey(0));
}

TEST_CASE("a square of half a million triangles, whose tree is built over pairs, looks like one of two") {
    constexpr std::uint32_t cells = 513;
    auto grid = std::make_shared<Mesh>();
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            grid->positions.emplace_back(2.0 * column / cells - 1, 2.0 * row / cells - 1, 0);
            if (row == 0 || column == 0) continue;
            const std::uint32_t corner = row * (cells + 1) + column, below = corner - cells - 1;
            grid->triangles.push_back({below - 1, below, corner});
            if (column % 7 == 0)
                grid->triangles.push_back({corner, corner, below});  // It has no area, and parts a pair.
            grid->triangles.push_back({below - 1, corner, corner - 1});
        }
    }
    World world = world_of(Probe{"(Material m (color 1 1 1) (kd 1))",
                                 "(I a tile (R 20 1 1 0)) (I b ball (S 3) (T 0 0 -4)) (I l bulb (T 2 1 5))",
                                 "(T 0 0 10)", "(size 90 90)", "(fov 20)"}
                               .text());
    const Bitmap expected = bitmap_of(world);
    for (Model& model : world.models) model.mesh = grid;
    CHECK(count_differing(expected, Bitmap(90, 90), 10) > 90 * 90 / 2);
    CHECK(count_differing(bitmap_of(world), expected, 1) == 0);
}

TEST_CASE("of two surfaces at the same distance, the first in the scene is seen") {
    const std::string white = "(Material m (color 1 1 1) (ka 1))";
    check_color({white, "(I l sky) (I a glow) (I b ball) (I c ball)"}, glow_color);
    check_color({white, "(I l sky) (I a ball) (I b glow) (I c glow)"}, grey(1));
}

}  // namespace rt::test
