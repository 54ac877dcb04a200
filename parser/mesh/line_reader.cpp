#include "parser/mesh/line_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/spirit/home/x3/auxiliary.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive/raw.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>
#include <charconv>
#include <cmath>

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "parser/byte_set.h"

namespace rt {
namespace {
namespace line_grammar {

namespace x3 = boost::spirit::x3;

/// Matches what `+bytes` would, in a quicker loop. Nearly every byte of a large mesh passes through it.
struct RunOf : x3::parser<RunOf> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false;
    ByteSet bytes;

    explicit RunOf(const ByteSet& each) : bytes(each) {}
    template <class Context, class RuleContext, class Attribute>
    bool parse(const char*& next, const char* end, const Context& context, const RuleContext&, Attribute&) const {
        const char* const start = next;
        next = std::find_if_not(start, end, [&](char byte) { return bytes.test(byte, context); });
        return next != start;
    }
};

const auto continuation = one_of("\\") >> *one_of(" \t") >> x3::eol;
const auto non_breaking_space = one_of("\xC2") >> one_of("\xA0");
const auto gap = *(one_of(" \t\f\v") | non_breaking_space | continuation);
const auto word = x3::raw[+(RunOf(none_of(" \t\f\v\r\n#\xC2\\")) | (one_of("\xC2") >> !one_of("\xA0")) |
                            (one_of("\\") - continuation))];
const auto ending = *none_of("\r\n") >> -x3::eol;

/// Reads one line, and leaves `next` at the start of the following one.
void parse_line(const char*& next, const char* end, std::vector<std::string_view>& words) {
    boost::iterator_range<const char*> found;
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";  // A line starts so where two files were joined.
    if (std::string_view(next, static_cast<std::size_t>(end - next)).starts_with(byte_order_mark))
        next += byte_order_mark.size();
    while (x3::parse(next, end, gap) && x3::parse(next, end, word, found)) {
        words.emplace_back(found.begin(), found.size());
    }
    x3::parse(next, end, ending);
}

}  // namespace line_grammar
}  // namespace

bool is_non_finite(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    return same_ignoring_case(word.substr(0, 3), "nan") || same_ignoring_case(word.substr(0, 3), "inf");
}

bool LineReader::next() {
    const char* next = text_.data() + position_;
    const char* const end = text_.data() + text_.size();
    words_.clear();
    while (words_.empty() && next != end) line_grammar::parse_line(next, end, words_);
    position_ = static_cast<std::size_t>(next - text_.data());
    return !words_.empty();
}

void LineReader::undo_joining() {
    position_ = std::min(text_.find_first_of("\r\n", offset_of(words_[0])), position_);
    while (offset_of(words_.back()) > position_) words_.pop_back();
}

bool LineReader::joins_after_space() const {
    const std::string_view line = text_.substr(0, text_.find_first_of("\r\n", offset_of(words_[0])));
    return line.substr(0, line.find_last_not_of(" \t") + 1).ends_with(" \\");
}

std::string_view LineReader::text_between(std::size_t first, std::size_t last) const {
    const std::size_t start = offset_of(words_[first]);
    return text_.substr(start, offset_of(words_[last]) + words_[last].size() - start);
}

bool LineReader::has_non_finite() const {
    return std::any_of(words_.begin() + 1, words_.end(), [&](std::string_view word) {
        return is_non_finite(word) ||
               (word.ends_with("1.") && text_.substr(offset_of(word) + word.size()).starts_with('#'));
    });
}

std::string_view LineReader::text_from(std::size_t index) const {
    const std::size_t start = offset_of(words_[index]);
    std::string_view text = text_.substr(start, position_ - start);
    text = text.substr(0, text.find("# "));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

void LineReader::expect(std::size_t count, std::string_view what) const {
    if (size() > count) return;
    const bool is_cut = position_ == text_.size() && !text_.ends_with('\n') && !text_.ends_with('\r');
    throw Malformed{offset_of(words_[0]), fmt::format("{} needs {}{}", in_quotes(words_[0]), what,
                                                      is_cut ? "; the file looks cut short" : "")};
}

double LineReader::number(std::string_view word) const {
    const std::optional<double> value = parse_number(word);
    if (value && std::abs(*value) <= limits::coordinate) return *value;
    if (!value) throw Malformed{offset_of(word), not_a_number(word)};
    throw Malformed{offset_of(word),
                    fmt::format("{} is past the limit of {} for a number", in_quotes(word), limits::coordinate)};
}

std::int64_t LineReader::any_integer(std::string_view word) const {
    // Far past any index or count that is allowed, and small enough to add to another.
    constexpr std::int64_t saturated = std::int64_t{1} << 60;
    const char* const end = word.data() + word.size();
    std::int64_t value = 0;
    const auto result = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
    if (result.ec == std::errc::invalid_argument || result.ptr != end || word.starts_with("+-")) {
        throw Malformed{offset_of(word), fmt::format("{} is not a whole number", in_quotes(word))};
    }
    return result.ec == std::errc() ? std::clamp(value, -saturated, saturated) : saturated;
}

Vector3 LineReader::vector(std::size_t at_least) const {
    static constexpr std::array<std::string_view, 3> counts{"a number", "two numbers or more", "three numbers"};
    Vector3 numbers = Vector3::Zero();
    for (std::size_t i = 1; i < size(); ++i) {
        const double value = number(words_[i]);
        if (i <= 3) numbers[static_cast<Eigen::Index>(i - 1)] = value;
    }
    expect(at_least, counts[at_least - 1]);
    return numbers;
}

}  // namespace rt
