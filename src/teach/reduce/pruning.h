// Cutting parts out of a scene's text. Nothing is added, so a loader that read the scene reads what is left.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace rt {

enum class PartKind {
    shape,
    light,
    transform,
    term,     ///< A term of a material or a falloff. It is set to 0 where programs differ about its default.
    padding,  ///< Text that changes no right picture, such as a group of one or an unused colour.
};

/// Some of the parts of one kind, which are numbered in a fixed order. By default a cut takes none.
struct Cut {
    PartKind kind = PartKind::shape;
    std::size_t first = 0, count = 0;
};

struct Pruned {
    std::string text;       ///< The text has no comments, and no definitions or vertices that nothing uses.
    std::size_t parts = 0;  ///< The number of parts of the cut's kind that there were before the cut.
};

/// Numbers the parts of a scene as they are met, and says which of them go.
class PartCutter {
public:
    explicit PartCutter(const Cut& cut) : cut_(cut) {}

    bool cuts(PartKind kind) {
        if (kind != cut_.kind) return false;
        const std::size_t number = parts_++;
        return number >= cut_.first && number < cut_.first + cut_.count;
    }

    std::size_t parts() const { return parts_; }

private:
    Cut cut_;
    std::size_t parts_ = 0;
};

// The text must be that of a scene without errors.
Pruned prune_scd(const std::string& text, const Cut& cut);
Pruned prune_test(const std::string& text, const Cut& cut);

/// Returns the SCD `text` with each file's name, as it stands between quotes, replaced by `rename(name)`.
std::string with_files_renamed(const std::string& text, const std::function<std::string(const std::string&)>& rename);

}  // namespace rt
