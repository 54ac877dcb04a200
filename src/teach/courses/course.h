// A course is a ladder of steps, in the order in which a student writes a ray tracer. Each step has a few probes, which
// are tiny scenes that show that step and as little else as they can.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "src/teach/mistakes/stage.h"

namespace rt::coach {

/// The part of a probe's picture that is judged.
enum class Aspect {
    outline,  ///< Where the shapes are, whatever their colours.
    nearest,  ///< Which of a red, a green and a blue shape each pixel shows.
    colors,   ///< The colours, by the judge's exact rule.
    shadows,  ///< The colours or, if the program's shading is not understood, only which channels are lit.
    means,    ///< The means of regions, by the judge's rule for noise.
};

inline bool is_geometry(Aspect aspect) { return aspect == Aspect::outline || aspect == Aspect::nearest; }

/// The way in which a step is judged.
enum class Method {
    comparison,    ///< Its probes are compared with the textbook renderer.
    combination,   ///< Likewise, but its probes show many features, so it is blamed only if no other step is wrong.
    file,          ///< There must be a picture, of the right size.
    window,        ///< The map from the window to the picture is fitted. The first probe that shows anything is used.
    orientation,   ///< It has no probe of its own, and takes the flips and channels that `window` found.
    edges,         ///< The outermost rows and columns are compared with their neighbours.
    antialiasing,  ///< The in-between pixels on a disc's edge are counted.
};

/// The term whose factor and exponent are fitted, if no listed mistake gives a probe's picture.
enum class Term { none, ambient, diffuse, highlight, falloff };

using Ids = std::vector<std::string_view>;

bool lists(const Ids& ids, std::string_view id);
Ids joined(Ids first, const Ids& second);

struct Probe {
    std::string name;        ///< Its files have this name.
    std::string_view shows;  ///< This completes "The probe shows ...".
    std::string scene;
    Aspect aspect = Aspect::colors;
    Ids needs{};  ///< Steps that it needs beyond those of its step. It is left out until they work.

    /// The scene as a program without the step's feature would take it. There may be several ways.
    std::vector<std::string> unwritten{};

    /// The scene with lights, for a program that draws nothing without them. Only probes of geometry have one.
    std::string lit{};

    /// Some features change only the noise. This is then the scene with the feature off, which the program draws too.
    std::string control{};
    bool lowers_noise = true;  ///< Otherwise it is enough that the feature changes the picture at all.

    bool is_special_case = false;       ///< No later probe has what it shows, so its fault casts no doubt on them.
    bool is_own_feature = false;        ///< It can be unwritten even though the step's other probes are right.
    bool counts_only_if_named = false;  ///< It shows much else too, so it counts only if a listed mistake gives it.
};

struct Step {
    std::string_view id, title;
    Stage stage = Stage::outline;
    Ids needs{};
    Ids affected_by{};  ///< It can be judged before these are written, but a fault in one of them may show in its
                        ///< probes.
    std::string_view formula;  ///< What a right program does.
    Ids absences{};            ///< The listed mistakes that only mean that this step is not written yet.
    Ids mistakes{};            ///< The other listed mistakes that belong to this step and to no other.
    Method method = Method::comparison;
    Term term = Term::none;
    std::vector<Probe> probes{};
};

struct Course {
    std::string_view id;
    std::string extension;            ///< Of its scenes.
    bool fixes_sample_place = false;  ///< A ray must go through the centre of its pixel.
    std::vector<Step> steps;          ///< A step needs only earlier ones.

    /// Returns null if there is no such step.
    const Step* find(std::string_view step) const;
};

inline constexpr std::array<std::string_view, 3> course_ids{"cs184", "cse167", "cse168"};

/// `id` is one of `course_ids`. Each seed gives the probes slightly different numbers.
Course make_course(std::string_view id, std::uint32_t seed = 0);

/// A scene that a program may be asked to draw.
struct SceneFile {
    std::string name;  ///< Without an extension.
    std::string text;
};

SceneFile main_scene(const Probe& probe);
SceneFile lit_scene(const Probe& probe);
SceneFile control_scene(const Probe& probe);

/// Returns all of the above that the probes of `step` have.
std::vector<SceneFile> scenes_of(const Step& step);

/// Returns `chosen` and all that they need, directly or not, in the ladder's order. Needs of single probes count too.
std::vector<const Step*> with_needs(const Course& course, const std::vector<const Step*>& chosen);

}  // namespace rt::coach
