// Files as people save them, in every format: each gives the clean file's picture, or a message that names the cause.

#include <filesystem>

#include "tests/cli/samples.h"

namespace rt::test {
namespace {

struct TextFormat {
    std::string file;
    std::string scene;    ///< It shows the file.
    std::string number;   ///< A number in the file, with enough around it to be found.
    std::string comment;  ///< The start of a comment in the file.
};

const std::vector<TextFormat> text_formats{
    {"in/a.scd", "in/a.scd", "(T -2 0)", "# Every"},
    {"in/a.json", "in/a.json", "-0.8", ""},
    {"in/a.xml", "in/a.xml", "-0.1", "<!-- One"},
    {"in/obj/house.obj", "in/a.scd", "v -1 0", "# A wall"},
    {"in/mtl/paints.mtl", "in/a.scd", "Ns 20", "# blue"},
    {"in/smf/scopes.smf", "in/a.scd", "0 -1", "#$SMF"},
    {"in/ply/text.ply", "in/a.xml", ".5 .2 0", "comment A"},
};

std::string as_utf16(const std::string& ascii, bool is_big_endian = false) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes.append({letter, '\0'});
    for (std::size_t i = 0; is_big_endian && i < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
    return bytes;
}

TEST_CASE("line ends, spaces and comments do not change the picture") {
    for (const TextFormat& format : text_formats) {
        if (!is_readable(format.scene)) continue;
        const Samples samples;
        const std::string text = samples.read(format.file);
        const std::string clean = samples.picture(format.scene);
        const auto check = [&](const std::string& change, const std::string& bytes) {
            INFO(format.file, " with ", change);
            REQUIRE((bytes != text));
            samples.write(format.file, bytes);
            CHECK((samples.picture(format.scene) == clean));
        };
        const auto with_spaces_as = [&](std::string_view space) {
            // Those inside a name or a JSON string are a part of it.
            const std::string name = replace_all("Material #2", " ", space);
            const std::string phrase = replace_all("a glass ball", " ", space);
            return replace_all(replace_all(replace_all(text, " ", space), name, "Material #2"), phrase, "");
        };
        check("a byte order mark", "\xEF\xBB\xBF" + text);
        check("UTF-16", as_utf16(text));
        check("big-endian UTF-16", as_utf16(text, true));
        check("CRLF", replace_all(text, "\n", "\r\n"));
        check("CR", replace_all(text, "\n", "\r"));
        check("no last line end", text.substr(0, text.size() - 1));
        check("tabs", with_spaces_as("\t"));
        check("non-breaking spaces", with_spaces_as("\xC2\xA0"));
        check("spaces at line ends", replace_all(text, "\n", " \n"));
        if (!format.comment.empty())
            check("Latin-1", replace_all(text, format.comment, format.comment + " caf\xE9 \xC2"));
    }
}

TEST_CASE("what only looks like the format gets a message that names the cause") {
    for (const TextFormat& format : text_formats) {
        if (!is_readable(format.scene)) continue;
        const Samples samples;
        const std::string text = samples.read(format.file);
        const auto check = [&](const std::string& bytes, const std::string& cause) {
            CAPTURE(format.file);
            samples.write(format.file, bytes);
            const Outcome outcome = run(samples, {format.scene, "picture.bmp", "--strict"});
            CHECK(outcome.exit_code == 1);
            CHECK(outcome.err == Holding(cause));
            CHECK(outcome.err == Holding(format.file.substr(format.file.rfind('/') + 1)));
            CHECK_FALSE(samples.has("picture.bmp"));
        };
        std::string number = replace_all(format.number, "-", "");
        number.insert(number.find_first_of(".0123456789"), "\u2212");
        check(replace_all(text, format.number, number), "Unicode minus");
        check(as_utf16(text).substr(2), "UTF-16");
        check("{\\rtf1\\ansi " + text + "}", "rich text");
        check("\n\n<!DOCTYPE html>\n<pre>" + text + "</pre>", "web page");
        check(replace_all(text, format.number, replace_all(number, "\u2212", "\x96")), "UTF-8");
        if (text.find('"') != std::string::npos) check(replace_all(text, "\"", "\u201D"), "curly quote");
        if (format.file.ends_with(".json")) check(replace_all(text, "glass", "caf\xE9"), "UTF-8");
    }
}

TEST_CASE("a file to which an editor has added .txt is read by its own extension") {
    for (const TextFormat& format : text_formats) {
        if (!is_readable(format.scene)) continue;
        CAPTURE(format.file);
        const Samples samples;
        const std::string clean = samples.picture(format.scene);
        std::filesystem::rename(samples.path(format.file), samples.path(format.file + ".txt"));
        const bool is_scene = format.file == format.scene;
        CHECK((samples.picture(is_scene ? format.scene + ".txt" : format.scene) == clean));
        if (is_scene) CHECK(run(samples, {format.scene, "picture.bmp"}).err == Holding(format.scene + ".txt"));
    }
}

TEST_CASE("an unseen character in a .test scene is passed over or named") {
    const Samples samples;
    const std::string start = "size 8 8\ncamera 0 0 4 0 0 0 0 1 0 45\n";
    samples.write("clean.test", start + "sphere 0 0 0 1\n");
    samples.write("joined.test", start + "\uFEFFsphere 0 0 0 1\n");
    CHECK((samples.picture("joined.test") == samples.picture("clean.test")));
    for (const auto& [line, cause] : {std::pair<std::string, std::string>{"\u200Bsphere 0 0 0 1", "zero-width space"},
                                      {"sphere\u30000 0 0 1", "ideographic space"},
                                      {"sphere\240 0 0 0 1", "not UTF-8"}}) {
        samples.write("odd.test", start + line);
        CHECK(run(samples, {"odd.test", "picture.bmp"}).err == Holding(cause));
    }
}

TEST_CASE("what people often type or paste is named as the cause") {
    struct Case {
        std::string file, bytes, cause;
    };
    const Samples samples;
    for (const Case& each : std::vector<Case>{
             {"a.json", R"({"radius": 1,5})", "decimals take a point"},
             {"a.json", "{\"radius\": 1,\n}", "delete the comma"},
             {"a.json", "// A ball\n{}", "no comments"},
             {"a.json", "{'radius': 1}", "double quotes"},
             {"a.json", R"({"radius": .5})", "a digit before the point"},
             {"a.json", "```json\n{}\n```", "Markdown"},
             {"a.xml", "<Scene><Camera\xA0id=\"1\"></Camera></Scene>", "not UTF-8"},
             {"a.xml", "<Scene><Cameras\xA0>\n<Camera/>\n</Cameras></Scene>", "not UTF-8"},
             {"a.scd", "\uFF08Sphere ball\uFF09", "full-width parenthesis"},
             {"a.test", "sphere 0\u20090 0 1", "thin space"},
             {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 0 1 2\n", "OBJ counts from 1"},
             {"a.stl", "version https://git-lfs.github.com/spec/v1\nsize 84\n", "Git LFS"},
         }) {
        if (!is_readable(each.file)) continue;
        samples.write(each.file, each.bytes);
        CHECK(run(samples, {each.file, "picture.bmp"}).err == Holding(each.cause));
    }
    CHECK(run(samples, {"in/a.scd", "picture.bmp", "\u2013size", "8"}).err == Holding("en dash"));
}

TEST_CASE("the name of an output has no hidden .txt") {
    const Samples samples;
    CHECK(run(samples, {"in/a.scd", "a.bmp.txt"}).exit_code == 2);
    CHECK(run(samples, {"convert", "in/a.scd", "b.scd.txt"}).exit_code == 2);
}

TEST_CASE("a student's picture is right with or without an OBJ file's smoothing groups") {
    const Samples samples;
    samples.write("roof.obj", "v 0 -1 1\nv 0 1 1\nv -1 0 0\nv 1 0 0\ns 1\nf 1 2 3\nf 2 1 4\n");
    samples.write("roof.scd", R"((Material m (color 1 1 1) (kd 1)) (Include roof "roof.obj" (material m)) (Camera eye)
        (Light sun (type 0) (color 1 1 1)) (G all (I a eye) (I b sun) (I c roof (T 0 0 -4))) (Render all))");
    run(samples, {"roof.scd", "smooth.bmp", "--size", "32"});
    run(samples, {"roof.scd", "flat.bmp", "--size", "32", "--shading", "flat"});
    CHECK(run(samples, {"diff", "smooth.bmp", "flat.bmp"}).exit_code == 1);
    CHECK(run(samples, {"diagnose", "roof.scd", "smooth.bmp"}).exit_code == 0);
    CHECK(run(samples, {"diagnose", "roof.scd", "flat.bmp"}).exit_code == 0);
    CHECK(run(samples, {"judge", "roof.scd", "flat.bmp"}).exit_code == 0);
}

TEST_CASE("a misspelt material is the only reason given for its black picture") {
    const Samples samples;
    samples.write("a.scd",
                  "(Sphere ball (material caly)) (Camera eye) (Light sun (type 0) (color 1 1 1))\n"
                  "(G all (I a eye) (I b sun) (I c ball (T 0 0 -4))) (Render all)");
    CHECK(run(samples, {"a.scd", "a.bmp", "--size", "8"}).err == Holding("the material 'caly' is not defined"));
}

TEST_CASE("a German locale, and spaces and accents in paths, do not change the picture") {
    const Samples plain;
    const std::string folder = "meine Sz\u00E9nen";
    const Samples odd(folder);
    const RunOptions german{.environment = {{"LC_ALL", "de_DE.UTF-8"}, {"LANG", "de_DE.UTF-8"}}};
    for (const std::string name : {"obj/house.obj", "ply/text.ply", "tiles.ppm"}) {
        odd.write(folder + "/" + replace_all(name, ".", " \u00FC."), plain.read("in/" + name));
    }
    for (const std::string scene : {"/a.scd", "/a.json", "/a.xml"}) {
        if (!is_readable(scene)) continue;
        CAPTURE(scene);
        std::string text = plain.read("in" + scene);
        for (const std::string extension : {".obj", ".ply", ".ppm"})
            text = replace_all(text, extension, " \u00FC" + extension);
        odd.write(folder + scene, text);
        CHECK((odd.picture(folder + scene, {}, german) == plain.picture("in" + scene)));
    }
}

}  // namespace
}  // namespace rt::test
