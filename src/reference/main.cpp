// The reference renderer as a program, which draws the grader's expected pictures.
#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <string>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "src/reference/reference.h"

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 5) {
        fmt::print(stderr, "usage: reference SCENE OUTPUT [WIDTH HEIGHT]\n");
        return 2;
    }
    const int width = argc == 5 ? std::stoi(argv[3]) : 512, height = argc == 5 ? std::stoi(argv[4]) : 512;
    const std::string problem = rt::image_size_problem(width, height);
    if (!problem.empty()) throw rt::Error(problem);

    rt::Diagnostics diagnostics;
    const rt::Graph graph = rt::load_scene(rt::read_text(argv[1]), {}, diagnostics);
    const rt::World world = rt::flatten(graph, {.width = width, .height = height}, diagnostics);
    for (const rt::Diagnostic& diagnostic : diagnostics.take()) fmt::print(stderr, "{}", format_diagnostic(diagnostic));
    if (diagnostics.has_errors()) return 1;

    rt::write_image(argv[2], rt::reference::render(graph, world).bitmap);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "reference: %s\n", error.what());
    return 1;
}
