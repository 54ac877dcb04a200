// The textbook renderer: one ray at a time, in doubles, and as plain as it can be. steps.h lists its chapters.
//
// It draws what the courses ask for, and refuses the rest by name. It shares no tracing code with the fast renderer,
// and the tests hold each against the other.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "src/reference/steps.h"

namespace rt::reference {

struct Options {
    int threads = 1;
    std::uint32_t seed = 0;
    std::optional<Rectangle> crop{};  ///< The part to draw, which must lie inside the picture.

    /// Told of each finished row, from any thread: its place in the full picture, and its linear colours.
    std::function<void(const Rectangle&, const Image&)> after_row{};
};

struct Picture {
    Image linear;  ///< Before the film's exposure and gamma.
    Bitmap bitmap;
};

/// The features of `world` that this renderer does not draw, each named as in "a texture". Empty if it draws them all.
std::vector<std::string> unknown_features(const World& world);

/// Draws `scene` by `steps`. Throws an `Error` that lists the `unknown_features`, if there are any.
Picture render(const Scene& scene, const Steps& steps, const Options& options = {});

/// Places and draws `world`, which is `graph` flattened without errors, with no step replaced. It throws likewise.
Picture render(const Graph& graph, World world, const Options& options = {});

}  // namespace rt::reference
