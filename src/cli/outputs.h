// Checks of a command's output that are made before its work begins.
#pragma once

#include <initializer_list>
#include <string>

#include "scd/graph.h"

namespace rt {

/// Throws `Error` if `output` is the same file as `input`.
void refuse_to_replace_input(const std::string& output, const std::string& input);

/// Throws `Error` if `output` is the scene's file or one that it names.
void refuse_to_replace_input(const std::string& output, const Graph& graph);

/// Throws if `--out` could not write an 8-bit picture to `path`, or would replace one of `inputs`.
void check_out_picture(const std::string& path, std::initializer_list<std::string> inputs);

}  // namespace rt
