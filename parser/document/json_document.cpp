#include <fmt/format.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <utility>

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "parser/document/document.h"

namespace rt {
namespace {

/// Receives the library's events. They carry no position, so this is also the buffer from which the library reads.
class JsonTreeBuilder : public std::streambuf {
public:
    JsonTreeBuilder(const Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics), bytes_(with_plain_spaces(source)) {
        setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
    }

    std::optional<DocumentNode> build() && {
        std::istream stream(this);
        const bool must_end_after_value = false;
        if (!nlohmann::json::sax_parse(stream, this, nlohmann::json::input_format_t::json, must_end_after_value)) {
            return std::nullopt;
        }
        const std::size_t extra = bytes_.find_first_not_of(" \t\r\n", position());
        if (extra == std::string::npos) return std::move(open_[0].children[0]);
        const Place place{&source_, static_cast<Offset>(extra)};
        if (bytes_.find_first_not_of(" \t\r\n}", extra) != std::string::npos) {
            diagnostics_.error(place, "the JSON value ends before this; there may be one '}' too many above");
            return std::nullopt;
        }
        diagnostics_.warning(place, "this '}' closes nothing, and is ignored");
        return std::move(open_[0].children[0]);
    }

    bool null() { return add(Kind::null); }
    bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return add(Kind::number, static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add(Kind::number, static_cast<double>(value)); }
    bool number_float(double value, const std::string&) { return add(Kind::number, value); }
    bool string(std::string& text) { return add(Kind::string, 0, text); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Kind::object); }
    bool start_array(std::size_t) { return open(Kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        next_.name = name;
        next_.name_offset = take_token();
        return true;
    }

    /// Keeps the reason from a text such as "[…] parse error at …: … value - invalid literal; last read: '…'".
    bool parse_error(std::size_t, const std::string& token, const nlohmann::json::exception& error) {
        std::string reason = error.what();
        const std::string echo = fmt::format("; last read: '{}'", token);
        if (const std::size_t start = reason.find(echo); start != std::string::npos) reason.erase(start, echo.size());
        const std::size_t dash = reason.find(" - ");
        if (dash != std::string::npos) {
            reason.erase(0, dash + 3);
        } else {
            // The library words only these two otherwise.
            constexpr int number_overflow = 406;
            reason = error.id == number_overflow ? "the number is too large" : "unexpected end of input";
        }
        const Offset at = take_token();
        diagnostics_.error({&source_, at}, fmt::format("this is not valid JSON: {}", reason), hint_at(at));
        return false;
    }

private:
    using Kind = DocumentNode::Kind;

    std::size_t position() const { return static_cast<std::size_t>(gptr() - eback()); }

    /// Names what people often type, and JSON does not allow, if the token at `offset` shows it.
    std::string hint_at(Offset offset) const {
        const std::string_view before = std::string_view(bytes_).substr(0, offset),
                               token = std::string_view(bytes_).substr(offset);
        const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
        if (token.empty()) return {};
        if (before.size() >= 2 && before.back() == ',' && is_digit(before[offset - 2]) && is_digit(token[0]))
            return "decimals take a point, not a comma";
        const bool follows_comma = before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',');
        if (follows_comma && (token[0] == '}' || token[0] == ']')) return "delete the comma before this";
        if (token[0] == '/' || token[0] == '#') return "JSON has no comments";
        if (token[0] == '\'') return "JSON takes double quotes";
        if (token[0] == '.') return "JSON needs a digit before the point, as in 0.5";
        return token.starts_with("```") ? "this line is Markdown; delete it and the last one" : "";
    }

    /// Where the token that was just read starts.
    Offset take_token() {
        const std::size_t start = std::min(bytes_.find_first_not_of(" \t\r\n,:", token_end_), position());
        token_end_ = position();
        return static_cast<Offset>(start);
    }

    DocumentNode take_node(Kind kind) {
        next_.kind = kind;
        next_.offset = take_token();
        if (next_.name_offset == nowhere) next_.name_offset = next_.offset;
        return std::exchange(next_, {});
    }

    bool add(Kind kind, double number = 0, const std::string& text = {}) {
        next_.number = number;
        next_.text = text;
        open_.back().children.push_back(take_node(kind));
        return true;
    }

    bool open(Kind kind) {
        open_.push_back(take_node(kind));
        if (open_.size() <= limits::nesting + 1) return true;
        diagnostics_.error({&source_, open_.back().offset}, nested_too_deeply());
        return false;
    }

    bool close() {
        take_token();
        open_[open_.size() - 2].children.push_back(std::move(open_.back()));
        open_.pop_back();
        return true;
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    std::string bytes_;
    std::size_t token_end_ = 0;
    DocumentNode next_;                                              ///< Has the key of the value to come.
    std::vector<DocumentNode> open_ = std::vector<DocumentNode>(1);  ///< The first will hold the root.
};

}  // namespace

std::optional<DocumentNode> parse_json(const Source& source, Diagnostics& diagnostics) {
    return JsonTreeBuilder(source, diagnostics).build();
}

}  // namespace rt
