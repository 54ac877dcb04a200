// Random scene graphs, drawn by the renderer and by the textbook reference.
#include "src/reference/reference.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "framework/io/error.h"
#include "scd/load.h"
#include "src/teach/courses/course.h"
#include "tests/reports.h"
#include "tests/unit/render/probe.h"

namespace rt::test {
namespace {

enum class Shapes { spheres, with_meshes, with_formulas };

/// Writes a random scene. Each draw is its own statement, so that a seed means the same under every compiler.
class RandomScene {
public:
    RandomScene(std::uint32_t seed, Shapes shapes, bool is_physical = false) : random_(seed) {
        for (int i = 0; i < 4; ++i) add_material(i, is_physical && i < 2);
        std::vector<std::string> nodes;
        nodes.reserve(8);
        for (int i = 0; i < 4; ++i) nodes.push_back(add_shape(i, shapes));
        for (int i = 0; i < 4; ++i) nodes.push_back(add_group(i, nodes));
        for (int type = 0; type < 4; ++type) add_light(type);
        add_camera();

        text_ += "(G rig (I eye view (T 0 0 9)) (I l light0";
        add_numbers("R", 1, -60, 60, "1 1 0");
        text_ += ") (I l light2";
        add_numbers("T", 2, -3, 3, "7");
        text_ += "))\n(G world (I l light3) (I g group3) (I g group2) (I r rig";
        add_transform();
        text_ += ") (I l light1";
        add_numbers("T", 3, -4, 4);
        text_ += "))\n(Render world)";
    }

    const std::string& text() const { return text_; }

private:
    std::size_t pick(std::size_t count) { return random_() % count; }

    void add_numbers(std::string_view key, int count, double low, double high, std::string_view rest = "") {
        text_ += fmt::format(" ({}", key);
        for (int i = 0; i < count; ++i) text_ += fmt::format(" {}", low + (high - low) * double(random_()) / 0x1p32);
        text_ += fmt::format(" {})", rest);
    }

    void add_material(int index, bool is_physical) {
        text_ += fmt::format("(Material material{}", index);
        add_numbers("color", 3, .2, 1);
        for (const char* key : {"ka", "kd", "ks", "ksm"}) add_numbers(key, 1, .1, .7);
        add_numbers("ksp", 1, 1, 60);
        if (is_physical) {
            text_ += index == 0 ? " (brdf modifiedphong) (normalized 1) (kr 0)" : " (brdf ggx)";
            if (index > 0) add_numbers("roughness", 1, .2, .6);
        } else if (pick(2) == 0) {
            add_numbers("kt", 1, .3, .9);
            add_numbers("ktn", 1, .8, 1.8);
        }
        text_ += ")\n";
    }

    std::string add_shape(int index, Shapes shapes) {
        constexpr std::array formulas{"Box", "Cylinder", "Cone", "Disc", "Quad"};
        std::string_view kind = shapes == Shapes::with_meshes && index % 2 == 0 ? "Mesh" : "Sphere";
        if (shapes == Shapes::with_formulas && index > 0) kind = formulas[pick(formulas.size())];
        text_ += fmt::format("({} shape{} (material material{})", kind, index, index);
        if (kind == "Cone") add_numbers("top", 1, 0, 1.5);
        if (kind == "Cone" || kind == "Cylinder") text_ += fmt::format(" (capped {})", pick(2));
        if (kind == "Sphere") {
            add_numbers("radius", 1, .5, 1.3);
        } else if (kind == "Mesh" && index == 0) {
            text_ += box_geometry;
        } else if (kind == "Mesh") {
            for (int i = 0; i < 7; ++i) add_numbers("v", 3, -2, 2);
            text_ += "(f 1 2 3) (f 3 2 4) (f 5 6 7)";
        }
        text_ += ")\n";
        return fmt::format("shape{}", index);
    }

