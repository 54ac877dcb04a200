#include "scd/assets/folder_index.h"

#include <deque>
#include <vector>

#include "framework/io/text.h"

namespace rt {
namespace {

/// The endings of `path` that are made of whole parts, in lower case and the longest first: "a/b", then "b".
std::vector<std::string> endings_of(std::string_view path) {
    std::vector<std::string> endings{lower_case(path)};
    for (std::size_t slash = 0; (slash = endings.back().find('/')) != std::string::npos;)
        endings.push_back(endings.back().substr(slash + 1));
    return endings;
}

}  // namespace

FolderIndex::FolderIndex(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::size_t count = 0;
    for (std::deque<fs::path> waiting{folder}; !waiting.empty(); waiting.pop_front()) {
        const fs::path current = waiting.front();
        std::error_code failure;
        for (fs::directory_iterator entry(current.empty() ? "." : current, failure);
             !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
            if (++count > most_entries) return;
            const fs::path path = current / entry->path().filename();
            const std::u8string utf8 = path.generic_u8string();
            const std::string text(utf8.begin(), utf8.end());
            std::error_code ignored;
            if (!entry->is_directory(ignored)) {
                const std::string& stored = *paths_.insert(text).first;
                for (const std::string& ending : endings_of(text)) paths_by_ending_[ending].insert(stored);
            } else if (!entry->is_symlink(ignored) && text[text.rfind('/') + 1] != '.') {
                waiting.push_back(path);
            }
        }
    }
}

const FolderIndex::Paths* FolderIndex::best_fits(const std::string& path) const {
    for (const std::string& ending : endings_of(path)) {
        if (const auto found = paths_by_ending_.find(ending); found != paths_by_ending_.end()) return &found->second;
    }
    return nullptr;
}

}  // namespace rt
