// A scene's DAG in Graphviz's DOT language.
#pragma once

#include <string>

#include "scd/flatten/frame.h"

namespace rt {

/// Draws a node for each definition, and an arrow for each instance with its label and its transforms at `frame`.
/// Nothing is flattened, so the drawing is no larger than the scene's file.
std::string to_dot(const Frame& frame);

}  // namespace rt
