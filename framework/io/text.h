// Small tools for the words and numbers in users' files. None depends on the locale.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rt {

constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string lower_case(std::string_view text);

constexpr bool same_ignoring_case(std::string_view a, std::string_view b) {
    return a.size() == b.size() &&
           std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) { return lower_case(x) == lower_case(y); });
}

/// The nearest double, if all of `text` is a finite decimal number such as `.5`, `2.`, `+1` or `-3e-16`.
std::optional<double> parse_number(std::string_view text);

/// The message for a `word` that `parse_number` refused.
std::string not_a_number(std::string_view word);

/// A hint for a `word` that is none of `candidates`: its `describe_lookalike`, or else "did you mean 'red'?" with the
/// nearest candidate. Empty if none is close.
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

/// `text` made safe for a terminal: a tab becomes a space, and control characters and invalid UTF-8 become `?`.
std::string printable(std::string_view text);

/// Users' text for a message: printable, in single quotes, and cut if it is long.
std::string in_quotes(std::string_view text);

/// Advice about the first character of `text` that only looks like ASCII, such as a curly quote; else empty.
std::string describe_lookalike(std::string_view text);

}  // namespace rt
