#include <fmt/format.h>

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "parser/document/document.h"

#ifdef RT_MINIMAL

namespace rt {

std::optional<DocumentNode> parse_xml(const Source& source, Diagnostics& diagnostics) {
    diagnostics.error({&source}, "this raytracer was built with MINIMAL=1, which leaves out XML");
    return std::nullopt;
}

}  // namespace rt

#else

#include <pugixml.hpp>

namespace rt {
namespace {

/// The library parses in place, so a string's address gives its position.
class XmlTreeBuilder {
public:
    XmlTreeBuilder(const Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics), bytes_(with_plain_spaces(source)) {}

    std::optional<DocumentNode> build() && {
        pugi::xml_document document;
        const pugi::xml_parse_result result = document.load_buffer_inplace(
            bytes_.data(), bytes_.size(), pugi::parse_cdata | pugi::parse_escapes, pugi::encoding_utf8);
        if (!result) {
            report(result, document);
            return std::nullopt;
        }
        DocumentNode root;
        if (!copy(document.document_element(), root, 1)) return std::nullopt;
        if (const pugi::xml_node extra = document.document_element().next_sibling()) {
            diagnostics_.warning({&source_, static_cast<Offset>(extra.offset_debug())},
                                 "this is outside the root element, and is skipped with all that follows");
        }
        return root;
    }

private:
    /// The library takes any byte outside ASCII for a letter. So a pasted space becomes a part of a tag's name, which
    /// shows only at the end tag. `document` holds what was parsed, and the open elements are its last ones.
    void report(const pugi::xml_parse_result& result, const pugi::xml_document& document) {
        for (pugi::xml_node open = document.last_child(); open.type() == pugi::node_element; open = open.last_child()) {
            if (result.status != pugi::status_end_element_mismatch || describe_lookalike(open.name()).empty()) continue;
            return diagnostics_.error({&source_, offset_of(open.name())}, "no end tag matches this name");
        }
        diagnostics_.error({&source_, static_cast<Offset>(result.offset)}, describe(result));
    }

    std::string describe(const pugi::xml_parse_result& result) const {
        if (result.status != pugi::status_end_element_mismatch) {
            return fmt::format("this is not valid XML: {}", lower_case(result.description()));
        }
        const bool is_at_end = static_cast<std::size_t>(result.offset) + 1 >= bytes_.size();
        return is_at_end ? "the file ends before all its elements are closed"
                         : "this end tag does not match the element that is open";
    }

    Offset offset_of(const char* text) const { return static_cast<Offset>(text - bytes_.data()); }

    bool copy(pugi::xml_node element, DocumentNode& node, int depth) {
        node.kind = DocumentNode::Kind::element;
        node.name = element.name();
        node.name_offset = node.offset = offset_of(element.name());
        if (depth > limits::nesting) {
            diagnostics_.error({&source_, node.offset}, nested_too_deeply());
            return false;
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const Offset name = offset_of(attribute.name());
            const Offset value = *attribute.value() != 0 ? offset_of(attribute.value()) : name;
            node.children.push_back({DocumentNode::Kind::attribute, name, value, attribute.name(), attribute.value()});
        }
        const auto is_element = [](pugi::xml_node child) { return child.type() == pugi::node_element; };
        const bool holds_elements = !element.find_child(is_element).empty();
        for (const pugi::xml_node child : element.children()) {
            if (is_element(child)) {
                if (!copy(child, node.children.emplace_back(), depth + 1)) return false;
            } else if (const std::string_view text = child.value(); !text.empty()) {
                holds_elements ? skip_text(text) : append_text(text, node);
            }
        }
        return true;
    }

    void append_text(std::string_view text, DocumentNode& node) const {
        if (node.text.empty()) node.offset = offset_of(text.data());
        node.text.resize(offset_of(text.data()) - node.offset, ' ');
        node.text += text;
    }

    void skip_text(std::string_view text) {
        const std::size_t start = text.find_first_not_of(" \t\r\n");
        if (start == std::string_view::npos) return;
        diagnostics_.warning({&source_, offset_of(&text[start])}, "text between elements is skipped");
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    std::string bytes_;
};

}  // namespace

std::optional<DocumentNode> parse_xml(const Source& source, Diagnostics& diagnostics) {
    return XmlTreeBuilder(source, diagnostics).build();
}

}  // namespace rt

#endif
