// Draws a scene as a program with given mistakes would.
#pragma once

#include <map>
#include <memory>

#include "scd/flatten/flatten.h"
#include "src/render/options.h"
#include "src/teach/mistakes/mistakes.h"

namespace rt {

/// Returns the picture of a program that makes each of `mistakes`, in its most typical form that can show in the scene.
/// A mistake that has no such form changes nothing.
///
/// The textbook renderer draws if it knows the scene, and otherwise the fast one. Throws `Error` if a mistake needs the
/// textbook renderer and that refuses the scene. `graph` must flatten with `flatten_options` without errors.
Bitmap draw_with_mistakes(const Graph& graph, const FlattenOptions& flatten_options,
                          std::span<const Mistake* const> mistakes, const RenderOptions& options = {});

// `diagnose` draws parts of many hypotheses, from the same pieces.

/// `world` is `graph` flattened. The traits that describe a student's picture are left for the caller to fill in.
SceneTraits traits_of_scene(const Graph& graph, const World& world);

/// A scene after the mistakes that change its text, its graph or its walk.
struct EditedScene {
    const Graph* graph = nullptr;
    std::unique_ptr<Graph> own_graph;  ///< It holds `graph`, if that is an edited copy.
    World world;
};

class SceneEditor {
public:
    /// `graph` must outlive the editor, and the editor must outlive the scenes that it builds.
    SceneEditor(const Graph& graph, FlattenOptions options) : graph_(graph), options_(std::move(options)) {}

    /// Returns nothing if the mistakes leave the scene with an error.
    std::optional<EditedScene> build(const Hypothesis& hypothesis);

private:
    const Graph* read_edited(const MistakeForm& form);

    const Graph& graph_;
    FlattenOptions options_;
    std::map<const MistakeForm*, std::optional<Graph>> reread_;  ///< Each edit of the text is read only once.
};

/// Makes those edits of `form` that leave the shapes where they are.
void make_mistake(const MistakeForm& form, const SceneTraits& traits, World& world, reference::Steps& steps,
                  PictureEdit& picture);

}  // namespace rt