    void add_transform() {
        switch (pick(5)) {
            case 0:
                return add_numbers("T", 3, -1, 1);
            case 1:
                return add_numbers("S", 3, .6, 1.4);
            case 2:
                return add_numbers("S", 1, -1.3, -.7, "1 1");
            case 3:
                return add_numbers("R", 4, -180, 180);
            default:
                text_ += fmt::format(" (Xform 1 .{} 0 0  0 1 -.4 .5  .2 0 1 0  0 0 0 1)", pick(10));
        }
    }

    /// A group holds the last node so far, which makes the graph deep, and two of any, which shares them.
    std::string add_group(int index, const std::vector<std::string>& nodes) {
        text_ += fmt::format("(G group{}", index);
        for (int i = 0; i < 3; ++i) {
            text_ += "\n  (I i " + (i == 0 ? nodes.back() : nodes[pick(nodes.size())]);
            add_numbers("R", 4, -180, 180);  // So that no two faces lie in one plane.
            for (std::size_t steps = pick(3); steps > 0; --steps) add_transform();
            add_numbers("T", 3, -1.6, 1.6);
            text_ += ")";
        }
        text_ += ")\n";
        return fmt::format("group{}", index);
    }

    void add_light(int type) {
        text_ += fmt::format("(Light light{0} (type {0})", type);
        add_numbers("color", 3, .3, 1.2);
        add_numbers("falloff", 1, 0, 1);
        add_numbers("deaddistance", 1, 0, 1);
        add_numbers("angularfalloff", 1, 0, 8);
        text_ += ")\n";
    }

    void add_camera() {
        const bool is_perspective = pick(4) > 0;
        const double reach = is_perspective ? 1 : 4;
        text_ += fmt::format("(Camera view (perspective {:d})", is_perspective);
        for (const char* side : {"l", "b"}) add_numbers(side, 1, -reach, -.6 * reach);
        for (const char* side : {"r", "t"}) add_numbers(side, 1, .6 * reach, reach);
        add_numbers("n", 1, 1.5, 2.5);
        text_ += ")\n";
    }

    std::mt19937 random_;
    std::string text_;
};

/// At most one pixel of a scene may be off by more than a level: a ray can graze an edge on either side.
void check_against_reference(std::uint32_t scenes, Shapes shapes, int depth, int zoom = 1) {
    const int width = 37 * zoom, height = 29 * zoom;
    int lit_pixels = 0;
    for (std::uint32_t seed = 0; seed < scenes; ++seed) {
        const int side = 1 + static_cast<int>(seed % 2);
        const std::string text = RandomScene(seed, shapes).text() +
                                 (seed % 3 == 0 ? "(Settings (dialect cs148))" : "(Settings (dialect cs184))");
        const World world = world_of(text, {.width = width, .height = height, .samples = side * side, .depth = depth});
        const Bitmap expected = reference::render(graph_of(text), world).bitmap;
        lit_pixels += count_differing(expected, Bitmap(width, height), 10);
        for (const Isa isa : supported_isas()) {
            INFO("seed ", seed, " on ", name_of(isa), ":\n", text);
            CHECK(count_differing(bitmap_of(world, {.isa = isa}), expected, 1) <= 1);
        }
    }
    CHECK(lit_pixels > static_cast<int>(scenes) * width * height / 5);
}

/// The mean colour of each quarter of a picture, as 12 numbers.
Eigen::ArrayXd quarters_of(const Image& image) {
    Eigen::ArrayXd means = Eigen::ArrayXd::Zero(12);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int quarter = 2 * (2 * y / image.height) + 2 * x / image.width;
            means.segment<3>(3 * quarter) += color_at(image, x, y).cast<double>() * 4 / (image.width * image.height);
        }
    }
    return means;
}

