// Shrinking a scene while another program's picture of it stays wrong.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "framework/io/error.h"
#include "scd/flatten/flatten.h"
#include "scd/load.h"
#include "src/render/render.h"

namespace rt {

struct ReduceRequest {
    std::vector<std::string> command;  ///< These words come from `split_command`.
    std::string output;                ///< Where the caller will save the scene, which decides how it names files.
    std::optional<double> seconds;     ///< The limit for one run. By default it follows from the time of the first.
    LoadOptions load;
    FlattenOptions flatten;  ///< Its size is ignored: each picture has its own.
    RenderOptions render;
};

struct SceneSize {
    std::size_t shapes = 0, lights = 0, transforms = 0;
    bool operator==(const SceneSize&) const = default;
};

struct Reduction {
    enum class State {
        already_right,
        right_once_tidied,  ///< The picture is right once comments, unused parts and the old layout are gone.
        unfinished,
        finished,
    };
    State state = State::unfinished;
    std::string scene;  ///< The smallest scene so far that is drawn wrongly. It is empty if there is none.
    SceneSize before, after;
    int runs = 0, failed_runs = 0;  ///< A failed run left no picture.
};

/// The program drew no picture of the whole scene.
struct NoFirstPicture : Error {
    NoFirstPicture(const std::string& message, std::string printed) : Error(message), last_output(std::move(printed)) {}
    std::string last_output;
};

/// Returns ".test" or ".scd", the language in which `graph` is reduced. Other formats are first converted.
std::string reduced_extension(const Graph& graph);

/// Calls `after_run` again and again, and ends early once `is_interrupted`. `graph` must flatten without errors.
/// Throws `NoFirstPicture`, or `Error` if the program cannot be started.
Reduction reduce(const Graph& graph, const ReduceRequest& request,
                 const std::function<void(const Reduction&)>& after_run);

/// Returns words such as "7 shapes, 3 lights and 1 transform".
std::string to_text(const SceneSize& size);

}  // namespace rt
