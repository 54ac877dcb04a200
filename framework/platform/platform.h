// What differs between operating systems. No other file calls POSIX or Windows.
#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace rt {

/// Call first in `main`. Makes paths and the console UTF-8, and has Ctrl-C remove unfinished output files.
void prepare_process();

/// The cores that this process may use.
int usable_cores();

bool stderr_is_terminal();

/// To a fraction of a second, which mingw-w64's `last_write_time` is not. The clock's epoch if there is no such file.
std::chrono::system_clock::time_point last_written(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Each of the functions below sets `errno` when it gives null or false. Files are binary.

/// Opens a pipe, a device or a redirected stream for writing, and keeps what it holds.
File open_in_place(const std::filesystem::path& path);

/// Creates a file that must not exist yet. Ctrl-C removes it until `forget_unfinished` is called.
File create_unfinished(const std::filesystem::path& path);
void forget_unfinished(const std::filesystem::path& path);

/// Creates a file for writing and reading back, which the system removes when it is closed or the process ends.
File create_transient(const std::filesystem::path& path);

/// True if this user may write to the existing file.
bool may_write(const std::filesystem::path& path);

}  // namespace rt