/// Each renderer draws the scene with several seeds, whose spread says how far apart two right means can be.
void check_same_means(const Graph& graph, const World& world) {
    constexpr std::uint32_t seeds = 12;
    Eigen::ArrayXXd differences(12, seeds);
    Eigen::ArrayXd level = Eigen::ArrayXd::Zero(12);
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        const Eigen::ArrayXd fast = quarters_of(image_of(world, {.seed = seed, .keeps_floats = true}));
        differences.col(seed) = quarters_of(reference::render(graph, world, {.seed = seed}).linear) - fast;
        level += fast / seeds;
    }
    const Eigen::ArrayXd mean = differences.rowwise().mean();
    const Eigen::ArrayXd error = ((differences.colwise() - mean).square().rowwise().mean() / (seeds - 1)).sqrt();
    INFO("differences ", mean.transpose(), "\nerrors ", error.transpose(), "\nlevels ", level.transpose());
    CHECK((mean.abs() <= 5 * error + 0.001 * level).all());
    // Otherwise the noise would hide a real difference.
    CHECK(error.mean() < 0.02 * level.mean());
}

/// The refusal's message.
std::string refusal_of(std::string_view definitions, std::string_view instances) {
    const std::string text = scene_text(definitions, instances);
    try {
        reference::render(graph_of(text, Warnings::allowed), world_of(text, {.width = 2}, Warnings::allowed));
    } catch (const Error& error) {
        return error.what();
    }
    return "drawn";
}

}  // namespace

TEST_CASE("random graphs of spheres match the reference") { check_against_reference(60, Shapes::spheres, 0); }

TEST_CASE("random graphs of spheres and meshes match the reference") {
    check_against_reference(24, Shapes::with_meshes, 0);
}

TEST_CASE("random graphs with mirrors and glass match the reference") {
    check_against_reference(12, Shapes::spheres, 4);
    check_against_reference(12, Shapes::with_meshes, 3);
}

TEST_CASE("random graphs of boxes, cylinders, cones, discs and quads match the reference") {
    check_against_reference(16, Shapes::with_formulas, 0);
    check_against_reference(8, Shapes::with_formulas, 2);
}

TEST_CASE("random graphs match the reference when a packet's beam is much thinner than their shapes") {
    for (const Shapes shapes : {Shapes::spheres, Shapes::with_meshes, Shapes::with_formulas})
        check_against_reference(4, shapes, 1, 5);
}

TEST_CASE("random graphs under lamps match the reference, by every estimator") {
    constexpr std::array integrators{"path",
                                     "path (lightsampling off) (bounces uniform) (roulette 0)",
                                     "path (lightsampling on) (bounces cosine) (roulettedepth 0)",
                                     "path (lightsampling balance) (lightsamples 4)",
                                     "direct (lightsamples 4)",
                                     "analytic"};
    for (std::uint32_t seed = 0; seed < 18; ++seed) {
        const std::string text = RandomScene(seed, static_cast<Shapes>(seed / 6), true).text() +
                                 fmt::format(R"((Settings (integrator {}) (depth {}) (background {} 0 0))
                (Material glow (emission 3 2 1) (twosided {})) (Quad panel (material glow)) (Sphere bulb (material glow))
                (G lit (I w world) (I p panel (S 4 1 3) (R 170 1 0 .2) (T 0 7 0)) (I b bulb (S 2 3 1) (T -9 0 2)))
                (Render lit))",
                                             integrators[seed % 6], 1 + seed % 4, seed % 5 == 0 ? .2 : 0, seed % 2);
        INFO("seed ", seed, ":\n", text);
        check_same_means(graph_of(text, Warnings::allowed),
                         world_of(text, {.width = 12, .height = 12, .samples = 25}, Warnings::allowed));
    }
}

