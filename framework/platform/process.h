// Running another program, with no shell in between.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace rt {

struct ProcessOutcome {
    enum class End { exited, crashed, stopped, interrupted };
    static constexpr std::size_t kept_bytes = 2000;

    End end = End::exited;
    int exit_code = 0;
    double seconds = 0;
    std::string last_output;  ///< The end of what it wrote to either stream.
};

/// The file of this program, with links followed.
std::filesystem::path own_program();

/// From now on Ctrl-C does not end this process, but every `run_process`, so that the caller can tidy up.
void defer_interrupts();
bool is_interrupted();

/// Runs `words`, the first of which is a path or is looked for in PATH, with no input, until it ends or has had enough.
/// Whatever it started is ended with it. An empty `folder` is the working one. Throws `Error` if it cannot start.
ProcessOutcome run_process(const std::vector<std::string>& words, const std::filesystem::path& folder,
                           const std::function<bool(double seconds)>& has_had_enough);

}  // namespace rt
