#include "framework/io/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <utility>

#include "framework/io/text.h"

namespace rt {
namespace {

constexpr std::size_t bytes_before_caret = 60;
constexpr std::size_t bytes_after_caret = 50;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t count_characters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), continues_character));
}

/// LF, CRLF and CR each end one line.
std::size_t count_line_ends(std::string_view text) {
    std::size_t ends = 0;
    char previous = 0;
    for (const char byte : text) {
        ends += byte == '\r' || (byte == '\n' && previous != '\r') ? 1 : 0;
        previous = byte;
    }
    return ends;
}

/// The quoted string, braced expression or word with which `text` starts.
std::string_view first_word(std::string_view text) {
    if (!text.starts_with('"') && !text.starts_with('{')) return text.substr(0, text.find_first_of(" \t()<>{}"));
    return text.substr(0, text.find(text[0] == '"' ? '"' : '}', 1) + 1);
}

struct LinePart {
    std::string_view text;
    bool is_cut = false;
};

/// The parts of a line before and after `offset`, cut between two characters so as to fit a screen.
std::pair<LinePart, LinePart> line_around(std::string_view bytes, std::size_t offset) {
    std::string_view before = bytes.substr(0, offset);
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    const bool is_cut_before = before.size() > bytes_before_caret;
    if (is_cut_before) before.remove_prefix(before.size() - bytes_before_caret);
    while (is_cut_before && !before.empty() && continues_character(before.front())) before.remove_prefix(1);

    const std::size_t room = bytes_before_caret + bytes_after_caret - before.size();
    std::string_view after = bytes.substr(offset, room + 1);
    after = after.substr(0, after.find_first_of("\r\n"));
    const bool is_cut_after = after.size() > room;
    if (is_cut_after) {
        while (after.size() > 1 && continues_character(after.back())) after.remove_suffix(1);
        after.remove_suffix(1);
    }
    return {{before, is_cut_before}, {after, is_cut_after}};
}

/// Advice on a character that only looks right, in the word at `place` or else in its line before any comment.
std::string describe_lookalike_at(Place place) {
    const std::string_view bytes = place.source->bytes;
    if (place.offset > bytes.size()) return {};
    const auto [before, after] = line_around(bytes, place.offset);
    const std::string in_word = describe_lookalike(first_word(after.text));
    const std::string line = std::string(before.text).append(after.text);
    return in_word.empty() ? describe_lookalike(line.substr(0, line.find('#'))) : in_word;
}

std::string format_excerpt(const Excerpt& excerpt, std::string_view label, std::string_view message,
                           std::string_view hint) {
    std::string text = printable(excerpt.path);
    if (excerpt.line > 0) text += fmt::format(":{}:{}", excerpt.line, excerpt.column);
    text += fmt::format(": {} {}\n", label, printable(message));
    if (excerpt.line == 0) return hint.empty() ? text : fmt::format("{}{}\n", text, hint);

    const std::string number = fmt::format("{:5}", excerpt.line);
    const std::string caret = std::string(excerpt.caret_indent, ' ') + '^' + std::string(excerpt.caret_width - 1, '~');
    return fmt::format("{}{} | {}\n{} | {}{}{}\n", text, number, excerpt.text, std::string(number.size(), ' '), caret,
                       hint.empty() ? "" : " ", hint);
}

}  // namespace

Excerpt excerpt_at(Place place) {
    Excerpt excerpt;
    excerpt.path = place.source->path;
    const std::string_view bytes = place.source->bytes;
    if (place.offset > bytes.size()) return excerpt;

    const std::string_view earlier = bytes.substr(0, place.offset);
    excerpt.line = 1 + count_line_ends(earlier);
    excerpt.column = 1 + count_characters(earlier.substr(earlier.find_last_of("\r\n") + 1));

    const auto [before, after] = line_around(bytes, place.offset);
    excerpt.text = (before.is_cut ? "..." : "") + printable(before.text);
    excerpt.caret_indent = count_characters(excerpt.text);
    excerpt.caret_width = std::max<std::size_t>(1, count_characters(first_word(after.text)));
    excerpt.text += printable(after.text) + (after.is_cut ? "..." : "");
    return excerpt;
}

void Diagnostics::report(Severity severity, Place place, std::string message, std::string hint) {
    std::size_t fingerprint = place.offset;
    boost::hash_combine(fingerprint, std::hash<std::string>()(place.source->path));
    boost::hash_combine(fingerprint, std::hash<std::string>()(message));
    if (!fingerprints_.insert(fingerprint).second) return;

    const bool is_kept = has_room(severity);
    ++counts_[static_cast<int>(severity)];
    if (!is_kept) return;
    if (hint.empty()) hint = describe_lookalike_at(place);
    Diagnostic diagnostic{severity, excerpt_at(place), std::move(message), std::move(hint), {}};
    if (includer_) diagnostic.included_from = excerpt_at(*includer_);
    kept_.push_back(std::move(diagnostic));
}

void Diagnostics::error(Place place, std::string message, std::string hint) {
    report(Severity::error, place, std::move(message), std::move(hint));
}

void Diagnostics::warning(Place place, std::string message, std::string hint) {
    report(Severity::warning, place, std::move(message), std::move(hint));
}

std::vector<Diagnostic> Diagnostics::take() { return std::exchange(kept_, {}); }

std::string format_diagnostic(const Diagnostic& diagnostic, bool in_color) {
    const auto label = [&](Severity severity) {
        static constexpr std::array names{"note", "warning", "error"};
        static constexpr std::array ansi_colors{36, 35, 31};
        const auto index = static_cast<std::size_t>(severity);
        return in_color ? fmt::format("\x1b[1;{}m{}:\x1b[0m", ansi_colors[index], names[index])
                        : fmt::format("{}:", names[index]);
    };
    std::string text =
        format_excerpt(diagnostic.where, label(diagnostic.severity), diagnostic.message, diagnostic.hint);
    if (diagnostic.included_from) {
        text += format_excerpt(*diagnostic.included_from, label(Severity::note), "included from here", {});
    }
    return text;
}

}  // namespace rt
