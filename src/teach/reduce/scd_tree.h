// SCD as lists of words that can be edited.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rt {

/// An atom as it was written, or a list.
struct ScdTree {
    std::string atom;  ///< This is empty for a list.
    std::vector<ScdTree> items;

    bool is_list() const { return atom.empty(); }

    /// Returns the atom at a place in this list, or an empty text if there is none.
    std::string_view word(std::size_t index) const {
        return index < items.size() ? items[index].atom : std::string_view();
    }

    /// Whether this list starts with one of `keywords`, in any letter case.
    bool is(std::initializer_list<std::string_view> keywords) const;
};

/// `text` must have no syntax errors.
std::vector<ScdTree> read_statements(const std::string& text);

/// Writes a line for each statement, and for each instance of a group.
std::string write_statements(const std::vector<ScdTree>& statements);

}  // namespace rt
