// raytracer scene.test
#include <algorithm>
#include <iostream>

#include "../support/image_file.h"
#include "../support/options.h"
#include "loader.h"
#include "tracer.h"

int main(int argc, char** argv) {
    using namespace cse167;
    try {
        const Options options = read_options(argc, argv);
        std::ifstream file = open_scene(options.scene);
        Scene scene = load_scene(file, options.scene);
        if (options.width) {
            scene.height = std::max(1, scene.height * *options.width / scene.width);
            scene.width = *options.width;
        }

        if (options.pixel) {
            std::cout << pixel_color(scene, options.pixel->x, options.pixel->y) << '\n';
        } else {
            write_image(options.image.value_or(scene.output), render(scene));
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
