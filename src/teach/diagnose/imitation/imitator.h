// The model of a student's program that `diagnose` gives to the judge: a right renderer with some mistakes.
#pragma once

#include <memory>
#include <vector>

#include "src/render/pixel_survey.h"
#include "src/teach/diagnose/imitation/variants.h"
#include "src/teach/judge/student_model.h"
#include "src/teach/mistakes/drawing.h"

namespace rt {

/// Returns the mistakes of `hypothesis` that change the shapes. Hypotheses that agree in those share their trees, so
/// they are quick to try one after the other.
Hypothesis geometry_of(Hypothesis hypothesis);

/// It draws with the fast renderer where it can, and with the textbook renderer where a step has to be replaced.
class Imitator : public StudentModel {
public:
    /// `graph` must flatten with `flatten_options` without errors, and must outlive the imitator.
    Imitator(const Graph& graph, FlattenOptions flatten_options, const RenderOptions& render_options);
    ~Imitator() override;

    /// Makes the mistakes of `hypothesis` from now on. Returns false if the scene cannot be drawn with them.
    bool adopt(const Hypothesis& hypothesis);

    /// Returns the range of programs for which the adopted hypothesis stands.
    const ProgramRange& range() const { return range_; }

    /// Returns the world with the adopted edits. A change to it lasts until the next `adopt`.
    World& world();
    const SceneAccel& accel() const;

    /// Returns the scene's own settings, without any mistake.
    const RenderSettings& settings() const { return scene_traits_.settings; }

    /// Returns true if the picture shows a place where two shapes lie in one plane. Either of them is right there.
    bool shows_ties() const { return shows_ties_; }

    /// The traits of the scene are filled in, and the caller adds those of the picture.
    SceneTraits& scene_traits() { return scene_traits_; }

    /// Returns the forms that could show in this scene and picture, and that the imitator can draw. A form that
    /// moves shapes needs new trees, which is slow, so it is left out if the outlines show that none has moved.
    std::vector<const MistakeForm*> forms_worth_trying(bool are_shapes_in_place) const;

    Traits traits() const override;
    Image draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) override {
        return draw_variant(area, lattice, variants_[variant]);
    }
    Image draw_variant(const Rectangle& area, const Lattice& lattice, const Variant& variant);

    /// Returns the levels that a program stores in those pixels, if it has one ray through the centre of each.
    std::vector<Color> draw_centers(std::span<const PixelPlace> places, std::size_t variant);

private:
    struct Prepared;
    std::unique_ptr<Prepared> prepare(const Hypothesis& geometry);
    void compare_renderers();
    bool needs_textbook(const Variant& variant) const;
    const reference::Scene& textbook_scene();
    Image render_fast(const Rectangle& area, const Lattice& lattice, const Variant& variant);
    Image trace_centers(std::span<const PixelPlace> places, const Variant& variant);
    Rectangle before_flips(const Rectangle& area) const;
    void finish(Image& points, const Lattice& lattice) const;
    void add_leaked_highlights(Image& points, const RenderOptions& options);

    SceneEditor editor_;
    RenderOptions render_options_;
    AccelCache accel_cache_;
    std::shared_ptr<reference::MeshTrees> mesh_trees_ = std::make_shared<reference::MeshTrees>();
    std::optional<Texture> backdrop_;
    std::unique_ptr<Prepared> right_, altered_;  ///< The right shapes, and those of the latest wrong geometry.
    Prepared* scene_ = nullptr;                  ///< It points to one of those two.
    SceneTraits scene_traits_;
    double small_offset_ = 0;
    bool suits_textbook_ = false;  ///< Whether the textbook renderer draws all that shows in the scene.
    bool shows_ties_ = false;

    // These follow from the adopted hypothesis.
    reference::Steps steps_;
    bool needs_textbook_ = false;
    PictureEdit picture_edit_;
    ProgramRange range_;
    std::vector<Variant> variants_;
};

}  // namespace rt
