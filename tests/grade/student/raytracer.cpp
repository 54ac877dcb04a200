// The tests' one stand-in for a student's submission. It makes the classic mistakes that $STUDENT_HABITS lists (see
// habits.h). The grader's tests hand it in, and the tests of `diagnose` include its headers.
// Like a real submission, it uses nothing of the project.
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "mirrors.h"
#include "paths.h"

namespace {

void write_bmp(const char* path, const std::vector<unsigned char>& levels, int width, int height) {
    const int stride = (3 * width + 3) / 4 * 4;
    std::string bytes = "BM";
    for (const int field : {54 + stride * height, 0, 54, 40, width, height, 1 | 24 << 16, 0, 0, 0, 0, 0, 0}) {
        for (int i = 0; i < 4; ++i) bytes += static_cast<char>(field >> 8 * i);
    }
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x) {
            for (const int c : {2, 1, 0}) bytes += static_cast<char>(levels[3 * (y * width + x) + c]);
        }
        bytes.append(stride - 3 * width, '\0');
    }
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) throw std::runtime_error("cannot write");
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 5) throw std::runtime_error("usage: raytracer SCENE OUTPUT [WIDTH HEIGHT]");
    const char* listed = std::getenv("STUDENT_HABITS");
    const student::Habits habits{listed ? listed : ""};
    const std::string name = argv[1];
    std::ifstream file(name);
    if (name.substr(name.rfind('.') + 1) == "test") {
        const std::string text(std::istreambuf_iterator<char>(file), {});
        std::istringstream lines(text);
        const auto write = [&](auto tracer) { write_bmp(argv[2], tracer.draw(), tracer.width, tracer.height); };
        if (text.find("quadLight") == std::string::npos) {
            write(student::MirrorTracer(lines, habits));
        } else {
            write(student::PathTracer(lines, habits, 1));
        }
        return 0;
    }
    const int width = argc == 5 ? std::stoi(argv[3]) : 512, height = argc == 5 ? std::stoi(argv[4]) : 512;
    write_bmp(argv[2], student::trace_rays(student::Scene(file, habits), width, height), width, height);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