TEST_CASE("the reference draws the first probe of each step as the fast renderer does") {
    int scenes = 0;
    for (const std::string_view id : coach::course_ids) {
        const coach::Course course = coach::make_course(id);
        for (const coach::Step& step : course.steps) {
            if (step.probes.empty()) continue;
            INFO(id, " ", step.id);
            Diagnostics diagnostics;
            const Graph graph = load_scene({"probe" + course.extension, step.probes.front().scene}, {}, diagnostics);
            const World world = flatten(graph, {.width = 41}, diagnostics);
            const IntegratorKind kind = world.settings.integrator.kind;
            if (kind == IntegratorKind::path || kind == IntegratorKind::direct) {
                const int samples = kind == IntegratorKind::path ? 128 : 4;
                check_same_means(graph, flatten(graph, {.width = 18, .samples = samples}, diagnostics));
            } else {
                CHECK(count_differing(reference::render(graph, world).bitmap, bitmap_of(world), 1) <= 1);
            }
            ++scenes;
        }
    }
    CHECK(scenes >= 17 + 19 + 13);
}

TEST_CASE("the reference follows an angle of view, an instance's material and the scene's depth") {
    // A green mirror ball of radius 1 stands 2 from the eye, so it fills 60 of the 90 degrees. Behind the eye is white.
    const std::string text = scene_text(
        R"((Settings (size 101 101) (samples 1) (depth 1)) (Camera view (fov 90) (n .1))
           (Material red (color 1 0 0) (ka 1)) (Material green (color 0 1 0) (ka .4) (ks .2))
           (Material white (color 1 1 1) (ka 1)) (Light fill (type ambient) (color 1 1 1))
           (Sphere ball (material red)) (Plane wall (material white)))",
        "(I e view) (I l fill) (I b ball (material green) (T 0 0 -2)) (I w wall (R 90 1 0 0) (T 0 0 1))");
    const Image image = reference::render(graph_of(text), world_of(text)).linear;
    CHECK(color_at(image, 50, 50).isApprox(Color(.2F, .6F, .2F)));
    CHECK(color_at(image, 50 + 29, 50)[1] > 0.39F);  // tan 30 degrees * 50.5 is 29.2.
    CHECK(color_at(image, 50 + 30, 50)[1] == 0);
}

TEST_CASE("the reference refuses by name what it does not draw") {
    const auto with_material = [](const std::string& properties, const std::string& more = "") {
        return refusal_of("(Settings (depth 1)) (Sphere s (material m)) (Material m " + properties + ")" + more,
                          "(I s s)");
    };
    CHECK(with_material("(kt 1)") == "drawn");
    CHECK(with_material("(map t color)", "(Texture t (perlin))") == "the reference renderer does not draw a texture");
    CHECK(with_material("(kd 1)", "(Texture t (perlin)) (Material unused (map t color))") == "drawn");
    CHECK(with_material("(brdf torrancesparrow)") == Holding("'brdf'"));
    CHECK(with_material("(ks 1) (roughness .1)") == Holding("'roughness'"));
    CHECK(with_material("(kt 1) (fresnel dielectric) (absorption 1 0 0)") == Holding("'fresnel', or glass with 'abs"));
    CHECK(with_material("(kt 1) (ks 1)", "(Settings (depth 64))") == Holding("depth above 16"));
    CHECK(with_material("", "(Settings (normalize 1))") == Holding("'normalize'"));
    CHECK(with_material("", "(Settings (integrator path (splitting 2)))") == Holding("'splitting'"));
    CHECK(with_material("", "(Settings (integrator ao))") == Holding("the integrator 'ao'"));
    CHECK(refusal_of("(Torus ring)", "(I r ring)") == Holding("a torus"));
    CHECK(refusal_of("(Camera c (aperture .1))", "(I c c)") == Holding("'aperture'"));
    CHECK(refusal_of("(Camera c (lensradius .1))", "(I c c)") == Holding("'lensradius'"));
    CHECK(with_material("(map t emission)", "(Texture t (perlin))") == Holding("a texture"));
    CHECK(refusal_of("(Light l (type point) (side 1))", "(I l l)") == Holding("'side'"));
    CHECK(refusal_of("(Light l (type spot) (cone 10 20))", "(I l l)") == Holding("'cone'"));
    CHECK(refusal_of("(Sphere s)", "(I s s (motion 1 0 0))") == Holding("'motion'"));
    CHECK(refusal_of("(Settings (integrator path)) (Material m (emission 1 1 1)) (Box b (material m))", "(I b b)") ==
          Holding("an emitting box"));
}

