// Problems found in users' files. Libraries collect them here; only the command line prints them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "framework/io/source.h"

namespace rt {

enum class Severity { note, warning, error };

/// The word that starts at `offset`, or the file as a whole if that is `nowhere`.
struct Place {
    const Source* source = nullptr;
    Offset offset = nowhere;
};

/// A `Place` as a person reads it. It outlives its source.
struct Excerpt {
    std::string path;
    std::size_t line = 0;          ///< It counts from 1, and is 0 for the file as a whole.
    std::size_t column = 0;        ///< It counts characters, from 1.
    std::string text;              ///< The line, printable and cut to fit a screen.
    std::size_t caret_indent = 0;  ///< Characters of `text` before the word.
    std::size_t caret_width = 0;
};

struct Diagnostic {
    Severity severity = Severity::error;
    Excerpt where;
    std::string message;
    std::string hint;                      ///< Shown beside the caret. It may hold several lines.
    std::optional<Excerpt> included_from;  ///< The scene line that named the file of `where`.
};

/// Keeps the first problems of each severity and counts the rest. A repeat of the same problem is ignored.
class Diagnostics {
public:
    static constexpr std::size_t kept_per_severity = 50;

    /// With no `hint`, a pasted curly quote or the like in the line is pointed out.
    void report(Severity severity, Place place, std::string message, std::string hint = {});
    void error(Place place, std::string message, std::string hint = {});
    void warning(Place place, std::string message, std::string hint = {});

    /// While set, every report also names this place, from which the file being read was included.
    void set_includer(std::optional<Place> place) { includer_ = place; }

    std::size_t count(Severity severity) const { return counts_[static_cast<int>(severity)]; }
    bool has_errors() const { return count(Severity::error) > 0; }

    /// False once more reports of `severity` are only counted, so that a costly hint can be left out.
    bool has_room(Severity severity) const { return count(severity) < kept_per_severity; }

    /// Returns the reports that were kept since the last call. They still count, and repeats of them are still ignored.
    std::vector<Diagnostic> take();

private:
    std::vector<Diagnostic> kept_;
    std::unordered_set<std::size_t> fingerprints_;
    std::size_t counts_[3] = {};
    std::optional<Place> includer_;
};

Excerpt excerpt_at(Place place);

/// `path:line:column: severity: message`, then the line and a caret. Ends with a line end.
std::string format_diagnostic(const Diagnostic& diagnostic, bool in_color = false);

}  // namespace rt
