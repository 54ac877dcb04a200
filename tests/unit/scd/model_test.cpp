// Models as exporters write them: as whole scenes, and included in one.
#include "framework/image/image_file.h"
#include "scd/load.h"
#include "scd/write/write.h"
#include "tests/scenes.h"
#include "tests/scratch.h"
#include "tests/unit/framework/image_testing.h"
#include "tests/unit/scd/import_checks.h"

namespace rt::test {
namespace {

const std::string card_obj = "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nvt 0 0\nvt 1 0\nvt 0 1\n";

std::string flat_ppm(int red, int green, int blue) { return fmt::format("P3 1 1 255 {} {} {}\n", red, green, blue); }

/// One ray meets a card head on, under a light of 1 from the eye. Behind the card is blue, and behind the eye green.
struct ModelFolder : Scratch {
    Diagnostics diagnostics;

    Graph load(const std::string& name) { return load_scene(read_text(path(name)), {}, diagnostics); }

    Graph load_card(const std::string& mtl_lines, const std::string& properties = "") {
        write("m/a.mtl", "newmtl a\n" + mtl_lines + "\n");
        write("m/a.obj", "mtllib a.mtl\n" + card_obj + "usemtl a\nf 1/1 2/2 3/3\n");
        return load_in_room("m/a.obj", properties);
    }

    Graph load_in_room(const std::string& model, const std::string& properties = "") {
        write("a.scd", "(Include card \"" + model + "\" " + properties + R"()
            (Settings (size 1 1) (samples 1) (shadows 0)) (Camera eye) (Light sun (type directional) (color 1 1 1))
            (Material blue (emission 0 0 1) (ks 1) (specularcolor 1 0 0) (ksp 1e9)) (Sphere wall (material blue))
            (Material green (emission 0 1 0)) (Sphere back (material green))
            (G all (I a eye) (I b sun) (I c card (T 0 0 -2)) (I d wall (T .1 0 -9)) (I e back (T 0 0 9))) (Render all))");
        return load("a.scd");
    }

