#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace rt {

/// Notices that files have been changed, replaced, created or removed, by looking at them when asked.
class FileWatcher {
public:
    /// From now on, also watches those of `paths` that are new to it. They need not exist.
    /// A file that was written after the last `catch_up` counts as changed, because the caller may have read it
    /// earlier.
    void add(std::span<const std::string> paths);

    bool has_changed() const;

    /// Remembers the files as they are now. Returns true if any of them had changed.
    bool catch_up();

private:
    using Time = std::chrono::system_clock::time_point;
    using Stamp = std::pair<Time, std::uintmax_t>;  ///< The time of the last write, and the size.

    static Stamp stamp_of(const std::string& path);

    Time start_ = Time::clock::now();
    std::map<std::string, Stamp> stamps_;
};

}  // namespace rt
