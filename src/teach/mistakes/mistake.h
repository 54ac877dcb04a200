// What a mistake is: words for the student, and the wrong code that makes it. The files in catalogue/ define them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/reference/steps.h"
#include "src/teach/mistakes/picture_edit.h"
#include "src/teach/mistakes/stage.h"

namespace rt {

/// The facts about a scene, and about a student's picture of it, that decide which mistakes could show there.
struct SceneTraits {
    RenderSettings settings;
    std::size_t lights = 0;
    bool has_matrix_stack = false;  ///< The scene is a `.test` file.
    bool has_fovy = false, is_square = false, has_near_window = false;
    bool has_faces = false;  ///< Some shape is not a sphere.
    bool has_meshes = false, has_radii = false, has_one_sided_lamp = false;

    bool is_speckled = false;         ///< The picture's errors are scattered, as those of acne are.
    std::optional<Color> background;  ///< The colour that the picture has where the scene's background is black.
    std::optional<Eigen::Vector2d>
        window_scale;  ///< The factors by which the picture's window is too wide and too tall.
};

/// The pictures in which `diagnose` looks for a form.
enum class SoughtIn { exact_pictures, paths, both, neither };

/// A form may stand for a range of programs whose pictures differ. A picture then fits if it lies within their range.
struct ProgramRange {
    double least_shadow_offset = 0, most_shadow_offset = 0;  ///< Both are 0 if the offset is small enough to be right.
    bool offsets_along_normal = false;                       ///< Otherwise the offset is along the shadow ray.
    bool has_shadow_acne = false, has_mirror_acne = false;   ///< Those rays may hit the surface that they leave.

    bool has_acne() const { return has_shadow_acne || has_mirror_acne; }
    bool is_wide() const { return has_acne() || most_shadow_offset > 0; }
};

struct Mistake;

/// One way of making a mistake. Most forms set just one of the edits, or `make`.
///
/// An edit of the scene or of the picture serves either renderer. `make` needs the textbook renderer, which is slower
/// and draws fewer scenes.
struct MistakeForm {
    /// The part of a program that the form gets wrong. Two forms that name the same part are never tried together.
    std::string_view part{};
    std::function<bool(const SceneTraits&)> can_show{};  ///< If this is empty, the form can show in any scene.
    SoughtIn sought_in = SoughtIn::exact_pictures;

    bool is_rare = false;           ///< Any other form that gives the same picture is named in its place.
    bool moves_everything = false;  ///< Of two such mistakes in one picture, neither alone fits it any better.
    bool changes_paths = false;     ///< Its paths differ from the right ones in more than their weights.

    std::function<std::string(const Source&)> edit_text{};
    std::function<void(Graph&, int frame)> edit_graph{};
    std::function<void(World&)> edit_world{};  ///< It may change the settings, camera, lights and materials.
    std::function<void(World&, const SceneTraits&)>
        copy_from_picture{};                        ///< It uses a value that was measured in the student's picture.
    std::function<void(reference::Steps&)> make{};  ///< It replaces steps in the table.
    PictureEdit edit_picture{};

    /// An edit of the world's shapes that has the fast renderer draw what `make` does, in scenes of every kind.
    std::function<void(World&)> edit_for_fast_renderer{};

    /// If this covers several programs, `diagnose` draws its extremes, and the edits above give just one of them.
    ProgramRange range{};

    // `mistake_forms` fills in these two.
    const Mistake* mistake = nullptr;
    bool replaces_compose = false;  ///< `make` then changes where things stand, which serves either renderer.

    bool shows_in(const SceneTraits& scene) const { return !can_show || can_show(scene); }

    bool needs_textbook() const { return make && !replaces_compose && !edit_for_fast_renderer && !range.is_wide(); }

    /// Whether the form changes the world's shapes, so that a renderer's trees must be built again.
    bool edits_geometry() const { return edit_text || edit_graph || replaces_compose || edit_for_fast_renderer; }

    /// Whether the form is purely an edit of the scene, so that all programs that have it draw the same picture.
    bool is_exact() const { return (!make || replaces_compose) && edit_picture == PictureEdit{} && !range.is_wide(); }
};

/// Each mistake is a constant that lives as long as the program.
struct Mistake {
    std::string_view id;
    std::string_view other_id{};  ///< Rubrics may also call it this.
    Stage stage;
    std::optional<Stage> second_stage{};  ///< Another stage that the mistake spoils.
    std::string_view summary;             ///< This tells the student what is wrong with the picture.
    std::string_view advice;              ///< This tells them what to look at in their code.
    std::vector<MistakeForm> forms;       ///< The most typical form comes first.
};

}  // namespace rt
