// The files under a model's folder, for finding those that it names by a path from another machine.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rt {

class FolderIndex {
public:
    /// A model may lie in a home folder, so the search stops after this many entries, the nearest first.
    static constexpr std::size_t most_entries = 20'000;

    /// Does not enter hidden folders, or follow links to folders.
    explicit FolderIndex(const std::filesystem::path& folder);
    FolderIndex(const FolderIndex&) = delete;
    FolderIndex& operator=(const FolderIndex&) = delete;

    using Paths = std::set<std::string_view>;

    /// The files that have the name at the end of `path`, in any letter case. Of several, it gives those that also
    /// share the most folders with `path`. Null if there are none.
    const Paths* best_fits(const std::string& path) const;

private:
    std::set<std::string> paths_;
    std::unordered_map<std::string, Paths> paths_by_ending_;  ///< It has views of `paths_`, under keys in lower case.
};

}  // namespace rt
