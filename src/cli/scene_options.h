// The options that several commands share, and opening a scene with them.
#pragma once

#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "src/cli/arguments.h"
#include "src/cli/console.h"
#include "src/render/render.h"

namespace rt {

struct SceneOptions {
    LoadOptions load;
    FlattenOptions flatten;
    bool has_frame = false;  ///< Whether `--frame` was given.
    bool strict = false;
};

/// `--dialect`, `--strict` and the rest that change how a file is read and what is accepted.
void add_load_options(Arguments& arguments, SceneOptions& options);

/// Those, and `--size`, `--samples`, `--depth`, `--frame`, `--camera` and the rest that change the world.
void add_scene_options(Arguments& arguments, SceneOptions& options);

/// `--seed`, `--threads` and `--isa`. Sets the default number of threads.
void add_render_options(Arguments& arguments, RenderOptions& options);

/// Throws `UsageError` if `--samples` makes no grid and the scene's integrator needs one.
void check_samples(const FlattenOptions& options, const World& world);

struct OpenScene {
    Graph graph;
    World world;
};

/// Loads and flattens a scene, and prints its diagnostics. Throws if it cannot be rendered.
OpenScene open_scene(const std::string& path, const SceneOptions& options);

/// The same, for a command that can do with what could be read. The second value is false if there were errors.
std::pair<OpenScene, bool> open_scene_despite_errors(const std::string& path, const SceneOptions& options);

}  // namespace rt
