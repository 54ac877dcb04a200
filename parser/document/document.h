// JSON and XML as one plain tree with source positions, so that no importer sees a library's types.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/io/diagnostics.h"

namespace rt {

/// A JSON value, or an XML element or attribute.
struct DocumentNode {
    enum class Kind : std::uint8_t { null, boolean, number, string, list, object, element, attribute };

    Kind kind = Kind::null;
    Offset name_offset = nowhere;
    Offset offset = nowhere;  ///< Where the value starts.
    std::string name;         ///< The key, tag or attribute name. Empty in a list.
    std::string text;         ///< In XML, comments are blanked out, so that words keep their positions.
    double number = 0;        ///< A boolean is stored here as 0 or 1.
    std::vector<DocumentNode> children;

    bool is_xml() const { return kind == Kind::element || kind == Kind::attribute; }
};

/// On a syntax error, or past the limit on nesting, these report it and return nothing.
std::optional<DocumentNode> parse_json(const Source& source, Diagnostics& diagnostics);
std::optional<DocumentNode> parse_xml(const Source& source, Diagnostics& diagnostics);

/// Returns the XML element that a JSON value stands for, and moves the text out of `value`. The key `_x` is the
/// attribute `x`, `_data` is the text beside attributes, a list is a repeated element, and `null` is an empty one.
DocumentNode json_as_xml(DocumentNode& value, const Source& source);

/// The source's bytes with two spaces for each non-breaking one, which text pasted from a page is full of.
std::string with_plain_spaces(const Source& source);

/// The message for a document that is nested too deeply.
std::string nested_too_deeply();

}  // namespace rt
