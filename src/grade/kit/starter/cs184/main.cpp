// raytracer scene.scd picture.bmp
#include <algorithm>
#include <iostream>

#include "../support/image_file.h"
#include "../support/options.h"
#include "loader.h"
#include "tracer.h"

int main(int argc, char** argv) {
    using namespace cs184;
    try {
        const Options options = read_options(argc, argv);
        std::ifstream file = open_scene(options.scene);
        World world;
        place(load_scene(file, options.scene), Mat4{}, world);

        // The picture has the shape of the camera's window.
        const Camera& camera = world.camera;
        const double shape = std::abs((camera.top - camera.bottom) / (camera.right - camera.left));
        const int width = options.width.value_or(512);
        const int height = std::max(1, static_cast<int>(std::lround(width * shape)));

        if (options.pixel) {
            std::cout << pixel_color(world, options.pixel->x, options.pixel->y, width, height) << '\n';
        } else {
            write_image(options.image.value_or("output.bmp"), render(world, width, height));
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