TEST_CASE("the reference gives the same picture on any number of threads and in any crop") {
    const std::string text = RandomScene(1, Shapes::spheres).text() + "(Settings (integrator path) (samples 2))";
    const Graph graph = graph_of(text);
    const World world = world_of(text, {.width = 16, .height = 16});
    const Image whole = reference::render(graph, world).linear;
    CHECK(reference::render(graph, world, {.threads = 3}).linear == whole);
    CHECK(reference::render(graph, world, {.seed = 1}).linear != whole);
    const Image part = reference::render(graph, world, {.crop = Rectangle{5, 8, 6, 1}}).linear;
    CHECK(std::equal(part.channels.begin(), part.channels.end(), whole.at(5, 8)));
}

TEST_CASE("a crowd of shapes, which needs deep trees, matches the reference") {
    std::string definitions = R"(
        (Material m (color .9 .7 .5) (ka .3) (kd .6) (ks .4) (ksp 20)) (Camera view)
        (Light sky (type ambient) (color 1 1 1)) (Light bulb (type point) (color 1 1 1))
        (Geosphere rock (level 3) (jitter .2) (material m)) (Sphere level0 (radius .25) (material m)))";
    for (int level = 1; level <= 9; ++level) {
        definitions += fmt::format("(G level{0} (I a level{1} (T .4 0 0)) (I b level{1} (R 100 {0} 2 3) (T -.5 0 0)))",
                                   level, level - 1);
    }
    const std::string text = scene_text(definitions,
                                        "(I e view (T 0 0 9)) (I l sky) (I l bulb (T 4 5 6)) (I c level9)"
                                        "(I r rock (S 2) (T -2 -2 -2))");
    const World world = world_of(text, {.width = 40, .height = 40, .samples = 1, .depth = 1});
    const Bitmap expected = reference::render(graph_of(text), world).bitmap;
    REQUIRE(count_differing(expected, Bitmap(40, 40), 10) > 40 * 40 / 3);
    REQUIRE(world.shapes.size() == 513);
    for (const Isa isa : supported_isas()) CHECK(count_differing(bitmap_of(world, {.isa = isa}), expected, 1) <= 1);
}

TEST_CASE("long, thin and slanted shapes, which the trees cut into pieces, match the reference") {
    std::string instances = "(I e view (T 0 0 4)) (I l sky) (I l bulb (T 4 5 6))";
    for (int i = 0; i < 24; ++i) {
        instances +=
            fmt::format("(I a ball (S 2 .04 .06) (R {} 1 2 3) (R {} 0 0 1) (T {} 0 0))", 37 * i, 53 * i, i * .1 - 1.2);
    }
    const std::string text = scene_text(R"(
        (Material m (color .9 .7 .5) (ka .3) (kd .6)) (Camera view) (Sphere ball (material m))
        (Light sky (type ambient) (color 1 1 1)) (Light bulb (type point) (color 1 1 1))
        (Mesh straw (material m) (v -2 -1.9 -1) (v 2 2.1 1) (v 1 1.3 .5) (v 2 -1.7 -1) (v -2 2 1) (v -2 1.8 1)
                    (f 1 2 3) (f 4 5 6)))",
                                        instances + "(I s straw)");
    const World world = world_of(text, {.width = 96, .height = 96, .samples = 1});
    const Bitmap expected = reference::render(graph_of(text), world).bitmap;
    REQUIRE(count_differing(expected, Bitmap(96, 96), 10) > 96 * 96 / 20);
    const SceneAccel accel(world);
    REQUIRE(accel.shape_bvhs.front().items.size() > 2 * world.shapes.size());
    REQUIRE(accel.mesh_bvhs.front()->items.size() >= 8);
    for (const Isa isa : supported_isas()) CHECK(count_differing(bitmap_of(world, {.isa = isa}), expected, 1) <= 1);
}

}  // namespace rt::test
