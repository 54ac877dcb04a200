#include "framework/io/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <boost/locale/utf.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace rt {
namespace {

constexpr std::size_t longest_quoted_word = 60;

/// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return lower_case(a[i - 1]) == lower_case(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) letter = lower_case(letter);
    return lowered;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (text.empty()) return std::nullopt;
    const char* const end = text.data() + text.size();
    double number = 0;
    const auto result = fast_float::from_chars(text.data(), end, number);
    if (result.ec == std::errc::invalid_argument || result.ptr != end || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::string not_a_number(std::string_view word) {
    const bool has_comma = word.find(',') != std::string_view::npos;
    return fmt::format("{} is not a number{}", in_quotes(word),
                       has_comma ? "; decimals take a point, and numbers take no comma between them" : "");
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
    if (std::string advice = describe_lookalike(word); !advice.empty()) return advice;
    if (word.size() > longest_quoted_word) return {};
    std::string_view best;
    std::size_t to_beat = word.size() / 3 + (word.size() > 1 ? 2 : 1);
    for (const std::string_view candidate : candidates) {
        if (candidate.size() >= word.size() + to_beat || word.size() >= candidate.size() + to_beat) continue;
        const std::size_t distance = edit_distance(word, candidate);
        if (distance < to_beat && distance < std::max(word.size(), candidate.size())) {
            to_beat = distance;
            best = candidate;
        }
    }
    return best.empty() ? std::string() : fmt::format("did you mean {}?", in_quotes(best));
}

std::string printable(std::string_view text) {
    namespace utf = boost::locale::utf;
    std::string safe;
    for (auto next = text.begin(); next != text.end();) {
        const auto start = next;
        const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
        const bool is_invalid = point == utf::illegal || point == utf::incomplete;
        const bool is_control = point < 0x20 || (point >= 0x7F && point < 0xA0);
        const bool reorders_text = (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
        if (is_invalid) next = start + 1;
        if (is_invalid || is_control || reorders_text) {
            safe += point == '\t' ? ' ' : '?';
        } else {
            safe.append(start, next);
        }
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    return fmt::format("'{}{}'", printable(text.substr(0, longest_quoted_word)),
                       text.size() > longest_quoted_word ? "..." : "");
}

std::string describe_lookalike(std::string_view text) {
    struct Lookalike {
        std::string_view bytes, advice;
    };
    static constexpr std::array<Lookalike, 16> lookalikes{{
        {"\u00A0", "this has a non-breaking space (U+00A0); type a plain space"},
        {"\u202F", "this has a narrow non-breaking space (U+202F); type a plain space"},
        {"\u2002", "this has an en space (U+2002); type a plain space"},
        {"\u2003", "this has an em space (U+2003); type a plain space"},
        {"\u2009", "this has a thin space (U+2009); type a plain space"},
        {"\u200B", "this has a zero-width space (U+200B); delete it"},
        {"\u3000", "this has an ideographic space (U+3000); type a plain space"},
        {"\uFEFF", "this has a byte order mark (U+FEFF), as where two files were joined; delete it"},
        {"\u2028", "this has a line separator (U+2028); type a plain line end"},
        {"\u2212", "this has a Unicode minus sign (U+2212); type a plain -"},
        {"\u2013", "this has an en dash (U+2013); type a plain -"},
        {"\u2014", "this has an em dash (U+2014); type a plain -"},
        {"\u201C", "this has a curly quote (U+201C); type a straight \""},
        {"\u201D", "this has a curly quote (U+201D); type a straight \""},
        {"\u2018", "this has a curly quote (U+2018); type a straight \""},
        {"\u2019", "this has a curly quote (U+2019); type a straight \""},
    }};
    const auto& first = *std::min_element(lookalikes.begin(), lookalikes.end(), [&](const auto& a, const auto& b) {
        return text.find(a.bytes) < text.find(b.bytes);
    });
    if (text.find(first.bytes) != std::string_view::npos) return std::string(first.advice);

    namespace utf = boost::locale::utf;
    for (auto next = text.begin(); next != text.end();) {
        const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
        if (point == utf::illegal || point == utf::incomplete)
            return "this has a byte that is not UTF-8, as a pasted space or dash can be; type it again";
    }
    return {};
}

}  // namespace rt
