// The scene that one worker of the page holds, from its file to its trees.
#pragma once

#include <optional>
#include <string>

#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "src/render/render.h"
#include "src/web/orbit.h"

namespace rt::web {

/// Lower than `rt::limits`, since each worker has a copy of the scene and at most 2 GiB.
inline constexpr std::uint64_t most_instances = 2'000'000;
inline constexpr int most_pixels = 4096 * 4096;

/// Throws `Error` past `most_pixels`.
void check_picture_size(int width, int height);

/// One frame of a graph, flattened.
class Shot {
public:
    /// `diagnostics` holds the problems of loading. `graph` and `cache` must outlive this.
    Shot(const Graph& graph, FlattenOptions options, Diagnostics diagnostics, AccelCache& cache);
    Shot(const Shot&) = delete;

    const Graph& graph() const { return graph_; }
    const FlattenOptions& options() const { return options_; }
    const Diagnostics& diagnostics() const { return diagnostics_; }
    const World& world() const { return world_; }
    AccelCache& cache() const { return cache_; }

    /// As the scene has it, whatever `aim` did.
    const Camera& own_camera() const { return own_camera_; }

    /// Throws `Error` if the scene has errors.
    const SceneAccel& accel();

    /// Moves the camera from its own place. A `coarseness` above 0 asks for a draft, with one sample and with the
    /// picture's sides divided by it.
    void aim(const Orbit& orbit, int coarseness, Pass pass);

    /// Renders a pass that is about shapes alone, through any camera. It has no lights and no bounces.
    Image geometry_pass(const Camera& camera, int width, int height, int samples, Pass pass);

private:
    const Graph& graph_;
    FlattenOptions options_;
    Diagnostics diagnostics_;
    AccelCache& cache_;
    World world_;
    Camera own_camera_;
    RenderSettings own_settings_;
    std::optional<SceneAccel> accel_;
};

struct Workbench {
    Workbench(const std::string& path, const LoadOptions& options);

    Diagnostics diagnostics;
    Graph graph;
    AccelCache cache;
    std::optional<Shot> shot;
};

}  // namespace rt::web
