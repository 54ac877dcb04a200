#include "src/teach/reduce/delta_debugging.h"

#include <unordered_set>

namespace rt {
namespace {

class Minimizer {
public:
    Minimizer(std::string text, Prune prune, const StaysWrong& stays_wrong)
        : text_(std::move(text)), prune_(prune), stays_wrong_(stays_wrong), tried_{std::hash<std::string>()(text_)} {}

    std::string run() {
        using enum PartKind;
        for (bool has_shrunk = true; has_shrunk;) {
            has_shrunk = false;
            for (const PartKind kind : {light, shape, padding, term, transform})
                has_shrunk |= cut_all_that_can_go(kind);
        }
        return text_;
    }

private:
    std::size_t count(PartKind kind) const { return prune_(text_, {kind}).parts; }

    bool try_cut(const Cut& cut) {
        std::string smaller = prune_(text_, cut).text;
        if (!tried_.insert(std::hash<std::string>()(smaller)).second || !stays_wrong_(smaller)) return false;
        text_ = std::move(smaller);
        return true;
    }

    /// Tries all at once, then halves, then quarters, and so on.
    bool cut_all_that_can_go(PartKind kind) {
        bool has_shrunk = false;
        std::size_t parts = count(kind);
        for (std::size_t length = parts; length > 0; length = length == 1 ? 0 : (std::min(length, parts) + 1) / 2) {
            for (std::size_t first = 0; first < parts;) {
                if (try_cut({kind, first, length})) {
                    has_shrunk = true;
                    parts = count(kind);
                } else {
                    first += length;
                }
            }
        }
        return has_shrunk;
    }

    std::string text_;
    Prune prune_;
    const StaysWrong& stays_wrong_;
    std::unordered_set<std::size_t> tried_;  ///< The hashes of the scenes that have been tried.
};

}  // namespace

std::string minimize(std::string text, Prune prune, const StaysWrong& stays_wrong) {
    return Minimizer(std::move(text), prune, stays_wrong).run();
}

}  // namespace rt
