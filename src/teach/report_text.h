// What the reports of `diagnose` and `coach` share.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "src/teach/mistakes/mistake.h"

namespace rt {

/// Breaks `text` into indented lines that fit a terminal. A word that is too long stays whole.
inline std::string paragraph(std::string_view text) {
    constexpr std::size_t width = 76;
    std::string lines;
    while (!text.empty()) {
        std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
        if (end == std::string_view::npos) end = text.find(' ');
        lines += fmt::format("    {}\n", text.substr(0, end));
        text.remove_prefix(end < text.size() ? end + 1 : text.size());
    }
    return lines;
}

inline std::vector<std::string> ids_of(const std::vector<const Mistake*>& some) {
    std::vector<std::string> ids;
    ids.reserve(some.size());
    for (const Mistake* mistake : some) ids.emplace_back(mistake->id);
    return ids;
}

}  // namespace rt
