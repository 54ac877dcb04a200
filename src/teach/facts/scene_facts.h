// What the grader needs to know of a scene in order to hand it to a student's program.
#pragma once

#include <set>
#include <string>

#include "scd/graph.h"
#include "scd/world.h"

namespace rt {

struct SceneFacts {
    bool can_render = false;         ///< If this is false, the other facts are those of the part that could be read.
    std::set<std::string> keywords;  ///< The format's own words that the scene uses, in lower case.
    std::string output;              ///< The picture that the scene names. It is empty if there is none.
    std::optional<std::array<int, 2>> size;  ///< The width and height, if the scene states them.
    bool has_noise = false;                  ///< Right programs with other random numbers draw other pictures.
    std::set<std::string> files;             ///< The files that exist and that it names, or that its models name.
    std::optional<Dialect> dialect;          ///< Only an SCD scene has one.
};

/// `world` is `graph` flattened, with errors or without.
SceneFacts facts_of(const Graph& graph, const World& world, bool can_render);

std::string to_json(const SceneFacts& facts);

}  // namespace rt