    bool shows(const Graph& graph, const Color& expected) {
        const Color seen = color_at(image_of(flatten(graph, {}, diagnostics)), 0, 0);
        if ((seen - expected).abs().maxCoeff() < 2e-3) return true;
        MESSAGE(fmt::format("seen: {} {} {}", seen[0], seen[1], seen[2]));
        return false;
    }
    bool card_shows(const std::string& mtl_lines, const Color& expected) {
        return shows(load_card(mtl_lines), expected);
    }
};

TEST_CASE_FIXTURE(ModelFolder, "a model with no material is light grey, or has its vertices' colours") {
    write("plain.obj", card_obj + "f 1 2 3\n");
    CHECK(shows(load_in_room("plain.obj"), {0.8F, 0.8F, 0.8F}));
    write("lost.obj", "mtllib none.mtl\nusemtl a\n" + card_obj + "f 1 2 3\n");
    CHECK(shows(load_in_room("lost.obj"), {0.8F, 0.8F, 0.8F}));
    write("painted.obj", "v -1 -1 0 1 0 0\nv 3 -1 0 0 1 0\nv -1 3 0 0 0 1\nf 1 2 3\n");
    CHECK(shows(load_in_room("painted.obj"), {0.5F, 0.25F, 0.25F}));
}

TEST_CASE_FIXTURE(ModelFolder, "the colours of faces are drawn, and so are those of SMF") {
    // The first face is out of sight.
    const std::string corners = "v -1 -1 0\nv 3 -1 0\nv -1 3 0\n";
    write("a.ply",
          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
          "element face 2\nproperty list uchar int vertex_indices\nproperty uchar red\nproperty uchar green\n"
          "property uchar blue\nend_header\n-1 -1 0\n3 -1 0\n-1 3 0\n3 0 0 0 9 9 9\n3 0 1 2 255 51 0\n");
    write("face.smf", corners + "f 1 1 1\nf 1 2 3\nbind c face\nc 0 0 1\nc 1 .2 0\n");
    write("vertex.smf", corners + "f 1 2 3\nc 1 0 0\nc 1 .8 0\nc 1 0 0\n");
    write("a.stl", "solid\ncolor 1 .2 0\nfacet\n" + replace_all(corners, "v", "vertex") + "endfacet\n");
    for (const char* model : {"a.ply", "face.smf", "vertex.smf", "a.stl"}) {
        CAPTURE(model);
        CHECK(shows(load_in_room(model), {1, 0.2F, 0}));
        write("a.scd", read("a.scd") + "(Settings (plainmeshes 1))");
        CHECK(shows(load("a.scd"), Color::Constant(0.8F)));
    }
    CHECK(reports_of(diagnostics) == "");
}

TEST_CASE_FIXTURE(ModelFolder, "faces of an OBJ file meet smoothly if they share a smoothing group") {
    // The card shares its corners 1 and 2 with a face whose normal is -y. If the two are smooth, the ray meets
    // 3/4 of the normal (0, -1, 1) / sqrt(2) and 1/4 of (0, 0, 1).
    const auto smooth =
        static_cast<float>(Vector3(0, -0.75 / std::sqrt(2), 0.75 / std::sqrt(2) + 0.25).normalized().z());
    const auto has_cosine = [&](const std::string& first, const std::string& second, float cosine,
                                const std::string& properties = "") {
        write("a.obj", card_obj + "v -1 -1 -4\n" + first + "\nf 2 1 4\n" + second + "\nf 1 2 3\n");
        return shows(load_in_room("a.obj", properties), Color::Constant(0.8F * cosine));
    };
    CHECK(has_cosine("s 1", "", smooth));
    CHECK(has_cosine("s 7", "s 2\nf 1 4 3\ns 7", smooth));
    CHECK(has_cosine("s 2\nf 1 4 3\ns on", "", smooth));
    CHECK(has_cosine("s 1", "s 2", 1));
    CHECK(has_cosine("s 1", "s off", 1));
    CHECK(has_cosine("", "s 1", 1));
    CHECK(has_cosine("s 0", "", 1));
    CHECK(has_cosine("s 1", "", 1, "(smooth 0)"));
    CHECK(has_cosine("s 1", "s 2", smooth, "(smooth 1)"));
    CHECK(has_cosine("s 1", "", 1, ") (Settings (plainmeshes 1)"));
    CHECK(reports_of(diagnostics) == "");
}

TEST_CASE_FIXTURE(ModelFolder, "MTL see-through, glass and mirrors need no flag, and make no other mirror") {
    CHECK(card_shows("Kd 1 0 0\nd .25", {0.25F, 0, 0.75F}));
    CHECK(card_shows("Kd 1 0 0\nTr .25", {0.75F, 0, 0.25F}));
    CHECK(card_shows("Kd 1 0 0\nTr 1", {1, 0, 0}));
    CHECK(card_shows("Kd 1 0 0\nd 1\nTr .5", {1, 0, 0}));
    CHECK(card_shows("Kd 1 0 0\nNi 1.5\nillum 7", {0, 0.04F, 0.96F / 2.25F}));  // The blue lamp is in the glass.
    CHECK(card_shows("Kd 1 0 0\nNi 1.5\nillum 4\nTf 1 1 1", {1, 0, 0}));
    CHECK(card_shows("Kd 0 0 0\nKs .5 .5 .5\nillum 3", {0, 0.5F, 0}));
    CHECK(reports_of(diagnostics) == "");
}

TEST_CASE_FIXTURE(ModelFolder, "'d 0' is invisible, unless most of the file's materials have it") {
    CHECK(card_shows("Kd 1 0 0\nd 0\nnewmtl b", {0, 0, 1}));
    CHECK(reports_of(diagnostics) == Holding("1:1: warning: this material has 'd 0', so it cannot be seen"));
    CHECK(card_shows("Kd 1 0 0\nd 0\nnewmtl b\nnewmtl c\nd 0", {1, 0, 0}));
    CHECK(reports_of(diagnostics) == Holding("warning: most materials here have 'd 0'"));
}

TEST_CASE_FIXTURE(ModelFolder, "an MTL highlight needs illum 2 and an exponent, and Ke glows") {
    CHECK(card_shows("Kd .5 0 0\nKs .25\nNs 10", {0.75F, 0.25F, 0.25F}));
    for (const char* line : {"Ns 10\nillum 0", "Ns 10\nillum 1", "Ns 0", "Ns -1"}) {
        CHECK(card_shows(std::string("Kd .5 0 0\nKs .25\n") + line, {0.5F, 0, 0}));
    }
    CHECK(card_shows("Kd 0 0 0\nKe .1 .2 .3", {0.1F, 0.2F, 0.3F}));
}

TEST_CASE_FIXTURE(ModelFolder, "MTL images colour, cut out, polish and bend") {
    write("m/orange.ppm", flat_ppm(255, 51, 0));
    write("m/black.ppm", flat_ppm(0, 0, 0));
    write("m/white.ppm", flat_ppm(255, 255, 255));
    CHECK(card_shows("Kd 0 0 0\nmap_Kd orange.ppm", {1, 0.2F, 0}));
    CHECK(card_shows("Kd 1 0 0\nmap_d black.ppm", {0, 0, 1}));
    CHECK(card_shows("Kd 1 0 0\nmap_d white.ppm", {1, 0, 0}));
    CHECK(card_shows("map_Kd orange.ppm\nmap_d orange.ppm", {1, 0.2F, 0}));
    CHECK(card_shows("Kd 0 0 0\nKe .5\nmap_Ke orange.ppm", {0.5F, 0.1F, 0}));
    CHECK(card_shows("Kd 0 0 0\nKs .5\nNs 9\nmap_Ks orange.ppm", {0.5F, 0.1F, 0}));
    CHECK(reports_of(diagnostics) == "");

    // The normal (0, 0.6, 0.8) points up the image, which is +y. So it faces a light that is 36.87 degrees above.
    write("m/up.ppm", "P3 1 1 1000 500 800 900\n");
    for (const std::string keyword : {"norm", "map_Bump -bm 1"}) {
        load_card("Kd 1 0 0\n" + keyword + " up.ppm");
        write("a.scd", replace_all(read("a.scd"), "(I b sun)", "(I b sun (R -36.87 1 0 0))"));
        CHECK(shows(load("a.scd"), {1, 0, 0}));
    }
}

TEST_CASE_FIXTURE(ModelFolder, "an MTL bump map has the same slope at any size of the model") {
    // Each texel is one level above the last. With `-bm 63.75`, that is a slope of 4 * 63.75 / 255 = 1.
    std::string ramp = "P2 255 1 255\n";
    for (int level = 0; level < 255; ++level) ramp += fmt::format("{} ", level);
    write("m/ramp.pgm", ramp);
    CHECK(card_shows("Kd 1 0 0\nbump ramp.pgm -bm 63.75", {std::sqrt(0.5F), 0, 0}));
    write("m/a.obj", replace_all(replace_all(read("m/a.obj"), "-1", "-100"), " 3 ", " 300 "));
    CHECK(shows(load("a.scd"), {std::sqrt(0.5F), 0, 0}));
}

TEST_CASE_FIXTURE(ModelFolder, "an MTL line that is skipped gets one warning") {
    load_card("Pm 0\ndisp a.png\nDisp b.png\nnewmtl unused\ndecal c.png");
    CHECK(reports_of(diagnostics) ==
          "3:1: warning: 'disp' is not supported, and is skipped here and in the model's other materials\n");
}

TEST_CASE_FIXTURE(ModelFolder, "an MTL image is scaled and moved from its bottom left corner") {
    // The ray meets (u, v) = (1/4, 1/4). The texels' middles are at 1/8, 3/8, 5/8 and 7/8.
    write("m/rows.pgm", "P2 1 4 5  4 3 2 1");
    write("m/columns.pgm", "P2 4 1 5  1 2 3 4");
    const auto shows_level = [&](const std::string& map, float level) {
        Graph graph = load_card("map_Kd " + map);
        graph.textures.at(0).filter = Filter::nearest;
        return shows(graph, Color::Constant(level / 5));
    };
    CHECK(shows_level("-s 1 .5 rows.pgm", 1));
    CHECK(shows_level("-s 1 .5 -o 0 .5 rows.pgm", 3));
    CHECK(shows_level("-o .625 columns.pgm", 4));
}

TEST_CASE_FIXTURE(ModelFolder, "what a model says in vain gets one warning, and what asks for nothing gets none") {
    write("m/a.ppm", flat_ppm(9, 9, 9));
    write("m/b.ppm", flat_ppm(128, 128, 255));
    for (const char* lines :
         {"Pr .5", "aniso .3", "Kt 1 1 1", "illum 0", "illum 10", "map_Kd -clamp on a.ppm", "map_Kd -blendu off a.ppm",
          "bump -imfchan r a.ppm", "norm -bm 2 b.ppm", "norm b.ppm\nbump a.ppm", "Kd 1\nnewmtl a"}) {
        CAPTURE(lines);
        diagnostics = {};
        load_card(lines);
        CHECK(diagnostics.count(Severity::warning) == 1);
    }
    diagnostics = {};
    load_card(
        "Pr 1\nPm 0\nPcr .03\naniso 0\nKt 0 0 0\nsharpness 60\nmap_Kd -clamp off -mm 0 1 a.ppm\nmap_d -imfchan m "
        "a.ppm");
    CHECK(reports_of(diagnostics) == "");

    const auto ply = [](const std::string& of_vertex, const std::string& of_face, const std::string& body) {
        return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
               of_vertex + "element face 1\nproperty list uchar int vertex_indices\n" + of_face + "end_header\n" + body;
    };
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n", alpha = "property uchar alpha\n";
    const auto check = [&](const std::string& name, const std::string& bytes, const std::string& answer,
                           std::size_t warnings) {
        CAPTURE(bytes);
        write(name, bytes);
        diagnostics = {};
        load_in_room(name);
        CHECK(diagnostics.count(Severity::warning) == warnings);
        if (answer.empty()) return;
        diagnostics = {};
        load_in_room(name, answer);
        CHECK(reports_of(diagnostics) == "");
    };
    check("a.obj", corners + "f 1 2 3\nl 1 2\nl 2 3\np 1\n", "", 1);
    check("a.obj", corners + "usemap wood\nf 1 2 3\n", "", 1);
    check("a.obj", corners + "vn 0 0 1\ns 1\nbevel off\nf 1//1 2//1 3//1\n", "", 0);
    check("a.smf", corners + "f 1 2 3\ntex a.ppm\n", "(material blue)", 1);
    check("a.smf", corners + "t_scale 2 2\nmmult 1\nf 1 2 3\n", "", 1);
    check("a.ply", ply("", "property uchar red\nproperty uchar green\n", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 9 9\n"),
          "(material blue)", 1);
    check("a.ply", ply(alpha, "", "0 0 0 99\n1 0 0 255\n0 1 0 255\n3 0 1 2\n"), "(material blue)", 1);
    check("a.ply", ply(alpha, "property float quality\n", "0 0 0 255\n1 0 0 255\n0 1 0 255\n3 0 1 2 7\n"), "", 0);
}

TEST_CASE_FIXTURE(ModelFolder, "a format that is not read is called by its name") {
    const auto refuses = [&](const std::string& name, const std::string& bytes, const char* message) {
        CHECK(error_from([&] { read_text_or_mesh(write(name, bytes)); }) == Holding(message));
    };
    refuses("a.GLTF", "{\"asset\": {", "the glTF format is not read");
    refuses("a.3ds", std::string("MM\0\0", 4), "the 3DS format is not read");
    refuses("a.jpg", "\xFF\xD8\xFF", "the JPEG format is not read");
    refuses("a.scd", "\x89PNG\r\n", "the PNG format is not read");
    refuses("a.obj", "PK\3\4", "unpack it first");
    write("a.json", R"({"asset": {"version": "2.0"}})");
    load("a.json");
    CHECK(reports_of(diagnostics) == Holding("error: the glTF format is not read"));
}

TEST_CASE_FIXTURE(ModelFolder, "a model's image is found wherever one file under its folder fits") {
    write("m/Maps/Old Wood.ppm", flat_ppm(255, 0, 0));
    for (const std::string written : {R"("Maps/Old Wood.ppm")", "maps/old wood.PPM", R"(C:\Users\me\Old Wood.ppm)"}) {
        CHECK(card_shows("map_Kd " + written, {1, 0, 0}));
    }
    write("m/small/old wood.ppm", flat_ppm(0, 255, 0));
    CHECK(card_shows(R"(map_Kd D:\art\SMALL\Old Wood.ppm)", {0, 1, 0}));
    CHECK(reports_of(diagnostics) == "");
    CHECK(card_shows(R"(map_Kd D:\Old Wood.ppm)", {0.8F, 0.8F, 0.8F}));
    CHECK(reports_of(diagnostics) == Holding("2:8: warning: 'D:/Old Wood.ppm' could be"));
}

TEST_CASE_FIXTURE(ModelFolder, "every file that a model names is an input, used or not") {
    const std::vector<std::string> images{write("m/a.ppm", ""), write("m/B.ppm", ""), write("m/c.ppm", "")};
    const Graph graph = load_card("map_Kd a.ppm\nNs -1\ndisp b.ppm\nnewmtl unused\nbump c.ppm", "(material blue)");
    CHECK(reports_of(diagnostics) == "");
    const auto is_input = [&](const std::string& file) {
        return std::any_of(graph.asset_files.begin(), graph.asset_files.end(), [&](const std::string& input) {
            std::error_code ignored;
            return std::filesystem::equivalent(to_path(input), to_path(file), ignored);
        });
    };
    CHECK(is_input(path("m/a.mtl")));
    CHECK(std::all_of(images.begin(), images.end(), is_input));
}

TEST_CASE_FIXTURE(ModelFolder, "a model alone is framed and lit, at any size and place, and converts") {
    for (const double size : {1e-6, 1.0, 1e7}) {
        std::string text = "v 1e15 0 0\n";
        for (int i = 0; i < 8; ++i)
            text += fmt::format("v {} {} {}\n", size * (90 + i % 2), size * (i & 2), size * (i & 4));
        write("box.obj", text + "f 2 4 5 3\nf 6 7 9 8\nf 2 3 7 6\nf 4 8 9 5\nf 2 6 8 4\nf 3 5 9 7\n");
        const Graph graph = load("box.obj");
        const FlattenOptions options{.width = 100, .samples = 1};
        const Bitmap picture = bitmap_of(flatten(graph, options, diagnostics));
        Eigen::AlignedBox2i covered;
        for (int i = 0; i < 100 * 100; ++i) {
            const std::uint8_t red = *picture.at(i % 100, i / 100);
            if (red == *picture.at(0, 0)) continue;
            covered.extend(Eigen::Vector2i(i % 100, i / 100));
            CHECK((red > 100 && red < 250));
        }
        CHECK(covered.min().minCoeff() == doctest::Approx(5).epsilon(0.25));
        CHECK(covered.max().maxCoeff() == doctest::Approx(94).epsilon(0.02));

        write("box.scd", write_scd(graph, path("box.scd")));
        CHECK(bitmap_of(flatten(load("box.scd"), options, diagnostics)) == picture);
        CHECK(reports_of(diagnostics) == "");
    }
}

}  // namespace
}  // namespace rt::test
