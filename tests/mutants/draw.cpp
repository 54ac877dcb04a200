// The textbook renderer as a program, for the edits to be made in: draw SCENE OUTPUT WIDTH HEIGHT DEPTH
#include <string>

#include "framework/image/image_file.h"
#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "src/reference/reference.h"

namespace rt::reference {

/// A student's program works out a material's terms itself, so this does too. The scenes have no expressions.
void set_terms(const MaterialNode& given, Material& terms) {
    const Rgb color(given.color[0].constant, given.color[1].constant, given.color[2].constant);
    const double ka = given.ka.constant, kd = given.kd.constant, ks = given.ks.constant, ksm = given.ksm.constant;
    const Rgb tint = ksm * color + (1 - ksm);
    terms.ambient = {(ka * color).cast<float>()};
    terms.diffuse = {(kd * color).cast<float>()};
    terms.specular = {(ks * tint).cast<float>()};
    terms.mirror = {(ks * tint).cast<float>()};
}

}  // namespace rt::reference

int main(int argc, char** argv) {
    if (argc != 6) return 2;
    rt::Diagnostics diagnostics;
    const rt::Graph graph = rt::load_scene(rt::read_text(argv[1]), {}, diagnostics);
    rt::World world = rt::flatten(
        graph, {.width = std::stoi(argv[3]), .height = std::stoi(argv[4]), .depth = std::stoi(argv[5])}, diagnostics);
    if (diagnostics.has_errors()) return 1;
    for (std::size_t i = 0; i < graph.materials.size(); ++i)
        rt::reference::set_terms(graph.materials[i], world.materials[i]);
    rt::write_image(argv[2], rt::reference::render(graph, world).bitmap);
    return 0;
}
