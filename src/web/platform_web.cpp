// framework/platform/platform.h in a browser's worker: one thread, no signals, and files that live in memory.
#ifdef __EMSCRIPTEN__

#include "framework/platform/platform.h"

namespace rt {

int usable_cores() { return 1; }

/// The page does not keep the times of files.
std::chrono::system_clock::time_point last_written(const std::filesystem::path&) { return {}; }

File open_in_place(const std::filesystem::path& path) { return File(std::fopen(path.c_str(), "ab")); }

File create_unfinished(const std::filesystem::path& path) { return File(std::fopen(path.c_str(), "wbx")); }

void forget_unfinished(const std::filesystem::path&) {}

File create_transient(const std::filesystem::path& path) {
    File file(std::fopen(path.c_str(), "w+bx"));
    if (file) std::remove(path.c_str());
    return file;
}

bool may_write(const std::filesystem::path&) { return true; }

}  // namespace rt

#endif
