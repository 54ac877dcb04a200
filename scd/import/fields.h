// Typed access to a JSON or XML document, with located errors.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "parser/document/document.h"
#include "scd/graph.h"

namespace rt {

/// What the fields of one document share. It notes what was read, so that the rest can be reported.
struct Reading {
    const Source& source;
    Diagnostics& diagnostics;
    std::vector<bool> was_read = std::vector<bool>(source.bytes.size() + 1);  ///< Indexed by `name_offset`.
    std::set<std::string_view> known_names = {};
    bool has_failed = false;
};

/// A node of a document, or the absence of one. Reading an absent field gives the fallback. Reading a bad one
/// reports it and gives the fallback too, so that one run finds every mistake.
class Field {
public:
    Field(Reading& reading, const DocumentNode* node);

    explicit operator bool() const { return node_ != nullptr; }
    std::string_view name() const { return node_->name; }
    Offset offset() const { return node_ ? node_->name_offset : nowhere; }

    /// The member, child element or attribute. `name` must outlive the reading.
    Field operator[](std::string_view name) const;
    Field required(std::string_view name) const;

    /// The children that have one of `names`, in order.
    std::vector<Field> all(std::initializer_list<std::string_view> names) const;
    std::vector<Field> items() const;  ///< The items of a JSON list.

    /// Accepts this field, or the children whose names start with `prefix`, without reading them.
    void ignore() const;
    void ignore_all(std::string_view prefix) const;

    struct Word {
        std::string_view text;
        Offset offset;
    };
    /// Returns the text, and in XML without the white space around it.
    Word text() const;
    std::vector<Word> words() const;

    std::vector<Value> numbers() const;
    std::vector<Value> numbers(std::size_t count) const;  ///< Missing ones are reported, and are 0.
    Value number(double fallback = 0) const;
    Triple triple(double fallback = 0) const;
    bool flag(bool fallback = false) const;
    int integer(int least, int most, int fallback = 0) const;
    double within(Value value, double least, double most) const;
    int to_integer(Value value, int least, int most) const;

    /// The meaning of the field's word, in any letter case.
    template <class T>
    T choice(std::initializer_list<std::pair<std::string_view, T>> meanings, T fallback) const {
        std::vector<std::string_view> spellings;
        for (const auto& meaning : meanings) spellings.push_back(meaning.first);
        const std::optional<std::size_t> index = choose(spellings);
        return index ? meanings.begin()[*index].second : fallback;
    }

    void error(Offset offset, std::string message, std::string hint = {}) const;
    void warning(Offset offset, std::string message) const;

    /// Warns of everything below that was not read. `unsupported` lists names that the format has and we do not.
    void report_unread(std::initializer_list<std::string_view> unsupported = {}) const;

private:
    /// True if the field is there and, in JSON, is of `kind`.
    bool is(DocumentNode::Kind kind) const;
    std::optional<std::size_t> choose(std::span<const std::string_view> spellings) const;

    Reading* reading_;
    const DocumentNode* node_;
};

}  // namespace rt
