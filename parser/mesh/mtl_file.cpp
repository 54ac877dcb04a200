#include "parser/mesh/mtl_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"

namespace rt {
namespace {

/// One number stands for a grey.
Vector3 read_mtl_color(const LineReader& line) {
    if (line.size() > 2 && (line[1] == "spectral" || line[1] == "xyz")) {
        throw Malformed{line.offset_of(line[1]), "only RGB colours are read"};
    }
    return line.size() == 2 ? Vector3::Constant(line.number(line[1])) : line.vector(3);
}

double read_mtl_amount(const LineReader& line) {
    const double amount = line.vector(1).x();
    if (amount < 0) throw Malformed{line.offset_of(line[1]), fmt::format("{} cannot be negative", in_quotes(line[0]))};
    return amount;
}

bool is_map_option(std::string_view word) {
    constexpr std::array<std::string_view, 14> options{"-s",      "-o",      "-t",          "-bm",     "-mm",
                                                       "-blendu", "-blendv", "-boost",      "-cc",     "-clamp",
                                                       "-texres", "-type",   "-colorspace", "-imfchan"};
    return std::find(options.begin(), options.end(), word) != options.end();
}

/// Reads the option at word `first`, which takes one word or up to three numbers. Returns the index after it.
std::size_t read_map_option(const LineReader& line, std::size_t first, MtlMap& map, std::vector<Mention>& skipped) {
    const std::string_view option = line[first];
    line.expect(first + 1, fmt::format("a value after {}", in_quotes(option)));
    std::size_t end = first + 2;
    while (end < line.size() && end <= first + 3 && parse_number(line[end])) ++end;
    const auto value = [&](std::size_t i, double usual) {
        return first + i < end ? line.number(line[first + i]) : usual;
    };
    if (option == "-s") map.tiles = {value(1, 1), value(2, 1)};
    if (option == "-bm") map.strength = value(1, 1);
    if (option == "-o") map.origin = {value(1, 0), value(2, 0)};
    const std::string word = lower_case(line[first + 1]);
    if (option == "-colorspace") map.is_srgb = word == "srgb";
    const auto is_usual = [&] {
        if (option == "-t" || option == "-boost") return value(1, 0) == 0 && value(2, 0) == 0;
        if (option == "-mm") return value(1, 0) == 0 && value(2, 1) == 1;
        if (option == "-blendu" || option == "-blendv") return word == "on";
        if (option == "-clamp" || option == "-cc") return word == "off";
        // The usual channel is the luminance. An opacity map's is the matte, which is the alpha.
        if (option == "-imfchan") return word == "l" || (word == "m" && same_ignoring_case(line[0], "map_d"));
        return is_map_option(option);
    };
    if (!is_usual()) skipped.push_back({std::string(option), line.offset_of(option)});
    return end;
}

/// `keyword [options] path`. The path may hold spaces, and Maya writes options after it.
MtlMap read_mtl_map(const LineReader& line, std::vector<Mention>& skipped) {
    MtlMap map;
    std::size_t first = 1;
    while (first < line.size() && (is_map_option(line[first]) || (line[first][0] == '-' && first + 2 < line.size()))) {
        first = read_map_option(line, first, map, skipped);
    }
    line.expect(first, "a file name");
    std::size_t next = first + 1;
    while (next < line.size() && !is_map_option(line[next])) ++next;
    const std::string_view path = next == line.size() ? line.text_from(first) : line.text_between(first, next - 1);
    map.file = {std::string(path), line.offset_of(path)};
    while (next < line.size()) next = read_map_option(line, next, map, skipped);
    return map;
}

/// Null for a map that we do not keep.
std::optional<MtlMap>* map_named(std::string_view keyword, MtlMaterial& material) {
    if (keyword == "map_ka") return &material.ambient_map;
    if (keyword == "map_kd") return &material.diffuse_map;
    if (keyword == "map_ks") return &material.specular_map;
    if (keyword == "map_ke") return &material.emission_map;
    if (keyword == "map_d" || keyword == "map_opacity") return &material.opacity_map;
    if (keyword == "map_bump" || keyword == "bump") return &material.bump_map;
    if (keyword == "norm" || keyword == "map_kn" || keyword == "map_normal") return &material.normal_map;
    return nullptr;
}

bool names_image(std::string_view keyword) {
    return (keyword.starts_with("map_") && keyword != "map_aat") || keyword == "bump" || keyword == "norm" ||
           keyword == "disp" || keyword == "decal" || keyword == "refl";
}

/// Returns false if `keyword` is not that of a colour or an amount that we keep.
bool read_mtl_numbers(const std::string& keyword, const LineReader& line, MtlMaterial& material) {
    if (keyword == "ka") {
        material.ambient = read_mtl_color(line);
    } else if (keyword == "kd") {
        material.diffuse = read_mtl_color(line);
    } else if (keyword == "ks") {
        material.specular = read_mtl_color(line);
    } else if (keyword == "ke") {
        material.emission = read_mtl_color(line).cwiseMax(0);
    } else if (keyword == "tf") {
        material.filter = read_mtl_color(line).cwiseMax(0);
    } else if (keyword == "ns") {
        material.shininess = read_mtl_amount(line);
    } else if (keyword == "d") {
        material.dissolve = std::min(read_mtl_amount(line), 1.0);
    } else if (keyword == "tr") {
        material.transparency = std::min(read_mtl_amount(line), 1.0);
    } else if (keyword == "illum") {
        material.illumination = static_cast<int>(std::min(read_mtl_amount(line), 100.0));
    } else if (keyword == "ni") {
        const double index = read_mtl_amount(line);
        material.index = index > 0 ? index : 1;
    } else {
        return false;
    }
    return true;
}

/// For a line that we do not keep. Exporters write metalness, sheen and the like as 0 where there is none.
bool changes_nothing(const std::string& keyword, const LineReader& line) {
    // The first two qualify a clear coat and anisotropy, and the others the filtering of images.
    if (keyword == "pcr" || keyword == "anisor" || keyword == "sharpness" || keyword == "map_aat") return true;
    // A roughness of 0 is a polish, and one of 1 is matte.
    const double neutral = keyword == "pr" ? 1 : 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (parse_number(line[i]) != neutral) return false;
    }
    return true;
}

void read_mtl_property(const LineReader& line, MtlMaterial& material, std::vector<Mention>& images) {
    const std::string keyword = lower_case(line[0]);
    const auto skip = [&](std::string_view text) {
        material.skipped.push_back({std::string(text), line.offset_of(line[0])});
    };
    if (names_image(keyword)) {
        MtlMap map = read_mtl_map(line, material.skipped);
        images.push_back(map.file);
        std::optional<MtlMap>* const kept = map_named(keyword, material);
        if (kept) *kept = std::move(map);
        if (!kept) skip(line[0]);
    } else if (!read_mtl_numbers(keyword, line, material)) {
        if (!changes_nothing(keyword, line)) skip(line[0]);
    } else if (keyword == "illum" && (material.illumination == 0 || material.illumination > 9)) {
        skip(line.text_between(0, 1));  // Model 0 is a colour without light, and model 10 only catches shadows.
    }
}

}  // namespace

MtlFile parse_mtl(const Source& source, Diagnostics& diagnostics) {
    MtlFile file;
    MtlMaterial before_any;
    bool has_stray_line = false;
    for (LineReader line(source); line.next();) {
        // Exporters write a bare folder, such as `map_Kd C:\`, which must not swallow the next line.
        if (names_image(lower_case(line[0])) && !line.joins_after_space()) line.undo_joining();
        if (same_ignoring_case(line[0], "newmtl")) {
            file.materials.push_back({std::string(line.size() > 1 ? line.text_from(1) : ""), line.offset_of(line[0])});
            continue;
        }
        if (file.materials.empty() && !std::exchange(has_stray_line, true))
            diagnostics.warning({&source, line.offset_of(line[0])}, "lines before the first 'newmtl' are skipped");
        try {
            read_mtl_property(line, file.materials.empty() ? before_any : file.materials.back(), file.images);
        } catch (const Malformed& mistake) {
            diagnostics.warning({&source, mistake.offset}, mistake.message + "; this line is skipped");
        }
    }
    return file;
}

}  // namespace rt
