// A flattened scene, as a table or as JSON.
#pragma once

#include <functional>
#include <string_view>

#include "scd/graph.h"
#include "scd/world.h"

namespace rt {

/// Receives text piece by piece, since a listing of millions of shapes is better not held whole.
using TextSink = std::function<void(std::string_view)>;

/// These list the camera, lights and shapes of `world`, which is `graph` flattened, in the order of the scene.
void write_table(const Graph& graph, const World& world, const TextSink& write);
void write_json(const Graph& graph, const World& world, const TextSink& write);

}  // namespace rt
