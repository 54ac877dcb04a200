// The graph at one moment.
#pragma once

#include <string>
#include <vector>

#include "framework/io/diagnostics.h"
#include "scd/graph.h"

namespace rt {

/// Turns the graph's values into numbers, and reports problems at their place in its source.
class Frame {
public:
    /// Evaluates every expression once.
    Frame(const Graph& graph, int number, Diagnostics& diagnostics);

    const Graph& graph() const { return graph_; }
    Time time() const { return time_; }

    /// A result that is not finite is reported, and taken as 1 so that it causes no further errors.
    double number(const Value& value) const { return value.is_constant() ? value.constant : result_of(value); }
    float single(const Value& value) const;
    float non_negative(const Value& value, std::string_view key) const;
    Color color(const Triple& values) const;

    /// An error says at which frame it happens, unless that is frame 0.
    void error(Offset offset, const std::string& message, std::string hint = {}) const;
    void warning(Offset offset, std::string message, std::string hint = {}) const;
    void note(Offset offset, std::string message) const;

    /// This includes the errors that were found while the scene was read.
    bool has_errors() const { return diagnostics_.has_errors(); }

private:
    double result_of(const Value& value) const;

    const Graph& graph_;
    Diagnostics& diagnostics_;
    Time time_;
    std::vector<double> results_;
};

}  // namespace rt
