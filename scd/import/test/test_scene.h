#pragma once

#include <memory>

#include "framework/io/diagnostics.h"
#include "scd/graph.h"

namespace rt {

/// Translates the `.test` scenes of Berkeley's later CS184 and UCSD's CSE 167 and CSE 168.
/// The graph has no root after an error.
Graph import_test(const std::shared_ptr<const Source>& source, Diagnostics& diagnostics);

/// The words that can start a line of one.
std::vector<std::string_view> test_keywords();

/// What one of those takes, such as "x y z radius". It is empty if that is nothing.
std::string_view test_usage(std::string_view keyword);

}  // namespace rt
