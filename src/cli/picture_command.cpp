#include <cstdio>
#include <iostream>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"
#include "src/teach/json.h"
#include "src/teach/mistakes/mistake.h"
#include "src/teach/picture/picture_file.h"

namespace rt {
namespace {

/// Prints one line of JSON, and returns the exit code.
int describe_picture(const std::string& path, const std::string& out, int longest_side) {
    Source source = read_source(path);
    PictureFile picture;
    try {
        picture = decode_picture(std::move(source), longest_side);
    } catch (const Error& reason) {
        print_result(json_text(Json::object({{"problem", reason.what()}})) + '\n');
        return 1;
    }
    if (!out.empty()) write_image(out, picture.bitmap);
    Json faults = Json::array();
    for (const FileFault& fault : picture.faults) {
        faults.push_back(Json::object({{"id", fault.mistake->id}, {"account", fault.account()}}));
    }
    const Bitmap& bitmap = picture.bitmap;
    print_result(
        json_text(Json::object(
            {{"format", picture.format}, {"width", bitmap.width}, {"height", bitmap.height}, {"faults", faults}})) +
        '\n');
    return 0;
}

}  // namespace

int run_picture(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer picture IMAGE [options]\n\n"
                        "Reads a picture as a buggy program may have written it, and prints its format, its size\n"
                        "and the faults of its file as JSON. Exits with 0 if it holds a whole picture, 1 if not, and\n"
                        "2 if the file could not be opened.");
    std::string path, out;
    int longest_side = limits::image_side;
    bool repeats = false;
    arguments.required("IMAGE", path);
    arguments.option("--out", "PICTURE", "write the picture that the program meant",
                     [&](const std::string& text) { out = text; });
    arguments.option("--longest-side", "N", "refuse a larger BMP, PNG or PPM without decoding it",
                     [&](const std::string& text) { longest_side = to_int(text, 1, limits::image_side); });
    arguments.flag("--repeat", repeats, "read IMAGE again after each line of input");
    arguments.parse();
    if (!out.empty()) check_out_picture(out, {path});

    int status = describe_picture(path, out, longest_side);
    for (std::string line; repeats && std::fflush(stdout) == 0 && std::getline(std::cin, line);)
        status = describe_picture(path, out, longest_side);
    return status;
}

}  // namespace rt
