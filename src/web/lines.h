// From offsets in a scene's text to its lines.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "framework/io/diagnostics.h"

namespace rt::web {

/// Finds many lines of one file, each in logarithmic time.
class Lines {
public:
    explicit Lines(const Source& source) {
        const std::string& bytes = source.bytes;
        for (Offset i = 0; i < bytes.size(); ++i) {
            if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) ends_.push_back(i);
        }
    }

    /// Counts from 1. Returns nothing for `nowhere`.
    std::optional<std::ptrdiff_t> of(Offset offset) const {
        if (offset == nowhere) return std::nullopt;
        return 1 + (std::lower_bound(ends_.begin(), ends_.end(), offset) - ends_.begin());
    }

private:
    std::vector<Offset> ends_;
};

}  // namespace rt::web
