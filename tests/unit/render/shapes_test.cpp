// The shapes that have a formula: on paper, and against fine meshes of themselves.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "tests/unit/render/image_files.h"

namespace rt::test {
namespace {

/// The inside of a `Mesh` statement, in which no two faces share a vertex. v = 0 is the top of an image.
class Facets {
public:
    struct Corner {
        Vector3 point;
        double u, v;
    };

    /// `corners` run anticlockwise, seen from outside.
    void add(const std::vector<Corner>& corners) {
        std::string face;
        for (const auto& [point, u, v] : corners) {
            text_ += fmt::format("(v {} {} {}) (vt {} {})", point.x(), point.y(), point.z(), u, v);
            face += fmt::format(" {}", ++vertices_);
        }
        text_ += "(f" + face + ")\n";
    }

    /// A square that shows the image `repeats` times a side.
    void add_square(const Vector3& middle, const Vector3& right, const Vector3& up, double repeats = 1) {
        const auto at = [&](double x, double y) {
            return Corner{middle + repeats * (x * right + y * up), (1 + repeats * x) / 2, (1 - repeats * y) / 2};
        };
        add({at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)});
    }

    /// `side` is 1 for one that faces +y, or -1.
    void add_disc(double y, double radius, int side) {
        const auto at = [&](const Vector3& p) { return Corner{p, (1 + p.x()) / 2, (1 + side * p.z()) / 2}; };
        for (int i = 0; i < sectors; ++i)
            add({at({0, y, 0}), at(on_ring(i + (side < 0), y, radius)), at(on_ring(i + (side > 0), y, radius))});
    }

    void add_side(double top) {
        const auto at = [&](int i, double y) {
            return Corner{on_ring(i, y, y < 0 ? 1 : top), double(i) / sectors, (1 - y) / 2};
        };
        for (int i = 0; i < sectors; ++i) {
            add({at(i, -1), at(i + 1, -1), at(i + 1, 1)});
            if (top > 0) add({at(i, -1), at(i + 1, 1), at(i, 1)});
        }
    }

    std::string text() const { return "(uvorigin top)" + text_; }

private:
    static constexpr int sectors = 2000;

    /// Anticlockwise from -x, seen from +y.
    static Vector3 on_ring(int sector, double y, double radius) {
        const double angle = 2 * pi * (sector % sectors) / sectors;
        return {-radius * std::cos(angle), y, radius * std::sin(angle)};
    }

