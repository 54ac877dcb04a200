// The tests' one stand-in for a student's submission. For cs184 and cse167 it is the kit's starter with its gaps
// filled, and for cse168 it has a path tracer. It makes the classic mistakes that $STUDENT_HABITS lists (see habits.h).
// The grader's tests hand it in, and the tests of `coach` and `diagnose` link it. It shares no code with the renderers.
#include <iostream>
#include <sstream>

#include "drawing.h"
#include "gaps.h"
#include "paths.h"
#include "src/grade/kit/starter/support/image_file.h"

namespace {

Image draw_paths(std::istream& file) {
    student::PathTracer tracer(file, student::habits(), 1);
    const std::vector<unsigned char> levels = tracer.draw();
    Image image(tracer.width, tracer.height);
    for (int i = 0; i < tracer.width * tracer.height; ++i)
        image.at(i % tracer.width, i / tracer.width) = {levels[3 * i], levels[3 * i + 1], levels[3 * i + 2]};
    return image;
}

Image draw(const std::string& name, int width, int height) {
    std::ifstream file(name);
    if (name.substr(name.rfind('.') + 1) != "test") return student::draw_scd(file, student::habits(), width, height);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    std::istringstream lines(text);
    const bool has_lamps = text.find("quadLight") != std::string::npos;
    return has_lamps ? draw_paths(lines) : student::draw_test(lines, student::habits());
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 5) throw std::runtime_error("usage: raytracer SCENE OUTPUT [WIDTH HEIGHT]");
    const Image image = argc == 5 ? draw(argv[1], std::stoi(argv[3]), std::stoi(argv[4])) : draw(argv[1], 512, 512);
    // It is a BMP whatever its name, so that tests can break the rule on the picture's format.
    if (!(std::ofstream(argv[2], std::ios::binary) << image_file::encode_bmp(image) << std::flush))
        throw std::runtime_error("cannot write");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
