#include "parser/syntax.h"

#include <fmt/format.h>

#include <boost/spirit/home/x3.hpp>

#include "framework/io/limits.h"
#include "framework/platform/large_pages.h"
#include "parser/byte_set.h"
#include "parser/unclosed_list.h"

namespace rt {
namespace {

namespace x3 = boost::spirit::x3;

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

constexpr ByteSet blank = one_of(" \t\r\n\f\v");
constexpr ByteSet ascii_in_word([](char byte) { return is_ascii(byte) && !is_one_of(byte, " \t\r\n\f\v()#\"{}"); });
constexpr ByteSet non_ascii([](char byte) { return !is_ascii(byte); });
constexpr ByteSet in_line = none_of("\r\n");
constexpr ByteSet in_string = none_of("\r\n\"");
constexpr ByteSet in_braces = none_of("{}#\"");

/// Turns tokens into nodes. Open lists are on a stack of its own, so deep nesting cannot overflow the machine's.
class SyntaxBuilder {
public:
    SyntaxBuilder(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {
        constexpr std::size_t fewest_usual_bytes_per_node = 3;
        syntax_.text = source.bytes.data();
        reserve_large(syntax_.nodes, source.bytes.size() / fewest_usual_bytes_per_node);
    }

    /// Returns false past the nesting limit.
    bool open_list(const char* parenthesis) {
        if (open_lists_.size() == limits::nesting) return false;
        open_lists_.push_back(syntax_.nodes.size());
        syntax_.nodes.push_back({offset_of(parenthesis), 0});
        return true;
    }

    void close_list(const char* parenthesis) {
        if (open_lists_.empty()) {
            diagnostics_.error({&source_, offset_of(parenthesis)}, "this ')' closes nothing",
                               "there is one too many here or further up");
            return;
        }
        syntax_.nodes[open_lists_.back()].extent =
            static_cast<std::uint32_t>(syntax_.nodes.size() - open_lists_.back() - 1);
        open_lists_.pop_back();
    }

    void add_atom(const char* first, const char* end) {
        syntax_.nodes.push_back({offset_of(first), static_cast<std::uint32_t>(end - first)});
    }

    /// `stop` is the first byte that the grammar did not accept.
    std::optional<Syntax> finish(const char* stop) {
        const Place place{&source_, offset_of(stop)};
        if (place.offset == source_.bytes.size()) {
            if (open_lists_.empty()) return std::move(syntax_);
            report_unclosed_list();
        } else if (*stop == '(') {
            diagnostics_.error(place, fmt::format("lists are nested deeper than the limit of {}", limits::nesting));
        } else if (*stop == '"') {
            diagnostics_.error(place, "this string has no closing quote on its line");
        } else {
            diagnostics_.error(place, *stop == '{' ? "this '{' is never closed" : "this '}' closes nothing");
        }
        return std::nullopt;
    }

private:
    Offset offset_of(const char* position) const { return static_cast<Offset>(position - syntax_.text); }

    void report_unclosed_list() {
        const Item outermost(syntax_.text, &syntax_.nodes[open_lists_.front()]);
        const Item innermost(syntax_.text, &syntax_.nodes[open_lists_.back()]);
        while (!open_lists_.empty()) close_list(nullptr);
        const Item suspect = find_unclosed_list(outermost).value_or(innermost);
        diagnostics_.error({&source_, suspect.offset()}, "a list is still open at the end of the file",
                           "this one probably lacks its ')'");
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    Syntax syntax_;
    std::vector<std::size_t> open_lists_;
};

}  // namespace

std::optional<Syntax> parse_syntax(const Source& source, Diagnostics& diagnostics) {
    SyntaxBuilder builder(source, diagnostics);
    const auto open = [&](auto& context) { x3::_pass(context) = builder.open_list(x3::_attr(context).begin()); };
    const auto close = [&](auto& context) { builder.close_list(x3::_attr(context).begin()); };
    const auto add = [&](auto& context) { builder.add_atom(x3::_attr(context).begin(), x3::_attr(context).end()); };

    // Spaces that come with text pasted from a web page, and the byte order mark inside joined files.
    const auto wide_blank = x3::lit("\u00A0") | "\u2002" | "\u2003" | "\u2009" | "\u200B" | "\u202F" | "\uFEFF";
    const auto comment = '#' >> *in_line;
    const auto word = +(ascii_in_word | (&non_ascii >> !wide_blank >> non_ascii));
    const auto string = '"' >> *in_string >> '"';
    const auto expression = '{' >> *(in_braces | comment) >> '}';
    const auto token = x3::raw['('][open] | x3::raw[')'][close] | x3::raw[word | string | expression][add];

    const char* position = source.bytes.data();
    x3::parse(position, position + source.bytes.size(), *(blank | token | comment | wide_blank));
    return builder.finish(position);
}

}  // namespace rt
