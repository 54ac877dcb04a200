// All that is known of a student's program so far, and the scenes that such a program sees.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "src/teach/courses/course.h"
#include "src/teach/mistakes/drawing.h"

namespace rt::coach {

using reference::Vector2;

/// Where a program's rays really go. A point p of its picture, measured from the centre in widths and heights, shows
/// the point scale * (p + shift / size) of the right picture. A negative scale is a flip.
struct WindowMap {
    Vector2 scale = Vector2::Ones();
    Vector2 shift = Vector2::Zero();  ///< In the program's pixels, to the right and down.

    /// A window that is this near the right size moves no edge by much more than half a pixel.
    bool has_right_size() const { return (scale.cwiseAbs() - Vector2::Ones()).cwiseAbs().maxCoeff() < 0.012; }

    /// Both points run from (0, 0) at the top left to (1, 1).
    Vector2 right_point(const Vector2& point, const Vector2& size) const {
        return scale.cwiseProduct(point - Vector2(0.5, 0.5) + shift.cwiseQuotient(size)) + Vector2(0.5, 0.5);
    }
};

/// The levels that a program gives a ray which hits nothing. A sky may have a range of them.
struct Background {
    std::array<int, 3> low{}, high{};

    bool is_black() const { return high == std::array<int, 3>{}; }
    bool holds(const std::uint8_t* levels) const;
};

/// A formula that was fitted to a picture, and is on no list.
struct FittedFormula {
    std::string_view step;  ///< The step that it belongs to.
    std::string words;
    std::function<void(reference::Steps&)> make;
    std::optional<double> gain{};  ///< This is set if the formula is the right one times a plain number.
};

/// Pixels that are passed over in the probes of earlier steps, since a fault of a later one spoils them.
struct Excuses {
    bool grazing_light = false;  ///< Those too dark where a light grazes the surface, which faulty shadow rays make so.
    bool reflections = false;    ///< Those too bright where a mirror would show another shape.
};

/// The textbook renderer, with the mistakes and measurements that make it draw what the program has drawn.
struct ProgramModel {
    Hypothesis mistakes;
    WindowMap window;
    std::array<int, 3> channels{0, 1, 2};  ///< The channels in which the program writes red, green and blue.
    Excuses excuses;
    bool takes_one_sample = false;  ///< Each pixel is known to have the colour of a single ray.
    std::vector<FittedFormula> formulas;

    bool has(std::string_view mistake) const;
    ProgramModel with(const MistakeForm* form) const;
    ProgramModel without(const MistakeForm* form) const;
};

/// Returns the most typical form of a listed mistake.
const MistakeForm* find_form(std::string_view mistake);

/// A probe's scene as the program of a model sees it, ready for either renderer.
struct ModelledScene {
    EditedScene scene;
    reference::Steps steps;
    PictureEdit picture;
    ProgramRange range;
    bool needs_textbook = false;
};

/// A probe's scene, loaded once.
class ProbeScene {
public:
    /// The size and the background are those of the program's picture. A `.test` scene's window follows the size.
    ProbeScene(const std::string& text, const std::string& extension, int width, int height,
               const Background& background);

    const Background& background() const { return background_; }
    const SceneTraits& traits() const { return traits_; }
    bool has(Part part) const { return parts_.contains(part); }

    /// Returns nothing if the model's mistakes leave the scene with an error. The result must not outlive this.
    std::optional<ModelledScene> as_seen_by(const ProgramModel& program);

private:
    std::unique_ptr<Graph> graph_;
    SceneEditor editor_;
    SceneTraits traits_;
    Background background_;
    std::set<Part> parts_;
};

/// Loads one of the courses' own scenes, which have no errors.
Graph load_probe(const std::string& text, const std::string& extension);

}  // namespace rt::coach