    std::string text_;
    int vertices_ = 0;
};

struct Twins {
    std::string keyword, properties;
    Facets facets;
};

std::vector<Twins> shapes_and_meshes() {
    const Vector3 x = Vector3::UnitX(), y = Vector3::UnitY(), z = Vector3::UnitZ();
    std::vector<Twins> all{{"Box"}, {"Disc"}, {"Quad"}, {"Plane"}};
    for (const Vector3& wall : std::array<Vector3, 4>{x, z, -x, -z}) all[0].facets.add_square(wall, y.cross(wall), y);
    all[0].facets.add_square(y, x, -z);
    all[0].facets.add_square(-y, x, z);
    all[1].facets.add_disc(0, 1, 1);
    all[2].facets.add_square(Vector3::Zero(), x, -z);
    all[3].facets.add_square(Vector3::Zero(), x, -z, 1000);
    for (const double top : {1., 0., .4, 1.5}) {
        for (const int capped : {0, 1}) {
            Twins& twins = all.emplace_back(Twins{top == 1 ? "Cylinder" : "Cone", fmt::format("(capped {})", capped)});
            if (top != 1) twins.properties += fmt::format("(top {})", top);
            twins.facets.add_side(top);
            if (capped) twins.facets.add_disc(-1, 1, -1);
            if (capped && top > 0) twins.facets.add_disc(1, top, 1);
        }
    }
    return all;
}

/// The inside of a `Mesh` statement for a torus, with the true normal at each vertex.
std::string torus_mesh(double tube) {
    constexpr int sectors = 240, bands = 120;
    std::string text = "(uvorigin top)";
    for (int i = 0; i <= sectors; ++i) {
        for (int j = 0; j <= bands; ++j) {
            const double ring_angle = 2 * pi * (i % sectors) / sectors, tube_angle = 2 * pi * (j % bands) / bands;
            const Vector3 on_ring(-std::cos(ring_angle), 0, std::sin(ring_angle));
            const Vector3 normal = Vector3::UnitY() * std::sin(tube_angle) - on_ring * std::cos(tube_angle);
            const Vector3 point = on_ring + tube * normal;
            text += fmt::format("(v {} {} {}) (vn {} {} {}) (vt {} {})", point.x(), point.y(), point.z(), normal.x(),
                                normal.y(), normal.z(), double(i) / sectors, double(j) / bands);
            const int here = i * (bands + 1) + j + 1, before = here - (bands + 1);
            if (i > 0 && j > 0) text += fmt::format("(f {} {} {} {})\n", before, here, here - 1, before - 1);
        }
    }
    return text;
}

/// `subject` over a mirroring floor and before a wall, with all of that under `whole`.
std::string on_stage(const std::string& definitions, const std::string& instance, const std::string& whole = "") {
    return scene_text(R"(
        (Settings (size 48 48) (samples 1) (depth 3) (background .1 .2 .3))
        (Material clay (color .8 .5 .3) (ka .2) (kd .7) (ks .3) (ksp 10))
        (Material glass (color .3 .5 .8) (kd .2) (ks .1) (ksp 10) (kt .7) (ktn 1.3))
        (Material slate (color .5 .6 .7) (ka .2) (kd .6) (ks .4) (ksp 10))
        (Mesh slab (material slate) (v -5 0 -5) (v -5 0 5) (v 5 0 5) (v 5 0 -5) (f 1 2 3 4))
        (Light sky (type ambient) (color 1 1 1)) (Light sun (type directional) (color .5 .5 .5))
        (Light bulb (type point) (color .6 .6 .6)) (Camera view (fov 40)))" +
                          definitions + R"(
        (G stage (I eye view (LookAt .3 2.5 7  0 -.7 0  0 1 0)) (I l sky) (I l sun (R -50 1 .4 0)) (I l bulb (T 3 1 4))
          (I floor slab (T 0 -2.2 0)) (I wall slab (R 80 1 0 0) (T 0 0 -4)) (I it subject )" +
                          instance + "))",
                      "(I all stage " + whole + ")");
}

const std::string sheared_and_mirrored = "(Xform -1 .4 0 0  .1 1.1 .2 0  .3 0 .8 0  0 0 0 1) (R 35 1 0 .3)";

const std::string unit_shapes = R"(
    (Box cube (material m)) (Cylinder drum (material m)) (Cylinder pipe (capped 0) (material m))
    (Cone spike (material m)) (Cone bucket (top .5) (material m))
    (Disc coin (material m)) (Quad card (material m)) (Plane plane (material m))
    (Torus ring (material m)) (Torus apple (tube 2) (material m)))";

const std::string matte_shapes = "(Material m (color 1 1 1) (kd 1))" + unit_shapes;

}  // namespace

