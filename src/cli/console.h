// All printing. Results go to standard output, and everything else to standard error. Any thread may call these.
#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "framework/io/diagnostics.h"

namespace rt {

/// The command has failed, and the reasons have been printed.
struct AlreadyReported : std::exception {};

/// `raytracer: error: text`, for a problem that has no place in a file.
void print_message(Severity severity, std::string_view text);

/// A plain line.
void print_status(std::string_view text);

/// Writes `text` as it is to standard output. `main` reports a failure.
void print_result(std::string_view text);

/// Replaces the terminal's last line. Whatever is printed next erases it.
void show_passing_line(std::string_view text);

/// Quotes `word` as a POSIX shell reads it back. Windows' shells take double quotes, which serve wherever they are
/// safe.
std::string shell_word(const std::string& word);

/// Collects the diagnostics of one scene and prints them as they come.
class Reporter {
public:
    /// If `is_strict`, warnings are errors.
    explicit Reporter(bool is_strict) : is_strict_(is_strict) {}

    Diagnostics& diagnostics() { return diagnostics_; }

    /// Prints what is new. Throws `AlreadyReported` if there has been an error.
    void flush();

private:
    Diagnostics diagnostics_;
    bool is_strict_;
    std::size_t unshown_ = 0;
};

}  // namespace rt
