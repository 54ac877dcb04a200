#include "src/cli/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "framework/io/text.h"
#include "framework/platform/platform.h"

namespace rt {
namespace {

bool uses_color() {
    const char* refusal = std::getenv("NO_COLOR");
    return stderr_is_terminal() && (refusal == nullptr || *refusal == '\0');
}

void write_to_stderr(std::string_view text, bool is_passing) {
    static std::mutex writing;
    static std::size_t passing_width = 0;
    const std::scoped_lock lock(writing);
    const std::string eraser = passing_width > 0 ? fmt::format("\r{:{}}\r", "", passing_width) : "";
    std::fputs(fmt::format("{}{}", eraser, text).c_str(), stderr);
    std::fflush(stderr);
    passing_width = is_passing ? text.size() : 0;
}

}  // namespace

void print_message(Severity severity, std::string_view text) {
    write_to_stderr(format_diagnostic({severity, {.path = "raytracer"}, std::string(text)}, uses_color()), false);
}

void print_status(std::string_view text) { write_to_stderr(printable(text) + '\n', false); }

void print_result(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void show_passing_line(std::string_view text) { write_to_stderr(text, true); }

void Reporter::flush() {
    std::vector<Diagnostic> news = diagnostics_.take();
    const auto position = [](const Diagnostic& diagnostic) {
        const Excerpt& in_scene = diagnostic.included_from ? *diagnostic.included_from : diagnostic.where;
        return std::pair(in_scene.line - 1, in_scene.column);  // Line 0, the file as a whole, wraps round to last.
    };
    std::stable_sort(news.begin(), news.end(), [&](const auto& a, const auto& b) { return position(a) < position(b); });
    for (Diagnostic& diagnostic : news) {
        if (is_strict_ && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
        write_to_stderr(format_diagnostic(diagnostic, uses_color()), false);
    }

    const auto unshown = [&](Severity severity) {
        return diagnostics_.count(severity) - std::min(diagnostics_.count(severity), Diagnostics::kept_per_severity);
    };
    if (const std::size_t total = unshown(Severity::warning) + unshown(Severity::error); total > unshown_) {
        unshown_ = total;
        print_message(Severity::note, fmt::format("{} more warnings and {} more errors are not shown",
                                                  unshown(Severity::warning), unshown(Severity::error)));
    }
    if (diagnostics_.has_errors() || (is_strict_ && diagnostics_.count(Severity::warning) > 0)) throw AlreadyReported();
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("_-+=./:").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
    if (word.find_first_of("\"$`!%") == std::string::npos && word.find("\\\\") == std::string::npos &&
        !word.ends_with('\\')) {
        return '"' + word + '"';
    }
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

}  // namespace rt
