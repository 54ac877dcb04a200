// Draws what a program with given mistakes would draw.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "scd/flatten/flatten.h"
#include "src/render/render.h"
#include "src/teach/diagnose/mistakes/mistake_forms.h"
#include "src/teach/judge/student_model.h"

namespace rt {

/// The mistakes of `hypothesis` that need another `SceneAccel`. Hypotheses that agree in them are quick to try in a
/// row.
Hypothesis geometry_of(Hypothesis hypothesis);

class Imitator : public StudentModel {
public:
    /// `graph` must flatten with `flatten_options` without errors, and must outlive this.
    Imitator(const Graph& graph, FlattenOptions flatten_options, const RenderOptions& render_options);
    ~Imitator() override;

    /// Makes the mistakes of `hypothesis` from now on. False if the scene cannot be drawn with them.
    bool adopt(const Hypothesis& hypothesis);

    const Habits& habits() const { return habits_; }

    /// With the adopted edits. Changes to it last until the next `adopt`.
    World& world();
    const SceneAccel& accel() const;

    /// The scene's own, without any mistake.
    const RenderSettings& settings() const;

    /// Those of the scene are filled in, and those of the picture are for the caller to add.
    Clues& clues() { return clues_; }

    /// The forms that could show in this scene and picture.
    std::vector<const MistakeForm*> forms_worth_trying() const;

    /// The manners between which the adopted program's may lie. The first is the likeliest.
    std::vector<Manner> manners() const;

    /// The model's variants are those manners.
    Traits traits() const override;
    Image draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) override {
        return draw_in_manner(area, lattice, manners()[variant]);
    }
    Image draw_in_manner(const Rectangle& area, const Lattice& lattice, const Manner& manner);

private:
    struct Scene;
    const Graph* read_edited(const MistakeForm& form);
    std::unique_ptr<Scene> build(const Hypothesis& geometry);
    Image render(const RenderOptions& options, const Manner& manner);
    void add_leaked_highlights(Image& points, const RenderOptions& options);

    const Graph& graph_;
    FlattenOptions flatten_options_;
    RenderOptions render_options_;
    AccelCache accel_cache_;
    std::map<const MistakeForm*, std::optional<Graph>> reread_;  ///< By the edit of the text. Absent after an error.
    std::optional<Texture> backdrop_;
    std::unique_ptr<Scene> right_, altered_;  ///< With no mistake of geometry, and with the latest.
    Scene* scene_ = nullptr;                  ///< One of those two.
    Habits habits_;
    Clues clues_;
    double small_offset_ = 0;
    std::vector<double> radii_;    ///< Per shape.
    bool can_have_flaws_ = false;  ///< Whether `render_flawed` knows all that the scene has.
};

}  // namespace rt
