#include "tests/unit/render/probe.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace rt::test {

const std::string tile_geometry =
    "(v -1 -1 0) (v 1 -1 0) (v 1 1 0) (v -1 1 0) (vt 0 0) (vt 1 0) (vt 1 1) (vt 0 1) (f 1 2 3) (f 1 3 4)";

const std::string box_geometry =
    "(v -1 -1 -1) (v 1 -1 -1) (v 1 1 -1) (v -1 1 -1) (v -1 -1 1) (v 1 -1 1) (v 1 1 1) (v -1 1 1)"
    "(f 5 6 7 8) (f 4 3 2 1) (f 1 2 6 5) (f 2 3 7 6) (f 3 4 8 7) (f 4 1 5 8)";

std::string Probe::text() const {
    constexpr std::string_view props = R"(
        (Settings (size 1 1) (samples 1) {})
        (Camera probe {})
        (Sphere ball (material m)) (Mesh tile (material m) {}) (Mesh box (material m) {})
        (Light sun (type directional) (color 1 1 1))
        (Light sky (type ambient) (color 1 1 1))
        (Light bulb (type point) (color 1 1 1))
        (Material glowing (color 1 .5 .25) (ka 1)) (Sphere glow (material glowing))
        (Material black) (Sphere stone (material black))
    )";
    return scene_text(fmt::format(props, settings, camera, tile_geometry, box_geometry) + definitions,
                      fmt::format("(I eye probe {}) {}", eye, instances));
}

void check_color(const Probe& probe, const Color& expected, double tolerance) {
    check_every_pixel(probe.text(), expected, tolerance);
}

void check_every_pixel(std::string_view text, const Color& expected, double tolerance) {
    const World world = world_of(text);
    const Color margin = static_cast<float>(tolerance) * expected.abs().max(1);
    const auto spelled = [](const Color& color) { return fmt::format("({} {} {})", color[0], color[1], color[2]); };
    for (const Isa isa : supported_isas()) {
        const Image image = image_of(world, {.isa = isa});
        int wrong_pixels = 0;
        std::string example;
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                const Color actual = color_at(image, x, y);
                if (((actual - expected).abs() <= margin).all() || wrong_pixels++ > 0) continue;
                example = fmt::format("on {}, pixel {} {} is {} and not {}, in {}", name_of(isa), x, y, spelled(actual),
                                      spelled(expected), text);
            }
        }
        CHECK_MESSAGE(wrong_pixels == 0, example);
    }
}

}  // namespace rt::test