TEST_CASE_FIXTURE(ImageFiles, "each shape matches a fine mesh of itself, in shadows, mirrors, glass and textures") {
    const std::string waves = save(64, 64, [](int x, int y) {
        return rgb(.5 + .5 * std::sin(x * pi / 32), .5 + .5 * std::sin(y * pi / 32), .5 + .5 * std::cos(x * pi / 32));
    });
    const std::string painted = "(Material painted (texture " + waves + ") (ka .5) (kd .5))";
    const Bitmap empty = bitmap_of(on_stage("(G subject)", ""));
    for (const Twins& twins : shapes_and_meshes()) {
        const std::string shape = fmt::format("({} subject {})", twins.keyword, twins.properties);
        for (const std::string& instance :
             {sheared_and_mirrored + "(material clay)", sheared_and_mirrored + "(material glass)",
              sheared_and_mirrored + "(material painted)", std::string("(R 200 1 0 .1) (material painted)")}) {
            const Bitmap expected =
                bitmap_of(on_stage(painted + "(Mesh subject " + twins.facets.text() + ")", instance));
            INFO(shape, " ", instance);
            REQUIRE(count_differing(expected, empty, 8) > 80);
            for (const Isa isa : supported_isas()) {
                INFO(name_of(isa));
                // A facet's normal is up to a tenth of a degree off, which takes a few bounces across an edge.
                CHECK(count_differing(expected, bitmap_of(on_stage(painted + shape, instance), {.isa = isa}), 3) <= 8);
            }
        }
    }
}

TEST_CASE_FIXTURE(ImageFiles, "a torus matches a fine mesh of itself, in shadows, mirrors, glass and textures") {
    const std::string waves = save(64, 64, [](int x, int y) {
        return rgb(.5 + .5 * std::sin(x * pi / 32), .5 + .5 * std::sin(y * pi / 32), .5 + .5 * std::cos(y * pi / 32));
    });
    const std::string materials = "(Material painted (texture " + waves + ") (ka .5) (kd .5))";
    const std::string mesh = "(Mesh subject " + torus_mesh(.4) + ")";
    for (const std::string material : {"(material clay)", "(material glass)", "(material painted)"}) {
        const std::string instance = sheared_and_mirrored + material;
        const Bitmap expected = bitmap_of(on_stage(materials + mesh, instance));
        const auto differing = [&](const std::string& tube, Isa isa) {
            const std::string torus = "(Torus subject (tube " + tube + "))";
            return count_differing(expected, bitmap_of(on_stage(materials + torus, instance), {.isa = isa}), 3);
        };
        INFO(material);
        CHECK(differing(".39", best_isa()) > 24);
        for (const Isa isa : supported_isas()) CHECK(differing(".4", isa) <= 8);
    }
}

TEST_CASE("a torus has a hole, and its normal points away from its ring") {
    const std::string face_on = "(I l sun) (I a ring (R 90 1 0 0))";
    check_color({matte_shapes, face_on + "(I b glow (T 0 0 -5)) (I l sky)"}, glow_color);
    check_color({matte_shapes, face_on, "(T 1 0 10)"}, grey(1));
    for (const double x : {.85, 1.15}) check_color({matte_shapes, face_on, fmt::format("(T {} 0 10)", x)}, grey(.8));
    for (const double x : {.749, 1.251}) check_color({matte_shapes, face_on, fmt::format("(T {} 0 10)", x)}, grey(0));
    check_color({matte_shapes, "(I l sun) (I a ring)", "(T 0 .2 10)"}, grey(.6));
    // A tube of 2 closes the hole. Half a unit from the axis, the surface is still half a unit inside the ring.
    check_color({matte_shapes, "(I l sun) (I a apple (R 90 1 0 0))", "(T .5 0 10)"}, grey(std::sqrt(3.75) / 2));
}

TEST_CASE("a torus shadows itself, and sees itself in a mirror") {
    // From the middle of the hole, the eye sees the inner rim. The far side of the ring, 1.75 from there, hides a light
    // that is less than asin(1/7) = 8.21 degrees high.
    const auto lit_from = [](double degrees, const std::string& definitions) {
        return Probe{definitions, fmt::format("(I a ring) (I l sun (R {} 1 0 0))", -degrees), "", "(depth 1)",
                     "(n .1)"};
    };
    check_color(lit_from(8.1, matte_shapes), grey(0));
    check_color(lit_from(8.3, matte_shapes), grey(std::cos(radians(8.3))));
    check_color({"(Material m (color 1 1 1) (ka .25) (ks .5))" + unit_shapes, "(I a ring) (I l sky)", "", "(depth 1)",
                 "(n .1)"},
                grey(.25 + .5 * .25));
}

