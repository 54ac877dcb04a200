// Runs another ray tracer on a scene, and finds its picture.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "framework/image/image.h"
#include "framework/platform/process.h"
#include "src/teach/picture/picture_file.h"

namespace rt {

/// Splits a command at spaces that are outside quotes. Throws `Error` if it needs a shell or lacks {scene}.
std::vector<std::string> split_command(const std::string& command);

struct Drawing {
    std::optional<Bitmap> picture;  ///< A picture counts even if the program then crashed or hung.
    std::string failure;            ///< If there is no picture, these words complete "the program ...".
    ProcessOutcome outcome;
    std::vector<FileFault> faults;  ///< Those of the picture's file.
    double seconds_to_draw = 0;     ///< If the program had to be stopped, this ends at the last change to its files.
};

/// These say when to stop a program. A program that shows its picture in a window may never end.
struct TimeLimits {
    double seconds = 0;
    std::optional<double> seconds_after_picture;  ///< It is stopped once a whole picture is this old.
};

class StudentProgram {
public:
    /// Scenes get `scene_extension`. They are written to `scene_folder` if it is given, for the sake of the files that
    /// they name, and else to a temporary one.
    StudentProgram(std::vector<std::string> words, const std::string& scene_extension,
                   const std::optional<std::filesystem::path>& scene_folder);
    StudentProgram(const StudentProgram&) = delete;
    StudentProgram& operator=(const StudentProgram&) = delete;
    ~StudentProgram();

    /// Throws `Error` if the program cannot be started.
    Drawing draw(const std::string& scene, const TimeLimits& time_limits) const;

private:
    std::filesystem::path scratch_;   ///< No other process uses this folder.
    std::filesystem::path pictures_;  ///< This is emptied for each run. A program with no {image} runs in it.
    std::filesystem::path scene_;
    std::vector<std::string> words_;
    bool names_image_;
};

}  // namespace rt
