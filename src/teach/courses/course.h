// A course is a ladder of steps, in the order in which a student writes a ray tracer. Each step has a few probes, which
// are tiny scenes that show that step and as little else as they can.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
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

/// A way to write the probes that does without a part of the program which does not work, so that the rest still shows.
enum class Detour {
    faceted,     ///< Each ball is made of triangles.
    sunlit,      ///< Directional lights stand in for the point lights that do not fade.
    unmirrored,  ///< Scenes that need no mirror ray have `maxdepth 0`, which not every program can draw.
};
using Detours = std::set<Detour>;

using Ids = std::vector<std::string_view>;

bool lists(const Ids& ids, std::string_view id);
Ids joined(Ids first, const Ids& second);

/// What a scene may hold, for which a program has code of its own.
enum class Part { spheres, triangles, gloss };

struct Probe {
    std::string name;   ///< Its files have this name.
    std::string shows;  ///< This completes "The probe shows ...".
    std::string scene;
    Aspect aspect = Aspect::colors;
    Ids needs{};  ///< Steps that it needs beyond those of its step. It is left out until they work.

    /// The scene as a program without the step's feature would take it. There may be several ways.
    std::vector<std::string> unwritten{};

    /// The scene with lights, for a program that draws nothing without them. Only probes of outlines have one.
    std::string lit{};

    /// Some features change only the noise. This is then the scene with the feature off, which the program draws too.
    std::string control{};
    bool lowers_noise = true;  ///< Otherwise it is enough that the feature changes the picture at all.

    /// The step's simpler probes that this one makes needless if it agrees. A right program so draws far fewer scenes.
    Ids covers{};

    /// Listed mistakes that a program may make in this probe's integrator alone. They are named, and not carried on.
    Ids suspects{};

    /// If it differs in no listed way, rays that leave a surface may go wrong in any scene that has this part.
    std::optional<Part> concerns{};

    bool is_overview = false;           ///< It serves only to cover others. If it differs, they tell why.
    bool is_special_case = false;       ///< The steps that need this one do not need what it shows.
    bool is_own_feature = false;        ///< It can be unwritten even though the step's other probes are right.
    bool has_own_window = false;        ///< Its window is not the one that the step `outline` measures.
    bool has_own_size = false;          ///< It shows three shapes at another size, where a wrong window is fitted anew.
    bool counts_only_if_named = false;  ///< It shows much else too, so it counts only if a listed mistake gives it.
};

struct Step {
    std::string_view id, title;
    Stage stage = Stage::outline;
    Ids needs{};
    Ids affected_by{};         ///< It can be judged before these are written, but their faults may show in its probes.
    std::string_view formula;  ///< What a right program does.
    Ids absences{};            ///< The listed mistakes that only mean that this step is not written yet.
    Ids mistakes{};            ///< The other listed mistakes of this step. Of two steps, the one that shows it has it.
    Method method = Method::comparison;
    Term term = Term::none;
    Detours detours{};  ///< If it does not work, one of these may let the later steps do without it.
    Detours shuns{};    ///< It is about the very part that these leave out.
    std::vector<Probe> probes{};
};

struct Course {
    std::string_view id;
    std::string extension;            ///< Of its scenes.
    bool fixes_sample_place = false;  ///< A ray must go through the centre of its pixel.
    std::vector<Step> steps;          ///< A step needs only earlier ones.
    Detours detours{};                ///< Those that its format allows.
    std::uint32_t seed = 0;

    /// Returns null if there is no such step.
    const Step* find(std::string_view step) const;
};

inline constexpr std::array<std::string_view, 3> course_ids{"cs184", "cse167", "cse168"};

/// `id` is one of `course_ids`. Each seed gives the probes slightly different numbers.
Course make_course(std::string_view id, std::uint32_t seed = 0);

/// Returns `course` with the same steps and probes, written with `detours`. A probe that they change has a longer name.
Course with_detours(const Course& course, const Detours& detours);

/// A scene that a program may be asked to draw.
struct SceneFile {
    std::string name;  ///< Without an extension.
    std::string text;
};

SceneFile main_scene(const Probe& probe);
SceneFile lit_scene(const Probe& probe);
SceneFile control_scene(const Probe& probe);

/// Returns all of the above that the probes of `step` have. Those that cover others come first, as they are drawn.
std::vector<SceneFile> scenes_of(const Step& step);

/// Returns the further scenes that detours may ask for, as one list for each step.
std::vector<std::vector<SceneFile>> detour_scenes_of(const Course& course);

/// Returns `chosen` and all that they need, directly or not, in the ladder's order. Needs of single probes count too,
/// but for those of overviews.
std::vector<const Step*> with_needs(const Course& course, const std::vector<const Step*>& chosen);

}  // namespace rt::coach