TEST_CASE("a shadow ray through a glass torus is dimmed at each of its four crossings") {
    const std::string glass = "(Material m (kt .5)) (Material white (color 1 1 1) (kd 1))" + unit_shapes;
    for (const auto& [shape, crossings] : {std::pair("ring", 4), {"ring (T 1 0 0)", 2}, {"apple", 2}}) {
        check_color({glass, fmt::format("(I a {} (T 0 0 20)) (I b tile (material white)) (I l sun)", shape),
                     "(T 0 0 10)", "(depth 1)"},
                    grey(std::pow(.5, crossings)));
    }
}

TEST_CASE("a torus of any thickness has no acne, even from far away") {
    // The light comes from the eye, so whatever is seen must be lit: the picture is the same without shadows.
    for (const double tube : {1e-3, .25, 1., 1.5, 1e3}) {
        for (const double distance : {5., 1e6}) {
            const double half = 1.2 * std::min(tube * 20, 1 + tube), aside = tube < .01 ? 1 : 0;
            const std::string text = scene_text(
                fmt::format("(Settings (size 64 64) (samples 1)) (Material m (color 1 1 1) (kd 1))"
                            "(Torus it (tube {0}) (material m)) (Light sun (type directional) (color 1 1 1))"
                            "(Camera eye (perspective 0) (l -{1}) (r {1}) (b -{1}) (t {1}))",
                            tube, half),
                fmt::format("(I a it (R 25 1 0 0)) (I l sun) (I e eye (T {} 0 {}))", aside, distance * (1 + tube)));
            INFO(tube, " from ", distance);
            const Bitmap unshadowed = bitmap_of(world_of(text, {.no_shadows = true}));
            CHECK(count_differing(unshadowed, Bitmap(64, 64), 8) > 100);
            for (const Isa isa : supported_isas())
                CHECK(count_differing(unshadowed, bitmap_of(text, {.isa = isa}), 1) == 0);
        }
    }
}

TEST_CASE("each shape gives the same picture at any scale and place") {
    for (const std::string shape : {"Box subject", "Cylinder subject", "Cylinder subject (capped 0)", "Cone subject",
                                    "Disc subject", "Quad subject", "Plane subject", "Torus subject"}) {
        for (const std::string material : {"(material clay)", "(material glass)"}) {
            const auto picture = [&](const std::string& whole, Isa isa) {
                return bitmap_of(on_stage("(" + shape + ")", sheared_and_mirrored + material, whole), {.isa = isa});
            };
            const Bitmap original = picture("", Isa::baseline);
            for (const Isa isa : supported_isas()) {
                for (const std::string whole : {"(S 1e-8)", "(S 1e9)", "(S .01) (R 40 1 2 3) (T 1e5 -1e5 0)"}) {
                    INFO(shape, material, whole, name_of(isa));
                    CHECK(count_differing(original, picture(whole, isa), 1) <= 2);
                }
            }
        }
    }
}

TEST_CASE("a cone's normal leans by its slope") {
    // The radius falls by 1, or by 1/2, over a height of 2.
    check_color({matte_shapes, "(I a spike) (I l sun)"}, grey(2 / std::sqrt(5.)));
    check_color({matte_shapes, "(I a bucket) (I l sun (R -90 1 0 0))"}, grey(1 / std::sqrt(17.)));
    check_color({matte_shapes, "(I a drum) (I l sun)", "(T .6 .9 10)"}, grey(.8));
}

TEST_CASE("a ray along the axis meets a cap, and passes through a pipe") {
    for (const char* shape : {"drum", "bucket", "cube", "coin", "card", "plane"}) {
        for (const int turn : {90, -90})
            check_color({matte_shapes, fmt::format("(I a {} (R {} 1 0 0)) (I l sun)", shape, turn)}, grey(1));
    }
    check_color({matte_shapes, "(I a pipe (R 90 1 0 0)) (I b glow (T 0 0 -5)) (I l sky)"}, glow_color);
}

