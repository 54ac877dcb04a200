// Running the program that $RAYTRACER names (./raytracer by default), with no shell in between.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tests/scratch.h"

namespace rt::test {

struct RunOptions {
    std::string folder;  ///< The working folder. Empty for that of the tests, which is the project's root.
    std::string input;   ///< Standard input, which is a regular file.
    std::vector<std::pair<std::string, std::string>> environment;  ///< Changes to it. An empty value unsets.
    int patience_seconds = 120;  ///< A program that is still running then is killed, and `wait` throws.

    // These have no effect on Windows. A limit of 0 is none.
    std::uint64_t memory_limit = 0;     ///< Bytes of address space. Ignored under sanitizers, which need terabytes.
    std::uint64_t file_size_limit = 0;  ///< Bytes. Writing past it fails as on a full disk.
};

struct Outcome {
    int exit_code = 0;     ///< 128 plus the signal's number, if one ended the program.
    std::string out, err;  ///< Lines end in "\n" on every system.
};

/// The absolute path of the program.
std::string program_path();

/// The program while it runs. It is killed if it is not waited for.
class Program {
public:
    explicit Program(const std::vector<std::string>& arguments, const RunOptions& options = {});
    ~Program();

    void interrupt();  ///< As Ctrl-C does. On Windows it is the same as `kill`.
    void kill();
    Outcome wait();

private:
    // tests/cli/platform_posix.cpp and platform_windows.cpp have these two, `interrupt` and `kill`.
    void start(const std::vector<std::string>& arguments, const RunOptions& options);
    std::optional<int> exit_code_if_ended();

    Scratch streams_;  ///< Holds the files "in", "out" and "err".
    int patience_seconds_;
    std::intptr_t process_ = 0;  ///< 0 once it has ended.
};

inline Outcome run(const std::vector<std::string>& arguments, const RunOptions& options = {}) {
    return Program(arguments, options).wait();
}

/// Runs in `scratch`, so that arguments can be plain names.
inline Outcome run(const Scratch& scratch, const std::vector<std::string>& arguments, RunOptions options = {}) {
    options.folder = scratch.folder();
    return run(arguments, options);
}

}  // namespace rt::test
