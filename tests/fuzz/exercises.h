// What the fuzzers do with an input. `make test` does the same with every file in seeds/, which keeps past findings.
// Each function throws `Violation` if the code under test breaks one of its promises.
#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "framework/io/diagnostics.h"

namespace rt::fuzz {

struct Violation : std::logic_error {
    using std::logic_error::logic_error;
};

inline void require(bool is_kept, const char* promise) {
    if (!is_kept) throw Violation(promise);
}

/// Formats what was reported, as the command line would.
void check_reports(Diagnostics& diagnostics);

void exercise_expression(const Source& source);
void exercise_mesh(const Source& source);
void exercise_mtl(const Source& source);
void exercise_image(const Source& source);

/// Renders a few pixels of the scene as it is, as the SCD writer gives it, and with the path tracer.
void exercise_scene(const Source& source);

/// As `exercise_mesh`, and then renders a few pixels of the mesh as a whole scene.
void exercise_model(const Source& source);

/// As `exercise_mtl`, and then renders a few pixels of a ball of the first material, without its images.
void exercise_material(const Source& source);

/// The name is also that of a folder in seeds/, and the extension that inputs are given.
struct Target {
    std::string_view name;
    void (*exercise)(const Source&);

    void run(std::string_view bytes) const {
        exercise({"tests/fuzz/seeds/input." + std::string(name), std::string(bytes)});
    }
};

inline constexpr std::array<Target, 17> targets{{
    {"scd", exercise_scene},
    {"expression", exercise_expression},
    {"obj", exercise_model},
    {"mtl", exercise_material},
    {"ply", exercise_model},
    {"smf", exercise_model},
    {"stl", exercise_model},
    {"bmp", exercise_image},
    {"ppm", exercise_image},
    {"tga", exercise_image},
    {"hdr", exercise_image},
    {"exr", exercise_image},
    {"png", exercise_image},
    {"jpg", exercise_image},
    {"test", exercise_scene},
    {"json", exercise_scene},
    {"xml", exercise_scene},
}};

}  // namespace rt::fuzz
