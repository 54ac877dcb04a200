#include <fmt/format.h>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"
#include "src/teach/diff/difference.h"

namespace rt {
namespace {

Bitmap read_with_warnings(const std::string& path) {
    PictureFile picture = read_picture(path);
    for (const FileFault& fault : picture.faults) {
        print_message(Severity::warning, fmt::format("'{}': {}", path, fault.account()));
    }
    return std::move(picture.bitmap);
}

}  // namespace

int run_diff(std::vector<std::string> words) {
    using Text = const std::string&;
    Arguments arguments(
        std::move(words),
        "raytracer diff A B [options]\n\n"
        "Compares two images. Exits with 0 if they are alike, 1 if not, and 2 if it could not compare.");
    std::string path_a, path_b;
    std::optional<std::string> heat_map;
    DiffOptions options;
    bool as_json = false;
    arguments.required("A", path_a);
    arguments.required("B", path_b);
    arguments.option("--level", "N", "a pixel agrees if no channel differs by more (default 1)",
                     [&](Text text) { options.level = to_int(text, 0, 255); });
    arguments.option("--shift", "N", "compare with the range of B's pixels up to N away (default 0)",
                     [&](Text text) { options.shift = to_int(text, 0, 8); });
    arguments.option("--share", "PERCENT", "of pixels that must agree (default 100)", [&](Text text) {
        options.share = to_number(text.ends_with('%') ? text.substr(0, text.size() - 1) : text, 0, 100);
    });
    arguments.option("--out", "HEATMAP", "write an image of where they differ", [&](Text text) { heat_map = text; });
    arguments.flag("--json", as_json, "print JSON");
    arguments.parse();
    if (heat_map) check_out_picture(*heat_map, {path_a, path_b});

    const Bitmap a = read_with_warnings(path_a);
    const Bitmap b = read_with_warnings(path_b);
    if (a.width != b.width || a.height != b.height) {
        throw Error(fmt::format("the sizes differ: '{}' is {}x{}, and '{}' is {}x{}", path_a, a.width, a.height, path_b,
                                b.width, b.height));
    }
    const Difference difference = compare(a, b, options);
    if (heat_map) write_image(*heat_map, draw_heat_map(a, difference.comparison));
    print_result(as_json ? to_json(difference) : to_text(difference));
    return difference.is_alike() ? 0 : 1;
}

}  // namespace rt
