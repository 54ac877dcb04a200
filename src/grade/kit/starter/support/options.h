// The command line.
#pragma once

#include <optional>

#include "image.h"
#include "words.h"

struct Options {
    struct Place {
        int x, y;
    };

    std::string scene;
    std::optional<std::string> image;
    std::optional<int> width;
    std::optional<Place> pixel;
};

/// Throws, with a description of the command line, if the arguments do not fit it.
inline Options read_options(int argc, char** argv) {
    const std::string usage =
        "usage: raytracer SCENE [IMAGE] [--width W] [--pixel X Y]\n"
        "  IMAGE        the .bmp or .png to write\n"
        "  --width W    draw W pixels wide, and keep the picture's shape\n"
        "  --pixel X Y  trace only this pixel, counted from the top left, and print its colour";
    Options options;
    std::vector<std::string> files;
    for (int i = 1; i < argc; ++i) {
        const std::string argument = argv[i];
        const auto next_number = [&](int least) {
            if (++i == argc) throw std::runtime_error(usage);
            return Word{argv[i], argument}.whole_number(least, Image::longest_side);
        };
        if (argument == "--width") {
            options.width = next_number(1);
        } else if (argument == "--pixel") {
            options.pixel = Options::Place{next_number(0), next_number(0)};
        } else if (argument[0] == '-') {
            throw std::runtime_error(usage);
        } else {
            files.push_back(argument);
        }
    }
    if (files.empty() || files.size() > 2) throw std::runtime_error(usage);
    options.scene = files[0];
    if (files.size() == 2) options.image = files[1];
    return options;
}