TEST_CASE("a shape is lit from inside, and keeps out the light from outside") {
    for (const std::string shape : {"cube", "drum", "pipe"})
        check_color({matte_shapes, "(I a " + shape + " (S 20)) (I l bulb) (I l sun)"}, grey(1));
}

TEST_CASE_FIXTURE(ImageFiles, "a bent normal lets no light through a shape that is seen from behind") {
    const std::string bent = "(Texture t (image " + plain(rgb(1, .5, .6)) + "))" +
                             "(Material m (color 1 1 1) (kd 1) (map t normal))" + unit_shapes;
    for (const int turn : {100, -100})
        check_color({bent, fmt::format("(I a card (R -90 1 0 0)) (I l sun (R {} 0 1 0))", turn)}, grey(0));
}

TEST_CASE_FIXTURE(ImageFiles, "a normal that is bent under a surface starts its shadow rays there, in its shadow") {
    // The normal is (1, 0, -.2). It faces a light 80 degrees from +z, and one at 100 degrees, which is under the slab.
    const std::string bent = "(Texture t (image " + plain(rgb(1, .5, .4)) + "))" +
                             "(Material m (color 1 1 1) (kd 1) (map t normal))"
                             "(Mesh slab (backface keep) (material m) (v -1 -1 0) (v 3 -1 0) (v -1 3 0)"
                             " (vt 0 0) (vt 1 0) (vt 0 1) (f 1 2 3))";
    const auto lit_from = [&](int turn) { return Probe{bent, fmt::format("(I a slab) (I l sun (R {} 0 1 0))", turn)}; };
    check_color(lit_from(80), grey(0));
    check_color(lit_from(100), grey((std::sin(radians(100)) - .2 * std::cos(radians(100))) / std::sqrt(1.04)));
}

TEST_CASE("huge and thin shapes have no acne, and a bounce never meets the face that it leaves") {
    for (const char* floor : {"plane", "plane (S 1e-6)", "plane (T 1e7 0 0)", "card (S 1e5)", "coin (S 1e5)",
                              "cube (T 0 -1 0) (S 2000 .001 2000)", "drum (T 0 -1 0) (S 2000 .001 2000)",
                              "bucket (T 0 -1 0) (S 1e5)", "card (S 1e5) (R 180 1 0 0)", "plane (R 180 1 0 0)"}) {
        const std::string instance = fmt::format("(I f {} (R 90 1 0 0))", floor);
        check_color({matte_shapes, instance + "(I l sun (R 89 0 1 0))", "(T 0 0 10) (R 30 1 0 0)", "(size 24 24)"},
                    grey(std::cos(radians(89))), 2e-4);
        check_color({"(Material m (color 1 1 1) (ka .25) (ks 1))" + unit_shapes, instance + "(I l sky)",
                     "(T 0 0 10) (R 60 1 0 0)", "(size 24 24) (depth 4)"},
                    grey(.25));
    }
}

TEST_CASE("a plane has no end, and casts its shadow from any distance") {
    const std::string floor = "(I a plane (T 0 -1 0)) (I l sun (R -90 1 0 0))";
    check_color({matte_shapes, floor, "(R -1e-7 1 0 0)"}, grey(1));  // It is hit 6e8 away.
    check_color({matte_shapes, floor, "(R 1e-7 1 0 0)"}, grey(0));
    check_color({matte_shapes, floor, ""}, grey(0));
    check_color({matte_shapes, floor + "(I b plane (R 3 1 2 3) (T 0 1e9 0))", "(R -45 1 0 0)"}, grey(0));
    check_color({matte_shapes, floor, "(R -60 1 0 0) (T 1e9 5 1e9)", "(size 40 40)"}, grey(1));
}

