// Judges a student's program by a course's ladder: it measures what the program does at each step, and judges the later
// steps against the textbook renderer with the mistakes that it has found so far.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "src/teach/courses/course.h"
#include "src/teach/diagnose/finding.h"
#include "src/teach/picture/picture_file.h"

namespace rt::coach {

/// What a program made of one scene.
struct Attempt {
    std::optional<Bitmap> picture;
    std::string failure{};  ///< If there is no picture, these words complete "The program ...".
    std::string output{};   ///< The end of what it printed.
    std::vector<FileFault> faults{};
    bool is_untried = false;  ///< The scene may never have been given to the program.
};

/// The coach asks for each scene at most once, and only if it needs the picture.
using DrawScene = std::function<Attempt(const SceneFile&)>;

enum class Outcome { right, unwritten, wrong, blocked, failed };

std::string_view name_of(Outcome outcome);

/// A pixel that shows a step's fault.
struct WrongPixel {
    int x = 0, y = 0;              ///< In the program's picture.
    int right_x = 0, right_y = 0;  ///< The same point in the right picture of that size, which may be flipped.
    std::array<int, 3> theirs{}, expected{};
};

/// The probe that shows why a step is not right.
struct Evidence {
    SceneFile scene;
    std::optional<Bitmap> picture{};
    std::optional<WrongPixel> pixel{};
    bool has_noise = false;
};

struct StepReport {
    const Step* step = nullptr;
    Outcome outcome = Outcome::blocked;
    const Step* blocked_by = nullptr;
    double closeness = 0;  ///< How much of the step is shown to work: 1 if `right`, less if `wrong`, and otherwise 0.
    std::vector<Finding> findings{};  ///< Only a `wrong` step has any.
    std::string account{};
    std::string output{};  ///< What the program printed, if it `failed`.
    std::optional<Evidence> evidence{};
};

/// It points into its course.
struct Report {
    const Course* course = nullptr;
    std::vector<StepReport> steps;
    bool has_pictures = false;  ///< Whether the program drew anything at all.

    /// The probes with detours that were asked for and not tried. Their pictures could show more.
    std::vector<SceneFile> wanted{};

    /// Returns the first step that is neither right nor blocked, or else the first blocked one, or else null.
    const StepReport* next() const;
};

struct Request {
    std::vector<const Step*> only{};  ///< If any are given, only they and the steps that they need are judged.
    int threads = 1;
};

Report judge_program(const Course& course, const DrawScene& draw, const Request& request = {});

/// Returns a probe in the words that a loader of that dialect reads. Only SCD has any but the first.
SceneFile respelled(const SceneFile& scene, Dialect dialect);

/// Returns the dialect in which more of the steps up to the ambient term work. `draw` gets the probes in either one.
Dialect find_dialect(const Course& course, const DrawScene& draw);

/// Returns the picture that a right program draws of a probe.
Bitmap draw_right_picture(const Course& course, const SceneFile& scene, int threads);

std::string to_json(const Report& report);

/// Returns the checklist, and the next step's account and formula.
std::string to_text(const Report& report);

}  // namespace rt::coach