TEST_CASE("a ray loses light over its chord through a closed shape") {
    const std::string glass = "(Material m (kt 1) (ktn 1) (absorption .5 .5 .5))" + unit_shapes;
    for (const auto& [shape, chord] :
         {std::pair("cube", 2.), {"drum", 2}, {"spike", 1}, {"bucket", 1.5}, {"ring", 1}, {"apple", 6}}) {
        check_color({glass, fmt::format("(I a {}) (I b glow (T 0 0 -5)) (I l sky)", shape), "(T 0 0 10)", "(depth 4)"},
                    glow_color * static_cast<float>(std::exp(-chord / 2)));
    }
}

TEST_CASE("an instance's material paints all below it, and the nearest wins") {
    const std::string paints = R"(
        (Material m (color 1 1 1) (ka 1)) (Material red (color 1 0 0) (ka 1)) (Material blue (color 0 0 1) (ka 1))
        (G plain (I a ball)) (G flat (I a tile)) (G painted (I a plain (material blue))))";
    check_color({paints, "(I l sky) (I a plain (material red))"}, rgb(1, 0, 0));
    check_color({paints, "(I l sky) (I a flat (material red))"}, rgb(1, 0, 0));
    check_color({paints, "(I l sky) (I a painted (material red))"}, rgb(0, 0, 1));
    check_color({paints, "(I l sky) (I a plain (material red) (T 5 0 0)) (I b plain)"}, grey(1));
}

TEST_CASE("vertex colours are interpolated, unless an instance paints over them") {
    const Scratch scratch;
    const std::string model = scratch.write("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    Probe probe{"(Material m (color 1 1 1) (kd 1)) (Include sail \"" + model + "\")", "(I a sail) (I l sun)",
                "(T 1e-9 1e-9 10)"};
    const float full = color_at(image_of(probe.text()), 0, 0)[0];
    REQUIRE(full > .5F);
    probe.eye = "(T .2 .3 10)";
    check_color(probe, rgb(.5, .2, .3) * full);
    probe.instances = "(I a sail (material m)) (I l sun)";
    check_color(probe, grey(1));
}

TEST_CASE_FIXTURE(ImageFiles, "a cut-out is a hole for the eye and for shadows") {
    // The left half of the image is cut away.
    const std::string cut = "(Texture t (image " + save(2, 1, [](int x, int) { return grey(x == 0 ? .45 : .55); }) +
                            " (filter nearest))) (Material m (color 1 1 1) (ka 1) (map t opacity))" + unit_shapes +
                            "(Material white (color 1 1 1) (kd 1))";
    for (const std::string shape : {"tile", "card (R 90 1 0 0)", "coin (R 90 1 0 0)", "plane (R 90 1 0 0)"}) {
        for (const double x : {-.5, .5}) {
            check_color(
                {cut, "(I a " + shape + ") (I b glow (S 3) (T 0 0 -9)) (I l sky)", fmt::format("(T {} 0 9)", x)},
                x < 0 ? glow_color : grey(1));
            check_color({cut, "(I a " + shape + " (T 0 0 20)) (I b tile (material white)) (I l sun)",
                         fmt::format("(T {} 0 9)", x)},
                        grey(x < 0));
        }
    }
    // The half of a pipe towards +z is cut away, so a bulb outside lights the inside of the other.
    check_color({cut + "(Material half (color 1 1 1) (kd 1) (map t opacity))",
                 "(I a pipe (material half)) (I l bulb (T 0 0 5))", "(T .6 0 9)"},
                grey((.8 * 5.8 + .6 * .6) / std::hypot(5.8, .6)));
    // So is that half of a torus. The ray passes two crossings that are cut out, and meets the inner rim.
    check_color({cut + "(Material half (color 1 1 1) (kd 1) (map t opacity))", "(I a ring (material half)) (I l sun)",
                 "(T 0 .15 9)"},
                grey(.8));
}

}  // namespace rt::test
